//! Lays the pieces in the target in every way, and looks at the hole that is left.

use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;
use polyburr_engine::Control;

use super::shapes;
use crate::explain::Change;
use crate::explain::checker::RepairChecker;
use crate::model::burr::Stick;
use crate::model::{Cell, Cube, Isometry, Puzzle, Shape, Solution, limits, ordered_by_key};
use crate::run::{Engine, Status};

/// From so many cells on, a hole has thousands of shapes.
const LARGE_HOLE: u64 = 8;
/// The ways and the nodes that take less time than a search among the shapes: of a small hole, and of a large one.
const FEW: ((u64, u64), (u64, u64)) = ((2_000, 500_000), (30_000, 5_000_000));
/// Shapes are sorted and offered after this many holes, so that a long search gives some early.
const BATCH: u64 = 50_000;
/// With more free optional cells around the hole than this, the piece is taken to fill none of them.
const MOST_OPTIONAL: usize = 12;

/// Offers the holes that complete the puzzle, if a short search goes through all the ways. Says whether it did.
pub fn search_if_few(puzzle: &Puzzle, checker: &mut RepairChecker) -> ControlFlow<(), bool> {
    let Some(roomy) = with_no_cell_required(puzzle) else { return ControlFlow::Continue(false) };
    let is_small = puzzle.target().len() as u64 - puzzle.volume().0 < LARGE_HOLE;
    let (most, nodes) = if is_small { FEW.0 } else { FEW.1 };
    let mut holes = HoleShapes::new(puzzle, &[], checker.control);
    // It is of use only if it comes to the end, which no other engine hastens.
    let solver =
        checker.quiet_solver(&roomy).engine(Engine::DepthFirst).disassemble(false).limit(most).for_nodes(nodes);
    let mut are_few = true;
    let mut look = |others| {
        holes.look_at(&others);
        are_few = holes.seen < most && !holes.are_missing && !checker.control.is_stopped();
        if are_few { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let answer = solver.solve_each_under(checker.control, &mut look);
    let are_few = are_few && answer.is_ok_and(|answer| answer.status != Status::Stopped);
    if are_few {
        checker.try_all(holes.take_simplest_first())?;
    }
    checker.check_stop().map_continue(|()| are_few)
}

/// Offers the holes that complete the puzzle, but for the shapes that have been `tried`.
pub fn search(puzzle: &Puzzle, tried: &[Shape], checker: &mut RepairChecker) -> ControlFlow<()> {
    let Some(roomy) = with_no_cell_required(puzzle) else { return ControlFlow::Continue(()) };
    let mut holes = HoleShapes::new(puzzle, tried, checker.control);
    let mut flow = ControlFlow::Continue(());
    let answer = checker.solver(&roomy).disassemble(false).all().solve_each_under(checker.control, &mut |others| {
        holes.look_at(&others);
        flow = if holes.seen >= BATCH { checker.try_all(holes.take_simplest_first()) } else { checker.check_stop() };
        flow
    });
    flow?;
    checker.try_all(holes.take_simplest_first())?;
    checker.go_on_after(holes.are_missing.then_some(Status::Undecided))?;
    checker.go_on_after(Some(answer.map_or(Status::Undecided, |answer| answer.status)))
}

/// The optional cells get colours of their own that suit the same pieces, so that the symmetry stays as it was.
fn with_no_cell_required(puzzle: &Puzzle) -> Option<Puzzle> {
    let marked = |colour: u8| colour.saturating_add(limits::COLOURS + 1);
    let relaxed = |cube: &Cube| Cube {
        optional: true,
        colour: if cube.optional { marked(cube.colour) } else { cube.colour },
        ..*cube
    };
    let roomy =
        puzzle.with_parts(Shape::new(puzzle.target().cubes().iter().map(relaxed)), puzzle.pieces().to_vec()).ok()?;
    let pairs = (1..=limits::COLOURS).cartesian_product(0..=limits::COLOURS);
    let fitting = pairs.filter(|&(piece, cell)| puzzle.colours_fit(piece, cell));
    Some(fitting.fold(roomy.with_max_holes(u32::MAX), |roomy, (piece, cell)| roomy.allowing(piece, marked(cell))))
}

struct HoleShapes<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control<'a>,
    is_burr: bool,
    as_found: HashSet<Shape>,
    canonical: HashSet<Shape>,
    new: Vec<Shape>,
    /// The holes looked at since the last were taken: one for each way, and more where it leaves optional cells.
    seen: u64,
    /// Whether any have been passed over.
    are_missing: bool,
}

impl<'a> HoleShapes<'a> {
    fn new(puzzle: &'a Puzzle, tried: &[Shape], control: &'a Control) -> Self {
        let (is_burr, canonical) = (puzzle.burr_length().is_some(), tried.iter().map(Shape::canonical).collect());
        Self {
            puzzle,
            control,
            is_burr,
            as_found: HashSet::new(),
            canonical,
            new: Vec::new(),
            seen: 0,
            are_missing: false,
        }
    }

    fn look_at(&mut self, others: &Solution) {
        self.seen += 1;
        let filled: Vec<Cell> = others.pieces().iter().flat_map(|placed| placed.cells()).sorted_unstable().collect();
        let empty = self.puzzle.target().cubes().iter().filter(|cube| filled.binary_search(&cube.cell).is_err());
        let (mut optional, required): (Vec<&Cube>, Vec<&Cube>) = empty.partition(|cube| cube.optional);
        let hole = Shape::new(required.iter().map(|cube| cube.cell.into()));
        if hole.is_empty() {
            return;
        }
        if self.is_burr {
            // Both ends of the stick are required cells, so they mark out its place.
            let (corner, size) = (hole.corner(), hole.size());
            if size.volume() != 4 * i64::from(self.puzzle.target().size().x) {
                return;
            }
            optional.retain(|cube| (cube.cell - corner).index_in(size).is_some());
        }
        if optional.len() > MOST_OPTIONAL {
            optional.clear();
            self.are_missing = true;
        }
        self.seen += if self.is_burr { 0 } else { (1 << optional.len()) - 1 };
        for extra in optional.iter().map(|cube| cube.cell).powerset().take_while(|_| !self.control.is_stopped()) {
            self.note(Shape::new(hole.cells().chain(extra).map(Cube::from)).at_origin());
        }
    }

    fn note(&mut self, shape: Shape) {
        if self.as_found.contains(&shape) || shape.parts() != 1 {
            return;
        }
        // The search gives one way of each class up to mirror, so the other hand may fit as well.
        for hand in [shape.clone(), shape.turned(Isometry::MIRROR)] {
            let orientations = hand.orientations();
            if self.canonical.insert(orientations[0].clone()) {
                self.new.push(hand);
            }
            self.as_found.extend(orientations);
        }
    }

    /// Sticks that are easy to cut, and other pieces that are flat and compact.
    fn take_simplest_first(&mut self) -> impl Iterator<Item = Change> + use<> {
        let new = std::mem::take(&mut self.new);
        self.seen = 0;
        self.as_found.clear();
        let shapes: Vec<Shape> = match self.puzzle.burr_length() {
            Some(length) => {
                let sticks = new.iter().filter_map(Stick::of);
                let sticks = ordered_by_key(sticks, |stick| (!stick.notchable, !stick.millable, stick.number));
                sticks.iter().filter_map(|stick| Shape::burr_stick(stick.number, length).ok()).collect()
            }
            None => new
                .iter()
                .take_while(|_| !self.control.is_stopped())
                .map(shapes::ranked)
                .sorted()
                .map(|(_, shape)| shape)
                .collect(),
        };
        shapes.into_iter().map(|shape| Change::AddPiece { shape })
    }
}
