//! The board as patches of 8 x 8 cells, each set of cells in a patch being one word. A patch is
//! read from the level only when the search first touches it.

use super::Walker;
use crate::level::{Cell, Level};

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

#[inline]
pub(super) fn bit(cell: Cell) -> u64 {
    1 << (cell.x % 8 * 8 + cell.y % 8)
}

/// A patch's row in the high half and its column in the low, counted from a border of patches.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot(u32);

impl Slot {
    #[inline]
    fn of(cell: Cell) -> Self {
        Self(u32::from(cell.y / 8 + 1) << 16 | u32::from(cell.x / 8 + 1))
    }

    #[inline]
    fn beside(self, step: usize) -> Self {
        Self(self.0.wrapping_add_signed([-1 << 16, 1 << 16, -1, 1][step]))
    }

    #[inline]
    fn column_and_row(self) -> (usize, usize) {
        (usize::from(self.0 as u16), (self.0 >> 16) as usize)
    }

    /// The top left cell. In the border it is off the board, if need be by wrapping round.
    pub(super) fn corner(self) -> Cell {
        let first = |patches: usize| (8 * patches as u16).wrapping_sub(8);
        let (column, row) = self.column_and_row();
        Cell::new(first(column), first(row))
    }
}

#[derive(Clone, Default)]
pub(super) struct Patch {
    pub(super) slot: Slot,
    /// The cells that the walker may enter and the search has not reached.
    pub(super) unvisited: u64,
    /// The cells whose tile has the flag at which the search pauses.
    pub(super) flagged: u64,
    /// For each step, the cells from which it leads nearer to the target.
    pub(super) towards: [u64; 4],
    /// The low and the high bit of the step by which each cell was reached.
    came_by: [u64; 2],
    /// Cells that have been reached and have yet to step at all.
    pub(super) fresh: u64,
    /// Cells that have stepped towards the target but not away. With no target, all that were fresh.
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
    walker: Walker,
    flag: u8,
    target: Option<Cell>,
    /// Where each row of patches begins in `directory`. Untouched rows share the first, which stays
    /// empty, so a short search on a vast board has little to set up.
    rows: Vec<u32>,
    /// For each patch, its index in `read`; or 0 if it has not been read.
    directory: Vec<u32>,
    row_length: usize,
    /// The first is a blank.
    pub(super) read: Vec<Patch>,
}

impl<'a> Patches<'a> {
    pub(super) fn new(level: &'a Level, walker: Walker, flag: u8, target: Option<Cell>) -> Self {
        let count = |cells: u16| usize::from(cells.div_ceil(8)) + 2;
        let (row_length, rows) = (count(level.size().width), count(level.size().height));
        let mut read = Vec::with_capacity(2 * (row_length + rows));
        read.push(Patch::default());
        let (rows, directory) = (vec![0; rows], vec![0; row_length]);
        Self { level, walker, flag, target, rows, directory, row_length, read }
    }

    #[inline]
    pub(super) fn holding(&mut self, cell: Cell) -> usize {
        self.at(Slot::of(cell))
    }

    #[inline]
    pub(super) fn next_to(&mut self, patch: usize, step: usize) -> usize {
        self.at(self.read[patch].slot.beside(step))
    }

    /// The index of a patch, or of the blank if it has not been read.
    #[inline]
    pub(super) fn find(&self, slot: Slot) -> usize {
        let (column, row) = slot.column_and_row();
        self.directory[self.rows[row] as usize + column] as usize
    }

    #[inline]
    fn at(&mut self, slot: Slot) -> usize {
        match self.find(slot) {
            0 => self.read_patch(slot),
            index => index,
        }
    }

    #[inline(never)]
    fn read_patch(&mut self, slot: Slot) -> usize {
        let (corner, size) = (slot.corner(), self.level.size());
        let mut patch = Patch { slot, ..Patch::default() };
        if size.contains(corner) {
            let low_bits = |count: u16| 1_u64.unbounded_shl(count.into()).wrapping_sub(1);
            let above = |y: u16| low_bits(y.saturating_sub(corner.y).min(8)) * TOP_ROW;
            let left_of = |x: u16| low_bits(8 * x.saturating_sub(corner.x));
            let rows = self.level.eight_by_eight(corner);
            let gather =
                |rows: [u64; 8]| rows.iter().rfold(0, |all, row| 2 * all + (row & TOP_ROW));
            let barred = gather(rows.map(|tiles| self.walker.is_barred(tiles)));
            patch.unvisited = !barred & above(size.height) & left_of(size.width);
            if self.flag != 0 {
                patch.flagged = gather(rows.map(|tiles| tiles >> self.flag.trailing_zeros()));
            }
            if let Some(Cell { x, y }) = self.target {
                patch.towards = [!above(y + 1), above(y), !left_of(x + 1), left_of(x)];
            }
        }
        let (column, row) = slot.column_and_row();
        if self.rows[row] == 0 {
            self.rows[row] = self.directory.len() as u32;
            self.directory.resize(self.directory.len() + self.row_length, 0);
        }
        self.directory[self.rows[row] as usize + column] = self.read.len() as u32;
        self.read.push(patch);
        self.read.len() - 1
    }

    /// The last `length` steps that led to a cell, each as its name in `steps`.
    pub(super) fn route_to<T: Copy>(&self, cell: Cell, length: u32, steps: [T; 4]) -> Vec<T> {
        let came_by = |slot: Slot| self.read[self.find(slot)].came_by;
        let (mut slot, mut at) = (Slot::of(cell), bit(cell));
        let mut patch_came_by = came_by(slot);
        let mut route = vec![steps[0]; length as usize];
        for name in route.iter_mut().rev() {
            let came_by_bits = patch_came_by.map(|cells| cells & at != 0);
            let mut go_back = |step: usize| {
                *name = steps[step];
                if within(at, step ^ 1) == 0 {
                    slot = slot.beside(step ^ 1);
                    (at, patch_came_by) = (beyond(at, step ^ 1), came_by(slot));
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
        route
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.rows.len() + self.directory.capacity())
            + size_of::<Patch>() * self.read.capacity()
    }
}
