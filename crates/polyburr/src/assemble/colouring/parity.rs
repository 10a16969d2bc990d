//! Colourings modulo 2, by Gaussian elimination.
//!
//! The unknowns are a mark for each class of required cells, and for each kind whether it covers an odd number
//! of marks. Each placement says that its cells and its kind add up to 0. One more equation says that
//! the whole target and all the pieces add up to 1.

use num_bigint::BigUint;
use polyburr_engine::{Control, Stopped};

use super::pattern::Pattern;
use crate::assemble::Placements;
use crate::model::Puzzle;

/// Marks, as 1 or 0, that solve the equations.
pub fn proposal(
    puzzle: &Puzzle,
    (placements, pattern): (&Placements, &Pattern),
    steps: usize,
    control: &Control,
) -> Result<Option<Vec<i64>>, Stopped> {
    let (classes, kinds) = (&pattern.classes, puzzle.kinds());
    let unknowns = classes.len() + kinds.len();
    if cost(pattern.placements.len(), unknowns) > steps {
        return Ok(None);
    }
    // Optional cells and kinds with a range cannot count, so they are left out.
    let equation = |cells: &mut dyn Iterator<Item = usize>, odd_kinds: &mut dyn Iterator<Item = usize>| {
        let fixed_kinds = odd_kinds.filter(|&kind| kinds[kind].min == kinds[kind].max).map(|kind| classes.len() + kind);
        let mut row = BigUint::ZERO;
        cells
            .filter(|&class| !classes[class].has_optional)
            .chain(fixed_kinds)
            .for_each(|unknown| row.set_bit(unknown as u64, !row.bit(unknown as u64)));
        row
    };

    // By their lowest unknown.
    let mut pivots: Vec<Option<BigUint>> = vec![None; unknowns];
    let mut pacer = control.pacer();
    for &placement in &pattern.placements {
        pacer.after(unknowns * unknowns.div_ceil(64))?;
        let mut cells = pattern.under(placements, placement);
        let row = equation(&mut cells, &mut [placements.orientation(placement).kind].into_iter());
        if let Some((lowest, row)) = reduce(row, &pivots) {
            pivots[lowest] = Some(row);
        }
    }
    let whole =
        equation(&mut pattern.class_of.iter().copied(), &mut (0..kinds.len()).filter(|&kind| kinds[kind].min % 2 == 1));
    let Some((first_marked, _)) = reduce(whole, &pivots) else { return Ok(None) };

    let mut marks = BigUint::ZERO;
    marks.set_bit(first_marked as u64, true);
    for (unknown, pivot) in pivots[..first_marked].iter().enumerate().rev() {
        marks.set_bit(unknown as u64, pivot.as_ref().is_some_and(|row| (row & &marks).count_ones() % 2 == 1));
    }
    Ok(Some(pattern.class_of.iter().map(|&class| marks.bit(class as u64).into()).collect()))
}

/// The steps of the elimination.
pub fn cost(equations: usize, unknowns: usize) -> usize {
    equations.saturating_mul(unknowns).saturating_mul(unknowns.div_ceil(64))
}

/// What is left of the row when its lowest unknown has no pivot, with that unknown.
fn reduce(mut row: BigUint, pivots: &[Option<BigUint>]) -> Option<(usize, BigUint)> {
    loop {
        let lowest = row.trailing_zeros()? as usize;
        match &pivots[lowest] {
            Some(pivot) => row ^= pivot,
            None => return Some((lowest, row)),
        }
    }
}
