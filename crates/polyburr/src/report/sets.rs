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
use serde::{Deserialize, Serialize};

use crate::format::text::one_line;
use crate::model::Puzzle;
use crate::run::Totals;
use crate::search::{SetTally, Sums};

const MEMORY: usize = 64 << 20;
const MOST_SCRATCH_FILES: usize = 100;

/// The counts of each selection of pieces, in the order in which the pieces were entered.
pub struct SetTable {
    /// The key is the index of each piece, in bytes that sort as the numbers do.
    sorter: Sorter<Adding, Scratch>,
    names: HashMap<u32, String>,
    has_solutions: bool,
}

#[derive(Serialize, Deserialize)]
pub struct RowJson<Name> {
    pub pieces: Vec<Name>,
    pub indices: Vec<u32>,
    pub assemblies: Sums,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Sums>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highest_level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undecided: Option<u64>,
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
        Self { sorter: builder.build(), names: HashMap::new(), has_solutions: false }
    }

    pub(super) fn showing_solutions(self, has_solutions: bool) -> Self {
        Self { has_solutions, ..self }
    }

    pub(super) fn add_row(&mut self, row: RowJson<String>) -> io::Result<()> {
        let RowJson { pieces, indices, assemblies, solutions, highest_level, undecided } = row;
        indices.iter().zip(pieces).for_each(|(&index, name)| _ = self.names.entry(index).or_insert(name));
        let (solutions, undecided) = (solutions.unwrap_or_default(), undecided.unwrap_or(0));
        self.add(&indices, SetTally { assemblies, solutions, highest_level, undecided })
    }

    fn add(&mut self, indices: &[u32], tally: SetTally) -> io::Result<()> {
        let key: Vec<u8> = indices.iter().flat_map(|index| index.to_be_bytes()).collect();
        self.sorter.insert(key, postcard::to_slice(&tally, &mut [0; 160]).map_err(io::Error::other)?).map_err(to_io)
    }

    /// Writes a line of JSON for each row.
    ///
    /// # Errors
    /// If writing or a scratch file fails.
    pub fn write_json(self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        self.for_each_row(|row| {
            serde_json::to_writer(&mut out, &row)?;
            out.write_all(b"\n")
        })?;
        out.flush()
    }

    /// Writes the table as CSV, with a heading. No name can be taken for a formula.
    ///
    /// # Errors
    /// If writing or a scratch file fails.
    pub fn write_csv(self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let three = |name| ["fixed", "up_to_rotation", "up_to_mirror"].map(|key| format!("{name}_{key}")).join(",");
        let more = format!(",{},highest_level,undecided", three("solutions"));
        writeln!(out, "pieces,{}{},indices", three("assemblies"), if self.has_solutions { &more } else { "" })?;
        self.for_each_row(|row| {
            write!(out, "{}", text_cell(&row.pieces.join(" + ")))?;
            for Sums { fixed, up_to_rotation, up_to_mirror } in [row.assemblies].into_iter().chain(row.solutions) {
                write!(out, ",{fixed},{up_to_rotation},{up_to_mirror}")?;
            }
            if row.solutions.is_some() {
                write!(out, ",{},{}", row.highest_level.iter().format(""), row.undecided.unwrap_or(0))?;
            }
            writeln!(out, ",{}", row.indices.iter().format(" "))
        })?;
        out.flush()
    }

    fn for_each_row(self, mut write: impl FnMut(RowJson<&str>) -> io::Result<()>) -> io::Result<()> {
        let mut rows = self.sorter.into_stream_merger_iter().map_err(to_io)?;
        while let Some((key, value)) = rows.next().map_err(to_io)? {
            let indices: Vec<u32> = key.as_chunks().0.iter().map(|&bytes| u32::from_be_bytes(bytes)).collect();
            let tally: SetTally = postcard::from_bytes(value).map_err(io::Error::other)?;
            write(RowJson {
                pieces: indices.iter().map(|index| self.names.get(index).map_or("", String::as_str)).collect(),
                indices,
                assemblies: tally.assemblies,
                solutions: self.has_solutions.then_some(tally.solutions),
                highest_level: tally.highest_level,
                undecided: Some(tally.undecided).filter(|&undecided| undecided > 0),
            })?;
        }
        Ok(())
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
