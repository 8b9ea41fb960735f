//! `LEVEL` arguments, and the list of built-in levels.

use std::io::ErrorKind;
use std::path::Path;

use super::{Failure, Report};
use crate::level::text::printable;
use crate::level::{Level, Pack, Source, builtin};

/// Loads what a `LEVEL` argument names.
pub(super) fn load(argument: &Path) -> Result<(Source, Level), Failure> {
    let source = find(argument)?;
    let level = source.load()?;
    Ok((source, level))
}

/// What a `LEVEL` argument names, if that exists.
pub(super) fn find(argument: &Path) -> Result<Source, Failure> {
    let source = Source::from_argument(argument);
    let is_missing = || match argument.try_exists() {
        Ok(exists) => !exists,
        Err(error) => error.kind() == ErrorKind::InvalidFilename,
    };
    if matches!(source, Source::File(_)) && is_missing() {
        return Err(unknown(argument));
    }
    Ok(source)
}

/// What an argument names where a pack will do too.
pub(super) enum Named {
    Level(Source),
    /// It has at least one level.
    Pack(Pack),
}

pub(super) fn find_level_or_pack(argument: &Path) -> Result<Named, Failure> {
    let source = find(argument)?.buffered()?;
    match Pack::find(&source).transpose()? {
        Some(pack) if pack.levels.is_empty() => {
            Err(Failure::new(format!("the pack `{}` has no levels", shown_argument(argument))))
        }
        Some(pack) => Ok(Named::Pack(pack)),
        None => Ok(Named::Level(source)),
    }
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A share code goes by its last letters, which are its checksum. So does one that has lost its
/// beginning, and is now only too long a name for any file.
pub(super) fn shown_argument(argument: &Path) -> String {
    const LONGEST_FILE_NAME: usize = 255;
    const ENDING: usize = 8;

    let name = shown(argument);
    let ending = name.trim_end().char_indices().rev().take(ENDING).last().map_or(0, |(at, _)| at);
    let is_runaway = || argument.iter().any(|part| part.len() > LONGEST_FILE_NAME);
    match Source::from_argument(argument) {
        Source::Text(_) => format!("share code …{}", name[ending..].trim_end()),
        _ if is_runaway() && !argument.exists() => format!("…{}", &name[ending..]),
        _ => name,
    }
}

fn unknown(argument: &Path) -> Failure {
    let name = shown_argument(argument);
    let failure = Failure::new(format!("there is no file or built-in level `{name}`"));
    let stem = argument.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let likeness = builtin::all().map(|level| (strsim::jaro_winkler(&stem, level.id), level.id));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.8.., id)) => failure.with_help(format!("did you mean `{id}`?")),
        _ => failure.with_help("`ghostwood levels` lists the built-in levels"),
    }
}

/// One level a line with its id first, so that a script can cut the ids out.
pub(super) fn list() -> Report {
    let width = builtin::all().map(|level| level.id.len()).max().unwrap_or(0);
    let lines = builtin::chapters().iter().flat_map(|chapter| {
        chapter.levels.iter().map(move |level| format!("{:width$}  {}\n", level.id, chapter.title))
    });
    Report::done(lines.collect())
}
