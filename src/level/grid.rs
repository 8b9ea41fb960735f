//! A board inside a border, so that a search can make any move without asking where the edge is.

use super::{Cell, Level, Size, Tile};

/// A knight jumps two cells. Each row's right border is the next row's left one.
const BORDER: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    pub(crate) cells: Vec<T>,
    stride: usize,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn new(level: &Level, border: T, convert: impl Fn(Tile) -> T) -> Self {
        let (width, length) = (usize::from(level.size.width), level.size.bordered_area());
        let stride = width + BORDER;
        let mut cells = Vec::with_capacity(length);
        cells.resize(BORDER * stride + BORDER, border);
        for row in level.tiles.chunks_exact(width) {
            cells.extend(row.iter().map(|&tile| convert(tile)));
            cells.extend([border; BORDER]);
        }
        cells.resize(length, border);
        Self { cells, stride }
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.y) + BORDER) * self.stride + usize::from(cell.x) + BORDER
    }

    pub(crate) fn get(&self, cell: Cell) -> T {
        self.cells[self.index(cell)]
    }

    /// What a change of column and row adds to an index.
    pub(crate) fn offset(&self, (dx, dy): (i16, i16)) -> isize {
        isize::from(dy) * self.stride as isize + isize::from(dx)
    }
}

impl Grid<Tile> {
    /// The level's own tiles, with wall all round.
    pub(crate) fn of_tiles(level: &Level) -> Self {
        Self::new(level, Tile(Tile::BARRED), |tile| tile)
    }
}

impl Size {
    /// How many cells a [`Grid`] of this size has.
    pub(crate) fn bordered_area(self) -> usize {
        (usize::from(self.width) + BORDER) * (usize::from(self.height) + 2 * BORDER) + BORDER
    }
}
