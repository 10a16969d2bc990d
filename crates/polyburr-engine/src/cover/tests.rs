//! Random problems against a brute force, pausing at every point where the search can pause.

use super::brute_force::{covers as brute_force, random_problem};
use super::*;
use crate::Lists;

fn prepared(problem: Problem, tuning: Tuning) -> Cover {
    Cover::new(problem, tuning, &Control::unlimited()).unwrap()
}

fn covers(problem: &Problem, tuning: Tuning, work: u64, split: usize) -> Vec<Vec<u32>> {
    let cover = prepared(problem.clone(), tuning);
    let mut walker = cover.walker();
    let (mut units, mut found) = (vec![Unit::default()], Vec::new());
    while let Some(unit) = units.pop() {
        let slice = walker.search((std::iter::empty(), &unit), work, &Control::unlimited(), &mut |chosen| {
            found.push(chosen.to_vec());
            Visited::default()
        });
        units.extend(slice.rest.into_iter().flat_map(|rest| rest.split(split)));
    }
    found.iter_mut().for_each(|cover| cover.sort());
    found.sort();
    found
}

fn tunings() -> impl Iterator<Item = Tuning> {
    let vectors = [Vectors::Best, Vectors::UpTo256, Vectors::Portable];
    let with = |vectors| [0, 4, 1000].map(|lockstep_items| Tuning { vectors, lockstep_items, is_eager: false });
    vectors.into_iter().flat_map(with)
}

#[test]
fn finds_each_cover_once_wherever_it_pauses() {
    let mut solvable = 0;
    for seed in 0..400 {
        let problem = random_problem(&mut fastrand::Rng::with_seed(seed));
        let expected = brute_force(&problem);
        solvable += usize::from(!expected.is_empty());
        for tuning in tunings() {
            for (work, split) in [(u64::MAX, 0), (1, 0), (1, 99), (300, 1)] {
                assert_eq!(covers(&problem, tuning, work, split), expected, "seed {seed}, {tuning:?}");
            }
        }
    }
    assert!(solvable > 100);
}

/// Three or four places of two items each, whose options share out some cells, as the sticks of a burr do.
fn burr_problem(random: &mut fastrand::Rng) -> Problem {
    let (places, cells) = (random.u32(3..5), random.u32(2..5));
    let mut bounds = vec![Bounds::ONCE; (2 * places + cells) as usize];
    *bounds.last_mut().unwrap() = if random.bool() { Bounds::ONCE } else { Bounds::AT_MOST_ONCE };
    let mut options = Lists::default();
    for option in 0..12 {
        let place = Some([option % places, places + option % places]).filter(|_| random.u8(..30) > 0);
        let within_reach = (0..cells).filter(|cell| cell % places != option % places);
        let filled = within_reach.filter(|_| random.u8(..5) < 2).map(|cell| 2 * places + cell);
        options.push(place.into_iter().flatten().chain(filled));
    }
    Problem { bounds, options }
}

#[test]
fn complements_lose_no_cover() {
    let mut with_complements = 0;
    for seed in 0..400 {
        let problem = burr_problem(&mut fastrand::Rng::with_seed(seed));
        let (expected, reduced) = (brute_force(&problem), prepared(problem.clone(), Tuning::default()).reduced);
        let (complements, _) = complement::complements(&reduced, &Control::unlimited()).unwrap();
        with_complements += usize::from(!complements.is_empty() && !expected.is_empty());
        for tuning in tunings().take(3) {
            assert_eq!(covers(&problem, tuning, 1, 1), expected, "seed {seed}, {tuning:?}");
        }
    }
    assert!(with_complements > 100, "{with_complements}");
}

/// Too large for brute force: many batches, covers of many sizes, and rows of every form.
fn large_problem(random: &mut fastrand::Rng) -> Problem {
    let (exact, loose) = (random.u32(0..12), random.u32(4..150));
    let mut bounds = vec![Bounds::ONCE; exact as usize];
    bounds.extend([Bounds { min: 1, max: 3 }, Bounds { min: 2, max: 2 }, Bounds { min: 0, max: 2 }]);
    bounds.extend((0..loose).map(|_| Bounds::AT_MOST_ONCE));
    let mut options = Lists::default();
    for _ in 0..random.u32(25..30 + 8 * exact) {
        let mut items: Vec<u32> = (0..exact).collect();
        random.shuffle(&mut items);
        items.truncate(if random.u8(..8) == 0 { 0 } else { 1 + options.len() % 8 });
        items.extend((items.is_empty() || random.bool()).then(|| exact + random.u32(..3)));
        items.extend((exact + 3..exact + 3 + loose).filter(|_| random.u32(..3 * loose) < loose.isqrt()));
        options.push(items);
    }
    Problem { bounds, options }
}

