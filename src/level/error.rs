//! What can be wrong with a level, and how it is told.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use super::text::printable;

/// Longer lines are named by number and column, but not quoted.
const LONGEST_QUOTED_LINE: usize = 20_000;

/// A message that quotes a runaway word is cut to this many characters.
const LONGEST_MESSAGE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Field(&'static str),
    /// An element of a list, or an entry of the legend.
    Item(usize),
    /// A character of a map row, not counting the spaces before the row.
    Glyph(usize),
}

/// The way from the top of a [`LevelFile`](super::LevelFile) to one value, such as `ghosts[2].at`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldPath(pub(super) Vec<Step>);

impl FieldPath {
    pub(super) fn of(field: &'static str) -> Self {
        Self(vec![Step::Field(field)])
    }

    pub(super) fn field(&self, name: &'static str) -> Self {
        self.then(Step::Field(name))
    }

    pub(super) fn item(&self, index: usize) -> Self {
        self.then(Step::Item(index))
    }

    pub(super) fn glyph(column: usize, row: usize) -> Self {
        Self::of("map").item(row).then(Step::Glyph(column))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().copied().chain([step]).collect())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Level")?;
        self.0.iter().try_for_each(|step| match step {
            Step::Field(name) => write!(f, ".{name}"),
            Step::Item(index) | Step::Glyph(index) => write!(f, "[{index}]"),
        })
    }
}

/// A mistake of meaning in a [`LevelFile`](super::LevelFile).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {message}")]
#[non_exhaustive]
pub struct Mistake {
    /// The value at fault.
    pub path: FieldPath,
    /// What is wrong with it.
    pub message: String,
    /// The likely fix.
    pub help: Option<String>,
}

/// One thing wrong with a level's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub help: Option<String>,
    /// Line and column, from 1. A fault of the file as a whole has none.
    pub position: Option<(usize, usize)>,
    line_text: String,
}

impl Diagnostic {
    pub(crate) fn whole_file(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, position: None, line_text: String::new() }
    }

    pub(crate) fn at(text: &str, offset: usize, mut message: String, help: Option<String>) -> Self {
        if let Some((cut, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(cut.., "...");
        }
        let (before, after) = text.split_at(offset);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = &text[line_start..offset + after.find('\n').unwrap_or(after.len())];
        let position = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        let quoted = if line.len() <= LONGEST_QUOTED_LINE { line.trim_end() } else { "" };
        Self { message, help, position: Some(position), line_text: printable(quoted) }
    }

    fn render(&self, origin: &str, renderer: &Renderer) -> String {
        let title = annotate_snippets::Level::ERROR.primary_title(printable(&self.message));
        let mut group = Group::with_title(title);
        group = match self.position {
            Some((line, column)) if !self.line_text.is_empty() => {
                let mut rest = self.line_text.char_indices().skip(column - 1);
                let end = self.line_text.len();
                let span = rest.next().map_or(end..end, |(at, c)| at..at + c.len_utf8());
                let snippet = Snippet::source(&self.line_text).line_start(line).path(origin);
                group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
            Some((line, column)) => group
                .element(annotate_snippets::Origin::path(origin).line(line).char_column(column)),
            None => group.element(annotate_snippets::Origin::path(origin)),
        };
        if let Some(help) = &self.help {
            group = group.element(annotate_snippets::Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

/// Why a level could not be loaded. It displays as a compiler's errors do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.render(Self::PAGE_WIDTH))]
pub struct LoadError {
    origin: String,
    diagnostics: Vec<Diagnostic>,
}

impl LoadError {
    /// The columns that a file or a pipe is taken to have.
    pub(crate) const PAGE_WIDTH: usize = 120;

    pub(crate) fn new(origin: &str, diagnostics: Vec<Diagnostic>) -> Self {
        Self { origin: printable(origin), diagnostics }
    }

    /// A fault that has no place in the text.
    pub(crate) fn whole_file(origin: &str, message: impl Into<String>) -> Self {
        Self::new(origin, vec![Diagnostic::whole_file(message)])
    }

    /// Everything that is wrong; never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The report, with quoted lines trimmed to about `width` columns.
    pub(crate) fn render(&self, width: usize) -> String {
        self.render_with(&Renderer::plain().term_width(width))
    }

    pub(crate) fn render_with(&self, renderer: &Renderer) -> String {
        let reports = self.diagnostics.iter().map(|each| each.render(&self.origin, renderer));
        reports.collect::<Vec<_>>().join("\n\n")
    }
}
