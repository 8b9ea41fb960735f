//! Breadth-first search from both ends, in one byte a cell, made for corridors one cell wide.
//!
//! One pass over the board notes which steps from each cell are barred. In a corridor that leaves
//! one way on, which a table gives at once. Both ends share one queue, so they take turns a layer at
//! a time, and the first cell that both have reached lies on a shortest walk.

use super::{STEPS, Walker};
use crate::level::{Cell, Level};

/// An unvisited cell's byte has a bit for each of [`STEPS`] that is barred. A visited cell's has the
/// bit of the step that leads back, or none if a side began there, and the side that got there.
const WAYS: u8 = 15;
const FROM_START: u8 = 16;
const FROM_TARGET: u8 = 32;

/// A visit is a word. Its low byte is what the cell's byte will become, and above that are the
/// cell's index and the steps taken.
const INDEX_SHIFT: u32 = 8;
const DEPTH_SHIFT: u32 = 40;

/// How many visits are made in one call.
const BATCH: usize = 512;

pub(crate) enum Growth {
    /// It has visited so many more cells.
    Going(usize),
    /// The shortest walk has this many steps.
    Met(u32),
    /// There is no walk that is short enough.
    NoWay,
}

pub(crate) struct Corridors {
    cells: Vec<u8>,
    offsets: [isize; 4],
    /// What each step adds to a visit that has no way back.
    strides: [u64; 4],
    /// For a byte that leaves just one step, its stride; and otherwise 0.
    only_way: [u64; 256],
    /// The visits from `head` to `tail` are still to be made.
    queue: Vec<u64>,
    head: usize,
    tail: usize,
    /// How many of them are the starts', and how many the target's.
    queued: [usize; 2],
}

impl Corridors {
    /// The walker must be able to enter the target, and any start that is next to it.
    pub(crate) fn new(
        level: &Level,
        walker: Walker,
        starts: impl Iterator<Item = Cell>,
        target: Cell,
    ) -> Self {
        let width = level.size.width as isize;
        let offsets = STEPS.map(|(dx, dy)| isize::from(dy) * width + isize::from(dx));
        let strides: [u64; 4] = std::array::from_fn(|step| {
            let way_back = 1 << (step ^ 1);
            (1_u64 << DEPTH_SHIFT | way_back)
                .wrapping_add_signed((offsets[step] as i64) << INDEX_SHIFT)
        });
        let mut only_way = [0; 256];
        for (step, stride) in strides.into_iter().enumerate() {
            only_way[usize::from(WAYS) ^ 1 << step] = stride;
        }
        let begin =
            |cell, side: u8| (level.size.index(cell) as u64) << INDEX_SHIFT | u64::from(side);
        let mut queue: Vec<u64> = starts.map(|cell| begin(cell, FROM_START)).collect();
        let queued = [queue.len(), 1];
        queue.push(begin(target, FROM_TARGET));
        let cells = match walker {
            // Apart, so that the commonest case is compiled on its own.
            Walker::Player => barred_steps(level, Walker::Player),
            Walker::Mist { .. } => barred_steps(level, walker),
        };
        Self { cells, offsets, strides, only_way, head: 0, tail: queue.len(), queue, queued }
    }

