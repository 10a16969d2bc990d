//! The breadth-first search of all lanes together.
//!
//! Each round makes every move from the states that some lane has newly reached. A lane in which the pieces separate
//! leaves the search, and joins those of the two parts at that state. Parts are searched from the largest down, so
//! each is searched once, from all the states at which lanes have come to it.

use fearless_simd::Simd;
use hashbrown::HashMap;

use super::clashes::{Clashes, Shift, Track};
use crate::bits::bits;
use crate::lanes::{Lanes, Vector, is_empty};
use crate::sliding::Verdict;
use crate::sliding::subsets::{FEW, Subset, movable};

/// Past this, the lanes share too little, or have long searches. It bounds the memory too.
const MOST_WORK: u64 = 2_000_000;
const WORK_PER_PAIR: u64 = 10;
const WORK_PER_STEP: u64 = 12;
const WORK_PER_SLIDE: u64 = 40;

/// A [`Subset`] of the places, as an index.
type Part = usize;

/// The shift of each piece.
#[derive(Clone, Copy, Default)]
struct State([Shift; FEW]);

impl State {
    #[inline(always)]
    fn after(mut self, moving: Part, axis: usize, steps: i32) -> Self {
        bits(moving as u64).for_each(|piece| self.0[piece % FEW][axis] += steps as i16);
        self
    }

    /// The same for all states in which the pieces of the part lie alike to each other.
    #[inline(always)]
    fn within(mut self, part: Part) -> Self {
        let first = self.0[part.trailing_zeros() as usize % FEW];
        for (piece, shift) in self.0.iter_mut().enumerate() {
            *shift = [0, 1, 2, 3].map(|axis| (shift[axis] - first[axis]) * (part >> piece & 1) as i16);
        }
        self
    }
}

/// Some lanes, and a state that they can reach.
#[derive(Clone, Copy)]
struct Arrival {
    lanes: Lanes,
    state: State,
}

struct Reached {
    state: State,
    /// The lanes that have been here, and those of them that have yet to make their moves.
    seen: Lanes,
    fresh: Lanes,
}

#[derive(Default)]
pub struct Search {
    pub work: u64,
    /// For each part: where its next round begins.
    arrivals: Vec<Vec<Arrival>>,
    /// Of the part in hand. The round has the states with fresh lanes.
    reached: Vec<Reached>,
    numbers: HashMap<[u64; FEW], usize>,
    round: Vec<usize>,
    /// For each axis and each two pieces, the track of the first against the second.
    tracks: [[[Track; FEW]; FEW]; 3],
}

