//! What every fast path is asked, and what it answers.

use crate::level::Level;
use crate::rules::State;
use crate::solver::Limit;
use crate::solver::plan::Plan;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) level: &'a Level,
    pub(super) from: &'a State,
    /// Whether the haunts are heeded.
    pub(super) mist: bool,
}

/// The best escape of those that the search looks for, if there is one.
pub(super) type Answer = Result<Option<Plan>, Limit>;
