//! Whose recovery copy is whose, when several windows or tabs are open.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod disk;

pub(super) use disk::{Claim, owner_of, window_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// The editor that wrote it has closed, and it is for this window to pick up.
    Gone,
    /// Another window is working on it. A browser cannot tell.
    Open,
    /// It is another window's, which may or may not be open.
    Unknown,
}
