//! From RON text to a [`Level`], with every error placed in the text.

use std::io::Read;
use std::path::Path;

use ron::error::Error;
use ron::extensions::Extensions;

use super::abridge::Abridged;
use super::compile::newer_version;
use super::locate::{self, Tokens};
use super::text::{self, TextError};
use super::{Diagnostic, Level, LevelFile, LoadError, Mistake};

impl Level {
    /// Reads a level from RON text.
    ///
    /// # Errors
    /// If the text is not a valid level.
    pub fn from_ron(text: &str) -> Result<Self, LoadError> {
        from_text(Ok(text::tidy(text.to_owned())), "level", None).map(|(level, _)| level)
    }

    /// Reads a level file, saved as UTF-8 or UTF-16. A level with no name takes the file's.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid level.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        from_path(path.as_ref()).map(|(level, _)| level)
    }
}

/// The text that a level was read from.
pub(crate) struct Written {
    origin: String,
    text: String,
}

impl Written {
    /// Places mistakes that were found after loading, if there are any.
    pub(crate) fn blame(&self, mistakes: impl Iterator<Item = Mistake>) -> Option<LoadError> {
        let diagnostics = place_all(&self.text, mistakes);
        (!diagnostics.is_empty()).then(|| LoadError::new(&self.origin, diagnostics))
    }
}

pub(super) fn from_path(path: &Path) -> Result<(Level, Written), LoadError> {
    let stem = path.file_stem().map(|stem| stem.to_string_lossy());
    from_text(text::read_file(path), &path.to_string_lossy(), stem.as_deref())
}

/// Reads a level from a stream. `origin` names it in errors, and names a level with no name.
pub(super) fn from_reader(source: impl Read, origin: &str) -> Result<(Level, Written), LoadError> {
    from_text(text::read(source), origin, Some(origin))
}

pub(super) fn from_text(
    text: Result<String, TextError>,
    origin: &str,
    default_name: Option<&str>,
) -> Result<(Level, Written), LoadError> {
    let load = || {
        let text = text.map_err(|error| vec![Diagnostic::whole_file(error.to_string())])?;
        if let Some(abridged) = Abridged::of(&text)
            && let Err(found) = compile(&plain_spaces(abridged.text.clone()), None)
        {
            return Err(found.into_iter().map(|each| abridged.restore(each)).collect());
        }
        let text = plain_spaces(text);
        Ok((compile(&text, default_name)?, Written { origin: origin.to_owned(), text }))
    };
    load().map_err(|diagnostics| LoadError::new(origin, diagnostics))
}

fn compile(text: &str, default_name: Option<&str>) -> Result<Level, Vec<Diagnostic>> {
    let mut file = parse(text).map_err(|diagnostic| vec![diagnostic])?;
    file.name = file.name.or(default_name.map(str::to_owned));
    file.compile().map_err(|mistakes| place_all(text, mistakes.into_iter()))
}

/// In the order of the text.
fn place_all(text: &str, mistakes: impl Iterator<Item = Mistake>) -> Vec<Diagnostic> {
    let mut found: Vec<_> = mistakes.map(|mistake| place(text, mistake)).collect();
    found.sort_by_key(|diagnostic| diagnostic.position);
    found
}

/// RON refuses the no-break spaces that come with text copied from a web page.
pub(super) fn plain_spaces(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    for token in Tokens::new(&text) {
        plain.extend(text[copied..token.offset].chars().map(text::plain_space));
        plain.push_str(token.text);
        copied = token.offset + token.text.len();
    }
    plain.extend(text[copied..].chars().map(text::plain_space));
    plain
}

