//! Gamepads. Where Bevy is built without a gamepad backend, none is ever connected.

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::*;

use super::{Action, Input, Inputs};
use crate::game::Screen;
use crate::game::play::PlayAction as Play;
use crate::game::replay::WatchAction as Watch;
use crate::game::screens::{MenuAction as Menu, ScreenAction, SheetAction};
use crate::rules::Move;

/// A stick counts as pushed beyond the first, and must come back within the second to count again.
const STICK_PUSHED: f32 = 0.6;
const STICK_RESTING: f32 = 0.3;

pub(super) fn read_gamepads(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    gamepads: Query<&Gamepad>,
    mut inputs: ResMut<Inputs>,
    mut pushed: Local<bool>,
) {
    inputs.0.extend(
        buttons
            .read()
            .filter(|change| change.state.is_pressed())
            .map(|change| Input::Button(change.button)),
    );
    let stick: Vec2 = gamepads.iter().map(Gamepad::left_stick).sum();
    if stick.length() > STICK_PUSHED && !std::mem::replace(&mut *pushed, true) {
        inputs.0.push(Input::Button(match stick.x.abs() > stick.y.abs() {
            true if stick.x < 0.0 => GamepadButton::DPadLeft,
            true => GamepadButton::DPadRight,
            false if stick.y < 0.0 => GamepadButton::DPadDown,
            false => GamepadButton::DPadUp,
        }));
    }
    *pushed &= stick.length() > STICK_RESTING;
}

pub(super) fn actions(screen: Screen, button: GamepadButton) -> Vec<Action> {
    use GamepadButton::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftTrigger, North, RightTrigger, Select,
        South, Start, West,
    };
    let direction = [
        (DPadUp, Move::Up),
        (DPadDown, Move::Down),
        (DPadLeft, Move::Left),
        (DPadRight, Move::Right),
    ];
    let direction =
        direction.into_iter().find(|&(pad, _)| pad == button).map(|(_, direction)| direction);
    vec![match (screen, direction, button) {
        (Screen::Title, Some(direction), _) => SheetAction::Move(direction).into(),
        (Screen::Title, _, South) => SheetAction::Confirm.into(),
        (Screen::Menu, Some(direction), _) => Menu::Select(direction).into(),
        (Screen::Menu, _, South) => Menu::OpenSelected(Screen::Play).into(),
        (Screen::Menu, _, Select) => Menu::OpenSelected(Screen::Watch).into(),
        (Screen::Play, Some(direction), _) => Play::Direction(direction).into(),
        // Only one of the two ever applies.
        (Screen::Play, _, South) => {
            return vec![Play::Move(Move::Wait).into(), ScreenAction::Continue.into()];
        }
        (Screen::Play, _, West) => Play::Aim.into(),
        (Screen::Play, _, North) => Play::Hint.into(),
        (Screen::Play, _, East | LeftTrigger) => Play::Undo.into(),
        (Screen::Play, _, RightTrigger) => Play::Redo.into(),
        (Screen::Play, _, Select) => ScreenAction::Watch.into(),
        (Screen::Watch | Screen::Lab, Some(direction), _) => Watch::for_direction(direction).into(),
        (Screen::Watch | Screen::Lab, _, South) => Watch::PlayOrPause.into(),
        (Screen::Watch, _, Select) => ScreenAction::TakeOver.into(),
        (_, _, East | Start) => ScreenAction::Back.into(),
        _ => return Vec::new(),
    }]
}
