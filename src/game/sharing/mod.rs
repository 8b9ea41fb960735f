//! Levels on their way out of the game, as codes, links and downloads, and on their way in.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(test, path = "pretend.rs")]
mod clipboard;
mod dropped;
mod receive;
mod send;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::game::base::{IN_BROWSER, Screen};
use crate::game::links::{Paste, Share};
use crate::game::ui::{AddCommands, Context, Group, command, ctrl};
use crate::level::Level;

/// File names are cut to this many characters.
const LONGEST_STEM: usize = 40;

pub(super) fn plugin(app: &mut App) {
    let share = command(Share).key(ctrl('c')).group(Group::Elsewhere);
    // In a browser the page takes this key itself, and the command only names it on screen.
    let paste = command(Paste).key(ctrl('v')).group(Group::Elsewhere);
    app.add_commands(
        [Screen::Play, Screen::Watch, Screen::Lab],
        [share.clone().in_help("Share"), paste.clone().in_help("Open a shared level")],
    )
    .add_commands([Screen::Edit], [share.in_bar("Share"), paste.clone()])
    .add_commands([Screen::Menu], [paste.clone().in_bar(if IN_BROWSER { "Open" } else { "Paste" })])
    .add_commands([Screen::Title.into(), Context::AnyDialog], [paste])
    .add_plugins((clipboard::plugin, dropped::plugin, receive::plugin, send::plugin));
}

/// The level's name in lower-case letters and digits, which every file system takes.
fn file_stem(level: &Level) -> String {
    let name: String = level.name().to_lowercase().chars().take(LONGEST_STEM).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    // Windows keeps some short names, such as `nul` and `com1`, for devices.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|c: char| c.is_numeric()));
    if stem.is_empty() || is_device { format!("{stem}level") } else { stem }
}
