//! Typing one of the level's fields.

use bevy::prelude::*;
use bevy::text::EditableText;

use super::{Editor, Message};
use crate::game::links::Paste;
use crate::game::ui::palette::THORN;
use crate::game::ui::widgets::{body, buttons};
use crate::game::ui::words::sentence;
use crate::game::ui::{
    Action, AddCommands, AddDialog, CloseDialog, Context, Dialog, Dialogs, ENTERS, command, ctrl,
    text_field,
};
use crate::level::draft::Edit;

pub(super) fn plugin(app: &mut App) {
    let commands = [
        command(Done).keys(ENTERS),
        command(CloseDialog).back_keys(),
        command(Paste).key(ctrl('v')),
    ];
    app.add_dialog(describe)
        .add_commands([Context::dialog::<Field>()], commands)
        .add_observer(finish);
}

/// As an event, it opens the dialog to type it in.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    Author,
    Hint,
    Size,
}

#[derive(Event, Clone, Copy, PartialEq)]
struct Done;

impl Editor {
    fn field(&self, field: Field) -> String {
        let file = self.draft.file();
        match field {
            Field::Name => file.name.clone().unwrap_or_default(),
            Field::Author => file.author.clone().unwrap_or_default(),
            Field::Hint => file.hint.clone().unwrap_or_default(),
            Field::Size => self.draft.level().size().to_string(),
        }
    }

    /// Whether it was set. If not, the message says why.
    fn set_field(&mut self, field: Field, text: String) -> bool {
        let edit = match (field, parse_size(&text)) {
            (Field::Name, _) => Edit::Name(text),
            (Field::Author, _) => Edit::Author(text),
            (Field::Hint, _) => Edit::Hint(text),
            (Field::Size, Some([width, height])) => Edit::Resize(width, height),
            (Field::Size, None) => {
                let why = "write the width and the height, as in 12 x 8";
                self.message = Some(Message::Refused(why.to_owned()));
                return false;
            }
        };
        let is_set = self.try_edit(&edit);
        self.draft.end_step();
        is_set
    }
}

fn parse_size(text: &str) -> Option<[usize; 2]> {
    let numbers = text.split([' ', 'x', 'X', '×', '*', ',']).filter(|part| !part.is_empty());
    numbers.map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn start_typing(In(field): In<Field>, mut commands: Commands) {
    commands.trigger(field);
}

/// A phone shows its keyboard only for a field of the page's own.
#[cfg(target_family = "wasm")]
pub(super) fn start_typing(
    In(field): In<Field>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    form: Res<crate::game::ui::Form>,
) {
    if !form.touch {
        commands.trigger(field);
    } else if let Some(text) =
        crate::host::ask_for_text(&format!("{field:?}"), &editor.field(field))
    {
        editor.set_field(field, text);
    }
}

fn describe(In(field): In<Field>, editor: Res<Editor>) -> Dialog {
    let (heading, lines) = match field {
        Field::Name => ("The level's name", 1),
        Field::Author => ("Its author", 1),
        Field::Hint => ("A hint for the player", 4),
        Field::Size => ("Width and height", 1),
    };
    let refusal = match &editor.message {
        Some(Message::Refused(why)) => Some(body(sentence(why)).ink(THORN)),
        _ => None,
    };
    let choices: [(_, Action); _] = [("Done", Done.into()), ("Cancel", CloseDialog.into())];
    let content = [text_field(editor.field(field), lines)]
        .into_iter()
        .chain(refusal)
        .chain([buttons(choices)]);
    Dialog::new(heading, 520.0, content)
}

fn finish(
    _: On<Done>,
    typed: Single<&EditableText>,
    mut editor: ResMut<Editor>,
    mut dialogs: ResMut<Dialogs>,
) {
    if let Some(&field) = dialogs.top::<Field>()
        && editor.set_field(field, typed.value().to_string())
    {
        dialogs.close::<Field>();
    }
}