impl Search {
    /// Searches the first so many lanes. `None` if that is too much work.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, clashes: &Clashes, len: usize) -> Option<Vec<Verdict>> {
        let (whole, mut verdicts) = ((1 << clashes.pieces) - 1, vec![Verdict::Locked; len]);
        self.work = 0;
        self.arrivals.resize_with(whole + 1, Vec::new);
        self.arrivals.iter_mut().for_each(Vec::clear);
        self.arrivals[whole].push(Arrival { lanes: Lanes::first_n(len), state: State::default() });
        let mut locked = Lanes::NONE.load(simd);
        for part in (0..=whole).rev().filter(|part: &Part| part.count_ones() > 1) {
            // The lanes in which the part is still in one piece.
            let mut open = Lanes::NONE.load(simd);
            for arrival in &self.arrivals[part] {
                open |= arrival.lanes.load(simd) & !locked;
            }
            self.reached.clear();
            self.numbers.clear();
            let mut level = 0;
            while self.begin_round(part, open) {
                let before = open;
                for at in 0..self.round.len() {
                    let Reached { state, fresh, .. } = &mut self.reached[self.round[at]];
                    let (state, lanes) = (*state, std::mem::take(fresh).load(simd) & open);
                    if !is_empty(lanes) {
                        open &= !self.make_moves(clashes, part, state, lanes);
                    }
                    (self.work <= MOST_WORK).then_some(())?;
                }
                level += 1;
                if part == whole {
                    Lanes::of(before & !open).iter().for_each(|lane| verdicts[lane] = Verdict::ComesApart { level });
                }
            }
            locked |= open;
        }
        Lanes::of(locked).iter().for_each(|lane| verdicts[lane] = Verdict::Locked);
        Some(verdicts)
    }

    /// Takes in the arrivals of the open lanes. Returns whether any is new.
    #[inline(always)]
    fn begin_round<S: Simd>(&mut self, part: Part, open: Vector<S>) -> bool {
        let simd = open.simd;
        self.round.clear();
        for Arrival { lanes, state } in self.arrivals[part].drain(..) {
            let lanes = lanes.load(simd) & open;
            if is_empty(lanes) {
                continue;
            }
            let state = state.within(part);
            let number = *self.numbers.entry(bytemuck::cast(state.0)).or_insert(self.reached.len());
            if number == self.reached.len() {
                self.reached.push(Reached { state, seen: Lanes::NONE, fresh: Lanes::NONE });
            }
            let Reached { seen, fresh, .. } = &mut self.reached[number];
            let new = lanes & !seen.load(simd);
            if !is_empty(new) && is_empty(fresh.load(simd)) {
                self.round.push(number);
            }
            (*seen, *fresh) = (Lanes::of(seen.load(simd) | new), Lanes::of(fresh.load(simd) | new));
        }
        !self.round.is_empty()
    }

    /// Slides each set of pieces up each axis, as far as it goes in each lane. Returns the lanes in which one comes clear.
    #[inline(always)]
    fn make_moves<S: Simd>(&mut self, clashes: &Clashes, part: Part, state: State, lanes: Vector<S>) -> Vector<S> {
        let (simd, mut left) = (lanes.simd, lanes);
        self.find_tracks(clashes, part, &state);
        for axis in 0..3 {
            for moving in movable(part as Subset, self.blockers(clashes, part, axis, left)).map(Part::from) {
                let (mut cut, mut pairs, mut last) = ([Track::default(); FEW * FEW / 4], 0, 0);
                for a in bits(moving as u64) {
                    for b in bits((part ^ moving) as u64) {
                        let track = self.tracks[axis][a % FEW][b % FEW];
                        (cut[pairs], last) = (track, track.last.max(last));
                        pairs += usize::from(track.last > 0);
                    }
                }
                let mut going = left;
                for steps in 1..=last {
                    for &track in &cut[..pairs] {
                        going &= !clashes.after(simd, track, steps);
                    }
                    self.work += WORK_PER_STEP;
                    if is_empty(going) {
                        break;
                    }
                    self.work += WORK_PER_SLIDE;
                    self.arrivals[part]
                        .push(Arrival { lanes: Lanes::of(going), state: state.after(moving, axis, steps) });
                }
                if !is_empty(going) {
                    for side in [moving, part ^ moving].into_iter().filter(|side| side.count_ones() > 1) {
                        self.arrivals[side].push(Arrival { lanes: Lanes::of(going), state });
                    }
                    left &= !going;
                    if is_empty(left) {
                        return lanes;
                    }
                }
            }
        }
        lanes & !left
    }

    #[inline(always)]
    fn find_tracks(&mut self, clashes: &Clashes, part: Part, state: &State) {
        for a in bits(part as u64).map(|a| a % FEW) {
            for b in bits(part as u64 & ((1 << a) - 1)).map(|b| b % FEW) {
                for (tracks, track) in self.tracks.iter_mut().zip(clashes.tracks((a, state.0[a]), (b, state.0[b]))) {
                    (tracks[a][b], tracks[b][a]) = (track, track.reversed());
                }
                self.work += WORK_PER_PAIR;
            }
        }
    }

    /// For each piece, those that block it in all of these lanes.
    #[inline(always)]
    fn blockers<S: Simd>(&self, clashes: &Clashes, part: Part, axis: usize, lanes: Vector<S>) -> [Subset; FEW] {
        let mut blockers = [0; _];
        for a in bits(part as u64).map(|a| a % FEW) {
            for b in bits((part ^ 1 << a) as u64) {
                let touching = clashes.after(lanes.simd, self.tracks[axis][a][b % FEW], 1);
                blockers[a] |= Subset::from(is_empty(lanes & !touching)) << (b % FEW);
            }
        }
        blockers
    }
}
