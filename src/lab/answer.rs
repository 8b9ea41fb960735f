//! What a search answered, and how that stands against the solver.

use std::cmp::Ordering;
use std::fmt;

use super::Algorithm;
use super::method::Method;
use super::search::{Ending, search};
use crate::level::{Cell, Goal, Level};
use crate::rules::{self, Move, Outcome, Score, State};
use crate::solver::{self, Budget, Observer, Query, Route, Verdict};

/// What one search made of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Answer {
    /// What the search says, which need not be so.
    pub(crate) claim: Verdict<Score>,
    /// The cells of its route from the start, one a turn. Empty if it has none.
    pub(crate) route: Vec<Cell>,
    pub(crate) expanded: u64,
    pub(crate) standing: Standing,
}

/// An answer beside the solver's. Its `Display` is a short phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Standing {
    /// The same score, or rightly no escape.
    Optimal,
    /// Best in what the goal puts first, and this much over in the other number.
    RightNumber {
        goal: Goal,
        excess: u32,
    },
    /// This much over in what the goal puts first.
    Worse {
        goal: Goal,
        excess: u32,
    },
    /// It says that there is no escape, and there is one.
    MissedEscape,
    /// By the real rules its route loses on this turn.
    Refused {
        turn: u32,
    },
    GaveUp,
    /// The solver gave up, so there is nothing to compare with.
    Unjudged,
}

/// The solver's verdict, which answers are judged against.
pub(crate) fn optimum(
    level: &Level,
    budget: Budget,
    observer: &mut dyn Observer,
) -> Verdict<Route> {
    solver::solve(level, &Query { budget, ..Query::new(level) }, observer)
}

/// Runs a search without recording it.
pub(crate) fn run(
    level: &Level,
    algorithm: Algorithm,
    optimum: &Verdict<Route>,
    budget: Budget,
    observer: &mut dyn Observer,
) -> Answer {
    let method = Method::new(level, algorithm);
    Answer::new(level, &search(level, &method, budget, observer, &mut ()), optimum)
}

/// What a judge would be told: the number that the goal puts first, or -1 for no escape.
pub(crate) fn judge_number(claim: &Verdict<Score>, goal: Goal) -> Option<i64> {
    match claim {
        Verdict::Solved(score) => Some(score.rank(goal).0.into()),
        Verdict::Impossible => Some(-1),
        Verdict::GaveUp(_) => None,
    }
}

impl Answer {
    pub(super) fn new(level: &Level, ending: &Ending, optimum: &Verdict<Route>) -> Self {
        let route = match ending.exit {
            Verdict::Solved(id) => ending.labels.route(id),
            _ => Vec::new(),
        };
        let claim = ending.exit.clone().map(|id| ending.labels.get(id).score);
        let mut answer =
            Self { claim, route, expanded: ending.expanded, standing: Standing::GaveUp };
        answer.standing = answer.judged(level, optimum);
        answer
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.route.windows(2).filter_map(|leg| Move::between(leg[0], leg[1])).collect()
    }

    fn judged(&self, level: &Level, optimum: &Verdict<Route>) -> Standing {
        let played = rules::play(level, &State::start(level), &self.moves());
        let end = played.unwrap_or_else(|illegal| illegal.state);
        match (&self.claim, optimum) {
            (Verdict::GaveUp(_), _) => Standing::GaveUp,
            (Verdict::Solved(_), _) if end.outcome != Outcome::Escaped => {
                Standing::Refused { turn: end.score.turns }
            }
            (Verdict::Impossible, Verdict::Impossible) => Standing::Optimal,
            (Verdict::Impossible, Verdict::Solved(_)) => Standing::MissedEscape,
            (Verdict::Solved(score), Verdict::Solved(best)) => {
                let goal = level.goal();
                let (own, best) = (score.rank(goal), best.score.rank(goal));
                match own.cmp(&best) {
                    Ordering::Equal => Standing::Optimal,
                    Ordering::Less => Standing::Unjudged,
                    _ if own.0 == best.0 => Standing::RightNumber { goal, excess: own.1 - best.1 },
                    Ordering::Greater => Standing::Worse { goal, excess: own.0 - best.0 },
                }
            }
            _ => Standing::Unjudged,
        }
    }

    /// The claim in words: a score, "no escape" or "gave up".
    pub(crate) fn words(&self) -> String {
        match &self.claim {
            Verdict::Solved(score) => score.to_string(),
            Verdict::Impossible => "no escape".to_owned(),
            Verdict::GaveUp(_) => "gave up".to_owned(),
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = |excess| if excess == 1 { "turn" } else { "turns" };
        match *self {
            Self::Optimal => f.write_str("optimal"),
            Self::RightNumber { goal: Goal::LeastDamage, excess } => {
                write!(f, "right damage, but {excess} more {}", turns(excess))
            }
            Self::RightNumber { excess, .. } => write!(f, "right turns, but {excess} more damage"),
            Self::Worse { goal: Goal::LeastDamage, excess } => {
                write!(f, "wrong: {excess} damage too much")
            }
            Self::Worse { excess, .. } => write!(f, "wrong: {excess} {} too many", turns(excess)),
            Self::MissedEscape => f.write_str("wrong: there is an escape"),
            Self::Refused { turn } => write!(f, "wrong: caught on turn {turn}"),
            Self::GaveUp => f.write_str("undecided"),
            Self::Unjudged => f.write_str("not checked by the solver"),
        }
    }
}
