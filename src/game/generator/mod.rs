//! Generated levels in the window: the endless wood, and a start for the editor.
//!
//! Each endless level is kept as a file, so that it resumes like any other, in any later release.

#[cfg(test)]
mod tests;

use std::path::Path;

use bevy::prelude::*;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::game::base::{Alert, Clock, Folders, Job, Phase, Screen};
use crate::game::drafts::{Origin, Original};
use crate::game::links::{GenerateLevel, OpenEditor};
use crate::game::session::{Fingerprint, Medal, OpenLevel, Progress};
use crate::game::ui::widgets::caption;
use crate::game::ui::{AddCommands, AddDialog, Choice, Dialog, Dialogs, Group, command, ctrl};
use crate::level::{Level, Source};
use crate::request::Generate;
use crate::solver::Budget;
use crate::storage;

pub(super) fn plugin(app: &mut App) {
    let generate = || command(GenerateLevel::ForEditor).group(Group::Elsewhere);
    app.add_commands([Screen::Menu], [generate().key('g').in_bar("Generate one")])
        .add_commands([Screen::Edit], [generate().key(ctrl('g'))])
        .add_dialog(describe)
        .add_observer(start)
        .add_systems(Update, collect.in_set(Phase::Receive));
}

/// The dialog that is open for as long as a level is being made.
#[derive(Event, Clone, Copy, PartialEq)]
struct Generating {
    seed: u64,
    /// If it is for the endless wood.
    stage: Option<u32>,
}

fn describe(_: In<Generating>) -> Dialog {
    Dialog::new(
        "Growing a new wood…",
        360.0,
        [caption("The solver is making sure that it can be escaped.")],
    )
    .with_choices([Choice::escape("Cancel")])
}

fn open(commands: &mut Commands, path: &Path) {
    match Level::from_path(path) {
        Ok(level) => {
            commands.trigger(OpenLevel::new(Source::File(path.to_owned()), level, Screen::Play));
        }
        Err(error) => commands.trigger(Alert(error.to_string())),
    }
}

fn start(
    request: On<GenerateLevel>,
    mut commands: Commands,
    folders: Res<Folders>,
    progress: Res<Progress>,
) {
    let exists = |&stage: &u32| storage::exists(&folders.stage(stage));
    let stage = match *request {
        GenerateLevel::ForEditor => None,
        GenerateLevel::Stage(stage) => Some(stage),
        GenerateLevel::Endless => {
            let furthest = (1..u32::MAX).take_while(exists).last().unwrap_or(0);
            let unfinished = |level: Level| progress.medal(Fingerprint::of(&level)) == Medal::None;
            let goes_on = Level::from_path(folders.stage(furthest)).is_ok_and(unfinished);
            Some(if goes_on { furthest } else { furthest + 1 })
        }
    };
    if let Some(stage) = stage.filter(exists) {
        return open(&mut commands, &folders.stage(stage));
    }
    let seed = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |now| now.as_millis() as u64 % 1_000_000_000);
    commands.trigger(Generating { seed, stage });
}

fn collect(
    mut commands: Commands,
    mut job: Local<Job<Generate>>,
    mut dialogs: ResMut<Dialogs>,
    folders: Res<Folders>,
    mut clock: ResMut<Clock>,
) {
    // Closing the dialog cancels it.
    let order = dialogs.top::<Generating>().map(|it| (it.seed, it.stage));
    // The generator has limits of its own.
    job.want(order.map(Generate), Budget::default());
    let Some(order) = order else { return };
    clock.stay_awake();
    let Some(text) = job.answer(&Generate(order)).cloned() else { return };
    dialogs.close::<Generating>();
    let opened = text.and_then(|text| match order.1 {
        None => {
            Original::copy(text.as_bytes(), &format!("generated-{}", order.0), Origin::Generated)
                .map(|original| commands.trigger(OpenEditor(original)))
                .map_err(|error| error.to_string())
        }
        Some(stage) => {
            let path = folders.stage(stage);
            // Another running copy may have got there first.
            let written = if storage::exists(&path) {
                Ok(())
            } else {
                storage::write_atomically(&path, text.as_bytes())
            };
            written
                .map(|()| open(&mut commands, &path))
                .map_err(|error| format!("the new level could not be saved: {error}"))
        }
    });
    if let Err(message) = opened {
        commands.trigger(Alert(message));
    }
}
