//! Which key does what on each screen, unless the player has chosen otherwise.

use bevy::prelude::*;

use super::Action;
use super::stroke::Stroke::{self, At, Typed};
use super::stroke::{Binding, bind};
use crate::game::board::ViewAction as View;
use crate::game::editor::{Answer, Brush, EditAction as Edit, Field, Keystroke, Tool};
use crate::game::growing::Grow;
use crate::game::lab::LabAction as Lab;
use crate::game::play::{CLOCKWISE_JUMPS, PlayAction as Play};
use crate::game::replay::WatchAction as Watch;
use crate::game::screens::{MenuAction as Menu, ScreenAction, Sheet, SheetAction};
use crate::game::settings::SettingAction;
use crate::game::sharing::ShareAction;
use crate::game::solving::SearchAction;
use crate::game::{IN_BROWSER, Screen};
use crate::lab::Algorithm;
use crate::rules::Move;

const SPACE: Stroke = At(KeyCode::Space);
const TAB: Stroke = At(KeyCode::Tab);
const ESCAPE: Stroke = At(KeyCode::Escape);
const BACKSPACE: Stroke = At(KeyCode::Backspace);
const PLAYTEST: Stroke = At(KeyCode::F5);
const ENTERS: [Stroke; 2] = [At(KeyCode::Enter), At(KeyCode::NumpadEnter)];
const DIRECTIONS: [(Stroke, Move); 8] = [
    (At(KeyCode::ArrowUp), Move::Up),
    (At(KeyCode::ArrowDown), Move::Down),
    (At(KeyCode::ArrowLeft), Move::Left),
    (At(KeyCode::ArrowRight), Move::Right),
    (At(KeyCode::KeyW), Move::Up),
    (At(KeyCode::KeyS), Move::Down),
    (At(KeyCode::KeyA), Move::Left),
    (At(KeyCode::KeyD), Move::Right),
];
const DIGITS: [Stroke; 9] = [
    At(KeyCode::Digit1),
    At(KeyCode::Digit2),
    At(KeyCode::Digit3),
    At(KeyCode::Digit4),
    At(KeyCode::Digit5),
    At(KeyCode::Digit6),
    At(KeyCode::Digit7),
    At(KeyCode::Digit8),
    At(KeyCode::Digit9),
];

fn directions<A: Into<Action>>(action: impl Fn(Move) -> A) -> [Binding; 8] {
    DIRECTIONS.map(|(stroke, direction)| bind(stroke, action(direction)).repeating())
}

pub(super) fn standard(screen: Screen) -> Vec<Binding> {
    let mut all = match screen {
        Screen::Title => list(),
        Screen::Menu => menu(),
        Screen::Play => [play(), level_open()].concat(),
        Screen::Watch => [watch(), playback(), level_open()].concat(),
        Screen::Lab => [lab(), playback(), view()].concat(),
        Screen::Edit => [edit(), view()].concat(),
        Screen::Ask => return ask(),
        Screen::Type => return typing(),
    };
    all.extend([
        bind(ESCAPE, ScreenAction::Back),
        bind(At(KeyCode::F1), SheetAction::Open(Sheet::Guide)),
        bind(Typed('?'), SheetAction::Open(Sheet::Guide)),
        bind(At(KeyCode::F3), ScreenAction::FrameTime),
        bind(At(KeyCode::F11), SettingAction::Fullscreen),
        paste(),
    ]);
    if !matches!(screen, Screen::Title | Screen::Menu) {
        all.push(bind(Typed('c'), SheetAction::Open(Sheet::Share)).with_control());
    }
    if !IN_BROWSER {
        all.push(bind(Typed('q'), ScreenAction::Quit).with_control());
    }
    all
}

/// In a browser the page takes this key itself, and the binding only names it on screen.
fn paste() -> Binding {
    bind(Typed('v'), ShareAction::Paste).with_control()
}

/// For the title screen and for every sheet.
fn list() -> Vec<Binding> {
    let confirms = [ENTERS[0], ENTERS[1], SPACE].map(|stroke| bind(stroke, SheetAction::Confirm));
    directions(SheetAction::Move).into_iter().chain(confirms).collect()
}

