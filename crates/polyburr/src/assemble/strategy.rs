//! Chooses how to search: which form holes take, which anchor breaks the symmetry, and which piece comes next.
//!
//! The choice can change the time fivefold, and no simple rule predicts it. So the candidates race.

use std::sync::Arc;

use super::Placements;
use super::cases::{Anchor, Cases, Split};
use super::matrix::{self, Holes};
use super::race::{Approach, Candidate, Planning, Track};
use super::symmetry::{Element, Symmetry};
use crate::model::Puzzle;
use polyburr_engine::cover::{Cover, Tuning, Walker};

/// A search of fewer nodes than this is over before another form of it could be built.
const SMALL_SEARCH: f64 = 200_000.0;
const MAX_ANCHORS: usize = 24;
/// Further anchors and splits are tried only while they come to fewer placements than this.
const MAX_SPLIT_PLACEMENTS: usize = 1 << 20;

/// Also returns an estimate of the nodes.
pub fn choose(
    puzzle: &Puzzle,
    placements: &Placements,
    symmetry: &Symmetry,
    tuning: Tuning,
    planning: Planning,
) -> (Holes, Cover, Cases, f64) {
    let planner = Planner { puzzle, placements, symmetry };
    let mut best = None;
    for holes in Holes::candidates(puzzle) {
        let cover = Cover::new(matrix::problem(puzzle, placements, holes), tuning);
        let mut approaches = planner.approaches(&mut cover.walker());
        let likeliest = approaches.next().expect("a search can be left whole");
        let first = planner.track(&cover, planning).try_out(likeliest);
        let is_small = first.nodes() < SMALL_SEARCH;
        // The first form is the safer, and one probe is rough.
        if best.as_ref().is_none_or(|(_, _, best, _): &(_, _, Candidate, _)| 2.0 * first.cost() < best.cost()) {
            best = Some((holes, cover, first, approaches));
        }
        if is_small {
            break;
        }
    }
    let (holes, mut cover, first, rivals) = best.expect("holes have some form");
    let track = planner.track(&cover, planning);
    let winner = planner.find_lead(track.race(first, rivals), track);
    let (nodes, Approach { cases, lead }) = (winner.nodes(), winner.approach);
    let mut cases = Arc::into_inner(cases).expect("the other candidates are gone");
    cover.lead = lead;
    planner.use_up_symmetry(&mut cases, &mut cover.walker());
    (holes, cover, cases, nodes)
}

struct Planner<'a> {
    puzzle: &'a Puzzle,
    placements: &'a Placements,
    symmetry: &'a Symmetry,
}

