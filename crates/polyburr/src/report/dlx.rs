//! The exact-cover matrix, as input for Knuth's DLX programs.
//!
//! The first line lists the items: the primary ones, a bar, the secondary ones. Each later line is
//! an option. Names have at most eight characters, and a line that starts with a bar is a comment.

use polyburr_engine::Control;

use crate::assemble::Placements;
use crate::format::text::one_line;
use crate::format::written::{Written, check_room};
use crate::model::{Cell, Diagnostic, Kind, Puzzle};

const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Puzzle {
    /// The matrix whose exact covers are the assemblies, with the target held still. Copies, ranges
    /// and a hole limit become multiplicities, which DLX3 and SSMCC understand.
    ///
    /// # Errors
    /// If the file would be huge.
    pub fn to_dlx(&self) -> Result<Written, Diagnostic> {
        self.write_dlx(&Control::unlimited())
    }

    pub(crate) fn write_dlx(&self, control: &Control) -> Result<Written, Diagnostic> {
        let placements = Placements::new(self, control)?;
        let size = self.target().size();
        let name = |cell| cell_name(cell, size);
        let optional = |optional| {
            self.target().cubes().iter().filter(move |cube| cube.optional == optional).map(|cube| name(cube.cell))
        };
        let kinds = self.kinds().iter().enumerate().filter(|(_, kind)| kind.max > 0 && !self.is_implied(kind));
        let mut items: Vec<String> = kinds.map(|(at, kind)| bounded(kind.min, kind.max, &piece_name(at))).collect();
        items.extend(optional(false));
        // With a limit, an optional cell is filled either by a piece or by a hole.
        let holes = self.hole_limit().filter(|&holes| (holes as usize) < self.target().optional_cells());
        match holes {
            Some(0) => {}
            Some(holes) => items.push(bounded(0, holes, "#hole")),
            None => items.extend(optional(true).next().map(|_| "|".to_owned())),
        }
        items.extend(optional(true));

        let mut out = self.dlx_comments(size) + &items.join(" ") + "\n";
        for placement in placements.all() {
            control.check()?;
            let kind = placements.orientation(placement).kind;
            let piece = (!self.is_implied(&self.kinds()[kind])).then(|| piece_name(kind));
            out +=
                &piece.into_iter().chain(placements.shape(placement).cells().map(name)).collect::<Vec<_>>().join(" ");
            out.push('\n');
            check_room([out.len() as i64])?;
        }
        out.extend(optional(true).filter(|_| holes > Some(0)).map(|cell| format!("#hole {cell}\n")));
        Ok(Written::new(out, []))
    }

    /// Copies of a single piece that fill the target need no item, and so no multiplicity.
    fn is_implied(&self, kind: &Kind) -> bool {
        let cubes = self.target().len() as u64;
        self.kinds().len() == 1
            && kind.max > 1
            && self.volume() == (cubes, cubes)
            && self.target().optional_cells() == 0
    }

    fn dlx_comments(&self, size: Cell) -> String {
        // The programs read a line into a buffer of fixed size.
        let short = |text: &str| one_line(text).chars().take(60).collect::<String>();
        let cells = if has_digits(size) { "x, y and z in digits 0-9a-zA-Z" } else { "its number, with z fastest" };
        let title = (!self.name.is_empty()).then(|| format!("| {}\n", short(&self.name)));
        let kinds = self.kinds().iter().enumerate().filter(|(_, kind)| !self.is_implied(kind));
        let pieces = kinds
            .map(|(at, kind)| format!("| {} is {}\n", piece_name(at), short(&self.pieces()[kind.members[0]].name)));
        title
            .into_iter()
            .chain([format!("| A cell of the {} box is named by {cells}\n", size.sides())])
            .chain(pieces)
            .collect()
    }
}

fn piece_name(kind: usize) -> String {
    format!("#{}", kind + 1)
}

fn has_digits(size: Cell) -> bool {
    (0..3).all(|axis| size[axis] as usize <= DIGITS.len())
}

fn cell_name(cell: Cell, size: Cell) -> String {
    match has_digits(size) {
        true => (0..3).map(|axis| char::from(DIGITS[cell[axis] as usize])).collect(),
        false => cell.index_in(size).unwrap_or_default().to_string(),
    }
}

fn bounded(min: u32, max: u32, name: &str) -> String {
    match (min, max) {
        (1, 1) => name.to_owned(),
        _ if min == max => format!("{max}|{name}"),
        _ => format!("{min}:{max}|{name}"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use crate::{Document, Solver};

    /// The covers of the matrix, found by trying every set of options.
    fn covers(dlx: &str) -> u128 {
        fn count(options: &[Vec<&str>], room: &mut HashMap<&str, (i32, i32)>) -> u128 {
            let Some((option, rest)) = options.split_first() else {
                return room.values().all(|&(min, _)| min <= 0).into();
            };
            let mut total = count(rest, room);
            if option.iter().all(|item| room[item].1 > 0) {
                for step in [-1, 1] {
                    for item in option {
                        let (min, max) = room.get_mut(*item).unwrap();
                        (*min, *max) = (*min + step, *max + step);
                    }
                    total += if step < 0 { count(rest, room) } else { 0 };
                }
            }
            total
        }
        let mut lines = dlx.lines().filter(|line| !line.starts_with("| "));
        let items = lines.next().unwrap();
        let (primary, secondary) = items.split_once(" | ").unwrap_or((items, ""));
        let mut room: HashMap<_, _> = secondary.split_whitespace().map(|item| (item, (0, 1))).collect();
        for item in primary.split(' ') {
            let (bounds, name) = item.split_once('|').unwrap_or(("1", item));
            let (min, max) = bounds.split_once(':').unwrap_or((bounds, bounds));
            room.insert(name, (min.parse().unwrap(), max.parse().unwrap()));
        }
        count(&lines.map(|line| line.split(' ').collect()).collect::<Vec<_>>(), &mut room)
    }

    #[test]
    fn the_covers_are_the_assemblies() {
        let mut solvable = 0;
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut cell = || rng.choice(['x', 'x', '+', '+', '.']).unwrap();
            let target =
                format!("x{}{}  x{}{}\nxx{}  {}{}{}", cell(), cell(), cell(), cell(), cell(), cell(), cell(), cell());
            let text = format!(
                "target = '''\n{target}'''\nmax_holes = {}\npiece = [{{ shape = \"x. x.\\nxx ..\", name = \"a\\nb\" }}, \
                {{ shape = 'xx', count = [{}, 2] }}, {{ shape = 'x', count = [0, {}] }}]",
                rng.u32(0..4),
                rng.u32(0..3),
                rng.u32(0..2)
            );
            let puzzle = Document::read(text.as_bytes()).unwrap().puzzle(0).unwrap();
            let expected = Solver::new(&puzzle).threads(1).count().unwrap().assemblies.fixed;
            assert_eq!(expected, covers(str::from_utf8(&puzzle.to_dlx().unwrap().bytes).unwrap()), "{text}");
            solvable += usize::from(expected != 0);
        }
        assert!(solvable > 20, "{solvable}");
    }

    #[test]
    fn cells_are_named_by_x_y_and_z() {
        let dlx = |text: &str| Document::read(text.as_bytes()).unwrap().puzzle(0).unwrap().to_dlx().unwrap().bytes;
        assert!(dlx("target\nx. x.\nxx ..\n\nx. x.\nxx ..").ends_with(b"\n#1 000 010 011 100\n#1 000 010 011 100\n"));
        assert!(dlx("target: 4x1\nrod x2\nxx").ends_with(b"\n000 100 200 300\n000 100\n100 200\n200 300\n"));
    }
}
