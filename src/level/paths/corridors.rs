//! Breadth-first search from both ends, two steps at a time, made for corridors one cell wide.
//!
//! Two steps lead from a cell to another of its colour on a chessboard, so only the target's colour
//! is searched. One pass over the board notes which of the eight *strides* from each such cell are
//! barred. In a corridor that leaves one way on, which a table gives at once. Both ends share one
//! queue, so they take turns a layer at a time, and the first cell that both reach is on a shortest walk.

use super::Walker;
use super::chessboard::{Chessboard, STRIDES};
use crate::level::{Cell, Level};

/// A visit is a word. From the low end: a bit for each stride that is no way on, the stride that
/// led here, the side, the cell's index, and the strides taken. A visited cell keeps the first
/// three, with every stride barred.
const BARRED: u16 = 0xFF;
const CAME_BY_SHIFT: u32 = 8;
const FROM_START: u16 = 1 << 11;
const FROM_TARGET: u16 = 1 << 12;
const SIDES: u16 = FROM_START | FROM_TARGET;
const INDEX_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 40;

/// For each stride, those that lead back to where the cell before it could go at once.
const BACKWARDS: [u8; 8] = [
    0b1100_0010,
    0b0011_0001,
    0b1010_1000,
    0b0101_0100,
    0b1000_1010,
    0b0100_0110,
    0b0010_1001,
    0b0001_0101,
];

/// How many visits are made in one call.
const BATCH: usize = 256;

pub(crate) enum Growth {
    /// It has visited so many more cells.
    Going(usize),
    /// The shortest walk has this many steps.
    Met(u32),
    /// There is no walk that is short enough.
    NoWay,
}

pub(crate) struct Corridors {
    board: Chessboard,
    /// What each stride adds to a visit whose own stride has been cleared.
    strides: [u64; 8],
    /// For barred strides that leave just one, what that adds; and otherwise 0.
    only_way: [u64; 256],
    /// 1 if the starts are of the other colour, and so the search begins beside them.
    first_steps: u32,
    /// The visits from `head` to `tail` are still to be made.
    queue: Vec<u64>,
    head: usize,
    tail: usize,
    /// How many of them are the starts', and how many the target's.
    queued: [usize; 2],
}

impl Corridors {
    /// The starts are all of one colour. The walker must be able to enter the target, and any start
    /// that is within two steps of it.
    pub(crate) fn new(level: &Level, walker: Walker, starts: &[Cell], target: Cell) -> Self {
        let board = Chessboard::new(level, walker, target);
        let strides: [u64; 8] = std::array::from_fn(|stride| {
            let visit = 1 << DEPTH_SHIFT | (stride as u64) << CAME_BY_SHIFT;
            let moved = (board.offsets[stride] as i64) << INDEX_SHIFT;
            (visit | u64::from(BACKWARDS[stride])).wrapping_add_signed(moved)
        });
        let mut only_way = [0; 256];
        for (stride, change) in strides.into_iter().enumerate() {
            only_way[usize::from(BARRED) ^ 1 << stride] = change;
        }
        let first_steps = starts.first().map_or(0, |start| start.distance(target) % 2);
        let begin = |cell, side: u16| (board.index(cell) as u64) << INDEX_SHIFT | u64::from(side);
        let mut queue = Vec::with_capacity(4 * starts.len() + 10 * BATCH);
        for &start in starts {
            if first_steps == 0 {
                queue.push(begin(start, FROM_START));
            } else {
                let beside =
                    level.size.neighbours(start).filter(|&it| walker.enters(level.tile(it)));
                queue.extend(beside.map(|cell| begin(cell, FROM_START)));
            }
        }
        let queued = [queue.len(), 1];
        queue.push(begin(target, FROM_TARGET));
        Self { board, strides, only_way, first_steps, head: 0, tail: queue.len(), queue, queued }
    }

    /// Goes on looking for a walk of at most `most_steps`.
    pub(crate) fn grow(&mut self, most_steps: u32) -> Growth {
        if self.head >= self.tail - self.head {
            self.queue.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, self.tail - self.head);
        }
        self.queue.resize(self.queue.len().max(self.tail + 8 * BATCH), 0);
        if self.steps_if_met(self.queue[self.head]) > most_steps {
            return Growth::NoWay;
        }
        let (queue, cells) = (&mut self.queue[..], &mut self.board.cells[..]);
        let mut tail = self.tail;
        for head in self.head..self.head + BATCH {
            let visit = queue[head];
            let (at, mark) = (index(visit), visit as u16);
            let cell = cells[at];
            let onward = visit & !u64::from(FROM_START - 1);
            let change = self.only_way[usize::from((cell | mark) as u8)];
            if change != 0 {
                (cells[at], queue[tail]) = (mark | BARRED, onward.wrapping_add(change));
                tail += 1;
                continue;
            }
            let queued = &mut self.queued[usize::from(mark & FROM_TARGET != 0)];
            if cell & SIDES == 0 {
                cells[at] = mark | BARRED;
                let mut open = !(cell | mark) as u8;
                while open != 0 {
                    queue[tail] = onward.wrapping_add(self.strides[open.trailing_zeros() as usize]);
                    (tail, *queued, open) = (tail + 1, *queued + 1, open & (open - 1));
                }
            } else if (cell | mark) & SIDES == SIDES {
                self.head = head;
                let steps = self.steps_if_met(visit);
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

    /// The target's side moves second, so the start's side finds it one stride behind.
    fn steps_if_met(&self, visit: u64) -> u32 {
        let depth = (visit >> DEPTH_SHIFT) as u32;
        let strides = (2 * depth).saturating_sub((visit as u16 & FROM_START != 0).into());
        2 * strides + self.first_steps
    }

    /// The walk of `length` steps on which the only start has met the target, each as its name in
    /// `steps`: up, down, left, right.
    pub(crate) fn route<T: Copy>(&self, start: Cell, length: u32, steps: [T; 4]) -> Vec<T> {
        let (board, meeting) = (&self.board, self.queue[self.head]);
        let mut marks = [meeting as u16, board.cells[index(meeting)]];
        marks.sort_unstable();
        let [mut near, mut far] = marks.map(|mark| (index(meeting), mark));
        let go_back = |(at, mark): &mut (usize, u16)| {
            let stride = usize::from(*mark >> CAME_BY_SHIFT) % STRIDES.len();
            *at = at.wrapping_add_signed(-board.offsets[stride]);
            *mark = board.cells[*at];
            board.steps_of(*at, stride)
        };
        let mut route = vec![steps[0]; length as usize];
        let (pairs, _) = route[self.first_steps as usize..].as_chunks_mut();
        let (first_half, second_half) = pairs.split_at_mut(pairs.len().div_ceil(2));
        // The halves are traced together, as each stride has to wait for the last one's read.
        let mut later = second_half.iter_mut();
        for earlier in first_half.iter_mut().rev() {
            *earlier = go_back(&mut near).map(|step| steps[step]);
            if let Some(later) = later.next() {
                let [first, second] = go_back(&mut far);
                *later = [steps[second ^ 1], steps[first ^ 1]];
            }
        }
        if self.first_steps == 1 {
            route[0] = steps[board.step_between(start, near.0)];
        }
        route
    }

    pub(crate) fn bytes(&self) -> usize {
        self.board.bytes() + 8 * self.queue.capacity()
    }
}

#[inline]
fn index(visit: u64) -> usize {
    (visit >> INDEX_SHIFT) as usize & ((1 << (DEPTH_SHIFT - INDEX_SHIFT)) - 1)
}
