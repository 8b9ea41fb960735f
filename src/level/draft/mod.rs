//! A level being edited: the changes that can be made to it, and how they reach its file.

mod area;
mod document;
mod edit;
mod rewrite;
mod syntax;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use area::Area;
pub(crate) use document::Document;
pub(crate) use edit::Edit;

use super::{Level, LevelFile};

/// The oldest steps are forgotten beyond about this much memory, which only a huge map reaches.
const UNDO_BYTES: usize = 256 << 20;

/// A level file that is valid after every edit, with undo and redo.
pub(crate) struct Draft {
    file: Arc<LevelFile>,
    level: Arc<Level>,
    undo: VecDeque<Arc<LevelFile>>,
    redo: Vec<Arc<LevelFile>>,
    /// Whether the next edit is part of the last step, as the cells of one brush stroke are.
    mid_step: bool,
    /// What a level with no name is called.
    default_name: String,
}

impl Draft {
    pub(crate) fn new(document: &Document) -> Self {
        Self {
            file: document.file().clone(),
            level: document.level().clone(),
            undo: VecDeque::new(),
            redo: Vec::new(),
            mid_step: false,
            default_name: document.default_name().to_owned(),
        }
    }

    pub(crate) fn file(&self) -> &Arc<LevelFile> {
        &self.file
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Makes an edit, or says why the level would not be valid after it.
    pub(crate) fn apply(&mut self, edit: &Edit) -> Result<(), String> {
        self.replace(Arc::new(edit.applied(&self.file, &self.level)?))
    }

    /// The file as an edit would leave it, if it is allowed. The draft stays as it is.
    #[cfg(feature = "game")]
    pub(crate) fn preview(&self, edit: &Edit) -> Option<LevelFile> {
        edit.applied(&self.file, &self.level).ok().filter(|file| file.compile().is_ok())
    }

    /// Takes another version of the level, as an edit that can be undone.
    pub(crate) fn replace(&mut self, file: Arc<LevelFile>) -> Result<(), String> {
        if file == self.file {
            return Ok(());
        }
        let before = self.show(file)?;
        self.redo.clear();
        if !std::mem::replace(&mut self.mid_step, true) {
            self.undo.push_back(before);
        }
        let lists = self.file.danger.len() + self.file.death.len() + self.file.ghosts.len();
        let map = if self.file.map.is_some() { self.level.size().area() } else { 0 };
        let most_steps = (UNDO_BYTES / (map + 40 * lists + 1)).max(8);
        self.undo.drain(..self.undo.len().saturating_sub(most_steps));
        Ok(())
    }

    /// Makes the edits since the last call one step to undo.
    pub(crate) fn end_step(&mut self) {
        self.mid_step = false;
    }

    /// Whether there was anything to undo.
    pub(crate) fn undo(&mut self) -> bool {
        self.end_step();
        let undone = self.undo.pop_back().and_then(|file| self.show(file).ok());
        undone.map(|file| self.redo.push(file)).is_some()
    }

    /// Whether there was anything to redo.
    pub(crate) fn redo(&mut self) -> bool {
        self.end_step();
        let redone = self.redo.pop().and_then(|file| self.show(file).ok());
        redone.map(|file| self.undo.push_back(file)).is_some()
    }

    /// Gives back the file that it replaces.
    fn show(&mut self, file: Arc<LevelFile>) -> Result<Arc<LevelFile>, String> {
        let mut level = file.compile().map_err(|mistakes| mistakes[0].message.clone())?;
        if file.name.is_none() {
            level.name.clone_from(&self.default_name);
        }
        self.level = Arc::new(level);
        Ok(std::mem::replace(&mut self.file, file))
    }
}

#[cfg(test)]
mod tests;
