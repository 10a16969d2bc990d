//! The symmetries of the target, and what they do to placements.
//!
//! A rotation always maps an assembly to an assembly. A reflection does so only if the mirror images
//! of its pieces are at hand: for all assemblies, for none, or, with ranges, for some.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use polyburr_engine::{Control, Stopped};

use super::grid::Grid;
use super::placements::{Placement, Placements, Site};
use crate::model::{Cell, Group, Isometry, Kind, Puzzle};

const MOST_IMAGES_KEPT: usize = 4 << 20;

/// An index into the symmetries. The identity is 0, and the rotations come first.
pub type Element = usize;

pub struct Symmetry {
    isometries: Vec<Isometry>,
    inverses: Vec<Element>,
    rotations: usize,
    /// For each element and orientation, the orientation of the image, if the pieces have it.
    turned: Vec<Vec<Option<u32>>>,
    /// For each element, the images of placements that have been asked for, plus one. Empty if they are too many.
    images: Vec<OnceLock<Vec<AtomicU32>>>,
    pub mirroring: Mirroring,
}

/// Which assemblies have a mirror image that is another.
pub enum Mirroring {
    All,
    None,
    /// Those that use each kind as often as its partner may be used. By kind, the partner's bounds.
    Some(Vec<(u32, u32)>),
}

impl Symmetry {
    pub fn new(puzzle: &Puzzle, placements: &Placements, control: &Control) -> Result<Self, Stopped> {
        let grid = &placements.grid;
        let mut isometries = isometries(puzzle, grid, control)?;
        let rotations = isometries.iter().filter(|isometry| isometry.is_rotation()).count();
        let mirroring = if rotations == isometries.len() { Mirroring::None } else { mirroring(puzzle, placements) };
        if matches!(mirroring, Mirroring::None) {
            isometries.truncate(rotations);
        }
        let undoes =
            |second, first| grid.cubes.iter().all(|cube| grid.image(second, grid.image(first, cube.cell)) == cube.cell);
        let inverse = |&first| {
            control.check()?;
            Ok(isometries.iter().position(|&second| undoes(second, first)).expect("this is a group"))
        };
        let inverses = isometries.iter().map(inverse).collect::<Result<_, Stopped>>()?;
        let keeps_images = isometries.len() * placements.len() as usize <= MOST_IMAGES_KEPT;
        let images = isometries.iter().filter(|_| keeps_images).map(|_| OnceLock::new()).collect();
        Ok(Self {
            turned: turn_orientations(puzzle, placements, &isometries, control)?,
            isometries,
            images,
            inverses,
            rotations,
            mirroring,
        })
    }

    /// The elements that map every assembly to an assembly.
    pub fn group(&self) -> Range<Element> {
        if matches!(self.mirroring, Mirroring::All) { 0..self.isometries.len() } else { self.rotations() }
    }

    /// The elements of the group that leave each of these placements where it is.
    pub fn stabiliser(&self, placements: &Placements, chosen: &[Placement]) -> Vec<Element> {
        let fixes = |element, placement| self.image(placements, element, placement) == placement;
        self.group().filter(|&element| chosen.iter().all(|&placement| fixes(element, placement))).collect()
    }

    pub fn rotations(&self) -> Range<Element> {
        0..self.rotations
    }

    pub fn reflections(&self) -> Range<Element> {
        self.rotations..self.isometries.len()
    }

    pub fn inverse(&self, element: Element) -> Element {
        self.inverses[element]
    }

    pub fn cell_image(&self, grid: &Grid, element: Element, cell: Cell) -> Cell {
        grid.image(self.isometries[element], cell)
    }

    /// As `image` for each placement, but quick for those that have come before.
    pub fn map(&self, placements: &Placements, element: Element, assembly: &[Placement], into: &mut Vec<Placement>) {
        let unknown = || (0..placements.len()).map(|_| AtomicU32::new(0)).collect();
        let known = self.images.get(element).map_or(&[][..], |images| images.get_or_init(unknown));
        into.clear();
        into.extend(assembly.iter().map(|&placement| {
            let known = known.get(placement.0 as usize);
            known.and_then(|known| known.load(Relaxed).checked_sub(1)).map(Placement).unwrap_or_else(|| {
                let image = self.image(placements, element, placement);
                known.inspect(|known| known.store(image.0 + 1, Relaxed));
                image
            })
        }));
    }

    /// The element must be a rotation, or the puzzle must have the piece's mirror image.
    pub fn image(&self, placements: &Placements, element: Element, placement: Placement) -> Placement {
        self.try_image(placements, element, placement).expect("the image is a placement")
    }

