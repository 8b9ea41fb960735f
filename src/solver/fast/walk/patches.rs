//! The board as patches of 8 x 8 cells, each set of cells in a patch being one word. A patch is
//! read from the level only when the search first touches it.

use super::STEPS;
use crate::level::{Cell, Level, Tile};
use crate::rules::Move;
use crate::solver::meter::{bytes_of, make_room};

/// Bit `8 * column + row` is a cell, so a column is a byte.
const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

/// Where cells get to by one of the four steps, within their patch.
#[inline]
pub(super) fn within(cells: u64, step: usize) -> u64 {
    [(cells & !TOP_ROW) >> 1, (cells & !BOTTOM_ROW) << 1, cells >> 8, cells << 8][step]
}

/// Where cells get to by one of the four steps, in the next patch that way.
#[inline]
pub(super) fn beyond(cells: u64, step: usize) -> u64 {
    [(cells & TOP_ROW) << 7, (cells & BOTTOM_ROW) >> 7, cells << 56, cells >> 56][step]
}

pub(super) fn bit(cell: Cell) -> u64 {
    1 << (cell.x % 8 * 8 + cell.y % 8)
}

#[derive(Clone, Default)]
pub(super) struct Patch {
    /// Its place in the directory.
    slot: u32,
    /// The cells that the player may enter and the search has not reached.
    pub(super) unvisited: u64,
    pub(super) danger: u64,
    /// For each step, the cells from which it leads nearer to the exit.
    pub(super) towards: [u64; 4],
    /// The low and the high bit of the step by which each cell was reached.
    came_by: [u64; 2],
    /// Cells of the present wave that have yet to step towards the exit, and away from it.
    pub(super) fresh: u64,
    pub(super) settled: u64,
}

impl Patch {
    /// Marks those of the cells that are unvisited as reached by this step, and gives them.
    #[inline]
    pub(super) fn claim(&mut self, cells: u64, step: usize) -> u64 {
        let new = cells & self.unvisited;
        self.unvisited ^= new;
        self.came_by[0] |= if step & 1 == 0 { 0 } else { new };
        self.came_by[1] |= if step & 2 == 0 { 0 } else { new };
        new
    }
}

pub(super) struct Patches<'a> {
    level: &'a Level,
    exit: Cell,
    /// For each patch, and a border of them, its index in `read`; or 0 if it has not been read.
    directory: Vec<u32>,
    stride: u32,
    pub(super) read: Vec<Patch>,
}

impl<'a> Patches<'a> {
    pub(super) fn new(level: &'a Level, exit: Cell) -> Self {
        let count = |cells: u16| usize::from(cells.div_ceil(8)) + 2;
        let (across, down) = (count(level.size().width), count(level.size().height));
        let mut read = Vec::with_capacity(2 * (across + down));
        read.push(Patch::default());
        Self { level, exit, directory: vec![0; across * down], stride: across as u32, read }
    }

    fn slot(&self, cell: Cell) -> u32 {
        (u32::from(cell.y / 8) + 1) * self.stride + u32::from(cell.x / 8) + 1
    }

    pub(super) fn holding(&mut self, cell: Cell) -> usize {
        self.at(self.slot(cell))
    }

    #[inline]
    pub(super) fn next_to(&mut self, patch: usize, step: usize) -> usize {
        self.at(self.slot_beside(self.read[patch].slot, step))
    }

    #[inline]
    fn slot_beside(&self, slot: u32, step: usize) -> u32 {
        [slot - self.stride, slot + self.stride, slot - 1, slot + 1][step]
    }

    #[inline]
    fn at(&mut self, slot: u32) -> usize {
        match self.directory[slot as usize] {
            0 => self.read_patch(slot),
            index => index as usize,
        }
    }

    #[inline(never)]
    fn read_patch(&mut self, slot: u32) -> usize {
        // The border's first cell wraps round to one that is off the board, too.
        let first = |patches: u32| (8 * patches as u16).wrapping_sub(8);
        let corner = Cell::new(first(slot % self.stride), first(slot / self.stride));
        let mut patch = Patch { slot, ..Patch::default() };
        if self.level.size().contains(corner) {
            for (row, tiles) in self.level.eight_by_eight(corner).into_iter().enumerate() {
                patch.unvisited |= ((!tiles / u64::from(Tile::BARRED)) & TOP_ROW) << row;
                patch.danger |= ((tiles / u64::from(Tile::DANGER)) & TOP_ROW) << row;
            }
            let low_bits = |count: u16| 1_u64.unbounded_shl(count.into()).wrapping_sub(1);
            let above = |y: u16| low_bits(y.saturating_sub(corner.y).min(8)) * TOP_ROW;
            let left_of = |x: u16| low_bits(8 * x.saturating_sub(corner.x));
            let Cell { x, y } = self.exit;
            patch.towards = [!above(y + 1), above(y), !left_of(x + 1), left_of(x)];
        }
        self.directory[slot as usize] = self.read.len() as u32;
        make_room(&mut self.read, 1);
        self.read.push(patch);
        self.read.len() - 1
    }

    /// The last `length` steps that led to a cell.
    pub(super) fn route_to(&self, cell: Cell, length: u32) -> Vec<Move> {
        let came_by = |slot: u32| self.read[self.directory[slot as usize] as usize].came_by;
        let (mut slot, mut at) = (self.slot(cell), bit(cell));
        let mut steps = came_by(slot);
        let mut moves = vec![Move::Wait; length as usize];
        for mv in moves.iter_mut().rev() {
            let came_by_bits = steps.map(|cells| cells & at != 0);
            let mut go_back = |step: usize| {
                *mv = STEPS[step];
                if within(at, step ^ 1) == 0 {
                    slot = self.slot_beside(slot, step ^ 1);
                    (at, steps) = (beyond(at, step ^ 1), came_by(slot));
                } else {
                    at = within(at, step ^ 1);
                }
            };
            match came_by_bits {
                [false, false] => go_back(0),
                [true, false] => go_back(1),
                [false, true] => go_back(2),
                [true, true] => go_back(3),
            }
        }
        moves
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.directory) + bytes_of(&self.read)
    }
}
