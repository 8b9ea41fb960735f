//! Bevy's text field, fed from our queue of input so that keys reach it in order with commands.

use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::{AutoFocus, InputFocus, dispatch_focused_input};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle, TextEdit};

use super::element::Element;
use super::keys::Modifiers;
use super::palette::{EDGE, GOLD, NIGHT, TEXT};
use super::queue::UnboundKey;
use super::stage::Fonts;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(type_key)
        // With the focus goes the input method, which would swallow the game's keys.
        .add_observer(|_: On<Remove, EditableText>, mut focus: ResMut<InputFocus>| focus.clear());
}

/// It starts with the focus and with all its text selected. Its dialog needs commands of its own.
pub(super) fn text_field(text: String, lines: u8) -> Element {
    let field =
        Element::new(Node { width: percent(100), ..default() }).carrying((), move |world| {
            let mut editable = EditableText {
                visible_lines: Some(lines.into()),
                cursor_width: 0.1,
                // The app sleeps when idle, and a caret that blinked could be left out of sight.
                cursor_blink_period: Duration::from_hours(24),
                ..EditableText::new(text)
            };
            editable.queue_edit(TextEdit::SelectAll);
            let linebreak = if lines > 1 { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
            (
                editable,
                AutoFocus,
                TextFont::from(world.resource::<Fonts>().text.clone()).with_font_size(17.0),
                TextColor(TEXT),
                TextLayout { linebreak, ..default() },
                TextCursorStyle {
                    color: GOLD,
                    selection_color: EDGE,
                    unfocused_selection_color: EDGE,
                    selected_text_color: None,
                },
            )
        });
    Element::row(0.0)
        .padded(10.0, 9.0)
        .rounded(7.0)
        .fill(NIGHT)
        .edge(GOLD, UiRect::all(px(1)))
        .child(field)
}

pub(super) fn has_pending_edits(world: &mut World) -> bool {
    world.query::<&EditableText>().iter(world).any(|field| !field.pending_edits.is_empty())
}

/// Whether an input method is in the middle of a word, so that Enter and Esc are meant for it.
pub(super) fn is_composing(world: &mut World) -> bool {
    let mut fields = world.query::<&EditableText>();
    fields.iter(world).any(|field| field.is_composing() && field.pending_edits.is_empty())
}

fn type_key(
    key: On<UnboundKey>,
    mut commands: Commands,
    fields: Query<&ComputedNode, With<EditableText>>,
) {
    let UnboundKey(key, modifiers) = key.event().clone();
    if fields.iter().any(|field| !field.is_empty()) {
        commands.queue(move |world: &mut World| dispatch(world, key, modifiers));
    }
}

/// Runs the engine's dispatcher on this one key, with the modifiers as they were when it came.
fn dispatch(world: &mut World, key: KeyboardInput, modifiers: Modifiers) {
    let (mut keys, mut held) = (Messages::default(), ButtonInput::default());
    keys.write(key);
    let control = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
    for (modifier, is_held) in [(Key::Shift, modifiers.shift), (control, modifiers.is_chord())] {
        if is_held {
            held.press(modifier);
        }
    }
    let mut swap = |world: &mut World| {
        std::mem::swap(&mut keys, &mut *world.resource_mut());
        std::mem::swap(&mut held, &mut *world.resource_mut());
    };
    swap(world);
    // It fails only with no window, and then there is no field either.
    world.run_system_once(dispatch_focused_input::<KeyboardInput>).ok();
    swap(world);
}
