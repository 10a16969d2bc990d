//! The moves of an assembly, and the list of locked ones, against a search over all subsets.

use std::collections::{BTreeMap, BTreeSet};

use polyburr::{Move, Puzzle, Solution, Solver, Status, Vectors};

use crate::brute_force::{Laid, Point, add, directions, level, mapped, room};
use crate::{built_in, from_toml, random};

/// The offset of each piece, with the first at rest.
type Position = Vec<Point>;
/// A subset without the first piece, a direction, and how far it can go. `None` is for ever.
type Slide = (u32, Point, Option<i32>);

fn slid(position: &Position, (subset, direction, _): Slide, distance: i32) -> Position {
    (0..)
        .zip(position)
        .map(|(piece, &offset)| add(offset, direction, distance * (subset >> piece & 1) as i32))
        .collect()
}

fn shifted(pieces: &[Laid], position: &Position) -> Vec<Laid> {
    pieces
        .iter()
        .zip(position)
        .map(|(laid, &by)| Laid { cubes: mapped(&laid.cubes, |point| add(point, by, 1)), ..*laid })
        .collect()
}

fn slides(pieces: &[Laid]) -> BTreeSet<Slide> {
    let all =
        (2..1 << pieces.len()).step_by(2).flat_map(|subset| directions().map(move |direction| (subset, direction)));
    all.map(|(subset, direction)| (subset, direction, room(pieces, subset, direction)))
        .filter(|slide| slide.2 != Some(0))
        .collect()
}

struct Map {
    depths: BTreeMap<Position, usize>,
    /// Each with a separation.
    exits: BTreeMap<Position, u32>,
    dead_ends: BTreeSet<Position>,
}

fn map(pieces: &[Laid]) -> Map {
    let mut queue = vec![vec![[0; 3]; pieces.len()]];
    let mut map = Map { depths: [(queue[0].clone(), 0)].into(), exits: BTreeMap::new(), dead_ends: BTreeSet::new() };
    let mut next = 0;
    while let Some(position) = queue.get(next).cloned() {
        next += 1;
        let (slides, depth) = (slides(&shifted(pieces, &position)), map.depths[&position]);
        if let Some(&(subset, ..)) = slides.iter().find(|slide| slide.2.is_none()) {
            map.exits.insert(position, subset);
            continue;
        }
        let mut leads_deeper = false;
        for other in slides.iter().flat_map(|&slide| {
            (1..=slide.2.unwrap()).map(|distance| slid(&position, slide, distance)).collect::<Vec<_>>()
        }) {
            leads_deeper |= depth
                < *map.depths.entry(other.clone()).or_insert_with(|| {
                    queue.push(other);
                    depth + 1
                });
        }
        map.dead_ends.extend((!leads_deeper).then_some(position));
    }
    map
}

/// The parts that cannot be divided, each as the numbers of its pieces.
fn cores(pieces: &[Laid], numbers: &[usize]) -> BTreeSet<Vec<usize>> {
    if pieces.len() < 2 {
        return BTreeSet::new();
    }
    let Some((position, subset)) = map(pieces).exits.pop_last() else { return [numbers.to_vec()].into() };
    let side = |bit: u32| {
        let own =
            shifted(pieces, &position).into_iter().zip(numbers).enumerate().filter(|(at, _)| subset >> at & 1 == bit);
        let (pieces, numbers): (Vec<Laid>, Vec<usize>) = own.map(|(_, (laid, &number))| (laid, number)).unzip();
        cores(&pieces, &numbers)
    };
    &side(0) | &side(1)
}

fn laid(assembly: &Solution) -> Vec<Laid> {
    assembly
        .pieces()
        .iter()
        .map(|placed| random::one(placed.cells().map(|cell| (cell.into(), 0)).collect()).laid)
        .collect()
}

/// Says whether it is locked, has a dead end, and jams only after a separation.
fn check(puzzle: &Puzzle, assembly: &Solution, vectors: Vectors) -> [bool; 3] {
    let (pieces, mobility) = (laid(assembly), Solver::new(puzzle).vectors(vectors).moves(assembly).unwrap());
    let as_slide = |next: &Move| {
        let (subset, direction) =
            (next.pieces.iter().map(|piece| 1 << piece).sum::<u32>(), Point::from(next.direction));
        let distance = next.distance.map(|distance| distance as i32);
        if subset & 1 == 0 {
            (subset, direction, distance)
        } else {
            (subset ^ ((1 << pieces.len()) - 1), add([0; 3], direction, -1), distance)
        }
    };
    let mut first_moves = Vec::from_iter(mobility.first_moves.iter().map(as_slide));
    first_moves.sort_unstable();
    assert_eq!(first_moves, Vec::from_iter(slides(&pieces)));

    let map = map(&pieces);
    assert!(mobility.has_all_positions && !mobility.has_more_first_moves);
    assert_eq!((mobility.positions as usize, mobility.exits as usize), (map.depths.len(), map.exits.len()));
    assert_eq!(mobility.dead_end.as_ref().map(Vec::len), map.dead_ends.iter().map(|end| map.depths[end]).max());
    if let Some(way) = &mobility.dead_end {
        let follow = |position: Position, slide: Slide| {
            assert!(room(&shifted(&pieces, &position), slide.0, slide.1) >= slide.2);
            slid(&position, slide, slide.2.unwrap())
        };
        assert!(map.dead_ends.contains(&way.iter().map(as_slide).fold(vec![[0; 3]; pieces.len()], follow)));
    }

    let cores = cores(&pieces, &Vec::from_iter(0..pieces.len()));
    assert_eq!(BTreeSet::from_iter(mobility.jammed), cores);
    assert_eq!(mobility.status, if cores.is_empty() { Status::Solved } else { Status::Locked });
    assert_eq!(mobility.plan.level() as usize, map.exits.keys().map(|exit| map.depths[exit] + 1).min().unwrap_or(0));
    [
        !cores.is_empty(),
        mobility.dead_end.is_some_and(|way| !way.is_empty()),
        !cores.is_empty() && !map.exits.is_empty(),
    ]
}

