//! Which key does what on each screen. The controls on screen take their labels from here.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::Action;
use crate::game::Screen;
use crate::game::board::ViewAction as View;
use crate::game::editor::{Answer, Brush, EditAction as Edit, Field, Keystroke, Tool};
use crate::game::lab::LabAction as Lab;
use crate::game::play::{CLOCKWISE_JUMPS, PlayAction as Play};
use crate::game::replay::WatchAction as Watch;
use crate::game::screens::{MenuAction as Menu, ScreenAction};
use crate::game::solving::SearchAction;
use crate::lab::Algorithm;
use crate::rules::Move;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Modifiers {
    shift: bool,
    /// Ctrl, or Command on a Mac.
    control: bool,
}

impl Modifiers {
    /// Whether the key was a modifier.
    pub(super) fn follow(&mut self, key: &KeyboardInput) -> bool {
        let held = match key.logical_key {
            Key::Shift => &mut self.shift,
            Key::Control | Key::Super => &mut self.control,
            _ => return false,
        };
        *held = key.state.is_pressed();
        true
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    /// A key by its place on the keyboard, with the name that it has on most of them.
    At(KeyCode, &'static str),
    /// A key by what it types in the user's layout.
    Typed(char),
}

use Stroke::{At, Typed};

#[derive(Clone, Copy)]
struct Binding {
    stroke: Stroke,
    /// Shift must be down if it is set here, and is ignored if not.
    modifiers: Modifiers,
    action: Action,
    repeats: bool,
}

fn bind(stroke: Stroke, action: impl Into<Action>) -> Binding {
    Binding { stroke, modifiers: Modifiers::default(), action: action.into(), repeats: false }
}

impl Binding {
    fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn with_control(self) -> Self {
        Self { modifiers: Modifiers { control: true, ..self.modifiers }, ..self }
    }

    fn with_shift(self) -> Self {
        Self { modifiers: Modifiers { shift: true, ..self.modifiers }, ..self }
    }

    fn matches(&self, key: &KeyboardInput, held: Modifiers) -> bool {
        let struck = match (self.stroke, &key.logical_key) {
            (At(code, _), _) => key.key_code == code,
            (Typed(wanted), Key::Character(typed)) if typed.is_ascii() => {
                typed.eq_ignore_ascii_case(wanted.encode_utf8(&mut [0; 4]))
            }
            // A layout with no Latin letters still has them printed on its keys.
            (Typed(wanted), _) => {
                format!("{:?}", key.key_code) == format!("Key{}", wanted.to_ascii_uppercase())
            }
        };
        struck && self.modifiers.control == held.control && (held.shift || !self.modifiers.shift)
    }
}

const SPACE: Stroke = At(KeyCode::Space, "Space");
const TAB: Stroke = At(KeyCode::Tab, "Tab");
const ESCAPE: Stroke = At(KeyCode::Escape, "Esc");
const BACKSPACE: Stroke = At(KeyCode::Backspace, "Backspace");
const PLAYTEST: Stroke = At(KeyCode::F5, "F5");
const ENTERS: [Stroke; 2] = [At(KeyCode::Enter, "Enter"), At(KeyCode::NumpadEnter, "Enter")];
const DIRECTIONS: [(Stroke, Move); 8] = [
    (At(KeyCode::ArrowUp, "↑"), Move::Up),
    (At(KeyCode::ArrowDown, "↓"), Move::Down),
    (At(KeyCode::ArrowLeft, "←"), Move::Left),
    (At(KeyCode::ArrowRight, "→"), Move::Right),
    (At(KeyCode::KeyW, "W"), Move::Up),
    (At(KeyCode::KeyS, "S"), Move::Down),
    (At(KeyCode::KeyA, "A"), Move::Left),
    (At(KeyCode::KeyD, "D"), Move::Right),
];
const DIGITS: [Stroke; 9] = [
    At(KeyCode::Digit1, "1"),
    At(KeyCode::Digit2, "2"),
    At(KeyCode::Digit3, "3"),
    At(KeyCode::Digit4, "4"),
    At(KeyCode::Digit5, "5"),
    At(KeyCode::Digit6, "6"),
    At(KeyCode::Digit7, "7"),
    At(KeyCode::Digit8, "8"),
    At(KeyCode::Digit9, "9"),
];

fn directions<A: Into<Action>>(action: impl Fn(Move) -> A) -> [Binding; 8] {
    DIRECTIONS.map(|(stroke, direction)| bind(stroke, action(direction)).repeating())
}

/// The first binding that matches wins, and the first for an action names it on screen.
fn bindings(screen: Screen) -> Vec<Binding> {
    let mut all = match screen {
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
        bind(At(KeyCode::F1, "F1"), ScreenAction::Guide),
        bind(Typed('?'), ScreenAction::Guide),
        bind(At(KeyCode::F3, "F3"), ScreenAction::FrameTime),
        bind(Typed('q'), ScreenAction::Quit).with_control(),
    ]);
    all
}

fn menu() -> Vec<Binding> {
    let mut all = directions(Menu::Select).to_vec();
    all.extend(ENTERS.map(|enter| bind(enter, Menu::OpenSelected(Screen::Play))));
    all.extend([
        bind(SPACE, Menu::OpenSelected(Screen::Play)),
        bind(TAB, Menu::OpenSelected(Screen::Watch)),
        bind(Typed('e'), Menu::EditSelected),
        bind(Typed('n'), Menu::NewLevel),
    ]);
    all
}

fn play() -> Vec<Binding> {
    let mut all = directions(Play::Direction).to_vec();
    all.extend(undo_and_redo(Play::Undo, Play::Redo));
    all.extend(
        DIGITS.into_iter().zip(CLOCKWISE_JUMPS).map(|(digit, jump)| bind(digit, Play::Move(jump))),
    );
    all.extend([
        bind(SPACE, Play::Move(Move::Wait)).repeating(),
        bind(Typed('.'), Play::Move(Move::Wait)).repeating(),
        bind(Typed('j'), Play::Aim),
        bind(Typed('u'), Play::Undo).repeating(),
        bind(BACKSPACE, Play::Undo).repeating(),
        bind(Typed('r'), Play::Restart),
        bind(Typed('h'), Play::Hint),
        bind(Typed('b'), Play::Rewind),
        bind(Typed('p'), Play::Preview),
        bind(TAB, ScreenAction::Watch),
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
        bind(At(KeyCode::PageUp, "PgUp"), Lab::TurnLayers(-1)).repeating(),
        bind(At(KeyCode::PageDown, "PgDn"), Lab::TurnLayers(1)).repeating(),
        bind(Typed('m'), Lab::Mist),
        bind(Typed('x'), Lab::Slip),
        bind(Typed('n'), ScreenAction::NextLevel),
        bind(Typed('l'), ScreenAction::Watch),
        bind(Typed('c'), SearchAction::StopOrRetry),
    ]);
    all
}

fn playback() -> Vec<Binding> {
    let mut all = directions(|direction| match direction {
        Move::Up => Watch::Faster,
        Move::Down => Watch::Slower,
        Move::Left => Watch::StepBack,
        _ => Watch::StepForward,
    })
    .to_vec();
    all.extend([
        bind(SPACE, Watch::PlayOrPause),
        bind(Typed('r'), Watch::Seek(0.0)),
        bind(At(KeyCode::Home, "Home"), Watch::Seek(0.0)),
        bind(At(KeyCode::End, "End"), Watch::Seek(1.0)),
    ]);
    all
}

fn view() -> Vec<Binding> {
    let mut all = directions(View::Nudge).map(Binding::with_control).to_vec();
    all.extend([
        bind(Typed('+'), View::ZoomIn).repeating(),
        bind(Typed('='), View::ZoomIn).repeating(),
        bind(Typed('-'), View::ZoomOut).repeating(),
        bind(At(KeyCode::Digit0, "0"), View::Fit),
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
        bind(At(KeyCode::Delete, "Delete"), Edit::EraseAtCursor),
        bind(BACKSPACE, Edit::DropWaypoint),
        bind(Typed('w'), Edit::ToggleWalls),
        bind(Typed('v'), Edit::NextSpeed),
        bind(Typed('x'), Edit::ToggleAxis),
        bind(Typed('n'), Edit::Type(Field::Name)),
        bind(Typed('a'), Edit::Type(Field::Author)),
        bind(Typed('h'), Edit::Type(Field::Hint)),
        bind(Typed('m'), Edit::Type(Field::Size)),
        bind(Typed('o'), Edit::ToggleGoal),
        bind(Typed('u'), Edit::Jumps(-1)).repeating(),
        bind(Typed('j'), Edit::Jumps(1)).repeating(),
        bind(Typed('k'), Edit::Life(-1)).repeating(),
        bind(Typed('l'), Edit::Life(1)).repeating(),
        bind(Typed('s'), Edit::SaveCopy).with_control().with_shift(),
        bind(Typed('s'), Edit::Save).with_control(),
        bind(PLAYTEST, Edit::Playtest),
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
        bind(BACKSPACE, Keystroke::Backspace).repeating(),
        bind(BACKSPACE, Keystroke::Clear).with_control(),
        bind(At(KeyCode::Delete, "Delete"), Keystroke::Delete).repeating(),
        bind(At(KeyCode::ArrowLeft, "←"), Keystroke::Left).repeating(),
        bind(At(KeyCode::ArrowRight, "→"), Keystroke::Right).repeating(),
        bind(At(KeyCode::Home, "Home"), Keystroke::Home),
        bind(At(KeyCode::End, "End"), Keystroke::End),
    ]);
    all
}

pub(super) fn action(screen: Screen, key: &KeyboardInput, held: Modifiers) -> Option<Action> {
    let typed =
        key.text.as_ref().and_then(|text| text.chars().next()).filter(|typed| !typed.is_control());
    if let (Screen::Type, Some(typed), false) = (screen, typed, held.control) {
        return Some(Keystroke::Character(typed).into());
    }
    let binding = bindings(screen).into_iter().find(|binding| binding.matches(key, held))?;
    (binding.repeats || !key.repeat).then_some(binding.action)
}

/// The name of the key that does something on a screen.
pub(crate) fn key_label(screen: Screen, action: Action) -> Option<String> {
    let binding = bindings(screen)
        .into_iter()
        .filter(|binding| binding.action == action)
        .min_by_key(|binding| binding.modifiers.shift)?;
    let Modifiers { control, shift } = binding.modifiers;
    let control = [if control { "Ctrl+" } else { "" }, if shift { "Shift+" } else { "" }].concat();
    Some(match binding.stroke {
        At(_, name) => format!("{control}{name}"),
        Typed(typed) => format!("{control}{}", typed.to_ascii_uppercase()),
    })
}
