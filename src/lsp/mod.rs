//! `ghostwood lsp`: a language server for level and pack files.
//!
//! One thread owns the documents, loads them and answers every request. Reading the input, solving
//! and waiting for a game go on elsewhere, and come back to it as events.

mod client;
mod document;
mod features;
mod game;
mod problems;
mod reading;
mod review;
mod server;
mod text;
mod wire;

use std::io;

/// Serves until the editor says `exit` or leaves, and says whether it asked for a shutdown first.
/// `max_states` replaces the budget that suits each level's size.
pub(crate) fn serve(max_states: Option<u64>) -> io::Result<bool> {
    server::Server::run(max_states)
}
