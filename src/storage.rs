//! Writing a user's files so that no failure, crash or power cut leaves half of one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::level::text::printable;

/// Replaces a file all at once, or leaves it as it was. A link stays a link, and permissions stay.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    // A rename would go through all the same.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut new = builder.prefix(".ghostwood-").tempfile_in(folder)?;
    new.write_all(bytes)?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file().sync_all()?;
    new.persist(&path)?;
    // The file is whole either way, and not every system can sync a folder.
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// The first of `stem.extension`, `stem-2.extension` and so on that does not exist in a folder.
pub(crate) fn unused_path(
    folder: &Path,
    stem: &str,
    extension: &str,
    reserved: impl Fn(&Path) -> bool,
) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1_u32;
    while path.symlink_metadata().is_ok() || reserved(&path) {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// What a file of the game's own was found to hold.
pub(crate) enum Stored<T> {
    Missing,
    Found(T),
    /// Why not. Such a file must be set aside before anything is written in its place.
    Unreadable(String),
}

/// Reads a JSON object whose `version` is at most `newest`.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, newest: u32) -> Stored<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    let read = |bytes: &[u8]| match serde_json::from_slice(bytes)? {
        Versioned { version } if version > newest.into() => {
            Ok(Stored::Unreadable("it was written by a newer Ghostwood".to_owned()))
        }
        Versioned { .. } => serde_json::from_slice(bytes).map(Stored::Found),
    };
    match fs::read(path) {
        Ok(bytes) => read(&bytes).unwrap_or_else(|error| {
            Stored::Unreadable(format!("it is damaged at line {}", error.line()))
        }),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Stored::Missing
        }
        Err(error) => Stored::Unreadable(error.to_string()),
    }
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_atomically(path, &serde_json::to_vec_pretty(value)?)
}

/// Keeps other running copies from changing files in the same folder, until it is dropped.
pub(crate) fn lock_folder_of(path: &Path) -> io::Result<fs::File> {
    let lock = path.with_file_name(".lock");
    lock.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = fs::File::create(lock)?;
    lock.lock().map(|()| lock)
}

/// Moves a file that cannot be read out of the way of the next write, and words that for its owner.
pub(crate) fn set_aside(path: &Path, what: &str, why: &str) -> io::Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let aside = unused_path(path.parent().unwrap_or(Path::new("")), &name, "unreadable", |_| false);
    fs::rename(path, &aside)?;
    Ok(format!(
        "your {what} could not be read, as {why}. The file is kept as {}",
        printable(&aside.to_string_lossy())
    ))
}

/// A hash (64-bit FNV-1a) that is the same in every build, so that it can be stored.
pub(crate) fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_write_goes_through_a_link_and_keeps_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink() && fs::read_dir(folder.path()).unwrap().count() == 2);
    }

    #[test]
    fn a_read_only_file_is_left_whole() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write_atomically(&file, b"new").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
}
