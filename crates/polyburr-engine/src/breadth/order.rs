//! Looks for an order of the single-use items that keeps the frontier short.
//!
//! The given order suits a box, which it sweeps from end to end. Growing a region suits bent and
//! hollow shapes. Growing it by *slots*, which each take one option, suits a burr: it goes stick by stick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fold::Folded;
use super::schedule::Schedule;
use crate::{Control, Lists, Stopped};

/// Neighbours are listed only if that reads at most so many entries for each that the problem has.
const MOST_PASSES: usize = 24;
const UNTOUCHED: u32 = u32::MAX;

pub fn best_schedule(folded: &Folded, control: &Control) -> Result<Schedule, Stopped> {
    let items: Vec<u32> = (0..folded.bounds.len() as u32).filter(|&item| folded.is_single_use(item)).collect();
    let mut orders = Vec::new();
    if folded.options.iter().map(|row| row.len().pow(2)).sum::<usize>() <= MOST_PASSES * folded.options.entries() {
        let columns = folded.options.transposed(folded.bounds.len(), control)?;
        let neighbours = neighbours(folded, &columns, control)?;
        orders.push(grow(&neighbours, &items, control)?);
        let (slots, others) = slots(folded, &neighbours, &items);
        if 2 * slots.iter().map(|&slot| columns.get(slot).len()).sum::<usize>() > folded.options.len() {
            orders.push([grow(&neighbours, &slots, control)?, others].concat());
        }
    }
    orders.iter().try_fold(Schedule::new(folded, &items, control)?, |best, order| {
        Schedule::new(folded, order, control).map(|new| if new.most_work < best.most_work { new } else { best })
    })
}

/// For each single-use item, those that share an option with it, itself included.
fn neighbours(folded: &Folded, columns: &Lists, control: &Control) -> Result<Lists, Stopped> {
    let (mut neighbours, mut pacer) = (Lists::default(), control.pacer());
    let mut listed_for = vec![UNTOUCHED; folded.bounds.len()];
    for (item, column) in (0..).zip(columns.iter()) {
        let column = if folded.is_single_use(item) { column } else { &[] };
        pacer.after(MOST_PASSES * column.len())?;
        let sharers = column.iter().flat_map(|&option| folded.options.get(option)).copied();
        neighbours.push(sharers.filter(|&other| {
            std::mem::replace(&mut listed_for[other as usize], item) != item && folded.is_single_use(other)
        }));
    }
    Ok(neighbours)
}

/// Picks required items of which no two share an option, those with the fewest neighbours first.
/// Also returns the other items.
fn slots(folded: &Folded, neighbours: &Lists, items: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut required: Vec<u32> = items.iter().copied().filter(|&item| folded.bounds[item as usize].min > 0).collect();
    required.sort_by_key(|&item| neighbours.get(item).len());
    let mut is_slot = vec![false; neighbours.len()];
    for item in required {
        is_slot[item as usize] = !neighbours.get(item).iter().any(|&other| is_slot[other as usize]);
    }
    items.iter().partition(|&&item| is_slot[item as usize])
}

/// King's ordering: next comes the item that brings the fewest new ones into the frontier. An item
/// that is there already counts as none, and on a tie the one that has been there longest wins.
fn grow(neighbours: &Lists, items: &[u32], control: &Control) -> Result<Vec<u32>, Stopped> {
    let mut untouched: Vec<usize> = neighbours.iter().map(<[u32]>::len).collect();
    let (mut touched_at, mut waits) = (vec![UNTOUCHED; neighbours.len()], vec![false; neighbours.len()]);
    items.iter().for_each(|&item| waits[item as usize] = true);
    // An item's key only falls, so its latest entry comes out first.
    let mut queue: BinaryHeap<_> =
        items.iter().map(|&item| Reverse((true, untouched[item as usize], UNTOUCHED, item))).collect();
    let (mut order, mut pacer) = (Vec::new(), control.pacer());
    while let Some(Reverse((.., item))) = queue.pop() {
        if !std::mem::take(&mut waits[item as usize]) {
            continue;
        }
        let mut changed: Vec<u32> = Vec::new();
        for &new in neighbours.get(item) {
            if touched_at[new as usize] == UNTOUCHED {
                touched_at[new as usize] = order.len() as u32;
                neighbours.get(new).iter().for_each(|&other| untouched[other as usize] -= 1);
                changed.extend(neighbours.get(new).iter().filter(|&&other| waits[other as usize]));
            }
        }
        pacer.after(16 * changed.len())?;
        changed.sort_unstable();
        changed.dedup();
        let key = |other: u32| Reverse((false, untouched[other as usize], touched_at[other as usize], other));
        queue.extend(changed.into_iter().map(key));
        order.push(item);
    }
    Ok(order)
}
