//! Reads the shapes and problems of a BurrTools file.

use super::read_solution::Layout;
use super::slots::Extent;
use super::xml::{Element, Tree};
use super::{DESIGNER_LINE, NAME_LINE, voxel};
use crate::format::builder::Builder;
use crate::format::text::{Source, counted, quoted};
use crate::model::document::{Entry, Geometry, Problem};
use crate::model::{Cell, Diagnostic, Document, Group, Rgb, limits};

const OTHER_GRIDS: [&str; 4] = ["triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];
const ELEMENTS: &str = "puzzle gridType colors color shapes voxel problems problem shape group result bitmap pair \
    comment assembler solutions solution assembly separation separationInfo pieces state dx dy dz";
const MOST_STORED_PIECES: usize = 4_000_000;
/// Far beyond any real position, and far from overflow.
pub const REACH: i32 = 10_000_000;

pub fn read(source: Source) -> Result<Document, Diagnostic> {
    let tree = Tree::parse(source)?;
    let root = tree.root();
    check_kind(root)?;
    let mut builder = Builder::new(source);
    builder.document.colours = colours(root)?;
    // Of each shape: its extent from the origin, for a target, and from its hotspot, for a piece.
    let mut extents = Vec::new();
    for element in root.list("shapes", "voxel") {
        check_grid(element)?;
        let named_shape = voxel::read(element, builder.document.colours.len())?;
        if let Geometry::Cubes { shape, .. } = &named_shape.geometry {
            extents.push((shape.corner(), Extent::new(shape, hotspot(element)?)));
        }
        builder.add(element.tag(), named_shape)?;
    }
    let mut room = MOST_STORED_PIECES;
    for element in root.list("problems", "problem") {
        let mut problem = problem(element, extents.len())?;
        read_solutions(&mut builder, element, &mut problem, &extents, &mut room);
        warn_of_placeholder(&mut builder, element, &problem);
        builder.add_problem(element.tag(), problem)?;
    }
    let mut document = builder.document;
    let comment = root.child("comment").map(Element::text).unwrap_or_default();
    let (name, rest) = split_line(&comment, NAME_LINE);
    let (designer, notes) = split_line(rest, DESIGNER_LINE);
    [document.name, document.designer, document.notes] = [name, designer, notes].map(str::to_owned);
    let [shapes, problems] = [counted(extents.len(), "shape"), counted(document.problems.len(), "problem")];
    document.reading = format!("a BurrTools file with {shapes} and {problems}");
    document.unread = unread(&tree);
    Ok(document)
}

fn check_kind(root: Element) -> Result<(), Diagnostic> {
    let error = |message: String, hint| Err(root.source().error(root.tag(), message, hint));
    if root.name() != "puzzle" {
        return error(
            format!("this XML is no puzzle: it starts with {}", quoted(root.name())),
            "a BurrTools file starts with <puzzle>",
        );
    }
    match root.number("version", 1..=u32::MAX)? {
        Some(version @ 3..) => {
            error(format!("the BurrTools file is of version {version}"), "polyburr reads versions 1 and 2")
        }
        _ => root.children("gridType").try_for_each(check_grid),
    }
}

fn check_grid(element: Element) -> Result<(), Diagnostic> {
    let Some(other) = element.number("type", 0..=usize::MAX)?.and_then(|grid| grid.checked_sub(1)) else {
        return Ok(());
    };
    let grid = OTHER_GRIDS.get(other).map_or(format!("unknown type {}", other + 1), |&name| name.to_owned());
    Err(element.source().error(
        element.tag(),
        format!("the puzzle is on a grid of {grid}"),
        "polyburr solves puzzles made of cubes only",
    ))
}

fn colours(root: Element) -> Result<Vec<Rgb>, Diagnostic> {
    if let Some(extra) = root.list("colors", "color").nth(limits::COLOURS.into()) {
        return Err(extra.error(format!("there are more than {} colours", limits::COLOURS)));
    }
    let colour = |element: Element| {
        let [red, green, blue] = ["red", "green", "blue"].map(|key| element.required(key, 0..=u8::MAX));
        Ok(Rgb([red?, green?, blue?]))
    };
    root.list("colors", "color").map(colour).collect()
}

fn hotspot(voxel: Element) -> Result<Cell, Diagnostic> {
    let [x, y, z] = ["hx", "hy", "hz"].map(|key| voxel.number(key, -REACH..=REACH).map(Option::unwrap_or_default));
    Ok(Cell::new(x?, y?, z?))
}

fn problem(element: Element, shapes: usize) -> Result<Problem, Diagnostic> {
    let pair = |pair: Element| {
        let [piece, target] = ["piece", "result"].map(|key| pair.required(key, 0..=limits::COLOURS - 1));
        Ok((piece? + 1, target? + 1))
    };
    // BurrTools writes an id out of range for a problem without a target.
    let target = element.child("result").map(|result| result.required("id", i64::MIN..=i64::MAX)).transpose()?;
    Ok(Problem {
        name: element.attribute("name").unwrap_or_default(),
        target: target.and_then(|id| usize::try_from(id).ok()).filter(|&id| id < shapes),
        entries: element.list("shapes", "shape").map(|shape| entry(shape, shapes)).collect::<Result<_, _>>()?,
        allowed: element.list("bitmap", "pair").map(pair).collect::<Result<_, Diagnostic>>()?,
        max_holes: element.number("maxHoles", 0..=u32::MAX)?.filter(|&holes| holes < u32::MAX),
        ..Problem::default()
    })
}

fn entry(element: Element, shapes: usize) -> Result<Entry, Diagnostic> {
    let named_shape = element.required("id", 0..=usize::MAX)?;
    if named_shape >= shapes {
        let has = counted(shapes, "shape");
        return Err(
            element.error(format!("a problem uses shape {named_shape}, counted from 0, but the file has {has}"))
        );
    }
    let [count, min, max] = ["count", "min", "max"].map(|key| element.number(key, 0..=limits::COPIES));
    let (min, max) = match (count?, min?, max?) {
        (Some(count), None, None) => (count, count),
        (None, Some(min), Some(max)) if min <= max => (min, max),
        _ => return Err(element.error("a piece needs either a count, or a min and a max that is no smaller")),
    };
    let whole = element.number("group", 0..=u32::MAX)?.map(|id| Ok(Group { id, cap: None }));
    let capped = element.children("group").map(|group| {
        Ok(Group { id: group.required("group", 0..=u32::MAX)?, cap: Some(group.required("count", 0..=u32::MAX)?) })
    });
    let mut groups: Vec<Group> = whole.into_iter().chain(capped).collect::<Result<_, Diagnostic>>()?;
    groups.retain(|group| group.id > 0);
    Ok(Entry { named_shape, min, max, groups, placed: false })
}

/// A solution can outlive an edit of its puzzle, so a faulty one is no reason to refuse the file.
fn read_solutions(
    builder: &mut Builder,
    element: Element,
    problem: &mut Problem,
    extents: &[(Cell, Extent)],
    room: &mut usize,
) {
    let Some(target) = problem.target else { return };
    let layout = Layout::new(&problem.entries, target, extents);
    let mut fault = None;
    for solution in element.list("solutions", "solution") {
        match layout.read(solution, room) {
            Ok(stored) => problem.stored.push(stored),
            Err(cause) => _ = fault.get_or_insert((solution, cause)),
        }
    }
    if let Some((solution, cause)) = fault {
        builder.warn(solution.tag(), format!("a stored solution is skipped: {cause}"), "solving does not need it");
    }
}

fn warn_of_placeholder(builder: &mut Builder, element: Element, problem: &Problem) {
    let cubes = |named_shape: usize| builder.document.named_shapes[named_shape].geometry.cubes();
    if problem.target.map(cubes) == Some(1) && problem.named_shapes().any(|named_shape| cubes(named_shape) > 1) {
        let message = "this problem's target is a single cube, which looks like a placeholder".to_owned();
        builder.warn(element.tag(), message, "give the real one with --target");
    }
}

/// The rest of the first line, if that starts with `label`, and the text after it.
fn split_line<'a>(text: &'a str, label: &str) -> (&'a str, &'a str) {
    let split = text.strip_prefix(label).and_then(|rest| rest.split_once('\n'));
    split.filter(|(line, _)| !line.is_empty()).unwrap_or(("", text))
}

fn unread(tree: &Tree) -> Vec<&'static str> {
    let known: Vec<&str> = ELEMENTS.split_whitespace().collect();
    let what = |element: Element| match element.name() {
        "problem" => element.attribute("assemblies").map(|_| "BurrTools' statistics"),
        "voxel" => hotspot(element).is_ok_and(|hotspot| hotspot != Cell::default()).then_some("hotspots"),
        "comment" => element.attribute("popup").map(|_| "the setting that shows the comment on opening"),
        "assembler" => Some("the state of a paused search"),
        "separationInfo" => Some("stored levels"),
        name => (!known.contains(&name)).then_some("unknown elements"),
    };
    let kinds: std::collections::BTreeSet<_> = tree.elements().filter_map(what).collect();
    kinds.into_iter().collect()
}
