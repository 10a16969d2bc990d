//! A set of pieces, one bit each.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn only(piece: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert_if(true, piece);
        set
    }

    pub fn first_n(pieces: usize) -> Self {
        Self(std::array::from_fn(|word| ((1_u128 << pieces.saturating_sub(64 * word).min(64)) - 1) as u64))
    }

    pub fn insert_if(&mut self, condition: bool, piece: usize) {
        self.0[piece / 64 % W] |= u64::from(condition) << (piece % 64);
    }

    /// Adds a piece for each bit, counted from `first`. They must lie in one word.
    pub fn insert_bits(&mut self, first: usize, bits: u64) {
        self.0[first / 64 % W] |= bits << (first % 64);
    }

    pub fn contains(&self, piece: usize) -> bool {
        self.0[piece / 64 % W] >> (piece % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(mut self) -> Option<usize> {
        self.next()
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Takes the pieces out in rising order.
impl<const W: usize> Iterator for Set<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * at + bit)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
