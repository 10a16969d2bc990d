//! An error or a warning, with its place, its cause and a hint.

use std::fmt;
use std::ops::Range;

use polyburr_engine::Stopped;

/// What is wrong with some input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The sort of fault, for a program to act on. The words of the message may change between releases.
    pub kind: ErrorKind,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// Where in the text it is.
    pub place: Option<Place>,
}

/// The sort of fault that a [`Diagnostic`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a text cannot be read: it is damaged, contradicts itself, or can be taken in two ways.
    Malformed,
    /// A value makes no sense, such as a piece without cubes or a stick number that names no stick.
    Invalid,
    /// Something is past a stated limit, or has outgrown the memory that it was given.
    TooLarge,
    /// It makes sense, but this release, build or engine cannot do it.
    Unsupported,
    /// A solution, a checkpoint or a part belongs to another puzzle or search.
    Mismatch,
    /// A stop or a limit on time or work came before there was any result.
    Stopped,
}

/// A stretch of one line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// The line, or of a very long one the part around the stretch.
    pub text: String,
    /// The stretch, in bytes of `text`.
    pub span: Range<usize>,
}

impl Diagnostic {
    /// A diagnostic with a cause alone, of the kind [`ErrorKind::Invalid`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Invalid, message)
    }

    pub(crate) fn of(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, place: None }
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::TooLarge, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Unsupported, message)
    }

    pub(crate) fn mismatch(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Mismatch, message)
    }

    /// The same fault, met while reading: a value that makes no sense makes its file malformed.
    pub(crate) fn in_text(self) -> Self {
        Self { kind: if self.kind == ErrorKind::Invalid { ErrorKind::Malformed } else { self.kind }, ..self }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Adds the place, unless it has one.
    pub(crate) fn at(mut self, source: &str, span: Range<usize>) -> Self {
        self.place.get_or_insert_with(|| Place::new(source, span));
        self
    }
}

impl Place {
    fn new(source: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 300;
        let boundary = |at: usize| (0..=at.min(source.len())).rfind(|&at| source.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |at| start + at);
        let first = line_start.max(boundary(start.saturating_sub(CONTEXT)));
        let last = line_end.min(boundary(start + CONTEXT));
        Self {
            line: 1 + source[..start].matches('\n').count(),
            text: source[first..last].to_owned(),
            span: start - first..boundary(span.end).clamp(start, last) - first,
        }
    }
}

impl From<Stopped> for Diagnostic {
    fn from(_: Stopped) -> Self {
        Self::of(ErrorKind::Stopped, "the work was stopped before its end")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}: ", place.line)?;
        }
        write!(f, "{}", self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}
