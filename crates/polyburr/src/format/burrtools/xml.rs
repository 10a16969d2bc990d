//! Just enough of an XML tree: flat, so that no nesting can overflow the stack, and made of slices
//! of the file, so that every element has a place.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::Event;
use quick_xml::events::attributes::{Attribute, Attributes};

use crate::format::text::{Source, offset, quoted};
use crate::model::Diagnostic;

/// Separations nest once for each piece.
const MOST_DEPTH: usize = 10_000;
const MOST_ELEMENTS: usize = 4_000_000;
const MOST_ATTRIBUTES: usize = 32;
pub const DAMAGED: &str = "the file is damaged, or was changed by hand; save it again from BurrTools";

pub struct Tree<'a> {
    source: Source<'a>,
    /// In pre-order.
    nodes: Vec<Node<'a>>,
}

struct Node<'a> {
    /// The name and the attributes.
    tag: &'a str,
    content: &'a str,
    /// From the start of its first tag to the end of its last.
    whole: &'a str,
    /// The node after the last one inside this.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    tree: &'a Tree<'a>,
    at: usize,
}

impl<'a> Tree<'a> {
    pub fn parse(source: Source<'a>) -> Result<Self, Diagnostic> {
        let mut tree = Self { source, nodes: Vec::new() };
        let mut reader = Reader::from_str(source.0);
        // The open elements, each with the start of its content.
        let mut open: Vec<(usize, usize)> = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            let end = reader.buffer_position() as usize;
            let fault = |cause: &dyn Display| {
                Diagnostic::new(format!("the XML is faulty: {cause}")).with_hint(DAMAGED).at(source.0, start..end)
            };
            let too_large = |cause: &str| Diagnostic::too_large(format!("the XML {cause}")).at(source.0, start..end);
            match event.map_err(|error| fault(&error))? {
                Event::Start(_) if open.len() == MOST_DEPTH => return Err(too_large("is nested too deeply")),
                Event::Start(_) | Event::Empty(_) if tree.nodes.len() == MOST_ELEMENTS => {
                    return Err(too_large(&format!("has more than {MOST_ELEMENTS} elements")));
                }
                Event::Start(tag) => open.push((tree.push(start..end, tag.len()).map_err(|cause| fault(&cause))?, end)),
                Event::Empty(tag) => _ = tree.push(start..end, tag.len()).map_err(|cause| fault(&cause))?,
                Event::End(_) => open.pop().into_iter().for_each(|(at, from)| tree.close(at, from..start, end)),
                Event::Eof if !open.is_empty() || tree.nodes.is_empty() => return Err(fault(&"it is cut short")),
                Event::Eof if tree.nodes[0].end < tree.nodes.len() => return Err(fault(&"it has several roots")),
                Event::Eof => return Ok(tree),
                _ => {}
            }
        }
    }

    fn push(&mut self, span: Range<usize>, length: usize) -> Result<usize, String> {
        let whole = self.source.0.get(span).unwrap_or_default();
        let tag = whole.get(1..1 + length).unwrap_or_default();
        let count =
            attributes(tag).take(MOST_ATTRIBUTES + 1).try_fold(0, |count, attribute| attribute.map(|_| count + 1));
        if count.map_err(|error| error.to_string())? > MOST_ATTRIBUTES {
            return Err(format!("an element has more than {MOST_ATTRIBUTES} attributes"));
        }
        self.nodes.push(Node { tag, content: &tag[tag.len()..], whole, end: self.nodes.len() + 1 });
        Ok(self.nodes.len() - 1)
    }

    fn close(&mut self, at: usize, content: Range<usize>, end: usize) {
        let start = offset(self.source.0, self.nodes[at].whole).unwrap_or(end);
        self.nodes[at].whole = self.source.0.get(start..end).unwrap_or_default();
        self.nodes[at].content = self.source.0.get(content).unwrap_or_default();
        self.nodes[at].end = self.nodes.len();
    }

    pub fn root(&self) -> Element<'_> {
        Element { tree: self, at: 0 }
    }
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.tree.nodes[self.at].tag
    }

    pub fn name(self) -> &'a str {
        name(self.tag())
    }

    /// What stands between the tags, as it stands there.
    pub fn content(self) -> &'a str {
        self.tree.nodes[self.at].content
    }

    /// The element with its tags.
    pub fn whole(self) -> &'a str {
        self.tree.nodes[self.at].whole
    }

    /// The element itself, and all within it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.at..self.tree.nodes[self.at].end).map(move |at| Self { at, ..self })
    }

    pub fn children(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.all_children().filter(move |child| child.name() == name)
    }

    pub fn all_children(self) -> impl Iterator<Item = Self> {
        let Self { tree, at } = self;
        let inside = move |child: usize| (child < tree.nodes[at].end).then_some(child);
        let children = std::iter::successors(inside(at + 1), move |&child| inside(tree.nodes[child].end));
        children.map(move |at| Self { tree, at })
    }

    pub fn child(self, name: &'a str) -> Option<Self> {
        self.children(name).next()
    }

    /// The `item` children of the `list` children.
    pub fn list(self, list: &'a str, item: &'a str) -> impl Iterator<Item = Self> {
        self.children(list).flat_map(move |list| list.children(item))
    }

    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        unchecked(self.tag()).map(|attribute| attribute.key.0)
    }

    pub fn attribute(self, key: &str) -> Option<String> {
        let found = unchecked(self.tag()).find(|attribute| attribute.key.0 == key)?;
        Some(plain(&found.value).into_owned())
    }

    /// As in BurrTools, an empty attribute is an absent one.
    pub fn number<T>(self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, Diagnostic>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.attribute(key).filter(|text| !text.is_empty()) else { return Ok(None) };
        text.trim().parse().ok().filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
            self.error(format!("{key}={} is not a number from {} to {}", quoted(&text), range.start(), range.end()))
        })
    }

    pub fn required<T>(self, key: &str, range: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.number(key, range)?.ok_or_else(|| self.error(format!("<{}> lacks its attribute {key}", self.name())))
    }

    pub fn text(self) -> String {
        let content = self.content();
        let literal = content.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
        literal.map_or_else(|| plain(content), Cow::from).into_owned()
    }

    pub fn source(self) -> Source<'a> {
        self.tree.source
    }

    pub fn place(self, diagnostic: Diagnostic) -> Diagnostic {
        self.source().place(self.tag(), diagnostic)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.source().error(self.tag(), message, DAMAGED)
    }
}

