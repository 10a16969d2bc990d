//! Shrinks a problem before the search, keeping exactly its covers.
//!
//! - If every option of an item that must be used exactly once also uses some other item that allows
//!   one use, then the first will fill the second. Options that use only the second are dead, and
//!   the second says nothing new.
//! - An item that need not be used is dropped if it can never be used too often, as when all its options
//!   share an item that allows one use.
//!
//! On a burr this leaves one item for each stick's place, and the inner cells.

use std::cmp::Reverse;

use super::{Bounds, Problem};
use crate::{Control, Lists, Pacer, Stopped};

const GONE: u32 = u32::MAX;

/// The smaller problem. Its open items come first, in their given order.
pub struct Reduced {
    pub problem: Problem,
    /// The options of each item.
    pub columns: Lists,
    /// The given number of each option.
    pub given: Vec<u32>,
    local: Vec<u32>,
    /// The given number of each item. Those that were added have none.
    items: Vec<u32>,
    /// For each item, how many others it has absorbed.
    pub absorbed: Vec<u32>,
}

impl Reduced {
    pub fn local(&self, given: u32) -> Option<u32> {
        Some(self.local[given as usize]).filter(|&local| local != GONE)
    }

    /// The number here of an item that must be used exactly once, unless it is gone or is no such item.
    pub fn single_item(&self, given: u32) -> Option<u32> {
        let item = self.items.iter().position(|&item| item == given)?;
        (self.problem.bounds[item] == Bounds::ONCE).then_some(item as u32)
    }

    /// Reduces further, knowing that these options, by their given numbers, are in no cover.
    pub fn without(self, dead: &[u32], control: &Control) -> Result<Self, Stopped> {
        let mut live = vec![true; self.given.len()];
        dead.iter().for_each(|&option| live[self.local[option as usize] as usize] = false);
        let next =
            Reduction { absorbed: self.absorbed, ..Reduction::new(self.problem, self.columns, live) }.run(control)?;
        let local = self.local.iter().map(|&local| next.local.get(local as usize).copied().unwrap_or(GONE)).collect();
        let through = |numbers: &[u32], given: &[u32]| numbers.iter().map(|&at| given[at as usize]).collect();
        Ok(Self { given: through(&next.given, &self.given), items: through(&next.items, &self.items), local, ..next })
    }

    /// Adds items that need not be used, each with its bounds and options.
    pub fn add_items(&mut self, (bounds, columns): (Vec<Bounds>, Lists), control: &Control) -> Result<(), Stopped> {
        if bounds.is_empty() {
            return Ok(());
        }
        let (first, added) = (self.items.len() as u32, columns.transposed(self.given.len(), control)?);
        let rows = std::mem::take(&mut self.problem.options);
        for (row, added) in rows.iter().zip(added.iter()) {
            self.problem.options.push(row.iter().copied().chain(added.iter().map(|item| first + item)));
        }
        self.problem.bounds.extend(bounds);
        self.items.resize(self.problem.bounds.len(), GONE);
        self.absorbed.resize(self.items.len(), 0);
        self.columns = self.problem.options.transposed(self.items.len(), control)?;
        Ok(())
    }
}

pub fn reduce(problem: Problem, control: &Control) -> Result<Reduced, Stopped> {
    let columns = problem.options.transposed(problem.bounds.len(), control)?;
    let live = vec![true; problem.options.len()];
    Reduction::new(problem, columns, live).run(control)
}

struct Reduction {
    problem: Problem,
    columns: Lists,
    live: Vec<bool>,
    kept: Vec<bool>,
    absorbed: Vec<u32>,
    /// Scratch space, all false between uses.
    marked: Vec<bool>,
}

impl Reduction {
    fn new(problem: Problem, columns: Lists, live: Vec<bool>) -> Self {
        let items = problem.bounds.len();
        Self { problem, columns, live, kept: vec![true; items], absorbed: vec![0; items], marked: vec![false; items] }
    }

    fn run(mut self, control: &Control) -> Result<Reduced, Stopped> {
        let pacer = &mut control.pacer();
        self.kill_options_of_full_items();
        while self.absorb_implied_items(pacer)? {}
        self.drop_idle_items(pacer)?;
        self.finish(control)
    }

    fn items(&self) -> std::ops::Range<u32> {
        0..self.problem.bounds.len() as u32
    }

    fn bounds(&self, item: u32) -> Bounds {
        self.problem.bounds[item as usize]
    }

    fn column(&self, item: u32) -> impl Iterator<Item = u32> {
        self.columns.get(item).iter().copied().filter(|&option| self.live[option as usize])
    }

