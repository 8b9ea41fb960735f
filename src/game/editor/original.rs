//! What an editing session starts from.

use std::path::{Path, PathBuf};

use crate::level::draft::Document;
use crate::level::{LoadError, Source};

const TEMPLATE: &str = include_str!("../../../assets/template.ron");

#[derive(Clone)]
pub(super) enum Home {
    Existing(PathBuf),
    /// A path with no file yet.
    Missing(PathBuf),
    /// The first unused name like this one in the user's own folder.
    Own(String),
}

/// A level's text, and where it is to be saved.
#[derive(Clone)]
pub(crate) struct Original {
    pub(super) document: Document,
    pub(super) home: Home,
}

impl Original {
    /// A file is edited in place, or starts from the template if it is missing. Anything else is copied.
    pub(crate) fn load(source: &Source) -> Result<Self, LoadError> {
        match source {
            Source::Builtin(level) => {
                Self::copy(level.text.as_bytes(), &format!("my-{}", level.id))
            }
            Source::StandardInput => {
                let document =
                    Document::read(std::io::stdin().lock(), Path::new("standard input"))?;
                Self::copy(document.bytes(), "imported")
            }
            Source::Text(_) => Self::copy(source.load()?.to_file().to_ron().as_bytes(), "shared"),
            Source::File(path) => Ok(match Document::open(path)? {
                Some(document) => Self { document, home: Home::Existing(path.clone()) },
                None => Self {
                    document: Document::new(TEMPLATE.as_bytes(), path)?,
                    home: Home::Missing(path.clone()),
                },
            }),
        }
    }

    pub(crate) fn text(&self) -> &str {
        self.document.text()
    }

    pub(crate) fn blank() -> Result<Self, LoadError> {
        Self::copy(TEMPLATE.as_bytes(), "new-level")
    }

    pub(crate) fn copy(bytes: &[u8], stem: &str) -> Result<Self, LoadError> {
        Ok(Self {
            document: Document::new(bytes, Path::new(stem))?,
            home: Home::Own(stem.to_owned()),
        })
    }
}
