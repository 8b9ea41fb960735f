//! A* and breadth-first search on 64 cells at a time, with no heap.
//!
//! A* settles cells in *waves* of equal `turns + distance to the target`. A step towards the target
//! stays in its wave, and any other step belongs to the wave 2 higher. So a wave is closed under
//! steps towards the target, depth first, and only then do its cells step away. The first visit to a
//! cell is therefore its best. Breadth-first search ignores the target, and its wave is one turn.
#![expect(clippy::inline_always, reason = "most of a step folds away once its direction is known")]

use super::Walker;
use super::patches::{Bearing, Patches, beyond, bit, within};
use crate::level::{Cell, Level};

/// A visit to a patch costs about as much as setting another search up on this many cells.
const CELLS_PER_VISIT: usize = 512;

const ALL: u64 = u64::MAX;

/// Some cells of one patch.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    patch: u32,
    bits: u64,
}

/// How far [`Waves::close`] has got.
#[derive(PartialEq, Eq)]
pub(crate) enum Closing {
    Unfinished,
    Closed,
    /// The target is in this wave.
    Arrived,
}

/// A stack of patches, which can be pushed with no branch.
struct Stack {
    /// It has room for every patch twice, as reading a stacked patch can leave it with nothing fresh.
    slots: Vec<u32>,
    len: usize,
}

impl Stack {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, patch: usize) {
        self.slots[self.len] = patch as u32;
        self.len += usize::from(is_wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len] as usize)
    }
}

/// If it `PAUSES`, flagged cells go no further until they are [resumed](Self::resume).
pub(crate) struct Waves<'a, const PAUSES: bool = false> {
    patches: Patches<'a>,
    /// The patches that have fresh cells, and those that have settled ones.
    fresh: Stack,
    settled: Stack,
    pub(crate) paused: Vec<Cells>,
    /// How often a patch has stepped towards the target.
    pub(crate) visits: usize,
}

impl<'a, const PAUSES: bool> Waves<'a, PAUSES> {
    /// `flag` is one [`Tile`](crate::level::Tile) flag, or 0.
    pub(crate) fn new(level: &'a Level, walker: Walker, flag: u8, target: Cell) -> Self {
        let [fresh, settled] = [(); 2].map(|()| Stack { slots: Vec::new(), len: 0 });
        let patches = Patches::new(level, walker, flag, target);
        Self { patches, fresh, settled, paused: Vec::new(), visits: 0 }
    }

    #[inline]
    pub(crate) fn locate(&mut self, cell: Cell) -> Cells {
        let patch = self.patches.holding(cell);
        self.read(patch as usize);
        Cells { patch, bits: bit(cell) }
    }

    /// Adds a cell to the present wave, whatever its terrain.
    #[inline]
    pub(crate) fn start_at(&mut self, cell: Cell) {
        let cells = self.locate(cell);
        self.patches.list[cells.patch as usize].unvisited &= !cells.bits;
        self.resume(cells);
    }

    pub(crate) fn is_unvisited(&mut self, cell: Cell) -> bool {
        let Cells { patch, bits } = self.locate(cell);
        self.patches.list[patch as usize].unvisited & bits != 0
    }

    /// Adds cells that have been reached to the present wave.
    #[inline(always)]
    pub(crate) fn resume(&mut self, Cells { patch, bits }: Cells) {
        let fresh = &mut self.patches.list[patch as usize].fresh;
        self.fresh.push_if(*fresh == 0 && bits != 0, patch as usize);
        *fresh |= bits;
    }

    pub(crate) fn has_fresh(&self) -> bool {
        self.fresh.len > 0
    }

    /// Makes every step towards the target, in at most so many more visits to patches.
    #[inline]
    pub(crate) fn close(&mut self, most_visits: usize) -> Closing {
        for _ in 0..most_visits {
            let Some(index) = self.fresh.pop() else { return Closing::Closed };
            self.visits += 1;
            self.read(index);
            match self.patches.list[index].bearing {
                Bearing::UpLeft => self.step_towards(index, [0, 2], [ALL; 2]),
                Bearing::UpRight => self.step_towards(index, [0, 3], [ALL; 2]),
                Bearing::DownLeft => self.step_towards(index, [1, 2], [ALL; 2]),
                Bearing::DownRight => self.step_towards(index, [1, 3], [ALL; 2]),
                Bearing::Mixed | Bearing::Unread => {
                    let target = self.patches.target;
                    self.step_towards(
                        index,
                        [0, 1, 2, 3],
                        self.patches.list[index].towards(target),
                    );
                    let settled = self.patches.list[index].settled;
                    if settled & bit(target) != 0 && self.patches.find(target) == index {
                        return Closing::Arrived;
                    }
                }
            }
        }
        Closing::Unfinished
    }