fn menu() -> Vec<Binding> {
    let mut all = directions(Menu::Select).to_vec();
    all.extend(ENTERS.map(|enter| bind(enter, Menu::OpenSelected(Screen::Play))));
    all.extend([
        bind(SPACE, Menu::OpenSelected(Screen::Play)),
        bind(TAB, Menu::OpenSelected(Screen::Watch)),
        bind(At(KeyCode::Home), Menu::SelectAt(0)),
        bind(At(KeyCode::End), Menu::SelectAt(usize::MAX)),
        bind(Typed('e'), Menu::EditSelected),
        bind(Typed('n'), Menu::NewLevel),
        bind(Typed('g'), Grow::ForEditor),
    ]);
    all
}

fn play() -> Vec<Binding> {
    let mut all = directions(Play::Direction).to_vec();
    // U comes first, and so is the one on screen: on AZERTY, Z is where W moves up.
    all.push(bind(Typed('u'), Play::Undo).repeating());
    all.extend(undo_and_redo(Play::Undo, Play::Redo));
    all.extend(
        DIGITS.into_iter().zip(CLOCKWISE_JUMPS).map(|(digit, jump)| bind(digit, Play::Move(jump))),
    );
    all.extend([
        bind(SPACE, Play::Move(Move::Wait)).repeating(),
        bind(Typed('.'), Play::Move(Move::Wait)).repeating(),
        bind(Typed('j'), Play::Aim),
        bind(BACKSPACE, Play::Undo).repeating(),
        bind(Typed('r'), Play::Restart),
        bind(Typed('h'), Play::Hint),
        bind(Typed('b'), Play::Rewind),
        bind(Typed('p'), Play::Preview),
        bind(TAB, ScreenAction::Watch),
        bind(Typed('v'), ScreenAction::ReplayBest),
    ]);
    all
}

fn watch() -> Vec<Binding> {
    vec![bind(Typed('t'), Watch::NextTradeOff), bind(TAB, ScreenAction::TakeOver)]
}

fn lab() -> Vec<Binding> {
    let mut all: Vec<_> = DIGITS
        .into_iter()
        .zip(Algorithm::ALL)
        .map(|(digit, algorithm)| bind(digit, Lab::Choose(algorithm)))
        .collect();
    all.extend([
        bind(TAB, Lab::FocusOther),
        bind(Typed('v'), Lab::Race),
        bind(Typed('y'), Lab::Layers),
        bind(At(KeyCode::PageUp), Lab::TurnLayers(-1)).repeating(),
        bind(At(KeyCode::PageDown), Lab::TurnLayers(1)).repeating(),
        bind(Typed('m'), Lab::Mist),
        bind(Typed('x'), Lab::Slip),
        bind(Typed('n'), ScreenAction::NextLevel),
        bind(Typed('l'), ScreenAction::Watch),
        bind(Typed('c'), SearchAction::StopOrRetry),
    ]);
    all
}

fn playback() -> Vec<Binding> {
    let mut all = directions(Watch::for_direction).to_vec();
    all.extend([
        bind(SPACE, Watch::PlayOrPause),
        bind(Typed('r'), Watch::Seek(0.0)),
        bind(At(KeyCode::Home), Watch::Seek(0.0)),
        bind(At(KeyCode::End), Watch::Seek(1.0)),
    ]);
    all
}

fn view() -> Vec<Binding> {
    let mut all = directions(View::Nudge).map(Binding::with_control).to_vec();
    all.extend([
        bind(Typed('+'), View::ZoomIn).repeating(),
        bind(Typed('='), View::ZoomIn).repeating(),
        bind(Typed('-'), View::ZoomOut).repeating(),
        bind(At(KeyCode::Digit0), View::Fit),
    ]);
    all
}

