//! The two passes over the options, where most of the time goes. Both are bound by loads and stores.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*};

use super::lanes::{Lanes, Square, Vector, is_empty};
use super::table::{CHUNK, Form, Group, SHORT, SLOTS, Slot, Table};
use crate::cover::bits::{bits, take_lowest};

/// Lanes for each bit of a state.
pub type Shelf = [Lanes; SLOTS];

/// The rows of a group, each in chunks of `N` slots.
#[derive(Clone, Copy)]
pub struct Rows<'a, const N: usize> {
    slots: &'a [Slot],
    stride: usize,
    open: usize,
    all: usize,
}

impl<'a, const N: usize> Rows<'a, N> {
    #[inline(always)]
    fn short(slots: &'a [Slot]) -> Self {
        Self { slots: &slots[..64 * SHORT], stride: SHORT, open: 1, all: 1 }
    }

    #[inline(always)]
    fn all_of(self, option: usize) -> &'a [[Slot; N]] {
        self.slots[option * self.stride..][..self.all * N].as_chunks().0
    }

    #[inline(always)]
    fn open_of(self, option: usize) -> &'a [[Slot; N]] {
        &self.all_of(option)[..self.open]
    }
}

/// Adds the lanes of each bit of the row.
#[inline(always)]
fn gather<S: Simd, const N: usize>(shelf: &Shelf, row: &[[Slot; N]], mut lanes: Vector<S>) -> Vector<S> {
    let words: &[u64] = cast_slice(shelf);
    for chunk in row {
        for slot in chunk {
            lanes |= Vector::from_slice(lanes.simd, &words[slot.words()]);
        }
    }
    lanes
}

/// Something to do with some options of each group in turn.
///
/// A pass first tests a whole group and then goes over the options that passed. Storing at a place
/// that depends on each test would make every load wait for it on processors that do not speculate.
pub trait Pass {
    /// Returns the options that passed.
    fn run<const N: usize>(&mut self, rows: Rows<N>, options: u64) -> u64;

    #[inline(always)]
    fn over(&mut self, table: &Table, group: Group, options: u64) -> u64 {
        let slots = table.rows(group);
        match group.form {
            Form::Short(..=4) => self.run::<4>(Rows::short(slots), options),
            Form::Short(5) => self.run::<5>(Rows::short(slots), options),
            Form::Short(6) => self.run::<6>(Rows::short(slots), options),
            Form::Short(7..) => self.run::<7>(Rows::short(slots), options),
            Form::Long { open, all } => {
                let (open, all) = (open.into(), all.into());
                self.run::<CHUNK>(Rows { slots, stride: CHUNK * all, open, all }, options)
            }
        }
    }
}

/// Finds where each option is live, and deals those lanes to the next pile of each of its open items.
pub struct Deal<'a, S: Simd> {
    pub full: &'a Shelf,
    /// The lanes that hold no node.
    pub idle: Vector<S>,
    /// Shelves that begin `stride` apart, up to `end`.
    pub piles: &'a mut [Lanes],
    pub stride: usize,
    pub end: usize,
    pub next: usize,
    /// Filled for each option that passes.
    pub live_in: &'a mut [Lanes],
    pub scratch: &'a mut Square,
}

impl<S: Simd> Pass for Deal<'_, S> {
    #[inline(always)]
    fn run<const N: usize>(&mut self, rows: Rows<N>, options: u64) -> u64 {
        let (simd, idle, scratch, mut live) = (self.idle.simd, self.idle, &mut *self.scratch, 0);
        for option in bits(options) {
            let lanes = !gather::<S, N>(self.full, rows.all_of(option), idle);
            scratch[option] = Lanes::of(lanes);
            live |= u64::from(!is_empty(lanes)) << option;
        }
        let (live_in, rest) = std::mem::take(&mut self.live_in).split_at_mut(live.count_ones() as usize);
        let (piles, mut next, stride, end, mut left) = (&mut *self.piles, self.next, self.stride, self.end, live);
        for live_in in live_in {
            let option = take_lowest(&mut left);
            let (lanes, pile) = (scratch[option].load(simd), cast_slice_mut::<_, u64>(&mut piles[next..][..SLOTS]));
            *live_in = Lanes::of(lanes);
            for &chunk in rows.open_of(option) {
                for slot in chunk {
                    let words = &mut pile[slot.words()];
                    (Vector::from_slice(simd, words) | lanes).store_slice(words);
                }
            }
            next = if next == 0 { end } else { next } - stride;
        }
        (self.live_in, self.next) = (rest, next);
        live
    }
}

/// Finds where each live option leads to a child: in the nodes that branch on one of its items.
pub struct Take<'a, S: Simd> {
    pub branching: &'a Shelf,
    /// The nodes that branch over all their options.
    pub covers: Vector<S>,
    pub live_in: &'a [Lanes],
    /// The number of the group's first option.
    pub first: u32,
    pub taken: &'a mut Vec<u32>,
    pub taken_in: &'a mut Vec<Lanes>,
    pub scratch: &'a mut Square,
}

impl<S: Simd> Pass for Take<'_, S> {
    #[inline(always)]
    fn run<const N: usize>(&mut self, rows: Rows<N>, options: u64) -> u64 {
        let (live_in, rest) = self.live_in.split_at(options.count_ones() as usize);
        let (covers, scratch, mut left, mut taken) = (self.covers, &mut *self.scratch, options, 0);
        for live_in in live_in {
            let option = take_lowest(&mut left);
            let lanes = gather::<S, N>(self.branching, rows.open_of(option), covers) & live_in.load(covers.simd);
            scratch[option] = Lanes::of(lanes);
            taken |= u64::from(!is_empty(lanes)) << option;
        }
        for option in bits(taken) {
            self.taken.push(self.first + option as u32);
            self.taken_in.push(scratch[option]);
        }
        (self.live_in, self.first) = (rest, self.first + 64);
        taken
    }
}
