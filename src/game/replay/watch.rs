//! Watch: the solver plays on from the player's position.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Playhead, Speed};
use crate::game::board::{Marks, Trail, Trails, middle};
use crate::game::session::{Session, SessionBoard};
use crate::game::solving::{Solver, run_searches};
use crate::game::theme::palette;
use crate::game::{Phase, Screen};
use crate::level::Level;
use crate::rules::{Move, Outcome, Playthrough, State};
use crate::solver::Verdict;

/// A longer front is thinned to this many, evenly and with both its ends.
const MOST_TRADE_OFFS: usize = palette::ROUTES.len();

pub(super) fn plugin(app: &mut App) {
    let watching = || resource_exists::<Watch>.and_then(resource_exists::<Session>);
    app.add_observer(act.run_if(watching()))
        .add_systems(OnEnter(Screen::Watch), begin)
        .add_systems(OnExit(Screen::Watch), |mut commands: Commands| {
            commands.remove_resource::<Watch>();
        })
        .add_systems(
            Update,
            (
                (
                    begin.run_if(level_has_changed).before(run_searches),
                    follow_solver.after(run_searches),
                )
                    .in_set(Phase::Solve),
                draw_routes.in_set(Phase::Describe),
            )
                .run_if(watching()),
        );
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(crate) enum WatchAction {
    PlayOrPause,
    StepForward,
    StepBack,
    Faster,
    Slower,
    /// Goes to this fraction of the route.
    Seek(f32),
    NextTradeOff,
    TradeOff(usize),
}

impl WatchAction {
    /// What an arrow does to a replay.
    pub(crate) fn for_direction(direction: Move) -> Self {
        match direction {
            Move::Up => Self::Faster,
            Move::Down => Self::Slower,
            Move::Left => Self::StepBack,
            _ => Self::StepForward,
        }
    }
}

/// Whose game is being watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Performer {
    Solver,
    Player,
    /// Whoever made a share code.
    Sender,
}

/// Makes the next Watch play a person's game instead of the solver's.
#[derive(Resource)]
pub(crate) struct Rerun(Vec<Move>, Performer);

impl Rerun {
    pub(crate) fn own(moves: Vec<Move>) -> Self {
        Self(moves, Performer::Player)
    }

    pub(crate) fn shared(moves: Vec<Move>) -> Self {
        Self(moves, Performer::Sender)
    }
}

/// Exists while the solver is in control.
#[derive(Resource)]
pub(crate) struct Watch {
    level: Arc<Level>,
    /// The player's moves before the solver took over.
    opening: Arc<Playthrough>,
    /// The opening and the solver's moves, once it has any.
    planned: Option<Arc<Playthrough>>,
    /// Whether that plan is only the best that a search had found by then.
    pub(crate) is_unproved: bool,
    /// Points of the front, if it has several, fastest first.
    pub(crate) trade_offs: Vec<Arc<Playthrough>>,
    pub(crate) performer: Performer,
    pub(crate) playing: bool,
    pub(crate) speed: Speed,
}

impl Watch {
    /// The position that the solver took over from.
    pub(crate) fn origin(&self) -> &State {
        self.opening.last()
    }

    pub(crate) fn game(&self) -> &Playthrough {
        self.planned.as_ref().unwrap_or(&self.opening)
    }

    pub(crate) fn is_finished(&self, playhead: &Playhead) -> bool {
        self.planned.is_some() && playhead.is_at(self.game().turns())
    }

    /// Which of the trade-offs is being played.
    pub(crate) fn chosen(&self) -> Option<usize> {
        self.trade_offs.iter().position(|game| game.last().score() == self.game().last().score())
    }

    fn continued(&self, moves: &[Move]) -> Arc<Playthrough> {
        Arc::new((*self.opening).clone().extended(&self.level, moves))
    }

    fn choose(&mut self, index: usize, playhead: &mut Playhead) {
        if let Some(game) = self.trade_offs.get(index) {
            (self.planned, self.playing) = (Some(game.clone()), true);
            playhead.jump_to(self.opening.turns());
        }
    }
}

fn level_has_changed(watch: Option<Res<Watch>>, session: Option<Res<Session>>) -> bool {
    watch.zip(session).is_some_and(|(watch, session)| !Arc::ptr_eq(&watch.level, &session.level))
}

/// A game that is over has nothing to take over, so the solver plays it from the start.
fn begin(
    mut commands: Commands,
    session: Res<Session>,
    rerun: Option<Res<Rerun>>,
    mut playhead: ResMut<Playhead>,
) {
    let mut opening = (**session.history.game()).clone();
    let goes_on = session.state().outcome() == Outcome::Playing && rerun.is_none();
    opening.truncate(if goes_on { session.history.turn() } else { 0 });
    playhead.jump_to(opening.turns());
    let mut watch = Watch {
        level: session.level.clone(),
        opening: Arc::new(opening),
        planned: None,
        is_unproved: false,
        trade_offs: Vec::new(),
        performer: rerun.as_ref().map_or(Performer::Solver, |rerun| rerun.1),
        playing: true,
        speed: Speed::to_play(rerun.as_ref().map_or(0, |rerun| rerun.0.len())),
    };
    watch.planned = rerun.map(|rerun| watch.continued(&rerun.0));
    commands.remove_resource::<Rerun>();
    commands.insert_resource(watch);
}

