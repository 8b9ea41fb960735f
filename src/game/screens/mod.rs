//! The screens, and the ways between them.

mod controls;
mod editor;
mod guide;
mod lab;
mod level;
mod menu;
mod news;
mod sidebar;
mod title;
mod transport;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(super) use menu::{MenuAction, Select};

use super::editor::{EditAction, Editor, OpenEditor, Original};
use super::files::Library;
use super::lab::Lab;
use super::play::Assist;
use super::replay::{Playhead, Watch};
use super::session::{Notice, OpenLevel, Session};
use super::{Phase, Screen};
use crate::level::{LoadError, Source, builtin};
use crate::rules::Outcome;

pub(super) fn plugin(app: &mut App) {
    let screens = (
        menu::show_menu.run_if(in_state(Screen::Menu)),
        level::show_level.run_if(resource_exists::<Session>),
        lab::show_lab.run_if(resource_exists::<Lab>.and_then(resource_exists::<Session>)),
        editor::show_editor.run_if(resource_exists::<Editor>),
    );
    app.init_resource::<Overlays>().add_plugins(menu::plugin).add_observer(act).add_systems(
        Update,
        (screens, guide::show_guide, title::set_title).chain().in_set(Phase::Describe),
    );
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum ScreenAction {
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
    Guide,
    FrameTime,
    Quit,
}

#[derive(Resource, Default)]
struct Overlays {
    guide: bool,
    frame_time: bool,
}

#[derive(SystemParam)]
struct Navigation<'w, 's> {
    commands: Commands<'w, 's>,
    screen: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    library: Res<'w, Library>,
    session: Option<ResMut<'w, Session>>,
    watch: Option<Res<'w, Watch>>,
    editor: Option<Res<'w, Editor>>,
    playhead: ResMut<'w, Playhead>,
}

fn act(
    action: On<ScreenAction>,
    mut go: Navigation,
    mut overlays: ResMut<Overlays>,
    mut assist: ResMut<Assist>,
) {
    match *action {
        ScreenAction::Back if overlays.guide => overlays.guide = false,
        ScreenAction::Back if go.screen.shows_editor() => go.commands.trigger(EditAction::Leave),
        ScreenAction::Back if go.session.is_none() => {}
        ScreenAction::Back => {
            let before = assist.clone();
            assist.clear();
            if *assist == before {
                go.next.set(if go.editor.is_some() { Screen::Edit } else { Screen::Menu });
            }
        }
        ScreenAction::Edit | ScreenAction::EndPlaytest | ScreenAction::NextLevel
            if go.editor.is_some() =>
        {
            go.next.set(Screen::Edit);
        }
        ScreenAction::Continue if go.editor.is_some() && go.has_escaped() => {
            go.next.set(Screen::Edit);
        }
        ScreenAction::Edit => go.edit(),

        ScreenAction::Watch => go.next.set(Screen::Watch),
        ScreenAction::Lab => go.next.set(Screen::Lab),
        ScreenAction::TakeOver => go.take_over(),
        ScreenAction::Continue if go.has_escaped() => go.next_level(),
        ScreenAction::Continue | ScreenAction::EndPlaytest => {}
        ScreenAction::NextLevel => go.next_level(),
        ScreenAction::Guide => overlays.guide = !overlays.guide,
        ScreenAction::FrameTime => overlays.frame_time = !overlays.frame_time,
        ScreenAction::Quit => drop(go.commands.write_message(AppExit::Success)),
    }
}

impl Navigation<'_, '_> {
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
        }
        *notice = None;
        self.playhead.jump_to(history.turn());
        self.next.set(Screen::Play);
    }

    fn edit(&mut self) {
        let Some(session) = &mut self.session else { return };
        if session.source == Source::StandardInput {
            let advice = "To edit a level from a pipe, pipe it to `ghostwood edit -`.";
            session.notice = Some(Notice::Refused(advice.to_owned()));
            return;
        }
        match original_of(&session.source) {
            Ok(original) => self.commands.trigger(OpenEditor(original)),
            Err(error) => session.broken_save = Some(error),
        }
    }

    fn next_level(&mut self) {
        let escaped = self.has_escaped();
        let Some(session) = &mut self.session else { return };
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
fn original_of(source: &Source) -> Result<Original, LoadError> {
    let original = Original::load(source)?;
    let is_its_file =
        |level: &&builtin::Builtin| source.is_named(level.id) && original.text() == level.text;
    builtin::all()
        .find(is_its_file)
        .map_or(Ok(original.clone()), |level| Original::load(&Source::Builtin(level)))
}
