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
use crate::game::theme::palette::{EDGE, GOLD, PANEL};
use crate::game::theme::widgets::{self, control, control_bar, control_row, key_note, toggle};
use crate::game::theme::{Element, Page};

pub(super) fn show_editor(
    mut page: ResMut<Page>,
    editor: Res<Editor>,
    review: Res<Review>,
    typing: Option<Res<Typing>>,
    pointing: Res<Pointing>,
    view: Single<&View, With<EditorBoard>>,
    scale: Res<UiScale>,
) {
    let error = editor.file.broken.as_ref().map(|error| {
        let heading =
            "The file was saved elsewhere with an error. Mend it there; your draft is safe.";
        widgets::error_report(heading, error, view.area().width() / scale.0 - 24.0)
    });
    let panel = |content: Element, width: f32, edge: UiRect| {
        let scroll = Element::column(0.0).scrolling().padded(12.0, 12.0).child(content.rigid());
        scroll.fill(PANEL).edge(EDGE, edge).rigid().layout(|node| node.width = px(width))
    };
    let main = Element::new(Node::DEFAULT).stretchy().children([
        panel(palette::palette(&editor.tools), 208.0, UiRect::right(px(1))),
        widgets::board_under(error),
        panel(inspector::inspector(&editor, &review, pointing.cell), 296.0, UiRect::left(px(1))),
    ]);
    let on = |label, action: EditAction| control(Screen::Edit, label, action);
    let controls = control_row([
        key_note("Click", "Paint"),
        key_note("Right click", "Erase"),
        key_note("← ↑ ↓ →", "Cursor"),
        on("Paint there", EditAction::Stamp),
        on("Undo", EditAction::Undo),
        on("Redo", EditAction::Redo),
        toggle(Screen::Edit, "Save", EditAction::Save, editor.has_unsaved_work().then_some(GOLD)),
        on("Playtest", EditAction::Playtest),
        control(Screen::Edit, "Help", SheetAction::Open(Sheet::Guide)),
        control(Screen::Edit, "Levels", ScreenAction::Back),
    ]);
    page.show(widgets::screen(Screen::Edit).children([
        main,
        control_bar().child(controls.children(view_controls(Screen::Edit, &view))),
    ]));
    match (typing, editor.question) {
        (Some(typing), _) => page.cover(dialogs::typing(&typing, &editor)),
        (None, Some(question)) => page.cover(dialogs::question(question)),
        (None, None) => {}
    }
}
