//! Text as people save it, and places in it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::model::Diagnostic;

/// The text of a file in any usual encoding, with every line ending made `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = encoding(bytes).decode_with_bom_removal(bytes);
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// Takes off what pasting adds: a Markdown fence around the text, and a terminal's colour codes.
/// Lines keep their numbers.
pub fn unwrap(mut text: String) -> String {
    if let Some(inner) = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")) {
        let blank_start = &text[..text.len() - text.trim_start().len()];
        text = [blank_start, &inner[inner.find('\n').unwrap_or(0)..]].concat();
    }
    if !text.contains('\u{1b}') {
        return text;
    }
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default().to_owned();
    let after_code = |part| str::trim_start_matches(part, |c: char| c.is_ascii_digit() || c == ';').strip_prefix('m');
    parts.fold(first, |text, part| text + after_code(part).unwrap_or(part))
}

pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // Every format is mostly ASCII, so in UTF-16 most high bytes are zero.
    let head = &bytes[..bytes.len().min(1024)];
    let mostly_zero = |first| 4 * head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > head.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The whole text of a file. Readers pass slices of it around, and a slice is its own place.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl Source<'_> {
    /// Points a diagnostic at `part`, if that is a slice of the source.
    pub fn place(self, part: &str, diagnostic: Diagnostic) -> Diagnostic {
        match offset(self.0, part) {
            Some(start) => diagnostic.at(self.0, start..start + part.len()),
            None => diagnostic,
        }
    }

    /// The line of a slice, counted from 1.
    pub fn line(self, part: &str) -> usize {
        1 + self.0[..offset(self.0, part).unwrap_or(0)].matches('\n').count()
    }

    pub fn error(self, part: &str, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        self.place(part, Diagnostic::new(message).with_hint(hint))
    }

    pub fn too_large(self, part: &str, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        self.place(part, Diagnostic::too_large(message).with_hint(hint))
    }

    pub fn unsupported(self, part: &str, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        self.place(part, Diagnostic::unsupported(message).with_hint(hint))
    }
}

/// Where `part` starts, if it is a slice of `text`.
pub fn offset(text: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|start| start + part.len() <= text.len())
}

/// Each character as a slice, so that it has a place.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The user's text, short and harmless enough to go in a message.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let shown: String = text.chars().take(MOST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// A number with its noun: "1 row", "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[&str]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The text on one line, with no character that could end a comment or upset another program.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || reorders(c) || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// Whether the character changes the order in which the text after it is shown.
pub fn reorders(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.chars().take(100).collect::<String>().to_lowercase();
    let likeness =
        |word: &str| strsim::jaro_winkler(&typed, &word.chars().take(100).collect::<String>().to_lowercase());
    let scored = words.into_iter().map(|word| (likeness(word), word)).filter(|&(score, _)| score > 0.75);
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let saved = "Grün\r\nxx\rx.\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{saved}");
        for bytes in [
            saved.into(),
            marked.clone().into(),
            saved.chars().map(|c| c as u8).collect(),
            utf16(saved, u16::to_le_bytes),
            utf16(saved, u16::to_be_bytes),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "Grün\nxx\nx.\n", "{bytes:?}");
        }
    }
}
