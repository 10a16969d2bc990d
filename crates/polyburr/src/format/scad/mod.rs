//! The pieces of an OpenSCAD source for puzzlecad. No code is run: what is not written out is refused.

mod joints;
mod plates;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use itertools::Itertools;

use super::builder::{Builder, check_copies};
use super::puzzlecad;
use super::text::{Source, counted, quoted};
use crate::model::document::{Entry, Geometry, NamedShape, Problem, check_cubes};
use crate::model::{Cell, Diagnostic, Document, Shape, burr};
use joints::Part;
use syntax::{Call, Program, Token, items};

type Tokens<'a> = &'a [Token<'a>];

/// The notes of a puzzle file may quote a source, in a string of several lines.
pub fn recognises(text: &str) -> bool {
    let is_code = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '*']);
        syntax::is_import(line) && line.contains(".scad>")
            || line.starts_with("burr_plate(")
            || line.starts_with("burr_piece(")
            || line.starts_with("module ") && line.ends_with('{')
            || line.starts_with("function ") && line.contains(") =")
    };
    text.lines()
        .filter(|line| !line.starts_with("//"))
        .take_while(|line| !line.contains("\"\"\"") && !line.contains("'''"))
        .any(is_code)
}

pub fn read(source: Source) -> Result<Document, Diagnostic> {
    let tokens = syntax::tokens(source)?;
    let program = Program::new(source, &tokens)?;
    let plates = plates::choose(source, &program)?;
    let variables = program.variables.iter().copied().into_group_map();
    let mut reader = Reader { source, variables, printed: Vec::new(), cubes: 0 };
    for &(call, code) in plates.taken.iter().flat_map(|plate| &plate.calls) {
        if let Some(code) = code {
            return Err(computed(source, code));
        }
        reader.call(call)?;
    }
    if reader.printed.is_empty() {
        let hint = "of an OpenSCAD source, polyburr reads the pieces that burr_plate or burr_piece is given";
        return Err(Diagnostic::new("no pieces were found").with_hint(hint));
    }

    let mut builder = Builder::new(source);
    if let Some(first) = plates.off.first() {
        let message = format!("pieces that the file does not print are left out: {}", plates::names(&plates.off));
        builder.warn(first.name, message, "take the * off each call that prints a part of your puzzle");
    }
    let solids = plates.taken.iter().filter(|plate| plate.has_solids).chain(&plates.solids).collect_vec();
    if let Some(first) = solids.first() {
        let message = format!("what is not a list of pieces is left out, in {}", plates::names(solids.iter().copied()));
        builder.warn(first.name, message, "the walls and openings of a box or a tray are then no part of the puzzle");
    }
    let parts =
        reader.printed.iter().filter(|printed| !printed.joints.is_empty()).map(|part| part.copies as usize).sum();
    let pieces = add_pieces(&mut builder, reader.printed)?;
    let joined = if parts > 0 {
        format!(", with {} put together by their joints", counted(parts, "part"))
    } else {
        String::new()
    };
    let reading = format!("{} for puzzlecad, from {}{joined}", counted(pieces, "piece"), plates::names(&plates.taken));
    Ok(Document { reading, ..builder.document })
}

/// Joins the parts, and adds the pieces in the order in which they start. Says how many there are.
fn add_pieces(builder: &mut Builder, printed: Vec<Printed>) -> Result<usize, Diagnostic> {
    let (mut pieces, jointed): (Vec<_>, Vec<_>) = printed.into_iter().partition(|printed| printed.joints.is_empty());
    let part = |printed: &Printed<'_>| printed.geometry.shape(burr::DEFAULT_LENGTH);
    let parts = jointed.iter().map(|printed| Ok(Part { shape: part(printed)?, joints: printed.joints.clone() }));
    let copies = jointed.iter().map(|printed| printed.copies).collect_vec();
    let joined = joints::join(builder.source, &parts.collect::<Result<Vec<_>, Diagnostic>>()?, &copies)?;
    for (copies, (first, shape)) in joined.into_iter().dedup_with_count() {
        let text = jointed[first].text;
        Shape::check_size(shape.size()).map_err(|error| builder.source.place(text, error))?;
        pieces.push(Printed { text, geometry: Geometry::of(shape), joints: Vec::new(), copies: copies as u32 });
    }
    pieces.sort_by_key(|piece| piece.text.as_ptr());
    let mut problem = Problem::default();
    for Printed { text, geometry, copies, .. } in pieces {
        let named_shape = builder.add_piece(text, NamedShape::new("", geometry))?;
        problem.entries.push(Entry { min: copies, max: copies, ..Entry::one(named_shape) });
    }
    let count = problem.entries.iter().map(|entry| entry.max as usize).fold(0, usize::saturating_add);
    builder.add_problem("", problem).map(|()| count)
}

fn computed(source: Source, code: &str) -> Diagnostic {
    let message = format!("the pieces are computed, by {}, and polyburr runs no code", quoted(code));
    source.unsupported(code, message, "write each piece out in a burr_plate, as strings or as a stick number")
}

/// One item of a plate: a piece, or with joints a part of one.
struct Printed<'a> {
    text: &'a str,
    geometry: Geometry,
    joints: Vec<joints::Joint<'a>>,
    copies: u32,
}

struct Reader<'a> {
    source: Source<'a>,
    /// Every value that is given to each name.
    variables: HashMap<&'a str, Vec<Tokens<'a>>>,
    printed: Vec<Printed<'a>>,
    cubes: usize,
}

