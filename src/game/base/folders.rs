//! Where levels are found and the user's things are kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::level::Source;
use crate::level::pack::is_ron_file;
use crate::storage;

/// Levels are looked for this many folders deep.
pub(crate) const MOST_SUBFOLDERS: usize = 4;

/// A deleted level waits in a folder of this name, beside where it was.
pub(crate) const DELETED: &str = ".deleted";

pub(crate) fn is_deleted(level: &Path) -> bool {
    level.parent().is_some_and(|folder| folder.ends_with(DELETED))
}

/// Neither needs to exist.
#[derive(Resource, Clone)]
pub(crate) struct Folders {
    /// `levels` in the working folder.
    pub(crate) nearby: PathBuf,
    pub(crate) data: PathBuf,
}

impl Folders {
    /// These paths begin the keys of the browser's storage, so they must never change.
    #[cfg(target_family = "wasm")]
    pub(crate) fn standard() -> Self {
        Self { nearby: PathBuf::from("nearby"), data: PathBuf::new() }
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn standard() -> Self {
        let project = directories::ProjectDirs::from("", "", "Ghostwood");
        let data =
            project.map_or_else(|| PathBuf::from(".ghostwood"), |dirs| dirs.data_dir().to_owned());
        Self { nearby: PathBuf::from("levels"), data }
    }

    pub(crate) fn own_levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The one way in which the menu writes a path: from its listed folder, or else in full.
    pub(crate) fn spelt(&self, path: &Path) -> PathBuf {
        let whole = storage::absolute(path);
        let under =
            |root: PathBuf| Some(root.join(whole.strip_prefix(storage::absolute(&root)).ok()?));
        [self.own_levels(), self.nearby.clone()].into_iter().find_map(under).unwrap_or(whole)
    }

    /// Whether a file is where [`Self::level_files`] looks.
    pub(crate) fn lists(&self, file: &Path) -> bool {
        let is_under = |root: &PathBuf| {
            let folders = file.parent().and_then(|folder| folder.strip_prefix(root).ok());
            folders.is_some_and(|folders| {
                let mut names = folders.iter().filter(|&name| name != DELETED);
                names.clone().count() <= MOST_SUBFOLDERS && !names.any(storage::is_hidden)
            })
        };
        [self.own_levels(), self.nearby.clone()].iter().any(is_under)
    }

    /// Every level file and pack file in them, even if deleted.
    pub(crate) fn level_files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let under = |folder: PathBuf| storage::files_under(&folder, MOST_SUBFOLDERS, DELETED);
        [self.own_levels(), self.nearby.clone()]
            .into_iter()
            .flat_map(under)
            .filter(|path| is_ron_file(path))
    }

    pub(crate) fn endless(&self) -> PathBuf {
        self.data.join("endless")
    }

    /// The file of a stage of the endless wood, counted from 1.
    pub(crate) fn stage(&self, stage: u32) -> PathBuf {
        self.endless().join(format!("stage-{stage}.ron"))
    }

    /// Which stage of the endless wood a level is.
    pub(crate) fn stage_of(&self, source: &Source) -> Option<u32> {
        let Source::File(path) = source else { return None };
        let name = path.strip_prefix(self.endless()).ok()?.to_str()?;
        name.strip_prefix("stage-")?.strip_suffix(".ron")?.parse().ok()
    }

    pub(crate) fn progress(&self) -> PathBuf {
        self.data.join("progress")
    }

    pub(crate) fn bookmark(&self) -> PathBuf {
        self.data.join("last-level.json")
    }

    pub(crate) fn settings(&self) -> PathBuf {
        self.data.join("settings.json")
    }

    pub(crate) fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }
}
