//! Beam search: finds packings of many pieces, or of pieces with room to spare, and proves nothing.
//!
//! Backtracking spends its time on the last pieces, when the fault lies with the first: they wasted room, or left the
//! awkward pieces for the end. A beam fills the target from one side, and after each piece keeps only the most
//! promising partial fillings, by a [`score`] that foresees both faults. Their number is its *width*. The first
//! [`pass`] has width 1, and is a greedy packing. Each later one is half as wide again, and knows better which
//! pieces are awkward. They vary the order of the cells, since a target can be far easier in one than in another.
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
const PATIENCE: [usize; 4] = [1, 0, 1, 3];
const BYTES_PER_PIECE_LAID: usize = 16;

pub struct Beam {
    shared: Shared,
    empty: Filling,
    most_width: usize,
    pass: Pass,
    passes: usize,
}

impl Beam {
    /// The search will take about so many bytes at most.
    pub fn new(problem: Problem, memory: usize, seed: u64, control: &Control) -> Result<Self, Halt> {
        let most_holes = problem.most_holes;
        let board = Board::new(problem, memory, control)?;
        let (empty, record) = (Filling::new(&board, most_holes).ok_or(Halt::OutOfReach)?, Record::new(&board));
        let most_width = memory / (2 * empty.bytes() + BYTES_PER_PIECE_LAID * empty.depth(&board));
        let shared = Shared { board, record, random: fastrand::Rng::with_seed(seed), work: 0, nodes: 0 };
        Ok(Self { pass: Pass::new(empty.clone(), 1, PATIENCE[0], &shared), shared, empty, most_width, passes: 0 })
    }

    /// Goes on to the next packing, or pauses once [`work`](Self::work) has reached `until`. Where it pauses changes
    /// nothing. Packings can repeat. It is out of reach once a wider beam would not help, or would not fit the memory.
    pub fn advance(&mut self, until: u64, rule: Rule, control: &Control) -> Result<Option<Vec<Laid>>, Halt> {
        let pacer = &mut control.pacer();
        while self.shared.work < until {
            if let Some(packing) = self.pass.take_packing() {
                return Ok(Some(packing));
            }
            if self.pass.is_over() { self.widen()? } else { self.pass.step(&mut self.shared, rule, pacer)? }
        }
        Ok(None)
    }

    fn widen(&mut self) -> Result<(), Halt> {
        let (passes, width) = (self.passes + 1, self.pass.width + self.pass.width.div_ceil(2));
        let has_seen_all = !self.pass.has_dropped && self.pass.patience == PATIENCE[PATIENCE.len() - 1];
        if has_seen_all || width > self.most_width {
            return Err(Halt::OutOfReach);
        }
        self.passes = passes;
        self.shared.board.orders.rotate_left(1);
        self.pass = Pass::new(self.empty.clone(), width, PATIENCE[passes % PATIENCE.len()], &self.shared);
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
