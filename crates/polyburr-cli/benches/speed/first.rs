//! First solutions of large and roomy packings, and proofs for large boards. See docs/speed.md.

use std::collections::BTreeSet;

use polyburr::{Cell, Shape};

use crate::row;

/// For the released program, which never ends on some of these.
const TIME_LIMIT: &str = "--time-limit=10";

/// Each shape with its copies.
type Pieces = [(Shape, usize)];

pub fn measure() {
    let (hexominoes, heptominoes, pentacubes) = (all_of(6, true), all_of(7, true), all_of(5, false));
    let with_a_tab = drawing([19, 12, 1], |cell| if cell.y < 11 || cell.x == 9 { 'x' } else { '.' });
    on("solve hexominoes, 11x19 + 1", &with_a_tab, &hexominoes, "solve");
    for side in [15, 18, 30, 100, 1000] {
        in_tray("hexominoes", [side, side, 1], &hexominoes);
    }
    in_tray("heptominoes", [38, 20, 1], &heptominoes);
    for size in [[7, 7, 3], [8, 8, 8], [30, 30, 30]] {
        in_tray("pentacubes", size, &pentacubes);
    }
    in_tray("hooks", [12, 12, 1], &[(flat(&["x.x", "xxx", "x.x"]), 8), (flat(&["xxx", "x..", "xxx"]), 8)]);
    in_tray("boxes", [10, 10, 10], &[(cuboid([2, 3, 4]), 10), (cuboid([3, 3, 3]), 8), (cuboid([1, 2, 5]), 20)]);

    let is_corner = |cell: Cell| cell.x == cell.y && cell.x % 99 == 0;
    let mutilated = drawing([100, 100, 1], |cell| if is_corner(cell) { '.' } else { 'x' });
    for command in ["solve", "count"] {
        on(&format!("{command} mutilated 100x100"), &mutilated, &[(cuboid([2, 1, 1]), 4999)], command);
    }
    on("count bricks, 30x30x30", &drawing([30, 30, 30], |_| 'x'), &[(cuboid([1, 2, 4]), 3375)], "count");
}

/// One of each polyomino or polycube of this size.
fn all_of(cubes: usize, is_flat: bool) -> Vec<(Shape, usize)> {
    let mut shapes = BTreeSet::from([cuboid([1, 1, 1])]);
    for _ in 1..cubes {
        let mut larger = BTreeSet::new();
        for shape in shapes.iter().flat_map(Shape::orientations) {
            for cell in shape.cells().flat_map(Cell::neighbours).filter(|&cell| !shape.contains(cell)) {
                let grown = Shape::from_cells(shape.cells().chain([cell])).unwrap();
                larger.extend((!is_flat || grown.size().z == 1).then(|| grown.canonical()));
            }
        }
        shapes = larger;
    }
    shapes.into_iter().map(|shape| (shape, 1)).collect()
}

fn cuboid([x, y, z]: [u32; 3]) -> Shape {
    Shape::cuboid(x, y, z).unwrap()
}

fn flat(rows: &[&str]) -> Shape {
    let cells = (0..).zip(rows).flat_map(|(y, row)| row.match_indices('x').map(move |(x, _)| [x as i32, y, 0]));
    Shape::from_cells(cells).unwrap()
}

fn drawing([width, depth, height]: [i32; 3], mark: impl Fn(Cell) -> char) -> String {
    let row = |y, z| (0..width).map(|x| mark(Cell::new(x, y, z))).collect::<String>() + "  ";
    (0..depth).rev().map(|y| (0..height).map(|z| row(y, z)).collect::<String>() + "\n").collect()
}

fn in_tray(name: &str, size @ [x, y, z]: [i32; 3], pieces: &Pieces) {
    let sides = if z == 1 { format!("{x}x{y}") } else { format!("{x}x{y}x{z}") };
    on(&format!("solve {name}, {sides}"), &drawing(size, |_| '+'), pieces, "solve");
}

fn on(title: &str, target: &str, pieces: &Pieces, command: &str) {
    let mut puzzle = format!("target = '''\n{target}'''\n");
    for (shape, copies) in pieces {
        let cells: Vec<[i32; 3]> = shape.cells().map(Into::into).collect();
        puzzle += &format!("[[piece]]\ncells = {cells:?}\ncount = {copies}\n");
    }
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(file.path(), puzzle).unwrap();
    row(title, &[command, file.path().to_str().unwrap(), TIME_LIMIT]);
}
