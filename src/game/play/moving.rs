//! Carries out the player's actions on the session.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::commands::{CancelOrPause, PlayAction};
use super::{Aim, Assist, Hint, Rewind};
use crate::game::base::{Clock, GameShown, Phase, Purpose, Screen};
use crate::game::board::{Board, BoardInput};
use crate::game::links::Restart;
use crate::game::playback::Playback;
use crate::game::session::{
    History, LevelReloaded, Navigate, Session, SessionBoard, Solver, record_game,
};
use crate::level::Cell;
use crate::rules::{self, Illegal, Move, Outcome};
use crate::solver::Verdict;

/// How far the player leans towards a cell that they cannot enter.
const BUMP_CELLS: f32 = 0.16;

pub(super) fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play);
    app.add_observer(act.run_if(playing()))
        .add_observer(follow_pointer.run_if(playing()))
        .add_observer(cancel_or_pause)
        .add_observer(show_reloaded.run_if(playing()))
        .add_observer(|_: On<Restart>, mut commands: Commands| {
            commands.trigger(PlayAction::Restart);
        })
        .add_systems(Update, recover_from_bump.run_if(in_state(GameShown)).in_set(Phase::Animate));
}

fn follow_pointer(input: On<BoardInput>, mut commands: Commands) {
    match *input {
        BoardInput::Click(cell) => commands.trigger(PlayAction::GoTo(cell)),
        BoardInput::Swipe(step) => commands.trigger(PlayAction::Direction(step)),
        BoardInput::Press { .. } | BoardInput::Drag(_) | BoardInput::Release => {}
    }
}

fn cancel_or_pause(_: On<CancelOrPause>, mut commands: Commands, mut assist: ResMut<Assist>) {
    let before = assist.clone();
    assist.clear();
    if *assist == before {
        commands.trigger(Navigate::Back);
    }
}

fn show_reloaded(
    _: On<LevelReloaded>,
    session: Res<Session>,
    mut assist: ResMut<Assist>,
    mut playback: ResMut<Playback>,
) {
    assist.clear();
    playback.playhead.jump_to(session.history.turn());
}

#[derive(SystemParam)]
struct Game<'w, 's> {
    session: ResMut<'w, Session>,
    assist: ResMut<'w, Assist>,
    playback: ResMut<'w, Playback>,
    screen: ResMut<'w, NextState<Screen>>,
    board: Query<'w, 's, &'static mut Board, With<SessionBoard>>,
}

fn act(
    action: On<PlayAction>,
    mut commands: Commands,
    mut game: Game,
    purpose: Res<State<Purpose>>,
) {
    if *purpose == Purpose::Real {
        commands.run_system_cached(record_game);
    }
    game.session.notice = None;
    match *action {
        PlayAction::Direction(direction) => game.steer(direction),
        PlayAction::Move(mv) => game.propose(mv),
        PlayAction::GoTo(cell) => game.go_to(cell),
        PlayAction::Aim => game.toggle_aim(),
        PlayAction::Undo => game.travel(History::undo, "There is nothing to undo."),
        PlayAction::Redo => game.travel(History::redo, "There is nothing to redo."),
        PlayAction::Restart => {
            let Session { history, level, .. } = &mut *game.session;
            history.restart(level);
            game.assist.clear();
            game.playback.playhead.jump_to(0);
        }
        PlayAction::Hint => game.give_hint(),
        PlayAction::Rewind => {
            game.assist.clear();
            game.assist.rewind = Some(Rewind::Searching);
        }
        PlayAction::Preview => {
            *game.assist = Assist { previewing: !game.assist.previewing, ..default() }
        }
    }
}

impl Game<'_, '_> {
    fn refuse_move(&mut self, illegal: Illegal) {
        let why = match illegal {
            Illegal::GameOver => return,
            Illegal::NoJumpsLeft if self.session.level.jumps() == 0 => "This level has no jumps.",
            Illegal::NoJumpsLeft => "You have no jumps left.",
            Illegal::OffTheBoard => "The wood ends there.",
            Illegal::Wall => "The trees are too thick there.",
            Illegal::DeathZone => "Nobody sets foot in a death zone.",
            Illegal::Locked(_) => "That door needs the key with the same emblem.",
        };
        self.session.refuse(why);
    }

    fn toggle_aim(&mut self) {
        match self.session.state() {
            state if state.outcome() != Outcome::Playing => {}
            state if state.jumps_left() == 0 => self.refuse_move(Illegal::NoJumpsLeft),
            _ => self.assist.aim = self.assist.aim.xor(Some(Aim::LongLeg)),
        }
    }

    fn steer(&mut self, direction: Move) {
        let Some(aim) = self.assist.aim else {
            return self.propose(direction);
        };
        let jump = match aim {
            Aim::LongLeg => None,
            Aim::ShortLeg(long) => {
                let ((long_x, long_y), (x, y)) = (long.delta(), direction.delta());
                Move::from_delta((2 * long_x + x, 2 * long_y + y)).filter(|mv| mv.is_jump())
            }
        };
        self.assist.aim = jump.is_none().then_some(Aim::ShortLeg(direction));
        if let Some(jump) = jump {
            self.propose(jump);
        }
    }

