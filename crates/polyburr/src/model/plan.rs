//! How an assembly comes apart: a list of moves.

use itertools::Itertools;

use super::Cell;

/// A slide of some pieces along one axis.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Indices into the solution's pieces, in rising order.
    pub pieces: Vec<usize>,
    /// One cell along one axis.
    pub direction: Cell,
    /// In cubes. `None` for a separation: the pieces slide clear of the rest of their part.
    pub distance: Option<u32>,
}

/// The moves that take an assembly apart.
///
/// After a separation come all moves of the part that stays, then all of the part that leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    moves: Vec<Move>,
}

/// The state of things just before a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage<'a> {
    /// That move.
    pub next: &'a Move,
    /// The pieces that are still together with those that move, these included, in rising order.
    pub part: Vec<usize>,
    /// How far each piece of `part` has slid from its place in the assembly.
    pub offsets: Vec<Cell>,
}

impl Move {
    /// Whether the pieces come free.
    pub fn separates(&self) -> bool {
        self.distance.is_none()
    }

    pub(crate) fn moves(&self, piece: usize) -> bool {
        self.pieces.binary_search(&piece).is_ok()
    }

    /// How far the pieces go. A separation leaves them where they were, as a part of their own.
    pub(crate) fn shift(&self) -> Cell {
        self.direction * self.distance.unwrap_or(0) as i32
    }
}

impl Plan {
    pub(crate) fn new(moves: Vec<Move>) -> Self {
        Self { moves }
    }

    /// The moves, in taking-apart order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves up to and including the first separation; 0 if there is nothing to take apart.
    pub fn level(&self) -> u32 {
        self.moves.iter().position(Move::separates).map_or(0, |at| at as u32 + 1)
    }

    /// One stage for each move of an assembly of so many pieces.
    pub(crate) fn stages(&self, pieces: usize) -> impl Iterator<Item = Stage<'_>> {
        let (mut part_of, mut offsets) = (vec![0; pieces], vec![Cell::default(); pieces]);
        self.moves.iter().enumerate().map(move |(at, next)| {
            let part: Vec<usize> = (0..pieces).filter(|&piece| part_of[piece] == part_of[next.pieces[0]]).collect();
            let stage = Stage { next, offsets: part.iter().map(|&piece| offsets[piece]).collect(), part };
            for &piece in &next.pieces {
                offsets[piece] = offsets[piece] + next.shift();
                if next.separates() {
                    part_of[piece] = at + 1;
                }
            }
            stage
        })
    }

    /// The parts that an assembly of so many pieces ends in, in the order in which they come loose.
    pub(crate) fn parts_left(&self, pieces: usize) -> Vec<Vec<usize>> {
        let mut parts = vec![Vec::from_iter(0..pieces)];
        for next in self.moves.iter().filter(|next| next.separates()) {
            let at = parts.iter().position(|part| part.contains(&next.pieces[0])).expect("each piece is in a part");
            let (leaving, staying) = parts.remove(at).into_iter().partition(|&piece| next.moves(piece));
            parts.extend([leaving, staying]);
        }
        parts
    }

    /// The level in its long form, such as `98.2.4.2`.
    pub(crate) fn long_level(&self, pieces: usize) -> String {
        self.long_level_numbers(pieces).iter().join(".")
    }

    pub(crate) fn long_level_numbers(&self, pieces: usize) -> Vec<u32> {
        // The separations come in pre-order, so those of a part are a run of this list.
        let mut separations: Vec<(u32, Vec<usize>)> = Vec::new();
        let mut moves = 0;
        for stage in self.stages(pieces) {
            moves += 1;
            if stage.next.separates() {
                separations.push((std::mem::take(&mut moves), stage.part));
            }
        }
        let is_shown = |at: usize| {
            let within = |(_, part): &&(u32, Vec<usize>)| separations[at].1.binary_search(&part[0]).is_ok();
            at == 0 || separations[at..].iter().take_while(within).any(|&(moves, _)| moves > 1)
        };
        let shown: Vec<u32> = (0..separations.len()).filter(|&at| is_shown(at)).map(|at| separations[at].0).collect();
        if shown.is_empty() { vec![0] } else { shown }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_long_level_omits_parts_that_fall_apart_move_by_move() {
        let slide = |piece| Move { pieces: vec![piece], direction: Cell::new(1, 0, 0), distance: Some(1) };
        let leave = |pieces: &[usize]| Move { pieces: pieces.to_vec(), distance: None, ..slide(0) };
        let first = [slide(0), slide(1), leave(&[3, 4, 5])];
        let staying = [leave(&[0]), leave(&[1])];
        let leaving = [leave(&[3]), slide(4), leave(&[4])];
        let plan = Plan::new([&first[..], &staying, &leaving].concat());
        assert_eq!((plan.level(), plan.long_level(6).as_str()), (3, "3.1.2"));
        assert_eq!((Plan::default().level(), Plan::default().long_level(1).as_str()), (0, "0"));
    }
}
