//! Adds items that let the search see at once that a cell can no longer be filled.
//!
//! In a burr, each stick's *place* is an item that is used once, and an inner cell lies in two or three places. If the
//! cell must be filled, then the sticks in all but one of those places leave it empty. So the options of these places
//! that lack the cell get a new item, its *complement*, which may be used that often and no more. Every cover obeys
//! that already, so none is lost. But an option that would leave the cell empty for good is now dead beforehand, where
//! else it would be chosen, and fail a node later.

use std::cmp::Reverse;

use super::Bounds;
use super::reduce::Reduced;
use crate::{Control, Lists, Stopped};

/// With more places, a complement rules out too little too late.
const MOST_PLACES: usize = 3;

/// For each complement, how often it may be used and its options.
pub fn complements(reduced: &Reduced, control: &Control) -> Result<(Vec<Bounds>, Lists), Stopped> {
    let (mut bounds, mut columns, mut pacer) = (Vec::new(), Lists::default(), control.pacer());
    let place_of = places(reduced);
    for item in once_items(reduced) {
        let (own, mut places) = (reduced.columns.get(item), Vec::new());
        let is_within_places = own.iter().all(|&option| {
            let place = place_of[option as usize];
            places.extend(place.filter(|place| !places.contains(place)));
            place.is_some() && places.len() <= MOST_PLACES
        });
        if is_within_places && places.len() > 1 {
            let options = places.iter().flat_map(|&place| reduced.columns.get(place));
            pacer.after(options.clone().count())?;
            columns.push(options.copied().filter(|option| own.binary_search(option).is_err()));
            bounds.push(Bounds { min: 0, max: places.len() as u32 - 1 });
        }
    }
    Ok((bounds, columns))
}

/// The place of each option, if it has one. Places are items that stand for several cells, and share no option.
fn places(reduced: &Reduced) -> Vec<Option<u32>> {
    let mut items: Vec<u32> = once_items(reduced).filter(|&item| reduced.absorbed[item as usize] > 0).collect();
    items.sort_by_key(|&item| Reverse(reduced.absorbed[item as usize]));
    let mut place_of = vec![None; reduced.given.len()];
    for item in items {
        let options = reduced.columns.get(item);
        if options.iter().all(|&option| place_of[option as usize].is_none()) {
            options.iter().for_each(|&option| place_of[option as usize] = Some(item));
        }
    }
    place_of
}

fn once_items(reduced: &Reduced) -> impl Iterator<Item = u32> {
    (0..).zip(&reduced.problem.bounds).filter(|(_, bounds)| **bounds == Bounds::ONCE).map(|(item, _)| item)
}
