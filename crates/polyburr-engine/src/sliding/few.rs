//! The search for a separation among at most eight pieces, where the moves themselves are not wanted.
//!
//! It goes through the same states as the general [`search`](super::search), in half the time. The gaps along one
//! axis are 64 bytes, which is one vector. From that come the sets that can move, and how far each can go is the least
//! of the bytes between the set and the rest.

use fearless_simd::{Simd, mask64x8, prelude::*, u8x64, u64x8};
use hashbrown::HashTable;

use super::gaps::Keyed;
use super::subsets::{FEW, Subset, movable};
use super::{Body, Context, Offset, Verdict, mix};

/// A longer search is left to the general one, which keeps to a budget of memory and can use several threads.
const MOST_STATES: usize = 1 << 15;
/// About what so many states take.
pub const BYTES: usize = 4 << 20;
pub const MOST_WORK: u64 = 10_000_000;
/// Of all pieces end to end, along any axis. Until they separate they span no more, and a slide can only double that.
/// So a byte holds any gap, and where any piece lies from the first.
const LONGEST_ROW: i32 = 63;
const CLEAR: u8 = u8::MAX;
const WORK_PER_PAIR: u64 = 6;
const WORK_PER_SLIDE: u64 = 20;
const STATES_BETWEEN_CHECKS: usize = 1024;

/// By axis, a byte for each piece: its corner, where that of the first is `MIDDLE`.
type State = [u64; 3];
const MIDDLE: i32 = 128;

/// For each subset, a 1 in the byte of each of its pieces.
static ONES: [u64; 256] = {
    let (mut ones, mut subset) = ([0; _], 1);
    while subset < 256 {
        ones[subset] = ones[subset / 2] << 8 | subset as u64 & 1;
        subset += 1;
    }
    ones
};

/// How a part separates.
pub struct Parting {
    pub leaving: Subset,
    pub moves: u32,
}

#[derive(Default)]
pub struct FewPieces {
    /// In the order found.
    states: Vec<State>,
    index: HashTable<State>,
    /// The sets that can move in one state, each with its axis and how far it can go.
    slides: Vec<(Subset, u8, u8)>,
}

impl FewPieces {
    /// The bodies must not separate as they lie, and are left where they do. Returns `None`, and leaves them as they
    /// were, if they are too large or the search too long.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        context: &mut Context,
        bodies: &mut [Body],
    ) -> Result<Option<Parting>, Verdict> {
        let profiles = || bodies.iter().map(|body| context.request.shapes.profile(body.shape));
        let row = profiles().fold(Offset::default(), |row, profile| row + profile.size());
        // Glued pieces hold each other at any distance, so nothing bounds their span.
        if row.0.iter().any(|&length| length > LONGEST_ROW) || profiles().filter(|it| it.is_glued).count() > 1 {
            return Ok(None);
        }
        // Clearing takes time in the capacity, so one large search must not slow all later ones.
        if self.index.capacity() > 4096 + 8 * self.states.len() {
            self.index = HashTable::new();
        }
        self.states.clear();
        self.index.clear();
        let byte = |body: &Body, axis: usize| (MIDDLE + body.corner[axis] - bodies[0].corner[axis]) as u64;
        self.add([0, 1, 2].map(|axis| bodies.iter().rev().fold(0, |word, body| word << 8 | byte(body, axis))));

        let (mut next, mut moves, mut end_of_round) = (0, 0, 0);
        while let Some(&state) = self.states.get(next).filter(|_| self.states.len() <= MOST_STATES) {
            if next == end_of_round {
                (moves, end_of_round) = (moves + 1, self.states.len());
            }
            if let Some(leaving) = self.expand(simd, context, bodies, state) {
                bodies.iter_mut().enumerate().for_each(|(piece, body)| body.corner = corner(state, piece));
                return Ok(Some(Parting { leaving, moves }));
            }
            next += 1;
            if next.is_multiple_of(STATES_BETWEEN_CHECKS) {
                context.request.control.check()?;
            }
        }
        if next == self.states.len() { Err(Verdict::Locked) } else { Ok(None) }
    }

    /// Adds the states that one move leads to, unless some set can slide clear, which it returns.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, context: &mut Context, bodies: &[Body], state: State) -> Option<Subset> {
        let all = Subset::MAX >> (FEW - bodies.len());
        self.slides.clear();
        for (axis, gaps) in (0..).zip(&gaps_at(context, bodies, state)) {
            let gaps = u8x64::load_array_ref(simd, gaps);
            for moving in movable(all, gaps.simd_eq(0).to_bitmask().to_le_bytes()) {
                // Only the gaps from a piece that moves to one that stays are left.
                let to_others = gaps.bitcast::<u64x8<S>>() | (ONES[usize::from(moving)] * u64::from(CLEAR));
                let cut = mask64x8::from_bitmask(simd, moving.into()).select(to_others, u64x8::splat(simd, !0));
                self.slides.push((moving, axis, cut.bitcast::<u8x64<S>>().reduce_min()));
            }
        }
        for at in 0..self.slides.len() {
            let (moving, own_axis, room) = self.slides[at];
            if room == CLEAR {
                return Some(moving);
            }
            // The first piece stays where it is, so to move it is to move the others back.
            let step = ONES[usize::from(moving)].wrapping_sub(ONES[usize::from(all * (moving & 1))]);
            let mut next = state;
            for _ in 0..room {
                (0..)
                    .zip(&mut next)
                    .for_each(|(axis, word)| *word = word.wrapping_add(step * u64::from(axis == own_axis)));
                self.add(next);
            }
            context.work += WORK_PER_SLIDE * u64::from(room);
        }
        None
    }

    /// Unless it is there already.
    #[inline(always)]
    fn add(&mut self, state: State) {
        let is_it = |known: &State| (known[0] ^ state[0]) | (known[1] ^ state[1]) | (known[2] ^ state[2]) == 0;
        if self.index.find(hash(&state), is_it).is_none() {
            self.index.insert_unique(hash(&state), state, hash);
            self.states.push(state);
        }
    }
}

/// By axis, for each piece in turn: the gap up the axis to each other one.
#[inline(always)]
fn gaps_at(context: &mut Context, bodies: &[Body], state: State) -> [[u8; FEW * FEW]; 3] {
    let (mut gaps, mut keyed) = ([[CLEAR; _]; _], [Keyed::NOWHERE; FEW]);
    for (a, body) in bodies.iter().enumerate().take(FEW) {
        keyed[a] = Keyed::new(Body { corner: corner(state, a), ..*body });
        for b in 0..a {
            // The low byte of a clear way is `CLEAR` too.
            let pair = context.gaps.between(&keyed[a], &keyed[b]);
            for (gaps, &[up, down]) in gaps.iter_mut().zip(pair.gaps.as_chunks().0) {
                (gaps[FEW * a + b], gaps[FEW * b + a]) = (up as u8, down as u8);
            }
        }
        context.work += WORK_PER_PAIR * a as u64;
    }
    gaps
}

#[inline(always)]
fn corner([x, y, z]: State, piece: usize) -> Offset {
    let byte = |word: u64| i32::from((word >> (8 * piece)) as u8) - MIDDLE;
    Offset([byte(x), byte(y), byte(z)])
}

#[inline(always)]
fn hash(&[x, y, z]: &State) -> u64 {
    mix(mix(x, y), z)
}
