//! From a position to an optimal route, a proof that there is none, or "gave up".
//!
//! A solve is plain data in and plain data out. It touches no clock, thread or file, and its budget
//! counts states and bytes, so the same query has the same verdict on every machine.

mod explain;
mod fast;
mod general;
mod hindsight;
mod meter;
mod plan;
mod query;
mod reason;
mod refine;

pub use explain::explain;
pub(crate) use explain::ghost_homes;
pub(crate) use general::{Census, census};
#[cfg(any(test, feature = "game", target_family = "wasm"))]
pub(crate) use hindsight::last_escapable;
pub(crate) use hindsight::lost_race;
pub use query::{Budget, Limit, Observer, Progress, Query, Route, Verdict};
pub use reason::{GhostKind, Reason};

use crate::level::Level;
use plan::Aim;

/// The best escape for the query's goal.
pub fn solve(level: &Level, query: &Query, observer: &mut dyn Observer) -> Verdict<Route> {
    refine::routes(level, query, Aim::Best(query.goal), observer).map(|mut best| best.remove(0))
}

/// One route for each score that no other escape beats on both turns and damage, fastest first.
pub fn front(level: &Level, query: &Query, observer: &mut dyn Observer) -> Verdict<Vec<Route>> {
    refine::routes(level, query, Aim::Front, observer)
}
