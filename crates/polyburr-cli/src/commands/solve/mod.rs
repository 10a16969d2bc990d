//! `polyburr solve`

mod page;
mod pictures;
mod resuming;
mod shapes;

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args, ValueHint};
use polyburr::{Answer, AnswerWriter, Diagnostic, Format, Order, Puzzle, Solution, Solver, Status, Text};

use crate::failure::Failure;
use crate::input::{Input, InputArgs};
use crate::original::Original;
use crate::output::{self, OutputFile};
use crate::ranking::SortArg;
use crate::saving::{Journal, Saving, SavingArgs};
use crate::search::SearchArgs;
use crate::{Exit, burr_length, terminal};
use page::Page;

#[derive(Args)]
#[command(group(ArgGroup::new("resumable").arg("checkpoint").requires_all(["all", "out"]).conflicts_with_all(["limit", "sort", "locked", "as_shapes", "levels"])))]
pub struct Solve {
    /// Give every solution, one of each class up to mirror
    #[arg(long)]
    all: bool,
    /// Give up to this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Only fit the pieces, without asking whether they can be slid into place
    #[arg(long, conflicts_with_all = ["take_apart", "hint", "sort", "min_level"])]
    no_disassemble: bool,
    /// List the assemblies that do not come apart, in place of the solutions
    #[arg(long, conflicts_with_all = ["no_disassemble", "take_apart", "hint", "sort", "min_level", "levels"])]
    locked: bool,
    /// List only the level and the moves of each solution, on one line
    #[arg(long, conflicts_with_all = ["no_disassemble", "take_apart", "hint", "json", "as_shapes"])]
    levels: bool,
    /// Save each assembly as a new piece, glued together, in a .toml or .xmpuzzle file
    #[arg(long, requires = "out", conflicts_with_all = ["take_apart", "hint", "json"])]
    as_shapes: bool,
    /// With --as-shapes: how many of each new piece may be used [default: 0-1]
    #[arg(long, value_name = "N-N", requires = "as_shapes", value_parser = crate::input::range)]
    copies: Option<RangeInclusive<u32>>,
    /// Give the steps for taking it apart
    #[arg(long)]
    take_apart: bool,
    /// Show only the first steps
    #[arg(long, value_name = "N", conflicts_with = "json", value_parser = clap::value_parser!(u32).range(1..))]
    hint: Option<u32>,
    /// Look at every solution, and give the first in this order
    #[arg(long, value_enum, value_name = "ORDER")]
    sort: Option<SortArg>,
    /// Pass over solutions of a lower level
    #[arg(long, value_name = "N")]
    min_level: Option<u32>,
    /// Write to a file, in the format of its extension: .svg or .png (an instruction sheet), .html (the sheet and a
    /// 3D view), .txt, .json or .xmpuzzle; - is standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    saving: SavingArgs,
    #[arg(skip)]
    is_length_assumed: bool,
    /// With --checkpoint: that, and the output which goes with it.
    #[arg(skip)]
    saved: Option<(Saving, Journal)>,
    /// Whether a stop cut the pictures short, whatever the search had found.
    #[arg(skip)]
    drawing_was_stopped: bool,
}

impl Solve {
    pub fn run(mut self) -> Result<Exit, Failure> {
        let mut input = self.input.load()?;
        if let Some(assembled) = self.assembled(&input) {
            input.puzzle = assembled;
        }
        self.is_length_assumed = input.is_length_assumed;
        let puzzle = input.puzzle.clone();
        let saving = self.saving.open()?;
        self.out.take_if(|path| output::is_dash(path) && saving.is_none() && !self.as_shapes);
        let answer = match (self.out.clone(), saving) {
            (Some(path), Some(saving)) => self.save_resumably(&puzzle, &path, saving)?,
            (Some(path), None) => self.save(input, &path)?,
            (None, _) if self.search.json => self.write_json(&puzzle, io::stdout().lock())?,
            (None, _) => self.write_text(&puzzle, terminal::text(), anstream::stdout().lock())?,
        };
        if matches!(answer.status, Status::Locked | Status::NoAssembly) && !self.search.is_stopped() {
            self.suggest_repairs(&puzzle);
        }
        self.search.conclude(answer.stats, answer.undecided);
        Ok(match answer.status {
            _ if self.is_partial(&answer) => Exit::Partial,
            Status::Solved => Exit::Done,
            _ => Exit::No,
        })
    }