fn follow_solver(
    mut watch: ResMut<Watch>,
    mut playhead: ResMut<Playhead>,
    session: Res<Session>,
    solver: Res<Solver>,
) {
    let origin = *watch.origin();
    let verdict = solver.best(&session, &origin);
    // A plan that is not proved is replaced only when the search ends, so as not to keep restarting.
    if watch.planned.is_none() || (watch.is_unproved && verdict.is_some()) {
        let route = match verdict {
            Some(Verdict::Solved(route)) => Some(route),
            Some(Verdict::Impossible) => None,
            Some(Verdict::GaveUp(_)) | None => solver.best_known(&session, &origin),
        };
        let moves = route.map(|route| &route.moves).or_else(|| solver.lost_race(&session, &origin));
        let Some(moves) = moves else { return };
        watch.is_unproved = matches!(verdict, Some(Verdict::GaveUp(_)) | None);
        let playing = watch.planned.as_ref().map(|game| game.last().score());
        if playing.is_none() || playing != route.map(|route| route.score) {
            if playing.is_some() {
                watch.playing = true;
                playhead.jump_to(watch.opening.turns());
            }
            watch.speed = Speed::to_play(moves.len()).max(watch.speed);
            watch.planned = Some(watch.continued(moves));
        }
    }
    if let Some(Verdict::Solved(front)) = solver.front(&session, &origin)
        && front.len() > 1
        && watch.trade_offs.is_empty()
        && watch.performer == Performer::Solver
    {
        let count = front.len().min(MOST_TRADE_OFFS);
        let offered = (0..count).map(|index| &front[index * (front.len() - 1) / (count - 1)]);
        watch.trade_offs = offered.map(|route| watch.continued(&route.moves)).collect();
    }
    watch.playing &= !watch.is_finished(&playhead);
    if watch.playing {
        playhead.head_for(watch.game().turns(), watch.speed.per_second().into());
    }
}

fn act(action: On<WatchAction>, mut watch: ResMut<Watch>, mut playhead: ResMut<Playhead>) {
    let last = watch.game().turns();
    let now = if watch.playing { playhead.turn().round() as usize } else { playhead.target() };
    match *action {
        WatchAction::PlayOrPause if watch.playing => {
            watch.playing = false;
            let next = playhead.turn().ceil() as usize;
            playhead.head_for(next, watch.speed.per_second().max(6).into());
        }
        WatchAction::PlayOrPause => {
            if watch.is_finished(&playhead) {
                playhead.jump_to(watch.opening.turns());
            }
            watch.playing = true;
        }
        WatchAction::StepForward | WatchAction::StepBack => {
            watch.playing = false;
            let to = if *action == WatchAction::StepBack {
                now.saturating_sub(1)
            } else {
                last.min(now + 1)
            };
            if to == now {
                playhead.head_for(now, 6.0);
            } else {
                playhead.step(now, to, watch.game().moves()[now.min(to)]);
            }
        }
        WatchAction::Faster => watch.speed = watch.speed.faster(),
        WatchAction::Slower => watch.speed = watch.speed.slower(),
        WatchAction::Seek(fraction) => {
            watch.playing = false;
            playhead.jump_to((f64::from(fraction) * last as f64).round() as usize);
        }
        WatchAction::NextTradeOff => {
            let next = watch.chosen().map_or(0, |chosen| (chosen + 1) % watch.trade_offs.len());
            watch.choose(next, &mut playhead);
        }
        WatchAction::TradeOff(index) => watch.choose(index, &mut playhead),
    }
}

fn draw_routes(
    board: Single<(&mut Trails, &mut Marks), With<SessionBoard>>,
    watch: Res<Watch>,
    playhead: Res<Playhead>,
) {
    let Some(game) = &watch.planned else { return };
    let (mut trails, mut marks) = board.into_inner();
    // Numbers tell the routes apart without colour. Each is a different way along, as routes share cells.
    for (index, route) in watch.trade_offs.iter().enumerate() {
        let (first, places) = (watch.opening.turns(), watch.trade_offs.len() + 1);
        let cell = route.states()[first + (route.turns() - first) * (index + 1) / places].player();
        marks.tag(middle(cell) + 0.3, (index + 1).to_string(), palette::ROUTES[index]);
    }
    let (lanes, chosen) = (watch.trade_offs.len().max(1), watch.chosen().unwrap_or(0));
    for (lane, other) in watch.trade_offs.iter().enumerate().filter(|&(lane, _)| lane != chosen) {
        let trail =
            Trail::of_player(other, watch.opening.turns()..=other.turns(), palette::ROUTES[lane]);
        trails.add(trail.in_lane(lane, lanes));
    }
    let now = (playhead.turn() as usize).min(game.turns());
    trails.add(
        Trail::of_player(
            game,
            0..=now,
            if lanes > 1 { palette::ROUTES[chosen] } else { palette::GOLD },
        )
        .in_lane(chosen, lanes),
    );
    trails.add(
        Trail::of_player(game, now..=game.turns(), palette::ROUTES[chosen])
            .bold()
            .in_lane(chosen, lanes),
    );
}
