//! From a position to an optimal route, a proof that there is none, or "gave up".
//!
//! A solve is plain data in and plain data out. It touches no clock, thread or file, and its budget
//! counts states and bytes, so the same query has the same verdict on every machine.

mod explain;
#[cfg(any(test, feature = "game"))]
mod hindsight;
mod query;
mod reason;

pub use explain::explain;
#[cfg(feature = "game")]
pub(crate) use hindsight::{last_escapable, lost_race};
pub use query::{Budget, Limit, Observer, Progress, Query, Route, Verdict};
pub use reason::{GhostKind, Reason};

use crate::level::Level;
use crate::rules::{self, Move, Outcome};

/// The best escape for the query's goal.
pub fn solve(level: &Level, query: &Query, observer: &mut dyn Observer) -> Verdict<Route> {
    match front(level, query, observer) {
        Verdict::Solved(routes) => routes
            .into_iter()
            .min_by_key(|route| route.score.rank(query.goal))
            .map_or(Verdict::Impossible, Verdict::Solved),
        Verdict::Impossible => Verdict::Impossible,
        Verdict::GaveUp(limit) => Verdict::GaveUp(limit),
    }
}

/// One route for each score that no other escape beats on both turns and damage, fastest first.
pub fn front(level: &Level, query: &Query, observer: &mut dyn Observer) -> Verdict<Vec<Route>> {
    let mut least = std::collections::HashMap::new();
    let mut nodes = vec![(query.from, 0, Move::Wait)];
    let mut routes: Vec<Route> = Vec::new();
    let mut next = 0;
    while let Some(&(state, ..)) = nodes.get(next) {
        let progress = Progress { states: next as u64, bytes: nodes.len() as u64 * 200 };
        if progress.states > query.budget.states || progress.bytes > query.budget.bytes {
            return Verdict::GaveUp(Limit::States);
        }
        if next % 4096 == 0 && observer.progress(progress).is_break() {
            return Verdict::GaveUp(Limit::Cancelled);
        }
        if state.outcome == Outcome::Escaped
            && routes.last().is_none_or(|r| state.score.damage < r.score.damage)
        {
            let chain =
                std::iter::successors(Some(next), |&i| Some(nodes[i].1)).take_while(|&i| i != 0);
            let mut moves: Vec<Move> = chain.map(|i| nodes[i].2).collect();
            moves.reverse();
            routes.pop_if(|r| r.score.turns == state.score.turns);
            routes.push(Route {
                moves,
                score: state.score,
                jumps_used: level.jumps() - state.jumps_left,
            });
        }
        for mv in Move::ALL {
            let Ok(rules::Turn { state, .. }) = rules::step(level, &state, mv) else { continue };
            let phases: Vec<u32> =
                level.patrols().iter().map(|p| state.ghost_turns % p.period()).collect();
            let key = (state.player, state.jumps_left, state.keys, state.stalkers, phases);
            if matches!(state.outcome, Outcome::Playing | Outcome::Escaped) {
                let best = least.entry(key).or_insert(u32::MAX);
                if state.score.damage < *best {
                    *best = state.score.damage;
                    nodes.push((state, next, mv));
                }
            }
        }
        next += 1;
    }
    if routes.is_empty() { Verdict::Impossible } else { Verdict::Solved(routes) }
}