fn name(tag: &str) -> &str {
    tag.split(|c: char| c.is_ascii_whitespace()).next().unwrap_or_default()
}

fn attributes(tag: &str) -> Attributes<'_> {
    Attributes::new(tag, name(tag).len())
}

/// For a tag that parsing has checked.
fn unchecked(tag: &str) -> impl Iterator<Item = Attribute<'_>> {
    let mut attributes = attributes(tag);
    attributes.with_checks(false);
    attributes.flatten()
}

/// Where an attribute stands in a tag, from its key to its closing quote.
pub fn attribute_span(tag: &str, key: &str) -> Option<Range<usize>> {
    let found = unchecked(tag).find(|attribute| attribute.key.0 == key)?;
    Some(offset(tag, found.key.0)?..offset(tag, &found.value)? + found.value.len() + 1)
}

/// Text with a stray `&` is kept as it stands. Entities that a file declares are never expanded.
fn plain(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(Cow::Borrowed(text))
}

/// Text for XML. BurrTools garbles numeric entities, so what would need one becomes a space.
pub fn escaped(text: &str) -> String {
    let needs_a_number = |c: char| c < ' ' && c != '\n' && c != '\t' || matches!(c, '\u{fffe}' | '\u{ffff}');
    escape(text.replace("\r\n", "\n").replace(needs_a_number, " ")).into_owned()
}