    /// Gives up the cells of a closed wave, a patch at a time, to be [stepped away](Self::step_away).
    #[inline(always)]
    pub(crate) fn take_settled(&mut self) -> Option<Cells> {
        let index = self.settled.pop()?;
        Some(Cells {
            patch: index as u32,
            bits: std::mem::take(&mut self.patches.list[index].settled),
        })
    }

    /// Adds to the present wave the cells that these reach by a step away from the target.
    #[inline(always)]
    pub(crate) fn step_away(&mut self, Cells { patch, bits }: Cells) {
        let index = patch as usize;
        match self.patches.list[index].bearing {
            Bearing::UpLeft => self.step(index, [1, 3], [bits; 2]),
            Bearing::UpRight => self.step(index, [1, 2], [bits; 2]),
            Bearing::DownLeft => self.step(index, [0, 3], [bits; 2]),
            Bearing::DownRight => self.step(index, [0, 2], [bits; 2]),
            Bearing::Mixed | Bearing::Unread => {
                let towards = self.patches.list[index].towards(self.patches.target);
                self.step(index, [0, 1, 2, 3], towards.map(|towards| bits & !towards));
            }
        }
    }

    /// For breadth-first search: replaces `wave` with the present wave, and begins an empty one.
    #[inline]
    pub(crate) fn take_wave(&mut self, wave: &mut Vec<Cells>) {
        wave.clear();
        while let Some(index) = self.fresh.pop() {
            self.read(index);
            let patch = &mut self.patches.list[index];
            patch.settled |= patch.fresh;
            wave.push(Cells { patch: index as u32, bits: std::mem::take(&mut patch.fresh) });
        }
    }

    /// Adds to the present wave the cells that these reach by any step.
    #[inline]
    pub(crate) fn step_all_ways(&mut self, wave: &[Cells]) {
        for &Cells { patch, bits } in wave {
            self.step(patch as usize, [0, 1, 2, 3], [bits; 4]);
        }
    }

    /// Leaves out the cells that have been in a [wave](Self::take_wave) of another search.
    pub(crate) fn remove_covered(&self, wave: &mut [Cells], other: &Self) {
        for cells in wave {
            let theirs = other.patches.find(self.patches.list[cells.patch as usize].corner);
            cells.bits &= !other.patches.list[theirs].settled;
        }
    }

    pub(crate) fn first_flagged(&self, wave: &[Cells]) -> Option<Cell> {
        wave.iter().find_map(|&Cells { patch, bits }| {
            let patch = &self.patches.list[patch as usize];
            let bit = std::num::NonZero::new(bits & patch.flagged)?.trailing_zeros() as u16;
            Some(Cell::new(patch.corner.x + bit / 8, patch.corner.y + bit % 8))
        })
    }

    /// The last `length` steps that led to a cell, each as its name in `steps`: up, down, left, right.
    pub(crate) fn route_to<T: Copy>(&self, cell: Cell, length: u32, steps: [T; 4]) -> Vec<T> {
        self.patches.route_to(cell, length, steps)
    }

    /// Whether so many waves have found little but corridors one cell wide, and few of those lead
    /// towards the target. [`Corridors`](super::Corridors) is then faster.
    #[inline]
    pub(crate) fn is_in_maze(&self, waves: usize) -> bool {
        waves > 8 && 8 * self.patches.roomy < self.patches.read && self.has_paid_for_a_change()
    }

    /// Whether the waves come back to each patch so often that they cannot have many cells there.
    #[inline]
    pub(crate) fn is_thin(&self) -> bool {
        self.visits > 4 * self.patches.read && self.has_paid_for_a_change()
    }

