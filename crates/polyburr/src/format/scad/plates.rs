//! Which calls of a source print the pieces of its puzzle.
//!
//! A source is a set of plates to print, usually a module each, and all switched off with `*`. What is switched on
//! is the puzzle. If nothing is, all the plates are, unless their names suggest that some replace others.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::syntax::{Call, Program, too_deep};
use crate::format::text::{Source, listed};
use crate::model::{Diagnostic, ordered_by_key};

/// These move or colour their children, and leave their shapes alone.
const NEUTRAL: [&str; 8] =
    ["translate", "rotate", "render", "color", "union", "echo", "assert", "require_puzzlecad_version"];
/// Words in the name of a plate that is one of several to choose from.
const CHOICES: [&str; 6] = ["version", "variant", "option", "alternate", "alternative", "burr"];
const MOST_DEPTH: usize = 200;
const MOST_CALLS: usize = 1_000_000;

/// What one statement of the file prints.
pub struct Plate<'a> {
    pub name: &'a str,
    is_off: bool,
    /// Each `burr_plate` or `burr_piece`, with the code around it that would change its pieces, if any.
    pub calls: Vec<(&'a Call<'a>, Option<&'a str>)>,
    /// It prints something that is no list of pieces, such as a box.
    pub has_solids: bool,
}

pub struct Plates<'a> {
    pub taken: Vec<Plate<'a>>,
    /// Those with pieces that are switched off where others are on, or never called.
    pub off: Vec<Plate<'a>>,
    /// Those without pieces.
    pub solids: Vec<Plate<'a>>,
}

pub fn choose<'a>(source: Source, program: &'a Program<'a>) -> Result<Plates<'a>, Diagnostic> {
    if let Some(again) = program.modules.iter().map(|module| module.name).duplicates().next() {
        return Err(source.unsupported(again, "two modules have this name", "rename one of them"));
    }
    let modules = program.modules.iter().map(|module| (module.name, module)).collect();
    let mut walk = Walk { source, modules, used: HashSet::new(), plates: Vec::new(), calls: 0 };
    program.calls.iter().try_for_each(|call| walk.plate(call, call.is_off))?;
    // A module that nothing calls counts only where nothing else has pieces. Those that others call come last.
    let called = walk.plates.iter().filter(|plate| !plate.calls.is_empty()).count();
    let named: HashSet<&str> =
        program.modules.iter().flat_map(|module| &module.children).map(|call| call.name).collect();
    for module in ordered_by_key(&program.modules, |module| named.contains(module.name)) {
        if !walk.used.contains(module.name) && module.arguments.is_empty() {
            walk.plate(module, true)?;
        }
    }
    let (mut pieces, mut solids): (Vec<_>, Vec<_>) = walk.plates.into_iter().partition(|plate| !plate.calls.is_empty());
    solids.retain(|plate| plate.has_solids);
    let unused = pieces.split_off(if called > 0 { called } else { pieces.len() });
    let (mut off, mut taken): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|plate| plate.is_off);
    if taken.is_empty() {
        refuse_choices(source, &off)?;
        taken.append(&mut off);
    }
    off.extend(unused);
    Ok(Plates { taken, off, solids })
}

/// `pieces_1` and `pieces_2` go together, as do `frame` and `key`. `key` and `curved_key` may not.
fn refuse_choices(source: Source, plates: &[Plate]) -> Result<(), Diagnostic> {
    let words = |name: &str| {
        let words = name.split(|c: char| !c.is_alphabetic()).map(|word| word.trim_end_matches('s').to_lowercase());
        words.filter(|word| !word.is_empty()).collect_vec()
    };
    let series = plates.iter().map(|plate| words(plate.name)).unique();
    let uses = series.flat_map(|words| words.into_iter().unique()).counts();
    let is_choice = |word: &String| uses[word] > 1 || CHOICES.contains(&word.as_str());
    let Some(first) = plates.iter().find(|plate| plates.len() > 1 && words(plate.name).iter().any(is_choice)) else {
        return Ok(());
    };
    let message = format!("every plate is switched off, and some may replace others: {}", names(plates));
    Err(source.error(first.name, message, "take the * off each call that prints a part of your puzzle"))
}

pub fn names<'a>(plates: impl IntoIterator<Item = &'a Plate<'a>>) -> String {
    const MOST: usize = 12;
    let mut names = plates.into_iter().map(|plate| plate.name).unique().take(MOST + 1).collect_vec();
    names.iter_mut().skip(MOST).for_each(|name| *name = "more");
    listed(&names)
}

struct Walk<'s, 'a> {
    source: Source<'s>,
    modules: HashMap<&'a str, &'a Call<'a>>,
    used: HashSet<&'a str>,
    plates: Vec<Plate<'a>>,
    calls: usize,
}

impl<'a> Walk<'_, 'a> {
    fn plate(&mut self, call: &'a Call<'a>, is_off: bool) -> Result<(), Diagnostic> {
        let mut plate = Plate { name: call.name, is_off, calls: Vec::new(), has_solids: false };
        match self.modules.get(call.name) {
            Some(&module) if std::ptr::eq(module, call) => self.children(module, None, &mut plate, 0),
            _ => self.call(call, None, &mut plate, 0),
        }?;
        self.plates.push(plate);
        Ok(())
    }

    fn call(
        &mut self,
        call: &'a Call<'a>,
        code: Option<&'a str>,
        plate: &mut Plate<'a>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        self.calls += 1;
        if depth > MOST_DEPTH || self.calls > MOST_CALLS {
            return Err(too_deep(self.source, call.name));
        }
        let changed = code.or(Some(call.name));
        if let Some(&module) = self.modules.get(call.name) {
            self.used.insert(call.name);
            self.children(module, if module.arguments.is_empty() { code } else { changed }, plate, depth)?;
        } else if matches!(call.name, "burr_plate" | "burr_piece") {
            plate.calls.push((call, code));
        } else if NEUTRAL.contains(&call.name) {
            return self.children(call, code, plate, depth);
        } else {
            plate.has_solids |= call.children.is_empty();
        }
        self.children(call, changed, plate, depth)
    }

    fn children(
        &mut self,
        call: &'a Call<'a>,
        code: Option<&'a str>,
        plate: &mut Plate<'a>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        call.children
            .iter()
            .filter(|child| !child.is_off)
            .try_for_each(|child| self.call(child, code, plate, depth + 1))
    }
}
