//! The window: a Bevy app with one plugin for each feature.

mod board;
mod editor;
mod files;
mod growing;
mod input;
mod job;
mod lab;
mod launch;
mod play;
mod progress;
mod replay;
mod screens;
mod scribe;
mod session;
mod settings;
mod sharing;
mod solving;
#[cfg(any(test, feature = "sound", not(target_os = "linux")))]
mod sound;
#[cfg(test)]
mod tests;
mod theme;
mod wake;

use bevy::prelude::*;

pub(crate) use editor::Original;
pub(crate) use launch::{Launch, run};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What the window is showing.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    /// The map of levels.
    Menu,
    /// The player is in control of the session's level.
    Play,
    /// The solver is.
    Watch,
    Lab,
    Edit,
    /// The editor is waiting for an answer.
    Ask,
    /// A field of the editor is being typed.
    Type,
}

impl Screen {
    const ALL: [Self; 8] = [
        Self::Title,
        Self::Menu,
        Self::Play,
        Self::Watch,
        Self::Lab,
        Self::Edit,
        Self::Ask,
        Self::Type,
    ];

    fn shows_game(self) -> bool {
        matches!(self, Self::Play | Self::Watch)
    }

    fn shows_editor(self) -> bool {
        matches!(self, Self::Edit | Self::Ask | Self::Type)
    }
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Keys and clicks become actions, and the actions are carried out.
    Input,
    /// Changed files are taken in.
    Files,
    /// Searches start, end and are cancelled.
    Solve,
    /// The playhead moves, and boards learn which moment to show.
    Animate,
    /// Boards find their place on the screen.
    Frame,
    /// Features say what they want drawn.
    Describe,
    /// Entities are brought into line with that.
    Draw,
}

/// Everything but the engine's own plugins, so that tests can run it with no window.
fn plugin(app: &mut App) {
    use Phase::{Animate, Describe, Draw, Files, Frame, Input, Solve};
    app.init_state::<Screen>()
        .configure_sets(Update, (Input, Files, Solve, Animate, Frame, Describe, Draw).chain())
        // The others read what these keep while they are being built.
        .add_plugins((wake::plugin, scribe::plugin, settings::plugin))
        .add_plugins((
            board::plugin,
            editor::plugin,
            files::plugin,
            growing::plugin,
            input::plugin,
            lab::plugin,
            play::plugin,
            progress::plugin,
            replay::plugin,
            screens::plugin,
            session::plugin,
            sharing::plugin,
            solving::plugin,
            theme::plugin,
        ));
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::speaker::plugin);
}
