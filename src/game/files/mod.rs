//! Level files on disk: the menu's list of them, and reloading the open one when it is saved.

mod dropped;
mod library;
mod reload;
mod watcher;

use std::path::PathBuf;

use bevy::prelude::*;

pub(super) use library::{Entry, Library, Listing};
pub(super) use watcher::Watcher;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dropped::plugin, library::plugin, reload::plugin));
}

/// Where levels are found and the user's things are kept. Neither needs to exist.
#[derive(Resource, Clone)]
pub(super) struct Folders {
    /// `levels` in the working folder.
    pub(super) nearby: PathBuf,
    pub(super) data: PathBuf,
}

impl Folders {
    /// These paths begin the keys of the browser's storage, so they must never change.
    #[cfg(target_family = "wasm")]
    pub(super) fn standard() -> Self {
        Self { nearby: PathBuf::from("nearby"), data: PathBuf::new() }
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn standard() -> Self {
        let project = directories::ProjectDirs::from("", "", "Ghostwood");
        let data =
            project.map_or_else(|| PathBuf::from(".ghostwood"), |dirs| dirs.data_dir().to_owned());
        Self { nearby: PathBuf::from("levels"), data }
    }

    pub(super) fn own_levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub(super) fn endless(&self) -> PathBuf {
        self.data.join("endless")
    }

    pub(super) fn progress(&self) -> PathBuf {
        self.data.join("progress")
    }

    pub(super) fn bookmark(&self) -> PathBuf {
        self.data.join("last-level.json")
    }

    pub(super) fn settings(&self) -> PathBuf {
        self.data.join("settings.json")
    }

    pub(super) fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }
}
