//! Animation: a playhead runs along a game, and the board shows the moment that it is at.
//! It follows the history or the solver's route, and never decides anything.

mod playhead;
mod speed;
mod watch;

use std::sync::Arc;

use bevy::prelude::*;

pub(super) use playhead::Playhead;
pub(super) use speed::Speed;
pub(super) use watch::{Performer, Rerun, Watch, WatchAction};

use super::Phase;
use super::board::{Board, Layer, Mark, Marks, Trail, Trails, View, middle};
use super::input::Pointing;
use super::screens::Sheets;
use super::session::{Session, SessionBoard};
use super::settings::Settings;
use super::theme::palette;
use super::wake::Clock;
use crate::level::{Cell, Level};
use crate::picture::{Art, Moment};
use crate::rules::{Ghost, Outcome, Playthrough, State};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playhead>().add_plugins(watch::plugin).add_systems(
        Update,
        (animate.in_set(Phase::Animate), (trace_captor, mark_pointed_cell).in_set(Phase::Describe))
            .run_if(resource_exists::<Session>),
    );
}

fn shown_game<'a>(session: &'a Session, watch: Option<&'a Watch>) -> &'a Playthrough {
    watch.map_or(session.history.game(), Watch::game)
}

fn animate(
    mut board: Single<&mut Board, With<SessionBoard>>,
    mut playhead: ResMut<Playhead>,
    mut clock: ResMut<Clock>,
    sheets: Res<Sheets>,
    settings: Res<Settings>,
    session: Res<Session>,
    watch: Option<Res<Watch>>,
) {
    if sheets.top().is_none() && playhead.advance(clock.delta) {
        clock.stay_awake();
    }
    let game = shown_game(&session, watch.as_deref());
    board.moment = Moment::at(game, playhead.turn(), playhead.rest());
    if settings.reduced_motion {
        let state = if watch.is_some() { board.moment.nearest() } else { session.state() };
        (board.moment, board.bump) = (Moment::still(*state), Vec2::ZERO);
    }
}

/// The cells that the ghost which ended a game went through, from its first.
fn captor_path(level: &Level, game: &Playthrough, ghost: Ghost) -> Vec<Cell> {
    let mut path = match ghost {
        Ghost::Mist => level.mist_path(game.last().player()),
        Ghost::Patrol(index) => {
            let (patrol, now) = (&level.patrols()[index], game.last().ghost_turns());
            // Half a lap, so that a patrol which paces does not retrace its own way.
            (now.saturating_sub(patrol.period() / 2)..=now)
                .map(|turn| patrol.position(turn))
                .collect()
        }
        Ghost::Stalker(index) => {
            let stalker = &level.stalkers()[index];
            let moved = game
                .states()
                .windows(2)
                .filter(|turn| turn[1].ghost_turns() > turn[0].ghost_turns());
            let steps = moved.flat_map(|turn| {
                crate::rules::stalk(level, stalker, turn[0].stalkers()[index], turn[1].player())
            });
            std::iter::once(stalker.at).chain(steps).collect()
        }
    };
    path.dedup();
    path
}

fn trace_captor(
    board: Single<(&Board, &View, &mut Trails, &mut Marks), With<SessionBoard>>,
    session: Res<Session>,
    watch: Option<Res<Watch>>,
    mut traced: Local<Option<(State, Arc<[Cell]>)>>,
) {
    let (board, view, mut trails, mut marks) = board.into_inner();
    let end = board.moment.after;
    let (Outcome::Caught(ghost), true) = (end.outcome(), board.moment.progress >= 1.0) else {
        *traced = None;
        return;
    };
    traced.take_if(|(state, _)| *state != end || session.is_changed());
    let game = shown_game(&session, watch.as_deref());
    let (_, path) =
        traced.get_or_insert_with(|| (end, captor_path(&board.level, game, ghost).into()));
    if let Some(&home) = path.first() {
        trails.add(Trail::through(path, palette::THORN).bold());
        let ring =
            Mark::new(Art::Ring, Layer::Guide, middle(home)).scaled(0.7 * view.at_least(30.0));
        marks.add(ring.tinted(palette::THORN));
    }
}

fn mark_pointed_cell(
    board: Single<(&View, &mut Marks), With<SessionBoard>>,
    pointing: Res<Pointing>,
) {
    let (view, mut marks) = board.into_inner();
    if let Some(cell) = pointing.cell {
        marks.add(
            Mark::new(Art::Cursor, Layer::Guide, middle(cell))
                .scaled(view.at_least(14.0))
                .faded(0.7),
        );
    }
}
