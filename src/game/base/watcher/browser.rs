//! Watches a browser's storage, which this tab or another may change. With no thread to read on,
//! it reads a little in each frame.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::super::waker::Waker;
use crate::host;
use crate::storage;

const WORK_PER_FRAME: Duration = Duration::from_millis(10);

pub(crate) struct Watcher<T>(Mutex<Box<dyn Iterator<Item = T> + Send>>);

impl<T: Send + 'static> Watcher<T> {
    /// As on disk, but files come before `first`, which takes many frames. The page itself wakes the game when storage changes.
    pub(crate) fn start(
        _: Waker,
        mut first: impl Iterator<Item = T> + Send + 'static,
        list: impl Fn() -> Vec<PathBuf> + Send + 'static,
        read: impl Fn(PathBuf) -> T + Send + 'static,
    ) -> Self {
        let (mut revision, mut known, mut changed) = (None, BTreeMap::new(), Vec::new());
        let mut next_change = move || {
            let now = Some(host::levels_revision());
            if std::mem::replace(&mut revision, now) != now {
                let old = std::mem::replace(&mut known, fingerprints(list()));
                let gone = old.keys().filter(|&path| !known.contains_key(path));
                let new = known.keys().filter(|&path| old.get(path) != known.get(path));
                changed.extend(gone.chain(new).cloned());
            }
            changed.pop()
        };
        let reports = std::iter::from_fn(move || next_change().map(&read).or_else(|| first.next()));
        Self(Mutex::new(Box::new(reports)))
    }

    pub(crate) fn changes(&self) -> Vec<T> {
        let Ok(mut changes) = self.0.lock() else { return Vec::new() };
        let began = web_time::Instant::now();
        std::iter::from_fn(|| (began.elapsed() < WORK_PER_FRAME).then(|| changes.next())?).collect()
    }
}

fn fingerprints(paths: Vec<PathBuf>) -> BTreeMap<PathBuf, u64> {
    let with_fingerprint = |path: PathBuf| {
        let fingerprint = storage::fingerprint(storage::read(&path).ok()?);
        Some((path, fingerprint))
    };
    paths.into_iter().filter_map(with_fingerprint).collect()
}
