//! Notices saved, added and removed files.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod thread;

#[cfg(target_family = "wasm")]
pub(crate) use browser::Watcher;
#[cfg(not(target_family = "wasm"))]
pub(crate) use thread::Watcher;
