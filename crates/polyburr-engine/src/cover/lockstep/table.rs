//! The live options of a node, renumbered and packed for the search below it.
//!
//! An option's *row* lists the bits that say its items are full, those of open items first. Options
//! come in groups of 64 whose rows have one format, so that the loops over a row are unrolled or predicted.

use std::ops::Range;

use super::layout::{Layout, MAX_BITS};
use super::pockets::Board;
use crate::bits::ones;
use crate::cover::reduce::Reduced;
use crate::cover::usage::Remaining;
use crate::lanes::LANES;

/// Long rows are read so many items at a time, and padded to fit.
pub const CHUNK: usize = 4;
/// The room for a short row.
pub const SHORT: usize = 8;
/// So many masks that any [`Slot`] lies within them, which spares the innermost loops a bounds check.
pub const SLOTS: usize = (1 << u16::BITS) / UNITS + 1;
const _: () = assert!(MAX_BITS + 64 + CHUNK < SLOTS);
/// Slots count masks in units of 16 bits, which makes their range just large enough.
const UNITS: usize = LANES / 16;

/// A node of a larger search.
#[derive(Clone, Copy)]
pub struct Subproblem<'a> {
    pub source: &'a Reduced,
    pub live: &'a [u32],
    pub remaining: &'a [Remaining],
    /// The number of live options of each item.
    pub counts: &'a [u32],
    /// The item to branch on first.
    pub lead: Option<u32>,
    /// If there is one, with the given numbers of the options chosen so far.
    pub board: Option<(&'a Board, &'a [u32])>,
    /// For sampling several subtrees in one batch, each of which excludes other options. It gives each of the source's
    /// options a bit in an extra word of the state, and an option is dead where its bit is on. Empty in a search.
    pub exclusions: &'a [Option<u8>],
}

/// The number of a bit, times the units in a mask.
#[derive(Clone, Copy)]
pub struct Slot(u16);

impl Slot {
    fn of(bit: usize) -> Self {
        Self((bit * UNITS) as u16)
    }

