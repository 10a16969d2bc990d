//! How many solutions a puzzle has and how easy the easiest is, for searches that ask this of many puzzles.

use polyburr_engine::Control;

use super::Workspace;
use crate::disassemble::has_groups;
use crate::model::{Diagnostic, ErrorKind, Piece, Puzzle, Shape};
use crate::run::Solver;
use crate::run::post::at_once;

/// A workspace cannot be stopped, so what takes longer than this is left to a solver.
const QUICK_WORK: u64 = 30_000_000;
/// What a workspace does and does not count: turning and placing a piece, and making the shapes of an assembly.
const WORK_PER_CUBE: u64 = 1000;
const WORK_PER_CUBE_FOUND: u64 = 150;

#[derive(Clone, Copy)]
pub struct Score {
    /// Up to mirror.
    pub solutions: u64,
    /// 0 if there is no solution.
    pub lowest_level: u32,
}

pub struct Judge {
    workspace: Workspace,
    work: u64,
}

impl Judge {
    pub fn new() -> Self {
        Self { workspace: Workspace::new().work_limit(QUICK_WORK), work: 0 }
    }

    /// All since the last call. It depends on the puzzles alone.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.workspace.take_work()
    }

    /// Whether some placed pieces may come apart at a level above this. It is no only where that is certain.
    pub fn may_pass(&mut self, pieces: &[Shape], level: u32) -> bool {
        self.workspace.level(pieces).map_or(true, |own| own.is_some_and(|own| own > level))
    }

    /// For bare shapes. `None` if it was stopped, or there are more assemblies or it takes more work than given.
    pub fn bare(&mut self, target: &Shape, pieces: &[Shape], most: u64, work: u64, control: &Control) -> Option<Score> {
        match self.quickly(target, pieces, most) {
            Err(error) if error.kind != ErrorKind::Invalid => {
                let puzzle =
                    Puzzle::new(target.clone(), pieces.iter().map(|shape| Piece::new("", shape.clone())).collect());
                self.work += work;
                slowly(Solver::new(&puzzle.ok()?).work_limit(work), control)
            }
            score => score.ok().and_then(|(score, is_whole)| is_whole.then_some(score)),
        }
    }

    /// For any puzzle whose copies are fixed. If a few of its solutions already make it hopeless, the score is on
    /// those alone. `None` if it was stopped, or an analysis outgrew the memory.
    pub fn puzzle(&mut self, solver: Solver, control: &Control, is_hopeless: impl Fn(Score) -> bool) -> Option<Score> {
        let puzzle = solver.puzzle;
        let copies =
            puzzle.pieces().iter().flat_map(|piece| std::iter::repeat_n(piece.shape.clone(), piece.min as usize));
        let (pieces, is_bare) =
            (Vec::from_iter(copies), !has_groups(puzzle) && !puzzle.pieces().iter().any(Piece::is_in_place));
        for most in [2, 50, 2000].into_iter().filter(|_| is_bare) {
            let Ok((score, is_whole)) = self.quickly(puzzle.target(), &pieces, most) else { break };
            if is_whole || is_hopeless(score) {
                return Some(score);
            }
        }
        let first = solver.threads(1).limit(2).solve_under(control).ok()?.solutions;
        let score = Score::of(first.iter().filter_map(|solution| Some(solution.plan()?.level())));
        if is_hopeless(score) { Some(score) } else { slowly(solver, control) }
    }

    /// The score on just over so many assemblies, and whether there are no more than so many.
    fn quickly(&mut self, target: &Shape, pieces: &[Shape], most: u64) -> Result<(Score, bool), Diagnostic> {
        let assemblies = self.workspace.assemblies(target, pieces, most as usize + 1)?;
        self.work += target.len() as u64 * (WORK_PER_CUBE + WORK_PER_CUBE_FOUND * assemblies.len() as u64);
        let levels = assemblies.iter().filter_map(|assembly| self.workspace.level(assembly).transpose());
        Ok((Score::of(levels.collect::<Result<Vec<_>, _>>()?), assemblies.len() as u64 <= most))
    }
}

impl Score {
    fn of(levels: impl IntoIterator<Item = u32>) -> Self {
        let levels = Vec::from_iter(levels);
        Self { solutions: levels.len() as u64, lowest_level: levels.into_iter().min().unwrap_or(0) }
    }
}

fn slowly(solver: Solver, control: &Control) -> Option<Score> {
    let totals = at_once(solver.disassemble(true).count_under(&control.child().with_threads(1)))
        .ok()
        .filter(|totals| totals.complete)?;
    let lowest_level = totals.levels.keys().next().copied().unwrap_or(0);
    Some(Score { solutions: totals.levels.values().sum(), lowest_level })
}
