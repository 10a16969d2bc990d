//! Beam search: finds packings of many pieces, or of pieces with room to spare, and proves nothing.
//!
//! Backtracking spends its time on the last pieces, when the fault lies with the first: they wasted room, or left the
//! awkward pieces for the end. A beam fills the target from one side, and after each piece keeps only the most
//! promising partial fillings, by a [`score`] that foresees both faults. Their number is its *width*. The first
//! [`pass`] has width 1, and is a greedy packing. Each later one is half as wide again, and knows better which
//! pieces are awkward. They begin at either end in turn, since a target can be far easier to finish at one of them.
//!
//! It drops fillings that may have completions, so it can only run beside a search that is complete. What it gives is
//! right by construction: [`filling`] lays pieces on free cells alone, and keeps every count.
//!
//! If each piece can slide out past those that were laid before it, the packing comes apart in the reverse order. So
//! where that is asked for, no time goes into locked ones.

mod board;
mod filling;
mod pass;
mod problem;
mod score;

pub use pass::Rule;
pub use problem::{Laid, Pose, Problem, Spot};

use self::board::Board;
use self::filling::Filling;
use self::pass::{Pass, Shared};
use self::score::Record;
use crate::{Control, Halt};

/// The passes take these in turn. Hooked pieces need holes left on purpose, and large plain ones are misled by them.
const PATIENCE: [usize; 3] = [1, 0, 3];
const BYTES_PER_PIECE_LAID: usize = 16;
/// For making a board.
const WORK_PER_SPOT: usize = 3;
const WORK_PER_FACE: usize = 20;

pub struct Beam {
    shared: Shared,
    problem: Problem,
    memory: usize,
    pass: Pass,
    passes: usize,
}

impl Beam {
    /// The search will take about so many bytes at most.
    pub fn new(problem: Problem, memory: usize, seed: u64, control: &Control) -> Result<Self, Halt> {
        let board = Board::new(&problem, false, memory, control)?;
        let (empty, record) = (Filling::new(&board, problem.most_holes).ok_or(Halt::OutOfReach)?, Record::new(&board));
        let shared = Shared { board, record, random: fastrand::Rng::with_seed(seed), work: 0, nodes: 0 };
        Ok(Self { pass: Pass::new(empty, 1, PATIENCE[0], &shared), shared, problem, memory, passes: 0 })
    }

    /// Goes on to the next packing, or pauses once [`work`](Self::work) has reached `until`. Where it pauses changes
    /// nothing. Packings can repeat. It is out of reach once a wider beam would not help, or would not fit the memory.
    pub fn advance(&mut self, until: u64, rule: Rule, control: &Control) -> Result<Option<Vec<Laid>>, Halt> {
        let pacer = &mut control.pacer();
        while self.shared.work < until {
            if let Some(packing) = self.pass.take_packing() {
                return Ok(Some(packing));
            }
            if self.pass.is_over() { self.widen(control)? } else { self.pass.step(&mut self.shared, rule, pacer)? }
        }
        Ok(None)
    }

    fn widen(&mut self, control: &Control) -> Result<(), Halt> {
        let (passes, width) = (self.passes + 1, self.pass.width + self.pass.width.div_ceil(2));
        let board = Board::new(&self.problem, passes % 2 == 1, self.memory, control)?;
        let empty = Filling::new(&board, self.problem.most_holes).ok_or(Halt::OutOfReach)?;
        let most_width = self.memory / (2 * empty.bytes() + BYTES_PER_PIECE_LAID * empty.depth(&board));
        let has_seen_all = !self.pass.has_dropped && self.pass.patience == PATIENCE[PATIENCE.len() - 1];
        if has_seen_all || width > most_width {
            return Err(Halt::OutOfReach);
        }
        self.shared.work += (WORK_PER_SPOT * board.spots.len()
            + WORK_PER_FACE * board.halos.iter().map(Vec::len).sum::<usize>()) as u64;
        (self.passes, self.shared.board) = (passes, board);
        self.pass = Pass::new(empty, width, PATIENCE[passes % PATIENCE.len()], &self.shared);
        Ok(())
    }

    /// So far, in the units of the cover search.
    pub fn work(&self) -> u64 {
        self.shared.work
    }

    /// The fillings whose children have been listed.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes
    }
}