    fn kill_options_of_full_items(&mut self) {
        for item in self.items() {
            if self.bounds(item).max == 0 {
                self.columns.get(item).iter().for_each(|&o| self.live[o as usize] = false);
            }
        }
    }

    /// Returns whether any option died, which may imply more.
    fn absorb_implied_items(&mut self, pacer: &mut Pacer) -> Result<bool, Stopped> {
        let mut killed = false;
        for item in self.items() {
            if !self.kept[item as usize] || self.bounds(item) != Bounds::ONCE {
                continue;
            }
            for implied in self.items_implied_by(item, pacer)? {
                pacer.after(self.columns.get(implied).len())?;
                self.kept[implied as usize] = false;
                self.absorbed[item as usize] += 1 + self.absorbed[implied as usize];
                let own = self.columns.get(item);
                for &option in self.columns.get(implied) {
                    if self.live[option as usize] && own.binary_search(&option).is_err() {
                        self.live[option as usize] = false;
                        killed = true;
                    }
                }
            }
        }
        Ok(killed)
    }

    /// The other single-use items that every live option of `item` uses.
    fn items_implied_by(&mut self, item: u32, pacer: &mut Pacer) -> Result<Vec<u32>, Stopped> {
        let mut marked = std::mem::take(&mut self.marked);
        let mut options = self.column(item).map(|option| self.problem.options.get(option));
        let mut common = options.next().unwrap_or_default().to_vec();
        pacer.after(common.len())?;
        common.retain(|&i| i != item && self.kept[i as usize] && self.bounds(i).max == 1);
        while let Some(row) = options.next().filter(|_| !common.is_empty()) {
            pacer.after(row.len())?;
            row.iter().for_each(|&i| marked[i as usize] = true);
            common.retain(|&i| marked[i as usize]);
            row.iter().for_each(|&i| marked[i as usize] = false);
        }
        drop(options);
        self.marked = marked;
        Ok(common)
    }

    fn drop_idle_items(&mut self, pacer: &mut Pacer) -> Result<(), Stopped> {
        let most = self.most_options_in_a_cover(pacer)?;
        for item in self.items() {
            let bounds = self.bounds(item);
            if self.kept[item as usize] && bounds.min == 0 {
                pacer.after(self.columns.get(item).len())?;
                let can_overflow = self.column(item).count().min(most) > bounds.max as usize;
                self.kept[item as usize] = can_overflow && self.items_implied_by(item, pacer)?.is_empty();
            }
        }
        Ok(())
    }

    /// A bound on the size of a cover: the room of some open items that between them have every option.
    fn most_options_in_a_cover(&self, pacer: &mut Pacer) -> Result<usize, Stopped> {
        let is_open = |item: &u32| self.kept[*item as usize] && self.bounds(*item).min > 0;
        let mut items: Vec<u32> = self.items().filter(is_open).collect();
        // One that stands for many cells is likely the place of a whole piece.
        items.sort_by_key(|&item| Reverse(self.absorbed[item as usize]));
        let (mut left, mut most) = (self.live.clone(), 0);
        for item in items {
            pacer.after(self.columns.get(item).len())?;
            if self.column(item).filter(|&option| std::mem::take(&mut left[option as usize])).count() > 0 {
                most += self.bounds(item).max as usize;
            }
        }
        Ok(if left.contains(&true) { usize::MAX } else { most })
    }

    fn finish(self, control: &Control) -> Result<Reduced, Stopped> {
        let mut items: Vec<u32> = self.items().filter(|&item| self.kept[item as usize]).collect();
        items.sort_by_key(|&item| self.bounds(item).min == 0);
        let mut renumbered = vec![GONE; self.kept.len()];
        for (new, &old) in items.iter().enumerate() {
            renumbered[old as usize] = new as u32;
        }

        let bounds = items.iter().map(|&item| self.bounds(item)).collect();
        let mut problem = Problem { bounds, options: Lists::default() };
        let (mut given, mut local) = (Vec::new(), vec![GONE; self.live.len()]);
        drop(self.columns);
        let mut pacer = control.pacer();
        for (option, row) in self.problem.options.iter().enumerate() {
            pacer.after(row.len())?;
            if self.live[option] {
                local[option] = given.len() as u32;
                given.push(option as u32);
                let row = row.iter().map(|&item| renumbered[item as usize]);
                problem.options.push(row.filter(|&item| item != GONE));
            }
        }
        drop(self.problem);
        let absorbed = items.iter().map(|&item| self.absorbed[item as usize]).collect();
        let columns = problem.options.transposed(items.len(), control)?;
        Ok(Reduced { columns, problem, given, local, items, absorbed })
    }
}
