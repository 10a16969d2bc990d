//! Writes a BurrTools file.

use std::collections::HashMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::slots::Extent;
use super::voxel::{Voxel, name_attribute};
use super::xml::escaped;
use super::{DESIGNER_LINE, NAME_LINE, write_solution};
use crate::format::text::one_line;
use crate::format::written::{Written, check_room};
use crate::model::document::{Entry, Geometry, Known, NamedShape, Problem};
use crate::model::{Cell, Diagnostic, Document, Rgb, burr};

impl Document {
    /// The document as a gzipped BurrTools file, with its solutions and their moves.
    ///
    /// # Errors
    /// If the file would be too large to read again.
    pub fn to_xmpuzzle(&self) -> Result<Written, Diagnostic> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        let bytes = gzip.write_all(xml(self)?.as_bytes()).and_then(|()| gzip.finish());
        let named_shapes = |has: fn(&NamedShape) -> bool| self.named_shapes.iter().any(has);
        let problems = |has: fn(&Problem) -> bool| self.problems.iter().any(has);
        let losses = [
            (named_shapes(|named_shape| named_shape.mark.is_some()), "marks"),
            (named_shapes(|named_shape| named_shape.display.is_some()), "display colours"),
            (problems(|problem| problem.known != Known::default()), "known answers"),
            (
                problems(|problem| problem.entries.iter().any(|entry| entry.placed)),
                "the places of pieces already in place (so BurrTools may find more solutions)",
            ),
        ];
        let bytes = bytes.map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(Written::new(bytes, self.unread.iter().map(|&what| (true, what)).chain(losses)))
    }
}

/// The shapes of the file: one for each named shape, then one more wherever a problem needs its own.
struct Shapes<'a> {
    named_shapes: &'a [NamedShape],
    /// The named shape and the stick length of each.
    list: Vec<(usize, u32)>,
    /// The shape for a named shape, a stick length, and how often the problem has used the named shape before.
    index: HashMap<(usize, u32, usize), usize>,
    taken: Vec<bool>,
}

impl Shapes<'_> {
    /// The shape of each entry. A stick is as long as the target needs, and BurrTools takes a shape
    /// only once in a problem.
    fn of(&mut self, problem: &Problem, stick_length: u32) -> Vec<usize> {
        let mut uses: HashMap<usize, usize> = HashMap::new();
        let shape = |&Entry { named_shape, .. }: &Entry| {
            let length =
                if let Geometry::Stick(_) = self.named_shapes[named_shape].geometry { stick_length } else { 0 };
            let uses = *uses.entry(named_shape).and_modify(|uses| *uses += 1).or_default();
            *self.index.entry((named_shape, length, uses)).or_insert_with(|| {
                let at =
                    if std::mem::replace(&mut self.taken[named_shape], true) { self.list.len() } else { named_shape };
                self.list.resize(self.list.len().max(at + 1), (named_shape, 0));
                self.list[at].1 = length;
                at
            })
        };
        problem.entries.iter().map(shape).collect()
    }
}

pub fn xml(document: &Document) -> Result<String, Diagnostic> {
    let named_shapes = &document.named_shapes[..];
    let list = (0..named_shapes.len()).map(|named_shape| (named_shape, burr::DEFAULT_LENGTH)).collect();
    let mut shapes = Shapes { named_shapes, list, index: HashMap::new(), taken: vec![false; named_shapes.len()] };
    let lengths: Vec<Option<u32>> =
        named_shapes.iter().map(|named_shape| stick_length(&named_shape.geometry)).collect();
    let length = |problem: &Problem| problem.target.and_then(|at| lengths[at]).unwrap_or(burr::DEFAULT_LENGTH);
    let ids: Vec<Vec<usize>> = document.problems.iter().map(|problem| shapes.of(problem, length(problem))).collect();
    check_room(shapes.list.iter().map(|&(named_shape, _)| 4 * named_shapes[named_shape].geometry.cubes() as i64))?;
    let voxels =
        shapes.list.iter().map(|&(named_shape, length)| Voxel::new(&named_shapes[named_shape].geometry, length));
    let voxels = voxels.collect::<Result<Vec<_>, _>>()?;
    check_room(voxels.iter().map(|voxel| voxel.frame.volume()))?;

    let mut out = String::from("<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n <gridType type=\"0\"/>\n <colors>\n");
    for Rgb([red, green, blue]) in colours(document, &voxels) {
        out += &format!("  <color red=\"{red}\" green=\"{green}\" blue=\"{blue}\"/>\n");
    }
    out += " </colors>\n <shapes>\n";
    for (voxel, &(named_shape, _)) in voxels.iter().zip(&shapes.list) {
        out += &format!("  {}\n", voxel.element(&named_shapes[named_shape]));
    }
    out += " </shapes>\n <problems>\n";
    let extents: Vec<Extent> = voxels.iter().map(|voxel| Extent::new(&voxel.shape, Cell::default())).collect();
    for (problem, ids) in document.problems.iter().zip(&ids) {
        write_problem(&mut out, problem, ids, &extents)?;
    }
    out += &format!(" </problems>\n <comment>{}</comment>\n</puzzle>\n", escaped(&comment(document)));
    check_room([out.len() as i64]).map(|()| out)
}

