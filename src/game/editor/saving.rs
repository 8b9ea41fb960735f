//! The draft and its file: saving, outside edits and the recovery copy.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::fields::Field;
use super::questions::Question;
use super::{Editor, Message};
use crate::game::base::{Clock, Folders, Waker, Watcher};
use crate::game::drafts::{Home, Original, Recovery, UnsavedWork, unused_own_path};
use crate::game::ui::Dialogs;
use crate::level::draft::{Document, Draft};
use crate::level::text::printable;
use crate::level::{LevelFile, LoadError};
use crate::storage;

pub(super) struct OpenFile {
    pub(super) path: PathBuf,
    /// What the file last held, or the text that it will start from.
    pub(super) saved: Document,
    pub(super) exists: bool,
    /// Why the file, as it is saved now, does not load.
    pub(super) broken: Option<LoadError>,
    pub(super) recovery: Recovery,
    /// The draft and the base that the recovery copy was last brought into line with.
    kept: Option<(Arc<LevelFile>, Arc<LevelFile>)>,
    watcher: Watcher<()>,
    folders: Folders,
    waker: Waker,
}

impl OpenFile {
    pub(super) fn new(original: &Original, folders: &Folders, waker: &Waker) -> Self {
        let path = match &original.home {
            Home::Existing(path) | Home::Missing(path) => path.clone(),
            Home::Own(stem) => unused_own_path(folders, stem),
        };
        let watched = path.clone();
        Self {
            saved: original.document.clone(),
            exists: matches!(original.home, Home::Existing(_)),
            broken: None,
            recovery: Recovery::new(&folders.drafts(), &path),
            kept: None,
            watcher: Watcher::start(
                waker.clone(),
                std::iter::empty(),
                move || vec![watched.clone()],
                drop,
            ),
            folders: folders.clone(),
            waker: waker.clone(),
            path,
        }
    }
}

impl Editor {
    /// Brings back unsaved work from an earlier run. Undo leads to the file as it is.
    pub(super) fn recover(&mut self) {
        match self.file.recovery.read() {
            Ok(None) => {}
            Ok(Some(recovered)) => {
                if !self.file.exists
                    && let Ok(base) = Document::new(recovered.base.as_bytes(), &self.file.path)
                {
                    (self.draft, self.file.saved) = (Draft::new(&base), base);
                }
                self.take(&recovered.draft);
                if self.has_unsaved_work() {
                    self.message = Some(Message::Done(
                        "Your unsaved work is back. Undo to drop it.".to_owned(),
                    ));
                    self.question =
                        (recovered.base != self.file.saved.text()).then_some(Question::Conflict);
                }
            }
            Err(message) => self.message = Some(Message::Refused(message)),
        }
    }

    pub(super) fn take(&mut self, document: &Document) {
        self.tools.cancel();
        self.draft.end_step();
        // A document is valid, so this cannot be refused.
        self.draft.replace(document.file().clone()).ok();
        self.draft.end_step();
    }

    /// Takes in whatever has happened to the file.
    fn look_at_file(&mut self) {
        let found = Document::open(&self.file.path);
        self.file.broken = found.as_ref().err().cloned();
        self.file.exists = !matches!(found, Ok(None));
        let Ok(Some(document)) = found else { return };
        let had_work = self.has_unsaved_work();
        let before = std::mem::replace(&mut self.file.saved, document.clone());
        if before.file() == document.file() || !self.has_unsaved_work() {
            return;
        }
        if had_work {
            self.question = Some(Question::Conflict);
        } else {
            self.take(&document);
            self.message = Some(Message::Done("Reloaded from the saved file.".to_owned()));
        }
    }

    /// Whether it was saved.
    pub(super) fn save(&mut self) -> bool {
        self.look_at_file();
        if self.question == Some(Question::Conflict) {
            return false;
        }
        let written = match self.file.broken {
            Some(_) => Err("the file was changed elsewhere and cannot be read now".to_owned()),
            None => self.write(&self.file.path),
        };
        let saved = written.is_ok();
        self.message = Some(match written {
            Ok(document) => {
                (self.file.saved, self.file.exists) = (document, true);
                Message::Done("Saved.".to_owned())
            }
            Err(why) => Message::SaveFailed(why),
        });
        saved
    }

    /// Saves in the user's own folder, and goes on editing that copy.
    pub(super) fn save_copy(&mut self) {
        let OpenFile { path, folders, waker, recovery, .. } = &self.file;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let path = unused_own_path(folders, &format!("{stem}-copy"));
        self.message = Some(match self.write(&path) {
            Ok(document) => {
                recovery.discard();
                let message = format!("Saved as {}.", printable(&path.to_string_lossy()));
                self.file = OpenFile::new(
                    &Original { document, home: Home::Existing(path) },
                    folders,
                    waker,
                );
                Message::Done(message)
            }
            Err(why) => Message::SaveFailed(why),
        });
    }

    fn write(&self, path: &std::path::Path) -> Result<Document, String> {
        let bytes = self.file.saved.bytes_for(self.draft.file());
        // Read back first, so that no file is ever written that would not open.
        let document =
            Document::new(&bytes, path).map_err(|error| error.diagnostics()[0].message.clone())?;
        storage::write_atomically(path, &bytes).map_err(|error| error.to_string())?;
        Ok(document)
    }
}

/// It waits while the designer is being asked something.
pub(super) fn follow_file(
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    dialogs: Res<Dialogs>,
    mut clock: ResMut<Clock>,
) {
    if editor.question.is_none()
        && !dialogs.contains::<Field>()
        && !editor.file.watcher.changes().is_empty()
    {
        clock.stay_awake();
        editor.look_at_file();
        editor.ask(&mut commands);
    }
}

/// An open conflict keeps the old record, so that it is asked about again after a crash.
pub(super) fn keep_recovery_copy(mut editor: ResMut<Editor>, mut unsaved: ResMut<UnsavedWork>) {
    let Editor { draft, file, tools, question, .. } = &*editor;
    let now = (draft.file().clone(), file.saved.file().clone());
    let current = file
        .kept
        .as_ref()
        .is_some_and(|kept| Arc::ptr_eq(&kept.0, &now.0) && Arc::ptr_eq(&kept.1, &now.1));
    if current || tools.is_mid_stroke() || *question == Some(Question::Conflict) {
        return;
    }
    let kept = if editor.has_unsaved_work() {
        file.recovery.write(file.saved.text(), file.saved.text_for(draft.file()))
    } else {
        file.recovery.discard();
        Ok(())
    };
    (editor.file.kept, unsaved.is_only_copy) = (Some(now), kept.is_err());
    if let Err(error) = kept {
        let warning = format!("no recovery copy could be kept ({error}), so save soon");
        editor.message = Some(Message::Refused(warning));
    }
}
