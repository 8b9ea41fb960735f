//! A level that is only its rows, as a map or a maze, with no RON around them.

use super::locate::offset_in_rows;
use super::{Diagnostic, Level, LevelFile, MAX_SIDE, Mistake, text};

/// Whether a text has a start or an exit, and none of the marks of RON or JSON.
pub(crate) fn is_bare_map(text: &str) -> bool {
    !text.contains(['(', '"', '{', ':']) && text.contains(['@', '>'])
}

/// The level, and its RON.
pub(super) fn compile(text: &str, name: Option<&str>) -> Result<(Level, String), Vec<Diagnostic>> {
    // One row too many is enough to be refused.
    let rows = text::rows(text).take(2 * MAX_SIDE + 3).map(|(_, row)| row.to_owned());
    let rows = Some(rows.collect());
    let mut file = LevelFile { name: name.map(str::to_owned), ..LevelFile::default() };
    if text.contains('|') {
        file.maze = rows;
    } else {
        file.map = rows;
    }
    let place = |mistake: Mistake| {
        let offset = offset_in_rows(text, mistake.path.0.get(1..).unwrap_or_default());
        Diagnostic::at(text, offset.unwrap_or(0), mistake.message, mistake.help)
    };
    match file.compile() {
        Ok(level) => Ok((level, file.to_ron())),
        Err(mistakes) => Err(mistakes.into_iter().map(place).collect()),
    }
}