    /// `None` if the puzzle lacks the piece's mirror image.
    pub fn try_image(&self, placements: &Placements, element: Element, placement: Placement) -> Option<Placement> {
        let (from, size) = (placements.site(placement), placements.orientation(placement).size);
        let ends =
            [from.corner, from.corner + size - Cell::ONE].map(|end| self.cell_image(&placements.grid, element, end));
        let corner = Cell::from_fn(|axis| ends[0][axis].min(ends[1][axis]));
        let turned = self.turned[element][from.orientation as usize];
        turned.and_then(|orientation| placements.find(Site { orientation, corner }))
    }
}

/// One for each way to permute the target's cells, so a flat board's reflections count as rotations.
pub fn isometries(puzzle: &Puzzle, grid: &Grid, control: &Control) -> Result<Vec<Isometry>, Stopped> {
    let mut isometries: Vec<Isometry> = Vec::new();
    for isometry in Isometry::all().filter(|&isometry| grid.is_kept_by(isometry)) {
        control.check()?;
        let image = |isometry: Isometry| grid.cubes.iter().map(move |cube| grid.image(isometry, cube.cell));
        let is_new = !isometries.iter().any(|&known| image(known).eq(image(isometry)));
        if is_new && keeps_placed_pieces(puzzle, grid, isometry) {
            isometries.push(isometry);
        }
    }
    Ok(isometries)
}

fn keeps_placed_pieces(puzzle: &Puzzle, grid: &Grid, isometry: Isometry) -> bool {
    let placed = || puzzle.kinds().iter().filter(|kind| kind.placed);
    placed().all(|kind| {
        let image = kind.shape.mapped(|cell| grid.image(isometry, cell));
        placed().any(|other| other.shape == image && standing(other) == standing(kind))
    })
}

/// All but shape that two kinds must share for one to be the image of the other.
fn standing(kind: &Kind) -> (bool, bool, &[Group]) {
    (kind.placed, kind.is_alternative, &kind.groups)
}

fn mirroring(puzzle: &Puzzle, placements: &Placements) -> Mirroring {
    let kinds = puzzle.kinds();
    let by_shape: HashMap<_, _> = kinds.iter().map(|kind| ((&kind.shape, standing(kind)), kind)).collect();
    let partner_bounds = |(index, kind): (usize, &Kind)| {
        if kind.placed || placements.fits_nowhere(index) {
            return (kind.min, kind.max);
        }
        let mirrored = kind.shape.turned(Isometry::MIRROR).canonical();
        let partner = by_shape.get(&(&mirrored, standing(kind))).copied();
        partner.map_or((0, 0), |partner| (partner.min, partner.max))
    };
    let bounds: Vec<(u32, u32)> = kinds.iter().enumerate().map(partner_bounds).collect();
    let pairs = || kinds.iter().zip(&bounds);
    if pairs().all(|(kind, &bounds)| (kind.min, kind.max) == bounds) {
        Mirroring::All
    } else if pairs().any(|(kind, &(min, max))| kind.max < min || max < kind.min) {
        Mirroring::None
    } else {
        Mirroring::Some(bounds)
    }
}

fn turn_orientations(
    puzzle: &Puzzle,
    placements: &Placements,
    isometries: &[Isometry],
    control: &Control,
) -> Result<Vec<Vec<Option<u32>>>, Stopped> {
    // Equal pieces in different places are different kinds, so those are told apart by their cells.
    let keys = placements.orientations.iter().map(|orientation| {
        let kind = &puzzle.kinds()[orientation.kind];
        (if kind.placed { &kind.shape } else { &orientation.shape }.clone(), standing(kind))
    });
    let numbers: hashbrown::HashMap<_, u32> = keys.zip(0..).collect();

    let mut turned = vec![Vec::new(); isometries.len()];
    let all: Vec<Isometry> = Isometry::all().collect();
    for (index, kind) in puzzle.kinds().iter().enumerate() {
        // Each orientation is some rotation of the kind's shape, so its images are among these 48.
        let image = |&isometry: &Isometry| match kind.placed {
            true => kind.shape.mapped(|cell| placements.grid.image(isometry, cell)),
            false => kind.shape.turned(isometry),
        };
        let number = |turn| control.check().map(|()| numbers.get(&(image(turn), standing(kind))).copied());
        let images: Vec<Option<u32>> = all.iter().map(number).collect::<Result<_, _>>()?;
        for _ in placements.orientations_of(index) {
            let number = Some(turned[0].len() as u32);
            let turn = all[images.iter().position(|&image| image == number).expect("it is a rotation of its kind")];
            for (row, isometry) in turned.iter_mut().zip(isometries) {
                let both = isometry.after(turn);
                row.push(all.iter().position(|&other| other == both).and_then(|both| images[both]));
            }
        }
    }
    Ok(turned)
}