    /// Goes on looking for a walk of at most `most_steps`.
    pub(crate) fn grow(&mut self, most_steps: u32) -> Growth {
        if self.head >= self.tail - self.head {
            self.queue.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, self.tail - self.head);
        }
        self.queue.resize(self.queue.len().max(self.tail + 4 * BATCH), 0);
        let (queue, cells) = (&mut self.queue[..], &mut self.cells[..]);
        let mut tail = self.tail;
        // Every walk shorter than this would have been found.
        if (2 * depth(queue[self.head])).saturating_sub(1) > most_steps {
            return Growth::NoWay;
        }
        for head in self.head..self.head + BATCH {
            let visit = queue[head];
            let (at, mark) = (index(visit), visit as u8);
            let barred = cells[at] | mark & WAYS;
            let onward = visit & !u64::from(WAYS);
            let stride = self.only_way[usize::from(barred)];
            if stride != 0 {
                (cells[at], queue[tail]) = (mark, onward.wrapping_add(stride));
                tail += 1;
                continue;
            }
            let queued = &mut self.queued[usize::from(mark & FROM_TARGET != 0)];
            if barred <= WAYS {
                cells[at] = mark;
                for (step, stride) in self.strides.into_iter().enumerate() {
                    let is_open = usize::from(!barred >> step & 1);
                    queue[tail] = onward.wrapping_add(stride);
                    (tail, *queued) = (tail + is_open, *queued + is_open);
                }
            } else if (barred ^ mark) & !WAYS != 0 {
                self.head = head;
                // The target's side moves second, so the start's side finds it one step behind.
                let steps = (2 * depth(visit)).saturating_sub((mark & FROM_START != 0).into());
                return if steps <= most_steps { Growth::Met(steps) } else { Growth::NoWay };
            }
            *queued -= 1;
            if *queued == 0 {
                return Growth::NoWay;
            }
        }
        (self.head, self.tail) = (self.head + BATCH, tail);
        Growth::Going(BATCH)
    }

    /// The walk of `length` steps on which the sides have met, each as its name in `steps`.
    pub(crate) fn route<T: Copy>(&self, length: u32, steps: [T; 4]) -> Vec<T> {
        let meeting = self.queue[self.head];
        let mut marks = [meeting as u8, self.cells[index(meeting)]];
        marks.sort_unstable();
        let [mut near, mut far] = marks.map(|mark| (index(meeting), mark));
        let go_back = |(at, mark): &mut (usize, u8)| {
            let step = mark.trailing_zeros() as usize % 4;
            *at = at.wrapping_add_signed(self.offsets[step]);
            *mark = self.cells[*at];
            step
        };
        let mut route = vec![steps[0]; length as usize];
        let (first_half, second_half) = route.split_at_mut(length.div_ceil(2) as usize);
        // The halves are traced together, as each step has to wait for the last one's read.
        let mut later = second_half.iter_mut();
        for earlier in first_half.iter_mut().rev() {
            *earlier = steps[go_back(&mut near) ^ 1];
            if let Some(later) = later.next() {
                *later = steps[go_back(&mut far)];
            }
        }
        route
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cells.capacity() + 8 * self.queue.capacity()
    }
}

#[inline]
fn index(visit: u64) -> usize {
    (visit >> INDEX_SHIFT) as u32 as usize
}

fn depth(visit: u64) -> u32 {
    (visit >> DEPTH_SHIFT) as u32
}

/// For each cell, a bit for each step that is barred or leaves the board.
#[expect(clippy::inline_always, reason = "its loops are vectorised only for a known walker")]
#[inline(always)]
fn barred_steps(level: &Level, walker: Walker) -> Vec<u8> {
    let width = usize::from(level.size.width);
    let mut rows = level.tiles.chunks_exact(width);
    // Fills in a row of ones and zeros, which has a wall at each end.
    let mut read_next = |row: &mut [u8]| match rows.next() {
        Some(tiles) => {
            for (barred, tile) in row[1..].iter_mut().zip(tiles) {
                *barred = walker.is_barred(tile.0.into()) as u8 & 1;
            }
        }
        None => row.fill(1),
    };
    let [mut above, mut row, mut below] = std::array::from_fn(|_| vec![1; width + 2]);
    read_next(&mut below);
    let mut cells = Vec::with_capacity(level.tiles.len());
    for _ in 0..level.size.height {
        (above, row, below) = (row, below, above);
        read_next(&mut below);
        let around = above[1..].iter().zip(&below[1..]).zip(row.iter().zip(&row[2..]));
        cells.extend(
            around.map(|((up, down), (left, right))| up + 2 * (down + 2 * (left + 2 * right))),
        );
    }
    cells
}
