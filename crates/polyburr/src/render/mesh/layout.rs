//! How the pieces lie on the printer's plate.

use std::cmp::Reverse;

use polyburr_engine::{Control, Stopped};

use crate::model::{Cell, Isometry, Shape, SharedSort};

/// Between pieces, in millimetres: room for a brim.
const GAP: f64 = 6.0;

/// The number of cubes with air beneath them.
pub fn overhangs(shape: &Shape) -> usize {
    shape.cells().filter(|&cell| cell.z > 0 && shape.cube_at(cell - Cell::new(0, 0, 1)).is_none()).count()
}

/// The shape turned to need the least support; then to lie low, firm and lengthwise.
pub fn best_way_up(shape: &Shape, control: &Control) -> Result<Shape, Stopped> {
    let cost = |turned: &Shape| {
        let on_the_plate = turned.cells().filter(|cell| cell.z == 0).count();
        (overhangs(turned), turned.size().z, Reverse(on_the_plate), turned.size().y)
    };
    let mut rated = Vec::new();
    for turned in Isometry::rotations().map(|rotation| shape.turned(rotation)) {
        control.check()?;
        rated.push((cost(&turned), turned));
    }
    Ok(rated.into_iter().min().unwrap_or_default().1)
}

/// The near left corner for each footprint, in rows that come to roughly a square.
pub fn arrange(footprints: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let area: f64 = footprints.iter().map(|[width, depth]| (width + GAP) * (depth + GAP)).sum();
    let row_width = area.sqrt() * 1.15;
    let mut deepest_first: Vec<usize> = (0..footprints.len()).collect();
    deepest_first.order_by(|&a, &b| footprints[b][1].total_cmp(&footprints[a][1]));
    let mut corners = vec![[0.0; 2]; footprints.len()];
    let (mut x, mut y, mut next_row) = (0.0, 0.0, 0.0_f64);
    for at in deepest_first {
        let [width, depth] = footprints[at];
        if x > 0.0 && x + width > row_width {
            (x, y) = (0.0, next_row);
        }
        corners[at] = [x, y];
        x += width + GAP;
        next_row = next_row.max(y + depth + GAP);
    }
    corners
}
