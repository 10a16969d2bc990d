//! Random problems, and their covers by trying every set of options. Each engine is tested against these.

use super::{Bounds, Problem};
use crate::Lists;

pub fn random_problem(random: &mut fastrand::Rng) -> Problem {
    // Idle filler items give some problems long rows, and states of several words.
    let items = random.u32(1..7);
    let mut bounds: Vec<Bounds> = (0..items)
        .map(|_| match random.u8(..5) {
            0 | 1 => Bounds::ONCE,
            2 => Bounds::AT_MOST_ONCE,
            _ => {
                let min = random.u32(..3);
                Bounds { min, max: min + random.u32(..3) }
            }
        })
        .collect();
    let fillers = if random.bool() { 0 } else { 90 };
    bounds.extend((0..fillers).map(|_| Bounds { min: 0, max: random.u32(2..4) }));
    let mut options = Lists::default();
    for _ in 0..random.u32(..13) {
        options.push((0..items + fillers).filter(|_| random.u8(..3) == 0));
    }
    Problem { bounds, options }
}

pub fn covers(problem: &Problem) -> Vec<Vec<u32>> {
    let options = problem.options.len() as u32;
    let subsets = (0..1u32 << options).map(|set| (0..options).filter(|o| set >> o & 1 == 1).collect());
    let is_cover = |subset: &Vec<u32>| {
        let mut uses = vec![0; problem.bounds.len()];
        subset.iter().flat_map(|&o| problem.options.get(o)).for_each(|&item| uses[item as usize] += 1);
        problem.bounds.iter().zip(uses).all(|(bounds, uses)| (bounds.min..=bounds.max).contains(&uses))
    };
    let mut covers: Vec<_> = subsets.filter(is_cover).collect();
    covers.sort();
    covers
}
