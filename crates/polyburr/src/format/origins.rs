//! Which shape, piece or problem of a file each one of an edited document was.
//!
//! This is a guess from likeness. It decides which comments and unknown parts go with what, and never what the
//! rewritten file means.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::Document;
use crate::model::document::{Geometry, NamedShape, Problem};

/// For each item of a new list, the index that it had in the old one. No index comes twice.
pub type Origins = Vec<Option<usize>>;

/// An old document and a new one.
pub struct Versions<'a> {
    pub old: &'a Document,
    pub new: &'a Document,
    old_shapes: Vec<Look<'a>>,
    new_shapes: Vec<Look<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look<'a> {
    name: &'a str,
    /// A hash of all else that tells it from others.
    body: u64,
}

impl<'a> Versions<'a> {
    pub fn new(old: &'a Document, new: &'a Document) -> Self {
        let [old_shapes, new_shapes] = [old, new].map(|document| document.named_shapes.iter().map(shape).collect());
        Self { old, new, old_shapes, new_shapes }
    }

    /// Shapes that look alike are told apart by the pieces and targets that they are.
    pub fn shapes(&self) -> Origins {
        let mut pairs = Pairs::new(&self.old_shapes, &self.new_shapes);
        for (origin, new) in self.problems().into_iter().zip(&self.new.problems) {
            let Some(old) = origin.map(|at| &self.old.problems[at]) else { continue };
            let entries = self.entries(old, new).into_iter().zip(&new.entries);
            let pieces = entries.filter_map(|(at, new)| Some((old.entries[at?].named_shape, new.named_shape)));
            old.target.zip(new.target).into_iter().chain(pieces).for_each(|(old, new)| pairs.join_if_alike(new, old));
        }
        pairs.finish()
    }

    pub fn problems(&self) -> Origins {
        origins(&problems(self.old, &self.old_shapes), &problems(self.new, &self.new_shapes))
    }

    pub fn entries(&self, old: &Problem, new: &Problem) -> Origins {
        origins(&entries(old, &self.old_shapes), &entries(new, &self.new_shapes))
    }
}

/// For a list whose items are known by their number.
pub fn by_number(old: usize, new: usize) -> Origins {
    (0..new).map(|at| (at < old).then_some(at)).collect()
}

fn shape(NamedShape { name, mark, geometry, .. }: &NamedShape) -> Look<'_> {
    match geometry {
        Geometry::Cubes { shape, .. } => Look::new(name, (mark, shape)),
        Geometry::Stick(number) => Look::new(name, (mark, number)),
    }
}

fn entries<'a>(problem: &Problem, shapes: &[Look<'a>]) -> Vec<Look<'a>> {
    let looks = problem.entries.iter().map(|entry| (shapes[entry.named_shape], entry.min, entry.max, &entry.groups));
    looks.map(|(shape, min, max, groups)| Look::new(shape.name, (shape.body, min, max, groups))).collect()
}

fn problems<'a>(document: &'a Document, shapes: &[Look]) -> Vec<Look<'a>> {
    let look = |problem: &'a Problem| {
        let pieces: Vec<u64> = entries(problem, shapes).iter().map(|entry| entry.body).collect();
        let allowed: BTreeSet<_> = problem.allowed.iter().collect();
        Look::new(&problem.name, (problem.target.map(|at| shapes[at].body), pieces, allowed, problem.max_holes))
    };
    document.problems.iter().map(look).collect()
}

impl<'a> Look<'a> {
    fn new(name: &'a str, body: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        body.hash(&mut hasher);
        Self { name, body: hasher.finish() }
    }
}

fn origins(old: &[Look], new: &[Look]) -> Origins {
    Pairs::new(old, new).finish()
}

struct Pairs<'a> {
    old: &'a [Look<'a>],
    new: &'a [Look<'a>],
    origins: Origins,
    /// The old items that are no origin yet.
    free: BTreeSet<usize>,
}

impl<'a> Pairs<'a> {
    fn new(old: &'a [Look], new: &'a [Look]) -> Self {
        Self { old, new, origins: vec![None; new.len()], free: (0..old.len()).collect() }
    }

    /// Pairs the items that are unchanged, then those that were renamed, then those that kept their name, and at
    /// last those that only kept their place.
    fn finish(mut self) -> Origins {
        if self.old.len() == self.new.len() {
            (0..self.new.len()).for_each(|at| self.join_if_alike(at, at));
        }
        self.join_by(Some);
        self.join_by(|look| Some(look.body));
        self.join_by(|look| Some(look.name).filter(|name| !name.is_empty()));
        self.join_by_place();
        self.origins
    }

    fn join_if_alike(&mut self, new: usize, old: usize) {
        if self.origins[new].is_none() && self.old[old] == self.new[new] {
            self.join(new, old);
        }
    }

    fn join(&mut self, new: usize, old: usize) {
        self.origins[new] = self.free.take(&old);
    }

    /// Of several with the same key, it takes the next after the origin of the item before.
    fn join_by<K: Hash + Eq>(&mut self, key: impl Fn(Look<'a>) -> Option<K>) {
        let mut alike: HashMap<K, BTreeSet<usize>> = HashMap::new();
        for &old in &self.free {
            key(self.old[old]).into_iter().for_each(|key| _ = alike.entry(key).or_default().insert(old));
        }
        let mut next = 0;
        for at in 0..self.new.len() {
            if self.origins[at].is_none()
                && let Some(alike) = key(self.new[at]).and_then(|key| alike.get_mut(&key))
                && let Some(&old) = alike.range(next..).next().or(alike.first())
            {
                alike.remove(&old);
                self.join(at, old);
            }
            next = self.origins[at].map_or(next, |old| old + 1);
        }
    }

    /// One without a name, where one with a name was, is taken for a new one.
    fn join_by_place(&mut self) {
        let mut next = 0;
        for at in 0..self.new.len() {
            let is_open = self.origins[at].is_none() && self.free.contains(&next);
            if is_open && (self.old[next].name.is_empty() || !self.new[at].name.is_empty()) {
                self.join(at, next);
            }
            next = self.origins[at].map_or(next, |old| old + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An item is its body, then its name. The answer has a digit for each origin, and `-` for none.
    fn found(old: &str, new: &str) -> String {
        let [old, new] = [old, new].map(|list| list.split(' ').map(|item| Look::new(&item[1..], &item[..1])));
        let origins = origins(&old.collect::<Vec<_>>(), &new.collect::<Vec<_>>());
        origins.iter().map(|origin| origin.map_or("-".to_owned(), |at| at.to_string())).collect()
    }

    #[test]
    fn items_are_known_by_body_name_or_place() {
        for (old, new, origins) in [
            ("A B A", "B A", "12"),
            ("A A B", "C A D", "012"),
            ("Ax By", "Ay Bx", "01"),
            ("Ax By", "Cy Dx", "10"),
            ("A B C", "C A B A", "201-"),
            ("Ax By", "Ax C", "0-"),
        ] {
            assert_eq!(found(old, new), origins, "{old} to {new}");
        }
    }
}
