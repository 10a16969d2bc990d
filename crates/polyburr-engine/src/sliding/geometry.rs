//! Offsets and directions in the cubic grid.

use std::ops::{Add, Index, Neg, Sub};

/// A position, or a difference of two, by axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset(pub [i32; 3]);

/// One of the six ways to slide: x runs right, y to the back and z up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Right,
    Left,
    Back,
    Front,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 6] = [Self::Right, Self::Left, Self::Back, Self::Front, Self::Up, Self::Down];

    /// Towards higher coordinates.
    #[inline(always)]
    pub const fn rising(axis: usize) -> Self {
        Self::ALL[2 * axis]
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// One cell that way.
    pub fn step(self) -> Offset {
        let mut step = Offset::default();
        step.0[self as usize / 2] = [1, -1][self as usize % 2];
        step
    }
}

impl Index<usize> for Offset {
    type Output = i32;

    #[inline(always)]
    fn index(&self, axis: usize) -> &i32 {
        &self.0[axis]
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self[0] + other[0], self[1] + other[1], self[2] + other[2]])
    }
}

impl Sub for Offset {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self[0] - other[0], self[1] - other[1], self[2] - other[2]])
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::default() - self
    }
}
