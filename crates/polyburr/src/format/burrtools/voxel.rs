//! A shape: one mark for each cell of its box, x fastest, each with its colour's number after it.

use super::xml::{DAMAGED, Element, escaped};
use crate::format::text::{characters, counted, quoted};
use crate::model::document::{Geometry, NamedShape};
use crate::model::{Cell, Cube, Diagnostic, Shape};

/// A shape that lies in a box from the origin, as BurrTools needs it.
pub struct Voxel {
    pub shape: Shape,
    pub frame: Cell,
}

/// `colours` is how many the file defines.
pub fn read(voxel: Element, colours: usize) -> Result<NamedShape, Diagnostic> {
    let [x, y, z] = ["x", "y", "z"].map(|side| voxel.required(side, 0..=i32::MAX));
    let frame = Some(Cell::new(x?, y?, z?)).filter(|frame| frame.volume() > 0).unwrap_or_default();
    Shape::check_size(frame).map_err(|error| voxel.source().place(voxel.tag(), error))?;
    let content = voxel.content().trim();
    let cubes = cubes(voxel, if frame.volume() == 0 && content == "0" { "" } else { content }, frame, colours)?;
    Ok(NamedShape {
        weight: voxel.number("weight", i32::MIN..=i32::MAX)?.unwrap_or(1),
        ..NamedShape::new(
            voxel.attribute("name").unwrap_or_default(),
            Geometry::Cubes { shape: Shape::new(cubes), frame },
        )
    })
}

fn cubes(voxel: Element, content: &str, frame: Cell, colours: usize) -> Result<Vec<Cube>, Diagnostic> {
    let volume = frame.volume() as usize;
    let wrong_count = |found: &str| voxel.error(format!("a shape of {} has {found}", frame.sides()));
    let mut cells: Vec<(u8, u8)> = Vec::with_capacity(volume.min(content.len()));
    for (at, byte) in content.bytes().enumerate() {
        let error = |cause: String| voxel.source().error(&content[at..], cause, DAMAGED);
        let has_room = cells.len() < volume;
        match (byte, cells.last_mut()) {
            (b'0'..=b'9', Some((b'_', _))) => {}
            (b'0'..=b'9', Some((_, colour))) => {
                *colour = colour.saturating_mul(10).saturating_add(byte - b'0');
                if usize::from(*colour) > colours {
                    return Err(error(format!(
                        "a cube has colour {colour}, but the file has {}",
                        counted(colours, "colour")
                    )));
                }
            }
            (b'_' | b'#' | b'+', _) if has_room => cells.push((byte, 0)),
            (b'_' | b'#' | b'+', _) => return Err(wrong_count("too many cells")),
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                let mark = characters(&content[at..]).next().unwrap_or_default();
                return Err(error(format!("{} has no meaning in a shape", quoted(mark))));
            }
        }
    }
    if cells.len() < volume {
        return Err(wrong_count(&format!("only {}", counted(cells.len(), "cell"))));
    }
    let cube = |cell: Cell| {
        let (mark, colour) = cells[((cell.z * frame.y + cell.y) * frame.x + cell.x) as usize];
        (mark != b'_').then_some(Cube { cell, colour, optional: mark == b'+' })
    };
    Ok(frame.box_cells().filter_map(cube).collect())
}

impl Voxel {
    /// Keeps the frame that the shape was drawn in, if it was drawn.
    pub fn new(geometry: &Geometry, stick_length: u32) -> Result<Self, Diagnostic> {
        let shape = geometry.shape(stick_length)?;
        let corner = shape.corner();
        Ok(match *geometry {
            Geometry::Cubes { frame, .. }
                if Shape::check_size(frame).is_ok() && (0..3).all(|axis| corner[axis] >= 0) =>
            {
                Self { shape, frame }
            }
            _ => Self { frame: shape.size(), shape: shape.at_origin() },
        })
    }

    pub fn element(&self, named_shape: &NamedShape) -> String {
        let Cell { x, y, z } = self.frame;
        let mut tag = format!(r#"<voxel x="{x}" y="{y}" z="{z}""#);
        if named_shape.weight != 1 {
            tag += &format!(r#" weight="{}""#, named_shape.weight);
        }
        tag += &match named_shape.geometry {
            Geometry::Stick(number) if named_shape.name.is_empty() => name_attribute(&number.to_string()),
            _ => name_attribute(&named_shape.name),
        };
        format!(r#"{tag} type="0">{}</voxel>"#, self.content())
    }

    fn content(&self) -> String {
        // BurrTools aborts on a shape without content.
        let mut content = String::from(if self.frame.volume() == 0 { "0" } else { "" });
        let reversed = |cell: Cell| Cell::new(cell.z, cell.y, cell.x);
        for cube in reversed(self.frame).box_cells().map(|cell| self.shape.cube_at(reversed(cell))) {
            content.push(cube.map_or('_', |cube| if cube.optional { '+' } else { '#' }));
            content.extend(cube.filter(|cube| cube.colour > 0).map(|cube| cube.colour.to_string()));
        }
        content
    }
}

/// Nothing for an empty name.
pub fn name_attribute(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!(r#" name="{}""#, escaped(name).replace(['\n', '\t'], " ")) }
}
