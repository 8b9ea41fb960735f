//! Generated levels in the window: the endless wood, and a start for the editor.
//!
//! Each endless level is kept as a file, so that it resumes like any other, in any later release.

mod options;
#[cfg(test)]
mod tests;

use std::path::Path;

use bevy::prelude::*;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::design::Request;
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
use options::{GenerateNow, OpenOptions, Options};

pub(super) fn plugin(app: &mut App) {
    let generate = || command(GenerateLevel::ForEditor).group(Group::Elsewhere);
    app.add_commands([Screen::Menu], [generate().key('g').in_bar("Generate")])
        .add_commands([Screen::Edit], [generate().key(ctrl('g'))])
        .add_dialog(describe)
        .add_plugins(options::plugin)
        .add_observer(start)
        .add_observer(generate_now)
        .add_systems(Update, collect.in_set(Phase::Receive));
}

/// The dialog that is open for as long as a level is being made.
#[derive(Event, Clone, PartialEq)]
struct Generating {
    request: Request,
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
        GenerateLevel::ForEditor => return commands.trigger(OpenOptions),
        GenerateLevel::Stage(stage) => stage,
        GenerateLevel::Endless => {
            let furthest = (1..u32::MAX).take_while(exists).last().unwrap_or(0);
            let unfinished = |level: Level| progress.medal(Fingerprint::of(&level)) == Medal::None;
            let goes_on = Level::from_path(folders.stage(furthest)).is_ok_and(unfinished);
            if goes_on { furthest } else { furthest + 1 }
        }
    };
    if exists(&stage) {
        return open(&mut commands, &folders.stage(stage));
    }
    commands.trigger(Generating {
        request: Request::endless(new_seed(), stage - 1),
        stage: Some(stage),
    });
}

fn new_seed() -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    now.map_or(0, |now| now.as_millis() as u64 % 1_000_000_000)
}

fn generate_now(_: On<GenerateNow>, mut commands: Commands, options: Res<Options>) {
    // If they cannot be met, their dialog says so already.
    if options.0.validate().is_ok() {
        let request = Request { seed: new_seed(), ..options.0.clone() };
        commands.trigger(Generating { request, stage: None });
    }
}

fn collect(
    mut commands: Commands,
    mut job: Local<Job<Generate>>,
    mut dialogs: ResMut<Dialogs>,
    folders: Res<Folders>,
    mut clock: ResMut<Clock>,
) {
    // Closing the dialog cancels it.
    let order = dialogs.top::<Generating>().cloned();
    // The generator has limits of its own.
    job.want(order.as_ref().map(|order| Generate(order.request.clone())), Budget::default());
    let Some(Generating { request, stage }) = order else { return };
    clock.stay_awake();
    let seed = request.seed;
    let Some(text) = job.answer(&Generate(request)).cloned() else { return };
    dialogs.close::<Generating>();
    if text.is_ok() {
        dialogs.close::<OpenOptions>();
    }
    let opened = text.and_then(|text| match stage {
        None => Original::copy(text.as_bytes(), &format!("generated-{seed}"), Origin::Generated)
            .map(|original| commands.trigger(OpenEditor(original)))
            .map_err(|error| error.to_string()),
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
