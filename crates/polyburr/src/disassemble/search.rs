//! The fewest moves that bring a part to where it separates, by breadth-first search.
//!
//! A long search hands stretches of its queue to helpers, and takes in what they find in the order
//! of the queue. So the states, the way and the work are the same on any number of threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::Builder;

use fearless_simd::dispatch;

use super::contacts::{Contacts, Freedom};
use super::expand::{Expansion, Members, Separation, work_of_state};
use super::set::Set;
use super::states::States;
use super::{Context, Limits, Shared, Verdict};
use crate::model::Cell;
use polyburr_engine::cover::on_roomy_stack;

/// The states that a thread takes at a time.
const STRETCH: Range<usize> = 512..8192;
/// What helpers find and have not yet handed in may take this part of the memory besides.
const HELPERS_SHARE: usize = 8;

/// A move that separates nothing.
pub struct Slide<const W: usize> {
    pub pieces: Set<W>,
    pub shift: Cell,
}

/// How a part comes to separate.
pub struct Way<const W: usize> {
    pub slides: Vec<Slide<W>>,
    pub leaving: Set<W>,
    pub direction: usize,
}

#[derive(Default)]
pub struct Search<const W: usize> {
    states: States,
    members: Members<W>,
}

/// What one of several threads works with.
struct Helper<'a, const W: usize> {
    context: Context<'a>,
    contacts: Contacts<W>,
    found: States,
}

impl<'a, const W: usize> Helper<'a, W> {
    fn new(context: &Context<'a>, contacts: &Contacts<W>) -> Self {
        let context = Context::new(context.puzzle, context.placements, context.shared);
        Self { context, contacts: contacts.clone(), found: States::default() }
    }
}

impl<const W: usize> Search<W> {
    /// Leaves `contacts` at the state where the part separates.
    pub fn run(
        &mut self,
        context: &mut Context,
        contacts: &mut Contacts<W>,
        part: Set<W>,
        limits: Limits,
    ) -> Result<Way<W>, Verdict> {
        context.work += work_of_state(part);
        match dispatch!(context.shared.vectors, simd => contacts.freedom(simd, part)) {
            Freedom::Separates(leaving, direction) => return Ok(Way { slides: Vec::new(), leaving, direction }),
            Freedom::Slides([false, false, false]) => return Err(Verdict::Locked),
            Freedom::Slides(_) => {}
        }
        self.members.load(contacts, part);
        self.states.reset(part.len(), limits.memory);
        self.states.add_origin();

        let before = context.work;
        let Separation { state, leaving, direction } =
            self.explore(context, contacts, limits).inspect_err(|verdict| {
                // Helpers may have gone further than one thread would.
                if *verdict == Verdict::Undecided {
                    context.work = before + self.states.len() as u64 * work_of_state(part);
                }
            })?;
        self.members.move_to(contacts, &self.states, state);
        contacts.update(&mut context.gaps, part);
        Ok(Way { slides: self.way_to(state), leaving, direction })
    }

    fn explore(
        &mut self,
        context: &mut Context,
        contacts: &mut Contacts<W>,
        limits: Limits,
    ) -> Result<Separation<W>, Verdict> {
        let Shared { threads, long_searches, .. } = context.shared;
        let (mut next, mut is_alone, mut counted, mut helpers) = (0, *threads == 1, None, Vec::new());
        while next < self.states.len() {
            let waiting = self.states.len() - next;
            let separation = if is_alone || waiting < 2 * STRETCH.start {
                let stretch = next..next + waiting.min(STRETCH.end);
                next = stretch.end;
                let expansion = Expansion { members: &self.members, earlier: None, found: &mut self.states, limits };
                expansion.run(context, contacts, stretch)?
            } else {
                counted.get_or_insert_with(|| Counted::among(long_searches));
                let wanted = threads.div_ceil(long_searches.load(Relaxed)).min(waiting / STRETCH.start);
                helpers.resize_with(wanted.max(helpers.len()), || Helper::new(context, contacts));
                let end = next + waiting.min(STRETCH.end * wanted);
                let mut block = next..end;
                let separation = self.share(&mut block, &mut helpers[..wanted], &mut context.work, limits)?;
                (next, is_alone) = (block.start, block.start < end);
                separation
            };
            if let Some(separation) = separation {
                return Ok(separation);
            }
        }
        Err(Verdict::Locked)
    }

    /// Leaves in `block` what is still to do, because a helper ran out of memory or had no thread.
    fn share(
        &mut self,
        block: &mut Range<usize>,
        helpers: &mut [Helper<W>],
        work: &mut u64,
        limits: Limits,
    ) -> Result<Option<Separation<W>>, Verdict> {
        let (members, earlier, end) = (&self.members, Some(&self.states), block.end);
        let (each, memory) = (block.len().div_ceil(helpers.len()), limits.memory / HELPERS_SHARE / helpers.len());
        let help = |(helper, first): (&mut Helper<W>, usize)| {
            let Helper { context, contacts, found } = helper;
            found.reset(members.part.len(), memory);
            Expansion { members, earlier, found, limits }.run(context, contacts, first..end.min(first + each))
        };
        let mut stretches = helpers.iter_mut().zip(block.clone().step_by(each));
        let endings: Vec<_> = std::thread::scope(|scope| {
            let own = stretches.next();
            let spawn = |stretch| Builder::new().spawn_scoped(scope, || on_roomy_stack(|| help(stretch))).ok();
            let others: Vec<_> = stretches.map_while(spawn).collect();
            let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
            own.map(help).into_iter().chain(joined).collect()
        });
        for (helper, ending) in helpers.iter_mut().zip(endings) {
            if matches!(ending, Err(Verdict::Undecided)) {
                break;
            }
            *work += std::mem::take(&mut helper.context.work);
            self.states.add_all(&helper.found)?;
            block.start = end.min(block.start + each);
            if let Some(separation) = ending? {
                return Ok(Some(separation));
            }
        }
        Ok(None)
    }

    fn way_to(&self, mut state: usize) -> Vec<Slide<W>> {
        let mut slides = Vec::new();
        while state > 0 {
            let parent = self.states.parent(state);
            let mut slide = Slide { pieces: Set::EMPTY, shift: Cell::default() };
            let shifts = self.states.offsets(state).zip(self.states.offsets(parent)).map(|(to, from)| to - from);
            for (piece, shift) in self.members.part.zip(shifts).filter(|&(_, shift)| shift != Cell::default()) {
                slide = Slide { pieces: slide.pieces | Set::only(piece), shift };
            }
            slides.push(slide);
            state = parent;
        }
        slides.reverse();
        slides
    }
}

/// Adds one to a number while it lives.
struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn among(number: &'a AtomicUsize) -> Self {
        number.fetch_add(1, Relaxed);
        Self(number)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