    /// The puzzle pinned to the assembly that was typed, if any one solution will do and that is one.
    fn assembled(&self, input: &Input) -> Option<Puzzle> {
        let any_will_do = !self.is_list() && self.limit.is_none() && self.sort.is_none() && self.min_level.is_none();
        let pinned = input.document.as_assembled(input.problem).filter(|_| any_will_do)?;
        let answer = self.search.run(&pinned, |solver, _| self.configure(solver).solve()).ok()?;
        if answer.status == Status::Locked {
            terminal::note("The assembly as typed does not come apart. Looking for another.");
            return None;
        }
        terminal::note("Taking the assembly as typed. For the others, use --all.");
        Some(pinned)
    }

    fn save(&mut self, input: Input, path: &Path) -> Result<Answer, Failure> {
        let puzzle = &input.puzzle;
        let mut file = OutputFile::create(path, self.input.sources())?;
        let answer = match output::extension(path).as_str() {
            _ if self.as_shapes => match self.write_shapes(puzzle, path, &mut file)? {
                (answer, true) => answer,
                (answer, false) => {
                    terminal::note(&format!("{}There is nothing to write.", Text::default().status(&answer)));
                    return Ok(answer);
                }
            },
            extension if self.levels && !matches!(extension, "txt" | "") => {
                return Err(Diagnostic::new("--levels writes text").with_hint("use .txt").into());
            }
            extension @ ("json" | "xmpuzzle") if self.hint.is_some() => return Err(no_hint_in(extension).into()),
            "json" => self.write_json(puzzle, &mut file)?,
            "xmpuzzle" => self.write_xmpuzzle(input, &mut file)?,
            "txt" | "" if self.search.json => self.write_json(puzzle, &mut file)?,
            "txt" | "" => self.write_text(puzzle, Text::default(), &mut file)?,
            extension @ ("svg" | "png" | "html") => {
                let (answer, bytes) = self.draw(puzzle, extension)?;
                let Some(bytes) = bytes else { return Ok(answer) };
                file.write_all(&bytes)?;
                answer
            }
            other => {
                return Err(Diagnostic::new(format!("solve cannot write .{other} files"))
                    .with_hint("use .svg, .png, .html, .txt, .json or .xmpuzzle")
                    .into());
            }
        };
        terminal::notes(&Text::default().status(&answer));
        let path =
            if self.is_partial(&answer) { file.commit_partial()? } else { file.commit().map(|()| path.to_owned())? };
        terminal::note(&output::wrote(&path));
        Ok(answer)
    }

    fn write_json(&self, puzzle: &Puzzle, out: impl Write) -> Result<Answer, Failure> {
        let mut writer = AnswerWriter::new(io::BufWriter::new(out)).after(self.solutions_before());
        let answer = self.solve_each(puzzle, |solution| writer.push(&solution))?;
        terminal::even_if_closed(writer.finish(&answer, self.search.stats))?;
        Ok(answer)
    }

