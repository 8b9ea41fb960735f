//! Solves with as few ghosts as will do, and replays every route through the rules.
//!
//! Ghosts never help the player or one another. So if there is no escape from some of them, there
//! is none from all; and a best escape from some of them that happens to avoid the rest is a best
//! escape from all. Each round solves for the ghosts that have mattered so far, and the replay
//! either accepts the routes or names the next ghost that matters.

use super::general::{General, common_period};
use super::meter::Meter;
use super::plan::{Aim, Plan};
use super::{Limit, Observer, Query, Route, Verdict, fast};
use crate::level::{Goal, Level, Tile};
use crate::rules::{self, Ghost, Move, Outcome, State};

/// Patrols that repeat within this many turns are cheap to search all together.
const SHORT_PERIOD: u32 = 64;

/// The ghosts that a search heeds, in the order in which they came to matter.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Heeded {
    pub(super) mist: bool,
    pub(super) stalkers: Vec<usize>,
    pub(super) patrols: Vec<usize>,
}

impl Heeded {
    pub(super) fn any_move(&self) -> bool {
        !self.stalkers.is_empty() || !self.patrols.is_empty()
    }

    /// Whether the ghost is new.
    fn add(&mut self, ghost: Ghost) -> bool {
        let (list, index) = match ghost {
            Ghost::Mist => return !std::mem::replace(&mut self.mist, true),
            Ghost::Stalker(index) => (&mut self.stalkers, index),
            Ghost::Patrol(index) => (&mut self.patrols, index),
        };
        let new = !list.contains(&index);
        list.extend(new.then_some(index));
        new
    }
}

/// The one best route, or the front, fastest first.
pub(super) fn routes(
    level: &Level,
    query: &Query,
    aim: Aim,
    observer: &mut dyn Observer,
) -> Verdict<Vec<Route>> {
    let from = &query.from;
    let found = match from.outcome {
        Outcome::Playing => {
            let meter = Meter::new(query.budget, observer);
            Rounds { level, from, meter, general: None }.run(aim)
        }
        Outcome::Escaped => Ok(vec![route(level, Vec::new(), from)]),
        Outcome::Caught(_) | Outcome::Exhausted => Ok(Vec::new()),
    };
    match found {
        Ok(routes) if routes.is_empty() => Verdict::Impossible,
        Ok(routes) => Verdict::Solved(routes),
        Err(limit) => Verdict::GaveUp(limit),
    }
}

fn route(level: &Level, moves: Vec<Move>, end: &State) -> Route {
    Route { moves, score: end.score, jumps_used: level.jumps().saturating_sub(end.jumps_left) }
}

struct Rounds<'a> {
    level: &'a Level,
    from: &'a State,
    meter: Meter<'a>,
    /// Kept from round to round for the sake of its bounds.
    general: Option<General<'a>>,
}

impl Rounds<'_> {
    fn run(&mut self, aim: Aim) -> Result<Vec<Route>, Limit> {
        let danger = self.level.contents().has(Tile::DANGER);
        // With no danger there is one best score, whatever the aim.
        let aim = if danger { aim } else { Aim::Best(Goal::LeastDamage) };
        // Mist makes a search for least damage keep many labels a cell. It only shortens the others.
        let mist_is_costly = danger && aim == Aim::Best(Goal::LeastDamage);
        let mist = !self.level.haunts().is_empty() && !mist_is_costly;
        let mut heeded = Heeded { mist, ..Heeded::default() };
        loop {
            let plans = self.search(&heeded, aim)?;
            match plans.into_iter().map(|plan| self.replay(plan)).collect() {
                Ok(routes) => return Ok(routes),
                Err(Some(ghost)) if heeded.add(ghost) => {
                    if self.few_ghosts_suffice(&heeded, ghost)? {
                        return Ok(Vec::new());
                    }
                }
                Err(_) => return Err(Limit::Fault),
            }
        }
    }

    fn search(&mut self, heeded: &Heeded, aim: Aim) -> Result<Vec<Plan>, Limit> {
        let (level, from) = (self.level, self.from);
        if !heeded.any_move()
            && let Some(plans) = fast::search(level, from, aim, heeded.mist, &mut self.meter)?
        {
            return Ok(plans);
        }
        let general = match &mut self.general {
            Some(general) => general,
            none => none.insert(General::new(level, from, &mut self.meter)?),
        };
        general.search(heeded, aim, &mut self.meter)
    }

    /// Whether the latest ghost alone, or the latest few patrols, leave no escape. To prove the same,
    /// a search of them all would go through every place of every stalker, or an enormous period.
    fn few_ghosts_suffice(&mut self, heeded: &Heeded, latest: Ghost) -> Result<bool, Limit> {
        let mut alone = Heeded { mist: heeded.mist, ..Heeded::default() };
        alone.add(latest);
        if alone != *heeded && self.search(&alone, Aim::Best(Goal::FewestTurns))?.is_empty() {
            return Ok(true);
        }
        if !matches!(latest, Ghost::Patrol(_)) {
            return Ok(false);
        }
        let level = self.level;
        let period = |patrols: &[usize]| common_period(level, patrols).unwrap_or(u32::MAX);
        let whole = period(&heeded.patrols);
        for count in 1..heeded.patrols.len().min(4) {
            let few = period(&heeded.patrols[heeded.patrols.len() - count..]);
            if whole <= SHORT_PERIOD || few == whole {
                break;
            }
            // Those that keep time with the few, such as standing guards, add no states.
            let mut probe = heeded.clone();
            probe.patrols.retain(|&index| few.is_multiple_of(level.patrols()[index].period()));
            if self.search(&probe, Aim::Best(Goal::FewestTurns))?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The plan as a route; or else the ghost that foils it, or none if it is simply wrong.
    fn replay(&self, plan: Plan) -> Result<Route, Option<Ghost>> {
        let played = rules::play(self.level, self.from, &plan.moves);
        let end = played.unwrap_or_else(|illegal| illegal.state);
        match end.outcome {
            Outcome::Escaped if played.is_ok() && end.score == plan.score => {
                Ok(route(self.level, plan.moves, &end))
            }
            Outcome::Caught(ghost) => Err(Some(ghost)),
            _ => Err(None),
        }
    }
}
