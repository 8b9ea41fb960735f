//! A copy of unsaved work, so that it outlives a crash, a kill or a closed window.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::base::Folders;
use crate::level::Level;
use crate::level::draft::Document;
use crate::storage::{self, Stored};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The level's own file.
    path: String,
    /// The text that the work started from, to tell whether the file has changed since.
    base: String,
    text: String,
}

/// Unsaved work from an earlier run.
pub(crate) struct Recovered {
    pub(crate) base: String,
    pub(crate) draft: Document,
}

/// The unsaved work on levels whose files do not exist, with the path that each is meant for.
pub(crate) fn fileless_drafts(drafts: &Path) -> Vec<(PathBuf, Arc<Level>)> {
    let files = storage::files_in(drafts).into_iter();
    let fileless =
        files.filter(|file| file.extension().is_some_and(|end| end == "json")).filter_map(|file| {
            let Stored::Found(Record { path, text, .. }) = storage::read_json(&file, VERSION)
            else {
                return None;
            };
            let path = Some(PathBuf::from(path)).filter(|path| !storage::exists(path))?;
            let level = Document::new(text.as_bytes(), &path).ok()?.level().clone();
            Some((path, level))
        });
    let mut fileless: Vec<_> = fileless.collect();
    fileless.sort_by(|a, b| a.0.cmp(&b.0));
    fileless
}

/// A name that has neither a file nor unsaved work.
pub(crate) fn unused_own_path(folders: &Folders, stem: &str) -> PathBuf {
    storage::unused_path(&folders.own_levels(), stem, "ron", |path| {
        Recovery::new(&folders.drafts(), path).exists()
    })
}

/// Where the unsaved work on one level is kept.
pub(crate) struct Recovery {
    record: PathBuf,
    level: PathBuf,
}

impl Recovery {
    pub(crate) fn new(drafts: &Path, level: &Path) -> Self {
        // By the nearest folder above it that exists, so that making the rest changes nothing.
        let level = storage::absolute(level);
        let resolved = |folder: &Path| {
            Some(folder.canonicalize().ok()?.join(level.strip_prefix(folder).ok()?))
        };
        let level = level.ancestors().skip(1).find_map(resolved).unwrap_or(level);
        let name = storage::fingerprint(level.as_os_str().as_encoded_bytes().iter().copied());
        Self { record: drafts.join(format!("{name:016x}.json")), level }
    }

    pub(crate) fn exists(&self) -> bool {
        storage::exists(&self.record)
    }

    /// An error is a message for the designer. The record has then been set aside, if it could be.
    pub(crate) fn read(&mut self) -> Result<Option<Recovered>, String> {
        let record: Record = match storage::read_json(&self.record, VERSION) {
            Stored::Missing => return Ok(None),
            Stored::Found(record) => record,
            Stored::Unreadable(why) => return Err(self.set_aside(&why)),
        };
        match Document::new(record.text.as_bytes(), &self.level) {
            Ok(draft) => Ok(Some(Recovered { base: record.base, draft })),
            Err(_) => Err(self.set_aside("it is not a valid level")),
        }
    }

    fn set_aside(&mut self, why: &str) -> String {
        storage::set_aside(&self.record, "unsaved work", why).unwrap_or_else(|error| {
            // It stays where it is, so new work must go elsewhere.
            self.record.set_extension("new.json");
            format!("your unsaved work could not be read, as {why}, nor moved: {error}")
        })
    }

    pub(crate) fn write(&self, base: &str, text: String) -> io::Result<()> {
        let path = self.level.to_string_lossy().into_owned();
        storage::write_json(
            &self.record,
            &Record { version: VERSION, path, base: base.to_owned(), text },
        )
    }

    pub(crate) fn discard(&self) {
        // One that is left behind only offers the same work again.
        storage::remove(&self.record).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_record_is_read_and_a_newer_one_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        let mut recovery = Recovery::new(folder.path(), Path::new("dell.ron"));
        let fixture = include_str!("../../../tests/core/fixtures/draft-version-1.json");
        std::fs::write(&recovery.record, fixture).unwrap();
        assert_eq!(recovery.read().unwrap().unwrap().draft.level().jumps(), 1);

        let newer = fixture.replace("\"version\": 1", "\"version\": 2");
        std::fs::write(&recovery.record, &newer).unwrap();
        assert!(recovery.read().is_err_and(|message| message.contains("newer Ghostwood")));
        let aside = recovery.record.with_extension("json.unreadable");
        assert_eq!(std::fs::read_to_string(aside).unwrap(), newer);
    }
}
