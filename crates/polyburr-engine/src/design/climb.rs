//! Raises the level of a design by annealing, or varies it without lowering that.

use super::Cutting;
use super::annealer::Annealer;
use super::collisions::MUST_BE_FREE;
use super::dice::{UNIT, log2};
use super::maze::{End, Maze};
use super::recut::Recut;

/// A locked cut scores no depth that is further past the best level. Very deep ones are as a rule jammed for good.
const MOST_LEAD: u32 = 2;
const HOLLOWING: i32 = 4;

/// How a design is sought. Scores and temperatures are in [`UNIT`]s.
#[derive(Clone, Copy)]
pub struct Temper {
    /// A climb begins at some temperature between these, and cools to the first.
    pub temperatures: (i32, i32),
    /// What a locked cut scores less than one that opens from its deepest position.
    pub locked: i32,
    /// For each doubling of the positions per move. Closing a short cut turns side ways into a longer main way.
    pub breadth: i32,
    /// Whether pieces that must print are made to interlock from the start. Such pieces hardly come to that by chance.
    pub is_snug: bool,
}

impl Annealer<'_> {
    /// Walks on from a cut that keeps the rules. Gives where it ends, and the last design met at the highest level met,
    /// if that is at least `level`.
    pub fn climb(&mut self, from: &Cutting, mut level: u32, temper: Temper, work: u64) -> (Cutting, Option<Cutting>) {
        self.take_up(from);
        let (mut best, (cold, hottest)) = (None, temper.temperatures);
        let heat = self.dice.below((hottest - cold) as usize + 1) as u64;
        while let Some(left) = work.checked_sub(self.work) {
            let Some(recut) = self.draw_recut(HOLLOWING).filter(|&recut| self.keeps_rules(recut)) else { continue };
            let score = |maze: &Maze| temper.score(maze, level);
            let least = score(&self.maze) - self.dice.tolerance(cold + (heat * left / work) as i32);
            if self.try_recut(recut, |trial| score(trial) >= least) && self.maze.level() >= level {
                (level, best) = (self.maze.level(), Some(self.cutting()));
            }
        }
        (self.cutting(), best)
    }

    /// A design that differs by one change and has at least this level, if one is found before so much work is done.
    pub fn vary(&mut self, cutting: &Cutting, level: u32, work: u64) -> Option<Cutting> {
        self.take_up(cutting).then_some(())?;
        while self.work < work {
            let recut = self.draw_recut(HOLLOWING).filter(|&recut| self.keeps_rules(recut));
            if recut.is_some_and(|recut| self.try_recut(recut, |trial| trial.level() >= level)) {
                return Some(self.cutting());
            }
        }
        None
    }

    /// Fills holes while the design stays solved. Fewer holes leave fewer assemblies.
    pub fn tighten(&mut self, cutting: &Cutting, work: u64) -> Option<Cutting> {
        self.take_up(cutting).then_some(())?;
        while self.work < work {
            if let Some(recut) =
                self.draw_recut(HOLLOWING).filter(|&recut| recut.new_holes() <= 0 && self.keeps_rules(recut))
            {
                self.try_recut(recut, |trial| trial.level() > 0);
            }
        }
        Some(self.cutting())
    }

    /// Says whether it is solved. A design that was may not be found so: changes that touch no mark can open so many
    /// side ways in a later part that its search now gives up.
    fn take_up(&mut self, cutting: &Cutting) -> bool {
        self.load(cutting);
        self.cut.is_snug = true;
        self.cut.is_snug = self.cut.new_pieces().all(|piece| self.cut.flaws(piece) == 0);
        self.search();
        let is_solved = self.follow_trial();
        self.adopt_trial();
        is_solved
    }

    /// Makes the change if the cut is then good enough.
    #[inline]
    fn try_recut(&mut self, recut: Recut, is_good: impl Fn(&Maze) -> bool) -> bool {
        let touched = self.make(recut);
        if touched == 0 {
            return true;
        }
        let end = self.search();
        if touched & MUST_BE_FREE == 0 && self.trial.is_same_as(&self.maze) {
            return true;
        }
        // Most trials fail the first test, which spares following them. One that jams has to pass again, as locked.
        let is_taken = end != End::TooLoose && is_good(&self.trial) && (self.follow_trial() || is_good(&self.trial));
        if is_taken {
            self.adopt_trial();
        } else {
            self.make(recut.reversed());
        }
        is_taken
    }
}

impl Temper {
    fn score(self, maze: &Maze, best_level: u32) -> i32 {
        let (moves, worth) = match maze.level() {
            0 => {
                let moves = maze.depth(maze.len() - 1) + 1;
                (moves, moves.min(best_level + MOST_LEAD) as i32 * UNIT - self.locked)
            }
            level => (level, level as i32 * UNIT),
        };
        worth + self.breadth * (log2(maze.len() as u32) - log2(moves)) / UNIT
    }
}
