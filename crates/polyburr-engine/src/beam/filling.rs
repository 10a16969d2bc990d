//! A partial packing, and the rules for going on with it.

use super::board::{Bits, Board};
use super::problem::Spot;
use super::score::{self, Score};

/// Its size with 64-bit pointers. A constant, so that the search is the same on every platform.
const OWN_BYTES: usize = 128;

#[derive(Clone)]
pub struct Filling {
    /// All but the free cells: pieces, holes, and what is not in the target.
    pub filled: Bits,
    /// The copies laid of each kind.
    used: Vec<u32>,
    free: usize,
    free_required: usize,
    /// The cubes of the copies that must yet be laid. They are never more than the free cells.
    owed: usize,
    /// The cubes of the copies that may yet be laid. They are never fewer than the free required cells.
    supply: u64,
    holes_left: usize,
    /// Places in the order of filling. No required cell before the first is free, and no cell before the second.
    cursors: [usize; 2],
    pub score: Score,
    /// The same for fillings that have the same cells and pieces left.
    pub hash: u64,
    /// Its last piece, as an index into the trail of the pass.
    pub last: Option<u32>,
}

impl Filling {
    /// The empty one. `None` if the pieces have too many cubes, or too few.
    pub fn new(board: &Board, most_holes: usize) -> Option<Self> {
        let (mut filled, mut free, mut free_required) = (Bits::new(board.spots.len()), 0, 0);
        for (cell, spot) in board.spots.iter().enumerate() {
            match spot {
                Spot::Required => (free, free_required) = (free + 1, free_required + 1),
                Spot::Optional => free += 1,
                _ => filled.insert(cell),
            }
        }
        let add = |sum: usize, (copies, cubes): (u32, usize)| sum.checked_add(cubes.checked_mul(copies as usize)?);
        let mut kinds = board.kinds.iter().map(|&(copies, cubes)| (copies.min, cubes));
        let owed = kinds.try_fold(0, add).filter(|&owed| owed <= free)?;
        let cubes = board.kinds.iter().map(|&(copies, cubes)| u64::from(copies.max) * cubes as u64);
        let supply = Some(cubes.sum()).filter(|&supply| supply >= free_required as u64)?;
        let (used, holes_left) = (vec![0; board.kinds.len()], most_holes);
        Some(Self {
            filled,
            used,
            free,
            free_required,
            owed,
            supply,
            holes_left,
            cursors: [0; 2],
            score: 0,
            hash: 0,
            last: None,
        })
    }

    pub fn bytes(&self) -> usize {
        OWN_BYTES + 8 * self.filled.0.len() + 4 * self.used.len()
    }

    /// About the pieces that a packing will have.
    pub fn depth(&self, board: &Board) -> usize {
        let smallest = board.kinds.iter().map(|kind| kind.1).filter(|&cubes| cubes > 0).min().unwrap_or(1);
        self.owed.max(self.free_required).max(self.free.saturating_sub(self.holes_left)) / smallest
    }

    pub fn is_complete(&self) -> bool {
        self.owed == 0 && self.free_required == 0 && self.free <= self.holes_left
    }

    /// The first free cell that is required, or else the first that is free.
    pub fn next_cell(&mut self, board: &Board) -> Option<usize> {
        let any_will_do = self.free_required == 0;
        let cursor = &mut self.cursors[usize::from(any_will_do)];
        loop {
            let cell = board.cell(*cursor)?;
            if !self.filled.has(cell) && (any_will_do || board.spots[cell] == Spot::Required) {
                return Some(cell);
            }
            *cursor += 1;
        }
    }

    pub fn copies_owed(&self, board: &Board, kind: usize) -> u32 {
        board.kinds[kind].0.min.saturating_sub(self.used[kind])
    }

    /// A copy that is not owed is laid only if some cell needs it, and it leaves room for those that are.
    pub fn may_lay(&self, board: &Board, kind: usize) -> bool {
        let ((copies, cubes), rest) = (board.kinds[kind], self.free - self.owed);
        let is_of_use = self.free_required > 0 || rest > self.holes_left;
        self.used[kind] < copies.min || (self.used[kind] < copies.max && is_of_use && cubes <= rest)
    }

    /// The score for the cubes that a pose puts on optional cells. `None` if the required cells cannot spare them.
    pub fn overhang(&self, board: &Board, pose: usize, anchor: usize) -> Option<Score> {
        if self.free_required == 0 || self.free_required == self.free {
            return Some(0);
        }
        let is_optional = |offset: &&usize| board.spots[anchor + **offset] == Spot::Optional;
        let cubes = board.poses[pose].offsets.iter().filter(is_optional).count() as u64;
        let spare = self.supply - self.free_required as u64;
        (cubes <= spare).then(|| cubes as Score * score::of_spending(self.supply, spare.max(1)))
    }

    pub fn lay(&mut self, board: &Board, pose: usize, anchor: usize) {
        let (kind, offsets) = (board.poses[pose].kind, &board.poses[pose].offsets);
        self.owed -= if self.copies_owed(board, kind) > 0 { offsets.len() } else { 0 };
        self.supply -= offsets.len() as u64;
        self.used[kind] += 1;
        self.hash = self.hash.wrapping_add(scramble(board.spots.len() + kind));
        offsets.iter().for_each(|offset| self.fill(board, anchor + offset));
    }

    /// Makes a hole of a free cell. Returns false if it may not be one.
    pub fn leave_empty(&mut self, board: &Board, cell: usize) -> bool {
        let spare = self.holes_left.min(self.free - self.owed);
        if spare == 0 || board.spots[cell] == Spot::Required {
            return false;
        }
        let growth = board.steps.len() as i64 - 2 * board.filled_neighbours(&self.filled, cell) as i64;
        self.score += score::of_hole(self.free, spare, growth);
        self.holes_left -= 1;
        self.fill(board, cell);
        true
    }

    /// Makes holes of the single cells that a piece has just shut in, so that the waste shows at once. Returns false if
    /// one may not be a hole.
    pub fn write_off_gaps(&mut self, board: &Board, pose: usize, anchor: usize) -> bool {
        let mut halo = board.halos[pose].iter().map(|&offset| anchor.wrapping_add_signed(offset));
        board.has_lone_cube
            || halo.all(|cell| {
                self.filled.has(cell)
                    || board.filled_neighbours(&self.filled, cell) < board.steps.len()
                    || self.leave_empty(board, cell)
            })
    }

    fn fill(&mut self, board: &Board, cell: usize) {
        self.filled.insert(cell);
        self.free -= 1;
        self.free_required -= usize::from(board.spots[cell] == Spot::Required);
        self.hash = self.hash.wrapping_add(scramble(cell));
    }
}

fn scramble(number: usize) -> u64 {
    fastrand::Rng::with_seed(number as u64).u64(..)
}
