//! The table of `count --by-set`: a row for each selection of pieces.
//!
//! The figures of one row come in many portions and in any order. They are sorted and added up in scratch files, so
//! memory does not grow with the table.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use grenad::{ChunkCreator, MergeFunction, SortAlgorithm, Sorter};
use itertools::Itertools;
use serde::Serialize;

use crate::format::text::one_line;
use crate::model::Puzzle;
use crate::run::Totals;
use crate::search::{SetTally, Sums};

const MEMORY: usize = 64 << 20;
const MOST_SCRATCH_FILES: usize = 100;

/// The counts of each selection of pieces, in the order in which the pieces were entered.
pub struct SetTable {
    /// The key is the index of each piece, in bytes that sort as the numbers do.
    sorter: Option<Sorter<Adding, Scratch>>,
    /// The rows that a [ranking](super::ranking) has left, once it has emptied the sorter.
    pub(super) ranked: Option<Vec<Row>>,
    names: HashMap<u32, String>,
    pub(super) has_solutions: bool,
    pub(super) only_unique: bool,
    pub(super) shows_easiest: bool,
}

pub struct Row {
    pub indices: Vec<u32>,
    pub tally: SetTally,
    pub easiest: Option<Easiest>,
}

/// The easiest solution of a set.
#[derive(Serialize)]
pub struct Easiest {
    pub level: String,
    pub moves: usize,
    #[serde(skip)]
    pub rank: Vec<i64>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    pieces: Vec<&'a str>,
    indices: &'a [u32],
    assemblies: Sums,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Sums>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lowest_level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    highest_level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<u64>,
    #[serde(flatten)]
    easiest: Option<&'a Easiest>,
}

impl SetTable {
    /// Reads the log of [`Solver::by_set`](crate::Solver::by_set), of the count that gave `totals`. `scratch` makes
    /// an empty temporary file.
    ///
    /// # Errors
    /// If reading or a scratch file fails, or the log is of something else.
    pub fn from_log(
        log: impl Read,
        puzzle: &Puzzle,
        totals: &Totals,
        scratch: fn() -> io::Result<File>,
    ) -> io::Result<Self> {
        let (mut table, mut log, mut indices) = (Self::new(scratch), BufReader::new(log), Vec::new());
        table.names = (0..).zip(puzzle.pieces()).map(|(index, piece)| (index, piece.name().to_owned())).collect();
        table.has_solutions = totals.solutions.is_some();
        while !log.fill_buf()?.is_empty() {
            let ((kinds, tally), _): ((Vec<u32>, _), _) =
                postcard::from_io((&mut log, &mut [])).map_err(io::Error::other)?;
            if kinds.iter().any(|&kind| kind as usize >= puzzle.kinds().len()) {
                return Err(io::Error::other("the log is of another puzzle"));
            }
            let twins = kinds.chunk_by(|a, b| a == b);
            indices.clear();
            indices.extend(
                twins.flat_map(|twins| puzzle.copies_of(twins[0] as usize).take(twins.len())).map(|at| at as u32),
            );
            indices.sort_unstable();
            table.add(&indices, tally)?;
        }
        Ok(table)
    }

    pub(super) fn new(scratch: fn() -> io::Result<File>) -> Self {
        let mut builder = Sorter::builder(Adding).chunk_creator(Scratch(scratch));
        builder.dump_threshold(MEMORY).max_nb_chunks(MOST_SCRATCH_FILES).sort_algorithm(SortAlgorithm::Unstable);
        Self {
            sorter: Some(builder.build()),
            ranked: None,
            names: HashMap::new(),
            has_solutions: false,
            only_unique: false,
            shows_easiest: false,
        }
    }

    pub(super) fn showing_solutions(self, has_solutions: bool) -> Self {
        Self { has_solutions, ..self }
    }

    pub(super) fn add_named(&mut self, indices: &[u32], names: Vec<String>, tally: SetTally) -> io::Result<()> {
        indices.iter().zip(names).for_each(|(&index, name)| _ = self.names.entry(index).or_insert(name));
        self.add(indices, tally)
    }

    fn add(&mut self, indices: &[u32], tally: SetTally) -> io::Result<()> {
        let key: Vec<u8> = indices.iter().flat_map(|index| index.to_be_bytes()).collect();
        let sorter = self.sorter.as_mut().expect("rows are added before they are read");
        sorter.insert(key, postcard::to_slice(&tally, &mut [0; 160]).map_err(io::Error::other)?).map_err(to_io)
    }

