//! The levels that the menu lists, loaded off the frame thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use crate::game::base::{Clock, Folders, Phase, Screen, Waker, Watcher};
use crate::game::drafts::UnsavedCopy;
use crate::game::links::ListLevel;
use crate::game::session::Fingerprint;
use crate::game::ui::texture;
use crate::level::text::printable;
use crate::level::{Level, LoadError, Source, builtin};
use crate::picture::{self, Bitmap};
use crate::storage;

const THUMBNAIL: (usize, usize) = (360, 208);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, start_loading)
        .add_observer(list_opened)
        .add_systems(OnEnter(Screen::Menu), list_drafts)
        .add_systems(Update, take_in_levels.in_set(Phase::Files));
}

pub(super) enum Listing {
    Loading,
    Ready { level: Arc<Level>, fingerprint: Fingerprint, thumbnail: Handle<Image>, size: Vec2 },
    Broken(LoadError),
}

pub(super) struct Entry {
    pub(super) source: Source,
    pub(super) listing: Listing,
}

impl Entry {
    pub(super) fn level(&self) -> Option<&Level> {
        if let Listing::Ready { level, .. } = &self.listing { Some(level) } else { None }
    }

    pub(super) fn title(&self) -> String {
        match (&self.listing, &self.source) {
            (Listing::Ready { level, .. }, _) => level.name().to_owned(),
            (_, Source::File(path)) => {
                printable(&path.file_name().unwrap_or_default().to_string_lossy())
            }
            _ => "…".to_owned(),
        }
    }
}

/// A level with its thumbnail, why it does not load, or `None` if its file has gone.
type Loaded = Option<Result<(Arc<Level>, Bitmap), LoadError>>;

#[derive(Resource)]
pub(super) struct Library {
    folders: Folders,
    built_in: Vec<Entry>,
    /// From the folders, in order of path.
    files: Vec<Entry>,
    /// Named on the command line, and listed so that there is a way back to them.
    opened: Vec<Entry>,
    /// Each level that has unsaved work, as its newest copy has it.
    drafts: Vec<Entry>,
    watcher: Watcher<(Source, Loaded)>,
}

impl Library {
    /// Each heading of the menu with its levels. A file in `./levels` that is named like a built-in
    /// level takes its place, so that in a checkout an edit shows without a rebuild.
    pub(super) fn sections(&self) -> Vec<(&'static str, Vec<&Entry>)> {
        let in_folder = |folder: &Path| {
            let inside = |entry: &&Entry| matches!(&entry.source, Source::File(path) if path.parent() == Some(folder));
            self.files.iter().filter(inside).collect::<Vec<_>>()
        };
        let mut nearby = in_folder(&self.folders.nearby);
        let mut built_in = self.built_in.iter();
        let mut chapters = Vec::new();
        for chapter in builtin::CHAPTERS {
            let shown = chapter.levels.iter().zip(&mut built_in).map(|(level, entry)| {
                let file = self.stand_in(level);
                nearby.extract_if(.., |entry| entry.source == file).next().unwrap_or(entry)
            });
            chapters.push((chapter.title, shown.collect()));
        }
        let own = in_folder(&self.folders.own_levels());
        let unlisted = |entry: &&Entry| {
            !self.files.iter().any(|file| same_source(&file.source, &entry.source))
        };
        let opened = self.opened.iter().filter(unlisted).collect();
        let drafts = self.drafts.iter().filter(|entry| self.is_draft(&entry.source)).collect();
        chapters.extend([
            ("In ./levels", nearby),
            ("Your levels", own),
            ("Opened", opened),
            ("Unsaved work", drafts),
        ]);
        chapters.retain(|(_, entries)| !entries.is_empty());
        chapters
    }

    /// The next level of the menu that loads.
    pub(super) fn after(&self, source: &Source) -> Option<(&Source, &Arc<Level>)> {
        let entries = self.sections().into_iter().flat_map(|(_, entries)| entries);
        let mut later = entries.skip_while(|entry| !self.stands_for(entry, source)).skip(1);
        later.find_map(|entry| match &entry.listing {
            _ if self.is_draft(&entry.source) => None,
            Listing::Ready { level, .. } => Some((&entry.source, level)),
            Listing::Loading | Listing::Broken(_) => None,
        })
    }

    pub(super) fn has_unsaved_work(&self, source: &Source) -> bool {
        self.drafts.iter().any(|entry| same_source(&entry.source, source))
    }

    /// Whether it is listed only for its unsaved work.
    pub(super) fn is_draft(&self, source: &Source) -> bool {
        let mut listed = self.files.iter().chain(&self.opened);
        self.has_unsaved_work(source) && !listed.any(|entry| same_source(&entry.source, source))
    }

