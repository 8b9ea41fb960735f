//! The editor's screen: the toolbox, the board and the inspector.

use bevy::prelude::*;

use super::commands::EditAction;
use super::inspector::{inspector, summary};
use super::review::Review;
use super::toolbox::toolbox;
use super::{Editor, EditorBoard};
use crate::game::board::{DragUse, Pointing, View, board_under};
use crate::game::session::par_status;
use crate::game::ui::palette::GOLD;
use crate::game::ui::widgets::{error_report, side_panel};
use crate::game::ui::words::shortened;
use crate::game::ui::{Bar, Element, Form, Page, command_bar};

pub(super) fn show_editor(
    mut page: ResMut<Page>,
    editor: Res<Editor>,
    review: Res<Review>,
    mut bar: ResMut<Bar>,
    pointing: Res<Pointing>,
    view: Single<&View, With<EditorBoard>>,
    form: Res<Form>,
) {
    let error = editor.file.broken.as_ref().map(|error| {
        let heading =
            "The file was saved elsewhere with an error. Mend it there; your draft is safe.";
        error_report(heading, error, view.area().width() / form.scale - 24.0)
    });
    let (toolbox, board) = (toolbox(&editor.tools), board_under(error, DragUse::Paint));
    let inspector = inspector(&editor, &review, pointing.cell);
    let panel = |content, width, edge| side_panel(content, &form, width, edge);
    let main = if form.is_narrow() {
        let summary = summary(&editor, &review);
        let all = Element::column(10.0).children([summary, toolbox, inspector]);
        Element::column(0.0).children([board, panel(all, 0.0, UiRect::ZERO)])
    } else {
        Element::new(Node::DEFAULT).children([
            panel(toolbox, 208.0, UiRect::right(px(1))),
            board,
            panel(inspector, 296.0, UiRect::left(px(1))),
        ])
    };
    bar.light_if(EditAction::Save, editor.has_unsaved_work(), GOLD);
    page.show([main.stretchy(), command_bar(None)]);

    let level = editor.draft.level();
    let state = if editor.has_unsaved_work() { "editing, unsaved" } else { "editing" };
    page.status = vec![shortened(level.name(), 60), state.to_owned()];
    page.status.extend(review.par(level).map(par_status));
}
