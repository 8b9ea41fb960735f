//! The solver system: works out which answers the screen needs, and keeps searches running for them.

use bevy::prelude::*;

use super::Phase;
use super::job::Job;
use super::play::Assist;
use super::replay::Watch;
use super::session::Session;
use super::wake::Clock;
use crate::errand::{
    Explain, FindBest, FindFront, FindLastChance, FindLostRace, FindPar, Par, Past, Position,
};
use crate::rules::{Move, Score, State};
use crate::solver::{Budget, Reason, Route, Verdict};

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

/// Every answer that the window has. Each getter gives `None` until its search has ended.
#[derive(Resource, Default)]
pub(super) struct Solver {
    par: Job<FindPar>,
    best: Job<FindBest>,
    front: Job<FindFront>,
    reasons: Job<Explain>,
    lost_race: Job<FindLostRace>,
    last_escapable: Job<FindLastChance>,
}

impl Job<FindPar> {
    /// The best escape of a search that has given up or is still running.
    pub(super) fn best_known(&self, errand: &FindPar) -> Option<&Route> {
        self.answer(errand).and_then(|par| par.best_known.as_ref()).or(self.escape_so_far(errand))
    }
}

fn position(session: &Session, state: &State) -> Position {
    Position::new(&session.level, state)
}

fn last_chance(session: &Session) -> FindLastChance {
    FindLastChance(Past::new(&session.level, session.history.game(), session.history.turn()))
}

impl Solver {
    pub(super) fn par(&self, session: &Session) -> Option<&Par> {
        self.par.answer(&FindPar(Position::start(&session.level)))
    }

    /// `None` unless par is proved.
    pub(super) fn par_score(&self, session: &Session) -> Option<Score> {
        match &self.par(session)?.verdict {
            Verdict::Solved(route) => Some(route.score),
            Verdict::Impossible | Verdict::GaveUp(_) => None,
        }
    }

    pub(super) fn best(&self, session: &Session, from: &State) -> Option<&Verdict<Route>> {
        let par = self.par.answer(&FindPar(position(session, from)));
        let best = || self.best.answer(&FindBest(position(session, from)));
        par.map(|par| &par.verdict).or_else(|| best().map(|best| &best.verdict))
    }

    /// The best escape of a search that has given up or is still running. It is not proved optimal.
    pub(super) fn best_known(&self, session: &Session, from: &State) -> Option<&Route> {
        let best = FindBest(position(session, from));
        (self.par.best_known(&FindPar(position(session, from))))
            .or_else(|| self.best.answer(&best)?.best_known.as_ref())
            .or_else(|| self.best.escape_so_far(&best))
    }

    pub(super) fn front(&self, session: &Session, from: &State) -> Option<&Verdict<Vec<Route>>> {
        self.front.answer(&FindFront(position(session, from)))
    }

    pub(super) fn reasons(&self, session: &Session, from: &State) -> Option<&Vec<Reason>> {
        self.reasons.answer(&Explain(position(session, from)))
    }

    pub(super) fn lost_race(&self, session: &Session, from: &State) -> Option<&Vec<Move>> {
        self.lost_race.answer(&FindLostRace(position(session, from)))
    }

    /// The last turn of the player's game from which there was an escape.
    pub(super) fn last_escapable(&self, session: &Session) -> Option<&Verdict<usize>> {
        self.last_escapable.answer(&last_chance(session))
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
    let watched = watch.map(|watch| position(&session, watch.origin()));
    let hinted = assist.hint.map(|_| position(&session, session.state()));
    let focus = watched.clone().or(hinted).unwrap_or_else(|| start.clone());

    solver.best.want((focus != start).then(|| FindBest(focus.clone())), budget);
    solver.par.want(Some(FindPar(start)), budget);

    let verdict = solver.best(&session, &focus.state);
    let escapes = matches!(verdict, Some(Verdict::Solved(_)));
    let impossible = matches!(verdict, Some(Verdict::Impossible));
    solver.front.want(watched.clone().filter(|_| escapes).map(FindFront), budget);
    solver.lost_race.want(watched.filter(|_| impossible).map(FindLostRace), budget);
    solver.reasons.want(impossible.then_some(Explain(focus)), budget);
    solver.last_escapable.want(assist.wants_rewind().then(|| last_chance(&session)), budget);

    if solver.progress().is_some() {
        clock.stay_awake();
    }
}
