//! `polyburr convert`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use polyburr::{Diagnostic, Document, Format, Puzzle, Shape, Text, Written};

use crate::failure::Failure;
use crate::input::{self, PuzzleOptions};
use crate::original::Original;
use crate::output::{self, OutputFile};
use crate::printing::PrintArgs;
use crate::{Exit, terminal};

const FORMATS: &str = "use .toml, .xmpuzzle (BurrTools), .stl or .3mf (3D printing), .scad (puzzlecad), \
                       .dlx (Knuth's exact-cover programs), .cnf (SAT solvers) or .smt2 (SMT solvers)";

#[derive(Args)]
#[command(
    override_usage = "polyburr convert [OPTIONS] <INPUT> <OUTPUT>\n       polyburr convert [OPTIONS] --burr <N,N,...> <OUTPUT>"
)]
pub struct Convert {
    /// The puzzle, unless --burr gives it, and then the file to write: .toml, .xmpuzzle, .stl, .3mf, .scad, .dlx,
    /// .cnf or .smt2
    #[arg(value_name = "FILE", required = true, num_args = 1..=2, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Let the output take the place of the input
    #[arg(long)]
    overwrite_input: bool,
    #[command(flatten)]
    options: PuzzleOptions,
    #[command(flatten)]
    printing: PrintArgs,
}

impl Convert {
    pub fn run(self) -> Result<Exit, Failure> {
        let (input, path) = self.options.split(&self.files).ok_or_else(|| {
            Diagnostic::new("convert takes one puzzle and one file to write")
                .with_hint("as in `polyburr convert soma soma.xmpuzzle`")
        })?;
        let mut file = OutputFile::create(path, self.options.sources(input).filter(|_| !self.overwrite_input))?;
        let plate = || Ok::<_, Failure>(self.printing.plate(&self.pieces(input)?, &input::origin(path))?);
        match output::extension(path).as_str() {
            "stl" => file.write_all(&plate()?.stl())?,
            "3mf" => file.write_all(&plate()?.three_mf())?,
            _ if self.printing.any_given() => {
                return Err(Diagnostic::new("--unit, --clearance and --bevel are for .stl and .3mf files").into());
            }
            other => file.fill(&self.write(input, other)?)?,
        }
        file.commit()?;
        terminal::note(&output::wrote(path));
        Ok(Exit::Done)
    }

    fn write(&self, input: Option<&Path>, extension: &str) -> Result<Written, Failure> {
        let written = match extension {
            "toml" => {
                let document = self.whole_document(input)?;
                Original::new(input, Format::PuzzleFile).write(&document)
            }
            "xmpuzzle" => {
                let document = self.whole_document(input)?;
                document
                    .puzzle(self.options.problem())
                    .iter()
                    .for_each(|puzzle| terminal::notes(&Text::default().twins(puzzle)));
                Original::new(input, Format::BurrTools).write(&document)
            }
            "scad" => self.pieces(input)?.to_scad(),
            "dlx" => self.options.load(input)?.puzzle.to_dlx(),
            "cnf" => self.options.load(input)?.puzzle.to_cnf(),
            "smt2" => self.options.load(input)?.puzzle.to_smt2(),
            "" => Err(Diagnostic::new("the output has no extension to tell its format").with_hint(FORMATS)),
            other => Err(Diagnostic::new(format!("convert cannot write .{other} files")).with_hint(FORMATS)),
        };
        Ok(written?)
    }

    /// Every problem, complete or not. A missing target is filled in where there is no doubt about it.
    fn whole_document(&self, input: Option<&Path>) -> Result<Document, Failure> {
        let mut document = self.options.document(input)?;
        if document.problem_names().len() == 1 {
            let _ = input::infer_target(&mut document, 0);
        }
        Ok(document)
    }

    /// A puzzle for the sake of its pieces. If it has no target, any will do.
    fn pieces(&self, input: Option<&Path>) -> Result<Puzzle, Failure> {
        let (mut document, problem) = (self.options.document(input)?, self.options.problem());
        input::name_problems(&document, problem);
        if document.infer_target(problem).is_err() {
            document.set_target(problem, Shape::cuboid(1, 1, 1)?)?;
        }
        Ok(document.puzzle(problem)?)
    }
}
