//! Other people's formats: judge and Moving AI text in, a [`LevelFile`](crate::level::LevelFile) out.

mod grid;
mod judges;
pub(crate) mod movingai;
mod scanner;

use std::path::Path;

pub(crate) use judges::Judge;

use crate::level::{LoadError, text};
use scanner::{Scanner, Unexpected};

/// Runs a reader over the whole of a file, or of standard input if `path` is `-`.
fn load<T>(
    path: &Path,
    reader: impl FnOnce(&mut Scanner) -> Result<T, Unexpected>,
) -> Result<T, LoadError> {
    let (text, origin) = if path == Path::new("-") {
        (text::read(std::io::stdin().lock()), "standard input".into())
    } else {
        (text::read_file(path), path.to_string_lossy())
    };
    read(text, &origin, reader)
}

fn read<T>(
    text: Result<String, text::TextError>,
    origin: &str,
    reader: impl FnOnce(&mut Scanner) -> Result<T, Unexpected>,
) -> Result<T, LoadError> {
    let text = plain_spaces(text.map_err(|error| error.of(origin))?);
    let mut scanner = Scanner::new(&text);
    let value = reader(&mut scanner).and_then(|value| scanner.end().map(|()| value));
    value.map_err(|unexpected| LoadError::new(origin, vec![unexpected.placed_in(&text)]))
}

/// Leaves only ASCII spaces, so that readers can work on bytes.
fn plain_spaces(text: String) -> String {
    if text.is_ascii() { text } else { text.chars().map(text::plain_space).collect() }
}
