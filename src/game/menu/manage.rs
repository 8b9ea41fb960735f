//! Renaming, copying and deleting a level from the menu.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::library::Library;
use super::{Menu, MenuAction};
use crate::game::base::{Alert, DELETED, Screen, is_deleted};
use crate::game::drafts::{Original, unused_own_path};
use crate::game::file_names::{ask_for_path, file_stem};
use crate::game::ui::widgets::{body, caption};
use crate::game::ui::words::shortened;
use crate::game::ui::{AddCommands, AddDialog, Choice, Dialog, Typing, command};
use crate::level::Source;
use crate::level::draft::{Document, Draft, Edit};
use crate::level::text::printable;
use crate::storage;

pub(super) fn plugin(app: &mut App) {
    let commands = [
        command(FileAction::Rename).key(KeyCode::F2),
        command(FileAction::Delete).key(KeyCode::Delete),
        command(FileAction::UndoDelete).undo_keys(),
    ];
    app.add_commands([Screen::Menu], commands)
        .add_dialog(describe)
        .add_observer(|action: On<FileAction>, mut commands: Commands| {
            let action = *action;
            commands.queue(move |world: &mut World| {
                if let Err(why) = act(world, action) {
                    world.trigger(Alert(why));
                }
            });
        })
        .add_systems(OnExit(Screen::Menu), |mut menu: ResMut<Menu>| menu.deleted.clear());
}

/// Opens the dialog for the selected level.
#[derive(Event, Clone, Copy, PartialEq)]
pub(super) struct Manage;

/// Each is of the selected level.
#[derive(Event, Clone, Copy, PartialEq)]
pub(super) enum FileAction {
    Rename,
    RenameFile,
    Duplicate,
    SaveAs,
    Delete,
    UndoDelete,
    Restore,
    DeleteForGood,
}

/// A level that has just been deleted.
pub(super) struct Deletion {
    pub(super) title: String,
    from: PathBuf,
    to: PathBuf,
}

fn describe(_: In<Manage>, menu: Res<Menu>, library: Res<Library>) -> Dialog {
    let entry = menu.entry(&library);
    let path = entry.and_then(|entry| entry.path());
    let is_own = path.is_some_and(|path| library.root_of(path).is_some() && storage::exists(path));
    let loads = entry.is_some_and(|entry| entry.level().is_some());
    let is_saved = loads && !entry.is_some_and(|entry| library.is_draft(&entry.source));
    let choice = |is_offered: bool, label: &str, action: FileAction| {
        is_offered.then(|| Choice::new(label, action).closing())
    };
    let choices = if path.is_some_and(is_deleted) {
        vec![
            choice(true, "Restore", FileAction::Restore),
            choice(true, "Delete for good", FileAction::DeleteForGood),
        ]
    } else {
        vec![
            loads.then(|| Choice::new("Edit", MenuAction::EditSelected).closing()),
            choice(is_own && loads, "Rename", FileAction::Rename),
            choice(is_own, "Rename its file", FileAction::RenameFile),
            choice(is_own || is_saved, "Duplicate", FileAction::Duplicate),
            choice(is_own || is_saved, "Save as", FileAction::SaveAs),
            choice(is_own, "Delete", FileAction::Delete),
        ]
    };
    let name = entry.map(|entry| body(shortened(&entry.title(), 60)).bold());
    let place = path.map(|path| caption(printable(&path.to_string_lossy())));
    Dialog::new("Manage a level", 420.0, name.into_iter().chain(place))
        .with_choices(choices.into_iter().flatten().chain([Choice::escape("Cancel")]))
}