fn stick_length(target: &Geometry) -> Option<u32> {
    let Geometry::Cubes { shape, .. } = target else { return None };
    burr::target_length(shape)
}

/// A puzzle file may paint with colours that it never defines. BurrTools needs each.
fn colours(document: &Document, voxels: &[Voxel]) -> impl Iterator<Item = Rgb> {
    let painted = voxels.iter().flat_map(|voxel| voxel.shape.cubes()).map(|cube| cube.colour);
    let allowed =
        document.problems.iter().flat_map(|problem| &problem.allowed).map(|&(piece, target)| piece.max(target));
    let missing = document.colours.len() as u8 + 1..=painted.chain(allowed).max().unwrap_or(0);
    let invent = |number: u8| Rgb([211, 97, 41].map(|step| number.wrapping_mul(step)));
    document.colours.iter().copied().chain(missing.map(invent))
}

fn write_problem(out: &mut String, problem: &Problem, ids: &[usize], extents: &[Extent]) -> Result<(), Diagnostic> {
    // State 3 keeps solutions without claiming that they are all, or how many there are.
    let state = if problem.stored.is_empty() { 0 } else { 3 };
    let holes = problem.max_holes.map(|holes| format!(" maxHoles=\"{holes}\"")).unwrap_or_default();
    *out += &format!("  <problem{}{holes} state=\"{state}\">\n   <shapes>\n", name_attribute(&problem.name));
    out.extend(problem.entries.iter().zip(ids).map(|(entry, &id)| format!("    {}\n", entry_element(entry, id))));
    *out +=
        &format!("   </shapes>\n   <result id=\"{}\"/>\n   <bitmap>\n", problem.target.unwrap_or(u32::MAX as usize));
    for (piece, target) in &problem.allowed {
        *out += &format!("    <pair piece=\"{}\" result=\"{}\"/>\n", piece - 1, target - 1);
    }
    *out += "   </bitmap>\n";
    if let (Some(target), false) = (problem.target, problem.stored.is_empty()) {
        let pieces: Vec<Extent> = ids.iter().map(|&id| extents[id]).collect();
        write_solution::write_all(out, problem, &pieces, extents[target])?;
    }
    *out += "  </problem>\n";
    Ok(())
}

fn entry_element(entry: &Entry, id: usize) -> String {
    let tag = match (entry.min, entry.max) {
        (min, max) if min == max => format!("<shape id=\"{id}\" count=\"{max}\""),
        (min, max) => format!("<shape id=\"{id}\" min=\"{min}\" max=\"{max}\""),
    };
    match &entry.groups[..] {
        [] => format!("{tag}/>"),
        [only] if only.cap.is_none() => format!("{tag} group=\"{}\"/>", only.id),
        groups => {
            let children = groups
                .iter()
                .map(|group| format!("<group group=\"{}\" count=\"{}\"/>", group.id, group.cap.unwrap_or(entry.max)));
            format!("{tag}>{}</shape>", children.collect::<String>())
        }
    }
}

fn comment(document: &Document) -> String {
    let lines = [(NAME_LINE, &document.name), (DESIGNER_LINE, &document.designer)];
    let lines =
        lines.iter().filter(|(_, text)| !text.is_empty()).map(|(label, text)| format!("{label}{}\n", one_line(text)));
    lines.collect::<String>() + &document.notes
}
