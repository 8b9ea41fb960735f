//! Opens a level file that is dropped on the window.

use bevy::prelude::*;

use super::receive::Received;
use crate::game::base::{Phase, Screen};
use crate::game::drafts::{Original, UnsavedWork};
use crate::game::links::{ListLevel, OpenEditor};
use crate::game::session::OpenLevel;
use crate::level::Source;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_file.in_set(Phase::Receive));
}

/// It opens the way that the last level was open. A broken one is shown in the menu, with its error.
/// A draft that this leaves behind is safe in its recovery copy.
fn open_dropped_file(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    unsaved: Res<UnsavedWork>,
    screen: Res<State<Screen>>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    let Some(path) = dropped.last() else { return };
    if let Some(foreign) = Received::foreign_file(path) {
        return commands.trigger(foreign);
    }
    if !unsaved.may_replace(&mut commands) {
        return;
    }
    let source = Source::File(path.clone());
    let opened = if *screen == Screen::Edit {
        Original::load(&source).map(|original| commands.trigger(OpenEditor(original)))
    } else {
        let screen = if *screen.get() == Screen::Watch { Screen::Watch } else { Screen::Play };
        source.load().map(|level| commands.trigger(OpenLevel::new(source.clone(), level, screen)))
    };
    if let Err(error) = opened {
        commands.trigger(ListLevel(source, Err(error)));
    }
}
