//! From the bytes of a user's file to text, and from a user's text to something safe to show.

use std::io::{self, Read};
use std::path::Path;

use super::locate::Tokens;
use super::{LoadError, MAX_FILE_BYTES};

/// Why a file gave no text.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("cannot read the file: {0}")]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("line {0} is not valid UTF-8; save the file as UTF-8")]
    NotUtf8(usize),
    #[error("the file begins as UTF-16 but is not valid UTF-16; save it as UTF-8")]
    NotUtf16,
    #[error("this is a pipe or a device, not a file")]
    NotAFile,
    #[error("the file is UTF-32; save it as UTF-8")]
    Utf32,
}

impl TextError {
    pub(crate) fn of(&self, origin: &str) -> LoadError {
        LoadError::whole_file(origin, self.to_string())
    }
}

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

/// Reads a file with [`read`], refusing an oversized one before reading any of it.
pub(crate) fn read_file(path: &Path) -> Result<String, TextError> {
    file_bytes(path).and_then(decode)
}

/// Reads UTF-8 or UTF-16 to its end, giving text with no byte-order mark and `\n` line ends.
pub(crate) fn read(source: impl Read) -> Result<String, TextError> {
    bytes_into(Vec::new(), source).and_then(decode)
}

#[cfg(all(target_family = "wasm", feature = "game"))]
pub(super) fn file_bytes(path: &Path) -> Result<Vec<u8>, TextError> {
    Ok(crate::host::read(path)?)
}

#[cfg(not(all(target_family = "wasm", feature = "game")))]
pub(super) fn file_bytes(path: &Path) -> Result<Vec<u8>, TextError> {
    // Opening a pipe waits for a writer, and one that is only found in a folder may never have any.
    if super::pack::is_ron_file(path)
        && path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
    {
        return Err(TextError::NotAFile);
    }
    let file = std::fs::File::open(path)?;
    match file.metadata()?.len() {
        length @ ..=MAX_FILE_BYTES => bytes_into(Vec::with_capacity(length as usize), file),
        _ => Err(TextError::TooLarge),
    }
}

fn bytes_into(mut bytes: Vec<u8>, source: impl Read) -> Result<Vec<u8>, TextError> {
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(TextError::TooLarge) } else { Ok(bytes) }
}

/// `None` for UTF-8. Without a mark, the zero half of the first ASCII character gives UTF-16 away.
fn utf16_order(bytes: &[u8]) -> Option<ByteOrder> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(ByteOrder::Little),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(ByteOrder::Big),
        _ => None,
    }
}

fn decode(bytes: Vec<u8>) -> Result<String, TextError> {
    decode_exactly(bytes).map(tidy)
}

/// With its byte-order mark and its own line ends.
pub(super) fn decode_exactly(bytes: Vec<u8>) -> Result<String, TextError> {
    if let [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] = bytes[..] {
        return Err(TextError::Utf32);
    }
    Ok(match utf16_order(&bytes) {
        Some(ByteOrder::Little) => utf16(&bytes, u16::from_le_bytes)?,
        Some(ByteOrder::Big) => utf16(&bytes, u16::from_be_bytes)?,
        None => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            TextError::NotUtf8(valid.split(|&byte| byte == b'\n').count())
        })?,
    })
}

/// In the encoding that some other `bytes` have.
pub(super) fn encode_like(bytes: &[u8], text: &str) -> Vec<u8> {
    match utf16_order(bytes) {
        Some(ByteOrder::Little) => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(ByteOrder::Big) => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        None => text.as_bytes().to_vec(),
    }
}

/// Drops byte-order marks at the start and a DOS end mark, and makes every line end `\n`.
pub(super) fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\u{1A}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(TextError::NotUtf16);
    };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .map_err(|_| TextError::NotUtf16)
}

/// An ASCII space in place of the no-break and zero-width ones that come with text from a web page.
pub(crate) fn plain_space(c: char) -> char {
    let invisible = matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    if invisible || (c.is_whitespace() && !c.is_ascii()) { ' ' } else { c }
}

/// Whether a text begins as a level or a pack in RON does.
pub(crate) fn is_ron(text: &str) -> bool {
    let mut tokens = Tokens::new(text).map(|token| token.text);
    matches!(
        (tokens.next(), tokens.next()),
        (Some("Level" | "Pack"), Some("(")) | (Some("("), _) | (Some("#"), Some("!"))
    )
}

/// Whether a line opens or closes a block of code in Markdown.
pub(crate) fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The first block of code in a message, on the lines that it had. Any other text stays as it is.
pub(super) fn unfenced(text: String) -> String {
    if is_ron(&text) {
        return text;
    }
    let Some(fence) = text.lines().position(is_fence) else { return text };
    let block = text.lines().skip(fence + 1).take_while(|line| !is_fence(line));
    std::iter::repeat_n("", fence + 1).chain(block).flat_map(|line| [line, "\n"]).collect()
}

/// The rows of a board that is written as one text, each with its offset there.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let rows = text.lines().map(|line| line.trim_matches(|c| plain_space(c).is_whitespace()));
    rows.filter(|row| !row.is_empty()).map(|row| (row.as_ptr().addr() - text.as_ptr().addr(), row))
}

/// Replaces, one for one, each character that would steer a terminal rather than show in it.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}
