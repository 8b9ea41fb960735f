//! Opens a level file that is dropped on the window.

use std::sync::Arc;

use bevy::prelude::*;

use super::Library;
use crate::game::editor::{self, OpenEditor, Original};
use crate::game::screens::Select;
use crate::game::session::OpenLevel;
use crate::game::{Phase, Screen};
use crate::level::Source;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_file.in_set(Phase::Input));
}

/// It opens the way that the last level was open. A broken one is shown in the menu, with its error.
/// A draft that this leaves behind is safe in its recovery copy.
fn open_dropped_file(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut library: ResMut<Library>,
    mut images: ResMut<Assets<Image>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Source::File(path_buf.clone())),
        _ => None,
    });
    let Some(source) = dropped.last() else { return };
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