    /// Writes a line of JSON for each row.
    ///
    /// # Errors
    /// If writing or a scratch file fails.
    pub fn write_json(mut self, out: impl Write) -> io::Result<()> {
        let (mut out, has_solutions) = (BufWriter::new(out), self.has_solutions);
        self.for_each_row(|names, row| {
            let SetTally { assemblies, solutions, levels, undecided } = row.tally;
            let json = RowJson {
                pieces: row.names(names),
                indices: &row.indices,
                assemblies,
                solutions: has_solutions.then_some(solutions),
                lowest_level: levels.lowest(),
                highest_level: levels.highest(),
                undecided: (undecided > 0).then_some(undecided),
                easiest: row.easiest.as_ref(),
            };
            serde_json::to_writer(&mut out, &json)?;
            out.write_all(b"\n")
        })?;
        out.flush()
    }

    /// Writes the table as CSV, with a heading. No name can be taken for a formula.
    ///
    /// # Errors
    /// If writing or a scratch file fails.
    pub fn write_csv(mut self, out: impl Write) -> io::Result<()> {
        let (mut out, has_solutions) = (BufWriter::new(out), self.has_solutions);
        let three = |name| ["fixed", "up_to_rotation", "up_to_mirror"].map(|key| format!("{name}_{key}")).join(",");
        write!(out, "pieces,{}", three("assemblies"))?;
        // New columns go at the end, where they move no other.
        match has_solutions {
            true => write!(out, ",{},highest_level,undecided,indices,lowest_level", three("solutions"))?,
            false => write!(out, ",indices")?,
        }
        let has_easiest = self.shows_easiest;
        writeln!(out, "{}", if has_easiest { ",level,moves" } else { "" })?;
        self.for_each_row(|names, row| {
            let SetTally { assemblies, solutions, levels, undecided } = row.tally;
            write!(out, "{}", text_cell(&row.names(names).join(" + ")))?;
            for Sums { fixed, up_to_rotation, up_to_mirror } in
                [assemblies].into_iter().chain(has_solutions.then_some(solutions))
            {
                write!(out, ",{fixed},{up_to_rotation},{up_to_mirror}")?;
            }
            let (indices, [lowest, highest]) = (
                row.indices.iter().format(" "),
                [levels.lowest(), levels.highest()].map(|it| it.into_iter().format("")),
            );
            match has_solutions {
                true => write!(out, ",{highest},{undecided},{indices},{lowest}")?,
                false => write!(out, ",{indices}")?,
            }
            match &row.easiest {
                Some(Easiest { level, moves, .. }) => writeln!(out, ",\"{level}\",{moves}"),
                None => writeln!(out, "{}", if has_easiest { ",," } else { "" }),
            }
        })?;
        out.flush()
    }

    /// Takes the rows out, and shows each with the names of the pieces.
    pub(super) fn for_each_row(
        &mut self,
        mut visit: impl FnMut(&HashMap<u32, String>, Row) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_wanted =
            |tally: &SetTally| !self.only_unique || (tally.solutions.up_to_mirror, tally.undecided) == (1, 0);
        if let Some(rows) = self.ranked.take() {
            return rows.into_iter().filter(|row| is_wanted(&row.tally)).try_for_each(|row| visit(&self.names, row));
        }
        let Some(sorter) = self.sorter.take() else { return Ok(()) };
        let mut rows = sorter.into_stream_merger_iter().map_err(to_io)?;
        while let Some((key, value)) = rows.next().map_err(to_io)? {
            let tally: SetTally = postcard::from_bytes(value).map_err(io::Error::other)?;
            if is_wanted(&tally) {
                let indices = key.as_chunks().0.iter().map(|&bytes| u32::from_be_bytes(bytes)).collect();
                visit(&self.names, Row { indices, tally, easiest: None })?;
            }
        }
        Ok(())
    }
}

impl Row {
    pub fn lowest_level(&self) -> Option<u32> {
        self.tally.levels.lowest()
    }

    fn names<'a>(&self, names: &'a HashMap<u32, String>) -> Vec<&'a str> {
        self.indices.iter().map(|index| names.get(index).map_or("", String::as_str)).collect()
    }
}

/// Always in quotes, since a spreadsheet may split a line at semicolons or tabs, and with an apostrophe before
/// anything that could begin a formula.
fn text_cell(text: &str) -> String {
    let text = one_line(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

struct Adding;

impl MergeFunction for Adding {
    type Error = postcard::Error;

    fn merge<'a>(&self, _: &[u8], portions: &[Cow<'a, [u8]>]) -> postcard::Result<Cow<'a, [u8]>> {
        if let [only] = portions {
            return Ok(only.clone());
        }
        let mut sum = SetTally::default();
        for portion in portions {
            sum.add(postcard::from_bytes(portion)?);
        }
        postcard::to_stdvec(&sum).map(Cow::Owned)
    }
}

struct Scratch(fn() -> io::Result<File>);

impl ChunkCreator for Scratch {
    type Chunk = File;
    type Error = io::Error;

    fn create(&self) -> io::Result<File> {
        self.0()
    }
}

fn to_io(error: grenad::Error<postcard::Error>) -> io::Error {
    io::Error::other(format!("sorting the sets in temporary files failed: {error}"))
}
