//! The queue that all input waits in.

use std::collections::VecDeque;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::action::Action;
use super::keys::Modifiers;

pub(super) enum Input {
    /// Kept as a key, since the actions before it may change the screen and so its meaning.
    Key(KeyboardInput, Modifiers),
    Button(GamepadButton),
    Action(Action),
}

#[derive(Resource, Default)]
pub(crate) struct Inputs {
    /// Oldest first.
    pub(super) queue: VecDeque<Input>,
    /// The key that may auto-repeat: the last one pressed, unless the context has changed since.
    pub(super) held: Option<KeyCode>,
}

impl Inputs {
    pub(crate) fn push(&mut self, action: impl Into<Action>) {
        self.queue.push_back(Input::Action(action.into()));
    }

    #[cfg(test)]
    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}

/// A key that no command has, for a text field or a dialog that waits for any key.
#[derive(Event, Clone, PartialEq)]
pub(crate) struct UnboundKey(pub(crate) KeyboardInput, pub(crate) Modifiers);
