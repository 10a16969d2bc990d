//! How promising a filling is: a guess at the logarithm of the number of ways to complete it, in 256ths of a bit.
//!
//! There are more ways if the boundary of the free cells is short, if holes are left to spend, and if the pieces that
//! are left are accommodating ones. Which those are is learnt: a piece is *awkward* if it has seldom fitted snugly.

use super::board::Board;

pub type Score = i64;

const BIT: Score = 256;
/// The cost of each face by which the boundary grows.
const FACE: Score = 150;
/// A fit counts less, by so much, for each such face.
const SNUGNESS: Score = 180;
/// At 1, all pieces would be laid equally often. The awkward ones must be gone well before the end.
const AWKWARDNESS: Score = 2;
/// Of two pieces that fit equally well, the larger is harder to place later.
const CUBE: Score = 100;
/// A copy that must be laid goes before one that may.
const OWED: Score = 8 * BIT;
/// The range of the random part, which breaks ties differently in each pass.
pub const NOISE: u32 = 80;

/// For laying a piece, of whose kind so many copies must yet be laid.
pub fn of_piece(awkwardness: Score, owed: u32, growth: i64) -> Score {
    awkwardness - FACE * growth + if owed > 0 { OWED + log2(owed.into()) } else { 0 }
}

/// For leaving one of the free cells empty, if `spare` of them may be.
pub fn of_hole(free: usize, spare: usize, growth: i64) -> Score {
    -FACE * growth + of_spending(free as u64, spare as u64)
}

/// For spending one of the `spare` cells or cubes, out of `all` that are left. The rarer they are, the more it costs.
pub fn of_spending(all: u64, spare: u64) -> Score {
    -3 * log2(all as f64 / spare as f64) / 2
}

/// How each kind has fitted so far.
pub struct Record {
    /// The fillings in which it was to be had, and its fits there, weighted by snugness.
    kinds: Vec<(f64, f64)>,
}

impl Record {
    /// Begins as if each kind had fitted once without touching anything, so that large pieces go first.
    pub fn new(board: &Board) -> Self {
        let mut kinds = vec![(1.0, 1.0); board.kinds.len()];
        for (pose, halo) in board.poses.iter().zip(&board.halos) {
            kinds[pose.kind].1 = exp2(-SNUGNESS * halo.len() as i64);
        }
        Self { kinds }
    }

    pub fn note_chance(&mut self, kind: usize) {
        self.kinds[kind].0 += 1.0;
    }

    pub fn note_fit(&mut self, kind: usize, growth: i64) {
        self.kinds[kind].1 += exp2(-SNUGNESS * growth);
    }

    /// For each kind.
    pub fn awkwardness(&self, board: &Board) -> Vec<Score> {
        let kinds = self.kinds.iter().zip(&board.kinds);
        kinds.map(|((chances, fits), &(_, cubes))| AWKWARDNESS * log2(chances / fits) + CUBE * cubes as Score).collect()
    }
}

/// The bits of a float are nearly its logarithm. Unlike the library's, that one is the same on every platform.
fn log2(number: f64) -> Score {
    (number.to_bits() >> 44) as Score - 1023 * BIT
}

fn exp2(score: Score) -> f64 {
    f64::from_bits(((score.clamp(-900 * BIT, 900 * BIT) + 1023 * BIT) as u64) << 44)
}
