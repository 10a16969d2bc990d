//! One bit for each member of a batch, and arithmetic on all of them at once.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, prelude::*, u64x8};

use crate::bits::ones;

/// The members of a batch. It is the same for every instruction set, and so are the results.
pub const LANES: usize = 512;
pub const WORDS: usize = LANES / 64;

/// Lane `i` is bit `i / 8` of word `i % 8`, which is where transposing puts it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [u64; WORDS]);

/// Lanes in registers.
pub type Vector<S> = u64x8<S>;

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn first_n(lanes: usize) -> Self {
        Self(std::array::from_fn(|word| ((1_u128 << ((lanes + WORDS - 1 - word) / WORDS)) - 1) as u64))
    }

    #[inline(always)]
    pub fn of<S: Simd>(vector: Vector<S>) -> Self {
        Self(vector.to_array())
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane % WORDS] >> (lane / WORDS % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert_if(&mut self, condition: bool, lane: usize) {
        self.0[lane % WORDS] |= u64::from(condition) << (lane / WORDS % 64);
    }

    /// In no useful order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        ones(self.0).map(|at| at % 64 * WORDS + at / 64)
    }
}

#[inline(always)]
pub fn is_empty<S: Simd>(vector: Vector<S>) -> bool {
    // With narrower registers, it is quicker to fold the halves first.
    if S::u64s::LEN == WORDS {
        return vector.simd_eq(0).all_true();
    }
    let (low, high) = vector.split();
    (low | high).simd_eq(0).all_true()
}

/// Either a word for each lane, one after another, or for each bit of a word the lanes that have it.
pub type BitMatrix = [Lanes; 64];

/// Turns one reading of a square into the other.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, matrix: &mut BitMatrix) {
    exchange::<S, 1>(simd, matrix);
    exchange::<S, 4>(simd, matrix);
    exchange::<S, 16>(simd, matrix);
}

/// Exchanges two bits of the row number with the same bits of the column number. Four rows fit the registers.
#[inline(always)]
fn exchange<S: Simd, const STEP: usize>(simd: S, matrix: &mut BitMatrix) {
    for group in 0..16 {
        let first = group / STEP * 4 * STEP + group % STEP;
        let rows = [first, first + STEP, first + 2 * STEP, first + 3 * STEP];
        let (a, b) = exchanged(matrix[rows[0]].load(simd), matrix[rows[1]].load(simd), STEP);
        let (c, d) = exchanged(matrix[rows[2]].load(simd), matrix[rows[3]].load(simd), STEP);
        let ((a, c), (b, d)) = (exchanged(a, c, 2 * STEP), exchanged(b, d, 2 * STEP));
        (matrix[rows[0]], matrix[rows[1]]) = (Lanes::of(a), Lanes::of(b));
        (matrix[rows[2]], matrix[rows[3]]) = (Lanes::of(c), Lanes::of(d));
    }
}

#[inline(always)]
fn exchanged<S: Simd>(upper: Vector<S>, lower: Vector<S>, apart: usize) -> (Vector<S>, Vector<S>) {
    let swap = ((upper >> apart as u32) ^ lower) & (u64::MAX / ((1 << apart) + 1));
    (upper ^ (swap << apart as u32), lower ^ swap)
}

/// A number below 32 in each lane: a vector for each binary digit, the lowest first.
pub struct Numbers<S: Simd>([Vector<S>; DIGITS]);

const DIGITS: usize = 5;

impl<S: Simd> Numbers<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([Vector::splat(simd, 0); DIGITS])
    }

    #[inline(always)]
    pub fn greatest(simd: S) -> Self {
        Self([Vector::splat(simd, u64::MAX); DIGITS])
    }

    /// Adds four bits to each lane, by a tree of full adders.
    #[inline(always)]
    pub fn add(&mut self, bits: [Vector<S>; 4]) {
        let twos = [self.carry(0, bits[0], bits[1]), self.carry(0, bits[2], bits[3])];
        let mut carry = self.carry(1, twos[0], twos[1]);
        for digit in 2..DIGITS {
            (self.0[digit], carry) = (self.0[digit] ^ carry, self.0[digit] & carry);
        }
    }

    #[inline(always)]
    fn carry(&mut self, digit: usize, a: Vector<S>, b: Vector<S>) -> Vector<S> {
        let (own, odd) = (self.0[digit], a ^ b);
        self.0[digit] = own ^ odd;
        (a & b) | (own & odd)
    }

    /// Takes the other number in those of the lanes where it is less, and returns those.
    #[inline(always)]
    pub fn lower_to(&mut self, other: &Self, lanes: Vector<S>) -> Vector<S> {
        let mut less = self.0[0] & !other.0[0];
        for digit in 1..DIGITS {
            less ^= (less ^ self.0[digit]) & (self.0[digit] ^ other.0[digit]);
        }
        less &= lanes;
        for digit in 0..DIGITS {
            self.0[digit] ^= (self.0[digit] ^ other.0[digit]) & less;
        }
        less
    }

    #[inline(always)]
    pub fn cap_at_one(&mut self) {
        let any = self.above_zero();
        *self = Self::zero(any.simd);
        self.0[0] = any;
    }

    #[inline(always)]
    pub fn above_zero(&self) -> Vector<S> {
        let mut any = self.0[0];
        for digit in 1..DIGITS {
            any |= self.0[digit];
        }
        any
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_gives_the_lanes_of_each_bit() {
        let mut random = fastrand::Rng::with_seed(7);
        let words: BitMatrix = std::array::from_fn(|_| Lanes(std::array::from_fn(|_| random.u64(..))));
        let mut turned = words;
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => transpose(simd, &mut turned));
        for (lane, word) in words.iter().flat_map(|row| row.0).enumerate() {
            (0..64).for_each(|bit| assert_eq!(turned[bit].contains(lane), word >> bit & 1 == 1));
        }
    }
}