    /// So that a short walk never pays for setting up on the whole board.
    fn has_paid_for_a_change(&self) -> bool {
        self.visits > self.patches.level.size.area() / CELLS_PER_VISIT
    }

    pub(crate) fn bytes(&self) -> usize {
        let stacks = 4 * (self.fresh.slots.capacity() + self.settled.slots.capacity());
        stacks + size_of::<Cells>() * self.paused.capacity() + self.patches.bytes()
    }

    #[inline(always)]
    fn read(&mut self, index: usize) {
        if self.patches.list[index].bearing == Bearing::Unread {
            self.patches.read(index);
            if self.fresh.slots.len() <= 2 * self.patches.list.len() {
                for stack in [&mut self.fresh, &mut self.settled] {
                    stack.slots.resize(3 * self.patches.list.len() + 64, 0);
                }
            }
        }
    }

    /// Settles a patch's fresh cells, and all that they lead to in it by steps from the `allowed` cells.
    #[inline(always)]
    fn step_towards<const N: usize>(&mut self, index: usize, steps: [usize; N], allowed: [u64; N]) {
        let patch = &mut self.patches.list[index];
        let plain = patch.unvisited & !if PAUSES { patch.flagged } else { 0 };
        let grow = |cells: u64| {
            cells | (0..N).fold(0, |all, n| all | within(cells & allowed[n], steps[n])) & plain
        };
        let mut cells = std::mem::take(&mut patch.fresh);
        loop {
            let grown = grow(cells);
            if grown == cells {
                break;
            }
            cells = grow(grow(grow(grow(grown))));
        }
        self.settled.push_if(patch.settled == 0 && cells != 0, index);
        patch.settled |= cells;
        let from = allowed.map(|allowed| cells & allowed);
        let new = self.claim_within(index, steps, from);
        self.pause(index, new & !plain);
        self.cross(index, steps, from);
    }

    /// Makes each step from its own set of cells.
    #[inline(always)]
    fn step<const N: usize>(&mut self, index: usize, steps: [usize; N], from: [u64; N]) {
        let new = self.claim_within(index, steps, from);
        self.admit(index, new);
        self.cross(index, steps, from);
    }

    /// Marks the unvisited cells that the steps reach in their own patch, and gives them.
    #[inline(always)]
    fn claim_within<const N: usize>(
        &mut self,
        index: usize,
        steps: [usize; N],
        from: [u64; N],
    ) -> u64 {
        let patch = &mut self.patches.list[index];
        let mut new = 0;
        for n in 0..N {
            let reached = within(from[n], steps[n]) & patch.unvisited;
            patch.note_step(reached, steps[n]);
            new |= reached;
        }
        patch.unvisited ^= new;
        new
    }

    /// Makes the steps that lead into other patches.
    #[inline(always)]
    fn cross<const N: usize>(&mut self, index: usize, steps: [usize; N], from: [u64; N]) {
        let beside = self.patches.list[index].beside;
        let crossings =
            (0..N).map(|n| (beside[steps[n]] as usize, beyond(from[n], steps[n]), steps[n]));
        if PAUSES {
            // A patch has to be read before its flagged cells can be told apart.
            for (next, cells, step) in crossings {
                if cells != 0 {
                    self.read(next);
                    let new = self.patches.list[next].claim(cells, step);
                    self.admit(next, new);
                }
            }
        } else {
            // Among scattered walls a branch cannot be predicted, and costs more than it saves.
            let (list, slots) = (&mut self.patches.list[..], &mut self.fresh.slots[..]);
            let mut len = self.fresh.len;
            for (next, cells, step) in crossings {
                let new = list[next].claim(cells, step);
                slots[len] = next as u32;
                len += usize::from(list[next].fresh == 0 && new != 0);
                list[next].fresh |= new;
            }
            self.fresh.len = len;
        }
    }

    #[inline(always)]
    fn admit(&mut self, index: usize, cells: u64) {
        let flagged = if PAUSES { cells & self.patches.list[index].flagged } else { 0 };
        self.pause(index, flagged);
        self.resume(Cells { patch: index as u32, bits: cells ^ flagged });
    }

    #[inline(always)]
    fn pause(&mut self, index: usize, bits: u64) {
        if PAUSES && bits != 0 {
            self.paused.push(Cells { patch: index as u32, bits });
        }
    }
}
