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
    /// From the first exit to the nearest haunt, over anything; `u32::MAX` if there is none.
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
        !self.haunts.is_empty()
            && !self.ahead_of_mist()(cell, turns)
            && self.mist_arrival(cell).is_some_and(|arrival| arrival <= turns)
    }

    /// A quick test that, if it holds, proves a cell to be clear after so many turns.
    #[inline]
    pub(crate) fn ahead_of_mist(&self) -> impl Fn(Cell, u32) -> bool {
        // No haunt is nearer to the cell than the exit's clearance less the way from cell to exit.
        // That settles every cell of a walk that wins the race, with no flood.
        let (exit, clearance) = (self.exits[0], self.exit_clearance());
        move |cell, turns| {
            clearance == u32::MAX || turns.saturating_add(cell.distance(exit)) < clearance
        }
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

/// In a list in reading order, a row's nearest haunt is next to where the cell's column would be.
fn distance_to_nearest(haunts: &[Haunt], cell: Cell) -> u32 {
    let (Some(first), Some(last)) = (haunts.first(), haunts.last()) else { return u32::MAX };
    let (mut best, mut place, mut row_length) = (u32::MAX, 0, 0);
    for y in first.at.y..=last.at.y {
        let is_before = |haunt: &Haunt| (haunt.at.y, haunt.at.x) < (y, cell.x);
        let found = partition_near(haunts, place + row_length, is_before);
        (place, row_length) = (found, found - place);
        for index in [place.saturating_sub(1), place.min(haunts.len() - 1)] {
            best = best.min(haunts[index].at.distance(cell));
        }
    }
    best
}

/// `partition_point`, but quick when the guess is close, as it is for a crowd's even rows.
fn partition_near(haunts: &[Haunt], guess: usize, is_before: impl Fn(&Haunt) -> bool) -> usize {
    let mut place = guess.min(haunts.len());
    for _ in 0..8 {
        if haunts.get(place).is_some_and(&is_before) {
            place += 1;
        } else if place > 0 && !is_before(&haunts[place - 1]) {
            place -= 1;
        } else {
            return place;
        }
    }
    haunts.partition_point(is_before)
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
