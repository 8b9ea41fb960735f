//! Where levels are found and the user's things are kept.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::level::Source;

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
