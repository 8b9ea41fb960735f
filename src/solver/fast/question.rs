//! What every fast path is asked.

use crate::level::Level;
use crate::rules::State;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) level: &'a Level,
    pub(super) from: &'a State,
    /// Whether the haunts are heeded.
    pub(super) mist: bool,
}
