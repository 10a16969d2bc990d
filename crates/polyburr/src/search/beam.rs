//! Beam search's part in a search for solutions.
//!
//! Like the [SAT engine](super::sat), it is one more task in the rounds. It proves nothing, so that task never ends:
//! once the beam has given up, its turns pass.

use polyburr_engine::{Control, Halt};

use super::job::{Goal, Job, may_get_lost};
use super::scheduler::TASKS_IN_ROUND;
use super::task::{Report, Task};
use super::worker::Worker;
use crate::assemble::{Packer, PackingGoal};
use crate::model::Puzzle;

/// With fewer pieces and less room, backtracking does as well.
const MANY_PIECES: u64 = 16;
/// A tray is roomy if one cell in so many can stay empty.
const ROOMY: u64 = 10;
/// A turn's work, in slices of a scout, for every 32 of them in a round.
const SLICES_PER_TURN: (u64, u64) = (2, 64);
/// Between those, where that search is likely to get lost or there is room. The beam's strength is to choose among
/// different pieces.
const SLICES_PER_KIND: u64 = 4;
const WORK_PER_CUBE_FOUND: u64 = 100;

/// Whether the target is a tray with room to spare. A burr has holes too, but most of its cells are required.
pub fn is_roomy(puzzle: &Puzzle) -> bool {
    let cells = puzzle.target().len();
    2 * puzzle.target().optional_cells() >= cells && ROOMY * puzzle.room() >= cells as u64
}

pub fn suits_a_beam(puzzle: &Puzzle) -> bool {
    puzzle.likely_pieces() >= MANY_PIECES || is_roomy(puzzle)
}

impl Goal {
    /// `None` if a beam cannot help: it makes no full list, and what it packs comes apart at the first move.
    pub fn for_packer(self, seed: u64) -> Option<PackingGoal> {
        let goal = PackingGoal { must_come_apart: self.disassemble, memory: self.memory, seed };
        (self.is_in_rounds() && !self.locked && !(self.disassemble && self.min_level > 1)).then_some(goal)
    }
}

/// What beam search keeps from one turn to the next.
pub struct BeamSearch<'a> {
    control: &'a Control<'a>,
    turn_work: u64,
    /// The beam's work at which the last turn was to end. What a turn overdraws, the next ones do without.
    until: u64,
    /// `None` before the first turn.
    packer: Option<Result<Packer<'a>, Halt>>,
}

impl<'a> BeamSearch<'a> {
    pub fn new(job: &Job, control: &'a Control) -> Self {
        let is_favoured = may_get_lost(job.puzzle, job.prepared) || is_roomy(job.puzzle);
        let slices = if is_favoured { SLICES_PER_KIND * job.puzzle.kinds().len() as u64 } else { 0 };
        let turn_work = job.scout_work() * slices.clamp(SLICES_PER_TURN.0, SLICES_PER_TURN.1);
        Self { control, turn_work, until: 0, packer: None }
    }

    pub fn take_turn(&mut self, worker: &mut Worker<'a>) -> Report {
        let (mut report, job) = (Report { rest: Some(Task::BeamTurn), ..Report::default() }, worker.job);
        // The try before the placements were listed had another seed.
        let begin = || Packer::new(job.puzzle, job.goal.for_packer(2).ok_or(Halt::OutOfReach)?, self.control);
        let Ok(packer) = self.packer.get_or_insert_with(begin) else { return report };
        let (work, nodes) = (packer.beam.work(), packer.beam.nodes());
        // The first turn goes before all else, so it stays short.
        let stretch = if work == 0 { 1 } else { job.prepared.cases().div_ceil(TASKS_IN_ROUND as u32) };
        let turn_work = (self.turn_work * u64::from(stretch)).min(job.goal.most_work.unwrap_or(u64::MAX));
        self.until = self.until.min(work) + turn_work;
        let halt = loop {
            let packing = match packer.advance(self.until.saturating_sub(report.work), self.control) {
                Ok(Some(packing)) => packing,
                paused_or_halted => break paused_or_halted.err(),
            };
            let visited = worker.examine(&job.prepared.placements.cover_of(&packing), &mut report);
            let cubes: usize = packing.iter().map(|(_, shape)| shape.len()).sum();
            report.work += visited.work + WORK_PER_CUBE_FOUND * cubes as u64;
            if visited.is_enough {
                break None;
            }
        };
        report.work += packer.beam.work() - work;
        report.tally.nodes += packer.beam.nodes() - nodes;
        report.is_cut_short |= self.control.is_stopped();
        if let Some(halt) = halt {
            self.packer = Some(Err(halt));
        }
        report
    }
}
