//! An output in the format of the input, which keeps all of the input that still holds.

use std::path::Path;

use polyburr::{Diagnostic, Document, Format, Written};

use crate::{input, output};

/// A format to write, and the input if it is in that format.
pub struct Original {
    format: Format,
    bytes: Option<Vec<u8>>,
}

impl Original {
    /// Only an ordinary file can be read a second time. For any other input the writer names what is lost.
    pub fn new(input: Option<&Path>, format: Format) -> Self {
        let file = input.filter(|&path| !output::is_dash(path) && path.is_file());
        let bytes = file.and_then(|path| input::read(path, u64::MAX).ok());
        // Other programs take TOML only as plain UTF-8.
        let is_usual = |bytes: &Vec<u8>| format != Format::PuzzleFile || str::from_utf8(bytes).is_ok();
        Self { format, bytes: bytes.filter(|bytes| Format::of(bytes) == Some(format)).filter(is_usual) }
    }

    pub fn write(&self, document: &Document) -> Result<Written, Diagnostic> {
        match (&self.bytes, self.format) {
            (Some(bytes), _) => document.rewrite(bytes),
            (None, Format::BurrTools) => document.to_xmpuzzle(),
            (None, _) => document.to_toml(),
        }
    }
}
