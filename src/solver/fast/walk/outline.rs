//! Proves that an exit cannot be walked to by tracing the wall between, not flooding the floor.
//!
//! Follow a fixed line to the exit: along the row, then along the column. Where it is blocked, go
//! round the obstacle with one hand on it. If the exit is on this side of the obstacle, the line
//! comes back across its outline somewhere nearer the exit; go on from there. A full lap with no
//! such crossing shows that the obstacle cuts the exit off.

use crate::level::{Cell, Level, Tile};

type Point = (i32, i32);

/// `false` means only that no proof was found within `most_steps`.
pub(super) fn cuts_off(level: &Level, start: Cell, exit: Cell, most_steps: usize) -> bool {
    let [start, exit] = [start, exit].map(|cell| (i32::from(cell.x), i32::from(cell.y)));
    let sum = |a: Point, b: Point| (a.0 + b.0, a.1 + b.1);
    // A negative coordinate wraps to one that is off the board, and so wall.
    let barred = |at: Point| {
        level.tile(Cell::new(at.0 as u16, at.1 as u16)).has(Tile::BARRED) && at != start
    };
    let to_go = |at: Point| at.0.abs_diff(exit.0) + at.1.abs_diff(exit.1);
    let between = |a: i32, middle: i32, b: i32| (middle - a) * (b - middle) >= 0;
    let on_line = |at: Point| {
        (at.1 == start.1 && between(start.0, at.0, exit.0))
            || (at.0 == exit.0 && between(start.1, at.1, exit.1))
    };

    let (mut at, mut steps) = (start, 0);
    while at != exit {
        let across = (exit.0 - at.0).signum();
        let mut hand = (across, if across == 0 { (exit.1 - at.1).signum() } else { 0 });
        if !barred(sum(at, hand)) {
            at = sum(at, hand);
            continue;
        }
        let lap_start = (at, hand);
        while !on_line(at) || to_go(at) >= to_go(lap_start.0) {
            let forward = (-hand.1, hand.0);
            let ahead = sum(at, forward);
            (at, hand) = if barred(ahead) {
                (at, forward)
            } else if barred(sum(ahead, hand)) {
                (ahead, hand)
            } else {
                (sum(ahead, hand), (-forward.0, -forward.1))
            };
            steps += 1;
            if (at, hand) == lap_start || steps > most_steps {
                return (at, hand) == lap_start;
            }
        }
    }
    false
}
