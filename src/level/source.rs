//! Where a level comes from.

use std::path::{Path, PathBuf};

use super::builtin::{self, Builtin};
use super::load::{self, Written};
use super::{Level, LoadError};

/// A place that a level can be loaded from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Builtin(&'static Builtin),
    File(PathBuf),
    StandardInput,
}

#[cfg(fuzzing)]
impl Level {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        load::from_reader(bytes, "fuzz").map(|(level, _)| level)
    }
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

    /// Whether it is the built-in level with this id, or a file named like it.
    #[cfg(feature = "game")]
    pub(crate) fn is_named(&self, id: &str) -> bool {
        match self {
            Self::Builtin(level) => level.id == id,
            Self::File(path) => path.file_stem().is_some_and(|stem| stem == id),
            Self::StandardInput => false,
        }
    }

    pub(crate) fn load(&self) -> Result<Level, LoadError> {
        self.load_with_text().map(|(level, _)| level)
    }

    pub(crate) fn load_with_text(&self) -> Result<(Level, Written), LoadError> {
        match self {
            Self::Builtin(level) => load::from_reader(level.text.as_bytes(), level.id),
            Self::File(path) => load::from_path(path),
            Self::StandardInput => load::from_reader(std::io::stdin().lock(), "standard input"),
        }
    }
}
