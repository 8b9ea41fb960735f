//! Files in a browser's storage, where each write is whole by itself. It mirrors `disk.rs`.

use std::io;
use std::path::{Path, PathBuf};

use crate::host;
pub(crate) use crate::host::{read, write as write_atomically};

pub(crate) fn exists(path: &Path) -> bool {
    read(path).is_ok()
}

pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) {
        Err(io::ErrorKind::AlreadyExists.into())
    } else {
        write_atomically(path, bytes)
    }
}

pub(crate) fn is_file(path: &Path) -> bool {
    exists(path)
}

pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let all = host::list_files().into_iter().map(PathBuf::from);
    all.filter(|path| path.parent() == Some(folder)).collect()
}

/// Only the game makes folders here, so none is too deep or hidden.
pub(crate) fn files_under(folder: &Path, _: usize, _: &str) -> Vec<PathBuf> {
    let all = host::list_files().into_iter().map(PathBuf::from);
    all.filter(|path| path.starts_with(folder)).collect()
}

pub(crate) fn written(path: &Path) -> Option<web_time::SystemTime> {
    let milliseconds = host::written_at(&path.to_string_lossy())?;
    web_time::UNIX_EPOCH.checked_add(std::time::Duration::from_millis(milliseconds as u64))
}

#[expect(clippy::unnecessary_wraps, reason = "on disk it can fail")]
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    host::remove_file(&path.to_string_lossy());
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    host::rename(from, to)
}

/// There is no working folder.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}

/// A page cannot wait for a lock. Its read and write follow each other within a millisecond.
#[expect(clippy::unnecessary_wraps, reason = "on disk it can fail")]
pub(crate) fn lock_folder_of(_: &Path) -> io::Result<()> {
    Ok(())
}