fn level_open() -> Vec<Binding> {
    let mut all = view();
    all.extend(ENTERS.map(|enter| bind(enter, ScreenAction::Continue)));
    all.extend([
        bind(Typed('f'), View::Follow),
        bind(Typed('l'), ScreenAction::Lab),
        bind(Typed('n'), ScreenAction::NextLevel),
        bind(Typed('e'), ScreenAction::Edit),
        bind(PLAYTEST, ScreenAction::EndPlaytest),
        bind(Typed('c'), SearchAction::StopOrRetry),
    ]);
    all
}

fn undo_and_redo(undo: impl Into<Action> + Copy, redo: impl Into<Action> + Copy) -> Vec<Binding> {
    let plain =
        [bind(Typed('y'), redo), bind(Typed('z'), redo).with_shift(), bind(Typed('z'), undo)];
    plain.into_iter().chain(plain.map(Binding::with_control)).map(Binding::repeating).collect()
}

fn edit() -> Vec<Binding> {
    let mut all = undo_and_redo(Edit::Undo, Edit::Redo);
    for &(arrow, direction) in &DIRECTIONS[..4] {
        let (across, down) = direction.delta();
        all.push(bind(arrow, Edit::Resize(across.into(), down.into())).with_shift().repeating());
        all.push(bind(arrow, Edit::Cursor(direction)).repeating());
    }
    let brush_keys = DIGITS.into_iter().chain([Typed('g'), Typed('s'), Typed('p')]);
    all.extend(brush_keys.zip(Brush::ALL).map(|(stroke, brush)| bind(stroke, Edit::Brush(brush))));
    all.extend(ENTERS.map(|enter| bind(enter, Edit::FinishRoute)));
    all.extend([
        bind(Typed('b'), Edit::Tool(Tool::Brush)),
        bind(Typed('r'), Edit::Tool(Tool::Rectangle)),
        bind(Typed('f'), Edit::Tool(Tool::Fill)),
        bind(SPACE, Edit::Stamp),
        bind(At(KeyCode::Delete), Edit::EraseAtCursor),
        bind(BACKSPACE, Edit::DropWaypoint),
        bind(Typed('w'), Edit::ToggleWalls),
        bind(Typed('v'), Edit::NextSpeed),
        bind(Typed('x'), Edit::ToggleAxis),
        bind(Typed('n'), Edit::Type(Field::Name)),
        bind(Typed('a'), Edit::Type(Field::Author)),
        bind(Typed('h'), Edit::Type(Field::Hint)),
        bind(Typed('m'), Edit::Type(Field::Size)),
        bind(Typed('o'), Edit::ToggleGoal),
        bind(Typed('u'), Edit::Undo).repeating(),
        bind(Typed('i'), Edit::Jumps(-1)).repeating(),
        bind(Typed('j'), Edit::Jumps(1)).repeating(),
        bind(Typed('k'), Edit::Life(-1)).repeating(),
        bind(Typed('l'), Edit::Life(1)).repeating(),
        bind(Typed('s'), Edit::SaveCopy).with_control().with_shift(),
        bind(Typed('s'), Edit::Save).with_control(),
        bind(PLAYTEST, Edit::Playtest),
        bind(Typed('g'), Grow::ForEditor).with_control(),
    ]);
    all
}

fn ask() -> Vec<Binding> {
    vec![
        bind(ENTERS[0], Answer::Mine),
        bind(ENTERS[1], Answer::Mine),
        bind(Typed('d'), Answer::TheFile),
        bind(ESCAPE, Answer::Cancel),
    ]
}

fn typing() -> Vec<Binding> {
    let mut all = ENTERS.map(|enter| bind(enter, Keystroke::Done)).to_vec();
    all.extend([
        bind(ESCAPE, Keystroke::Cancel),
        paste(),
        bind(BACKSPACE, Keystroke::Backspace).repeating(),
        bind(Typed('a'), Keystroke::SelectAll).with_control(),
        bind(At(KeyCode::Delete), Keystroke::Delete).repeating(),
        bind(At(KeyCode::ArrowLeft), Keystroke::Left).repeating(),
        bind(At(KeyCode::ArrowRight), Keystroke::Right).repeating(),
        bind(At(KeyCode::Home), Keystroke::Home),
        bind(At(KeyCode::End), Keystroke::End),
    ]);
    all
}
