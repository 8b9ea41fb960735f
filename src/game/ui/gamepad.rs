//! Gamepads. Where Bevy is built without a gamepad backend, none is ever connected.

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::prelude::*;

use super::queue::{Input, Inputs};

/// A stick counts as pushed beyond the first, and must come back within the second to count again.
const STICK_PUSHED: f32 = 0.6;
const STICK_RESTING: f32 = 0.3;

pub(super) fn read_gamepads(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    gamepads: Query<&Gamepad>,
    mut inputs: ResMut<Inputs>,
    mut pushed: Local<bool>,
) {
    inputs.queue.extend(
        buttons
            .read()
            .filter(|change| change.state.is_pressed())
            .map(|change| Input::Button(change.button)),
    );
    let stick: Vec2 = gamepads.iter().map(Gamepad::left_stick).sum();
    if stick.length() > STICK_PUSHED && !std::mem::replace(&mut *pushed, true) {
        inputs.queue.push_back(Input::Button(match stick.x.abs() > stick.y.abs() {
            true if stick.x < 0.0 => GamepadButton::DPadLeft,
            true => GamepadButton::DPadRight,
            false if stick.y < 0.0 => GamepadButton::DPadDown,
            false => GamepadButton::DPadUp,
        }));
    }
    *pushed &= stick.length() > STICK_RESTING;
}