/// A free name like the file's, with this ending, in a folder.
fn beside(file: &Path, ending: &str, folder: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    storage::unused_path(folder, &format!("{stem}{ending}"), "ron", |_| false)
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Lists a file as it now is and, if it is there and not deleted, selects it.
fn show(world: &mut World, done: io::Result<()>, file: &Path) -> Result<(), String> {
    let name = printable(&file.file_name().unwrap_or_default().to_string_lossy());
    done.map_err(|error| format!("nothing has changed, as {name} could not be written: {error}"))?;
    world.resource_scope(|world, mut library: Mut<Library>| {
        library.refresh(file, &mut world.resource_mut());
    });
    if storage::exists(file) && !is_deleted(file) {
        world.resource_mut::<Menu>().selected = Some(Source::File(file.to_owned()));
    }
    Ok(())
}

fn move_file(world: &mut World, from: &Path, to: &Path) -> Result<(), String> {
    show(world, storage::rename(from, to), to)?;
    show(world, Ok(()), from)
}

/// It changes nothing but the name, in the file as it is by then.
fn rename(world: &mut World, file: &Path, name: String) -> Result<(), String> {
    let document = Document::open(file).map_err(|error| error.diagnostics()[0].message.clone())?;
    let document = document.ok_or("the file has been moved or deleted")?;
    let mut draft = Draft::new(&document);
    draft.apply(&Edit::Name(name))?;
    show(world, storage::write_atomically(file, &document.bytes_for(draft.revision())), file)
}

fn undo_delete(world: &mut World) -> Result<(), String> {
    let Some(Deletion { from, to, .. }) = world.resource_mut::<Menu>().deleted.pop() else {
        return Ok(());
    };
    move_file(world, &to, &beside(&from, "", folder(&from)))
}

/// The selection goes to a neighbour, so that the menu stays where it is.
fn select_neighbour(world: &mut World, source: &Source) {
    let sections = world.resource::<Library>().sections();
    let sources: Vec<_> =
        sections.iter().flat_map(|(_, entries)| entries).map(|it| &it.source).collect();
    let before = sources.windows(2).find(|pair| pair[1] == source).map(|pair| pair[0].clone());
    world.resource_mut::<Menu>().selected = before;
}

fn copy(world: &mut World, source: &Source, asks_where: bool) -> Result<(), String> {
    let library = world.resource::<Library>();
    let Some(entry) = library.entry(source) else { return Ok(()) };
    let (own, root) =
        (library.folders.own_levels(), entry.path().and_then(|it| library.root_of(it)));
    let (bytes, free) = if let Some(file) = entry.path().filter(|_| root.is_some()) {
        let bytes =
            storage::read(file).map_err(|error| format!("it could not be read: {error}"))?;
        (bytes, beside(file, "-copy", folder(file)))
    } else {
        let original =
            Original::of_listed(source, entry.level()).map_err(|error| error.to_string())?;
        let stem = format!("my-{}", file_stem(original.document.level()));
        (original.text().as_bytes().to_vec(), unused_own_path(&library.folders, &stem))
    };
    let write = move |world: &mut World, to: PathBuf| {
        show(world, storage::write_atomically(&to, &bytes), &to)
    };
    if !asks_where {
        return write(world, free);
    }
    ask_for_path("Save as", &root.unwrap_or(own), &free, write).apply(world);
    Ok(())
}

fn act(world: &mut World, action: FileAction) -> Result<(), String> {
    let library = world.resource::<Library>();
    let Some(entry) = world.resource::<Menu>().entry(library) else { return Ok(()) };
    let (source, title) = (entry.source.clone(), entry.title());
    let own = entry.path().and_then(|path| Some((path.to_owned(), library.root_of(path)?)));
    let own = own.filter(|(file, _)| storage::exists(file));
    match (action, own) {
        (FileAction::UndoDelete, _) => return undo_delete(world),
        (FileAction::Duplicate, _) => return copy(world, &source, false),
        (FileAction::SaveAs, _) => return copy(world, &source, true),
        (_, None) => {
            return Err("only a saved level of your own can be renamed or deleted".to_owned());
        }
        (FileAction::Delete | FileAction::Rename, Some((file, _))) if is_deleted(&file) => {
            world.trigger(Manage);
        }
        (FileAction::Rename, Some((file, _))) => {
            Typing::new("The level's name", title, move |world, name| rename(world, &file, name))
                .apply(world);
        }
        (FileAction::RenameFile, Some((file, root))) => {
            let from = file.clone();
            let accept = move |world: &mut World, to: PathBuf| move_file(world, &from, &to);
            ask_for_path("The file's name", &root, &file, accept).apply(world);
        }
        (FileAction::Delete, Some((from, _))) => {
            let to = beside(&from, "", &folder(&from).join(DELETED));
            select_neighbour(world, &source);
            move_file(world, &from, &to)?;
            world.resource_mut::<Menu>().deleted.push(Deletion { title, from, to });
        }
        (FileAction::Restore | FileAction::DeleteForGood, Some((file, _))) => {
            world.resource_mut::<Menu>().deleted.retain(|deletion| deletion.to != file);
            if action == FileAction::Restore {
                return move_file(world, &file, &beside(&file, "", folder(folder(&file))));
            }
            select_neighbour(world, &source);
            return show(world, storage::remove(&file), &file);
        }
    }
    Ok(())
}
