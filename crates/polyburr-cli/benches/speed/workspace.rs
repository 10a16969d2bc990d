//! How many small puzzles a [`Workspace`] gets through in a second, on one thread.
//!
//! The puzzles are made beforehand, and each is given once to a new workspace, so only its own work is timed.

use std::collections::{BTreeMap, HashSet};
use std::time::Instant;

use fastrand::Rng;
use polyburr::{Cell, Shape, Workspace};

const ASSEMBLIES: usize = 50_000;
const PUZZLES: usize = 10_000;

pub fn measure() {
    // Near a design of a higher level, more can move, so each analysis is longer.
    for level in [1, 4, 8] {
        let (assemblies, mut workspace, mut levels) = (designs_tried(level), Workspace::new(), BTreeMap::new());
        let start = Instant::now();
        for pieces in &assemblies {
            *levels.entry(workspace.level(pieces).unwrap()).or_insert(0) += 1;
        }
        let (rate, locked) = (ASSEMBLIES as f64 / start.elapsed().as_secs_f64(), levels.remove(&None).unwrap_or(0));
        let mean = levels.iter().map(|(level, times)| level.unwrap_or(0) as usize * times).sum::<usize>() as f64
            / (ASSEMBLIES - locked) as f64;
        println!(
            "5x5x5 in four pieces, one cube from level {level} or more: {rate:.0} a second ({locked} of {ASSEMBLIES} locked, the rest of mean level {mean:.1})"
        );
    }

    let (target, random, mut seen) = (Shape::cuboid(3, 3, 3).unwrap(), &mut Rng::with_seed(1), HashSet::new());
    for pieces in [5, 6, 7] {
        let is_new = |shapes: &Vec<Shape>| {
            let mut canonical = Vec::from_iter(shapes.iter().map(Shape::canonical));
            canonical.sort();
            shapes.iter().all(|shape| shape.len() >= 3) && seen.insert(canonical)
        };
        let puzzles: Vec<Vec<Shape>> = std::iter::repeat_with(|| cut(&target, pieces, random))
            .filter(is_new)
            .take(PUZZLES / (pieces - 4))
            .collect();
        let (mut workspace, start) = (Workspace::new(), Instant::now());
        let unique =
            puzzles.iter().filter(|shapes| workspace.assemblies(&target, shapes, 2).unwrap().len() == 1).count();
        let rate = puzzles.len() as f64 / start.elapsed().as_secs_f64();
        println!(
            "3x3x3 in {pieces} pieces, all different: {rate:.0} a second ({unique} of {} with one assembly)",
            puzzles.len()
        );
    }
}

/// Cuts the target into connected pieces, which grow in turn from random cells.
fn cut(target: &Shape, pieces: usize, random: &mut Rng) -> Vec<Shape> {
    let mut free: Vec<Cell> = target.cells().collect();
    random.shuffle(&mut free);
    let mut shapes: Vec<Shape> = free.drain(..pieces).map(|cell| Shape::from_cells([cell]).unwrap()).collect();
    while !free.is_empty() {
        for shape in &mut shapes {
            let next = free.iter().position(|cell| cell.neighbours().any(|beside| shape.contains(beside)));
            next.into_iter().for_each(|at| _ = shape.insert(free.remove(at)));
        }
    }
    shapes
}

/// The assemblies that a hill climb tries while it stands at this level or above. Each is one cube from where it stands.
fn designs_tried(least: u32) -> Vec<Vec<Shape>> {
    const PATIENCE: u32 = 200_000;
    let (target, random, mut workspace) =
        (Shape::cuboid(5, 5, 5).unwrap(), &mut Rng::with_seed(least.into()), Workspace::new());
    let (mut design, mut level, mut waited, mut tried) = (Vec::new(), 0, PATIENCE, Vec::new());
    while tried.len() < ASSEMBLIES {
        if waited == PATIENCE {
            (design, level, waited) = (cut(&target, 4, random), 0, 0);
        }
        waited += 1;
        let (cell, owner, mut pieces) =
            (Cell::from([(); 3].map(|()| random.i32(0..5))), random.usize(..5), design.clone());
        let former = pieces.iter_mut().position(|piece| piece.remove(cell)).unwrap_or(4);
        let is_hidden = (0..3).all(|axis| (1..4).contains(&cell[axis]));
        let is_given = pieces.get_mut(owner).is_some_and(|piece| piece.insert(cell).unwrap());
        let is_sound = |piece: usize| pieces.get(piece).is_none_or(|piece| piece.len() >= 15 && piece.is_connected());
        if owner == former || !(is_given || is_hidden) || !is_sound(owner) || !is_sound(former) {
            continue;
        }
        tried.extend((level >= least).then(|| pieces.clone()));
        let reached = workspace.level(&pieces).unwrap().unwrap_or(0);
        if reached >= level.min(least) {
            (design, level) = (pieces, reached);
        }
    }
    tried
}
