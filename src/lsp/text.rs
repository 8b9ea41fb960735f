//! An editor's text, and the way between its positions and byte offsets.

use lsp_types::{Position, Range, TextEdit};

/// A stretch of text, in bytes.
pub(super) type Span = std::ops::Range<usize>;

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What the `character` of a position counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|it| it.name() == name)
    }

    fn units(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// Exactly what the editor holds. A line ends with `\n`, `\r\n` or `\r`, as the protocol says.
pub(super) struct Text {
    string: String,
    line_starts: Vec<usize>,
    encoding: Encoding,
}

/// The starts of the lines whose break ends within `span`.
fn line_starts(text: &str, span: Span) -> impl Iterator<Item = usize> {
    let (bytes, first) = (text.as_bytes(), span.start);
    let part = &text[span];
    let feeds = part.match_indices('\n').map(move |(at, _)| first + at + 1);
    let returns = part.match_indices('\r').map(move |(at, _)| first + at + 1);
    let mut starts: Vec<usize> =
        feeds.chain(returns.filter(|&next| bytes.get(next) != Some(&b'\n'))).collect();
    starts.sort_unstable();
    starts.into_iter()
}

impl Text {
    pub(super) fn new(string: String, encoding: Encoding) -> Self {
        let line_starts = std::iter::once(0).chain(line_starts(&string, 0..string.len())).collect();
        Self { string, line_starts, encoding }
    }

    /// Another text for the same editor.
    pub(super) fn with(&self, string: String) -> Self {
        Self::new(string, self.encoding)
    }

    pub(super) fn as_str(&self) -> &str {
        &self.string
    }

    /// Only the lines that it touches are searched again, since an edit of a column makes thousands.
    pub(super) fn replace(&mut self, range: Range, new: &str) {
        let old = self.span(range);
        // From the line before, whose `\r` may now be followed by a `\n`.
        let first = self.line_of(old.start).saturating_sub(1);
        let after = self.line_of(old.end) + 1;
        self.string.replace_range(old.clone(), new);
        for start in &mut self.line_starts[after..] {
            *start = *start + new.len() - old.len();
        }
        let found = line_starts(&self.string, self.line_starts[first]..old.start + new.len());
        self.line_starts.splice(first + 1..after, found);
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// Without its line break. A line past the last is empty, at the end.
    fn line(&self, line: usize) -> Span {
        let start_of = |line| self.line_starts.get(line).copied().unwrap_or(self.string.len());
        let (start, next) = (start_of(line), start_of(line.saturating_add(1)));
        start..start + self.string[start..next].trim_end_matches(LINE_ENDS).len()
    }

    /// A position past the end of its line is at that end, and one inside a character at its start.
    pub(super) fn offset(&self, position: Position) -> usize {
        self.offset_in(
            self.line(position.line as usize),
            position.character as usize,
            self.encoding,
        )
    }

    /// The offset of a line and column of the loader's, which count characters from 1 and leave
    /// out a byte-order mark.
    pub(super) fn offset_of_loaded(&self, (line, column): (usize, usize)) -> usize {
        let mut span = self.line(line - 1);
        if line == 1 {
            span.start = span.end - self.string[span.clone()].trim_start_matches('\u{FEFF}').len();
        }
        self.offset_in(span, column - 1, Encoding::Utf32)
    }

    fn offset_in(&self, line: Span, units: usize, encoding: Encoding) -> usize {
        let mut passed = 0;
        let found = self.string[line.clone()].char_indices().find(|&(_, c)| {
            passed += encoding.units(c);
            passed > units
        });
        found.map_or(line.end, |(at, _)| line.start + at)
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let Span { start, end } = self.line(line);
        let before = &self.string[start..offset.min(end)];
        let units = if before.is_ascii() {
            before.len()
        } else {
            before.chars().map(|c| self.encoding.units(c)).sum()
        };
        Position::new(line as u32, units as u32)
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub(super) fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// The whole lines that a span touches.
    pub(super) fn lines_around(&self, span: &Span) -> Span {
        self.line(self.line_of(span.start)).start..self.line(self.line_of(span.end)).end
    }

    /// Each `\n` of `new` becomes the line break that the text has.
    pub(super) fn edit(&self, span: &Span, new: &str) -> TextEdit {
        let line_break = self.line_starts.get(1).map(|&next| &self.string[self.line(0).end..next]);
        TextEdit::new(self.range(span), new.replace('\n', line_break.unwrap_or("\n")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_edits_leave_the_lines_as_a_fresh_reading_finds_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
            let mut text = Text::new(String::new(), encoding);
            for _ in 0..20_000 {
                let new: String = (0..rng.u8(..8))
                    .filter_map(|_| rng.choice("a숲👻\r\n".chars().collect::<Vec<_>>()))
                    .collect();
                let [start, end] = [(); 2].map(|()| Position::new(rng.u32(..6), rng.u32(..6)));
                text.replace(Range::new(start, end), &new);
                assert_eq!(text.line_starts, Text::new(text.string.clone(), encoding).line_starts);
                let offset = text.offset(start);
                assert_eq!(text.offset(text.position(offset)), offset);
            }
        }
    }
}
