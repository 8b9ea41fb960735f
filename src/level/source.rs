//! Where a level comes from.

use std::path::{Path, PathBuf};

use super::builtin::{self, Builtin};
use super::{Level, LoadError};

/// A place that a level can be loaded from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Builtin(&'static Builtin),
    File(PathBuf),
    StandardInput,
}

impl Source {
    /// What a `LEVEL` argument means. A file wins over a built-in level of the same name.
    pub(crate) fn from_argument(argument: &Path) -> Self {
        match builtin::all().find(|level| argument == Path::new(level.id)) {
            _ if argument == Path::new("-") => Self::StandardInput,
            Some(level) if !argument.is_file() => Self::Builtin(level),
            _ => Self::File(argument.to_owned()),
        }
    }

    pub(crate) fn load(&self) -> Result<Level, LoadError> {
        match self {
            Self::Builtin(level) => Level::from_reader(level.text.as_bytes(), level.id),
            Self::File(path) => Level::from_path(path),
            Self::StandardInput => Level::from_reader(std::io::stdin().lock(), "standard input"),
        }
    }
}
