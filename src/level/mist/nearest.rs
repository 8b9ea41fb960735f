//! When the mist reaches one cell, found by a search towards that cell and with no flood.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::level::paths::{Closing, Corridors, Growth, Walker, Waves};
use crate::level::{Cell, Haunt, Level};

const STOPPED_BY_WALLS: Walker = Walker::Mist { through_walls: false };

/// The fewest steps in which a haunt gets to a cell, if that is at most `most`. There are no wards.
pub(super) fn steps_to(level: &Level, cell: Cell, most: u32) -> Option<u32> {
    if !level.contents.walls_stop_some_mist {
        return Some(distance_to_nearest(&level.haunts, cell)).filter(|&steps| steps <= most);
    }
    let unhindered = level.haunts.iter().filter(|haunt| haunt.through_walls);
    let direct =
        unhindered.map(|haunt| haunt.at.distance(cell)).filter(|&steps| steps <= most).min();
    round_walls(level, cell, direct.unwrap_or(most)).or(direct)
}

/// The same for the haunts that walls stop, by A* from all of them.
fn round_walls(level: &Level, cell: Cell, most: u32) -> Option<u32> {
    if !level.terrain(cell).admits_ghost(false) {
        return None;
    }
    let homes = level.haunts.iter().filter(|haunt| !haunt.through_walls).map(|haunt| haunt.at);
    let homes = homes.filter(|home| home.distance(cell) <= most);
    // A haunt joins the search in the wave of its distance, so a far one may never have to.
    let mut waiting: BinaryHeap<_> =
        homes.clone().map(|home| Reverse((home.distance(cell), home.x, home.y))).collect();
    let Reverse((distance, ..)) = *waiting.peek()?;
    let mut waves = Waves::<false>::new(level, STOPPED_BY_WALLS, 0, cell);
    // Haunts at odd and even distances make waves that alternate.
    let mut closed = [Vec::new(), Vec::new()];
    for wave in distance..=most {
        let alike = &mut closed[wave as usize % 2];
        for cells in alike.drain(..) {
            waves.step_away(cells);
        }
        while let Some(&Reverse((_, x, y))) = waiting.peek().filter(|next| next.0.0 == wave) {
            waiting.pop();
            if waves.is_unvisited(Cell::new(x, y)) {
                waves.start_at(Cell::new(x, y));
            }
        }
        if waves.close(usize::MAX) == Closing::Arrived {
            return Some(wave);
        }
        alike.extend(std::iter::from_fn(|| waves.take_settled()));
        if waiting.is_empty() && closed.iter().all(Vec::is_empty) {
            break;
        }
        if waves.is_in_maze((wave - distance) as usize / 2) {
            let (even, odd): (Vec<_>, Vec<_>) = homes.partition(|it| it.distance(cell) % 2 == 0);
            let first = along_corridors(level, &even, cell, most);
            return along_corridors(level, &odd, cell, first.unwrap_or(most)).or(first);
        }
    }
    None
}

fn along_corridors(level: &Level, homes: &[Cell], cell: Cell, most: u32) -> Option<u32> {
    homes.first()?;
    let mut corridors = Corridors::new(level, STOPPED_BY_WALLS, homes, cell);
    loop {
        match corridors.grow(most) {
            Growth::Going(_) => {}
            Growth::Met(steps) => return Some(steps),
            Growth::NoWay => return None,
        }
    }
}

/// In a list in reading order, a row's nearest haunt is next to where the cell's column would be.
pub(super) fn distance_to_nearest(haunts: &[Haunt], cell: Cell) -> u32 {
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
