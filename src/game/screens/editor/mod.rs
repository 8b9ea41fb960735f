//! The editor's screen: the palette, the board, the inspector, and the dialogs over them.

mod dialogs;
mod inspector;
mod palette;

use bevy::prelude::*;

use super::controls::view_controls;
use super::{ScreenAction, Sheet, SheetAction};
use crate::game::Screen;
use crate::game::board::View;
use crate::game::editor::{EditAction, Editor, EditorBoard, Review, Typing};
use crate::game::input::Pointing;
use crate::game::theme::palette::GOLD;
use crate::game::theme::widgets::{self, control, control_bar, control_row, key_note, toggle};
use crate::game::theme::{Element, Form, Page};

pub(super) fn show_editor(
    mut page: ResMut<Page>,
    editor: Res<Editor>,
    review: Res<Review>,
    typing: Option<Res<Typing>>,
    pointing: Res<Pointing>,
    view: Single<&View, With<EditorBoard>>,
    (scale, form): (Res<UiScale>, Res<Form>),
) {
    let error = editor.file.broken.as_ref().map(|error| {
        let heading =
            "The file was saved elsewhere with an error. Mend it there; your draft is safe.";
        widgets::error_report(heading, error, view.area().width() / scale.0 - 24.0)
    });
    let (palette, board) = (palette::palette(&editor.tools), widgets::board_under(error));
    let inspector = inspector::inspector(&editor, &review, pointing.cell);
    let panel = |content, width, edge| widgets::side_panel(content, &form, width, edge);
    let main = if form.is_narrow() {
        let summary = inspector::summary(&editor, &review);
        let all = Element::column(10.0).children([summary, palette, inspector]);
        Element::column(0.0).children([board, panel(all, 0.0, UiRect::ZERO)])
    } else {
        Element::new(Node::DEFAULT).children([
            panel(palette, 208.0, UiRect::right(px(1))),
            board,
            panel(inspector, 296.0, UiRect::left(px(1))),
        ])
    };
    let on = |label, action: EditAction| control(Screen::Edit, label, action);
    let controls = control_row([
        key_note("Click", "Paint"),
        key_note("Right click", "Erase"),
        key_note("← ↑ ↓ →", "Cursor"),
        on("Paint there", EditAction::Stamp).for_keyboard(),
        on("Undo", EditAction::Undo),
        on("Redo", EditAction::Redo),
        toggle(Screen::Edit, "Save", EditAction::Save, editor.has_unsaved_work().then_some(GOLD)),
        on("Playtest", EditAction::Playtest),
        control(Screen::Edit, "Share", SheetAction::Open(Sheet::Share)),
        control(Screen::Edit, "Help", SheetAction::Open(Sheet::Guide)),
        control(Screen::Edit, "Levels", ScreenAction::Back),
    ]);
    page.show(widgets::screen(Screen::Edit).children([
        main.stretchy(),
        control_bar().child(controls.children(view_controls(Screen::Edit, &view))),
    ]));
    match (typing, editor.question) {
        (Some(typing), _) => page.cover(dialogs::typing(&typing, &editor)),
        (None, Some(question)) => page.cover(dialogs::question(question)),
        (None, None) => {}
    }
}