pub(super) fn parse(text: &str) -> Result<LevelFile, Diagnostic> {
    if Tokens::new(text).next().is_none() {
        let mut empty = Diagnostic::whole_file("the file is empty");
        empty.help = Some(r#"the smallest level is `Level(map: ["@>"])`"#.to_owned());
        return Err(empty);
    }
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| {
        // A newer format's unknown fields are not the designer's mistake.
        let end = locate::offset_at(text, error.span.end.line, error.span.end.col);
        // A file that is over a limit is too long to search to its end.
        let searched = if matches!(error.code, Error::Message(_)) { &text[..end] } else { text };
        match locate::stated_version(searched).and_then(newer_version) {
            Some(mistake) => place(text, mistake),
            None => explain(text, end, &error.code),
        }
    })
}

fn place(text: &str, mistake: Mistake) -> Diagnostic {
    Diagnostic::at(text, locate::offset_of(text, &mistake.path), mistake.message, mistake.help)
}

fn explain(text: &str, end: usize, error: &Error) -> Diagnostic {
    // The parser stops after a word that it does not know, and before anything else.
    let word_start = |word: &str| text[..end].strip_suffix(word).map_or(end, str::len);
    let (offset, message, help) = match error {
        Error::NoSuchStructField { expected, found, .. } => {
            (word_start(found), format!("unknown field `{found}`"), Some(suggest(found, expected)))
        }
        Error::NoSuchEnumVariant { expected, found, outer } => {
            let kind = outer.as_deref().unwrap_or("name").to_lowercase();
            (word_start(found), format!("unknown {kind} `{found}`"), Some(suggest(found, expected)))
        }
        Error::DuplicateStructField { field, .. } => {
            (word_start(field), format!("`{field}` is given twice"), Some("keep one".to_owned()))
        }
        code => {
            let mut message = code.to_string();
            if let Some(first) = message.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            let help = intent_help(&text[..end]).or_else(|| syntax_help(code, &text[end..]));
            (end, message, help.map(str::to_owned))
        }
    };
    Diagnostic::at(text, offset, message, help)
}

/// The form of a value of `intent`, if that is what the text `before` an error has just begun.
fn intent_help(before: &str) -> Option<&'static str> {
    let word = before.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ':' | '('));
    let forms = [
        ("par", "write `par: (turns: 12, damage: 1)`"),
        ("Ghost", "write the cell that it starts on, as in `Ghost(4, 0)`"),
        ("Key", "write the letter in single quotes, as in `Key('a')`"),
        ("intent", "write, for example, `intent: (par: (turns: 12), needs: [Jump])`"),
    ];
    forms.into_iter().find(|(name, _)| word.ends_with(name)).map(|(_, form)| form)
}

fn syntax_help(code: &Error, rest: &str) -> Option<&'static str> {
    if rest.starts_with(['“', '”', '‘', '’']) {
        return Some("this is a curly quotation mark; type a straight one");
    }
    Some(match code {
        _ if rest.trim().is_empty() => "the file ends early; is a closing bracket missing?",
        Error::ExpectedComma => "add a comma after the value before this",
        Error::ExpectedMapColon => "write a field as `name: value`",
        Error::ExpectedString | Error::ExpectedStringEnd => "put text between double quotes",
        Error::ExpectedChar => "write a legend digit in single quotes, as in '1'",
        Error::ExpectedBoolean => "write `true` or `false`",
        Error::ExpectedArray => "write a list in square brackets, even a list of one",
        Error::ExpectedStructLike => "write a cell as `(x, y)`, and a ghost as `Haunt()`",
        Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
            "a level file starts with `Level(`"
        }
        Error::IntegerOutOfBounds => "this number is far beyond any limit of a level",
        Error::TrailingCharacters => "the level has ended here; is there one `)` too many?",
        _ => return None,
    })
}

fn suggest(found: &str, expected: &[&str]) -> String {
    let found = found.to_lowercase();
    let distance = |name: &&&str| strsim::osa_distance(&found, &name.to_lowercase());
    let near = |name: &&&str| found.len() < 40 && distance(name) <= name.len().div_ceil(3);
    match expected.iter().filter(near).min_by_key(distance) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of `{}`", expected.join("`, `")),
    }
}
