//! The ways from one screen to another.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::window_title::FrameMeter;
use super::{Alert, MenuAction, Sheet, Sheets};
use crate::game::Screen;
use crate::game::editor::{EditAction, Editor, OpenEditor, Original};
use crate::game::files::{Folders, Library};
use crate::game::growing::{Grow, stage_of};
use crate::game::play::Assist;
use crate::game::progress::Progress;
use crate::game::replay::{Playhead, Rerun, Watch};
use crate::game::session::{Notice, OpenLevel, Session};
use crate::level::{Level, LoadError, Source, builtin};
use crate::rules::{Outcome, parse_moves};

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScreenAction {
    /// Closes the innermost thing that is open.
    Back,
    Watch,
    TakeOver,
    Lab,
    /// The next level, once this one has been escaped.
    Continue,
    NextLevel,
    /// Opens the level in the editor, or goes back to it.
    Edit,
    EndPlaytest,
    /// The level that was played last, or the first.
    Resume,
    Levels,
    ReplayBest,
    FrameTime,
    Quit,
}

#[derive(SystemParam)]
pub(super) struct Navigation<'w, 's> {
    commands: Commands<'w, 's>,
    screen: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    library: Res<'w, Library>,
    folders: Res<'w, Folders>,
    progress: Res<'w, Progress>,
    sheets: ResMut<'w, Sheets>,
    assist: ResMut<'w, Assist>,
    session: Option<ResMut<'w, Session>>,
    watch: Option<Res<'w, Watch>>,
    editor: Option<Res<'w, Editor>>,
    playhead: ResMut<'w, Playhead>,
}

pub(super) fn act(action: On<ScreenAction>, mut go: Navigation, mut meter: ResMut<FrameMeter>) {
    let playtest = go.editor.is_some();
    match *action {
        ScreenAction::Back => go.back(),
        ScreenAction::Watch => go.next.set(Screen::Watch),
        ScreenAction::Lab => go.next.set(Screen::Lab),
        ScreenAction::Levels => go.next.set(Screen::Menu),
        ScreenAction::TakeOver => go.take_over(),
        ScreenAction::Resume => go.resume(),
        ScreenAction::ReplayBest => go.replay_best(),
        ScreenAction::Continue if !go.has_escaped() => {}
        ScreenAction::Continue
        | ScreenAction::NextLevel
        | ScreenAction::Edit
        | ScreenAction::EndPlaytest
            if playtest =>
        {
            go.next.set(Screen::Edit);
        }
        ScreenAction::Continue | ScreenAction::NextLevel => go.next_level(),
        ScreenAction::Edit | ScreenAction::EndPlaytest => go.edit(),
        ScreenAction::FrameTime => meter.on ^= true,
        ScreenAction::Quit => drop(go.commands.write_message(AppExit::Success)),
    }
}

impl Navigation<'_, '_> {
    fn back(&mut self) {
        if self.sheets.top().is_some() {
            return self.sheets.close();
        }
        let before = self.assist.clone();
        self.assist.clear();
        match self.screen.get() {
            Screen::Title => {}
            Screen::Menu => self.next.set(Screen::Title),
            Screen::Edit | Screen::Ask | Screen::Type => self.commands.trigger(EditAction::Leave),
            _ if *self.assist != before => {}
            _ if self.editor.is_some() => self.next.set(Screen::Edit),
            Screen::Lab => self.next.set(Screen::Menu),
            Screen::Play | Screen::Watch => self.sheets.open(Sheet::Pause),
        }
    }

    fn resume(&mut self) {
        let Some(source) = self.progress.last_played().cloned() else {
            return self.commands.trigger(MenuAction::Open(0));
        };
        match source.load() {
            Ok(level) => self.commands.trigger(OpenLevel {
                source,
                level: Arc::new(level),
                screen: Screen::Play,
            }),
            Err(error) => self.commands.trigger(Alert(format!(
                "the last level no longer loads: {}",
                error.diagnostics()[0].message
            ))),
        }
    }

    fn replay_best(&mut self) {
        let best = self
            .session
            .as_ref()
            .and_then(|session| self.progress.record(session.fingerprint)?.best.as_ref());
        if let Some(moves) = best.and_then(|best| parse_moves(&best.moves).ok()) {
            self.commands.insert_resource(Rerun::own(moves));
            self.next.set(Screen::Watch);
        }
    }

    fn has_escaped(&self) -> bool {
        match (&self.watch, &self.session) {
            (Some(watch), _) => watch.is_finished(&self.playhead),
            (None, session) => session
                .as_ref()
                .is_some_and(|session| session.state().outcome() == Outcome::Escaped),
        }
    }

    /// From the end of the solver's game there is nothing to play, so that returns to the player's own.
    fn take_over(&mut self) {
        let (Some(session), Some(watch)) = (&mut self.session, &self.watch) else { return };
        let Session { history, level, notice, .. } = &mut **session;
        let turn = self.playhead.turn().round() as usize;
        if watch.game().states()[turn].outcome() == Outcome::Playing {
            history.adopt(level, &watch.game().moves()[..turn]);
            history.mark_helped();
        }
        *notice = None;
        self.playhead.jump_to(history.turn());
        self.next.set(Screen::Play);
    }

    fn edit(&mut self) {
        let Some(session) = &mut self.session else { return };
        let stage = stage_of(&session.source, &self.folders);
        let original = original_of(&session.source, Some(&session.level));
        let original = original.and_then(|original| match stage {
            Some(stage) => Original::copy(original.text().as_bytes(), &format!("endless-{stage}")),
            None => Ok(original),
        });
        match original {
            Ok(original) => self.commands.trigger(OpenEditor(original)),
            Err(error) => {
                session.broken_save = Some(error);
                session.notice = Some(Notice::Refused(
                    "The editor needs a file that loads. Mend it first.".to_owned(),
                ));
            }
        }
    }

    fn next_level(&mut self) {
        let escaped = self.has_escaped();
        let Some(session) = &mut self.session else { return };
        if let Some(stage) = stage_of(&session.source, &self.folders) {
            return self.commands.trigger(Grow::Stage(stage + 1));
        }
        match self.library.after(&session.source) {
            Some((source, level)) => {
                let (source, level, screen) = (source.clone(), level.clone(), *self.screen.get());
                self.commands.trigger(OpenLevel { source, level, screen });
            }
            None if escaped => self.next.set(Screen::Menu),
            None => session.notice = Some(Notice::Refused("This is the last level.".to_owned())),
        }
    }
}

/// In a checkout the menu lists the built-in levels' own files, and those are copied too.
pub(super) fn original_of(source: &Source, loaded: Option<&Level>) -> Result<Original, LoadError> {
    let original = match (source, loaded) {
        // A pipe can be read only once.
        (Source::StandardInput, Some(level)) => Original::of(level)?,
        _ => Original::load(source)?,
    };
    let is_its_file =
        |level: &&builtin::Builtin| source.is_named(level.id) && original.text() == level.text;
    builtin::all()
        .find(is_its_file)
        .map_or(Ok(original.clone()), |level| Original::load(&Source::Builtin(level)))
}
