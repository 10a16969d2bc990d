//! `polyburr merge`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use polyburr::{Diagnostic, SetTable};

use crate::failure::Failure;
use crate::ranking::RankingArgs;
use crate::{Exit, input, terminal};

#[derive(Args)]
pub struct Merge {
    /// What `count --part K/N --json` printed, or - for standard input. A file may hold several parts
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Add the nodes and the time of the parts that were counted with --stats
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    ranking: RankingArgs,
}

impl Merge {
    pub fn run(self) -> Result<Exit, Failure> {
        let add = |merge: polyburr::Merge, path: &PathBuf| {
            let origin = input::origin(path);
            if path == Path::new("-") {
                return merge.add(&origin, io::stdin().lock());
            }
            let file = File::open(path).map_err(|error| Diagnostic::new(format!("cannot read {origin}: {error}")))?;
            merge.add(&origin, file)
        };
        let (totals, table) = self.files.iter().try_fold(polyburr::Merge::new(tempfile::tempfile), add)?.finish()?;
        if self.ranking.any_given() && table.is_none() {
            return Err(Diagnostic::new("--unique and --top are for parts that were counted with --by-set").into());
        }
        let table = table.map(|table| self.ranking.apply(table, SetTable::top)).transpose()?;
        let exit = super::count::print(&totals, table, self.json, self.stats)?;
        if self.stats && !self.json {
            terminal::note(&totals.stats.to_string());
        }
        Ok(exit)
    }
}
