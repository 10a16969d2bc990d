//! Every move of an assembly, and every position that it can reach before a separation.
//!
//! A position from which something can slide clear is an *exit*. The map does not go on from there: a piece that is
//! free can be carried along for ever, so the positions would have no end.

use fearless_simd::dispatch;

use super::analysis::Sides;
use super::contacts::{Contacts, Freedom};
use super::gaps::{GapCache, Keyed};
use super::profile::CLEAR;
use super::search::way_to;
use super::set::Set;
use super::states::{NewState, States};
use super::{Context, Direction, Move, Offset, Request, Verdict};

/// The pieces of an assembly that is explored.
pub const MOST_EXPLORED: usize = 64;
/// The sets that may be able to move in one position of a map.
const MOST_SLIDES: usize = 1 << 20;

/// Answers for the bodies of a request, all of which are one part. The request must have weights.
pub struct Explorer<'a> {
    context: Context<'a>,
    contacts: Contacts<1>,
    part: Set<1>,
    /// Of the position in hand: each set that can move up an axis, with that axis and how far.
    slides: Vec<(Set<1>, usize, u16)>,
}

/// Positions are numbered from 0, the assembly, in the order of their distance from that.
#[derive(Default)]
pub struct Map {
    states: States,
    /// By position: the fewest moves that lead to it.
    pub depths: Vec<u32>,
    pub exits: Vec<u32>,
    /// The last position that is no exit, and from which no move leads deeper.
    pub dead_end: Option<usize>,
    /// If asked for: each two positions that are one move apart.
    pub links: Vec<(u32, u32)>,
    /// Why it is not whole, if it is not.
    pub halt: Option<Verdict>,
}

impl Map {
    /// How far each piece has slid, with the first held still.
    pub fn offsets(&self, position: usize) -> impl Iterator<Item = Offset> {
        self.states.offsets(position)
    }
}

impl<'a> Explorer<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        let mut contacts = Contacts::default();
        contacts.load(request.bodies.iter().copied());
        let (context, part) =
            (Context::new(request, GapCache::new(GapCache::SMALL)), Set::first_n(request.bodies.len()));
        Self { context, contacts, part, slides: Vec::new() }
    }

    /// Up to so many of the moves of the assembly, each as far as it goes, and whether that is all of them.
    pub fn first_moves(&mut self, most: usize) -> (Vec<Move>, bool) {
        self.contacts.load(self.context.request.bodies.iter().copied());
        let is_all = self.look(most, true).is_ok();
        let told = |&(pieces, axis, room): &(Set<1>, usize, u16)| {
            let shift = Offset(Direction::rising(axis).step().0.map(|step| step * i32::from(room)));
            self.sides().lighter_moves(pieces, shift, room == CLEAR).1
        };
        (self.slides.iter().map(told).collect(), is_all)
    }

    /// What moves if some pieces of the assembly are pushed, and how far. `None` if that is all of them.
    pub fn push(&mut self, held: &[usize], direction: Direction) -> Option<Move> {
        let keyed: Vec<Keyed> = self.context.request.bodies.iter().map(|&body| Keyed::new(body)).collect();
        let mut gap = |a: usize, b: usize| self.context.gaps.between(&keyed[a], &keyed[b]).gaps[direction as usize];
        let mut moving = held.iter().fold(Set::EMPTY, |set, &piece| set | Set::only(piece));
        let mut waiting = moving;
        while let Some(a) = waiting.next() {
            for b in (self.part - moving).filter(|&b| gap(a, b) == 0) {
                (moving, waiting) = (moving | Set::only(b), waiting | Set::only(b));
            }
        }
        let pairs = moving.flat_map(|a| (self.part - moving).map(move |b| (a, b)));
        let room = pairs.map(|(a, b)| gap(a, b)).min()?;
        let distance = (room != CLEAR).then_some(room.into());
        Some(Move { pieces: moving.collect(), direction: direction.step(), distance })
    }

    /// It ends early at so many positions, or when the request's memory is full.
    pub fn map(&mut self, most: u64, with_links: bool) -> Map {
        let mut map = Map::default();
        // The depths and the exits take a fifth more at most.
        map.states.reset(self.part.len(), self.context.request.memory / 5 * 4, most);
        map.states.add_origin();
        map.depths.push(0);
        let mut next = 0;
        while map.halt.is_none() && next < map.depths.len() {
            map.halt = self.expand(&mut map, next, with_links).err();
            next += 1;
        }
        map
    }

    /// The fewest moves to a position.
    pub fn way_to(&self, map: &Map, position: usize) -> Vec<Move> {
        let slides = way_to(&map.states, self.part, position);
        slides.iter().map(|slide| self.sides().lighter_moves(slide.pieces, slide.shift, false).1).collect()
    }

    fn sides(&self) -> Sides<'a, 1> {
        let request = self.context.request;
        Sides { part: self.part, weights: request.weights.expect("the request has weights"), request }
    }

    fn expand(&mut self, map: &mut Map, position: usize, with_links: bool) -> Result<(), Verdict> {
        let Request { bodies, control, shared, .. } = *self.context.request;
        if position.is_multiple_of(256) {
            shared.states.store(position as u64, std::sync::atomic::Ordering::Relaxed);
            control.check()?;
        }
        for ((piece, body), offset) in self.contacts.pieces.iter_mut().zip(bodies).zip(map.offsets(position)) {
            piece.corner = body.corner + offset;
        }
        if self.look(MOST_SLIDES, false)? {
            map.exits.push(position as u32);
            return Ok(());
        }
        let (depth, mut leads_deeper, mut state) = (map.depths[position], false, NewState::default());
        for &(moving, axis, room) in &self.slides {
            let (moving, step) = if moving.contains(0) { (self.part - moving, -1) } else { (moving, 1) };
            state.copy(&map.states, position);
            for _ in 0..room {
                state.change(&map.states, moving.map(|piece| 3 * piece + axis), step)?;
                let other = map.states.number(&state)?;
                map.depths.resize(map.states.len(), depth + 1);
                leads_deeper |= map.depths[other] > depth;
                // An exit is not expanded, so its links are all made from the other end.
                if with_links && (other > position || map.exits.binary_search(&(other as u32)).is_ok()) {
                    map.links.push((position as u32, other as u32));
                }
            }
        }
        if !leads_deeper {
            map.dead_end = Some(position);
        }
        Ok(())
    }

    /// Says whether the position in hand is an exit. Lists its slides if it is none, or if `at_exits`.
    fn look(&mut self, most: usize, at_exits: bool) -> Result<bool, Verdict> {
        let Self { context, contacts, part, slides } = self;
        slides.clear();
        contacts.update(&mut context.gaps, *part, context.request.control)?;
        dispatch!(context.request.shared.vectors, simd => {
            let is_exit = matches!(contacts.freedom(simd, *part), Freedom::Separates(..));
            for axis in (0..3).filter(|_| at_exits || !is_exit) {
                contacts.movable_sets(simd, (&mut context.gaps, *part, axis), |moving, room| {
                    (slides.len() < most).then(|| slides.push((moving, axis, room))).ok_or(Verdict::Undecided)
                })?;
            }
            Ok(is_exit)
        })
    }
}
