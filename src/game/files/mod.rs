//! Level files on disk: the menu's list of them, and reloading the open one when it is saved.

mod library;
mod reload;
mod watcher;

use std::path::PathBuf;

use bevy::prelude::*;

pub(super) use library::{Entry, Library, Listing};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((library::plugin, reload::plugin));
}

/// The folders whose levels are listed. Neither needs to exist.
#[derive(Resource, Clone)]
pub(super) struct LevelFolders {
    /// `levels` in the working folder.
    pub(super) nearby: PathBuf,
    /// The user's own, if they have a home.
    pub(super) own: Option<PathBuf>,
}

impl LevelFolders {
    pub(super) fn standard() -> Self {
        let project = directories::ProjectDirs::from("", "", "Ghostwood");
        Self {
            nearby: PathBuf::from("levels"),
            own: project.map(|dirs| dirs.data_dir().join("levels")),
        }
    }
}
