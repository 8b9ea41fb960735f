//! Opens whatever was pasted, uploaded or linked to: a share code, RON, or a judge's input.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::file_stem;
use crate::formats::Judge;
use crate::game::Screen;
use crate::game::editor::{self, Keystroke, OpenEditor, Original};
use crate::game::files::Folders;
use crate::game::replay::Rerun;
use crate::game::screens::{Refusal, Sheets};
use crate::game::session::OpenLevel;
use crate::level::{Code, Diagnostic, Level, LoadError, Source, builtin, text};
use crate::rules::{Move, Playthrough};
use crate::storage;

/// A larger level is opened but not kept: a browser has only a few megabytes for everything.
const LARGEST_KEPT: usize = 64 << 10;
/// A longer paste into a field of the editor is a mistake, and is cut.
const LONGEST_TYPED: usize = 400;

#[derive(Event)]
pub(super) struct Receive {
    pub(super) bytes: Vec<u8>,
    /// That of an upload.
    pub(super) file_name: Option<String>,
}

impl Receive {
    pub(super) fn pasted(text: String) -> Self {
        Self { bytes: text.into_bytes(), file_name: None }
    }

    fn read(&self) -> Result<Parcel, LoadError> {
        let origin = self.file_name.as_deref().unwrap_or("what was pasted");
        let fault = |why: String| LoadError::new(origin, vec![Diagnostic::whole_file(why)]);
        let text = text::read(&self.bytes[..]).map_err(|error| error.of(origin))?;
        if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            let file = Judge::recognise(&text, origin)?;
            let level = file.compile().map_err(|mistakes| fault(mistakes[0].to_string()))?;
            return Ok(Parcel { level, ron: file.to_ron(), replay: Vec::new() });
        }
        let is_code = Code::find(&text).is_some();
        if !is_code && !text.contains('(') {
            return Err(fault("this is not a share code, a level or a judge's input".to_owned()));
        }
        let stem = self.file_name.as_ref().and_then(|name| Path::new(name).file_stem()?.to_str());
        let origin = if is_code && stem.is_none() { "share code" } else { origin };
        let (level, written) = Level::from_named_text(text.clone(), origin, stem)?;
        let replay = Playthrough::shared(&level, &written)?.moves().to_vec();
        Ok(Parcel { ron: if is_code { level.to_file().to_ron() } else { text }, level, replay })
    }
}

struct Parcel {
    level: Level,
    ron: String,
    replay: Vec<Move>,
}

impl Parcel {
    /// The built-in level that it is, or its file among the user's own, made if need be.
    fn home(&self, folders: &Folders) -> Option<Source> {
        let name = self.level.name();
        let namesakes = builtin::all().filter(|level| level.text.contains(name));
        let mut built_in = namesakes.map(Source::Builtin);
        if let Some(source) = built_in.find(|it| it.load().is_ok_and(|it| it == self.level)) {
            return Some(source);
        }
        let (folder, stem) = (folders.own_levels(), file_stem(&self.level));
        let is_copy = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem))
                && storage::read(path).is_ok_and(|bytes| bytes == self.ron.as_bytes())
        };
        let kept = storage::files_in(&folder).into_iter().find(|path| is_copy(path));
        let keep = || {
            let path = editor::unused_own_path(folders, &stem);
            storage::write_atomically(&path, self.ron.as_bytes()).ok().map(|()| path)
        };
        kept.or_else(|| (self.ron.len() <= LARGEST_KEPT).then(keep)?).map(Source::File)
    }
}

pub(super) fn receive(
    received: On<Receive>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
    folders: Res<Folders>,
    mut sheets: ResMut<Sheets>,
) {
    if *screen.get() == Screen::Type {
        let text = text::printable(String::from_utf8_lossy(&received.bytes).trim());
        let typed = text.chars().take(LONGEST_TYPED).map(Keystroke::Character);
        return typed.for_each(|key| commands.trigger(key));
    }
    let opened = received.read().and_then(|parcel| {
        sheets.close_all();
        // A draft that this leaves behind is safe in its recovery copy.
        if screen.shows_editor() {
            let original = Original::copy(parcel.ron.as_bytes(), &file_stem(&parcel.level))?;
            commands.trigger(OpenEditor(original));
            return Ok(());
        }
        let home = parcel.home(&folders);
        // A level with no name takes its file's, as it will whenever it is opened again.
        let level = home.as_ref().and_then(|home| home.load().ok()).unwrap_or(parcel.level);
        let source = home.unwrap_or_else(|| Source::Text(parcel.ron.into()));
        let screen = if parcel.replay.is_empty() { Screen::Play } else { Screen::Watch };
        if screen == Screen::Watch {
            commands.insert_resource(Rerun::shared(parcel.replay));
        }
        commands.run_system_cached(editor::close);
        commands.trigger(OpenLevel { source, level: Arc::new(level), screen });
        Ok(())
    });
    if let Err(error) = opened {
        commands.trigger(Refusal(error));
    }
}
