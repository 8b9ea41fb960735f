//! Makes what it can of RON that is being typed, which the loader would refuse at its first slip.

mod board;
mod kind;
mod place;
pub(super) mod schema;
mod tokens;
mod values;

pub(super) use board::{Board, Row};
pub(super) use kind::Kind;
pub(super) use place::Place;
pub(super) use tokens::{CURLY_QUOTES, Token, Tokens, is_in_comment};
pub(super) use values::{Item, Value};
