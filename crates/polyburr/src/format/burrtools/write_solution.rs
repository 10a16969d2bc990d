//! Writes assemblies, and their moves as the tree of separations that BurrTools plays.

use std::collections::HashMap;

use super::slots::{Extent, FAR, TURNS};
use crate::format::written::check_room;
use crate::model::document::Problem;
use crate::model::{Cell, Diagnostic, Plan, Stored};

/// The slot and the position of a piece.
type Slot = (usize, Cell);

/// The moves of one part up to its separation.
struct Separation {
    /// The `pieces` and `state` elements.
    content: String,
    /// The pieces that leave and those that stay.
    sides: [Vec<usize>; 2],
}

/// `pieces` has the extent of each entry, and `origin` is the corner of the target.
pub fn write_all(out: &mut String, problem: &Problem, pieces: &[Extent], origin: Cell) -> Result<(), Diagnostic> {
    let slots: i64 = problem.entries.iter().map(|entry| i64::from(entry.max)).sum();
    *out += "   <solutions>\n";
    for (number, stored) in problem.stored.iter().enumerate() {
        check_room([out.len() as i64, 2 * slots])?;
        let (text, slots) = assembly(problem, stored, pieces, origin);
        *out += &format!("    <solution asmNum=\"{number}\" solNum=\"{number}\">\n     <assembly>{text}</assembly>\n");
        if let Some(plan) = &stored.plan {
            write_tree(out, separations(plan, &slots)?, slots.len());
        }
        *out += "    </solution>\n";
    }
    *out += "   </solutions>\n";
    Ok(())
}

/// The text of the assembly, and the slot of each piece.
fn assembly(problem: &Problem, stored: &Stored, pieces: &[Extent], origin: Cell) -> (String, Vec<Slot>) {
    let mut words: Vec<Vec<String>> = vec![Vec::new(); problem.entries.len()];
    let firsts =
        problem.entries.iter().scan(0, |next, entry| Some(std::mem::replace(next, *next + entry.max as usize)));
    let firsts: Vec<usize> = firsts.collect();
    let mut slots = Vec::new();
    for pose in &stored.poses {
        let position = origin + pose.corner - pieces[pose.entry].corner(pose.rotation);
        let turn = TURNS.iter().position(|&turn| turn == pose.rotation).unwrap_or(0);
        slots.push((firsts[pose.entry] + words[pose.entry].len(), position));
        words[pose.entry].push(format!("{} {} {} {turn}", position.x, position.y, position.z));
    }
    for (words, entry) in words.iter_mut().zip(&problem.entries) {
        words.resize(entry.max as usize, "x".to_owned());
    }
    (words.concat().join(" "), slots)
}

/// The separations, each under the pieces of its part.
fn separations(plan: &Plan, slots: &[Slot]) -> Result<HashMap<Vec<usize>, Separation>, Diagnostic> {
    let mut separations = HashMap::new();
    let (mut states, mut bytes) = (String::new(), 0);
    for stage in plan.stages(slots.len()) {
        let state = |shift: Cell| {
            let moved = |piece| if stage.next.moves(piece) { shift } else { Cell::default() };
            let position = |(&piece, &offset): (&usize, &Cell)| slots[piece].1 + offset + moved(piece);
            let list = |axis| spaced(stage.part.iter().zip(&stage.offsets).map(|piece| position(piece)[axis]));
            format!("     <state><dx>{}</dx><dy>{}</dy><dz>{}</dz></state>\n", list(0), list(1), list(2))
        };
        states += &state(Cell::default());
        check_room([bytes, states.len() as i64])?;
        if stage.next.separates() {
            let (count, list) = (stage.part.len(), spaced(stage.part.iter().map(|&piece| slots[piece].0)));
            let last = state(stage.next.direction * FAR);
            let content =
                format!("     <pieces count=\"{count}\">{list}</pieces>\n{}{last}", std::mem::take(&mut states));
            bytes += content.len() as i64;
            let sides = stage.part.iter().partition::<Vec<usize>, _>(|&&piece| stage.next.moves(piece)).into();
            separations.insert(stage.part, Separation { content, sides });
        }
    }
    Ok(separations)
}

fn write_tree(out: &mut String, mut separations: HashMap<Vec<usize>, Separation>, pieces: usize) {
    // A part to open, with its attribute, or `None` for an end tag.
    let mut pending = vec![Some(("", (0..pieces).collect::<Vec<_>>()))];
    while let Some(next) = pending.pop() {
        let Some((attribute, part)) = next else {
            *out += "     </separation>\n";
            continue;
        };
        if let Some(Separation { content, sides: [leaving, staying] }) = separations.remove(&part) {
            *out += &format!("     <separation{attribute}>\n{content}");
            pending.extend([None, Some((" type=\"left\"", staying)), Some((" type=\"removed\"", leaving))]);
        }
    }
}

fn spaced(numbers: impl Iterator<Item = impl ToString>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}
