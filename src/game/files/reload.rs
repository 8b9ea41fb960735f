//! Reloads the open level when its file is saved.

use std::sync::Arc;

use bevy::prelude::*;

use super::watcher::Watcher;
use crate::game::editor::Editor;
use crate::game::play::Assist;
use crate::game::progress::Fingerprint;
use crate::game::replay::Playhead;
use crate::game::session::{Notice, OpenLevel, Session};
use crate::game::wake::{Clock, Waker};
use crate::game::{Phase, Screen};
use crate::level::{Level, LoadError, Source};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenFile>()
        .add_observer(watch_open_file)
        .add_systems(OnEnter(Screen::Menu), |mut file: ResMut<OpenFile>| file.0 = None)
        .add_systems(Update, reload.run_if(resource_exists::<Session>).in_set(Phase::Files));
}

#[derive(Resource, Default)]
struct OpenFile(Option<Watcher<Result<Level, LoadError>>>);

fn watch_open_file(
    open: On<OpenLevel>,
    mut file: ResMut<OpenFile>,
    waker: Res<Waker>,
    editor: Option<Res<Editor>>,
) {
    file.0 = match open.source.clone() {
        // A playtest is of the draft, whatever the file says.
        _ if editor.is_some() => None,
        Source::File(path) => Some(Watcher::start(
            waker.clone(),
            std::iter::empty(),
            move || vec![path.clone()],
            Level::from_path,
        )),
        Source::Builtin(_) | Source::StandardInput | Source::Text(_) => None,
    };
}

fn reload(
    file: Res<OpenFile>,
    mut session: ResMut<Session>,
    mut playhead: ResMut<Playhead>,
    mut assist: ResMut<Assist>,
    mut clock: ResMut<Clock>,
) {
    let Some(saved) = file.0.as_ref().and_then(|watcher| watcher.news().pop()) else { return };
    clock.stay_awake();
    session.broken_save = saved.as_ref().err().cloned();
    session.notice.take_if(|_| saved.is_err());
    if let Ok(level) = saved
        && level != *session.level
    {
        let had = session.history.turn();
        session.history.replay_on(&level);
        let kept = session.history.turn();
        session.fingerprint = Fingerprint::of(&level);
        session.level = Arc::new(level);
        session.notice = Some(Notice::Reloaded { kept, had });
        assist.clear();
        playhead.jump_to(kept);
    }
}
