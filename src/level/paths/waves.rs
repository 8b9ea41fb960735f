//! A* and breadth-first search on 64 cells at a time, with no heap.
//!
//! A* settles cells in *waves* of equal `turns + distance to the target`. A step towards the target
//! stays in its wave, and any other step belongs to the wave 2 higher. So a wave is closed under
//! steps towards the target, depth first, and only then do its cells step away. The first visit to a
//! cell is therefore its best. With no target every step is away, and a wave is one turn's cells.

use super::Walker;
use super::patches::{Patches, beyond, bit, within};
use crate::level::{Cell, Level};

/// Waves that have visited fewer patches than this each are too thin to pay.
const THIN: usize = 16;

/// A visit to a patch costs about as much as setting [`Corridors`](super::Corridors) up on this many cells.
const CELLS_PER_VISIT: usize = 512;

/// Some cells of one patch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cells {
    patch: u32,
    bits: u64,
}

impl Cells {
    pub(crate) fn count(self) -> u32 {
        self.bits.count_ones()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline]
    pub(crate) fn overlap(self, other: Self) -> bool {
        self.patch == other.patch && self.bits & other.bits != 0
    }
}

pub(crate) struct Waves<'a> {
    patches: Patches<'a>,
    /// The patches that have fresh cells, and those that have settled ones.
    fresh: Vec<u32>,
    settled: Vec<u32>,
    /// Flagged cells that have been reached. They go no further until they are [resumed](Self::resume).
    pub(crate) paused: Vec<Cells>,
    /// How often a patch has stepped towards the target.
    pub(crate) visits: usize,
}

impl<'a> Waves<'a> {
    /// The search pauses on tiles that have `flag`, which is one [`Tile`](crate::level::Tile) flag or 0.
    pub(crate) fn new(level: &'a Level, walker: Walker, flag: u8, target: Option<Cell>) -> Self {
        Self {
            patches: Patches::new(level, walker, flag, target),
            fresh: Vec::with_capacity(64),
            settled: Vec::with_capacity(64),
            paused: Vec::new(),
            visits: 0,
        }
    }

    #[inline]
    pub(crate) fn locate(&mut self, cell: Cell) -> Cells {
        Cells { patch: self.patches.holding(cell) as u32, bits: bit(cell) }
    }

    /// Adds a cell to the present wave, whatever its terrain.
    #[inline]
    pub(crate) fn start_at(&mut self, cell: Cell) {
        let cells = self.locate(cell);
        self.patches.read[cells.patch as usize].unvisited &= !cells.bits;
        self.resume(cells);
    }

    pub(crate) fn is_unvisited(&mut self, cell: Cell) -> bool {
        let Cells { patch, bits } = self.locate(cell);
        self.patches.read[patch as usize].unvisited & bits != 0
    }

    /// Adds cells that have been reached to the present wave.
    #[inline]
    pub(crate) fn resume(&mut self, Cells { patch, bits }: Cells) {
        let fresh = &mut self.patches.read[patch as usize].fresh;
        if *fresh == 0 && bits != 0 {
            self.fresh.push(patch);
        }
        *fresh |= bits;
    }

    pub(crate) fn has_fresh(&self) -> bool {
        !self.fresh.is_empty()
    }

    /// Settles one patch's fresh cells and all that they lead to within it, and gives those cells.
    /// `None` means that the wave is closed.
    #[expect(clippy::inline_always, reason = "it is half of its callers' work")]
    #[inline(always)]
    pub(crate) fn step_towards(&mut self) -> Option<Cells> {
        let index = self.fresh.pop()? as usize;
        self.visits += 1;
        let patch = &mut self.patches.read[index];
        let (towards, plain) = (patch.towards, patch.unvisited & !patch.flagged);
        let stepped = |cells: u64| [0, 1, 2, 3].map(|step| within(cells & towards[step], step));
        let mut cells = std::mem::take(&mut patch.fresh);
        let reached = loop {
            let reached = stepped(cells);
            let grown = cells | (reached[0] | reached[1] | reached[2] | reached[3]) & plain;
            if std::mem::replace(&mut cells, grown) == grown {
                break reached;
            }
        };
        let new = (0..4).fold(0, |new, step| new | patch.claim(reached[step], step));
        if patch.settled == 0 {
            self.settled.push(index as u32);
        }
        patch.settled |= cells;
        self.admit(index, new & !plain);
        self.cross_all(index, towards.map(|towards| cells & towards));
        Some(Cells { patch: index as u32, bits: cells })
    }

    /// Gives up the cells of a closed wave, a patch at a time, to be [stepped away](Self::step_away).
    #[inline]
    pub(crate) fn take_settled(&mut self) -> Option<Cells> {
        let patch = self.settled.pop()?;
        Some(Cells { patch, bits: std::mem::take(&mut self.patches.read[patch as usize].settled) })
    }

