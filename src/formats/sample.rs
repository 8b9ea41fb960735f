//! Finds a judge's input in what was copied with it: a code fence, or the labels of a sample.

use crate::level::{Diagnostic, LoadError, text};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Output,
    /// The caption of a page's copy button.
    Copy,
}

/// A label is a few words, and no row of a board is.
const LONGEST_LABEL: usize = 40;

fn label(line: &str) -> Option<Label> {
    // Each of the English words has a P, which spares the lines of a large input the rest.
    if line.len() > LONGEST_LABEL || line.is_ascii() && !line.contains(['p', 'P']) {
        return None;
    }
    let letters = line.chars().filter(|c| c.is_alphabetic()).collect::<String>().to_lowercase();
    let without = |word: String, extra| word.replace(extra, "");
    let word =
        ["sample", "example", "예제", "copy", "복사"].into_iter().fold(letters.clone(), without);
    match word.as_str() {
        "input" | "입력" => Some(Label::Input),
        "output" | "출력" => Some(Label::Output),
        "" if !letters.is_empty() => Some(Label::Copy),
        _ => None,
    }
}

/// Each line, which is empty unless it is of the input, so that errors keep their places.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let first = text.lines().position(|it| label(it) == Some(Label::Input));
    let is_fenced = text.contains("```");
    let (mut is_in_fence, mut is_over) = (false, false);
    text.lines().enumerate().map(move |(number, line)| {
        let is_before = first.is_some_and(|first| number <= first);
        let is_fence = text::is_fence(line);
        is_over |= !is_before && (label(line) == Some(Label::Output) || is_fence && is_in_fence);
        is_in_fence ^= is_fence;
        let is_aside = is_fence || is_fenced && !is_in_fence || label(line).is_some();
        if is_before || is_over || is_aside { "" } else { line }
    })
}

/// The first line of the input, if there is one.
pub(super) fn first_line(text: &str) -> Option<&str> {
    let is_space = |c| text::plain_space(c).is_whitespace();
    lines(text).map(|line| line.trim_matches(is_space)).find(|line| !line.is_empty())
}

/// The input alone, on the lines that it had, with only ASCII spaces.
pub(super) fn input_of(text: String, origin: &str) -> Result<String, LoadError> {
    let refuse = |text: &str, offset, message: &str, help: &str| {
        let fault = Diagnostic::at(text, offset, message.to_owned(), Some(help.to_owned()));
        Err(LoadError::new(origin, vec![fault]))
    };
    let text = super::plain_spaces(text);
    if let Some(second) = text.lines().filter(|&it| label(it) == Some(Label::Input)).nth(1) {
        let offset = second.as_ptr().addr() - text.as_ptr().addr();
        return refuse(&text, offset, "this is a second sample", "give one input at a time");
    }
    let is_plain =
        text::is_ron(&text) || !text.contains("```") && text.lines().all(|it| label(it).is_none());
    let text = if is_plain { text } else { lines(&text).flat_map(|line| [line, "\n"]).collect() };
    match text.find(|c| ('\u{FF01}'..='\u{FF5E}').contains(&c)).filter(|_| !text.is_ascii()) {
        Some(offset) => refuse(
            &text,
            offset,
            "this is a full-width character, which a judge's input never has",
            "type digits and letters with the input method off, or set to half width",
        ),
        None => Ok(text),
    }
}
