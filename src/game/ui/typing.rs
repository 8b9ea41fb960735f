//! The dialog that asks for a line of text, until what is typed is accepted.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::text::EditableText;

use super::action::Action;
use super::commands::{AddCommands, Context, command};
use super::dialogs::{AddDialog, CloseDialog, Dialog, Dialogs};
use super::keys::ENTERS;
use super::palette::THORN;
use super::text_field::text_field;
use super::widgets::{body, buttons, caption};
use super::words::sentence;

/// In characters: of a name, and of a hint.
const LONGEST_LINE: usize = 100;
const LONGEST_TEXT: usize = 400;

pub(super) fn plugin(app: &mut App) {
    let commands = [command(Done).keys(ENTERS), command(CloseDialog).back_keys()];
    app.init_resource::<Refusal>()
        .add_dialog(describe)
        .add_commands([Context::dialog::<Typing>()], commands)
        .add_observer(finish);
}

/// Queue it as a command to ask.
#[derive(Event, Clone)]
pub(crate) struct Typing {
    heading: &'static str,
    text: String,
    lines: u8,
    note: Option<String>,
    accept: Arc<dyn Fn(&mut World, String) -> Result<(), String> + Send + Sync>,
}

impl PartialEq for Typing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.accept, &other.accept)
    }
}

impl Typing {
    /// `accept` acts on the text, or says why it will not do.
    pub(crate) fn new(
        heading: &'static str,
        text: String,
        accept: impl Fn(&mut World, String) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self { heading, text, lines: 1, note: None, accept: Arc::new(accept) }
    }

    fn submit(&self, world: &mut World, text: String) -> Result<(), String> {
        let (length, most) =
            (text.chars().count(), if self.lines > 1 { LONGEST_TEXT } else { LONGEST_LINE });
        // What a file already has may stay.
        if length > most && text != self.text {
            return Err(format!("this has {length} characters, and the limit is {most}"));
        }
        (self.accept)(world, text)
    }

    pub(crate) fn with_lines(self, lines: u8) -> Self {
        Self { lines, ..self }
    }

    pub(crate) fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    /// A phone shows its keyboard only for a field of the page's own.
    #[cfg(target_family = "wasm")]
    fn ask_in_page(self, world: &mut World) {
        let (mut label, mut text) = (self.heading.to_owned(), self.text.clone());
        while let Some(typed) = crate::host::ask_for_text(&label, &text)
            && let Err(why) = self.submit(world, typed.clone())
        {
            (label, text) = (sentence(&why), typed);
        }
    }
}

impl Command for Typing {
    type Out = ();

    fn apply(self, world: &mut World) {
        #[cfg(target_family = "wasm")]
        if world.resource::<super::Form>().touch {
            return self.ask_in_page(world);
        }
        world.insert_resource(Refusal(None));
        world.trigger(self);
    }
}

#[derive(Event, Clone, Copy, PartialEq)]
struct Done;

/// Why the last text was not accepted.
#[derive(Resource, Default)]
struct Refusal(Option<String>);

fn describe(In(typing): In<Typing>, refusal: Res<Refusal>) -> Dialog {
    let choices: [(_, Action); _] = [("Done", Done.into()), ("Cancel", CloseDialog.into())];
    let content = [text_field(typing.text, typing.lines)]
        .into_iter()
        .chain(typing.note.map(caption))
        .chain(refusal.0.as_deref().map(|why| body(sentence(why)).ink(THORN)))
        .chain([buttons(choices)]);
    Dialog::new(typing.heading, 520.0, content)
}

fn finish(
    _: On<Done>,
    mut commands: Commands,
    typed: Single<&EditableText>,
    dialogs: Res<Dialogs>,
) {
    let Some(typing) = dialogs.top::<Typing>().cloned() else { return };
    let text = typed.value().to_string();
    commands.queue(move |world: &mut World| match typing.submit(world, text) {
        Ok(()) => world.resource_mut::<Dialogs>().close::<Typing>(),
        Err(why) => world.insert_resource(Refusal(Some(why))),
    });
}
