//! The labels that a search has kept, in the order in which it queued them.

use crate::level::{Cell, Level};
use crate::rules::{KeySet, Outcome, Score, State};

/// A label's place in [`Labels`].
pub(super) type Id = u32;

/// The label of the start, which is its own parent.
pub(super) const START: Id = 0;

/// One way of reaching a state. It is kept to 20 bytes, since a search holds millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Label {
    pub(crate) cell: Cell,
    pub(crate) score: Score,
    pub(crate) jumps_left: u8,
    pub(crate) keys: KeySet,
    pub(super) parent: Id,
    /// A*'s guess at the turns still needed; 0 in other searches.
    pub(super) guess: u16,
}

impl Label {
    pub(super) fn new(state: &State, parent: Id) -> Self {
        let State { player: cell, score, jumps_left, keys, .. } = *state;
        Self { cell, score, jumps_left, keys, parent, guess: 0 }
    }
}

#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Labels {
    pub(super) all: Vec<Label>,
    /// Where the stalkers stand, for each label in turn.
    stalkers: Vec<Cell>,
    start: State,
}

impl Labels {
    pub(super) fn new(start: State, capacity: usize) -> Self {
        Self { all: Vec::with_capacity(capacity), stalkers: Vec::new(), start }
    }

    pub(super) fn push(&mut self, label: Label, stalkers: &[Cell]) -> Id {
        self.all.push(label);
        self.stalkers.extend_from_slice(stalkers);
        self.all.len() as Id - 1
    }

    pub(super) fn get(&self, id: Id) -> &Label {
        &self.all[id as usize]
    }

    pub(super) fn stalkers(&self, id: Id) -> &[Cell] {
        let count = self.start.stalkers().len();
        &self.stalkers[id as usize * count..][..count]
    }

    /// The game as the search believes it to stand at a label.
    pub(super) fn state(&self, level: &Level, id: Id) -> State {
        if id == START {
            return self.start;
        }
        let (label, stalkers, mut state) = (self.get(id), self.stalkers(id), self.start);
        (state.player, state.score, state.keys) = (label.cell, label.score, label.keys);
        (state.jumps_left, state.ghost_turns) = (label.jumps_left, label.score.turns);
        state.stalkers[..stalkers.len()].copy_from_slice(stalkers);
        state.outcome = if level.is_exit(label.cell) { Outcome::Escaped } else { Outcome::Playing };
        state
    }

    /// The cells from the start to a label, one a turn.
    pub(super) fn route(&self, id: Id) -> Vec<Cell> {
        let parent = |&id: &Id| (id != START).then(|| self.get(id).parent);
        let ids = std::iter::successors(Some(id), parent);
        let mut cells: Vec<Cell> = ids.map(|id| self.get(id).cell).collect();
        cells.reverse();
        cells
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + size_of_val(&self.stalkers[..])
    }

    /// Keeps the first labels, and frees the memory of the rest.
    #[cfg(any(test, feature = "game", target_family = "wasm"))]
    pub(super) fn truncate(&mut self, count: usize) {
        self.all.truncate(count);
        self.all.shrink_to_fit();
        self.stalkers.truncate(count * self.start.stalkers().len());
        self.stalkers.shrink_to_fit();
    }
}
