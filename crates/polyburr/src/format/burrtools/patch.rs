//! Changes to the text of an XML element that leave the rest of it as it stands.

use std::ops::Range;

use super::xml::{Element, attribute_span};
use crate::format::text::offset;
use crate::model::SharedSort;

/// BurrTools needs the children of a puzzle, and those of a problem, in this order.
const ORDER: &str = "gridType colors shapes result bitmap problems assembler solutions comment";

pub struct Patch<'a> {
    element: Element<'a>,
    tag: String,
    /// Stretches of the content, which do not overlap, and what takes their places.
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Patch<'a> {
    pub fn new(element: Element<'a>) -> Self {
        Self { element, tag: element.tag().to_owned(), edits: Vec::new() }
    }

    /// Makes some attributes what they are in `model`, or absent as they are there.
    pub fn copy(mut self, model: Element, keys: &[&str]) -> Self {
        let old = self.element;
        for key in keys.iter().filter(|key| old.attribute(key) != model.attribute(key)) {
            self = self.set(key, attribute_span(model.tag(), key).map(|span| &model.tag()[span]));
        }
        self
    }

    /// `attribute` is all of it, as in `id="1"`.
    pub fn set(mut self, key: &str, attribute: Option<&str>) -> Self {
        match (attribute_span(&self.tag, key), attribute) {
            (Some(old), Some(new)) => self.tag.replace_range(old, new),
            (Some(old), None) => self.tag.replace_range(self.tag[..old.start].trim_end().len()..old.end, ""),
            (None, Some(new)) => self.tag.insert_str(self.tag.trim_end().len(), &format!(" {new}")),
            (None, None) => {}
        }
        self
    }

    pub fn copy_content(mut self, model: Element) -> Self {
        self.edits = vec![(0..self.element.content().len(), model.content().to_owned())];
        self
    }

    pub fn replace(&mut self, inner: Element, text: String) {
        self.edits.push((self.span(inner), text));
    }

    /// The line goes too.
    pub fn remove(&mut self, inner: Element) {
        let span = self.span(inner);
        self.edits.push((span.start - self.lead(inner).len()..span.end, String::new()));
    }

    /// Changes the first child that has the name of `model`, or adds `model` if there is none.
    pub fn child(&mut self, model: Element, change: impl FnOnce(Self) -> Self) {
        match self.element.all_children().find(|child| child.name() == model.name()) {
            Some(child) => self.replace(child, change(Self::new(child)).finish()),
            None => self.add(model.name(), model.whole()),
        }
    }

    /// Adds a child, indented like the others.
    pub fn add(&mut self, name: &str, text: &str) {
        let later: Vec<&str> = ORDER.split(' ').skip_while(|&other| other != name).skip(1).collect();
        let next = self.element.all_children().find(|child| later.contains(&child.name()));
        let end = next.map_or(self.element.content().len(), |next| self.span(next).start);
        let lead = self.element.all_children().next().map_or("", |first| self.lead(first));
        self.insert(self.element.content()[..end].trim_end().len(), lead, text);
    }

    /// Gives the child `list` other items. Each new one comes with the index of the old one that it was, if any.
    pub fn list(&mut self, list: &'a str, item: &'a str, items: Vec<(Option<usize>, String)>) {
        let old: Vec<Element> = self.element.list(list, item).collect();
        let Some(&first) = old.first() else {
            let text: String = items.into_iter().map(|(_, text)| text).collect();
            return match self.element.child(list) {
                _ if text.is_empty() => {}
                Some(empty) => {
                    let mut patch = Self::new(empty);
                    patch.add(item, &text);
                    self.replace(empty, patch.finish());
                }
                None => self.add(list, &format!("<{list}>{text}</{list}>")),
            };
        };
        // The items that stay share out their old places, so whatever stands between those stays too.
        let mut stays = vec![false; old.len()];
        items.iter().filter_map(|&(origin, _)| origin).for_each(|at| stays[at] = true);
        let mut places = old.iter().zip(&stays).filter(|(_, stays)| **stays).map(|(&place, _)| place);
        let (lead, mut end) = (self.lead(first), self.span(first).start - self.lead(first).len());
        for (origin, text) in items {
            match origin.and_then(|_| places.next()) {
                Some(place) => {
                    end = self.span(place).end;
                    self.replace(place, text);
                }
                None => self.insert(end, lead, &text),
            }
        }
        old.iter().zip(&stays).filter(|(_, stays)| !**stays).for_each(|(&gone, _)| self.remove(gone));
    }

    pub fn finish(mut self) -> String {
        let old = self.element.content();
        self.edits.order_by_key(|(span, _)| (span.start, span.end));
        let (mut content, mut done) = (String::new(), 0);
        for (span, text) in &self.edits {
            content.extend([&old[done..span.start], text]);
            done = span.end;
        }
        content += &old[done..];
        match content.is_empty() && self.element.whole().ends_with("/>") {
            true => format!("<{}/>", self.tag),
            false => format!("<{}>{content}</{}>", self.tag, self.element.name()),
        }
    }

    fn insert(&mut self, at: usize, lead: &str, text: &str) {
        self.edits.push((at..at, [lead, text].concat()));
    }

    fn span(&self, inner: Element) -> Range<usize> {
        let start = offset(self.element.content(), inner.whole()).expect("it lies within the element");
        start..start + inner.whole().len()
    }

    /// The white space before an element.
    fn lead(&self, inner: Element) -> &'a str {
        let before = &self.element.content()[..self.span(inner).start];
        &before[before.trim_end().len()..]
    }
}
