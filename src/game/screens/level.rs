//! The screen of an open level, in Play and in Watch: the board, a sidebar and the controls.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{controls, sidebar};
use crate::game::Screen;
use crate::game::board::{Board, View};
use crate::game::editor::Editor;
use crate::game::files::Folders;
use crate::game::input::Pointing;
use crate::game::play::Assist;
use crate::game::progress::Progress;
use crate::game::replay::{Playhead, Watch};
use crate::game::session::{Session, SessionBoard};
use crate::game::solving::Solver;
use crate::game::theme::palette::{EDGE, PANEL};
use crate::game::theme::{Element, Form, Page, widgets};
use crate::rules;

/// All that the parts of this screen report on.
#[derive(SystemParam)]
pub(super) struct Hud<'w, 's> {
    pub(super) session: Res<'w, Session>,
    pub(super) solver: Res<'w, Solver>,
    pub(super) assist: Res<'w, Assist>,
    pub(super) playhead: Res<'w, Playhead>,
    pub(super) watch: Option<Res<'w, Watch>>,
    /// Present in a playtest.
    pub(super) editor: Option<Res<'w, Editor>>,
    pub(super) progress: Res<'w, Progress>,
    pub(super) folders: Res<'w, Folders>,
    pub(super) pointing: Res<'w, Pointing>,
    pub(super) form: Res<'w, Form>,
    board: Single<'w, 's, (&'static Board, &'static View), With<SessionBoard>>,
}

impl Hud<'_, '_> {
    pub(super) fn screen(&self) -> Screen {
        if self.watch.is_some() { Screen::Watch } else { Screen::Play }
    }

    /// Where an escape leads.
    pub(super) fn onwards(&self) -> &'static str {
        if self.editor.is_some() { "Back to the editor" } else { "Next level" }
    }

    pub(super) fn view(&self) -> &View {
        self.board.1
    }

    /// In Play it is the game's own state, so that no counter waits for an animation.
    pub(super) fn state(&self) -> &rules::State {
        if self.watch.is_some() { self.board.0.moment.nearest() } else { self.session.state() }
    }
}

pub(super) fn show_level(mut page: ResMut<Page>, hud: Hud, scale: Res<UiScale>) {
    let error = hud.session.broken_save.as_ref().map(|error| {
        let width = hud.view().area().width() / scale.0 - 24.0;
        widgets::error_report(
            "The saved file has an error. This is the last good version.",
            error,
            width,
        )
    });
    let area = widgets::board_under(error);
    let sidebar = sidebar::sidebar(&hud).fill(PANEL).rigid();
    let main = if hud.form.upright {
        let sidebar = sidebar
            .edge(EDGE, UiRect::top(px(1)))
            .layout(|node| node.height = percent(widgets::UNDER_BOARD));
        Element::column(0.0).children([area, sidebar])
    } else {
        let sidebar = sidebar.edge(EDGE, UiRect::left(px(1))).layout(|node| node.width = px(312));
        Element::new(Node::DEFAULT).children([area, sidebar])
    };
    page.show(widgets::screen(hud.screen()).children([main.stretchy(), controls::controls(&hud)]));
}