impl Planner<'_> {
    fn track<'a>(&self, cover: &'a Cover, planning: Planning<'a>) -> Track<'a> {
        Track { cover, symmetries: self.symmetry.group().len(), planning }
    }

    /// Made as they are asked for.
    fn approaches(&self, walker: &mut Walker) -> impl Iterator<Item = Approach> + use<'_> {
        let group: Vec<Element> = self.symmetry.group().collect();
        let live = if group.len() > 1 { self.live(walker, &Cases::whole(), 0) } else { Vec::new() };
        let anchors = if group.len() > 1 { self.anchors(&live, &[], &group) } else { Vec::new() };
        let whole = anchors.is_empty().then(Cases::whole);
        let divided = anchors.into_iter().take(MAX_ANCHORS).scan(0, move |spent, anchor| {
            (*spent <= MAX_SPLIT_PLACEMENTS).then_some(())?;
            let (anchored, mut cases) = (self.anchored(anchor, &live), Cases::whole());
            cases.divide(|_, _| Some(Split::new(self.placements, self.symmetry, &group, &anchored)));
            *spent += live.len() / 4 + cases.len() as usize * group.len();
            Some(cases)
        });
        divided.chain(whole).map(|cases| Approach { cases: Arc::new(cases), lead: None })
    }

    /// An awkward piece has too many placements to be chosen early, and fits too few holes if left
    /// until late. So each piece is tried as the next to go in.
    fn find_lead(&self, best: Candidate, track: Track) -> Candidate {
        let kinds = self.puzzle.kinds().iter().enumerate().filter(|(_, kind)| (kind.min, kind.max) == (1, 1));
        let items: Vec<u32> = kinds.map(|(kind, _)| matrix::item_of_kind(self.placements, kind)).collect();
        if track.probes_for(&best) < 2 * items.len() as u64 {
            return best;
        }
        let cases = Arc::clone(&best.approach.cases);
        track.race(best, items.into_iter().map(|item| Approach { cases: Arc::clone(&cases), lead: Some(item) }))
    }

    /// Divides again each case that some symmetry maps to itself.
    fn use_up_symmetry(&self, cases: &mut Cases, walker: &mut Walker) {
        let (mut spent, mut divided) = (0, true);
        while std::mem::take(&mut divided) {
            cases.divide(|cases, case| {
                let chosen: Vec<u32> = cases.chosen(case).collect();
                let group = self.symmetry.stabiliser(self.placements, &chosen);
                if group.len() == 1 || spent > MAX_SPLIT_PLACEMENTS {
                    return None;
                }
                let live = self.live(walker, cases, case);
                spent += self.placements.len() as usize;
                let split = |anchor| Split::new(self.placements, self.symmetry, &group, &self.anchored(anchor, &live));
                let split = self.anchors(&live, &chosen, &group).into_iter().take(4).map(split).find(Split::gains)?;
                divided = true;
                Some(split)
            });
        }
    }

    fn live(&self, walker: &mut Walker, cases: &Cases, case: u32) -> Vec<u32> {
        let mut live = walker.live_after(cases.steps(case));
        live.retain(|&option| option < self.placements.len());
        live.sort_unstable();
        live
    }

    /// What is still needed after `chosen`, one cell of each orbit. First come those whose live
    /// placements, times the ways in which an assembly can meet the anchor, are fewest.
    fn anchors(&self, live: &[u32], chosen: &[u32], group: &[Element]) -> Vec<Anchor> {
        let (grid, kinds) = (&self.placements.grid, self.puzzle.kinds());
        let (mut by_cell, mut by_kind) = (vec![0; grid.cubes.len()], vec![0; kinds.len()]);
        for &placement in live {
            self.placements.cells(placement).for_each(|cell| by_cell[cell as usize] += 1);
            by_kind[self.placements.orientation(placement).kind] += 1;
        }
        let mut settled: Vec<bool> = grid.cubes.iter().map(|cube| cube.optional).collect();
        let mut needed: Vec<u32> = kinds.iter().map(|kind| kind.min).collect();
        for &placement in chosen {
            self.placements.cells(placement).for_each(|cell| settled[cell as usize] = true);
            let kind = self.placements.orientation(placement).kind;
            needed[kind] = needed[kind].saturating_sub(1);
        }

        let needed_kinds = needed.iter().enumerate().filter(|&(_, &needed)| needed > 0);
        let mut anchors: Vec<(usize, Anchor)> =
            needed_kinds.map(|(kind, &needed)| (by_kind[kind] * needed as usize, Anchor::Kind(kind))).collect();
        for (cell, cube) in grid.cubes.iter().enumerate() {
            if !settled[cell] {
                let images =
                    group.iter().filter_map(|&element| grid.number(self.symmetry.cell_image(grid, element, cube.cell)));
                let orbit = images.filter(|&image| !std::mem::replace(&mut settled[image as usize], true)).count();
                anchors.push((by_cell[cell] * orbit, Anchor::Cell(cell as u32)));
            }
        }
        anchors.sort_by_key(|&(cost, _)| cost);
        anchors.into_iter().map(|(_, anchor)| anchor).collect()
    }

    fn anchored(&self, anchor: Anchor, live: &[u32]) -> Vec<u32> {
        let uses_anchor = |&placement: &u32| match anchor {
            Anchor::Kind(kind) => self.placements.orientation(placement).kind == kind,
            Anchor::Cell(cell) => {
                let within = self.placements.grid.cubes[cell as usize].cell - self.placements.get(placement).corner;
                let orientation = self.placements.orientation(placement);
                within.index_in(orientation.size).is_some() && orientation.shape.cube_at(within).is_some()
            }
        };
        live.iter().copied().filter(uses_anchor).collect()
    }
}
