//! Changes to a TOML tree that leave its comments and layout alone. They know nothing of puzzles.
//!
//! A table is an `Item`, so that it may be written in any way: under a header, inline or with dotted keys.

use toml_edit::{Array, ArrayOfTables, Decor, InlineTable, Item, Key, RawString, Table, Value};

/// Gives a key a value, which takes over the comments of the one before.
pub fn set(table: &mut Item, key: &str, mut item: Item) {
    let Some(table) = table.as_table_like_mut() else { return };
    match &mut item {
        Item::Value(value) => value.decor_mut().clear(),
        Item::Table(new) => new.set_position(None),
        _ => {}
    }
    match (table.get_mut(key), item) {
        (Some(Item::Value(old)), Item::Value(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, item) => {
            table.remove(key);
            // The space before the brace of an inline table would now come before a comma.
            for value in table.iter_mut().filter_map(|(_, item)| item.as_value_mut()) {
                if suffix(value.decor()) == " " {
                    *value.decor_mut() = Decor::new(prefix(value.decor()), "");
                }
            }
            table.insert(key, item);
        }
    }
}

pub fn remove(table: &mut Item, key: &str) -> Option<(Key, Item)> {
    let table = table.as_table_like_mut()?;
    Some((table.key(key)?.clone(), table.remove(key)?))
}

/// Keeps the key's place, its value and its comments.
pub fn rename(table: &mut Item, from: &str, to: &str) {
    for name in keys(table) {
        let Some((key, item)) = remove(table, &name) else { continue };
        let key = if name == from { Key::new(to).with_leaf_decor(key.leaf_decor().clone()) } else { key };
        put(table, &key, item);
    }
}

/// Moves some keys to another table, with their comments unless a table is inline.
pub fn transfer(from: &mut Item, to: &mut Item, is_moved: impl Fn(&str) -> bool) {
    for name in keys(from).iter().filter(|name| is_moved(name)) {
        match remove(from, name) {
            Some((key, item)) if from.is_table() && to.is_table() => put(to, &key, item),
            Some((_, item)) => set(to, name, item),
            None => {}
        }
    }
}

pub fn keys(table: &Item) -> Vec<String> {
    table.as_table_like().into_iter().flat_map(|table| table.iter()).map(|(key, _)| key.to_owned()).collect()
}

fn put(table: &mut Item, key: &Key, item: Item) {
    table.as_table_like_mut().into_iter().zip([item]).for_each(|(table, item)| {
        table.entry_format(key).or_insert(item);
    });
}

/// Whether there is a comment above the key, or after its value.
pub fn has_comment(table: &Item, key: &str) -> bool {
    let Some((key, Item::Value(value))) = table.as_table_like().and_then(|table| table.get_key_value(key)) else {
        return false;
    };
    prefix(key.leaf_decor()).contains('#') || suffix(value.decor()).contains('#')
}

/// The tables of a list. A lone table is a list of one.
pub fn tables(list: Option<&Item>) -> Vec<Item> {
    match list {
        Some(Item::ArrayOfTables(list)) => list.iter().cloned().map(Item::Table).collect(),
        Some(Item::Value(Value::Array(list))) => list.iter().cloned().map(Item::Value).collect(),
        lone => lone.cloned().into_iter().collect(),
    }
}

/// A list of tables that is being changed.
pub struct List {
    /// In their new order. A new one is empty.
    pub tables: Vec<Item>,
    /// Comments that were not about the deleted table below them, and that have no table left to stand above.
    pub strays: String,
    /// An inline list without its tables.
    brackets: Option<Array>,
    is_lone: bool,
}

impl List {
    /// `origins` has, for each table of the new list, its index in the old one.
    pub fn new(parent: &Item, key: &str, origins: &[Option<usize>]) -> Self {
        let item = parent.get(key);
        let mut old = tables(item);
        let is_unchanged = origins.iter().copied().eq((0..old.len()).map(Some));
        let is_lone = is_unchanged && item.is_some_and(Item::is_table_like);
        let is_inline = parent.is_value() || item.is_some_and(Item::is_value);
        let mut brackets = is_inline.then(|| item.and_then(Item::as_array).cloned().unwrap_or_default());
        let (tables, strays) = match &mut brackets {
            _ if is_unchanged => (old, String::new()),
            Some(brackets) => (rearrange_inline(brackets, old, origins), String::new()),
            None => {
                let strays = pass_on_comments(&mut old, origins);
                (pick(old, origins, || Table::new().into()), strays)
            }
        };
        Self { tables, strays, brackets, is_lone }
    }

    /// Puts the list in its parent, and gives the stray comments.
    pub fn store(mut self, parent: &mut Item, key: &str) -> String {
        let list: Item = match self.brackets {
            _ if self.is_lone => self.tables.remove(0),
            Some(mut array) => {
                let (trailing, has_comma) = (array.trailing().clone(), array.trailing_comma());
                array.clear();
                for mut table in self.tables.into_iter().filter_map(|table| table.into_value().ok()) {
                    table.as_inline_table_mut().into_iter().for_each(|table| table.set_dotted(false));
                    array.push_formatted(table);
                }
                array.set_trailing(trailing);
                array.set_trailing_comma(has_comma);
                Value::from(array).into()
            }
            None => {
                let tables = self.tables.into_iter().filter_map(|table| table.into_table().ok());
                let mut list: ArrayOfTables = tables.collect();
                list.iter_mut().for_each(|table| table.set_dotted(false));
                list.into()
            }
        };
        match parent.get(key).map(Item::type_name) {
            Some(old) if old == list.type_name() => parent[key] = list,
            None if tables(Some(&list)).is_empty() => {}
            _ => set(parent, key, list),
        }
        self.strays
    }
}

fn pick<T>(old: Vec<T>, origins: &[Option<usize>], new: impl Fn() -> T) -> Vec<T> {
    let mut old: Vec<Option<T>> = old.into_iter().map(Some).collect();
    origins.iter().map(|origin| origin.and_then(|at| old.get_mut(at)?.take()).unwrap_or_else(&new)).collect()
}

/// Comments that a blank line parts from a deleted table go to the next table that stays. Gives those left over.
fn pass_on_comments(tables: &mut [Item], origins: &[Option<usize>]) -> String {
    let kept: std::collections::HashSet<_> = origins.iter().flatten().collect();
    let mut strays = String::new();
    for (at, table) in tables.iter_mut().filter_map(Item::as_table_mut).enumerate() {
        let above = prefix(table.decor());
        if !kept.contains(&at) {
            strays += detached(above);
        } else if !strays.is_empty() {
            let above = std::mem::take(&mut strays) + "\n" + above.trim_start_matches('\n');
            table.decor_mut().set_prefix(above);
        }
    }
    strays
}

/// The start of some comments and blank lines, up to the last comment that has a blank line below it.
pub fn detached(comments: &str) -> &str {
    let lines: Vec<&str> = comments.split_inclusive('\n').collect();
    let last = lines.windows(2).rposition(|pair| pair[0].contains('#') && pair[1].trim_matches([' ', '\t']) == "\n");
    &comments[..last.map_or(0, |last| lines[..=last].iter().map(|line| line.len()).sum())]
}

/// A comment at the end of a table's line goes with that table, though the parser gives it to whatever follows.
fn rearrange_inline(brackets: &mut Array, old: Vec<Item>, origins: &[Option<usize>]) -> Vec<Item> {
    let mut old: Vec<Value> = old.into_iter().filter_map(|table| table.into_value().ok()).collect();
    let mut gaps: Vec<String> = old.iter().map(|table| prefix(table.decor()).to_owned()).collect();
    let mut end = raw(Some(brackets.trailing())).to_owned();
    match old.last_mut().filter(|_| !brackets.trailing_comma()) {
        // A lone table has no brackets, and what is around it stays around the list.
        Some(lone) if brackets.is_empty() => (*lone.decor_mut(), gaps[0]) = (Decor::default(), String::new()),
        Some(last) => {
            end.insert_str(0, suffix(last.decor()));
            last.decor_mut().set_suffix("");
        }
        None => {}
    }
    gaps.push(end);
    // Each gap is the end of one line, and then the lines that lead up to the next table.
    let (remarks, leads): (Vec<&str>, Vec<&str>) =
        gaps.iter().map(|gap| gap.find('\n').map_or(("", gap.as_str()), |at| gap.split_at(at))).unzip();
    let indent = leads[..old.len()].iter().rev().find_map(|lead| lead.rfind('\n').map(|at| &lead[at..]));
    let joined = |remark: &str, lead: &str| match lead.starts_with('\n') || remark.is_empty() {
        true => [remark, lead].concat(),
        false => [remark, indent.unwrap_or("\n")].concat(),
    };
    let mut tables = pick(old, origins, || InlineTable::new().into());
    let mut remark = remarks[0];
    for (at, (table, origin)) in tables.iter_mut().zip(origins).enumerate() {
        let on_same_line = if at == 0 && !leads[0].contains('\n') { leads[0] } else { " " };
        let lead = origin.map_or(indent, |old| Some(leads[old]).filter(|lead| lead.contains('\n')));
        table.decor_mut().set_prefix(joined(remark, lead.unwrap_or(on_same_line)));
        remark = origin.map_or("", |old| remarks[old + 1]);
    }
    brackets.set_trailing(joined(remark, leads[leads.len() - 1]));
    tables.into_iter().map(Item::Value).collect()
}

/// Tables are printed by their positions in the old file. This raises those as far as needed for each table to
/// follow its parent, and all of the table before it in a list. Gives the last position within `table`.
pub fn settle(table: &mut Table, earliest: isize) -> isize {
    let position = table.position().unwrap_or(earliest).max(earliest);
    table.set_position(Some(position));
    let last_within = |(_, item): (_, &mut Item)| match item {
        Item::Table(child) => settle(child, position),
        Item::ArrayOfTables(list) => list.iter_mut().fold(position, |earliest, child| settle(child, earliest)),
        _ => position,
    };
    table.iter_mut().map(last_within).fold(position, isize::max)
}

fn prefix(decor: &Decor) -> &str {
    raw(decor.prefix())
}

fn suffix(decor: &Decor) -> &str {
    raw(decor.suffix())
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
