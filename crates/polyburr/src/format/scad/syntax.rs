//! As much of OpenSCAD's syntax as it takes to find calls and their arguments. Expressions stay as tokens.

use crate::format::text::Source;
use crate::model::Diagnostic;

const MOST_DEPTH: usize = 100;
const MOST_BYTES: usize = 8 << 20;
const HINT: &str = "check that OpenSCAD opens the file";

/// A word, a string or a sign; or an opening bracket, with all that it encloses.
pub struct Token<'a> {
    pub text: &'a str,
    pub inside: Vec<Token<'a>>,
}

/// A call of a module. Blocks, `if` and `for` are calls too.
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: &'a [Token<'a>],
    pub children: Vec<Call<'a>>,
    /// A `*` or a `%` before it keeps it out of the print.
    pub is_off: bool,
}

/// A file, with the modules and variables of all its scopes.
#[derive(Default)]
pub struct Program<'a> {
    pub calls: Vec<Call<'a>>,
    /// Each as a call, with its parameters for arguments and its body for children.
    pub modules: Vec<Call<'a>>,
    pub variables: Vec<(&'a str, &'a [Token<'a>])>,
}

pub fn tokens(source: Source<'_>) -> Result<Vec<Token<'_>>, Diagnostic> {
    if source.0.len() > MOST_BYTES {
        return Err(
            Diagnostic::too_large("the source is too long").with_hint(format!("it may have {} MiB", MOST_BYTES >> 20))
        );
    }
    let (mut rest, mut open, mut tokens) = (source.0.trim_start(), Vec::new(), Vec::new());
    while !rest.is_empty() {
        let length = length(rest).ok_or_else(|| source.error(rest, "this is never closed", HINT))?;
        let (text, after) = rest.split_at(length);
        rest = after.trim_start();
        match text {
            "(" | "[" | "{" if open.len() == MOST_DEPTH => return Err(too_deep(source, text)),
            "(" | "[" | "{" => open.push((text, std::mem::take(&mut tokens))),
            ")" | "]" | "}" => {
                let is_pair = |(first, _): &(&str, _)| ["()", "[]", "{}"].contains(&[first, text].concat().as_str());
                let unmatched = || source.error(text, "this bracket closes nothing", HINT);
                let (text, outer) = open.pop().filter(is_pair).ok_or_else(unmatched)?;
                let inside = std::mem::replace(&mut tokens, outer);
                tokens.push(Token { text, inside });
            }
            _ if text.starts_with("//") || text.starts_with("/*") || is_import(text) => {}
            _ => tokens.push(Token { text, inside: Vec::new() }),
        }
    }
    open.last().map_or(Ok(tokens), |(bracket, _)| Err(source.error(bracket, "this bracket is never closed", HINT)))
}

pub fn is_import(text: &str) -> bool {
    text.strip_prefix("include").or(text.strip_prefix("use")).is_some_and(|rest| rest.trim_start().starts_with('<'))
}

/// Of the token or comment that `text` starts with; `None` if it has no end.
fn length(text: &str) -> Option<usize> {
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let first = text.chars().next()?;
    Some(match first {
        '/' if text.starts_with("//") => text.find('\n').unwrap_or(text.len()),
        '/' if text.starts_with("/*") => text[2..].find("*/")? + 4,
        '"' => {
            let mut is_escaped = false;
            let is_end = |c: char| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = c == '\\';
                    c == '"'
                }
            };
            text[1..].find(is_end)? + 2
        }
        _ if is_import(text) => text.find('>')? + 1,
        _ if is_in_word(first) => text.find(|c| !is_in_word(c)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    })
}

pub fn too_deep(source: Source, part: &str) -> Diagnostic {
    source.too_large(part, "the code is nested too deeply, or calls itself", "write out the pieces in a burr_plate")
}

/// The items of a list or the arguments of a call.
pub fn items<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> + Clone {
    tokens.split(|token| token.text == ",").filter(|item| !item.is_empty())
}

impl<'a> Program<'a> {
    pub fn new(source: Source, tokens: &'a [Token<'a>]) -> Result<Self, Diagnostic> {
        let mut program = Self::default();
        program.calls = program.block(source, tokens, 0)?;
        Ok(program)
    }

    fn block(
        &mut self,
        source: Source,
        mut tokens: &'a [Token<'a>],
        depth: usize,
    ) -> Result<Vec<Call<'a>>, Diagnostic> {
        let mut calls = Vec::new();
        while !tokens.is_empty() {
            calls.extend(self.statement(source, &mut tokens, depth)?);
        }
        Ok(calls)
    }

    /// Takes one statement off `tokens`, and gives its calls.
    fn statement(
        &mut self,
        source: Source,
        tokens: &mut &'a [Token<'a>],
        depth: usize,
    ) -> Result<Vec<Call<'a>>, Diagnostic> {
        let Some((first, rest)) = tokens.split_first() else { return Ok(Vec::new()) };
        if depth > MOST_DEPTH {
            return Err(too_deep(source, first.text));
        }
        *tokens = rest;
        let mut next = |program: &mut Self, skip: usize| {
            *tokens = &rest[skip..];
            program.statement(source, tokens, depth + 1)
        };
        let call = |name, arguments, children| Call { name, arguments, children, is_off: false };
        match (first.text, rest) {
            (";", _) => Ok(Vec::new()),
            ("{", _) => self.block(source, &first.inside, depth + 1),
            ("*" | "%", _) => Ok(next(self, 0)?.into_iter().map(|call| Call { is_off: true, ..call }).collect()),
            ("#", _) => next(self, 0),
            ("!", _) => Err(source.unsupported(first.text, "this ! hides all the rest of the file", "take it out")),
            ("else", _) => Ok(vec![call(first.text, &[], next(self, 0)?)]),
            ("module", [name, Token { text: "(", inside }, ..]) => {
                let body = next(self, 2)?;
                self.modules.push(call(name.text, inside, body));
                Ok(Vec::new())
            }
            ("function", _) | (_, [Token { text: "=", .. }, ..]) => {
                let end = rest.iter().position(|token| token.text == ";");
                let end = end.ok_or_else(|| source.error(first.text, "this statement has no ; at its end", HINT))?;
                self.variables.extend(rest.get(1..end).map(|value| (first.text, value)));
                *tokens = &rest[end..];
                Ok(Vec::new())
            }
            (name, [Token { text: "(", inside }, ..]) => Ok(vec![call(name, inside, next(self, 1)?)]),
            _ => Err(source.error(first.text, "this is not understood as OpenSCAD", HINT)),
        }
    }
}