    /// The file that takes a built-in level's place, if it exists.
    fn stand_in(&self, level: &builtin::Builtin) -> Source {
        Source::File(self.folders.nearby.join(level.id).with_extension("ron"))
    }

    /// Whether an entry is this source, or the file that has taken its place.
    pub(super) fn stands_for(&self, entry: &Entry, source: &Source) -> bool {
        same_source(&entry.source, source)
            || matches!(source, Source::Builtin(level) if entry.source == self.stand_in(level))
    }
}

fn same_source(a: &Source, b: &Source) -> bool {
    match (a, b) {
        (Source::File(a), Source::File(b)) if a.file_name() == b.file_name() => {
            storage::absolute(a) == storage::absolute(b)
        }
        _ => a == b,
    }
}

fn with_thumbnail(level: Arc<Level>) -> (Arc<Level>, Bitmap) {
    let thumbnail = picture::thumbnail(&level, THUMBNAIL.0, THUMBNAIL.1);
    (level, thumbnail)
}

fn load(source: Source) -> (Source, Loaded) {
    let gone = matches!(&source, Source::File(path) if !storage::is_file(path));
    let loaded = (!gone).then(|| source.load().map(Arc::new).map(with_thumbnail));
    (source, loaded)
}

/// Hidden files are left out: they are editors' locks and backups.
fn level_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    storage::files_in(folder)
        .into_iter()
        .filter(move |path| !path.file_name().is_some_and(is_hidden))
        .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron")))
}

fn start_loading(mut commands: Commands, folders: Res<Folders>, waker: Res<Waker>) {
    let sources = || builtin::all().map(Source::Builtin);
    let watched = [folders.own_levels(), folders.nearby.clone()];
    let list = move || watched.iter().flat_map(|folder| level_files(folder)).collect();
    commands.insert_resource(Library {
        folders: folders.clone(),
        built_in: sources().map(|source| Entry { source, listing: Listing::Loading }).collect(),
        files: Vec::new(),
        opened: Vec::new(),
        drafts: Vec::new(),
        watcher: Watcher::start(waker.clone(), sources().map(load), list, |path| {
            load(Source::File(path))
        }),
    });
}

fn ready((level, bitmap): (Arc<Level>, Bitmap), images: &mut Assets<Image>) -> Listing {
    let size = Vec2::new(bitmap.width as f32, bitmap.height as f32);
    Listing::Ready {
        fingerprint: Fingerprint::of(&level),
        level,
        thumbnail: images.add(texture(&bitmap)),
        size,
    }
}

fn take_in_levels(
    mut library: ResMut<Library>,
    mut images: ResMut<Assets<Image>>,
    mut clock: ResMut<Clock>,
) {
    for (source, loaded) in library.watcher.changes() {
        clock.stay_awake();
        library.files.retain(|entry| entry.source != source);
        let Some(loaded) = loaded else { continue };
        let listing = loaded.map_or_else(Listing::Broken, |level| ready(level, &mut images));
        if let Source::File(path) = &source {
            let earlier =
                |entry: &Entry| matches!(&entry.source, Source::File(other) if other < path);
            let index = library.files.partition_point(earlier);
            library.files.insert(index, Entry { source, listing });
        } else if let Some(entry) = library.built_in.iter_mut().find(|entry| entry.source == source)
        {
            entry.listing = listing;
        }
    }
}

fn list_drafts(mut library: ResMut<Library>, mut images: ResMut<Assets<Image>>) {
    library.drafts.clear();
    for copy in UnsavedCopy::all(&library.folders) {
        let source = Source::File(copy.path.clone());
        if !library.has_unsaved_work(&source)
            && let Some(document) = copy.document()
        {
            let listing = ready(with_thumbnail(document.level().clone()), &mut images);
            library.drafts.push(Entry { source, listing });
        }
    }
}

/// Lists a level from outside the folders, in place of what was listed for it before.
fn list_opened(
    listed: On<ListLevel>,
    mut library: ResMut<Library>,
    mut images: ResMut<Assets<Image>>,
) {
    let ListLevel(source, level) = listed.event();
    let folders =
        [library.folders.nearby.clone(), library.folders.own_levels(), library.folders.endless()];
    let is_reachable = match source {
        Source::Builtin(_) => true,
        Source::File(path) => folders.iter().any(|folder| path.parent() == Some(folder)),
        Source::StandardInput | Source::Text(_) => false,
    };
    let listing = match level {
        Ok(_) if is_reachable => return,
        Ok(level) => ready(with_thumbnail(level.clone()), &mut images),
        Err(error) => Listing::Broken(error.clone()),
    };
    library.opened.retain(|entry| !same_source(&entry.source, source));
    library.opened.push(Entry { source: source.clone(), listing });
}