#[test]
fn lockstep_agrees_with_one_node_at_a_time() {
    let mut large = 0;
    for seed in 0..40 {
        let problem = large_problem(&mut fastrand::Rng::with_seed(seed));
        let expected = covers(&problem, Tuning { lockstep_items: 0, ..Tuning::default() }, u64::MAX, 0);
        large += usize::from(expected.len() > 2000);
        for (work, split) in [(u64::MAX, 0), (400_000, 2)] {
            assert!(covers(&problem, Tuning::default(), work, split) == expected, "seed {seed}");
        }
    }
    assert!(large >= 5, "only {large} have many covers");
}

#[test]
fn what_a_walker_searched_before_changes_nothing() {
    // Pairs of neighbours in a strip, whose states take one word or two by how much of it is left.
    let mut options = Lists::default();
    (0..69).for_each(|cell| options.push([cell, cell + 3]));
    (0..72).filter(|cell| cell % 3 < 2).for_each(|cell| options.push([cell, cell + 1]));
    let cover = prepared(Problem { bounds: vec![Bounds::ONCE; 72], options }, Tuning::default());
    let begin = |walker: &mut Walker, pairs: u32| {
        let mut found = Vec::new();
        let steps = (0..pairs).map(|pair| Step::Choose(pair / 3 * 6 + pair % 3));
        let slice = walker.search((steps, &Unit::default()), 2_000_000, &Control::unlimited(), &mut |chosen| {
            found.push(chosen.to_vec());
            Visited::default()
        });
        (found, slice.nodes, slice.rest)
    };
    let mut used = cover.walker();
    for pairs in [6, 0, 9, 3, 12, 0] {
        assert!(begin(&mut used, pairs) == begin(&mut cover.walker(), pairs), "after {pairs} pairs");
    }
}

#[test]
fn a_batch_with_very_many_children_loses_none() {
    let mut options = Lists::default();
    (0..900).for_each(|option| options.push([option / 600]));
    let problem = Problem { bounds: vec![Bounds::ONCE; 2], options };
    let mut found = covers(&problem, Tuning::default(), u64::MAX, 0);
    assert_eq!(found.len(), 600 * 300);
    found.dedup();
    assert_eq!(found.len(), 600 * 300);
}

/// Splits `people` into teams of three.
fn teams(people: u32, keep: impl Fn(u32, u32, u32) -> bool) -> Problem {
    let mut options = Lists::default();
    for a in 0..people {
        for b in 0..a {
            (0..b).filter(|&c| keep(a, b, c)).for_each(|c| options.push([a, b, c]));
        }
    }
    Problem { bounds: vec![Bounds::ONCE; people as usize], options }
}

#[test]
fn finds_every_cover_among_hundreds_of_options() {
    // Teams of one person from each of three groups of five: 5! * 5! ways.
    let mixed = teams(15, |a, b, c| (a / 5, b / 5, c / 5) == (2, 1, 0));
    for tuning in tunings() {
        for work in [u64::MAX, 5000] {
            assert_eq!(covers(&mixed, tuning, work, 2).len(), 14_400);
            // 12! / (3!^4 4!)
            assert_eq!(covers(&teams(12, |_, _, _| true), tuning, work, 2).len(), 15_400);
        }
    }
}

#[test]
fn a_visitor_that_has_had_enough_sees_no_further_cover() {
    let cover = prepared(teams(9, |_, _, _| true), Tuning::default());
    let (mut walker, mut unit, mut slices, mut visits) = (cover.walker(), Some(Unit::default()), 0, 0);
    while let Some(rest) = unit {
        let mut visit = |_: &[u32]| {
            visits += 1;
            Visited { work: 0, is_enough: true }
        };
        unit = walker.search((std::iter::empty(), &rest), 1 << 40, &Control::unlimited(), &mut visit).rest;
        slices += 1;
        assert!(visits <= slices);
    }
    assert_eq!(visits, 280);
}

#[test]
fn the_example_of_lockstep_has_the_covers_that_it_says() {
    let mut options = Lists::default();
    [&[0, 1][..], &[2, 3], &[0, 2], &[1, 3], &[1, 2], &[0]]
        .iter()
        .for_each(|items| options.push(items.iter().copied()));
    let problem = Problem { bounds: vec![Bounds::ONCE; 4], options };
    assert_eq!(covers(&problem, Tuning::default(), u64::MAX, 0), [[0, 1], [2, 3]]);
}

#[test]
fn probes_are_exact_on_a_uniform_tree() {
    let cover = prepared(teams(9, |_, _, _| true), Tuning::default());
    let (nodes, _) =
        cover.walker().probe(std::iter::empty(), &mut fastrand::Rng::with_seed(1), &Control::unlimited()).unwrap();
    assert_eq!(nodes, (1 + 28 + 280 + 280) as f64);
}
