//! Breadth-first search from both ends, two steps at a time, made for corridors one cell wide.
//!
//! Two steps lead from a cell to another of its colour on a chessboard, so only the target's colour
//! is searched. One pass over the board notes which of the eight *strides* from each such cell are
//! barred. In a maze that seldom leaves more than two, which take no branch. Both ends share one
//! queue, so they take turns a layer at a time, and the first cell that both reach is on a shortest walk.

use std::hint::select_unpredictable;

use super::Walker;
use super::chessboard::{Chessboard, STRIDES};
use crate::level::{Cell, Level};

/// A visit is a word. From the low end: a bit for each stride that is no way on, a byte that becomes
/// the cell's mark, the cell's index, and the strides taken. A mark is the stride that led there,
/// and above that the side.
const MARK_SHIFT: u32 = 8;
const FROM_START: u8 = 8;
const FROM_TARGET: u8 = 16;
const SIDES: u8 = FROM_START | FROM_TARGET;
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
    /// What each stride adds to a visit whose own stride has been cleared; and a spare, for none.
    strides: [u64; 9],
    /// 1 if the starts are of the other colour, and so the search begins beside them.
    first_steps: u32,
    /// The visits from `head` to `tail` are still to be made.
    queue: Vec<u64>,
    head: usize,
    tail: usize,
}

impl Corridors {
    /// The starts are all of one colour. The walker must be able to enter the target, and any start
    /// that is within two steps of it.
    pub(crate) fn new(level: &Level, walker: Walker, starts: &[Cell], target: Cell) -> Self {
        let board = Chessboard::new(level, walker, target);
        let mut strides = [0; 9];
        for (stride, backwards) in BACKWARDS.into_iter().enumerate() {
            let visit = 1 << DEPTH_SHIFT | (stride as u64) << MARK_SHIFT | u64::from(backwards);
            strides[stride] =
                visit.wrapping_add_signed((board.offsets[stride] as i64) << INDEX_SHIFT);
        }
        let first_steps = starts.first().map_or(0, |start| start.distance(target) % 2);
        let begin = |cell, side: u8| {
            (board.index(cell) as u64) << INDEX_SHIFT | u64::from(side) << MARK_SHIFT
        };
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
        queue.push(begin(target, FROM_TARGET));
        Self { board, strides, first_steps, head: 0, tail: queue.len(), queue }
    }

    /// Goes on looking for a walk of at most `most_steps`.
    pub(crate) fn grow(&mut self, most_steps: u32) -> Growth {
        if self.head >= self.tail - self.head {
            self.queue.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, self.tail - self.head);
        }
        self.queue.resize(self.queue.len().max(self.tail + 8 * BATCH + 1), 0);
        let waiting = &self.queue[self.head..self.tail];
        // If one side has run out, the other cannot meet it.
        if !waiting.iter().any(|&visit| (mark(visit) ^ mark(waiting[0])) & SIDES != 0)
            || self.steps_if_met(waiting[0]) > most_steps
        {
            return Growth::NoWay;
        }
        let (queue, marks) = (&mut self.queue[..], &mut self.board.marks[..]);
        let barred = &self.board.barred[..marks.len()];
        let (mut head, mut tail) = (self.head, self.tail);
        while head < tail.min(self.head + BATCH) {
            let visit = queue[head];
            let at = index(visit);
            if (marks[at] | mark(visit)) & SIDES == SIDES {
                self.head = head;
                let steps = self.steps_if_met(visit);
                return if steps <= most_steps { Growth::Met(steps) } else { Growth::NoWay };
            }
            head += 1;
            let is_new = marks[at] & SIDES == 0;
            marks[at] = select_unpredictable(is_new, mark(visit), marks[at]);
            let mut open = select_unpredictable(is_new, !(barred[at] | visit as u8), 0);
            let onward = visit & !((u64::from(FROM_START) << MARK_SHIFT) - 1);
            loop {
                for _ in 0..2 {
                    queue[tail] = onward.wrapping_add(self.strides[open.trailing_zeros() as usize]);
                    tail += usize::from(open != 0);
                    open &= open.wrapping_sub(1);
                }
                if open == 0 {
                    break;
                }
            }
        }
        let visits = head - self.head;
        (self.head, self.tail) = (head, tail);
        Growth::Going(visits)
    }

    /// The target's side moves second, so the start's side finds it one stride behind.
    fn steps_if_met(&self, visit: u64) -> u32 {
        let depth = (visit >> DEPTH_SHIFT) as u32;
        let strides = (2 * depth).saturating_sub((mark(visit) & FROM_START != 0).into());
        2 * strides + self.first_steps
    }

    /// The walk of `length` steps on which the only start has met the target, each as its name in
    /// `steps`: up, down, left, right.
    pub(crate) fn route<T: Copy>(&self, start: Cell, length: u32, steps: [T; 4]) -> Vec<T> {
        let (board, meeting) = (&self.board, self.queue[self.head]);
        let mut marks = [mark(meeting), board.marks[index(meeting)]];
        marks.sort_unstable();
        let [mut near, mut far] = marks.map(|mark| (index(meeting), mark));
        let go_back = |(at, mark): &mut (usize, u8)| {
            let stride = usize::from(*mark) % STRIDES.len();
            *at = at.wrapping_add_signed(-board.offsets[stride]);
            *mark = board.marks[*at];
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
fn mark(visit: u64) -> u8 {
    (visit >> MARK_SHIFT) as u8
}

#[inline]
fn index(visit: u64) -> usize {
    (visit >> INDEX_SHIFT) as usize & ((1 << (DEPTH_SHIFT - INDEX_SHIFT)) - 1)
}
