//! The language server, driven as an editor drives it.

mod editor;
mod errors;
mod packs;
mod protocol;
mod reviews;
mod writing;
