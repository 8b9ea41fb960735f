//! Opens the levels, the pack or the folder that is dropped on the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::receive::{Received, Refusal};
use crate::game::base::{Phase, Screen};
use crate::game::drafts::{Original, UnsavedWork};
use crate::game::links::{ListLevel, OpenEditor, OpenPack};
use crate::game::session::OpenLevel;
use crate::level::pack::{MOST_LEVELS, is_pack_file, is_ron_file};
use crate::level::{Pack, Source};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_file.in_set(Phase::Receive));
}

/// The files that a text names, as a file manager copies them. On Wayland nothing can be dropped, so
/// these are opened as if they had been.
#[cfg(not(target_family = "wasm"))]
pub(super) fn copied_files(text: &str) -> Option<Vec<FileDragAndDrop>> {
    let file = |line: &str| {
        let line = line.trim_matches(['"', '\'']);
        let path = url::Url::parse(line)
            .ok()
            .and_then(|it| it.to_file_path().ok())
            .unwrap_or_else(|| line.into());
        (path.is_absolute() && path.exists() && path.file_name().is_some())
            .then_some(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path })
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(file).collect::<Option<Vec<_>>>().filter(|files| !files.is_empty())
}

/// Several levels make a pack, which is kept in no file.
fn together(dropped: &[&PathBuf]) -> Option<Pack> {
    let levels = dropped.iter().filter(|path| is_ron_file(path) && !is_pack_file(path));
    let levels: Vec<_> = levels.map(|&path| path.clone()).collect();
    let is_pack = (2..=MOST_LEVELS).contains(&levels.len());
    is_pack.then(|| Pack { path: None, ..Pack::of_folder(Path::new("Dropped levels"), levels) })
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
    let dropped: Vec<&PathBuf> = dropped.collect();
    let Some(&path) = dropped.last() else { return };
    if let Some(foreign) = Received::foreign_file(path) {
        return commands.trigger(foreign);
    }
    if !unsaved.may_replace(&mut commands) {
        return;
    }
    let source = Source::File(path.clone());
    let way = if *screen.get() == Screen::Watch { Screen::Watch } else { Screen::Play };
    match together(&dropped).map(Ok).or_else(|| Pack::find(&source)) {
        Some(Ok(pack)) => return commands.trigger(OpenPack { pack, screen: way, news: None }),
        Some(Err(error)) => return commands.trigger(Refusal(error)),
        None => {}
    }
    let opened = if *screen == Screen::Edit {
        Original::load(&source).map(|original| commands.trigger(OpenEditor(original)))
    } else {
        source.load().map(|level| commands.trigger(OpenLevel::new(source.clone(), level, way)))
    };
    if let Err(error) = opened {
        commands.trigger(ListLevel(source, Err(error)));
    }
}
