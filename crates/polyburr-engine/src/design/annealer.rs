//! A cut under change, and what is known of how it comes apart.
//!
//! An analysis marks the entries that it relied on. A change that touches no mark leaves the analysis as it is, which
//! spares it for most changes.

use super::collisions::{Collisions, Entry, MAY_BLOCK, MUST_BE_FREE};
use super::cut::Cut;
use super::dice::Dice;
use super::maze::{End, MOST_POSITIONS, Maze};
use super::{Cutting, MOST_PIECES, Owners, Rules};

/// A part that needs more positions than this, after the first separation, is taken to be jammed.
const MOST_LATER_POSITIONS: usize = 100;

/// One thread's tables and buffers.
pub struct Annealer<'a> {
    pub dice: Dice,
    /// Since [`begin`](Self::begin), in the units of the cover search.
    pub work: u64,
    pub(super) cut: Cut<'a>,
    pub(super) collisions: Collisions,
    /// Of the cut as it was last accepted, and of the change that is being tried.
    pub(super) maze: Maze,
    pub(super) trial: Maze,
    /// The entries that the positions of `maze` take.
    burden: i32,
    /// For the parts after the first separation, and the entries that take the trial apart from that on.
    later: Maze,
    way_apart: Vec<Entry>,
}

impl<'a> Annealer<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (cut, (maze, trial, later, way_apart)) = (Cut::new(rules), Default::default());
        let collisions = Collisions::new(&cut);
        Self { dice: Dice::new(0), work: 0, cut, collisions, maze, trial, burden: 0, later, way_apart }
    }

    /// All that follows depends on the seed, and on nothing before.
    pub fn begin(&mut self, seed: u64) {
        (self.dice, self.work) = (Dice::new(seed), 0);
    }

    pub(super) fn load(&mut self, cutting: &Cutting) {
        self.cut.load(&cutting.owners, cutting.kept);
        self.collisions.load(&self.cut);
        self.work += (cutting.owners.len() * cutting.owners.len()) as u64;
    }

    /// The cut as it was last accepted.
    pub(super) fn cutting(&mut self) -> Cutting {
        self.work += self.cut.sites.len() as u64;
        Cutting { owners: self.cut.owners(), kept: self.cut.kept, level: self.maze.level(), burden: self.burden }
    }

    pub(super) fn all(&self) -> Owners {
        (1 << self.cut.rules.pieces) - 1
    }

    /// Finds the trial's positions up to the first separation.
    pub(super) fn search(&mut self) -> End {
        let assembled = &[0; MOST_PIECES][..self.cut.rules.pieces.into()];
        let end = self.trial.search(&self.collisions, self.all(), assembled, MOST_POSITIONS);
        self.work += std::mem::take(&mut self.trial.work);
        end
    }

    /// Says whether the trial is solved. If it is not, it counts as locked from now on.
    pub(super) fn follow_trial(&mut self) -> bool {
        let is_solved = self.trial_is_solved();
        if !is_solved {
            self.trial.end = End::Locked;
        }
        is_solved
    }

    /// Whether it opens at a level that is allowed, and both sides then come completely apart.
    fn trial_is_solved(&mut self) -> bool {
        let End::Opens(position, slide) = self.trial.end else { return false };
        if self.trial.level() > self.cut.rules.highest_level {
            return false;
        }
        let mut offsets = self.trial.offsets(position).to_vec();
        let mut parts = vec![slide.pieces, self.all() ^ slide.pieces];
        let (collisions, later, way) = (&self.collisions, &mut self.later, &mut self.way_apart);
        way.clear();
        way.extend(self.trial.exit(collisions, position, slide));
        while let Some(part) = parts.pop() {
            if part.is_power_of_two() {
                continue;
            }
            let end = later.search(collisions, part, &offsets, MOST_LATER_POSITIONS);
            self.work += 200 + std::mem::take(&mut later.work);
            let End::Opens(position, slide) = end else { return false };
            later.entries_on_way(collisions, position, |entry| way.push(entry));
            way.extend(later.exit(collisions, position, slide));
            offsets.copy_from_slice(later.offsets(position));
            parts.extend([slide.pieces, part ^ slide.pieces]);
        }
        true
    }

    /// The trial must have been followed.
    pub(super) fn adopt_trial(&mut self) {
        std::mem::swap(&mut self.maze, &mut self.trial);
        let (maze, collisions) = (&self.maze, &mut self.collisions);
        collisions.clear_marks();
        self.burden = 0;
        for entry in (0..maze.len()).flat_map(|position| maze.entries(position)) {
            self.work += 3;
            if collisions.mark(entry, MUST_BE_FREE) {
                self.burden += 1;
                collisions.steps.into_iter().for_each(|step| _ = collisions.mark(entry + step, MAY_BLOCK));
            }
        }
        if maze.end != End::Locked {
            self.way_apart.iter().for_each(|&entry| _ = collisions.mark(entry, MUST_BE_FREE));
            self.work += 5 * self.way_apart.len() as u64;
        }
        self.work += 30 * self.burden as u64;
    }
}
