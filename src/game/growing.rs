//! Generated levels in the window: the endless wood, and a start for the editor.
//!
//! Each endless level is kept as a file, so that it resumes like any other, in any later release.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use web_time::{SystemTime, UNIX_EPOCH};

use super::editor::{OpenEditor, Original};
use super::files::Folders;
use super::job::Job;
use super::progress::{Fingerprint, Medal, Progress};
use super::screens::{Alert, Sheet, Sheets};
use super::session::OpenLevel;
use super::wake::Clock;
use super::{Phase, Screen};
use crate::errand::Generate;
use crate::level::{Level, Source};
use crate::solver::Budget;
use crate::storage;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Nursery>()
        .add_observer(start)
        .add_systems(Update, collect.in_set(Phase::Solve));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum Grow {
    /// The furthest stage of the endless wood, or the next if that has been escaped.
    Endless,
    /// This stage, counted from 1.
    Stage(u32),
    ForEditor,
}

#[derive(Resource, Default)]
struct Nursery {
    /// The seed, and the stage if it is for the endless wood.
    order: Option<(u64, Option<u32>)>,
    job: Job<Generate>,
}

fn stage_path(folders: &Folders, stage: u32) -> PathBuf {
    folders.endless().join(format!("stage-{stage}.ron"))
}

/// Which stage of the endless wood a level is.
pub(super) fn stage_of(source: &Source, folders: &Folders) -> Option<u32> {
    let Source::File(path) = source else { return None };
    let name = path.strip_prefix(folders.endless()).ok()?.to_str()?;
    name.strip_prefix("stage-")?.strip_suffix(".ron")?.parse().ok()
}

fn open(commands: &mut Commands, path: &Path) {
    match Level::from_path(path) {
        Ok(level) => commands.trigger(OpenLevel {
            source: Source::File(path.to_owned()),
            level: Arc::new(level),
            screen: Screen::Play,
        }),
        Err(error) => commands.trigger(Alert(error.to_string())),
    }
}

fn start(
    grow: On<Grow>,
    mut commands: Commands,
    mut nursery: ResMut<Nursery>,
    mut sheets: ResMut<Sheets>,
    folders: Res<Folders>,
    progress: Res<Progress>,
) {
    let exists = |&stage: &u32| storage::exists(&stage_path(&folders, stage));
    let stage = match *grow {
        Grow::ForEditor => None,
        Grow::Stage(stage) => Some(stage),
        Grow::Endless => {
            let furthest = (1..u32::MAX).take_while(exists).last().unwrap_or(0);
            let unfinished = |level: Level| progress.medal(Fingerprint::of(&level)) == Medal::None;
            Some(
                furthest
                    + u32::from(
                        !Level::from_path(stage_path(&folders, furthest)).is_ok_and(unfinished),
                    ),
            )
        }
    };
    if let Some(stage) = stage.filter(exists) {
        return open(&mut commands, &stage_path(&folders, stage));
    }
    let seed = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |now| now.as_millis() as u64 % 1_000_000_000);
    nursery.order = Some((seed, stage));
    sheets.open(Sheet::Growing);
}

fn collect(
    mut commands: Commands,
    mut nursery: ResMut<Nursery>,
    mut sheets: ResMut<Sheets>,
    folders: Res<Folders>,
    mut clock: ResMut<Clock>,
) {
    // Closing the sheet cancels it.
    let order = nursery.order.filter(|_| sheets.top() == Some(Sheet::Growing));
    // The generator has limits of its own.
    nursery.job.want(order.map(Generate), Budget::default());
    let Some(order) = order else { return };
    clock.stay_awake();
    let Some(text) = nursery.job.answer(&Generate(order)).cloned() else { return };
    sheets.close();
    let planted = text.and_then(|text| match order.1 {
        None => Original::copy(text.as_bytes(), &format!("generated-{}", order.0))
            .map(|original| commands.trigger(OpenEditor(original)))
            .map_err(|error| error.to_string()),
        Some(stage) => {
            let path = stage_path(&folders, stage);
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
    if let Err(message) = planted {
        commands.trigger(Alert(message));
    }
}
