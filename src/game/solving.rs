//! The solver system: works out which answers the screen needs, and keeps searches running for them.

use std::sync::Arc;

use bevy::prelude::*;

use super::Phase;
use super::job::Job;
use super::play::Assist;
use super::replay::Watch;
use super::session::Session;
use super::wake::Clock;
use crate::level::Level;
use crate::rules::{Move, Playthrough, State};
use crate::solver::{self, Budget, Observer, Query, Reason, Route, Verdict};

/// The trade-offs are an extra that nobody asked for, so they get this fraction of the budget.
const FRONT_BUDGET_DIVISOR: u64 = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Solver>()
        .add_observer(control_search)
        .add_systems(Update, run_searches.in_set(Phase::Solve));
}

#[derive(Resource)]
pub(super) struct SearchBudget(pub(super) Budget);

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum SearchAction {
    /// Stops the running searches or, with none running, asks again.
    StopOrRetry,
}

/// A position of one version of a level.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) level: Arc<Level>,
    state: State,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level) && self.state == other.state
    }
}

impl Position {
    fn of(session: &Session, state: &State) -> Self {
        Self { level: session.level.clone(), state: *state }
    }

    pub(super) fn start(level: &Arc<Level>) -> Self {
        Self { level: level.clone(), state: State::start(level) }
    }

    pub(super) fn query(&self, budget: Budget) -> Query {
        Query { from: self.state, budget, ..Query::new(&self.level) }
    }
}

/// The optimal escape from the start, as a route and as a game that can be drawn.
pub(super) struct Par {
    pub(super) verdict: Verdict<Route>,
    pub(super) game: Arc<Playthrough>,
}

impl Par {
    pub(super) fn find(start: &Position, budget: Budget, observer: &mut dyn Observer) -> Self {
        let verdict = solver::solve(&start.level, &start.query(budget), observer);
        let moves = if let Verdict::Solved(route) = &verdict { &route.moves[..] } else { &[] };
        Self {
            game: Arc::new(Playthrough::new(&start.level).extended(&start.level, moves)),
            verdict,
        }
    }
}

/// Every answer that the window has. Each getter gives `None` until its search has ended.
#[derive(Resource, Default)]
pub(super) struct Solver {
    par: Job<Position, Par>,
    best: Job<Position, Verdict<Route>>,
    front: Job<Position, Verdict<Vec<Route>>>,
    reasons: Job<Position, Vec<Reason>>,
    lost_race: Job<Position, Vec<Move>>,
    last_escapable: Job<Position, Verdict<usize>>,
}

impl Solver {
    pub(super) fn par(&self, session: &Session) -> Option<&Par> {
        self.par.answer(&Position::start(&session.level))
    }

    pub(super) fn best(&self, session: &Session, from: &State) -> Option<&Verdict<Route>> {
        let position = Position::of(session, from);
        self.par.answer(&position).map(|par| &par.verdict).or(self.best.answer(&position))
    }

    pub(super) fn front(&self, session: &Session, from: &State) -> Option<&Verdict<Vec<Route>>> {
        self.front.answer(&Position::of(session, from))
    }

    pub(super) fn reasons(&self, session: &Session, from: &State) -> Option<&Vec<Reason>> {
        self.reasons.answer(&Position::of(session, from))
    }

    pub(super) fn lost_race(&self, session: &Session, from: &State) -> Option<&Vec<Move>> {
        self.lost_race.answer(&Position::of(session, from))
    }

    /// The last turn of the player's game from which there was an escape.
    pub(super) fn last_escapable(&self, session: &Session) -> Option<&Verdict<usize>> {
        self.last_escapable.answer(&Position::of(session, session.state()))
    }

    /// States searched so far, if any search is running.
    pub(super) fn progress(&self) -> Option<u64> {
        let running = [
            self.par.progress(),
            self.best.progress(),
            self.front.progress(),
            self.reasons.progress(),
            self.lost_race.progress(),
            self.last_escapable.progress(),
        ];
        running.into_iter().flatten().reduce(u64::saturating_add)
    }
}

fn control_search(action: On<SearchAction>, mut solver: ResMut<Solver>) {
    match *action {
        SearchAction::StopOrRetry if solver.progress().is_none() => *solver = Solver::default(),
        SearchAction::StopOrRetry => {
            solver.par.cancel();
            solver.best.cancel();
            solver.front.cancel();
            solver.reasons.cancel();
            solver.lost_race.cancel();
            solver.last_escapable.cancel();
        }
    }
}

pub(super) fn run_searches(
    mut solver: ResMut<Solver>,
    session: Option<Res<Session>>,
    watch: Option<Res<Watch>>,
    assist: Res<Assist>,
    budget: Res<SearchBudget>,
    mut clock: ResMut<Clock>,
) {
    let Some(session) = session else {
        *solver = Solver::default();
        return;
    };
    let budget = budget.0;
    let start = Position::start(&session.level);
    let watched = watch.map(|watch| Position::of(&session, watch.origin()));
    let hinted = assist.hint.map(|_| Position::of(&session, session.state()));
    let focus = watched.clone().or(hinted).unwrap_or_else(|| start.clone());

    solver.best.want(Some(focus.clone()).filter(|focus| *focus != start), move |at, observer| {
        solver::solve(&at.level, &at.query(budget), observer)
    });
    solver.par.want(Some(start), move |at, observer| Par::find(&at, budget, observer));

    let verdict = solver.best(&session, &focus.state);
    let escapes = matches!(verdict, Some(Verdict::Solved(_)));
    let impossible = matches!(verdict, Some(Verdict::Impossible));
    solver.front.want(watched.clone().filter(|_| escapes), move |at, observer| {
        let share = |limit: u64| limit / FRONT_BUDGET_DIVISOR;
        let budget = Budget { states: share(budget.states), bytes: share(budget.bytes) };
        solver::front(&at.level, &at.query(budget), observer)
    });
    solver.lost_race.want(watched.filter(|_| impossible), move |at, observer| {
        solver::lost_race(&at.level, &at.query(budget), observer)
    });
    solver.reasons.want(Some(focus).filter(|_| impossible), move |at, observer| {
        solver::explain(&at.level, &at.query(budget), observer)
    });

    let (game, turn) = (session.history.game().clone(), session.history.turn());
    let rewinding = assist.wants_rewind().then(|| Position::of(&session, session.state()));
    solver.last_escapable.want(rewinding, move |at, observer| {
        solver::last_escapable(&at.level, &game.states()[..=turn], budget, observer)
    });

    if solver.progress().is_some() {
        clock.stay_awake();
    }
}