#[test]
fn random_assemblies_move_as_brute_force_finds() {
    let mut seen = [0; 3];
    for seed in 0..600 {
        let mut spec = random::interlocked(seed);
        spec.pieces.iter_mut().for_each(|piece| piece.laid.group = None);
        let puzzle = spec.puzzle();
        let assembly = Solver::new(&puzzle).threads(1).disassemble(false).solve().unwrap().solutions.remove(0);
        println!("seed {seed}");
        let kinds = check(&puzzle, &assembly, if seed % 2 == 0 { Vectors::Best } else { Vectors::Portable });
        seen.iter_mut().zip(kinds).for_each(|(times, is_seen)| *times += usize::from(is_seen));
    }
    assert!(seen.iter().all(|&times| times >= 10), "{seen:?}");
}

#[test]
fn the_locked_assemblies_of_a_burr_are_listed_and_move_as_brute_force_finds() {
    let burr = built_in("piston");
    let solver = Solver::new(&burr);
    let (locked, solutions) = (solver.locked().all().solve().unwrap(), solver.all().solve().unwrap().solutions);
    assert_eq!((locked.status, locked.solutions.len(), solutions.len()), (Status::Solved, 9, 1));
    assert!(
        locked.solutions.iter().all(|assembly| assembly.plan().is_none() && check(&burr, assembly, Vectors::Best)[0])
    );
    assert_eq!(check(&burr, &solutions[0], Vectors::Best), [false, true, false]);
    for solver in [solver.limit(20), solver.all().eager(), solver.all().threads(1).min_level(20)] {
        assert_eq!(solver.locked().solve().unwrap().solutions.len(), 9);
    }
    assert_eq!(Solver::new(&built_in("soma")).locked().solve().unwrap().status, Status::NoneLocked);
}

#[test]
fn random_libraries_list_just_the_assemblies_that_are_locked() {
    let mut seen = 0;
    for spec in (0..12).map(random::stick_library) {
        let Some(assemblies) = spec.assemblies() else { continue };
        let is_locked = |assembly: &&BTreeSet<Laid>| level(&Vec::from_iter(assembly.iter().cloned())).is_none();
        let listed = Solver::new(&spec.puzzle()).locked().all().solve().unwrap().solutions;
        assert_eq!(listed.len(), spec.classes(&assemblies).1.into_iter().filter(is_locked).count());
        assert!(listed.iter().all(|assembly| level(&laid(assembly)).is_none()));
        seen += listed.len();
    }
    assert!(seen > 10, "{seen}");
}

#[test]
fn a_group_does_not_jam_and_a_stop_or_the_memory_is_owned_up_to() {
    let caged = |group: &str| {
        let shell = "xxx  xxx  xxx\nxxx  x.x  xxx\nxxx  xxx  xxx";
        from_toml(&format!(
            "target = '3x3x3'\npiece = [{{ shape = '''\n{shell}\n''' {group} }}, {{ shape = 'x' {group} }}]"
        ))
    };
    for (puzzle, status, jammed) in [(caged(""), Status::Locked, 1), (caged(", groups = [1]"), Status::Solved, 0)] {
        let assembly = Solver::new(&puzzle).solve().unwrap().solutions.remove(0);
        let mobility = Solver::new(&puzzle).moves(&assembly).unwrap();
        assert_eq!((mobility.status, mobility.jammed.len(), mobility.positions), (status, jammed, 1));
    }
    let burr = built_in("piston");
    let solution = Solver::new(&burr).solve().unwrap().solutions.remove(0);
    for solver in [Solver::new(&burr).memory(500), Solver::new(&burr).stop_when(&|| true)] {
        assert!(!solver.moves(&solution).unwrap().has_all_positions);
    }
    assert!(Solver::new(&built_in("soma")).moves(&solution).is_err());
}
