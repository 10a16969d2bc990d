//! Saving over a file: the document in that file's format, with all of the file that still holds.

use super::{Written, decode, puzzle_file, unpack};
use crate::model::{Diagnostic, Document};

impl Document {
    /// The document in the format of the file `original`, keeping all of that file that still holds. If the file
    /// says what the document does, the result is the file itself. [`Written::dropped`] names whatever had to go.
    ///
    /// # Errors
    /// If `original` cannot be read, is neither a puzzle file nor a BurrTools file, or the format's writer refuses.
    pub fn rewrite(&self, original: &[u8]) -> Result<Written, Diagnostic> {
        let text = if original.starts_with(&[0x1f, 0x8b]) { decode(&unpack(original)?) } else { decode(original) }?;
        let is_burrtools = text.trim_start().starts_with('<');
        if !is_burrtools && !puzzle_file::recognises(&text) {
            return Err(Diagnostic::unsupported("only puzzle files and BurrTools files can be written again")
                .with_hint("write a .toml file instead"));
        }
        let old = Self::read(original)?;
        if self.to_toml()?.bytes == old.to_toml()?.bytes {
            return Ok(Written::new(original, []));
        }
        let stored = |document: &Self| document.problems.iter().map(|problem| problem.stored.len()).sum::<usize>();
        let document = Self { unread: old.unread.clone(), ..self.clone() };
        let mut written = if is_burrtools { document.to_xmpuzzle() } else { document.to_toml() }?;
        written.dropped.extend((stored(self) < stored(&old)).then_some("stored solutions"));
        written.dropped.extend((!is_burrtools).then_some("comments and layout"));
        Ok(written)
    }
}