    /// Its lanes, among the units of the item masks.
    #[inline(always)]
    pub fn units(self) -> Range<usize> {
        usize::from(self.0)..usize::from(self.0) + UNITS
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RowFormat {
    /// So many items, all open.
    Short(u8),
    /// So many chunks of open items, and so many in all.
    Long { open: u16, all: u16 },
}

impl RowFormat {
    fn of(open: usize, others: usize) -> Self {
        if others == 0 && open < SHORT {
            return Self::Short(open.max(CHUNK) as u8);
        }
        let open = open.div_ceil(CHUNK) as u16;
        Self::Long { open, all: open + others.div_ceil(CHUNK) as u16 }
    }

    /// The slots for open items, and in all.
    fn slots(self) -> (usize, usize) {
        match self {
            Self::Short(_) => (SHORT, SHORT),
            Self::Long { open, all } => (CHUNK * usize::from(open), CHUNK * usize::from(all)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct OptionGroup {
    pub format: RowFormat,
    /// Of its rows.
    start: usize,
}

#[derive(Default)]
pub struct Table {
    pub layout: Layout,
    /// In a state.
    pub words: usize,
    pub groups: Vec<OptionGroup>,
    /// For each group, the options that it has.
    pub options: Vec<u64>,
    /// What each option adds to a state, and then nothing twice: for `carry` and for `start`.
    pub adds: Vec<u64>,
    /// The mean slots in a row.
    pub row_length: usize,
    given: Vec<u32>,
    slots: Vec<Slot>,
    /// Whether no option can be added to a cover.
    pub covers_are_final: bool,
}

impl Table {
    /// Returns false if the items do not fit a state.
    pub fn load(&mut self, subproblem: Subproblem) -> bool {
        let Subproblem { source, live, remaining, counts, lead, exclusions, .. } = subproblem;
        if !self.layout.arrange(remaining, counts, lead) {
            return false;
        }
        let spare = if exclusions.is_empty() { 0 } else { self.layout.spare_word() };
        let exclusion = |option: u32| Some(usize::from(spare) + usize::from((*exclusions.get(option as usize)?)?));
        self.words = self.layout.root.len();
        self.groups.clear();
        self.options.clear();
        self.given.clear();
        self.slots.clear();
        self.adds.clear();
        self.covers_are_final = true;

        let format = |option: u32| {
            let (mut open, mut all) = (0, usize::from(exclusion(option).is_some()));
            for &item in source.problem.options.get(option) {
                open += usize::from(remaining[item as usize].need > 0);
                all += usize::from(self.layout.fields[item as usize].is_some());
            }
            RowFormat::of(open, all - open)
        };
        let mut order: Vec<(RowFormat, u32)> = live.iter().map(|&option| (format(option), option)).collect();
        order.sort_by_key(|&(format, _)| format);
        for group in order.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(64)) {
            self.add_group(group[0].0, group.len());
            for (at, &(_, option)) in group.iter().enumerate() {
                self.set_option(at, subproblem, option, exclusion(option));
            }
        }
        self.adds.resize((self.given.len() + 2) * self.words, 0);
        self.row_length = self.slots.len() / self.given.len().max(1);
        true
    }

    fn add_group(&mut self, format: RowFormat, options: usize) {
        self.groups.push(OptionGroup { format, start: self.slots.len() });
        self.options.push(u64::MAX >> (64 - options));
        self.given.resize(64 * self.groups.len(), 0);
        self.adds.resize(self.given.len() * self.words, 0);
        // Rows are padded with bits past the state, which are never on.
        self.slots.extend((0..64 * format.slots().1).map(|at| Slot::of(64 * self.words + at % CHUNK)));
    }

    /// Fills a place of the last group.
    fn set_option(&mut self, at: usize, subproblem: Subproblem, option: u32, exclusion: Option<usize>) {
        let (OptionGroup { format, start }, number) = (self.groups[self.groups.len() - 1], self.given.len() - 64 + at);
        let (open, all) = format.slots();
        let row = &mut self.slots[start + at * all..][..all];
        let adds = &mut self.adds[number * self.words..][..self.words];
        let (mut next, mut is_full_in_covers) = ([open, 0], false);
        for &item in subproblem.source.problem.options.get(option) {
            let (Some(field), remaining) = (self.layout.fields[item as usize], subproblem.remaining[item as usize])
            else {
                continue;
            };
            let next = &mut next[usize::from(remaining.need > 0)];
            row[*next] = Slot::of(field.full.into());
            *next += 1;
            field.count_in(adds);
            is_full_in_covers |= remaining.need == remaining.room;
        }
        if let Some(exclusion) = exclusion {
            row[next[0]] = Slot::of(exclusion);
        }
        self.given[number] = subproblem.source.given[option as usize];
        self.covers_are_final &= is_full_in_covers;
    }

    /// The stand-in option that leads from a cover to itself, one depth down.
    pub fn carry(&self) -> u32 {
        self.given.len() as u32
    }

    /// The stand-in option that leads to the root.
    pub fn start(&self) -> u32 {
        self.carry() + 1
    }

    pub fn all_options(&self) -> impl Iterator<Item = u32> {
        ones(self.options.iter().copied()).map(|option| option as u32)
    }

    /// The number that the problem gave the option. `None` for `carry` and `start`.
    #[inline(always)]
    pub fn given(&self, option: u32) -> Option<u32> {
        self.given.get(option as usize).copied()
    }

    #[inline(always)]
    pub fn adds_of(&self, option: u32) -> &[u64] {
        &self.adds[option as usize * self.words..][..self.words]
    }

    /// The rows of a group, one after another.
    #[inline(always)]
    pub fn rows(&self, group: OptionGroup) -> &[Slot] {
        &self.slots[group.start..]
    }

    /// Whether the option makes a cover of the state, and nothing can follow it.
    #[inline(always)]
    pub fn completes(&self, state: &[u64], option: u32) -> bool {
        let mut words = state.iter().zip(self.adds_of(option)).zip(&self.layout.met);
        option == self.carry() || self.covers_are_final && words.all(|((word, add), &met)| (word + add) & met == met)
    }
}