impl<'a> Reader<'a> {
    fn call(&mut self, call: &Call<'a>) -> Result<(), Diagnostic> {
        let is_plate = call.name == "burr_plate";
        let specs = argument(call.arguments, 0, if is_plate { "burr_specs" } else { "burr_spec" });
        let specs = specs.ok_or_else(|| self.source.error(call.name, "this call has no pieces", "list them in it"))?;
        let specs = if is_plate { items(self.list(specs)?).collect() } else { vec![specs] };
        let copies = argument(call.arguments, 1, "num_copies").filter(|_| is_plate);
        let copies = copies.map_or(Ok(1), |copies| self.number(copies))?;
        check_copies(self.source, call.name, copies)?;
        for spec in specs.into_iter().filter(|_| copies > 0) {
            let text = spec[0].text;
            let (geometry, joints) = self.piece(spec).map_err(|error| self.source.place(text, error))?;
            self.cubes += geometry.cubes().max(1);
            check_cubes(self.cubes).map_err(|error| self.source.place(text, error))?;
            self.refuse_stretched(call, &geometry)?;
            self.printed.push(Printed { text, geometry, joints, copies });
        }
        Ok(())
    }

    fn piece(&self, spec: Tokens<'a>) -> Result<(Geometry, Vec<joints::Joint<'a>>), Diagnostic> {
        let layers = match self.value(spec) {
            [Token { text: "burr_stick", .. }, Token { text: "(", inside }] => {
                let number = argument(inside, 0, "kaenel_number").ok_or_else(|| computed(self.source, spec[0].text))?;
                let length =
                    argument(inside, 1, "length").map_or(Ok(burr::DEFAULT_LENGTH), |length| self.number(length))?;
                return Ok((Geometry::of(Shape::burr_stick(self.number(number)?, length)?), Vec::new()));
            }
            [Token { text: "[", inside }] => items(inside).map(|layer| self.string(layer)).collect::<Result<_, _>>()?,
            [Token { text, .. }] if text.starts_with('"') => vec![self.string(spec)?],
            _ => {
                let number = self.number(spec)?;
                return burr::check_number(number).map(|()| (Geometry::Stick(number), Vec::new()));
            }
        };
        let (geometry, notes) = puzzlecad::read(self.source, &layers)?;
        // puzzlecad takes the size from the first row and the first layer, and prints nothing beyond it.
        let first = layers.iter().find(|layer| !layer.starts_with('{')).copied().unwrap_or_default();
        let frame = |layer: &str| match puzzlecad::read(Source(""), &[layer]) {
            Ok((Geometry::Cubes { frame, .. }, _)) => frame,
            _ => Cell::default(),
        };
        let (width, depth) = (frame(first.split('|').next().unwrap_or(first)).x, frame(first).y);
        if geometry.shape(burr::DEFAULT_LENGTH)?.cells().any(|cell| cell.x >= width || cell.y >= depth) {
            let message = "this piece reaches beyond its first row or layer, where puzzlecad would cut it off";
            return Err(self.source.error(first, message, "fill those out with ."));
        }
        let joints = notes.into_iter().map(|(cell, note)| joints::read(self.source, cell, note)).flatten_ok();
        Ok((geometry, joints.collect::<Result<_, _>>()?))
    }

    /// A scale such as `[16, 16, 5.6]` only makes flat pieces thinner. Anything else is built of bricks.
    fn refuse_stretched(&self, call: &Call<'a>, geometry: &Geometry) -> Result<(), Diagnostic> {
        let own = argument(call.arguments, usize::MAX, "$burr_scale");
        // Scopes are not followed, so any scale that the file sets may be this call's.
        let others = self.variables.get("$burr_scale").filter(|_| own.is_none()).into_iter().flatten().copied();
        let is_flat = matches!(geometry, Geometry::Cubes { frame, .. } if frame.z == 1);
        for scale in own.into_iter().chain(others) {
            let [Token { text: text @ "[", inside }] = self.value(scale) else { continue };
            let sides = items(inside).map(|side| side.iter().map(|token| token.text).join(""));
            if !sides.take(if is_flat { 2 } else { 3 }).all_equal() {
                let hint = "polyburr solves puzzles made of cubes";
                return Err(self.source.unsupported(text, "at this scale the cells are not cubes", hint));
            }
        }
        Ok(())
    }

    /// The value of a variable that is given once, or else the tokens themselves.
    fn value(&self, tokens: Tokens<'a>) -> Tokens<'a> {
        let [name] = tokens else { return tokens };
        match self.variables.get(name.text).map(Vec::as_slice) {
            Some([value]) if !value.is_empty() => value,
            _ => tokens,
        }
    }

    fn literal<T>(&self, tokens: Tokens<'a>, read: impl Fn(&'a Token<'a>) -> Option<T>) -> Result<T, Diagnostic> {
        let value = self.value(tokens);
        let literal = if let [token] = value { read(token) } else { None };
        literal.ok_or_else(|| computed(self.source, value[0].text))
    }

    fn list(&self, tokens: Tokens<'a>) -> Result<Tokens<'a>, Diagnostic> {
        self.literal(tokens, |token| (token.text == "[").then_some(&token.inside[..]))
    }

    fn string(&self, tokens: Tokens<'a>) -> Result<&'a str, Diagnostic> {
        self.literal(tokens, |token| token.text.strip_prefix('"')?.strip_suffix('"'))
    }

    fn number(&self, tokens: Tokens<'a>) -> Result<u32, Diagnostic> {
        self.literal(tokens, |token| token.text.parse().ok())
    }
}

/// The argument with this name, or else the one in this position.
fn argument<'a>(arguments: Tokens<'a>, position: usize, name: &str) -> Option<Tokens<'a>> {
    let is_named = |item: &Tokens| item.get(1).is_some_and(|sign| sign.text == "=");
    let named = items(arguments).find(|item| is_named(item) && item[0].text == name && item.len() > 2);
    named.map(|item| &item[2..]).or_else(|| items(arguments).filter(|item| !is_named(item)).nth(position))
}
