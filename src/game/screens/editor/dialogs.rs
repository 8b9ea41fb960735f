//! The editor's dialogs.

use bevy::prelude::*;

use crate::game::Screen;
use crate::game::editor::{Answer, Editor, Field, Keystroke, Message, Question, Typing};
use crate::game::theme::Element;
use crate::game::theme::palette::{EDGE, GOLD, NIGHT, THORN};
use crate::game::theme::widgets::{body, buttons, dialog, sentence};
use crate::level::text::printable;

pub(super) fn question(question: Question) -> Element {
    let (heading, explanation, choices) = match question {
        Question::Conflict => (
            "The file has changed",
            "It was saved elsewhere, and you have unsaved work here. If you load the file, undo brings your version back.",
            vec![("Keep my version", Answer::Mine), ("Load the file", Answer::TheFile)],
        ),
        Question::Leaving => (
            "Save before you go?",
            "This level has changes that are not in its file.",
            vec![
                ("Save", Answer::Mine),
                ("Discard them", Answer::TheFile),
                ("Go on editing", Answer::Cancel),
            ],
        ),
    };
    dialog(heading, 470.0, [body(explanation), buttons(Screen::Ask, choices)])
}

pub(super) fn typing(typing: &Typing, editor: &Editor) -> Element {
    let heading = match typing.field {
        Field::Name => "The level's name",
        Field::Author => "Its author",
        Field::Hint => "A hint for the player",
        Field::Size => "Width and height",
    };
    let text = Element::text(printable(&format!("{}|{}", typing.before, typing.after)), 17.0);
    let field =
        Element::row(0.0).padded(10.0, 9.0).rounded(7.0).fill(NIGHT).edge(GOLD, UiRect::all(px(1)));
    let field = field.child(if typing.selected { text.fill(EDGE) } else { text });
    let refusal = match &editor.message {
        Some(Message::Refused(why)) => Some(body(sentence(why)).ink(THORN)),
        _ => None,
    };
    let choices = buttons(Screen::Type, [("Done", Keystroke::Done), ("Cancel", Keystroke::Cancel)]);
    dialog(heading, 520.0, [field].into_iter().chain(refusal).chain([choices]))
}
