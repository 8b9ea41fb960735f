//! Levels on their way out of the game, as codes, links and downloads, and on their way in.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(test, path = "pretend.rs")]
mod clipboard;
mod receive;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(super) use clipboard::Clipboard;
pub(super) use receive::Receive;

use super::editor::Editor;
use super::replay::Watch;
use super::screens::{Alert, Sheet, Sheets};
use super::session::Session;
use super::{IN_BROWSER, Screen};
use crate::level::Level;
use crate::rules::{Move, format_moves};

/// File names are cut to this many characters.
const LONGEST_STEM: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(act).add_observer(receive::receive);
    // Just before screens change, so that no system sees the new level on the old screen.
    #[cfg(target_family = "wasm")]
    app.add_systems(PreUpdate, clipboard::take_deliveries);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum ShareAction {
    CopyLevel,
    CopyReplay,
    #[cfg(target_family = "wasm")]
    Download,
    Paste,
}

/// What there is to share.
#[derive(SystemParam)]
pub(super) struct OnScreen<'w> {
    screen: Res<'w, State<Screen>>,
    session: Option<Res<'w, Session>>,
    watch: Option<Res<'w, Watch>>,
    editor: Option<Res<'w, Editor>>,
}

impl OnScreen<'_> {
    fn level(&self) -> Option<&Level> {
        let draft = self.editor.as_ref().map(|editor| &**editor.draft.level());
        draft.or(self.session.as_ref().map(|session| &*session.level))
    }

    /// The game being watched, or the player's so far.
    pub(super) fn moves(&self) -> &[Move] {
        match (&self.watch, &self.session) {
            (Some(watch), _) => watch.game().moves(),
            (None, Some(session)) if *self.screen.get() == Screen::Play => {
                &session.history.game().moves()[..session.history.turn()]
            }
            _ => &[],
        }
    }

    /// The level's own text where there is one, so that its comments go with it.
    #[cfg(target_family = "wasm")]
    fn file(&self) -> Option<Vec<u8>> {
        if let Some(editor) = &self.editor {
            return Some(editor.file.saved.bytes_for(editor.draft.file()));
        }
        let session = self.session.as_ref()?;
        let original = super::Original::load(&session.source).ok();
        let text = original.map(|original| original.text().to_owned());
        Some(text.unwrap_or_else(|| session.level.to_file().to_ron()).into_bytes())
    }
}

fn act(
    action: On<ShareAction>,
    mut commands: Commands,
    mut clipboard: ResMut<Clipboard>,
    mut sheets: ResMut<Sheets>,
    shown: OnScreen,
) {
    if sheets.top() == Some(Sheet::Share) {
        sheets.close_all();
    }
    let mut copy = |moves| {
        let Some(level) = shown.level() else { return Ok(()) };
        let code = level.share_code(&format_moves(moves)).map_err(|error| error.to_string())?;
        clipboard.copy(&code)?;
        // The page shows the link itself.
        if !IN_BROWSER {
            sheets.open(Sheet::Copied(code.len()));
        }
        Ok(())
    };
    let done = match *action {
        ShareAction::CopyLevel => copy(&[]),
        ShareAction::CopyReplay => copy(shown.moves()),
        #[cfg(target_family = "wasm")]
        ShareAction::Download => {
            if let Some((level, bytes)) = shown.level().zip(shown.file()) {
                crate::host::download(&format!("{}.ron", file_stem(level)), &bytes);
            }
            Ok(())
        }
        ShareAction::Paste => clipboard.paste().map(|text| {
            if let Some(text) = text {
                commands.trigger(Receive::pasted(text));
            }
        }),
    };
    if let Err(why) = done {
        commands.trigger(Alert(why));
    }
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
