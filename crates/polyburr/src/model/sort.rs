//! One stable sort for all the lists whose sorting takes no time to speak of.
//!
//! The standard sort is compiled afresh for each use, at several kilobytes, and the site has to download them all.

use std::cmp::Ordering;

/// As `sort_by` and `sort_by_key`, but all uses share their code.
pub trait SharedSort<Item> {
    fn order_by(&mut self, compare: impl Fn(&Item, &Item) -> Ordering);

    fn order_by_key<Key: Ord>(&mut self, key: impl Fn(&Item) -> Key) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<Item> SharedSort<Item> for [Item] {
    fn order_by(&mut self, compare: impl Fn(&Item, &Item) -> Ordering) {
        for (one, other) in sorting_swaps(self.len(), &|one, other| compare(&self[one], &self[other])) {
            self.swap(one, other);
        }
    }
}

pub fn ordered_by_key<Item, Key: Ord>(items: impl IntoIterator<Item = Item>, key: impl Fn(&Item) -> Key) -> Vec<Item> {
    let mut items = Vec::from_iter(items);
    items.order_by_key(key);
    items
}

fn sorting_swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..length), Vec::new());
    sources.sort_by(|&one, &other| compare(one, other));
    // Goes round each cycle of the permutation, and marks each place as its own source once it is filled.
    for start in 0..length {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..60 {
            let mut items = Vec::from_iter((0..length).map(|index| (random.u8(..9), index)));
            let ordered = ordered_by_key(items.clone(), |item| item.0);
            items.sort_by_key(|item| item.0);
            assert_eq!(ordered, items);
        }
    }
}
