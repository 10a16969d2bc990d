//! The rule colours of a document.

use super::state::EditorState;
use crate::model::document::Geometry;
use crate::model::{Diagnostic, Rgb, limits};
use crate::render::palette;

/// The first two stand out on light and dark pages, and from the first pieces' own colours.
const FIRST: [Rgb; 2] = [Rgb([0xD6, 0x28, 0x39]), Rgb([0x5B, 0x4B, 0xDB])];

impl EditorState {
    /// The look of every rule colour that is defined or in use.
    pub(super) fn colours(&self) -> Vec<Rgb> {
        let painted = self.document.named_shapes.iter().flat_map(|named_shape| match &named_shape.geometry {
            Geometry::Cubes { shape, .. } => shape.cubes(),
            Geometry::Stick(_) => &[],
        });
        let ruled = self.problem().allowed.iter().map(|&(piece, target)| piece.max(target));
        let last = painted.map(|cube| cube.colour).chain(ruled).max().unwrap_or(0);
        let given = &self.document.colours;
        given.iter().copied().chain((given.len() as u8 + 1..=last).map(usual_look)).collect()
    }

    pub(super) fn define_colours(&mut self, last: u8) -> Result<(), Diagnostic> {
        check_colour(last)?;
        let colours = &mut self.document.colours;
        colours.extend((colours.len() as u8 + 1..=last).map(usual_look));
        Ok(())
    }

    /// Wipes it from every shape and rule. Later colours keep their looks, and move up by one.
    pub(super) fn remove_colour(&mut self, colour: u8) -> Result<Vec<String>, Diagnostic> {
        let mut colours = self.colours();
        if !(1..=colours.len()).contains(&colour.into()) {
            return Err(Diagnostic::new("there is no such colour"));
        }
        colours.remove(usize::from(colour) - 1);
        self.document.colours = colours;
        let (renumbered, mut was_used) =
            (|old: u8| if old == colour { 0 } else { old - u8::from(old > colour) }, false);
        for named_shape in &mut self.document.named_shapes {
            if let Geometry::Cubes { shape, .. } = &mut named_shape.geometry {
                was_used |= shape.cubes().iter().any(|cube| cube.colour == colour);
                *shape = shape.clone().with_colours(|cell| renumbered(shape.colour(cell)));
            }
        }
        for problem in &mut self.document.problems {
            problem.allowed.retain(|&(piece, target)| piece != colour && target != colour);
            problem.allowed.iter_mut().for_each(|pair| *pair = (renumbered(pair.0), renumbered(pair.1)));
        }
        let note = "Its paint is wiped from every shape of the file. Undo brings it back.";
        Ok(was_used.then(|| note.to_owned()).into_iter().collect())
    }
}

fn usual_look(colour: u8) -> Rgb {
    FIRST.get(usize::from(colour) - 1).copied().unwrap_or_else(|| palette::of_rule(colour))
}

pub fn check_colour(colour: u8) -> Result<(), Diagnostic> {
    match (1..=limits::COLOURS).contains(&colour) {
        true => Ok(()),
        false => Err(Diagnostic::new(format!("rule colours run from 1 to {}", limits::COLOURS))),
    }
}
