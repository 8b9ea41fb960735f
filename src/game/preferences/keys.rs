//! Choosing the keys of Play, for each command that the table marks as remappable.

use bevy::prelude::*;

use super::SettingAction;
use crate::game::base::{Screen, Settings};
use crate::game::ui::widgets::{body, caption};
use crate::game::ui::words::capitalised;
use crate::game::ui::{
    AddCommands, AddDialog, Choice, CloseDialog, CommandTable, Context, Dialog, Dialogs, Modifiers,
    Stroke, UnboundKey, command,
};

pub(super) fn plugin(app: &mut App) {
    let cancel = command(CloseDialog).back_keys().button(GamepadButton::South);
    app.add_dialog(list_keys)
        .add_dialog(ask_for_key)
        .add_dialog(refuse_key)
        .add_commands([Context::dialog::<AskForKey>()], [cancel])
        .add_observer(rebind);
}

#[derive(Event, Clone, Copy, PartialEq)]
pub(super) struct ListKeys;

/// For the command with this name.
#[derive(Event, Clone, Copy, PartialEq)]
struct AskForKey(&'static str);

/// The key that was pressed does something that has no other.
#[derive(Event, Clone, Copy, PartialEq)]
struct RefuseKey;

fn list_keys(_: In<ListKeys>, table: Res<CommandTable>) -> Dialog {
    let keys = table.commands(Screen::Play).iter().filter_map(|command| {
        let name = command.setting()?;
        Some(Choice::new(capitalised(name), AskForKey(name)).with_value(command.key_name()?))
    });
    let last =
        [Choice::new("Reset them all", SettingAction::ResetKeys), Choice::new("Done", CloseDialog)];
    Dialog::new("Keys", 460.0, [caption("Choose a line, then press its new key.")])
        .with_choices(keys.chain(last))
}

fn ask_for_key(In(AskForKey(name)): In<AskForKey>) -> Dialog {
    Dialog::new("Press a key", 360.0, [body(format!("It will be the key for “{name}”."))])
        .with_choices([Choice::escape("Cancel")])
}

fn refuse_key(_: In<RefuseKey>) -> Dialog {
    Dialog::new(
        "That key is taken",
        360.0,
        [body("It does something that has no other key. Choose another.")],
    )
    .with_choices([Choice::escape("Close")])
}

/// A command that had the key gets the one that this leaves free, so that none is left without.
fn rebind(
    key: On<UnboundKey>,
    mut commands: Commands,
    mut dialogs: ResMut<Dialogs>,
    mut settings: ResMut<Settings>,
    table: Res<CommandTable>,
) {
    let Some(&AskForKey(name)) = dialogs.top() else { return };
    let owner = table.for_key(Screen::Play, &key.0, Modifiers::default());
    if owner.is_some_and(|owner| owner.setting().is_none()) {
        return commands.trigger(RefuseKey);
    }
    let stroke = Stroke::of(&key.0);
    let remappable =
        || table.commands(Screen::Play).iter().filter_map(|it| it.setting().zip(it.stroke()));
    let (owner, old) =
        (remappable().find(|it| it.1 == stroke), remappable().find(|it| it.0 == name));
    if let Some(((owner, _), (_, freed))) = owner.zip(old) {
        settings.keys.insert(owner.to_owned(), freed.name());
    }
    settings.keys.insert(name.to_owned(), stroke.name());
    dialogs.close::<AskForKey>();
}
