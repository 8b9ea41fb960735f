//! A level's text as it was saved, from which the next save is made.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use super::canvas::extent;
use super::rewrite::rewrite;
use super::sources::Sources;
use crate::level::load::{from_text, parse, plain_spaces};
use crate::level::text::{self, TextError};
use crate::level::{Level, LevelFile, LoadError};

/// A level file, and where in some document's text its rows and ghosts came from.
#[derive(Clone)]
pub(crate) struct Revision {
    pub(super) file: Arc<LevelFile>,
    pub(super) sources: Arc<Sources>,
}

/// The bytes of a valid level, and what they say.
#[derive(Clone)]
pub(crate) struct Document {
    bytes: Arc<[u8]>,
    text: Arc<str>,
    file: Arc<LevelFile>,
    level: Arc<Level>,
    default_name: String,
}

/// With rows trimmed, so that a column of a row is a byte of it.
fn read(text: &str) -> Option<LevelFile> {
    let mut file = parse(&plain_spaces(text.to_owned())).ok()?;
    for row in file.map.iter_mut().flatten() {
        *row = row.trim().to_owned();
    }
    Some(file)
}

impl Document {
    /// `path` names the level in errors, and if it has no name.
    pub(crate) fn new(bytes: &[u8], path: &Path) -> Result<Self, LoadError> {
        let default_name = text::printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let text = text::read(bytes).map_err(|error| error.of(&path.to_string_lossy()))?;
        let (level, _) = from_text(Ok(text.clone()), &path.to_string_lossy(), Some(&default_name))?;
        // It has just parsed, on the way to the level.
        let file = read(&text).unwrap_or_default();
        Ok(Self {
            bytes: bytes.into(),
            text: text.into(),
            file: file.into(),
            level: level.into(),
            default_name,
        })
    }

    /// The document in a file, or `None` if there is no such file.
    pub(crate) fn open(path: &Path) -> Result<Option<Self>, LoadError> {
        match text::file_bytes(path) {
            Ok(bytes) => Self::new(&bytes, path).map(Some),
            Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.of(&path.to_string_lossy())),
        }
    }

    /// With `\n` line ends, whatever the bytes have.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Down to its encoding and line ends.
    #[cfg(feature = "game")]
    pub(crate) fn is_same_text(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    pub(crate) fn file(&self) -> &Arc<LevelFile> {
        &self.file
    }

    pub(crate) fn revision(&self) -> Revision {
        let sources = Sources::of(self.text.clone(), &self.file, extent(&self.file));
        Revision { file: self.file.clone(), sources: sources.into() }
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub(super) fn default_name(&self) -> &str {
        &self.default_name
    }

    /// This text, changed no more than it takes to say what a revision does.
    ///
    /// Spelling that the rewriter cannot follow gets the standard layout, under the old comments.
    pub(crate) fn text_for(&self, Revision { file, sources }: &Revision) -> String {
        let faithful = |text: &String| read(text).as_ref() == Some(&**file);
        rewrite(&self.text, &self.file, file, sources).filter(faithful).unwrap_or_else(|| {
            super::syntax::comments(&self.text)
                .flat_map(|comment| [comment, "\n"])
                .collect::<String>()
                + &file.to_ron()
        })
    }

    /// [`Self::text_for`], in this document's encoding and with its line ends.
    pub(crate) fn bytes_for(&self, revision: &Revision) -> Vec<u8> {
        if self.file == revision.file {
            return self.bytes.to_vec();
        }
        let unit: Option<fn(u16) -> [u8; 2]> =
            text::utf16_order(&self.bytes).map(|order| match order {
                text::ByteOrder::Little => u16::to_le_bytes,
                text::ByteOrder::Big => u16::to_be_bytes,
            });
        let encode = |text: &str| match unit {
            Some(unit) => text.encode_utf16().flat_map(unit).collect(),
            None => text.as_bytes().to_vec(),
        };
        let crlf = encode("\r\n");
        let mut text = self.text_for(revision);
        if self.bytes.windows(crlf.len()).any(|window| window == crlf) {
            text = text.replace('\n', "\r\n");
        }
        let mark = if self.bytes.starts_with(&encode("\u{FEFF}")) { "\u{FEFF}" } else { "" };
        encode(&[mark, &text].concat())
    }
}
