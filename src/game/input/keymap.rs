//! The bindings in force: the standard ones, under the keys that the player has chosen.

use std::collections::HashMap;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::stroke::{Binding, Modifiers, Stroke};
use super::{Action, bindings};
use crate::game::Screen;
use crate::game::editor::Keystroke;
use crate::game::play::PlayAction as Play;
use crate::game::screens::ScreenAction;
use crate::game::settings::Settings;
use crate::rules::Move;

/// Something in Play whose key can be chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Command {
    /// Also its name in the settings file.
    pub(crate) name: &'static str,
    pub(crate) action: Action,
}

pub(crate) const COMMANDS: [Command; 13] = {
    const fn play(name: &'static str, action: Play) -> Command {
        Command { name, action: Action::Play(action) }
    }
    [
        play("up", Play::Direction(Move::Up)),
        play("down", Play::Direction(Move::Down)),
        play("left", Play::Direction(Move::Left)),
        play("right", Play::Direction(Move::Right)),
        play("wait", Play::Move(Move::Wait)),
        play("jump", Play::Aim),
        play("undo", Play::Undo),
        play("redo", Play::Redo),
        play("restart", Play::Restart),
        play("hint", Play::Hint),
        play("rewind", Play::Rewind),
        play("preview", Play::Preview),
        Command { name: "watch", action: Action::Screen(ScreenAction::Watch) },
    ]
};

/// Gives a command, by its index, a key.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rebind(pub(crate) usize, pub(crate) Stroke);

/// The first binding that matches wins, and the first for an action names it on screen.
#[derive(Resource)]
pub(crate) struct Keymap(HashMap<Screen, Vec<Binding>>);

impl FromWorld for Keymap {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource())
    }
}

impl Keymap {
    fn new(settings: &Settings) -> Self {
        let mut map: HashMap<_, _> =
            Screen::ALL.into_iter().map(|screen| (screen, bindings::standard(screen))).collect();
        let play = map.entry(Screen::Play).or_default();
        for command in COMMANDS {
            let chosen = settings.keys.get(command.name).and_then(|name| Stroke::from_name(name));
            if let Some((stroke, index)) =
                chosen.zip(play.iter().position(|binding| binding.action == command.action))
            {
                let old = play.remove(index);
                play.insert(0, Binding { stroke, ..old });
            }
        }
        Self(map)
    }

    fn binding(&self, screen: Screen, action: Action) -> Option<&Binding> {
        self.0[&screen]
            .iter()
            .filter(|binding| binding.action == action)
            .min_by_key(|binding| binding.modifiers.shift)
    }

    /// The name of the key that does something on a screen.
    pub(crate) fn label(&self, screen: Screen, action: Action) -> Option<String> {
        self.binding(screen, action).map(Binding::to_string)
    }

    pub(super) fn action(
        &self,
        screen: Screen,
        key: &KeyboardInput,
        held: Modifiers,
    ) -> Option<Action> {
        let typed = key
            .text
            .as_ref()
            .and_then(|text| text.chars().next())
            .filter(|typed| !typed.is_control());
        if let (Screen::Type, Some(typed), false) = (screen, typed, held.control) {
            return Some(Keystroke::Character(typed).into());
        }
        let binding = self.0[&screen].iter().find(|binding| binding.matches(key, held))?;
        (binding.repeats || !key.repeat).then_some(binding.action)
    }
}

/// A command that had the key gets the one that this leaves free, so that none is left without.
pub(super) fn rebind(rebind: On<Rebind>, keymap: Res<Keymap>, mut settings: ResMut<Settings>) {
    let Rebind(index, stroke) = *rebind;
    let stroke_of = |command: &Command| {
        keymap.binding(Screen::Play, command.action).map(|binding| binding.stroke)
    };
    let owner = COMMANDS.iter().find(|&command| stroke_of(command) == Some(stroke));
    if let Some((owner, freed)) = owner.zip(stroke_of(&COMMANDS[index])) {
        settings.keys.insert(owner.name.to_owned(), freed.name());
    }
    settings.keys.insert(COMMANDS[index].name.to_owned(), stroke.name());
}

pub(super) fn follow_settings(mut keymap: ResMut<Keymap>, settings: Res<Settings>) {
    *keymap = Keymap::new(&settings);
}
