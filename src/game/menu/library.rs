//! The levels that the menu lists, loaded off the frame thread.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use web_time::SystemTime;

use crate::game::base::{Clock, Folders, Phase, Screen, Waker, Watcher, is_deleted};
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
    /// When its file was last written.
    pub(super) written: Option<SystemTime>,
}

impl Entry {
    fn new(source: Source, listing: Listing) -> Self {
        let mut entry = Self { source, listing, written: None };
        entry.written = entry.path().and_then(storage::written);
        entry
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }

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
    pub(super) folders: Folders,
    built_in: Vec<Entry>,
    /// From the folders, in natural order.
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
    pub(super) fn sections(&self) -> Vec<(String, Vec<&Entry>)> {
        let (deleted, mut files): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|entry| entry.path().is_some_and(is_deleted));
        let mut built_in = self.built_in.iter();
        let mut sections = Vec::new();
        for chapter in builtin::CHAPTERS {
            let shown = chapter.levels.iter().zip(&mut built_in).map(|(level, entry)| {
                let file = self.stand_in(level);
                files.extract_if(.., |entry| entry.source == file).next().unwrap_or(entry)
            });
            sections.push((chapter.title.to_owned(), shown.collect()));
        }
        let roots = [
            ("In ./levels", self.folders.nearby.clone()),
            ("Your levels", self.folders.own_levels()),
        ];
        for (title, root) in roots {
            let inside: Vec<_> =
                files.extract_if(.., |entry| folder_of(entry).starts_with(&root)).collect();
            for folder in inside.chunk_by(|a, b| folder_of(a) == folder_of(b)) {
                let names = folder_of(folder[0]).strip_prefix(&root).into_iter().flatten();
                let names = names.map(|name| format!(" / {}", printable(&name.to_string_lossy())));
                sections.push((title.to_owned() + &names.collect::<String>(), folder.to_vec()));
            }
        }
        let unlisted = |entry: &&Entry| {
            !self.files.iter().any(|file| same_source(&file.source, &entry.source))
        };
        let opened = self.opened.iter().filter(unlisted).collect();
        let drafts = self.drafts.iter().filter(|entry| self.is_draft(&entry.source)).collect();
        let rest = [("Opened", opened), ("Unsaved work", drafts), ("Deleted", deleted)];
        sections.extend(rest.map(|(title, entries)| (title.to_owned(), entries)));
        sections.retain(|(_, entries)| !entries.is_empty());
        sections
    }

    pub(super) fn entry(&self, source: &Source) -> Option<&Entry> {
        self.sections().into_iter().flat_map(|(_, entries)| entries).find(|it| it.source == *source)
    }

    /// The listed folder that a file is in or under, unless it stands in for a built-in level.
    pub(super) fn root_of(&self, path: &Path) -> Option<std::path::PathBuf> {
        let source = Source::File(path.to_owned());
        let roots = [self.folders.own_levels(), self.folders.nearby.clone()];
        let root = roots.into_iter().find(|root| path.starts_with(root));
        root.filter(|_| builtin::all().all(|level| self.stand_in(level) != source))
    }

    /// Takes in a change to a file at once, ahead of the watcher.
    pub(super) fn refresh(&mut self, path: &Path, images: &mut Assets<Image>) {
        let source = Source::File(path.to_owned());
        self.opened.retain(|entry| !same_source(&entry.source, &source) || storage::exists(path));
        self.take_in(load(source), images);
    }

    fn take_in(&mut self, (source, loaded): (Source, Loaded), images: &mut Assets<Image>) {
        self.files.retain(|entry| entry.source != source);
        let Some(loaded) = loaded else { return };
        let entry =
            Entry::new(source, loaded.map_or_else(Listing::Broken, |level| ready(level, images)));
        let old =
            self.built_in.iter_mut().chain(&mut self.opened).find(|it| it.source == entry.source);
        match (old, entry.path()) {
            (Some(old), _) if entry.path().is_none_or(|path| !self.folders.lists(path)) => {
                *old = entry;
            }
            (_, Some(path)) => {
                let is_earlier =
                    |it: &Entry| it.path().is_some_and(|it| natural_order(it, path).is_lt());
                self.files.insert(self.files.partition_point(is_earlier), entry);
            }
            _ => {}
        }
    }

    /// The next level of the menu that loads.
    pub(super) fn after(&self, source: &Source) -> Option<(&Source, &Arc<Level>)> {
        let entries = self.sections().into_iter().flat_map(|(_, entries)| entries);
        let mut later = entries.skip_while(|entry| !self.stands_for(entry, source)).skip(1);
        later.find_map(|entry| match &entry.listing {
            _ if self.is_draft(&entry.source) || entry.path().is_some_and(is_deleted) => None,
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

fn folder_of(entry: &Entry) -> &Path {
    entry.path().and_then(Path::parent).unwrap_or(Path::new(""))
}

/// `2.ron` comes before `10.ron`, and a folder's own files before its subfolders.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    fn names<'a>(
        a: impl Iterator<Item = &'a OsStr>,
        mut b: impl Iterator<Item = &'a OsStr>,
    ) -> Ordering {
        for a in a {
            let Some(b) = b.next() else { return Ordering::Greater };
            let order = natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy());
            if a != b {
                return order.then(a.cmp(b));
            }
        }
        if b.next().is_some() { Ordering::Less } else { Ordering::Equal }
    }
    names(a.parent().into_iter().flatten(), b.parent().into_iter().flatten())
        .then_with(|| names(a.file_stem().into_iter(), b.file_stem().into_iter()))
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

fn start_loading(mut commands: Commands, folders: Res<Folders>, waker: Res<Waker>) {
    let sources = || builtin::all().map(Source::Builtin);
    let watched = folders.clone();
    let list = move || watched.level_files().collect();
    commands.insert_resource(Library {
        folders: folders.clone(),
        built_in: sources().map(|source| Entry::new(source, Listing::Loading)).collect(),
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
    for change in library.watcher.changes() {
        clock.stay_awake();
        library.take_in(change, &mut images);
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
            library.drafts.push(Entry::new(source, listing));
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
    let folders = &library.folders;
    let is_reachable = match source {
        Source::Builtin(_) => true,
        Source::File(path) => folders.lists(path) || path.starts_with(folders.endless()),
        Source::StandardInput | Source::Text(_) => false,
    };
    let listing = match level {
        Ok(_) if is_reachable => return,
        Ok(level) => ready(with_thumbnail(level.clone()), &mut images),
        Err(error) => Listing::Broken(error.clone()),
    };
    library.opened.retain(|entry| !same_source(&entry.source, source));
    library.opened.push(Entry::new(source.clone(), listing));
}
