//! Playing by hand, and the help that the player can ask for.

mod guides;
mod history;

use bevy::prelude::*;

pub(super) use history::{History, SavedGame};

use super::board::Board;
use super::progress::record_game;
use super::replay::Playhead;
use super::session::{Notice, Session, SessionBoard};
use super::solving::{Solver, run_searches};
use super::wake::Clock;
use super::{Phase, Screen};
use crate::level::Cell;
use crate::rules::{self, Illegal, Move, Outcome};
use crate::solver::Verdict;

/// The jumps in the order of their number keys, clockwise from twelve.
pub(super) const CLOCKWISE_JUMPS: [Move; 8] = [
    Move::JumpUpRight,
    Move::JumpRightUp,
    Move::JumpRightDown,
    Move::JumpDownRight,
    Move::JumpDownLeft,
    Move::JumpLeftDown,
    Move::JumpLeftUp,
    Move::JumpUpLeft,
];

const BUMP_CELLS: f32 = 0.16;

pub(super) fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play).and_then(resource_exists::<Session>);
    app.init_resource::<Assist>()
        .add_observer(act.run_if(playing()))
        .add_systems(OnExit(Screen::Play), |mut assist: ResMut<Assist>| assist.clear())
        .add_systems(
            Update,
            finish_rewind.after(run_searches).run_if(playing()).in_set(Phase::Solve),
        )
        .add_systems(Update, note_help.run_if(resource_exists::<Session>).in_set(Phase::Solve))
        .add_systems(Update, recover_from_bump.in_set(Phase::Animate))
        .add_systems(Update, guides::draw_guides.run_if(playing()).in_set(Phase::Describe));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum PlayAction {
    /// A step or, while aiming, one leg of a jump.
    Direction(Move),
    Move(Move),
    /// One move to the cell, or a walk to it along a row or column.
    GoTo(Cell),
    Aim,
    Undo,
    Redo,
    Restart,
    Hint,
    Rewind,
    Preview,
}

/// A jump being spelled out with the direction keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    LongLeg,
    ShortLeg(Move),
}

/// How much has been given away. The third grade is Watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    Outlook,
    NextMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rewind {
    Searching,
    /// The game has gone back `turns`, to just before the move that threw it away.
    Done {
        blunder: Move,
        turns: usize,
    },
    NotNeeded,
    NeverPossible,
    GaveUp,
}

/// What the player has asked to be shown.
#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Assist {
    pub(super) aim: Option<Aim>,
    pub(super) hint: Option<Hint>,
    pub(super) rewind: Option<Rewind>,
    /// Whether a key shows its move first, and makes it only when pressed again.
    pub(super) previewing: bool,
    pub(super) previewed: Option<Move>,
}

impl Assist {
    pub(super) fn wants_rewind(&self) -> bool {
        self.rewind == Some(Rewind::Searching)
    }

    /// Forgets all that is about the present position.
    pub(super) fn clear(&mut self) {
        *self = Self { previewing: self.previewing, ..default() };
    }
}

#[derive(bevy::ecs::system::SystemParam)]
struct Game<'w, 's> {
    session: ResMut<'w, Session>,
    assist: ResMut<'w, Assist>,
    playhead: ResMut<'w, Playhead>,
    screen: ResMut<'w, NextState<Screen>>,
    board: Query<'w, 's, &'static mut Board, With<SessionBoard>>,
}

fn act(action: On<PlayAction>, mut commands: Commands, mut game: Game) {
    commands.run_system_cached(record_game);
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
            game.playhead.jump_to(0);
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
    fn refuse(&mut self, why: impl Into<String>) {
        self.session.notice = Some(Notice::Refused(why.into()));
    }

    fn refuse_move(&mut self, illegal: Illegal) {
        self.refuse(match illegal {
            Illegal::GameOver => return,
            Illegal::NoJumpsLeft if self.session.level.jumps() == 0 => "This level has no jumps.",
            Illegal::NoJumpsLeft => "You have no jumps left.",
            Illegal::OffTheBoard => "The wood ends there.",
            Illegal::Wall => "The trees are too thick there.",
            Illegal::DeathZone => "Nobody sets foot in a death zone.",
            Illegal::Locked(_) => "That door needs the key with the same emblem.",
        });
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
                self.playhead.step(turn, turn + 1, mv);
            }
            Err(Illegal::GameOver) => {}
            Err(illegal) => {
                self.refuse_move(illegal);
                let (dx, dy) = mv.delta();
                let bump = Vec2::new(dx.into(), dy.into()).normalize_or_zero() * BUMP_CELLS;
                self.board.iter_mut().for_each(|mut board| board.bump = bump);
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
            (_, Some(mv)) => drop(self.make(mv)),
            (Some(step), None) => {
                let turn = self.session.history.turn();
                // A walk stops short of harm. Going on into it takes another click.
                let mut walk =
                    |walked: &u32| (*walked == 0 || self.is_harmless(step)) && self.make(step);
                if (0..from.distance(cell)).take_while(&mut walk).count() > 1 {
                    self.playhead.glide(turn, self.session.history.turn());
                }
            }
            (None, None) => {
                self.refuse("Choose a cell in your row or column, or a jump's landing ring.");
            }
        }
    }

    fn travel(&mut self, go: fn(&mut History) -> bool, refusal: &str) {
        let history = &mut self.session.history;
        let (game, from) = (std::sync::Arc::as_ptr(history.game()), history.turn());
        if !go(history) {
            return self.refuse(refusal);
        }
        self.assist.clear();
        let to = history.turn();
        if game == std::sync::Arc::as_ptr(history.game()) {
            self.playhead.step(from, to, history.game().moves()[from.min(to)]);
        } else {
            self.playhead.jump_to(to);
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

fn finish_rewind(mut game: Game, solver: Res<Solver>) {
    let Some(verdict) = solver.last_escapable(&game.session).filter(|_| game.assist.wants_rewind())
    else {
        return;
    };
    let now = game.session.history.turn();
    game.assist.rewind = Some(match *verdict {
        Verdict::Solved(turn) if turn < now => {
            game.session.history.rewind(turn);
            game.playhead.glide(now, turn);
            Rewind::Done { blunder: game.session.history.game().moves()[turn], turns: now - turn }
        }
        Verdict::Solved(_) => Rewind::NotNeeded,
        Verdict::Impossible => Rewind::NeverPossible,
        Verdict::GaveUp(_) => Rewind::GaveUp,
    });
}

/// Help after an escape takes nothing from it.
fn note_help(mut session: ResMut<Session>, assist: Res<Assist>, screen: Res<State<Screen>>) {
    let helped = *screen.get() != Screen::Play
        || assist.previewing
        || assist.hint.is_some()
        || assist.rewind.is_some();
    if helped && !session.history.was_helped() && session.state().outcome() != Outcome::Escaped {
        session.history.mark_helped();
    }
}

fn recover_from_bump(mut boards: Query<&mut Board>, clock: Res<Clock>) {
    for mut board in &mut boards {
        board.bump *= (-14.0 * clock.delta).exp();
    }
}
