//! When the haunts' mist reaches each cell. The board is flooded only if a question needs it.

use std::sync::{Arc, OnceLock};

use super::{Cell, Grid, Haunt, Level, Tile};

/// Cells that a flood has yet to reach, and cells that it may not enter.
const UNREACHED: u32 = u32::MAX;
const SHUT: u32 = u32::MAX - 1;

/// Up to this many haunts, measuring to each is as quick as reading a flooded board.
const FEW: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Mist {
    pub(super) delay: u32,
    /// From the first exit to the nearest haunt, over anything.
    exit_clearance: OnceLock<u32>,
    /// Arrival turns, for each kind of haunt that the level has.
    floods: OnceLock<Arc<[Grid<u32>]>>,
}

impl Level {
    /// The turn after which mist covers a cell, or `None` if it never does.
    pub fn mist_arrival(&self, cell: Cell) -> Option<u32> {
        if self.haunts.is_empty() || !self.size.contains(cell) {
            return None;
        }
        let unhindered = !self.contents.has(Tile::WARD) && !self.contents.walls_stop_some_mist;
        let turn = if unhindered && self.haunts.len() <= FEW {
            self.haunts.iter().map(|haunt| haunt.at.distance(cell)).min()
        } else if unhindered && cell == self.exits[0] {
            Some(self.exit_clearance())
        } else {
            self.floods().iter().map(|flood| flood.get(cell)).min().filter(|&turn| turn < SHUT)
        };
        turn.map(|turn| turn + self.mist.delay)
    }

    /// Whether mist is on a cell after so many turns.
    #[inline]
    pub(crate) fn mist_covers(&self, cell: Cell, turns: u32) -> bool {
        // No haunt is nearer to the cell than the exit's clearance less the way from cell to exit.
        // That settles every cell of a walk that wins the race, with no flood.
        !self.haunts.is_empty()
            && turns.saturating_add(cell.distance(self.exits[0])) >= self.exit_clearance()
            && self.mist_arrival(cell).is_some_and(|arrival| arrival <= turns)
    }

    /// The last turn on which some exit is clear of mist.
    pub(crate) fn mist_deadline(&self) -> u32 {
        let last_clear =
            |&exit| self.mist_arrival(exit).map_or(u32::MAX, |turn| turn.saturating_sub(1));
        self.exits.iter().map(last_clear).max().unwrap_or(0)
    }

    /// The way that the first mist takes to a cell, from its haunt's home. Empty if none gets there.
    pub fn mist_path(&self, cell: Cell) -> Vec<Cell> {
        let first = (self.mist_arrival(cell))
            .and_then(|_| self.floods().iter().min_by_key(|flood| flood.get(cell)));
        let Some(flood) = first else { return Vec::new() };
        let earlier = |&cell: &Cell| {
            self.size.neighbours(cell).find(|&next| flood.get(next) < flood.get(cell))
        };
        let mut path: Vec<Cell> = std::iter::successors(Some(cell), earlier).collect();
        path.reverse();
        path
    }

    #[inline]
    fn exit_clearance(&self) -> u32 {
        *self.mist.exit_clearance.get_or_init(|| distance_to_nearest(&self.haunts, self.exits[0]))
    }

    fn floods(&self) -> &[Grid<u32>] {
        self.mist.floods.get_or_init(|| {
            let present = |&kind: &bool| self.haunts.iter().any(|h| h.through_walls == kind);
            [true, false].into_iter().filter(present).map(|kind| flood(self, kind)).collect()
        })
    }
}

/// Halves a list in reading order, and skips each part whose rows or columns are too far away.
fn distance_to_nearest(haunts: &[Haunt], cell: Cell) -> u32 {
    fn search(haunts: &[Haunt], cell: Cell, best: u32) -> u32 {
        let (Some(first), Some(last)) = (haunts.first(), haunts.last()) else { return best };
        let (first, last) = (first.at, last.at);
        let x = if first.y == last.y { cell.x.clamp(first.x, last.x) } else { cell.x };
        let bound = cell.distance(Cell::new(x, cell.y.clamp(first.y, last.y)));
        if bound >= best || first == last {
            return bound.min(best);
        }
        let (before, after) = haunts.split_at(haunts.len() / 2);
        let is_before = (cell.y, cell.x) < (after[0].at.y, after[0].at.x);
        let (near, far) = if is_before { (before, after) } else { (after, before) };
        search(far, cell, search(near, cell, best))
    }
    search(haunts, cell, u32::MAX)
}

fn flood(level: &Level, through_walls: bool) -> Grid<u32> {
    let unflooded =
        |tile: Tile| if tile.terrain().admits_ghost(through_walls) { UNREACHED } else { SHUT };
    let mut arrival = Grid::new(level, SHUT, unflooded);
    let homes = level.haunts.iter().filter(|haunt| haunt.through_walls == through_walls);
    let mut front: Vec<usize> = homes.map(|haunt| arrival.index(haunt.at)).collect();
    for &home in &front {
        arrival.cells[home] = 0;
    }
    let steps = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|delta| arrival.offset(delta));
    let (mut next, mut turn) = (Vec::new(), 0);
    while !front.is_empty() {
        turn += 1;
        for at in front.drain(..) {
            for step in steps {
                let neighbour = at.wrapping_add_signed(step);
                if arrival.cells[neighbour] == UNREACHED {
                    arrival.cells[neighbour] = turn;
                    next.push(neighbour);
                }
            }
        }
        std::mem::swap(&mut front, &mut next);
    }
    arrival
}
