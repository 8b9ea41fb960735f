//! What the search remembers, to drop a label that another one dominates.
//!
//! A *place* is a state without its jumps and score: the cell, the keys, the patrols' phase and the
//! stalkers' cells. Each place that is reached gets a *row*, whose entry `j` is the fewest turns of
//! any label there that is sure to be no worse than a label with `j` jumps left.

use std::ops::RangeInclusive;

use hashbrown::HashTable;

use super::ghosts::Pack;
use crate::solver::meter::{bytes_of, make_room};

/// The row of every place that has none yet. It dominates nothing.
pub(super) const NO_ROW: u32 = 0;

/// The words of a place's name before its stalkers: cell and keys, then phase.
pub(super) const NAME_HEAD: usize = 2;

pub(super) struct Places {
    /// The rows. With moving ghosts, each comes just after the name of its place.
    words: Vec<u32>,
    row_length: usize,
    /// With no moving ghosts: for each set of keys met so far, the row of each grid index.
    by_cell: Vec<Vec<u32>>,
    cells: usize,
    by_name: HashTable<u32>,
}

impl Places {
    pub(super) fn new(cells: usize, jumps: u8) -> Self {
        let row_length = usize::from(jumps) + 1;
        let words = vec![u32::MAX; row_length];
        Self { words, row_length, by_cell: Vec::new(), cells, by_name: HashTable::new() }
    }

    /// The rows of the cells, for a player with these keys and no moving ghosts.
    #[inline]
    pub(super) fn plane(&self, keys: u8) -> Option<&[u32]> {
        self.by_cell.get(usize::from(keys)).map(Vec::as_slice).filter(|plane| !plane.is_empty())
    }

    pub(super) fn add_plane(&mut self, keys: u8) {
        self.by_cell.resize(self.by_cell.len().max(usize::from(keys) + 1), Vec::new());
        self.by_cell[usize::from(keys)] = vec![NO_ROW; self.cells];
    }

    #[inline]
    pub(super) fn row_of_cell(&mut self, at: usize, keys: u8) -> u32 {
        let row = &mut self.by_cell[usize::from(keys)][at];
        if *row == NO_ROW {
            *row = add_row(&mut self.words, &[], self.row_length);
        }
        *row
    }

    pub(super) fn row_of_name(&mut self, name: &[u32]) -> u32 {
        let words = &self.words;
        let name_of = |&row: &u32| &words[row as usize - name.len()..row as usize];
        let entry = self.by_name.entry(
            hash(name),
            |row| name_of(row).iter().eq(name),
            |row| hash(name_of(row)),
        );
        *entry.or_insert_with(|| add_row(&mut self.words, name, self.row_length)).get()
    }

    pub(super) fn stalkers(&self, row: u32, count: usize) -> Pack {
        let cells = &self.words[row as usize - count..row as usize];
        std::array::from_fn(|index| cells.get(index).copied().unwrap_or(0))
    }

    #[inline]
    pub(super) fn fewest_turns(&self, row: u32, jumps: usize) -> u32 {
        self.words[row as usize + jumps]
    }

    #[inline]
    pub(super) fn record(&mut self, row: u32, jumps: RangeInclusive<u8>, turns: u32) {
        let row = &mut self.words[row as usize..];
        let entries = &mut row[usize::from(*jumps.start())..=usize::from(*jumps.end())];
        for entry in entries.iter_mut().rev().take_while(|entry| **entry > turns) {
            *entry = turns;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // While a hash table grows, the old one and one twice its size both exist.
        let about_to_grow = self.by_name.len() + self.by_name.len() / 16 > self.by_name.capacity();
        let names = self.by_name.allocation_size() * if about_to_grow { 3 } else { 1 };
        bytes_of(&self.words) + names + self.by_cell.iter().map(bytes_of).sum::<usize>()
    }
}

fn add_row(words: &mut Vec<u32>, name: &[u32], length: usize) -> u32 {
    make_room(words, name.len() + length);
    words.extend_from_slice(name);
    let row = words.len();
    words.resize(row + length, u32::MAX);
    row as u32
}

fn hash(name: &[u32]) -> u64 {
    let mix = |hash: u64, &word: &u32| {
        (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let hash = name.iter().fold(0, mix);
    hash ^ hash >> 32
}
