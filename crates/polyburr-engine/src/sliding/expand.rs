//! Makes every move from some states of a search.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Simd, dispatch};

use super::contacts::{Contacts, Freedom};
use super::set::Set;
use super::states::{NewState, States};
use super::{Context, Direction, Offset, Request, Verdict};

const MOVES_BETWEEN_REPORTS: usize = 4096;

pub fn work_of_state<const W: usize>(part: Set<W>) -> u64 {
    50 + 20 * part.len() as u64
}

/// The pieces of the part that is being searched.
#[derive(Default)]
pub struct Members<const W: usize> {
    pub part: Set<W>,
    /// For each piece of the part, its place among them.
    places: Vec<usize>,
    start: Vec<Offset>,
}

impl<const W: usize> Members<W> {
    pub fn load(&mut self, contacts: &Contacts<W>, part: Set<W>) {
        self.part = part;
        self.places.resize(contacts.pieces.len(), 0);
        part.enumerate().for_each(|(place, piece)| self.places[piece] = place);
        self.start.clear();
        self.start.extend(part.map(|piece| contacts.pieces[piece].corner));
    }

    #[inline(always)]
    pub fn move_to(&self, contacts: &mut Contacts<W>, states: &States, state: usize) {
        for ((&start, offset), piece) in self.start.iter().zip(states.offsets(state)).zip(self.part) {
            contacts.pieces[piece].corner = start + offset;
        }
    }
}

/// A state in which some pieces can slide clear.
pub struct Separation<const W: usize> {
    pub state: usize,
    pub leaving: Set<W>,
    pub direction: Direction,
}

pub struct Expansion<'a, const W: usize> {
    pub members: &'a Members<W>,
    /// Where the states to expand are, unless in `found`.
    pub earlier: Option<&'a States>,
    /// Gets the states that are new.
    pub found: &'a mut States,
}

impl<const W: usize> Expansion<'_, W> {
    /// Ends at the first state in which the part separates.
    pub fn run(
        mut self,
        context: &mut Context,
        contacts: &mut Contacts<W>,
        states: Range<usize>,
    ) -> Result<Option<Separation<W>>, Verdict> {
        let mut new_state = std::mem::take(&mut context.new_state);
        let ending = dispatch!(context.request.shared.vectors, simd => self.expand(simd, (context, contacts, &mut new_state), states));
        context.new_state = new_state;
        ending
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        (context, contacts, new_state): (&mut Context, &mut Contacts<W>, &mut NewState),
        states: Range<usize>,
    ) -> Result<Option<Separation<W>>, Verdict> {
        let (members, part) = (self.members, self.members.part);
        for state in states {
            context.work += work_of_state(part);
            members.move_to(contacts, self.earlier.unwrap_or(self.found), state);
            contacts.update(&mut context.gaps, part, context.request.control)?;
            let loose = match contacts.freedom(simd, part) {
                Freedom::Separates(leaving, direction) => return Ok(Some(Separation { state, leaving, direction })),
                Freedom::Slides(loose) => loose,
            };
            context.unreported.states += 1;
            // Among very many pieces, a state takes as long as many moves, and must bring the next report nearer too.
            context.unreported.moves += part.len() * part.len() / 256;
            for axis in (0..3).filter(|&axis| loose[axis]) {
                contacts.movable_sets(
                    simd,
                    (&mut context.gaps, part, axis),
                    #[inline(always)]
                    |moving, room| {
                        let holds_first = part.first().is_some_and(|first| moving.contains(first));
                        let (moving, step) = if holds_first { (part - moving, -1) } else { (moving, 1) };
                        new_state.copy(self.earlier.unwrap_or(self.found), state);
                        for _ in 0..room {
                            new_state.change(self.found, moving.map(|piece| 3 * members.places[piece] + axis), step)?;
                            if !self.earlier.is_some_and(|earlier| earlier.has(new_state)) {
                                self.found.add(new_state)?;
                            }
                        }
                        context.work += 30 * u64::from(room);
                        context.unreported.add(room.into(), context.request)
                    },
                )?;
            }
        }
        Ok(None)
    }
}

/// What has been done since the last report.
#[derive(Default)]
pub struct Unreported {
    states: u64,
    moves: usize,
}

impl Unreported {
    #[inline(always)]
    fn add(&mut self, moves: usize, request: &Request) -> Result<(), Verdict> {
        self.moves += moves;
        if self.moves < MOVES_BETWEEN_REPORTS {
            return Ok(());
        }
        request.shared.states.fetch_add(std::mem::take(self).states, Relaxed);
        Ok(request.control.check()?)
    }
}
