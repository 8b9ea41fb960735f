//! Every key, click and touch becomes an [`Action`] here, and is carried out in the order it came.

use bevy::input::ButtonState;
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::picking::input::PointerInputSettings;
use bevy::prelude::*;

use super::action::Action;
use super::commands::{CommandTable, Context};
use super::dialogs::{Dialogs, dialog_context};
use super::gamepad::read_gamepads;
use super::keys::Modifiers;
use super::page::Clickable;
use super::queue::{Input, Inputs, UnboundKey};
use super::text_field::{has_pending_edits, is_composing};
use super::touch::{Gesture, Touched, read_touches};
use crate::game::base::{Clock, Phase, Screen};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inputs>()
        .insert_resource(PointerInputSettings { is_touch_enabled: false, is_mouse_enabled: true })
        .add_observer(press_control)
        .add_observer(tap_control)
        .add_systems(
            Update,
            (read_keys, read_touches, read_gamepads, carry_out_inputs).chain().in_set(Phase::Input),
        );
}

fn press_control(
    mut press: On<Pointer<Press>>,
    controls: Query<&Clickable>,
    mut inputs: ResMut<Inputs>,
) {
    if let (Ok(control), PointerButton::Primary) = (controls.get(press.entity), press.button) {
        inputs.push(control.action.clone());
        press.propagate(false);
    }
}

fn tap_control(mut touch: On<Touched>, controls: Query<&Clickable>, mut inputs: ResMut<Inputs>) {
    if let (Ok(control), Gesture::Tap(_)) = (controls.get(touch.entity), touch.gesture) {
        inputs.push(control.action.clone());
        touch.propagate(false);
    }
}

/// Follows the modifiers event by event, as a whole chord can come and go within one frame.
fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut modifiers: Local<Modifiers>,
    mut inputs: ResMut<Inputs>,
) {
    for key in keys.read() {
        if !modifiers.follow(key) && key.state == ButtonState::Pressed {
            inputs.queue.push_back(Input::Key(key.clone(), *modifiers));
        }
    }
    if focus_lost.read().count() > 0 {
        *modifiers = Modifiers::default();
    }
}

fn carry_out_inputs(world: &mut World) {
    change_screen(world);
    while let Some(input) = world.resource_mut::<Inputs>().queue.pop_front() {
        let dialog = world.resource::<Dialogs>().top_kind();
        let actions = actions_of(world, &input);
        if must_wait(world, &actions) {
            world.resource_mut::<Inputs>().queue.push_front(input);
            return world.resource_mut::<Clock>().stay_awake();
        }
        for action in actions {
            action.apply(world);
            world.flush();
            world.resource_mut::<Clock>().stay_awake();
        }
        if change_screen(world) || dialog != world.resource::<Dialogs>().top_kind() {
            world.resource_mut::<Inputs>().held = None;
        }
    }
}

/// At once, so that the next key of this frame goes to the new screen. Says whether it changed.
fn change_screen(world: &mut World) -> bool {
    let changes = !matches!(world.resource::<NextState<Screen>>(), NextState::Unchanged);
    if changes {
        world.run_schedule(StateTransition);
    }
    changes
}

fn context(world: &World) -> Context {
    let screen = *world.resource::<State<Screen>>().get();
    let dialog = world.resource::<Dialogs>().top_kind();
    dialog.map_or(screen.into(), |kind| dialog_context(kind, world.resource()))
}

fn actions_of(world: &mut World, input: &Input) -> Vec<Action> {
    match input {
        Input::Action(action) => vec![action.clone()],
        Input::Button(button) => {
            world.resource::<CommandTable>().for_button(context(world), *button)
        }
        Input::Key(key, held) => {
            let mut inputs = world.resource_mut::<Inputs>();
            if !key.repeat {
                inputs.held = Some(key.key_code);
            } else if inputs.held != Some(key.key_code) {
                return Vec::new();
            }
            if matches!(context(world), Context::Dialog(_)) && is_composing(world) {
                return Vec::new();
            }
            match world.resource::<CommandTable>().for_key(context(world), key, *held) {
                Some(command) => Vec::from_iter(command.action_for(key)),
                None => vec![UnboundKey(key.clone(), *held).into()],
            }
        }
    }
}

/// A text field exists only once its dialog is drawn, and takes in keys only at the end of a frame.
fn must_wait(world: &mut World, actions: &[Action]) -> bool {
    let is_typed = actions.iter().all(|action| action.event::<UnboundKey>().is_some());
    matches!(context(world), Context::Dialog(_))
        && (!world.resource::<Dialogs>().is_top_drawn() || (!is_typed && has_pending_edits(world)))
}