    fn write_xmpuzzle(&self, mut input: Input, file: &mut OutputFile) -> Result<Answer, Failure> {
        /// The solutions wait in memory until the search ends.
        const MOST_CUBES: usize = 30_000_000;
        let original = Original::new(self.input.input.as_deref(), Format::BurrTools);
        // A puzzle that the format cannot hold is refused before the search.
        original.write(&input.document)?;
        let mut solutions = Vec::new();
        let answer = self.solve_each(&input.puzzle, |solution| {
            solutions.push(solution);
            let fits = solutions.len() * input.puzzle.target().len() <= MOST_CUBES;
            if fits { Ok(()) } else { Err(io::Error::other("there are too many solutions for one file; use --limit")) }
        })?;
        input.document.set_solutions(input.problem, solutions.iter().chain(&answer.solutions))?;
        file.fill(&original.write(&input.document)?)?;
        Ok(answer)
    }

    fn write_text(&self, puzzle: &Puzzle, text: Text, out: impl Write) -> Result<Answer, Failure> {
        let is_list = self.is_list();
        let mut page = Page {
            out,
            text,
            puzzle,
            order: self.order(),
            hint: self.hint,
            is_list,
            only_levels: self.levels,
            written: self.solutions_before(),
        };
        let answer = self.solve_each(puzzle, |solution| page.push(&solution))?;
        terminal::even_if_closed(page.finish(&answer))?;
        Ok(answer)
    }

    /// Searches until the search ends or `write` fails.
    fn solve_each(
        &self,
        puzzle: &Puzzle,
        mut write: impl FnMut(Solution) -> io::Result<()>,
    ) -> Result<Answer, Failure> {
        let (mut written, mut first) = (Ok(()), None);
        let answer = self.search.run(puzzle, |solver, progress| {
            let sink = |solution: Solution| {
                if self.is_length_assumed && first.is_none() {
                    first = Some(solution.clone());
                }
                if self.out.is_none() {
                    progress.clear();
                }
                written = write(solution);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            match &self.saved {
                Some((saving, journal)) => {
                    saving.run(self.configure(solver), Some(journal), |solver| solver.solve_each(sink))
                }
                None => Ok(self.configure(solver).solve_each(sink)?),
            }
        });
        written?;
        first.iter().for_each(|solution| burr_length::check_steps(puzzle, solution));
        answer
    }

    fn configure<'a>(&self, solver: Solver<'a>) -> Solver<'a> {
        let solver = solver.disassemble(!self.no_disassemble).min_level(self.min_level.unwrap_or(0));
        let solver = self.sort.map(Into::into).into_iter().fold(solver, Solver::sort);
        let solver = if self.locked { solver.locked() } else { solver };
        match self.limit {
            Some(limit) => solver.limit(limit),
            None if self.is_list() => solver.all(),
            None => solver,
        }
    }

    fn is_partial(&self, answer: &Answer) -> bool {
        self.drawing_was_stopped || matches!(answer.status, Status::Stopped | Status::Undecided)
    }

    fn is_list(&self) -> bool {
        self.all || self.limit.map_or(self.locked || self.levels, |limit| limit > 1)
    }

    fn order(&self) -> Order {
        if self.take_apart { Order::TakeApart } else { Order::PutTogether }
    }

    /// The quick part of `explain`. It is a note, as how much it finds depends on the clock.
    fn suggest_repairs(&self, puzzle: &Puzzle) {
        let start = Instant::now();
        let is_late = || start.elapsed() >= Duration::from_secs(1);
        let solver = self.search.solver(puzzle).disassemble(!self.no_disassemble).stop_when(&is_late);
        let mut changes = String::new();
        solver.limit(3).repair_each(|repair| {
            changes += &format!("  {}\n", Text::plain(&repair.change.describe(puzzle)));
            ControlFlow::Continue(())
        });
        match changes.is_empty() {
            true => terminal::note("`polyburr explain` looks for small changes that give a solution."),
            false => terminal::note(&format!(
                "Each of these changes gives a solution. `polyburr explain` draws them, and finds more.\n{}",
                changes.trim_end()
            )),
        }
    }
}

fn no_hint_in(extension: &str) -> Diagnostic {
    Diagnostic::new(format!("a .{extension} file holds the whole solution, and cannot be a hint"))
        .with_hint("leave out --hint, or use .txt")
}
