//! Watch: the solver plays on from the player's position, or someone's game is replayed.

mod screen;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;

use crate::game::base::{During, Phase, Screen, ShowScreen, remove_resource};
use crate::game::playback::{Playback, Speed, Timeline};
use crate::game::session::{Focus, LevelReloaded, Navigate, Performer, Session, Solver, note_help};
use crate::game::ui::palette::ROUTES;
use crate::game::ui::{AddCommands, AddHelp, Group, HelpPage, UserCommand, command};
use crate::level::Level;
use crate::rules::{Move, Outcome, Playthrough, State};
use crate::solver::Verdict;

/// A longer front is thinned to this many, evenly and with both its ends.
const MOST_TRADE_OFFS: usize = ROUTES.len();

pub(super) fn plugin(app: &mut App) {
    let switch = |command: UserCommand| command.key(KeyCode::Tab).button(GamepadButton::Select);
    let watch = switch(command(ShowScreen(Screen::Watch)))
        .group(Group::Elsewhere)
        .in_bar("Watch")
        .remappable("watch");
    let commands = [
        command(WatchAction::NextTradeOff).key('t').in_bar("Other route"),
        switch(command(WatchAction::TakeOver)).in_bar("Take over"),
        command(Navigate::Back).back_keys().in_bar("Menu"),
    ];
    let systems = (
        (ask_solver, note_help).in_set(Phase::Prepare),
        follow_solver.in_set(Phase::React),
        (screen::draw_routes, screen::fill_sidebar, screen::update_bar).in_set(Phase::Describe),
    );
    app.add_commands([Screen::Play], [watch])
        .add_commands([Screen::Watch], commands)
        .add_help(Screen::Watch, HelpPage::rules("Drag the board to pan it, and pinch to zoom."))
        .add_observer(act.run_if(in_state(Screen::Watch)))
        .add_observer(
            (|_: On<LevelReloaded>, mut commands: Commands| commands.run_system_cached(begin))
                .run_if(in_state(Screen::Watch)),
        )
        .add_systems(OnEnter(Screen::Watch), begin)
        .add_systems(OnExit(Screen::Watch), remove_resource::<Watch>)
        .add_systems(Update, systems.in_set(During(Screen::Watch)));
}

#[derive(Event, Clone, Copy, PartialEq)]
enum WatchAction {
    NextTradeOff,
    TradeOff(usize),
    TakeOver,
}

#[derive(Resource)]
struct Watch {
    /// The player's moves before the solver took over.
    opening: Arc<Playthrough>,
    /// The opening and the solver's moves, once it has any.
    game: Arc<Playthrough>,
    /// Whether those are only the best that a search had found by then.
    is_unproved: bool,
    /// Points of the front, if it has several, fastest first.
    trade_offs: Vec<Arc<Playthrough>>,
    performer: Performer,
}

impl Watch {
    /// The position that the solver took over from.
    fn origin(&self) -> &State {
        self.opening.last()
    }

    /// Which of the trade-offs is being played.
    fn chosen(&self) -> Option<usize> {
        self.trade_offs.iter().position(|game| game.last().score() == self.game.last().score())
    }

    fn continued(&self, level: &Level, moves: &[Move]) -> Arc<Playthrough> {
        Arc::new((*self.opening).clone().extended(level, moves))
    }

    fn timeline(&self) -> Timeline {
        Timeline::Game { game: self.game.clone(), first: self.opening.turns() }
    }

    /// A game that replaces another starts over.
    fn play(&mut self, game: Arc<Playthrough>, playback: &mut Playback) {
        self.game = game;
        playback.timeline = Some(self.timeline());
        if std::mem::replace(&mut playback.is_ready, true) {
            playback.restart();
        }
    }

    fn plan(&mut self, level: &Level, moves: &[Move], playback: &mut Playback) {
        playback.speed = Speed::to_play(moves.len()).max(playback.speed);
        self.play(self.continued(level, moves), playback);
    }
}

/// A game that is over has nothing to take over, so the solver plays it from the start.
fn begin(mut commands: Commands, mut session: ResMut<Session>, mut playback: ResMut<Playback>) {
    let rerun = session.rerun.take();
    let mut opening = (**session.history.game()).clone();
    let goes_on = session.state().outcome() == Outcome::Playing && rerun.is_none();
    opening.truncate(if goes_on { session.history.turn() } else { 0 });
    let opening = Arc::new(opening);
    let mut watch = Watch {
        game: opening.clone(),
        opening,
        is_unproved: false,
        trade_offs: Vec::new(),
        performer: Performer::Solver,
    };
    *playback = Playback::waiting(watch.timeline());
    if let Some((performer, moves)) = rerun {
        watch.performer = performer;
        watch.plan(&session.level, &moves, &mut playback);
    }
    commands.insert_resource(watch);
}

fn ask_solver(watch: Res<Watch>, mut focus: ResMut<Focus>) {
    *focus = Focus::Watched(*watch.origin());
}

fn follow_solver(
    mut watch: ResMut<Watch>,
    mut playback: ResMut<Playback>,
    session: Res<Session>,
    solver: Res<Solver>,
) {
    let origin = *watch.origin();
    let verdict = solver.best(&session, &origin);
    // A plan that is not proved is replaced only when the search ends, so as not to keep restarting.
    if !playback.is_ready || (watch.is_unproved && verdict.is_some()) {
        let route = solver.route(&session, &origin);
        let moves = route.map(|route| &route.moves).or_else(|| solver.lost_race(&session, &origin));
        let Some(moves) = moves else { return };
        watch.is_unproved = matches!(verdict, Some(Verdict::GaveUp(_)) | None);
        if !playback.is_ready || Some(watch.game.last().score()) != route.map(|route| route.score) {
            watch.plan(&session.level, moves, &mut playback);
        }
    }
    if let Some(Verdict::Solved(front)) = solver.front(&session, &origin)
        && front.len() > 1
        && watch.trade_offs.is_empty()
        && watch.performer == Performer::Solver
    {
        let count = front.len().min(MOST_TRADE_OFFS);
        let offered = (0..count).map(|index| &front[index * (front.len() - 1) / (count - 1)]);
        watch.trade_offs =
            offered.map(|route| watch.continued(&session.level, &route.moves)).collect();
    }
}

fn act(
    action: On<WatchAction>,
    mut commands: Commands,
    mut watch: ResMut<Watch>,
    mut playback: ResMut<Playback>,
) {
    let index = match *action {
        WatchAction::TakeOver => return commands.run_system_cached(take_over),
        WatchAction::NextTradeOff => {
            watch.chosen().map_or(0, |chosen| (chosen + 1) % watch.trade_offs.len())
        }
        WatchAction::TradeOff(index) => index,
    };
    if let Some(game) = watch.trade_offs.get(index).cloned() {
        watch.play(game, &mut playback);
    }
}

/// From the end of the solver's game there is nothing to play, so that returns to the player's own.
fn take_over(
    mut session: ResMut<Session>,
    mut playback: ResMut<Playback>,
    watch: Res<Watch>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Session { history, level, notice, .. } = &mut *session;
    let turn = playback.playhead.turn().round() as usize;
    if watch.game.states()[turn].outcome() == Outcome::Playing {
        history.adopt(level, &watch.game.moves()[..turn]);
        history.mark_helped();
    }
    *notice = None;
    *playback = Playback::resting(history.turn());
    screen.set(Screen::Play);
}
