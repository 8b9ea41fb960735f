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

impl Grid<u8> {
    /// [`Level::fenced_sides`] by grid index. It is empty if there are no fences.
    pub(crate) fn fenced_sides(level: &Level) -> Vec<u8> {
        if level.fences().is_empty() {
            return Vec::new();
        }
        let mut grid = Self::new(level, 0, |_| 0);
        for cell in level.fences().iter().flat_map(|fence| fence.cells()) {
            let index = grid.index(cell);
            grid.cells[index] = level.fenced_sides(cell);
        }
        grid.cells
    }
}

impl Grid<Tile> {
    /// The level's own tiles, with wall all round.
    pub(crate) fn of_tiles(level: &Level) -> Self {
        Self::new(level, Tile(Tile::BARRED), |tile| tile)
    }
}

impl Level {
    /// A square of tiles, a row to a word, with its first in the lowest byte. Off the board is wall.
    #[inline]
    pub(super) fn eight_by_eight(&self, corner: Cell) -> [u64; 8] {
        let Size { width, height } = self.size;
        if corner.x + 8 <= width && corner.y + 8 <= height {
            let (first, width) = (self.size.index(corner), usize::from(width));
            return std::array::from_fn(|row| {
                let tiles = &self.tiles[first + row * width..][..8];
                u64::from_le_bytes(std::array::from_fn(|column| tiles[column].0))
            });
        }
        let across = usize::from((width - corner.x).min(8));
        let mut rows = [[Tile::BARRED; 8]; 8];
        for (y, row) in (corner.y..height).zip(&mut rows) {
            let tiles = &self.tiles[self.size.index(Cell::new(corner.x, y))..][..across];
            row.iter_mut().zip(tiles).for_each(|(byte, tile)| *byte = tile.0);
        }
        rows.map(u64::from_le_bytes)
    }
}

impl Size {
    /// How many cells a [`Grid`] of this size has.
    pub(crate) fn bordered_area(self) -> usize {
        (usize::from(self.width) + BORDER) * (usize::from(self.height) + 2 * BORDER) + BORDER
    }
}
