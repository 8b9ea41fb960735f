//! The cells of one colour of a chessboard, and the strides of two steps that join them.
//!
//! The board is laid out row after row with a border, in rows of odd length, so that a cell's
//! colour is the low bit of its place. Half the place is then its index among its own colour.

use super::Walker;
use crate::level::{Cell, Level};

/// Each stride as two steps. A diagonal one may also take them in the other order.
pub(super) const STRIDES: [[usize; 2]; 8] =
    [[0, 0], [1, 1], [2, 2], [3, 3], [0, 2], [0, 3], [1, 2], [1, 3]];

pub(super) struct Chessboard {
    /// For each cell of the colour, a bit for each of [`STRIDES`] that is barred.
    pub(super) barred: Vec<u8>,
    /// A byte for each for the search to use, which is at first 0 or 1.
    pub(super) marks: Vec<u8>,
    /// For each cell of the other colour, 1 if it is barred.
    between: Vec<u8>,
    /// What each stride adds to an index.
    pub(super) offsets: [isize; 8],
    /// What each step adds to a place, and the place of the top left cell.
    steps: [isize; 4],
    origin: usize,
}

impl Chessboard {
    /// Of the colour of `sample`.
    pub(super) fn new(level: &Level, walker: Walker, sample: Cell) -> Self {
        let row_length = (usize::from(level.size.width) + 1) | 1;
        let steps = [-(row_length as isize), row_length as isize, -1, 1];
        let offsets = STRIDES.map(|[first, second]| steps[first].midpoint(steps[second]));
        let origin = 2 * row_length + usize::from((sample.x + sample.y) % 2);
        let length = (usize::from(level.size.height) + 4) * row_length / 2 + 2;
        let mut colours = [vec![1; length], vec![1; length]];
        match walker {
            // Apart, so that the commonest case is compiled on its own.
            Walker::Player => deal(level, Walker::Player, origin, row_length, &mut colours),
            Walker::Mist { .. } => deal(level, walker, origin, row_length, &mut colours),
        }
        let [own, between] = colours;

        let count = length - 2 * row_length;
        let ends = offsets.map(|offset| &own[row_length.wrapping_add_signed(offset)..][..count]);
        let [up, down, left, right] =
            steps.map(|step| &between[(2 * row_length).wrapping_add_signed(step) / 2..][..count]);
        let mut barred = vec![0; length];
        for (at, cell) in (0..count).zip(&mut barred[row_length..][..count]) {
            let (up, down, left, right) = (up[at], down[at], left[at], right[at]);
            let middles = [up, down, left, right, up & left, up & right, down & left, down & right];
            *cell = (0..8).rfold(0, |all: u8, n| all + all + (middles[n] | ends[n][at]));
        }
        Self { barred, marks: own, between, offsets, steps, origin }
    }

    fn place(&self, cell: Cell) -> usize {
        self.origin + usize::from(cell.y) * self.steps[1] as usize + usize::from(cell.x)
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        self.place(cell) / 2
    }

    /// The steps of a stride that is not barred.
    #[inline]
    pub(super) fn steps_of(&self, from: usize, stride: usize) -> [usize; 2] {
        let [first, second] = STRIDES[stride];
        let is_open = self.between[(2 * from).wrapping_add_signed(self.steps[first]) / 2] == 0;
        std::hint::select_unpredictable(is_open, [first, second], [second, first])
    }

    /// The step from a cell of the other colour to one that is beside it.
    pub(super) fn step_between(&self, from: Cell, to: usize) -> usize {
        let change = (2 * to) as isize - self.place(from) as isize;
        self.steps.iter().position(|&step| step == change).unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> usize {
        3 * self.between.capacity()
    }
}

/// Notes whether each cell is barred, in the list for its colour.
#[expect(clippy::inline_always, reason = "its loop is vectorised only for a known walker")]
#[inline(always)]
fn deal(level: &Level, walker: Walker, origin: usize, row_length: usize, lists: &mut [Vec<u8>; 2]) {
    let [even, odd] = lists;
    for (y, row) in level.tiles.chunks_exact(level.size.width.into()).enumerate() {
        let place = origin + y * row_length;
        let (firsts, seconds) = if place.is_multiple_of(2) {
            (&mut even[place / 2..], &mut odd[place / 2..])
        } else {
            (&mut odd[place / 2..], &mut even[place / 2 + 1..])
        };
        let (pairs, last) = row.as_chunks::<2>();
        for ((pair, first), second) in pairs.iter().zip(&mut *firsts).zip(seconds) {
            let barred = walker.is_barred(u16::from_le_bytes(pair.map(|tile| tile.0)).into());
            (*first, *second) = (barred as u8 & 1, (barred >> 8) as u8 & 1);
        }
        if let [tile] = *last {
            firsts[pairs.len()] = (!walker.enters(tile)).into();
        }
    }
}
