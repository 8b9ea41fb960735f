//! Recovery copies as they are stored, and finding those that editors have left.

use std::cmp::Ordering;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::owner::{Owner, owner_of, window_id};
use crate::game::base::Folders;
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
    /// In seconds since 1970. The first release did not write it.
    #[serde(default)]
    written: Option<u64>,
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_secs())
}

/// By the nearest folder above it that exists, so that making the rest changes nothing.
fn resolved(level: &Path) -> PathBuf {
    let level = storage::absolute(level);
    let through =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(level.strip_prefix(folder).ok()?));
    level.ancestors().skip(1).find_map(through).unwrap_or(level)
}

/// How the name of each of a level's records begins.
fn prefix(level: &Path) -> String {
    let hash = storage::fingerprint(resolved(level).as_os_str().as_encoded_bytes().iter().copied());
    format!("{hash:016x}")
}

fn records(folders: &Folders, prefix: String) -> impl Iterator<Item = PathBuf> + use<> {
    storage::files_in(&folders.drafts()).into_iter().filter(move |file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&prefix) && file.extension().is_some_and(|end| end == "json")
    })
}

/// A place that no other editor uses.
pub(super) fn new_record_path(folders: &Folders, level: &Path) -> PathBuf {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let (window, number) = (window_id(), MADE.fetch_add(1, Relaxed));
    folders.drafts().join(format!("{}-{window}-{}-{number}.json", prefix(level), now()))
}

pub(super) fn write_record(
    record: &Path,
    level: &Path,
    base: &str,
    text: String,
) -> io::Result<()> {
    let path = resolved(level).to_string_lossy().into_owned();
    storage::write_json(
        record,
        &Record { version: VERSION, path, base: base.to_owned(), text, written: Some(now()) },
    )
}

/// A name that has neither a file nor unsaved work.
pub(crate) fn unused_own_path(folders: &Folders, stem: &str) -> PathBuf {
    storage::unused_path(&folders.own_levels(), stem, "ron", |path| {
        records(folders, prefix(path)).next().is_some()
    })
}

/// Work that some editor has not saved.
pub(crate) struct UnsavedCopy {
    pub(super) record: PathBuf,
    /// The file that it is meant for.
    pub(crate) path: PathBuf,
    /// The text that it started from.
    pub(crate) base: String,
    text: String,
    written: Option<u64>,
    pub(crate) owner: Owner,
}

impl UnsavedCopy {
    /// An error says why it cannot be read.
    fn read(record: &Path) -> Result<Option<Self>, String> {
        match storage::read_json(record, VERSION) {
            Stored::Missing => Ok(None),
            Stored::Unreadable(why) => Err(why),
            Stored::Found(Record { path, base, text, written, .. }) => {
                let (owner, record) = (owner_of(record), record.to_owned());
                Ok(Some(Self { record, path: path.into(), base, text, written, owner }))
            }
        }
    }

    /// Those of every level that can be read, newest first.
    pub(crate) fn all(folders: &Folders) -> Vec<Self> {
        let read = records(folders, String::new()).filter_map(|record| Self::read(&record).ok()?);
        let mut copies: Vec<_> = read.collect();
        copies.sort_by(Self::newest_first);
        copies
    }

    /// Those of one level with their work, newest first.
    /// Each that cannot be read is set aside, and `report` is told.
    pub(crate) fn of_level(
        folders: &Folders,
        level: &Path,
        mut report: impl FnMut(String),
    ) -> Vec<(Self, Document)> {
        let mut copies = Vec::new();
        for record in records(folders, prefix(level)) {
            let why = match Self::read(&record) {
                Err(why) => why,
                Ok(None) => continue,
                Ok(Some(copy)) => match copy.document() {
                    None => "it is not a valid level".to_owned(),
                    Some(document) => {
                        copies.push((copy, document));
                        continue;
                    }
                },
            };
            report(storage::set_aside(&record, "unsaved work", &why).unwrap_or_else(|error| {
                format!("your unsaved work could not be read, as {why}, nor moved: {error}")
            }));
        }
        copies.sort_by(|(a, _), (b, _)| a.newest_first(b));
        copies
    }

    fn newest_first(&self, other: &Self) -> Ordering {
        (other.written, &other.record).cmp(&(self.written, &self.record))
    }

    pub(crate) fn is_same_record(&self, other: &Self) -> bool {
        self.record == other.record
    }

    pub(crate) fn document(&self) -> Option<Document> {
        Document::new(self.text.as_bytes(), &self.path).ok()
    }

    pub(crate) fn seconds_old(&self) -> Option<u64> {
        self.written.map(|written| now().saturating_sub(written))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_record_is_read_and_a_newer_one_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders {
            nearby: PathBuf::new(),
            data: folder.path().to_owned(),
            downloads: PathBuf::new(),
        };
        let level = Path::new("dell.ron");
        let record = folders.drafts().join(prefix(level) + ".json");
        let fixture = include_str!("../../../tests/core/fixtures/draft-version-1.json");
        storage::write_atomically(&record, fixture.as_bytes()).unwrap();
        let (copy, document) =
            UnsavedCopy::of_level(&folders, level, |why| panic!("{why}")).remove(0);
        assert_eq!((document.level().jumps(), copy.owner), (1, Owner::Gone));

        let newer = fixture.replace("\"version\": 1", "\"version\": 2");
        std::fs::write(&record, &newer).unwrap();
        let mut report = String::new();
        assert!(UnsavedCopy::of_level(&folders, level, |why| report = why).is_empty());
        assert!(report.contains("newer Ghostwood"));
        let aside = record.with_extension("json.unreadable");
        assert_eq!(std::fs::read_to_string(aside).unwrap(), newer);
    }
}
