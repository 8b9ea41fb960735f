//! The player's settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::WindowMode;
use serde::{Deserialize, Serialize};

use super::folders::Folders;
use super::phases::Phase;
use super::save_writer::{SaveWriter, Saved};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(
        Update,
        (keep_saved, apply_fullscreen).run_if(resource_changed::<Settings>).in_set(Phase::Files),
    );
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default = "Settings::standard")]
pub(crate) struct Settings {
    version: u32,
    /// In percent.
    pub(crate) volume: u8,
    pub(crate) text_percent: u8,
    pub(crate) reduced_motion: bool,
    pub(crate) fullscreen: bool,
    /// The key of each command that has been given one, both by name.
    pub(crate) keys: BTreeMap<String, String>,
}

impl Settings {
    fn standard() -> Self {
        Self {
            version: Self::VERSION,
            volume: 60,
            text_percent: 100,
            reduced_motion: false,
            fullscreen: false,
            keys: BTreeMap::new(),
        }
    }

    pub(crate) fn text_scale(&self) -> f32 {
        f32::from(self.text_percent.clamp(50, 200)) / 100.0
    }
}

impl Saved for Settings {
    const VERSION: u32 = 1;
    const WHAT: &'static str = "settings";
}

impl FromWorld for Settings {
    fn from_world(world: &mut World) -> Self {
        world
            .resource::<SaveWriter>()
            .read(&world.resource::<Folders>().settings())
            .unwrap_or_else(Self::standard)
    }
}

fn keep_saved(settings: Res<Settings>, writer: Res<SaveWriter>, folders: Res<Folders>) {
    if !settings.is_added() {
        writer.write(folders.settings(), settings.clone());
    }
}

fn apply_fullscreen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}
