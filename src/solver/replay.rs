//! Plays plans through the rules, and keeps the best that has passed.

use super::Route;
use super::plan::Plan;
use crate::level::{Goal, Level};
use crate::rules::{self, Ghost, Move, Outcome, State};

pub(super) fn route(level: &Level, moves: Vec<Move>, end: &State) -> Route {
    Route { moves, score: end.score, jumps_used: level.jumps().saturating_sub(end.jumps_left) }
}

/// The plan as a route; or else the ghost that foils it, or none if it is simply wrong.
pub(super) fn replay(level: &Level, from: &State, plan: Plan) -> Result<Route, Option<Ghost>> {
    let played = rules::play(level, from, &plan.moves);
    let end = played.unwrap_or_else(|illegal| illegal.state);
    match end.outcome {
        Outcome::Escaped if played.is_ok() && end.score == plan.score => {
            Ok(route(level, plan.moves, &end))
        }
        Outcome::Caught(ghost) => Err(Some(ghost)),
        _ => Err(None),
    }
}

/// The best escapes found so far, which are not yet known to be optimal.
#[derive(Default)]
pub(super) struct BestKnown {
    cheapest: Option<Route>,
    fastest: Option<Route>,
}

impl BestKnown {
    pub(super) fn get(&self, goal: Goal) -> Option<&Route> {
        match goal {
            Goal::LeastDamage => self.cheapest.as_ref(),
            Goal::FewestTurns => self.fastest.as_ref(),
        }
    }

    pub(super) fn offer(&mut self, route: &Route) {
        let goals = [Goal::LeastDamage, Goal::FewestTurns];
        for (goal, best) in goals.into_iter().zip([&mut self.cheapest, &mut self.fastest]) {
            if best.as_ref().is_none_or(|best| route.score.rank(goal) < best.score.rank(goal)) {
                *best = Some(route.clone());
            }
        }
    }
}
