//! Values and their items. Each is read when it is asked for, so a huge list takes no memory.

use super::tokens::{Token, Tokens};
use crate::level::Cell;
use crate::lsp::text::{LINE_ENDS, Span};

/// A single token, or brackets with or without a name.
#[derive(Clone, Copy)]
pub(in crate::lsp) struct Value<'a> {
    pub(in crate::lsp) first: Token<'a>,
    pub(in crate::lsp) opening: Option<Token<'a>>,
    /// The text from its very start up to the closing bracket, or to where that is missing.
    through: &'a str,
    pub(in crate::lsp) end: usize,
}

/// A field, an entry or an element.
#[derive(Clone, Copy)]
pub(in crate::lsp) struct Item<'a> {
    pub(in crate::lsp) start: usize,
    pub(in crate::lsp) key: Option<Token<'a>>,
    /// An `=` counts as one.
    pub(in crate::lsp) colon: Option<Token<'a>>,
    /// Without any `Some(..)` around it.
    pub(in crate::lsp) value: Option<Value<'a>>,
    /// Before the comma.
    pub(in crate::lsp) end: usize,
    /// A `;` counts as one.
    pub(in crate::lsp) comma: Option<Token<'a>>,
}

#[derive(Clone)]
pub(in crate::lsp) struct Items<'a>(Tokens<'a>);

fn closer_of(token: &str) -> Option<&'static str> {
    match token {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        _ => None,
    }
}

fn is_colon(token: &str) -> bool {
    matches!(token, ":" | "=")
}

fn is_comma(token: &str) -> bool {
    matches!(token, "," | ";")
}

impl<'a> Value<'a> {
    /// The first value of a file.
    pub(in crate::lsp) fn root(text: &'a str) -> Option<Self> {
        Items::of_file(text).next()?.value
    }

    fn read(tokens: &mut Tokens<'a>) -> Option<Self> {
        let first = tokens.next_if(|token| !is_comma(token))?;
        let opening = match closer_of(first.text) {
            Some(_) => Some(first),
            None if first.is_word() => tokens.next_if(|token| token == "("),
            None => None,
        };
        let mut closers = Vec::from_iter(opening.and_then(|opening| closer_of(opening.text)));
        let mut inner_end = tokens.offset;
        while !closers.is_empty() {
            let Some(token) = tokens.next() else {
                (inner_end, tokens.offset) = (tokens.text.len(), tokens.text.len());
                break;
            };
            inner_end = token.start;
            if let ")" | "]" | "}" = token.text {
                // It closes whatever was left open within its own brackets.
                let own = closers.iter().rposition(|&closer| closer == token.text);
                closers.truncate(own.unwrap_or(0));
                tokens.offset = if own.is_some() { token.end() } else { token.start };
            } else {
                closers.extend(closer_of(token.text));
            }
        }
        Some(Self { first, opening, through: &tokens.text[..inner_end], end: tokens.offset })
    }

    pub(in crate::lsp) fn span(self) -> Span {
        self.first.start..self.end
    }

    /// The whole of it, if it has no brackets.
    pub(in crate::lsp) fn token(self) -> Option<Token<'a>> {
        self.opening.is_none().then_some(self.first)
    }

    pub(in crate::lsp) fn name(self) -> Option<&'a str> {
        self.first.is_word().then_some(self.first.text)
    }

    pub(in crate::lsp) fn opens_with(self, bracket: &str) -> bool {
        self.opening.is_some_and(|opening| opening.text == bracket)
    }

    /// What lies between its brackets.
    pub(in crate::lsp) fn inside(self) -> Option<Span> {
        self.opening.map(|opening| opening.end()..self.through.len())
    }

    /// The bracket that it lacks.
    pub(in crate::lsp) fn missing_closer(self) -> Option<&'static str> {
        closer_of(self.opening?.text).filter(|_| self.end == self.through.len())
    }

    pub(in crate::lsp) fn items(self) -> Items<'a> {
        let offset = self.opening.map_or(self.end, Token::end);
        Items(Tokens { text: self.through, offset })
    }

    pub(in crate::lsp) fn values(self) -> impl Iterator<Item = Self> {
        self.items().filter_map(|item| item.value)
    }

    pub(in crate::lsp) fn field(self, name: &str) -> Option<Item<'a>> {
        self.items().find(|item| item.is_named(name))
    }

    pub(in crate::lsp) fn get(self, name: &str) -> Option<Self> {
        self.field(name)?.value
    }

    pub(in crate::lsp) fn cell(self) -> Option<Cell> {
        let mut numbers = self.values().map(|value| value.first.text.parse().ok());
        Some(Cell::new(numbers.next()??, numbers.next()??))
    }

    /// What to mark for it: all of it if it is on one line, or else up to its opening bracket.
    pub(in crate::lsp) fn head(self) -> Span {
        match self.opening {
            Some(opening) if self.through[opening.start..].contains(LINE_ENDS) => {
                self.first.start..opening.end()
            }
            _ => self.span(),
        }
    }
}

impl Item<'_> {
    pub(in crate::lsp) fn is_named(self, name: &str) -> bool {
        self.key.is_some_and(|key| key.text == name)
    }

    /// Its key, and the head of its value.
    pub(in crate::lsp) fn head(self) -> Span {
        self.start..self.value.map_or(self.end, |value| value.head().end)
    }
}

impl<'a> Items<'a> {
    /// A file has one item, unless its brackets are amiss.
    pub(in crate::lsp) fn of_file(text: &'a str) -> Self {
        Self(Tokens::new(text))
    }

    fn is_at_key(&self) -> bool {
        let mut ahead = self.0.clone();
        ahead.next_if(|token| closer_of(token).is_none() && !is_comma(token)).is_some()
            && ahead.next_if(is_colon).is_some()
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        let start = self.0.clone().next()?.start;
        let (key, colon) =
            if self.is_at_key() { (self.0.next(), self.0.next()) } else { (None, None) };
        let value = if self.is_at_key() { None } else { Value::read(&mut self.0) };
        let end = self.0.offset.max(start);
        let is_some = |value: &Value| value.name() == Some("Some") && value.opening.is_some();
        let wrapped = value.filter(is_some).and_then(|some| Value::read(&mut some.items().0));
        let comma = self.0.next_if(is_comma);
        Some(Item { start, key, colon, value: wrapped.or(value), end, comma })
    }
}
