//! An editor holds a lock beside its recovery copy. The system frees it however the editor ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::Owner;

pub(crate) fn window_id() -> u32 {
    std::process::id()
}

fn lock_path(record: &Path) -> PathBuf {
    record.with_extension("lock")
}

pub(crate) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(crate) fn new(record: &Path) -> io::Result<Self> {
        let path = lock_path(record);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::create(&path)?;
        // Where there are no locks, others find that too, and take the owner to be unknown.
        lock.try_lock().ok();
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

pub(crate) fn owner_of(record: &Path) -> Owner {
    let path = lock_path(record);
    match File::open(&path).map(|lock| lock.try_lock()) {
        Ok(Ok(())) => {
            fs::remove_file(path).ok();
            Owner::Gone
        }
        Ok(Err(TryLockError::WouldBlock)) => Owner::Open,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Owner::Gone,
        Ok(Err(TryLockError::Error(_))) | Err(_) => Owner::Unknown,
    }
}
