//! The board as patches of 8 x 8 cells, each set of cells in a patch being one word. A patch is
//! read from the level only when the search first visits it.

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

/// Which way the target lies from all of a patch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bearing {
    #[default]
    Unread,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
    /// The target's row or column runs through the patch.
    Mixed,
}

#[derive(Clone, Default)]
pub(super) struct Patch {
    /// The cells that the search has not reached. Once the patch is read, only those that are open.
    pub(super) unvisited: u64,
    /// Cells that have been reached and have yet to step at all.
    pub(super) fresh: u64,
    /// Cells that have stepped towards the target but not away. With no target, all that were fresh.
    pub(super) settled: u64,
    /// The cells whose tile has the search's flag.
    pub(super) flagged: u64,
    /// The cells that were reached by a step down, left and right. The rest came by a step up.
    came_by: [u64; 3],
    /// Once it is read, the index of the patch that each step leads to.
    pub(super) beside: [u32; 4],
    /// The top left cell.
    pub(super) corner: Cell,
    pub(super) bearing: Bearing,
}

impl Patch {
    #[inline]
    pub(super) fn note_step(&mut self, cells: u64, step: usize) {
        if step > 0 {
            self.came_by[step - 1] |= cells;
        }
    }

    /// Marks those of the cells that are unvisited as reached by this step, and gives them.
    #[inline]
    pub(super) fn claim(&mut self, cells: u64, step: usize) -> u64 {
        let new = cells & self.unvisited;
        self.unvisited ^= new;
        self.note_step(new, step);
        new
    }

    /// For each step, the cells from which it leads nearer to a target.
    #[inline]
    pub(super) fn towards(&self, Cell { x, y }: Cell) -> [u64; 4] {
        [!self.above(y + 1), self.above(y), !self.left_of(x + 1), self.left_of(x)]
    }

    #[inline]
    fn above(&self, y: u16) -> u64 {
        ((1 << y.saturating_sub(self.corner.y).min(8)) - 1) * TOP_ROW
    }

    #[inline]
    fn left_of(&self, x: u16) -> u64 {
        1_u64.unbounded_shl(8 * u32::from(x.saturating_sub(self.corner.x))).wrapping_sub(1)
    }
}

pub(super) struct Patches<'a> {
    pub(super) level: &'a Level,
    walker: Walker,
    flag: u8,
    pub(super) target: Cell,
    /// Where each row of patches begins in `directory`. Untouched rows share the first, which stays
    /// empty, so a short search on a vast board has little to set up.
    rows: Vec<u32>,
    /// For each patch, its index in `list`; or 0 if it has none yet.
    directory: Vec<u32>,
    row_length: usize,
    /// The patches that have been read, and those beside them. The first is all that is off the board.
    pub(super) list: Vec<Patch>,
    /// How many have been read, and how many of those have four open cells in a square.
    pub(super) read: usize,
    pub(super) roomy: usize,
}

impl<'a> Patches<'a> {
    pub(super) fn new(level: &'a Level, walker: Walker, flag: u8, target: Cell) -> Self {
        let count = |cells: u16| usize::from(cells.div_ceil(8));
        let (row_length, rows) = (count(level.size.width), count(level.size.height));
        // Room for most searches, which costs nothing until it is used.
        let mut list = Vec::with_capacity((row_length * rows + 1).min(1 << 12));
        list.push(Patch { bearing: Bearing::Mixed, ..Patch::default() });
        let mut directory = Vec::with_capacity(row_length * rows.min(128));
        directory.resize(row_length, 0);
        Self {
            level,
            walker,
            flag,
            target,
            rows: vec![0; rows],
            directory,
            row_length,
            list,
            read: 0,
            roomy: 0,
        }
    }

    /// The index of the patch that holds a cell of the board, or 0 if it has none yet.
    #[inline]
    pub(super) fn find(&self, cell: Cell) -> usize {
        self.directory[self.rows[usize::from(cell.y / 8)] as usize + usize::from(cell.x / 8)]
            as usize
    }

    /// The index of the patch that holds a cell, which may be unread.
    #[expect(clippy::inline_always, reason = "reading a patch calls it four times")]
    #[inline(always)]
    pub(super) fn holding(&mut self, cell: Cell) -> u32 {
        if !self.level.size.contains(cell) {
            return 0;
        }
        let row = &mut self.rows[usize::from(cell.y / 8)];
        if *row == 0 {
            *row = self.directory.len() as u32;
            self.directory.resize(self.directory.len() + self.row_length, 0);
        }
        let index = &mut self.directory[*row as usize + usize::from(cell.x / 8)];
        if *index == 0 {
            *index = self.list.len() as u32;
            let corner = Cell::new(cell.x / 8 * 8, cell.y / 8 * 8);
            self.list.push(Patch { unvisited: u64::MAX, corner, ..Patch::default() });
        }
        *index
    }

    /// Also takes back whatever has been claimed in the patch but is not open.
    pub(super) fn read(&mut self, index: usize) {
        let corner @ Cell { x, y } = self.list[index].corner;
        let rows = self.level.eight_by_eight(corner);
        let gather = |rows: [u64; 8]| rows.iter().rfold(0, |all, row| 2 * all + (row & TOP_ROW));
        let barred = gather(rows.map(|tiles| self.walker.is_barred(tiles)));
        // Past the top or the left, a cell wraps to one that is off the board.
        let beside = [
            self.holding(Cell::new(x, y.wrapping_sub(8))),
            self.holding(Cell::new(x, y + 8)),
            self.holding(Cell::new(x.wrapping_sub(8), y)),
            self.holding(Cell::new(x + 8, y)),
        ];
        let (patch, size, target) = (&mut self.list[index], self.level.size, self.target);
        let mut open = !barred;
        if x + 8 > size.width || y + 8 > size.height {
            open &= patch.above(size.height) & patch.left_of(size.width);
        }
        (patch.unvisited, patch.fresh) = (patch.unvisited & open, patch.fresh & open);
        if self.flag != 0 {
            patch.flagged = gather(rows.map(|tiles| tiles >> self.flag.trailing_zeros()));
        }
        patch.beside = beside;
        let pairs = open & within(open, 1);
        self.roomy += usize::from(pairs & within(pairs, 3) != 0);
        self.read += 1;
        patch.bearing = match (target.y < y, target.x < x) {
            _ if target.x / 8 == x / 8 || target.y / 8 == y / 8 => Bearing::Mixed,
            (true, true) => Bearing::UpLeft,
            (true, false) => Bearing::UpRight,
            (false, true) => Bearing::DownLeft,
            (false, false) => Bearing::DownRight,
        };
    }

    /// The last `length` steps that led to a cell, each as its name in `steps`.
    pub(super) fn route_to<T: Copy>(&self, cell: Cell, length: u32, steps: [T; 4]) -> Vec<T> {
        let (mut patch, mut at) = (&self.list[self.find(cell)], bit(cell));
        let mut route = vec![steps[0]; length as usize];
        for name in route.iter_mut().rev() {
            let came_by = patch.came_by.map(|cells| cells & at != 0);
            let mut go_back = |step: usize| {
                *name = steps[step];
                if within(at, step ^ 1) == 0 {
                    patch = &self.list[patch.beside[step ^ 1] as usize];
                    at = beyond(at, step ^ 1);
                } else {
                    at = within(at, step ^ 1);
                }
            };
            match came_by {
                [_, _, true] => go_back(3),
                [_, true, _] => go_back(2),
                [true, _, _] => go_back(1),
                _ => go_back(0),
            }
        }
        route
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.rows.len() + self.directory.capacity())
            + size_of::<Patch>() * self.list.capacity()
    }
}
