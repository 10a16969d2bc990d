//! Random problems against a brute force, and the limits.

use fastrand::Rng;

use super::*;
use crate::Lists;
use crate::cover::Bounds;

const ANY: Quota = Quota { work: u64::MAX, most_work: u64::MAX, bytes: usize::MAX };

fn count(sweep: &Sweep, quota: Quota, threads: usize) -> Result<Counted, Halt> {
    sweep.count(quota, &Control::new(threads), &|_| ())
}

fn covers(problem: &Problem, image: impl Fn(u32) -> Option<u32>) -> BigUint {
    count(&Sweep::new(problem, image, &Control::unlimited()).unwrap(), ANY, 1).unwrap().covers
}

/// Dominoes on a board, whose rows come in turn.
fn dominoes(width: u32, rows: u32) -> Problem {
    let mut options = Lists::default();
    for cell in 0..width * rows {
        let ends = [(cell % width + 1 < width, cell + 1), (cell / width + 1 < rows, cell + width)];
        ends.into_iter().filter(|end| end.0).for_each(|end| options.push([cell, end.1]));
    }
    Problem { bounds: vec![Bounds::ONCE; (width * rows) as usize], options }
}

#[test]
fn counts_the_covers_that_any_permutation_keeps() {
    let mut folded = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let problem = crate::cover::brute_force::random_problem(random);
        let all = crate::cover::brute_force::covers(&problem);
        assert_eq!(covers(&problem, Some), all.len().into(), "seed {seed}");

        let mut images: Vec<Option<u32>> = (0..problem.options.len() as u32).map(Some).collect();
        random.shuffle(&mut images[..problem.options.len() / 2]);
        images.iter_mut().filter(|_| random.u8(..8) == 0).for_each(|image| *image = None);
        let is_kept = |cover: &&Vec<u32>| cover.iter().all(|&o| images[o as usize].is_some_and(|o| cover.contains(&o)));
        let kept = all.iter().filter(is_kept).count();
        assert_eq!(covers(&problem, |option| images[option as usize]), kept.into(), "seed {seed}");
        folded += usize::from(0 < kept && kept < all.len());
    }
    assert!(folded > 100, "{folded}");
}

#[test]
fn counts_grow_past_any_number_of_limbs() {
    let (_, fibonacci) = (1..1000).fold((BigUint::from(1_u8), BigUint::from(1_u8)), |(a, b), _| (b.clone(), a + b));
    assert_eq!(covers(&dominoes(2, 1000), Some), fibonacci);
}

#[test]
fn frontiers_of_many_words_count_alike_and_longer_ones_are_out_of_reach() {
    // Each of two steps can use any one of `wide` items, and they must not use the same.
    for wide in [60_u32, 64, 130, 300, 1000, 1100] {
        let mut problem = Problem { bounds: vec![Bounds::ONCE; 2], options: Lists::default() };
        problem.bounds.extend((0..wide).map(|_| Bounds::AT_MOST_ONCE));
        (0..2 * wide).for_each(|option| problem.options.push([option / wide, 2 + option % wide]));
        let folded = fold::fold(&problem, Some, &Control::unlimited()).unwrap().unwrap();
        let schedule = Schedule::new(&folded, &[0, 1], &Control::unlimited()).unwrap();
        let counted = count(&Sweep(Some((folded, schedule))), ANY, 2);
        let expected = if wide < 1024 { Ok((wide * (wide - 1)).into()) } else { Err(Halt::OutOfReach) };
        assert_eq!(counted.map(|counted| counted.covers), expected);
    }
}

#[test]
fn the_limits_bind_alike_on_any_threads() {
    let sweep = Sweep::new(&dominoes(18, 18), Some, &Control::unlimited()).unwrap();
    let outcome = |bytes, threads| {
        count(&sweep, Quota { bytes, ..ANY }, threads).map(|counted| (counted.covers.to_string(), counted.work))
    };
    assert_eq!(outcome(usize::MAX, 3).unwrap().0, "548943583215388338077567813208427340288");
    for bytes in (17..25).map(|power| 1 << power) {
        assert_eq!(outcome(bytes, 1), outcome(bytes, 4));
    }
    assert_eq!(outcome(1 << 17, 2), Err(Halt::OutOfReach));
    assert_eq!(count(&sweep, Quota { work: 10, ..ANY }, 2).err(), Some(Halt::OutOfReach));
    assert_eq!(count(&sweep, Quota { most_work: 100_000, ..ANY }, 2).err(), Some(Halt::Stopped));
    let control = Control::new(2);
    let stop_half_way = |position: Position| {
        if position.share_of_steps > 0.5 {
            control.stop();
        }
    };
    assert_eq!(sweep.count(ANY, &control, &stop_half_way).err(), Some(Halt::Stopped));
}
