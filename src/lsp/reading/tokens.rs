//! Splits text into tokens as its writer meant them. Unlike the loader, it takes `#` for a comment
//! and curly quotes for quotes, and ends unclosed text with its line.

use crate::level::text::plain_space;
use crate::lsp::text::{LINE_ENDS, Span};

pub(in crate::lsp) const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];
const DOUBLE_QUOTES: [char; 3] = ['"', '“', '”'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

/// A word, a number, something in quotes, or a single mark.
#[derive(Clone, Copy)]
pub(in crate::lsp) struct Token<'a> {
    pub(in crate::lsp) start: usize,
    pub(in crate::lsp) text: &'a str,
}

impl<'a> Token<'a> {
    pub(in crate::lsp) fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub(in crate::lsp) fn span(self) -> Span {
        self.start..self.end()
    }

    pub(in crate::lsp) fn is_word(self) -> bool {
        self.text.starts_with(is_in_word) && !is_raw(self.text)
    }

    /// What stands between its quotes, if it has any. Escapes are left as they are.
    pub(in crate::lsp) fn quoted(self) -> Option<Self> {
        let hashes = if is_raw(self.text) { self.text.find('"')? } else { 0 };
        let quotes = [DOUBLE_QUOTES, SINGLE_QUOTES];
        let opened = |quotes| Some((self.text[hashes..].strip_prefix(quotes)?, quotes));
        let (rest, quotes) = quotes.into_iter().find_map(opened)?;
        let closed = if hashes > 0 { rest.trim_end_matches('#') } else { rest };
        let text = closed.strip_suffix(quotes).unwrap_or(rest);
        Some(Self { start: self.end() - rest.len(), text })
    }

    pub(in crate::lsp) fn unquoted(self) -> &'a str {
        self.quoted().unwrap_or(self).text
    }
}

#[derive(Clone)]
pub(in crate::lsp) struct Tokens<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

impl<'a> Tokens<'a> {
    pub(in crate::lsp) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<Token<'a>> {
        let mut ahead = self.clone();
        let token = ahead.next().filter(|token| wanted(token.text))?;
        *self = ahead;
        Some(token)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let is_space = |c| plain_space(c).is_whitespace() || c == '\u{1A}';
            let rest = self.text[self.offset..].trim_start_matches(is_space);
            let start = self.text.len() - rest.len();
            let skipped = skipped_length(rest);
            self.offset = start + skipped.or_else(|| token_length(rest))?;
            if skipped.is_none() {
                return Some(Token { start, text: &self.text[start..self.offset] });
            }
        }
    }
}

pub(in crate::lsp) fn is_in_comment(text: &str, offset: usize) -> bool {
    let before = Tokens::new(text).take_while(|token| token.start < offset).last();
    // A comment is where a word that was typed would not be a token.
    let gap = text.get(before.map_or(0, Token::end)..offset);
    gap.is_some_and(|gap| Tokens::new(&format!("{gap}x")).next().is_none())
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.')
}

fn is_raw(rest: &str) -> bool {
    rest.strip_prefix('r').is_some_and(|rest| rest.trim_start_matches('#').starts_with('"'))
}

fn line_length(rest: &str) -> usize {
    rest.find(LINE_ENDS).unwrap_or(rest.len())
}

/// Of a comment, an `#![enable(..)]` header, or the `r#` before a name.
fn skipped_length(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'#', b'!', ..] => Some(rest.find(']').map_or(rest.len(), |at| at + 1)),
        [b'#', ..] | [b'/', b'/', ..] => Some(line_length(rest)),
        [b'r', b'#', next, ..] if next.is_ascii_alphabetic() => Some(2),
        bytes @ [b'/', b'*', ..] => {
            let (mut depth, mut at) = (1_usize, 2);
            while depth > 0 && at < bytes.len() {
                (depth, at) = match bytes[at..] {
                    [b'/', b'*', ..] => (depth + 1, at + 2),
                    [b'*', b'/', ..] => (depth - 1, at + 2),
                    _ => (depth, at + 1),
                };
            }
            Some(at)
        }
        _ => None,
    }
}

fn token_length(rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    let within_line = |quotes: [char; 3]| {
        let mut later = rest.char_indices().skip(1);
        match later.find(|(_, c)| quotes.contains(c) || LINE_ENDS.contains(c)) {
            Some((at, c)) if quotes.contains(&c) => at + c.len_utf8(),
            end => end.map_or(rest.len(), |(at, _)| at),
        }
    };
    Some(match first {
        '"' => string_length(rest).unwrap_or_else(|| within_line(DOUBLE_QUOTES)),
        '“' | '”' => within_line(DOUBLE_QUOTES),
        '\'' | '‘' | '’' => within_line(SINGLE_QUOTES),
        _ if is_raw(rest) => {
            let body = rest.find('"')? + 1;
            let closing = format!("\"{}", &rest[1..body - 1]);
            rest[body..].find(&closing).map_or(rest.len(), |at| body + at + closing.len())
        }
        _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
        _ => first.len_utf8(),
    })
}

/// `None` if it is not closed, or only by what seems to open a string on a later line.
fn string_length(rest: &str) -> Option<usize> {
    let is_escaped = |at: usize| (at - rest[..at].trim_end_matches('\\').len()) % 2 == 1;
    let end = rest.match_indices('"').skip(1).find(|&(at, _)| !is_escaped(at))?.0 + 1;
    let after = rest[end..].trim_start();
    let ends_value = after.is_empty() || after.starts_with([',', ')', ']', '}', '/']);
    (ends_value || !rest[..end].contains(LINE_ENDS)).then_some(end)
}
