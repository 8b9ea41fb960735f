//! Opens a level file that is dropped on the window.

use std::sync::Arc;

use bevy::prelude::*;

use super::Library;
use crate::game::Screen;
use crate::game::editor::{self, Editor, OpenEditor, Original};
use crate::game::screens::Select;
use crate::game::session::OpenLevel;
use crate::game::sharing::Receive;
use crate::level::Source;

pub(super) fn plugin(app: &mut App) {
    // Just before screens change, so that no system sees the new level on the old screen.
    app.add_systems(PreUpdate, open_dropped_file);
}

/// It opens the way that the last level was open. A broken one is shown in the menu, with its error.
/// A draft that this leaves behind is safe in its recovery copy.
fn open_dropped_file(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut library: ResMut<Library>,
    mut images: ResMut<Assets<Image>>,
    editor: Option<Res<Editor>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    let Some(path) = dropped.last() else { return };
    if let Some(foreign) = Receive::foreign_file(path) {
        return commands.trigger(foreign);
    }
    if !editor::may_replace(editor.as_deref(), &mut commands) {
        return;
    }
    let source = Source::File(path.clone());
    let opened = if screen.shows_editor() {
        Original::load(&source).map(|original| commands.trigger(OpenEditor(original)))
    } else {
        let screen = if *screen.get() == Screen::Watch { Screen::Watch } else { Screen::Play };
        source.load().map(Arc::new).map(|level| {
            commands.run_system_cached(editor::close);
            commands.trigger(OpenLevel { source: source.clone(), level, screen });
        })
    };
    if let Err(error) = opened {
        library.list_opened(&source, Err(error), &mut images);
        commands.trigger(Select(source));
        next.set(Screen::Menu);
    }
}
