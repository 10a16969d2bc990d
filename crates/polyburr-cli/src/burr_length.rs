//! Notes for a burr whose length nobody gave, where another length would change the answer.

use polyburr::{Puzzle, Solution, Totals};

use crate::terminal;

pub fn note_assumed(length: u32) {
    terminal::note(&format!(
        "Taking sticks of length {length}, which are {} times as long as they are wide. For others, use --length.",
        length / 2
    ));
}

pub fn check_steps(puzzle: &Puzzle, solution: &Solution) {
    if let Some(length) = solution.fails_at_burr_length(puzzle) {
        terminal::note(&format!(
            "The steps of the first solution are impossible with sticks of length {length} or more. If yours are {} times as long as they \
             are wide, use --length {length}.",
            length / 2
        ));
    }
}

/// `count` counts the same burr with longer sticks. Only solutions can differ: the assemblies are the same.
pub fn check_count(puzzle: &Puzzle, totals: &Totals, count: impl Fn(&Puzzle) -> Option<Totals>) {
    let differs = |&length: &u32| {
        let other = puzzle.with_burr_length(length).and_then(|longer| count(&longer)).filter(|other| other.complete);
        other.is_some_and(|other| (&other.solutions, &other.levels) != (&totals.solutions, &totals.levels))
    };
    if let Some(length) = [8, 10, 12].into_iter().find(differs) {
        terminal::note(&format!("With --length {length} the solutions or their levels are different."));
    }
}
