//! The two passes over the options, where most of the time goes. Both are bound by loads and stores.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Simd, prelude::*, u16x32};

use super::table::{CHUNK, OptionGroup, RowFormat, SHORT, SLOTS, Slot, Table};
use crate::bits::bits;
use crate::lanes::{BitMatrix, Lanes, Vector, is_empty};

/// For each bit of a state, a mask of nodes.
pub type ItemMasks = [Lanes; SLOTS];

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

/// ORs into `lanes` the mask of each bit of the row.
#[inline(always)]
fn gather<S: Simd, const N: usize>(masks: &ItemMasks, row: &[[Slot; N]], mut lanes: Vector<S>) -> Vector<S> {
    let units: &[u16] = cast_slice(masks);
    for chunk in row {
        for slot in chunk {
            lanes |= u16x32::from_slice(lanes.simd, &units[slot.units()]).bitcast::<Vector<S>>();
        }
    }
    lanes
}

/// Something to do with some options of each group in turn.
///
/// A pass has two loops: the first tests each option of the group, and the second handles those that passed. In one
/// loop, the address of each store would depend on the test before it. Processors that do not let a load overtake a
/// store of unknown address would then stall at every option.
pub trait Pass {
    /// Returns the options that passed.
    fn run<const N: usize>(&mut self, rows: Rows<N>, options: u64, masks: &mut BitMatrix) -> u64;

    #[inline(always)]
    fn over(&mut self, table: &Table, group: OptionGroup, options: u64, masks: &mut BitMatrix) -> u64 {
        let slots = table.rows(group);
        match group.format {
            RowFormat::Short(..=4) => self.run::<4>(Rows::short(slots), options, masks),
            RowFormat::Short(5) => self.run::<5>(Rows::short(slots), options, masks),
            RowFormat::Short(6) => self.run::<6>(Rows::short(slots), options, masks),
            RowFormat::Short(7..) => self.run::<7>(Rows::short(slots), options, masks),
            RowFormat::Long { open, all } => {
                let (open, all) = (open.into(), all.into());
                self.run::<CHUNK>(Rows { slots, stride: CHUNK * all, open, all }, options, masks)
            }
        }
    }
}

/// Finds where each option is live, and ORs that mask into the next bucket of each of its open items.
pub struct CountOptions<'a, S: Simd> {
    pub full: &'a ItemMasks,
    /// The lanes that hold no node.
    pub idle: Vector<S>,
    /// A run of masks for each bucket, `stride` apart, up to `end`. `next` is where the run in turn begins.
    pub buckets: &'a mut [Lanes],
    pub stride: usize,
    pub end: usize,
    pub next: usize,
}

impl<S: Simd> Pass for CountOptions<'_, S> {
    #[inline(always)]
    fn run<const N: usize>(&mut self, rows: Rows<N>, options: u64, masks: &mut BitMatrix) -> u64 {
        let (simd, idle, mut live) = (self.idle.simd, self.idle, 0);
        for option in bits(options) {
            let lanes = !gather::<S, N>(self.full, rows.all_of(option), idle);
            masks[option] = Lanes::of(lanes);
            live |= u64::from(!is_empty(lanes)) << option;
        }
        let (buckets, mut next, stride, end) = (&mut *self.buckets, self.next, self.stride, self.end);
        for option in bits(live) {
            let (lanes, bucket) = (masks[option].load(simd), cast_slice_mut::<_, u16>(&mut buckets[next..][..SLOTS]));
            for &chunk in rows.open_of(option) {
                for slot in chunk {
                    let units = &mut bucket[slot.units()];
                    (u16x32::from_slice(simd, units) | lanes.bitcast::<u16x32<S>>()).store_slice(units);
                }
            }
            next = if next == 0 { end } else { next } - stride;
        }
        self.next = next;
        live
    }
}

/// Finds where each live option leads to a child: in the nodes that branch on one of its items.
pub struct FindChildren<'a, S: Simd> {
    pub branching: &'a ItemMasks,
    /// The nodes that branch over all their options.
    pub covers: Vector<S>,
    /// The number of the group's first option.
    pub first: u32,
    pub taken: &'a mut Vec<u32>,
    pub taken_in: &'a mut Vec<Lanes>,
}

impl<S: Simd> Pass for FindChildren<'_, S> {
    #[inline(always)]
    fn run<const N: usize>(&mut self, rows: Rows<N>, options: u64, masks: &mut BitMatrix) -> u64 {
        let (covers, mut taken) = (self.covers, 0);
        for option in bits(options) {
            let lanes = gather::<S, N>(self.branching, rows.open_of(option), covers) & masks[option].load(covers.simd);
            masks[option] = Lanes::of(lanes);
            taken |= u64::from(!is_empty(lanes)) << option;
        }
        for option in bits(taken) {
            self.taken.push(self.first + option as u32);
            self.taken_in.push(masks[option]);
        }
        self.first += 64;
        taken
    }
}
