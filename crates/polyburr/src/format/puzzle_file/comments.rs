//! The comments of a TOML text.

use std::collections::HashMap;

use toml_parser::lexer::TokenKind;

use super::tree::detached;

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()])
}

/// Whether `new` lacks a comment that `old` has.
pub fn any_lost(old: &str, new: &str) -> bool {
    let mut balance: HashMap<&str, isize> = HashMap::new();
    for (text, change) in [(old, 1), (new, -1)] {
        comments(text).for_each(|comment| *balance.entry(comment).or_default() += change);
    }
    balance.values().any(|&lost| lost > 0)
}

/// The comments at the top that are about the whole file, with the blank lines around them. Those right above a
/// table's header are about that table.
pub fn heading(text: &str) -> &str {
    fn lines_while(text: &str, is_taken: fn(&str) -> bool) -> usize {
        text.split_inclusive('\n').take_while(|line| is_taken(line.trim())).map(str::len).sum()
    }
    let (top, rest) = text.split_at(lines_while(text, |line| line.is_empty() || line.starts_with('#')));
    let end = if rest.trim_start().starts_with('[') { detached(top).len() } else { top.len() };
    &text[..end + lines_while(&text[end..], str::is_empty)]
}
