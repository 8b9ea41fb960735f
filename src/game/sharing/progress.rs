//! Progress on its way to another copy of the game, and on its way in.

use std::path::PathBuf;

use bevy::prelude::*;

use super::receive::{Received, Refusal};
use crate::game::base::{Alert, Folders, IN_BROWSER, SaveWriter};
use crate::game::links::{CarryProgress, Paste};
use crate::game::session::{Carried, Progress};
use crate::game::ui::widgets::{body, caption};
use crate::game::ui::words::{counted, shortened};
use crate::game::ui::{AddDialog, Choice, Dialog};
use crate::level::text::{self, printable};
use crate::storage;

const STEM: &str = "ghostwood-progress";
const MOST_OFFERED: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_dialog(offer)
        .add_dialog(report)
        .add_observer(open)
        .add_observer(export)
        .add_observer(read);
}

/// The dialog, with the newest files of progress that are among the downloads.
#[derive(Event, Clone, PartialEq)]
struct Offer(Vec<PathBuf>);

#[derive(Event, Clone, Copy, PartialEq)]
struct Export;

#[derive(Event, Clone, PartialEq)]
struct MergeFile(PathBuf);

#[derive(Event, Clone, PartialEq)]
struct Report(&'static str, String);

fn name_of(path: &std::path::Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn open(_: On<CarryProgress>, mut commands: Commands, folders: Res<Folders>) {
    let mut files = storage::files_in(&folders.downloads);
    files.retain(|path| name_of(path).starts_with(STEM) && storage::is_file(path));
    files.sort_by_cached_key(|path| std::cmp::Reverse(storage::written(path)));
    files.truncate(MOST_OFFERED);
    commands.trigger(Offer(files));
}

fn offer(In(Offer(files)): In<Offer>) -> Dialog {
    let content = [
        body(
            "One file takes your stars, bests, streak and games in progress to another copy of Ghostwood.",
        ),
        caption(
            "To merge such a file, drop it on this window, or copy it and paste it here. Each level keeps the better of the two results.",
        ),
    ];
    let files = files.into_iter().map(|path| {
        let name = shortened(&name_of(&path), 34);
        Choice::new("Merge", MergeFile(path)).with_value(name)
    });
    let other = if IN_BROWSER { "Merge a file" } else { "Merge from the clipboard" };
    let choices = [Choice::new("Export", Export)].into_iter().chain(files);
    let choices = choices.chain([Choice::new(other, Paste)]).map(Choice::closing);
    Dialog::new("Your progress", 480.0, content)
        .with_choices(choices.chain([Choice::escape("Close")]))
}

fn report(In(Report(heading, words)): In<Report>) -> Dialog {
    Dialog::new(heading, 480.0, [body(words)]).with_choices([Choice::escape("Close")])
}

fn export(
    _: On<Export>,
    mut commands: Commands,
    mut progress: ResMut<Progress>,
    writer: Res<SaveWriter>,
    folders: Res<Folders>,
) {
    let carried = progress.export(&writer);
    let bytes = serde_json::to_vec_pretty(&carried).map_err(|error| error.to_string());
    match bytes.and_then(|bytes| deliver(&bytes, &folders)) {
        Ok(place) => {
            let words =
                format!("Your progress on {} is in {place}", counted(carried.count(), "level"));
            commands.trigger(Report("Exported", words));
        }
        Err(why) => commands.trigger(Alert(format!("your progress could not be exported: {why}"))),
    }
}

#[cfg(target_family = "wasm")]
#[expect(clippy::unnecessary_wraps, reason = "on disk it can fail")]
fn deliver(bytes: &[u8], _: &Folders) -> Result<String, String> {
    crate::host::download(&format!("{STEM}.json"), bytes);
    Ok(format!("the download {STEM}.json"))
}

#[cfg(not(target_family = "wasm"))]
fn deliver(bytes: &[u8], folders: &Folders) -> Result<String, String> {
    let path = storage::unused_path(&folders.downloads, STEM, "json", |_| false);
    storage::write_new(&path, bytes).map_err(|error| error.to_string())?;
    Ok(printable(&path.to_string_lossy()))
}

fn read(file: On<MergeFile>, mut commands: Commands) {
    let name = name_of(&file.0);
    match text::read_file(&file.0) {
        Ok(text) => commands.trigger(Received::new(text.into_bytes(), Some(name))),
        Err(error) => commands.trigger(Refusal(error.of(&name))),
    }
}

pub(super) fn merge(carried: Carried, world: &mut World) {
    let all = counted(carried.count(), "level");
    let gains = world.resource_scope(|world, mut progress: Mut<Progress>| {
        progress.merge(carried, world.resource())
    });
    let words = match gains {
        0 => format!("It has {all}, and nothing that you did not have."),
        _ => format!(
            "It has {all}, and adds to your progress on {}.",
            indicatif::HumanCount(gains as u64)
        ),
    };
    world.trigger(Report("Merged", words));
}
