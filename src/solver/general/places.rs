//! What the search remembers, to drop a label that another one dominates.
//!
//! A *place* is a cell with the keys held. Each place that is reached gets a *row*, whose entry `j`
//! is the fewest turns of any label there that is sure to be no worse than one with `j` jumps left.

use std::ops::RangeInclusive;

use crate::solver::meter::{bytes_of, make_room};

/// The row of every place that has none yet. It dominates nothing.
pub(super) const NO_ROW: u32 = 0;

pub(super) struct Places {
    /// The rows, end to end.
    words: Vec<u32>,
    row_length: usize,
    /// For each set of keys met so far, the row of each grid index.
    by_cell: Vec<Vec<u32>>,
    cells: usize,
}

impl Places {
    pub(super) fn new(cells: usize, jumps: u8) -> Self {
        let row_length = usize::from(jumps) + 1;
        let words = vec![u32::MAX; row_length];
        Self { words, row_length, by_cell: Vec::new(), cells }
    }

    /// The rows of the cells, for a player with these keys.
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
            *row = self.words.len() as u32;
            make_room(&mut self.words, self.row_length);
            self.words.resize(self.words.len() + self.row_length, u32::MAX);
        }
        *row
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
        bytes_of(&self.words) + self.by_cell.iter().map(bytes_of).sum::<usize>()
    }
}
