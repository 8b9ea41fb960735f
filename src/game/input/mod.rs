//! Every key press and click becomes an [`Action`] here, and is carried out in the order it came.

mod bindings;
mod gamepad;
mod keymap;
mod pointer;
mod stroke;
mod touch;

use bevy::input::keyboard::KeyboardInput;
use bevy::input::{ButtonState, keyboard::KeyboardFocusLost};
use bevy::prelude::*;

pub(super) use keymap::{COMMANDS, Keymap, Rebind};
pub(super) use pointer::Pointing;

use super::board::ViewAction;
use super::editor::{Answer, EditAction, Keystroke};
use super::growing::Grow;
use super::lab::LabAction;
use super::play::PlayAction;
use super::replay::WatchAction;
use super::screens::{MenuAction, ScreenAction, Sheet, SheetAction, Sheets};
use super::settings::{SettingAction, Settings};
use super::sharing::ShareAction;
use super::solving::SearchAction;
use super::wake::Clock;
use super::{Phase, Screen};
use stroke::{Modifiers, Stroke};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inputs>()
        .init_resource::<HeldKey>()
        .init_resource::<Keymap>()
        .add_plugins((pointer::plugin, touch::plugin))
        .add_observer(keymap::rebind)
        .add_systems(
            Update,
            keymap::follow_settings.run_if(resource_changed::<Settings>).in_set(Phase::Files),
        )
        .add_systems(
            Update,
            (read_keys, touch::read_touches, gamepad::read_gamepads, carry_out_inputs)
                .chain()
                .in_set(Phase::Input),
        );
}

macro_rules! actions {
    ($($variant:ident($event:ty),)+) => {
        /// Something that the user asked for. Each feature observes its own kind as an event.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Action { $($variant($event)),+ }

        $(impl From<$event> for Action {
            fn from(event: $event) -> Self {
                Self::$variant(event)
            }
        })+

        impl Action {
            pub(super) fn trigger(self, world: &mut World) {
                match self { $(Self::$variant(event) => world.trigger(event)),+ }
            }
        }
    };
}

actions! {
    Answer(Answer),
    Edit(EditAction),
    Grow(Grow),
    Keystroke(Keystroke),
    Lab(LabAction),
    Menu(MenuAction),
    Play(PlayAction),
    Rebind(Rebind),
    Screen(ScreenAction),
    Search(SearchAction),
    Setting(SettingAction),
    Share(ShareAction),
    Sheet(SheetAction),
    View(ViewAction),
    Watch(WatchAction),
}

enum Input {
    /// Kept as a key, since the actions before it may change the screen and so its meaning.
    Key(KeyboardInput, Modifiers),
    Button(GamepadButton),
    Action(Action),
}

/// This frame's input, oldest first.
#[derive(Resource, Default)]
pub(super) struct Inputs(Vec<Input>);

impl Inputs {
    pub(super) fn push(&mut self, action: impl Into<Action>) {
        self.0.push(Input::Action(action.into()));
    }
}

/// The key that may auto-repeat: the last one pressed, unless the screen has changed since.
#[derive(Resource, Default)]
struct HeldKey(Option<KeyCode>);

/// Follows the modifiers event by event, as a whole chord can come and go within one frame.
fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut modifiers: Local<Modifiers>,
    mut inputs: ResMut<Inputs>,
) {
    for key in keys.read() {
        if !modifiers.follow(key) && key.state == ButtonState::Pressed {
            inputs.0.push(Input::Key(key.clone(), *modifiers));
        }
    }
    if focus_lost.read().count() > 0 {
        *modifiers = Modifiers::default();
    }
}

/// The screen whose bindings apply. Every sheet is a list, as the title screen is.
fn context(world: &World) -> Screen {
    if world.resource::<Sheets>().top().is_some() {
        Screen::Title
    } else {
        *world.resource::<State<Screen>>().get()
    }
}

fn carry_out_inputs(world: &mut World) {
    for input in std::mem::take(&mut world.resource_mut::<Inputs>().0) {
        let sheet = world.resource::<Sheets>().top();
        let actions = match input {
            Input::Action(action) => vec![action],
            Input::Button(button) => gamepad::actions(context(world), button),
            Input::Key(key, modifiers) => Vec::from_iter(key_action(world, &key, modifiers)),
        };
        for action in actions {
            action.trigger(world);
            world.flush();
            world.resource_mut::<Clock>().stay_awake();
        }
        // At once, so that the next key of this frame goes to the new screen.
        let moves_on = !matches!(world.resource::<NextState<Screen>>(), NextState::Unchanged);
        if moves_on {
            world.run_schedule(StateTransition);
        }
        if moves_on || sheet != world.resource::<Sheets>().top() {
            world.resource_mut::<HeldKey>().0 = None;
        }
    }
}

fn key_action(world: &mut World, key: &KeyboardInput, modifiers: Modifiers) -> Option<Action> {
    let mut held = world.resource_mut::<HeldKey>();
    if !key.repeat {
        held.0 = Some(key.key_code);
    } else if held.0 != Some(key.key_code) {
        return None;
    }
    let keymap = world.resource::<Keymap>();
    match world.resource::<Sheets>().top() {
        Some(Sheet::Listening(command)) if key.key_code != KeyCode::Escape => {
            let owner = keymap.action(Screen::Play, key, Modifiers::default());
            let free =
                owner.is_none_or(|owner| COMMANDS.iter().any(|command| command.action == owner));
            Some(if free {
                Rebind(command, Stroke::of(key)).into()
            } else {
                SheetAction::Open(Sheet::KeyTaken).into()
            })
        }
        _ => keymap.action(context(world), key, modifiers),
    }
}
