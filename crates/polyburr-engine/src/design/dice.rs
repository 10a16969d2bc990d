//! Random choices that are the same on every machine: whole numbers only, and none as wide as a pointer.

/// Scores count in this many parts of a move.
pub const UNIT: i32 = 1024;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.u32(..)) * bound as u64) >> 32) as usize
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    #[inline]
    pub fn chance(&mut self, percent: i32) -> bool {
        (self.below(100) as i32) < percent
    }

    /// How much worse a change may be and yet be accepted: each further `temperature` is half as likely.
    #[inline]
    pub fn tolerance(&mut self, temperature: i32) -> i32 {
        (32 * UNIT - log2(self.0.u32(1..))) * temperature / UNIT
    }
}

/// In units, and linear between the powers of two.
#[inline]
pub fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (whole as i32 - 1) * UNIT + ((u64::from(number) * UNIT as u64) >> whole) as i32
}