    /// Adds to the present wave the cells that these reach by a step away from the target.
    #[expect(clippy::inline_always, reason = "it is half of its callers' work")]
    #[inline(always)]
    pub(crate) fn step_away(&mut self, Cells { patch, bits }: Cells) {
        let away = self.patches.read[patch as usize].towards.map(|towards| bits & !towards);
        self.step(patch as usize, away);
    }

    /// For a search with no target: replaces `wave` with the present wave, and begins an empty one.
    #[inline]
    pub(crate) fn take_wave(&mut self, wave: &mut Vec<Cells>) {
        let read = &mut self.patches.read[..];
        wave.clear();
        wave.extend(self.fresh.drain(..).map(|index| {
            let patch = &mut read[index as usize];
            patch.settled |= patch.fresh;
            Cells { patch: index, bits: std::mem::take(&mut patch.fresh) }
        }));
    }

    /// Adds to the present wave the cells that these reach by any step.
    #[expect(clippy::inline_always, reason = "it is most of its callers' work")]
    #[inline(always)]
    pub(crate) fn step_all_ways(&mut self, Cells { patch, bits }: Cells) {
        self.step(patch as usize, [bits; 4]);
    }

    /// Leaves out the cells that have been in a [wave](Self::take_wave) of another search.
    #[inline]
    pub(crate) fn outside(&self, Cells { patch, bits }: Cells, other: &Self) -> Cells {
        let theirs = other.patches.find(self.patches.read[patch as usize].slot);
        Cells { patch, bits: bits & !other.patches.read[theirs].settled }
    }

    /// One of some cells.
    pub(crate) fn any_cell(&self, Cells { patch, bits }: Cells) -> Cell {
        let (corner, bit) =
            (self.patches.read[patch as usize].slot.corner(), bits.trailing_zeros());
        Cell::new(corner.x + bit as u16 / 8, corner.y + bit as u16 % 8)
    }

    /// The last `length` steps that led to a cell, each as its name in `steps`: up, down, left, right.
    pub(crate) fn route_to<T: Copy>(&self, cell: Cell, length: u32, steps: [T; 4]) -> Vec<T> {
        self.patches.route_to(cell, length, steps)
    }

    /// Whether so many waves, with the target at first so far away, show that distance is no guide.
    /// They must also have cost what a change of search would, so that a short walk never pays for
    /// the whole board.
    #[inline]
    pub(crate) fn is_winding(&self, waves: usize, distance: u32, level: &Level) -> bool {
        waves > 16 + distance as usize / 8
            && self.visits < THIN * waves
            && self.visits > level.size().area() / CELLS_PER_VISIT
    }

    pub(crate) fn bytes(&self) -> usize {
        let lists = 4 * (self.fresh.capacity() + self.settled.capacity());
        lists + size_of::<Cells>() * self.paused.capacity() + self.patches.bytes()
    }

    /// Makes each of the four steps from its own set of cells.
    #[expect(clippy::inline_always, reason = "a call costs more than its work")]
    #[inline(always)]
    fn step(&mut self, index: usize, cells: [u64; 4]) {
        let patch = &mut self.patches.read[index];
        let new = (0..4).fold(0, |new, step| new | patch.claim(within(cells[step], step), step));
        self.admit(index, new);
        self.cross_all(index, cells);
    }

    /// Takes in newly claimed cells: those with the flag pause, and the rest join the wave.
    #[expect(clippy::inline_always, reason = "a call costs more than its work")]
    #[inline(always)]
    fn admit(&mut self, patch: usize, cells: u64) {
        let flagged = cells & self.patches.read[patch].flagged;
        if flagged != 0 {
            self.paused.push(Cells { patch: patch as u32, bits: flagged });
        }
        self.resume(Cells { patch: patch as u32, bits: cells ^ flagged });
    }

    #[expect(clippy::inline_always, reason = "it folds to a few instructions once `step` is known")]
    #[inline(always)]
    fn cross(&mut self, patch: usize, cells: u64, step: usize) {
        let cells = beyond(cells, step);
        if cells != 0 {
            let next = self.patches.next_to(patch, step);
            let new = self.patches.read[next].claim(cells, step);
            self.admit(next, new);
        }
    }

    #[expect(clippy::inline_always, reason = "its two callers are the whole search")]
    #[inline(always)]
    fn cross_all(&mut self, patch: usize, cells: [u64; 4]) {
        self.cross(patch, cells[0], 0);
        self.cross(patch, cells[1], 1);
        self.cross(patch, cells[2], 2);
        self.cross(patch, cells[3], 3);
    }
}
