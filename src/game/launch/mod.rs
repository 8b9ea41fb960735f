//! Puts the app together, for a desktop or for a page.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod desktop;

use std::sync::Arc;

use bevy::app::PluginGroupBuilder;
use bevy::log::LogPlugin;
use bevy::prelude::*;

pub(crate) use desktop::run;

use super::Screen;
use super::editor::{OpenEditor, Original};
use super::files::Folders;
use super::replay::Rerun;
use super::session::OpenLevel;
use super::solving::SearchBudget;
use crate::level::{Level, Source};
use crate::rules::Move;
use crate::solver::Budget;

/// What the window opens on.
pub(crate) enum Launch {
    /// The title screen.
    Menu,
    Play(Source, Level),
    /// With the moves of a shared replay, or with none for the solver's.
    Watch(Source, Level, Vec<Move>),
    Edit(Original),
}

pub(super) fn engine() -> PluginGroupBuilder {
    let log = LogPlugin { level: bevy::log::Level::ERROR, filter: String::new(), ..default() };
    desktop::suit(DefaultPlugins.set(log))
}

pub(super) fn add_game(app: &mut App, launch: Launch, budget: Budget, folders: Folders) {
    app.insert_resource(SearchBudget(budget)).insert_resource(folders).add_plugins(super::plugin);
    let (source, level, screen) = match launch {
        Launch::Menu => return,
        Launch::Edit(original) => {
            app.add_systems(Startup, move |mut commands: Commands| {
                commands.trigger(OpenEditor(original.clone()));
            });
            return;
        }
        Launch::Play(source, level) => (source, level, Screen::Play),
        Launch::Watch(source, level, replay) => {
            if !replay.is_empty() {
                app.insert_resource(Rerun::shared(replay));
            }
            (source, level, Screen::Watch)
        }
    };
    let level = Arc::new(level);
    app.add_systems(Startup, move |mut commands: Commands| {
        commands.trigger(OpenLevel { source: source.clone(), level: level.clone(), screen });
    });
}
