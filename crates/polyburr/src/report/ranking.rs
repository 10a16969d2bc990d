//! Ranks sets of pieces as designers do: a set is as hard as its easiest solution.

use std::cmp::Reverse;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use polyburr_engine::{Control, Stopped};

use super::sets::{Easiest, Row, SetTable};
use crate::model::{Diagnostic, ErrorKind, Piece, SharedSort, Solution};
use crate::run::{Progress, Solver, Sort, Status};

impl SetTable {
    /// Leaves only the sets that have exactly one solution, up to mirror.
    ///
    /// # Errors
    /// If the count did not take assemblies apart.
    pub fn unique(mut self) -> Result<Self, Diagnostic> {
        self.check_solutions()?;
        self.only_unique = true;
        Ok(self)
    }

    /// Leaves so many sets, the hardest first: those with the highest lowest level, and then the fewest solutions.
    ///
    /// # Errors
    /// If a scratch file fails, the count did not take assemblies apart, or a part of it did not note lowest levels.
    pub fn top(mut self, sets: usize) -> io::Result<Self> {
        self.ranked = Some(self.hardest(sets, false)?);
        Ok(self)
    }

    /// As [`top`](Self::top), and adds the long level and the moves of each set's easiest solution. With a `sort`, it
    /// ranks the sets as that would these solutions. The solver is one for the puzzle that was counted.
    ///
    /// Also says whether it got to its end. If the solver is stopped, the sets are ranked as by [`top`](Self::top).
    ///
    /// # Errors
    /// As for [`top`](Self::top).
    pub fn top_solved(mut self, sets: usize, sort: Option<Sort>, solver: &Solver) -> io::Result<(Self, bool)> {
        let is_by_moves = matches!(sort, Some(Sort::FewestMoves | Sort::MostMoves));
        let (mut rows, done) =
            (self.hardest(if is_by_moves { usize::MAX } else { sets }, sort.is_some())?, AtomicU64::new(0));
        let solved = solver.controlled(|control| {
            let progress = || Progress::counting(control, done.load(Relaxed), "solved set");
            solver.reporting(control, progress, |control| {
                rows.iter_mut()
                    .try_for_each(|row| solve(row, sort, solver, control).map(|()| _ = done.fetch_add(1, Relaxed)))
            })
        });
        match &solved {
            Ok(()) => rows.order_by(|one, other| {
                one.easiest.as_ref().map(|it| &it.rank).cmp(&other.easiest.as_ref().map(|it| &it.rank))
            }),
            Err(error) if error.kind == ErrorKind::Stopped => {}
            Err(error) => return Err(io::Error::other(error.clone())),
        }
        rows.truncate(sets);
        (self.ranked, self.shows_easiest) = (Some(rows), true);
        Ok((self, solved.is_ok()))
    }

    /// So many rows with solutions, the hardest first, and perhaps all others that have the level of the last.
    fn hardest(&mut self, sets: usize, with_ties: bool) -> io::Result<Vec<Row>> {
        self.check_solutions().map_err(io::Error::other)?;
        let thin = |rows: &mut Vec<Row>| {
            rows.order_by_key(hardness);
            let last = rows.get(sets.saturating_sub(1)).and_then(Row::lowest_level);
            rows.truncate(if with_ties { rows.partition_point(|row| row.lowest_level() >= last) } else { sets });
        };
        let (mut rows, mut left) = (Vec::new(), sets);
        self.for_each_row(|_, row| {
            if row.tally.solutions.fixed > 0 && row.lowest_level().is_none() {
                let error = Diagnostic::unsupported("a release that noted no lowest levels did a part of this count");
                return Err(io::Error::other(error.with_hint("count again to rank the sets")));
            }
            rows.extend(row.lowest_level().map(|_| row));
            // Each time that they have doubled, which keeps both the memory and the sorting small.
            if rows.len() / 2 > left {
                thin(&mut rows);
                left = rows.len();
            }
            Ok(())
        })?;
        thin(&mut rows);
        Ok(rows)
    }

    fn check_solutions(&self) -> Result<(), Diagnostic> {
        let error =
            || Diagnostic::new("these sets were counted without their solutions").with_hint("count with --disassemble");
        if self.has_solutions { Ok(()) } else { Err(error()) }
    }
}

fn hardness(row: &Row) -> (Reverse<Option<u32>>, u128, Vec<u32>) {
    (Reverse(row.lowest_level()), row.tally.solutions.up_to_mirror, row.indices.clone())
}

fn solve(row: &mut Row, sort: Option<Sort>, solver: &Solver, control: &Control) -> Result<(), Diagnostic> {
    let chosen = |copies: &[u32]| {
        let piece = solver.puzzle.pieces().get(copies[0] as usize)?;
        Some(piece.clone().with_copies(copies.len() as u32..=copies.len() as u32))
    };
    let pieces: Option<Vec<Piece>> = row.indices.chunk_by(|a, b| a == b).map(chosen).collect();
    let pieces = pieces.ok_or_else(|| Diagnostic::mismatch("the table is of another puzzle"))?;
    let set = solver.puzzle.with_parts(solver.puzzle.target().clone(), pieces)?;
    let order = sort.unwrap_or(Sort::HighestLongLevel);
    let answer = Solver::new(&set)
        .threads(solver.threads)
        .memory(solver.memory)
        .min_level(solver.min_level)
        .sort(order)
        .all()
        .solve_under(control)?;
    let easiest: Option<&Solution> =
        if order == Sort::FewestMoves { answer.solutions.first() } else { answer.solutions.last() };
    let easiest = easiest.filter(|_| answer.status != Status::Stopped).ok_or(Stopped)?;
    row.easiest = Some(Easiest {
        level: easiest.long_level().unwrap_or_default(),
        moves: easiest.plan().map_or(0, |plan| plan.moves().len()),
        rank: sort.map(|sort| sort.rank(easiest)).unwrap_or_default(),
    });
    Ok(())
}
