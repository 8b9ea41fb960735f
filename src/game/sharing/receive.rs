//! Opens whatever was pasted, uploaded or linked to: a share code, RON, or a judge's input.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::file_stem;
use crate::formats::Judge;
use crate::game::Screen;
use crate::game::editor::{self, Editor, Keystroke, OpenEditor, Original};
use crate::game::files::Folders;
use crate::game::replay::Rerun;
use crate::game::screens::{Refusal, Sheets};
use crate::game::session::{Notice, OpenLevel, Session};
use crate::level::{Code, Level, LoadError, Source, builtin, text};
use crate::rules::{Move, Playthrough};
use crate::storage;

/// A larger level is opened but not kept: a browser has only a few megabytes for everything.
const LARGEST_KEPT: usize = 64 << 10;
/// A longer paste into a field of the editor is a mistake, and is cut.
const LONGEST_TYPED: usize = 400;

#[derive(Event)]
pub(crate) struct Receive {
    pub(super) bytes: Vec<u8>,
    /// A paste has none.
    pub(super) file_name: Option<String>,
}

impl Receive {
    pub(super) fn pasted(text: String) -> Self {
        Self { bytes: text.into_bytes(), file_name: None }
    }

    /// A file that holds a code or a judge's input, and so cannot be opened in place.
    pub(crate) fn foreign_file(path: &Path) -> Option<Self> {
        let text = text::read_file(path).ok()?;
        let file_name = Some(path.file_name()?.to_string_lossy().into_owned());
        (is_for_a_judge(&text) || Code::find(&text).is_some())
            .then(|| Self { bytes: text.into_bytes(), file_name })
    }

    fn read(&self) -> Result<Parcel, LoadError> {
        let origin = self.file_name.as_deref().unwrap_or("what was pasted");
        let fault = |why: String| LoadError::whole_file(origin, why);
        let text = text::read(&self.bytes[..]).map_err(|error| error.of(origin))?;
        if is_for_a_judge(&text) {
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

fn is_for_a_judge(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

struct Parcel {
    level: Level,
    ron: String,
    replay: Vec<Move>,
}

impl Parcel {
    /// The built-in level that it is, or its file among the user's own, made if need be. An error
    /// says why it has no home.
    fn home(&self, folders: &Folders) -> Result<Source, String> {
        let name = self.level.name();
        let namesakes = builtin::all().filter(|level| level.text.contains(name));
        let mut built_in = namesakes.map(Source::Builtin);
        if let Some(source) = built_in.find(|it| it.load().is_ok_and(|it| it == self.level)) {
            return Ok(source);
        }
        let (folder, stem) = (folders.own_levels(), file_stem(&self.level));
        let is_copy = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem))
                && storage::read(path).is_ok_and(|bytes| bytes == self.ron.as_bytes())
        };
        if let Some(kept) = storage::files_in(&folder).into_iter().find(|path| is_copy(path)) {
            return Ok(Source::File(kept));
        }
        if self.ron.len() > LARGEST_KEPT {
            return Err(format!("it is over {} KiB", LARGEST_KEPT >> 10));
        }
        let path = editor::unused_own_path(folders, &stem);
        storage::write_atomically(&path, self.ron.as_bytes()).map_err(|error| error.to_string())?;
        Ok(Source::File(path))
    }
}

pub(super) fn receive(
    received: On<Receive>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
    folders: Res<Folders>,
    editor: Option<Res<Editor>>,
    mut sheets: ResMut<Sheets>,
) {
    if *screen.get() == Screen::Type && received.file_name.is_none() {
        let text = text::printable(String::from_utf8_lossy(&received.bytes).trim());
        let typed = text.chars().take(LONGEST_TYPED).map(Keystroke::Character);
        return typed.for_each(|key| commands.trigger(key));
    }
    if !editor::may_replace(editor.as_deref(), &mut commands) {
        return;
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
        let level = home.as_ref().ok().and_then(|home| home.load().ok()).unwrap_or(parcel.level);
        let source = home.clone().unwrap_or_else(|_| Source::Text(parcel.ron.into()));
        let screen = if parcel.replay.is_empty() { Screen::Play } else { Screen::Watch };
        if screen == Screen::Watch {
            commands.insert_resource(Rerun::shared(parcel.replay));
        }
        commands.run_system_cached(editor::close);
        commands.trigger(OpenLevel { source, level: Arc::new(level), screen });
        if let Err(why) = home {
            commands.queue(|world: &mut World| {
                world.resource_mut::<Session>().notice = Some(Notice::NotKept(why));
            });
        }
        Ok(())
    });
    if let Err(error) = opened {
        commands.trigger(Refusal(error));
    }
}
