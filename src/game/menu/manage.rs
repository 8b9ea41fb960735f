//! Renaming, copying and deleting a level from the menu.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::library::Library;
use super::sections::Place;
use super::{Menu, MenuAction, pack_files, packs};
use crate::game::base::{Alert, DELETED, Screen, is_deleted};
use crate::game::drafts::{Original, unused_own_path};
use crate::game::file_names::ask_for_path;
use crate::game::ui::widgets::{body, caption};
use crate::game::ui::words::shortened;
use crate::game::ui::{AddCommands, AddDialog, Choice, Dialog, Typing, command};
use crate::level::Source;
use crate::level::draft::{Document, Draft, Edit};
use crate::level::pack::{self, is_pack_file, stem_of_pack_file};
use crate::level::text::printable;
use crate::storage::{self, file_stem};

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

/// A level or a pack that has just been deleted.
pub(super) struct Deletion {
    pub(super) title: String,
    /// Where each file was, and where it is.
    moves: Vec<(PathBuf, PathBuf)>,
}

fn describe(_: In<Manage>, menu: Res<Menu>, library: Res<Library>) -> Dialog {
    let (section, entry) = menu.selection(&library);
    let path = entry.path();
    let is_own = path.is_some_and(|path| library.root_of(path).is_some() && storage::exists(path));
    let is_level = !path.is_some_and(is_pack_file);
    let loads = entry.level().is_some();
    let is_saved = loads && !library.is_draft(&entry.source);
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
            choice(is_own && is_level, "Rename its file", FileAction::RenameFile),
            choice(is_own || is_saved, "Duplicate", FileAction::Duplicate),
            choice((is_own && is_level) || is_saved, "Save as", FileAction::SaveAs),
            choice(is_own, "Delete", FileAction::Delete),
        ]
    };
    let mut choices: Vec<_> = choices.into_iter().flatten().collect();
    if !path.is_some_and(is_deleted) && !library.is_draft(&entry.source) {
        choices.extend(packs::choices(&library, &section, entry));
    }
    let name = body(shortened(&entry.title(), 60)).bold();
    let place = path.map(|path| caption(printable(&path.to_string_lossy())));
    Dialog::new("Manage a level", 420.0, [name].into_iter().chain(place))
        .with_choices(choices.into_iter().chain([Choice::escape("Cancel")]))
}

/// A free name like the file's, with this ending, in a folder.
fn beside(file: &Path, ending: &str, folder: &Path) -> PathBuf {
    let of_level = || (file.file_stem().unwrap_or_default().to_string_lossy().into_owned(), "ron");
    let (stem, extension) =
        stem_of_pack_file(file).map_or_else(of_level, |it| (it, &pack::ENDING[1..]));
    storage::unused_path(folder, &format!("{stem}{ending}"), extension, |_| false)
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Lists a file as it now is and, if it is a level that is there and not deleted, selects it.
pub(super) fn show(world: &mut World, done: io::Result<()>, file: &Path) -> Result<(), String> {
    let name = printable(&file.file_name().unwrap_or_default().to_string_lossy());
    done.map_err(|error| format!("nothing has changed, as {name} could not be written: {error}"))?;
    world.resource_scope(|world, mut library: Mut<Library>| {
        library.refresh(file, &mut world.resource_mut());
    });
    if storage::exists(file) && !is_deleted(file) && !is_pack_file(file) {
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
    let moves = world.resource_mut::<Menu>().deleted.pop().into_iter().flat_map(|it| it.moves);
    moves.rev().try_for_each(|(from, to)| move_file(world, &to, &beside(&from, "", folder(&from))))
}

/// Moves files to Deleted, as one step to undo.
pub(super) fn delete(world: &mut World, title: String, files: &[PathBuf]) -> Result<(), String> {
    let mut moves = Vec::new();
    let result = files.iter().try_for_each(|from| {
        let to = beside(from, "", &folder(from).join(DELETED));
        select_neighbour(world, &Source::File(from.clone()));
        move_file(world, from, &to).map(|()| moves.push((from.clone(), to)))
    });
    if !moves.is_empty() {
        world.resource_mut::<Menu>().deleted.push(Deletion { title, moves });
    }
    result
}

/// The selection goes to a neighbour, so that the menu stays where it is. A level of a pack keeps
/// its place, where it shows as missing.
fn select_neighbour(world: &mut World, source: &Source) {
    let (library, menu) = (world.resource::<Library>(), world.resource::<Menu>());
    let sections = library.sections();
    let is_in_pack = library.packs.iter().any(|pack| pack.levels.contains(source));
    let place = Place::of(library, &sections, source, None).filter(|_| !is_in_pack);
    let Some(place) = place.filter(|&place| place == menu.place(library, &sections)) else {
        return;
    };
    let before = Place::all(&sections).into_iter().take_while(|&it| it != place).last();
    world.resource_mut::<Menu>().selected = before.map(|it| it.entry(&sections).source.clone());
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
    let (_, entry) = world.resource::<Menu>().selection(library);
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
            let accept = move |world: &mut World, to: PathBuf| {
                move_file(world, &from, &to)?;
                pack_files::follow_move(world, &from, &to)
            };
            ask_for_path("The file's name", &root, &file, accept).apply(world);
        }
        (FileAction::Delete, Some((file, _))) => return delete(world, title, &[file]),
        (FileAction::Restore | FileAction::DeleteForGood, Some((file, _))) => {
            let is_other = |deletion: &Deletion| deletion.moves.iter().all(|(_, to)| *to != file);
            world.resource_mut::<Menu>().deleted.retain(is_other);
            if action == FileAction::Restore {
                return move_file(world, &file, &beside(&file, "", folder(folder(&file))));
            }
            select_neighbour(world, &source);
            return show(world, storage::remove(&file), &file);
        }
    }
    Ok(())
}
