//! One pass from the empty target to the last piece, with a beam of one width.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use hashbrown::HashSet;

use super::board::{Bits, Board};
use super::filling::Filling;
use super::problem::Laid;
use super::score::{self, Record, Score};
use crate::{Pacer, Stopped};

const WORK_PER_FILLING: u64 = 150;
const WORK_PER_ANCHOR: u64 = 40;
const WORK_PER_FIT: u64 = 20;
const WORK_PER_CHILD: u64 = 60;
/// A pass can pause only between two fillings, so none may look for ever for a place.
const MOST_WORK_PER_FILLING: u64 = 100_000_000;

/// Whether a pose may lie there, as far as that is not a matter of free cells.
pub type Rule<'a> = &'a dyn Fn(Laid) -> bool;

/// What lasts from one pass to the next.
pub struct Shared {
    pub board: Board,
    pub record: Record,
    pub random: fastrand::Rng,
    pub work: u64,
    pub nodes: u64,
}

/// A filling of the next level, which is not made unless it is among the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    score: Score,
    parent: u32,
    /// So many cells are left empty before the piece is laid.
    holes: u32,
    pose: u32,
    anchor: u32,
}

pub struct Pass {
    pub width: usize,
    /// How many cells in a row may be left empty although a piece fits there.
    pub patience: usize,
    /// Whether the width was too small for some level.
    pub has_dropped: bool,
    awkwardness: Vec<Score>,
    /// The fillings with one number of pieces, the best first, and how many of them have had their children listed.
    level: Vec<Filling>,
    expanded: usize,
    /// The worst is on top.
    children: BinaryHeap<Reverse<Child>>,
    /// Each piece of each filling, with the index of the one that was laid before it.
    trail: Vec<(Laid, Option<u32>)>,
    /// The last pieces of the packings that have yet to be handed on.
    complete: VecDeque<u32>,
}

impl Pass {
    pub fn new(empty: Filling, width: usize, patience: usize, shared: &Shared) -> Self {
        Self {
            width,
            patience,
            has_dropped: false,
            awkwardness: shared.record.awkwardness(&shared.board),
            level: vec![empty],
            expanded: 0,
            children: BinaryHeap::new(),
            trail: Vec::new(),
            complete: VecDeque::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.level.is_empty()
    }

    pub fn take_packing(&mut self) -> Option<Vec<Laid>> {
        let indices = std::iter::successors(Some(self.complete.pop_front()?), |&at| self.trail[at as usize].1);
        Some(indices.map(|at| self.trail[at as usize].0).collect())
    }

    /// Lists the children of one filling, or once all have theirs, makes the next level.
    pub fn step(&mut self, shared: &mut Shared, rule: Rule, pacer: &mut Pacer) -> Result<(), Stopped> {
        if self.expanded == self.level.len() {
            return self.descend(shared, pacer);
        }
        let mut filling = self.level[self.expanded].clone();
        shared.work += WORK_PER_FILLING + filling.bytes() as u64 / 32 + 3 * shared.board.kinds.len() as u64;
        shared.nodes += 1;
        for kind in (0..shared.board.kinds.len()).filter(|&kind| filling.may_lay(&shared.board, kind)) {
            shared.record.note_chance(kind);
        }
        let (mut holes, mut cells_tried, most_work) = (0, 0, shared.work + MOST_WORK_PER_FILLING);
        while let Some(cell) = filling.next_cell(&shared.board) {
            let mut any_fits = false;
            // Any cube of a piece may come to lie on the cell.
            for cube in 0..shared.board.users.len() {
                let (before, (offset, users)) = (shared.work, &shared.board.users[cube]);
                if !filling.filled.has(cell - offset) && before < most_work {
                    any_fits |= self.offer((&filling, holes), cell - offset, users.clone(), shared, rule);
                    pacer.after((shared.work - before) as usize)?;
                }
            }
            shared.work += 2 * shared.board.users.len() as u64;
            cells_tried += usize::from(any_fits || cells_tried > 0);
            if cells_tried > self.patience || shared.work >= most_work || !filling.leave_empty(&shared.board, cell) {
                break;
            }
            holes += 1;
        }
        self.expanded += 1;
        Ok(())
    }

    /// Makes a child of each of the poses that fits at the anchor. Returns whether any does.
    fn offer(
        &mut self,
        (filling, holes): (&Filling, u32),
        anchor: usize,
        mut poses: Bits,
        Shared { board, record, random, work, .. }: &mut Shared,
        rule: Rule,
    ) -> bool {
        board.keep_fitting(&mut poses, &filling.filled, anchor, work);
        *work += WORK_PER_ANCHOR;
        let mut any_fits = false;
        for pose in poses.members() {
            let kind = board.poses[pose].kind;
            *work += 4;
            if !filling.may_lay(board, kind) || !rule(board.laid(pose, anchor)) {
                continue;
            }
            let Some(overhang) = filling.overhang(board, pose, anchor) else { continue };
            *work += WORK_PER_FIT + board.halos[pose].len() as u64;
            let growth = board.growth(pose, &filling.filled, anchor);
            record.note_fit(kind, growth);
            let gain = score::of_piece(self.awkwardness[kind], filling.copies_owed(board, kind), growth);
            let score = filling.score + gain + overhang + Score::from(random.u32(..score::NOISE));
            // Some children will prove to be dead or alike, so there are more than the width.
            let is_full = self.children.len() >= self.width + self.width / 2 + 3;
            self.has_dropped |= is_full;
            if !is_full || self.children.peek().is_some_and(|worst| score > worst.0.score) {
                if board.must_slide && !board.slides_out(pose, &filling.filled, anchor, work) {
                    continue;
                }
                if is_full {
                    self.children.pop();
                }
                let (parent, pose, anchor) = (self.expanded as u32, pose as u32, anchor as u32);
                self.children.push(Reverse(Child { score, parent, holes, pose, anchor }));
                *work += WORK_PER_CHILD;
            }
            any_fits = true;
        }
        any_fits
    }

    fn descend(&mut self, Shared { board, work, .. }: &mut Shared, pacer: &mut Pacer) -> Result<(), Stopped> {
        let (mut level, mut seen) = (Vec::new(), HashSet::new());
        let children = std::mem::take(&mut self.children).into_sorted_vec();
        for Reverse(Child { score, parent, holes, pose, anchor }) in children {
            if seen.len() == self.width {
                self.has_dropped = true;
                break;
            }
            let (pose, anchor) = (pose as usize, anchor as usize);
            let mut filling = self.level[parent as usize].clone();
            let steps = filling.bytes() / 32 + 10 * board.halos[pose].len() + 30 * holes as usize;
            *work += WORK_PER_FILLING + steps as u64;
            pacer.after(WORK_PER_FILLING as usize + steps)?;
            for _ in 0..holes {
                filling.next_cell(board).map(|cell| filling.leave_empty(board, cell));
            }
            filling.lay(board, pose, anchor);
            filling.score = score;
            if filling.write_off_gaps(board, pose, anchor) && seen.insert(filling.hash) {
                // Its children inherit the cursor.
                filling.next_cell(board);
                let last = self.trail.len() as u32;
                self.trail.push((board.laid(pose, anchor), filling.last.replace(last)));
                if filling.is_complete() { self.complete.push_back(last) } else { level.push(filling) }
            }
        }
        (self.level, self.expanded) = (level, 0);
        Ok(())
    }
}
