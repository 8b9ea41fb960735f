//! The player's settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::WindowMode;
use serde::{Deserialize, Serialize};

use super::Phase;
use super::files::Folders;
use super::scribe::{Saved, Scribe};

/// Whether this build can play sound.
pub(super) const HAS_SOUND: bool = cfg!(any(feature = "sound", not(target_os = "linux")));
const TEXT_PERCENTS: [u8; 5] = [90, 100, 115, 130, 150];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_observer(change).add_systems(
        Update,
        (keep_saved, apply_fullscreen).run_if(resource_changed::<Settings>).in_set(Phase::Files),
    );
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default = "Settings::standard")]
pub(super) struct Settings {
    version: u32,
    /// In percent.
    pub(super) volume: u8,
    pub(super) text_percent: u8,
    pub(super) reduced_motion: bool,
    pub(super) fullscreen: bool,
    /// The key of each command that has been given one, both by name.
    pub(super) keys: BTreeMap<String, String>,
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

    pub(super) fn text_scale(&self) -> f32 {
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
            .resource::<Scribe>()
            .read(&world.resource::<Folders>().settings())
            .unwrap_or_else(Self::standard)
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum SettingAction {
    /// By this many steps.
    Volume(i8),
    TextSize(i8),
    ReducedMotion,
    Fullscreen,
    ResetKeys,
}

fn change(action: On<SettingAction>, mut settings: ResMut<Settings>) {
    match *action {
        SettingAction::Volume(steps) => {
            settings.volume = settings.volume.saturating_add_signed(10 * steps).min(100);
        }
        SettingAction::TextSize(steps) => {
            let now = TEXT_PERCENTS.partition_point(|&percent| percent < settings.text_percent);
            settings.text_percent =
                TEXT_PERCENTS[now.saturating_add_signed(steps.into()).min(TEXT_PERCENTS.len() - 1)];
        }
        SettingAction::ReducedMotion => settings.reduced_motion ^= true,
        SettingAction::Fullscreen => settings.fullscreen ^= true,
        SettingAction::ResetKeys => settings.keys.clear(),
    }
}

fn keep_saved(settings: Res<Settings>, scribe: Res<Scribe>, folders: Res<Folders>) {
    if !settings.is_added() {
        scribe.write(folders.settings(), settings.clone());
    }
}

fn apply_fullscreen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}
