//! The open level and the game on it, which Play and Watch share.

use std::sync::Arc;

use bevy::prelude::*;

use super::board::{Board, View, keep_board};
use super::editor::Editor;
use super::play::History;
use super::progress::{Fingerprint, Progress};
use super::replay::Playhead;
use super::{Phase, Screen};
use crate::level::{Level, LoadError, Source};
use crate::rules::{Outcome, State};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_level)
        .add_systems(OnEnter(Screen::Menu), close_level)
        .add_systems(OnEnter(Screen::Edit), close_level)
        .add_systems(Update, show_board.in_set(Phase::Solve));
}

/// Starts a new session.
#[derive(Event)]
pub(super) struct OpenLevel {
    pub(super) source: Source,
    pub(super) level: Arc<Level>,
    pub(super) screen: Screen,
}

/// Exists while a level is open.
#[derive(Resource)]
pub(super) struct Session {
    pub(super) source: Source,
    /// The last good version of the level.
    pub(super) level: Arc<Level>,
    pub(super) fingerprint: Fingerprint,
    pub(super) history: History,
    /// Why the file, as it is saved now, does not load.
    pub(super) broken_save: Option<LoadError>,
    /// Something to tell the player until their next action.
    pub(super) notice: Option<Notice>,
}

impl Session {
    pub(super) fn state(&self) -> &State {
        self.history.state()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    /// Why an action did nothing.
    Refused(String),
    /// The game is as it was left.
    Resumed,
    /// Why a level that came from outside is not among the user's own.
    NotKept(String),
    /// The file was saved, and `kept` of the player's `had` moves are still legal.
    Reloaded { kept: usize, had: usize },
}

/// The board that shows the session.
#[derive(Component, Default)]
pub(super) struct SessionBoard;

fn open_level(
    open: On<OpenLevel>,
    mut commands: Commands,
    progress: Res<Progress>,
    playtest: Option<Res<Editor>>,
    screen: Res<bevy::prelude::State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let (level, fingerprint) = (open.level.clone(), Fingerprint::of(&open.level));
    let mut history = if playtest.is_some() {
        History::new(&level)
    } else {
        progress.resume(fingerprint, &level)
    };
    // Choosing a level that is done means playing it again, but Continue goes back to the very moment.
    let done = history.state().outcome() == Outcome::Escaped && *screen.get() != Screen::Title;
    if done || open.screen != Screen::Play {
        history.restart(&level);
    }
    let mut playhead = Playhead::default();
    if history.turn() > 0 {
        playhead.jump_to(history.turn());
    }
    commands.run_system_cached(close_level);
    commands.insert_resource(playhead);
    let notice = (history.turn() > 0).then_some(Notice::Resumed);
    commands.insert_resource(Session {
        source: open.source.clone(),
        level,
        fingerprint,
        history,
        broken_save: None,
        notice,
    });
    next.set(open.screen);
}

fn close_level(mut commands: Commands, boards: Query<Entity, With<SessionBoard>>) {
    commands.remove_resource::<Session>();
    for board in &boards {
        commands.entity(board).despawn();
    }
}

fn show_board(
    mut commands: Commands,
    session: Option<Res<Session>>,
    screen: Res<bevy::prelude::State<Screen>>,
    old: Query<(Entity, &Board, &View), With<SessionBoard>>,
) {
    let level = session.as_ref().filter(|_| screen.shows_game()).map(|session| &session.level);
    keep_board::<SessionBoard>(&mut commands, old.single().ok(), level);
}
