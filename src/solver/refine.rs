//! Solves with as few ghosts as will do, and replays every route through the rules.
//!
//! Ghosts never help the player or one another. So if there is no escape from some of them, there
//! is none from all; and a best escape from some of them that happens to avoid the rest is a best
//! escape from all. Each round solves for the ghosts that have mattered so far, and the replay
//! either accepts the routes or names the next ghost that matters.

use super::bounds::Bounds;
use super::general::General;
use super::meter::Meter;
use super::moving::{Moving, Wanted};
use super::plan::{Aim, Plan};
use super::problem::Problem;
use super::replay::{BestKnown, replay, route};
use super::{Attempt, Budget, Limit, Observer, Query, Route, Verdict, fast};
use crate::level::{Goal, Level, Tile};
use crate::rules::{Ghost, Outcome, State};

/// On a board that could use up the budget, a first escape gets so many states for each cell along
/// two of its sides, which is enough on open ground and does not hold up a fast path.
const STATES_FOR_A_GLANCE: u64 = 16;

/// If no fast path applies, it gets this fraction of the budget too.
const FIRST_ESCAPE_DIVISOR: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    /// The best escape for the query's goal.
    Best,
    Front,
    /// Some escape, if there is one.
    Any,
}

/// The routes that answer the question, fastest first.
pub(super) fn routes(
    level: &Level,
    query: &Query,
    question: Question,
    observer: &mut dyn Observer,
) -> Attempt<Vec<Route>> {
    let (from, goal, mut known) = (&query.from, query.goal, BestKnown::default());
    let found = match from.outcome {
        Outcome::Playing => {
            let meter = Meter::new(query.budget, observer);
            Rounds { level, from, meter, known: &mut known, prepared: None }.run(question, goal)
        }
        Outcome::Escaped => Ok(vec![route(level, Vec::new(), from)]),
        Outcome::Caught(_) | Outcome::Exhausted => Ok(Vec::new()),
    };
    let (verdict, best_known) = match found {
        Ok(routes) if routes.is_empty() => (Verdict::Impossible, None),
        Ok(routes) => (Verdict::Solved(routes), None),
        Err(limit) => (Verdict::GaveUp(limit), known.get(goal).cloned()),
    };
    Attempt { verdict, best_known }
}

/// Some escape, which need not be a good one. Among moving ghosts that is far less work than the best.
pub(super) fn any_escape(
    level: &Level,
    from: State,
    budget: Budget,
    observer: &mut dyn Observer,
) -> Verdict<Route> {
    let query = Query { from, goal: Goal::FewestTurns, budget };
    routes(level, &query, Question::Any, observer).verdict.map(|mut routes| routes.remove(0))
}

struct Rounds<'a> {
    level: &'a Level,
    from: &'a State,
    meter: Meter<'a>,
    known: &'a mut BestKnown,
    /// The fast paths need neither.
    prepared: Option<(Problem<'a>, Bounds)>,
}

impl Rounds<'_> {
    fn run(&mut self, question: Question, goal: Goal) -> Result<Vec<Route>, Limit> {
        let (level, from) = (self.level, self.from);
        let danger = level.contents().has(Tile::DANGER);
        let aim = match question {
            // With no danger there is one best score, whatever the aim.
            _ if !danger => Aim::Best(Goal::LeastDamage),
            Question::Best => Aim::Best(goal),
            Question::Front => Aim::Front,
            Question::Any => Aim::Best(Goal::FewestTurns),
        };
        let sides = u64::from(level.size().width) + u64::from(level.size().height);
        self.look_for_first_escape((STATES_FOR_A_GLANCE * sides).min(self.meter.left() / 4))?;
        if let (Question::Any, Some(escape)) = (question, self.known.get(goal)) {
            return Ok(vec![escape.clone()]);
        }
        // Mist makes a search for least damage keep many labels a cell. It only shortens the others.
        let mist_is_costly = danger && aim == Aim::Best(Goal::LeastDamage);
        let mut mist = !level.haunts().is_empty() && !mist_is_costly;
        let ghost = loop {
            let plans = self.search_without_moving_ghosts(aim, mist)?;
            match plans.into_iter().map(|plan| replay(level, from, plan)).collect() {
                Ok(routes) => return Ok(routes),
                Err(Some(Ghost::Mist)) if !mist => mist = true,
                Err(Some(ghost @ (Ghost::Stalker(_) | Ghost::Patrol(_)))) => break ghost,
                Err(Some(Ghost::Mist) | None) => return Err(Limit::Fault),
            }
        };

        let (problem, bounds) = prepare(&mut self.prepared, level, from, &mut self.meter)?;
        let mut moving = Moving::new(problem, bounds, self.known);
        moving.heed(ghost);
        let mut solve = |wanted| moving.solve(wanted, &mut self.meter);
        match aim {
            _ if question == Question::Any => solve(Wanted::Any),
            Aim::Best(goal) => solve(Wanted::Best(goal)),
            Aim::Front => match solve(Wanted::Best(Goal::LeastDamage))?.pop() {
                Some(cheapest) => {
                    let mut front = solve(Wanted::FasterThan(cheapest.score.turns))?;
                    front.push(cheapest);
                    Ok(front)
                }
                None => Ok(Vec::new()),
            },
        }
    }

    /// Leaving stalkers and patrols aside, as their search looks for an escape itself.
    fn could_use_up_the_budget(&self) -> bool {
        let (level, contents) = (self.level, self.level.contents());
        let is_limited = !level.haunts().is_empty() || level.life().is_some();
        let labels_a_state = if contents.has(Tile::DANGER) && is_limited { 16 } else { 1 };
        let states = level.size().area() as u64 * (u64::from(self.from.jumps_left) + 1);
        (states << contents.useful_keys.count_ones()) * labels_a_state > self.meter.left()
    }

    fn look_for_first_escape(&mut self, effort: u64) -> Result<(), Limit> {
        let goal = self.level.goal();
        if self.known.get(goal).is_some() || !self.could_use_up_the_budget() {
            return Ok(());
        }
        let (problem, bounds) =
            prepare(&mut self.prepared, self.level, self.from, &mut self.meter)?;
        Moving::new(problem, bounds, self.known).look_for_escape(
            goal,
            |_| true,
            effort,
            &mut self.meter,
        )?;
        self.meter.keep(0);
        Ok(())
    }

    fn search_without_moving_ghosts(&mut self, aim: Aim, mist: bool) -> Result<Vec<Plan>, Limit> {
        let (level, from) = (self.level, self.from);
        if let Some(plans) = fast::search(level, from, aim, mist, &mut self.meter)? {
            return Ok(plans);
        }
        self.look_for_first_escape(self.meter.left() / FIRST_ESCAPE_DIVISOR)?;
        let (problem, bounds) = prepare(&mut self.prepared, level, from, &mut self.meter)?;
        General { problem, bounds, mist }.search(aim, &mut self.meter)
    }
}

fn prepare<'s, 'a>(
    slot: &'s mut Option<(Problem<'a>, Bounds)>,
    level: &'a Level,
    from: &'a State,
    meter: &mut Meter,
) -> Result<&'s mut (Problem<'a>, Bounds), Limit> {
    Ok(match slot {
        Some(prepared) => prepared,
        none => {
            let problem = Problem::new(level, from, meter)?;
            let bounds = Bounds::new(&problem);
            none.insert((problem, bounds))
        }
    })
}
