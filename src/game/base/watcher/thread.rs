//! Watches files on disk, on a thread of its own.
//!
//! It polls by name. That is all that it takes to follow editors that save by rename, folders that
//! do not exist yet and network drives, each of which change notifications get wrong.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::super::waker::Waker;

const POLL: Duration = Duration::from_millis(120);

/// Changes whenever the file does. A missing file has none.
type Stamp = Option<(SystemTime, u64, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok().filter(std::fs::Metadata::is_file)?;
    #[cfg(unix)]
    let identity = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let identity = 0;
    Some((metadata.modified().ok()?, metadata.len(), identity))
}

/// Its thread ends when it is dropped.
pub(crate) struct Watcher<T>(Arc<Mutex<Receiver<Report<T>>>>);

/// What was read and, if that was a file, how it stood just before.
type Report<T> = (T, Option<(PathBuf, Stamp)>);

impl<T: Send + 'static> Watcher<T> {
    /// Reports each of `first`, then `read` of each file that `list` names: at the start, and whenever
    /// it has changed or gone.
    pub(crate) fn start(
        waker: Waker,
        first: impl Iterator<Item = T> + Send + 'static,
        list: impl Fn() -> Vec<PathBuf> + Send + 'static,
        read: impl Fn(PathBuf) -> T + Send + 'static,
    ) -> Self {
        let (sender, receiver) = channel();
        let receiver = Arc::new(Mutex::new(receiver));
        let listening = Arc::downgrade(&receiver);
        std::thread::spawn(move || {
            let report = |change| sender.send(change).map(|()| waker.wake()).unwrap_or_default();
            first.map(|it| (it, None)).for_each(report);
            let read = |path: PathBuf| {
                let before = stamp(&path);
                (read(path.clone()), Some((path, before)))
            };
            let mut files = Files::default();
            while listening.strong_count() > 0 {
                files.settled_changes(list()).into_iter().map(read).for_each(report);
                std::thread::sleep(POLL);
            }
        });
        Self(receiver)
    }

    /// A report of a file that has changed again is dropped, or it would undo what the game has just
    /// written. Another will follow.
    pub(crate) fn changes(&self) -> Vec<T> {
        let Ok(receiver) = self.0.lock() else { return Vec::new() };
        let is_current =
            |(_, file): &Report<T>| file.as_ref().is_none_or(|(path, then)| stamp(path) == *then);
        receiver.try_iter().filter(is_current).map(|(change, _)| change).collect()
    }
}

/// For each file, the stamp that was last reported and the one that was last seen.
#[derive(Default)]
struct Files(HashMap<PathBuf, (Stamp, Stamp)>);

impl Files {
    /// A change counts once it has lasted two polls, so that a save is not read half written.
    fn settled_changes(&mut self, listed: Vec<PathBuf>) -> Vec<PathBuf> {
        for path in listed {
            self.0.entry(path).or_default();
        }
        let mut changed = Vec::new();
        self.0.retain(|path, (reported, seen)| {
            let now = stamp(path);
            if std::mem::replace(seen, now) == now && std::mem::replace(reported, now) != now {
                changed.push(path.clone());
            }
            reported.is_some() || seen.is_some()
        });
        changed
    }
}