    /// Makes a move, unless it is to be previewed first.
    fn propose(&mut self, mv: Move) {
        let legal = rules::destination(&self.session.level, self.session.state(), mv).is_ok();
        if legal && self.assist.previewing && self.assist.previewed != Some(mv) {
            self.assist.previewed = Some(mv);
        } else {
            self.make(mv);
        }
    }

    /// Whether the move was legal.
    fn make(&mut self, mv: Move) -> bool {
        let Session { history, level, .. } = &mut *self.session;
        let turn = history.turn();
        let result = history.play(level, mv);
        match result {
            Ok(()) => {
                self.assist.clear();
                self.playback.playhead.step(turn, turn + 1, mv);
            }
            Err(Illegal::GameOver) => {}
            Err(illegal) => {
                self.refuse_move(illegal);
                let (dx, dy) = mv.delta();
                let bump = Vec2::new(dx.into(), dy.into()).normalize_or_zero() * BUMP_CELLS;
                for mut board in &mut self.board {
                    board.bump = bump;
                }
            }
        }
        result.is_ok()
    }

    fn is_harmless(&self, mv: Move) -> bool {
        let lost = |state: &rules::State| {
            matches!(state.outcome(), Outcome::Caught(_) | Outcome::Exhausted)
        };
        rules::step(&self.session.level, self.session.state(), mv)
            .is_ok_and(|turn| !turn.hurt && !lost(&turn.state))
    }

    fn go_to(&mut self, cell: Cell) {
        let state = *self.session.state();
        let from = state.player();
        let towards = |from: u16, to: u16| to.cmp(&from) as i16;
        let step = Move::from_delta((towards(from.x, cell.x), towards(from.y, cell.y)));
        match (step, Move::between(from, cell)) {
            _ if state.outcome() != Outcome::Playing => {}
            (_, Some(mv)) => {
                self.make(mv);
            }
            (Some(step), None) => {
                let turn = self.session.history.turn();
                // A walk stops short of harm. Going on into it takes another click.
                let mut walk =
                    |walked: &u32| (*walked == 0 || self.is_harmless(step)) && self.make(step);
                if (0..from.distance(cell)).take_while(&mut walk).count() > 1 {
                    self.playback.playhead.glide(turn, self.session.history.turn());
                }
            }
            (None, None) => {
                self.session
                    .refuse("Choose a cell in your row or column, or a jump's landing ring.");
            }
        }
    }

    fn travel(&mut self, go: fn(&mut History) -> bool, refusal: &str) {
        let history = &mut self.session.history;
        let (game, from) = (Arc::as_ptr(history.game()), history.turn());
        if !go(history) {
            return self.session.refuse(refusal);
        }
        self.assist.clear();
        let to = history.turn();
        if game == Arc::as_ptr(history.game()) {
            self.playback.playhead.step(from, to, history.game().moves()[from.min(to)]);
        } else {
            self.playback.playhead.jump_to(to);
        }
    }

    fn give_hint(&mut self) {
        self.assist.rewind = None;
        match (self.session.state().outcome(), self.assist.hint) {
            (Outcome::Escaped, _) => {}
            (Outcome::Caught(_) | Outcome::Exhausted, _) => {
                self.assist.rewind = Some(Rewind::Searching);
            }
            (Outcome::Playing, None) => self.assist.hint = Some(Hint::Outlook),
            (Outcome::Playing, Some(Hint::Outlook)) => self.assist.hint = Some(Hint::NextMove),
            (Outcome::Playing, Some(Hint::NextMove)) => self.screen.set(Screen::Watch),
        }
    }
}

pub(super) fn finish_rewind(
    mut session: ResMut<Session>,
    mut assist: ResMut<Assist>,
    mut playback: ResMut<Playback>,
    solver: Res<Solver>,
) {
    let (Some(verdict), Some(Rewind::Searching)) = (solver.last_escapable(&session), assist.rewind)
    else {
        return;
    };
    let now = session.history.turn();
    assist.rewind = Some(match *verdict {
        Verdict::Solved(turn) if turn < now => {
            session.history.rewind(turn);
            playback.playhead.glide(now, turn);
            Rewind::Done { blunder: session.history.game().moves()[turn], turns: now - turn }
        }
        Verdict::Solved(_) => Rewind::NotNeeded,
        Verdict::Impossible => Rewind::NeverPossible,
        Verdict::GaveUp(_) => Rewind::GaveUp,
    });
}

fn recover_from_bump(mut boards: Query<&mut Board>, clock: Res<Clock>) {
    for mut board in &mut boards {
        board.bump *= (-14.0 * clock.delta).exp();
    }
}
