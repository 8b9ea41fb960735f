//! Notices saved, added and removed files.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod thread;

pub(crate) use thread::Watcher;
