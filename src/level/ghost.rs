//! The ghosts of a valid level.

use super::{Axis, Cell};

/// A ghost that plays perfectly, and so counts as mist on every cell that it could have reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Haunt {
    /// Where its mist starts.
    pub at: Cell,
    /// Whether walls and doors let it through.
    pub through_walls: bool,
}

/// A ghost that steps greedily towards the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stalker {
    /// Where it starts.
    pub at: Cell,
    /// Steps a turn.
    pub speed: u8,
    /// Whether walls and doors let it through.
    pub through_walls: bool,
    /// The axis that it tries first.
    pub first: Axis,
}

/// A ghost that walks a closed route for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patrol {
    waypoints: Vec<Cell>,
    /// The turn of a lap on which each waypoint is left.
    departures: Vec<u32>,
    period: u32,
}

impl Patrol {
    /// There is at least one waypoint, and every leg is straight.
    pub(super) fn new(waypoints: Vec<Cell>) -> Self {
        let mut lap = 0;
        let departures = (0..waypoints.len())
            .map(|leg| {
                let departure = lap;
                lap += waypoints[leg].distance(waypoints[(leg + 1) % waypoints.len()]);
                departure
            })
            .collect();
        Self { waypoints, departures, period: lap.max(1) }
    }

    /// The corners of its route, starting with its first cell.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// How many turns a lap takes; 1 if it stands guard.
    pub fn period(&self) -> u32 {
        self.period
    }

    /// Where it stands after it has moved `turn` times.
    pub fn position(&self, turn: u32) -> Cell {
        let time = turn % self.period;
        let leg = self.departures.partition_point(|&departure| departure <= time) - 1;
        let from = self.waypoints[leg];
        let to = self.waypoints[(leg + 1) % self.waypoints.len()];
        // A leg is shorter than a side of the board.
        let walked = (time - self.departures[leg]) as u16;
        let along = |from: u16, to: u16| match to.cmp(&from) {
            std::cmp::Ordering::Less => from - walked,
            std::cmp::Ordering::Equal => from,
            std::cmp::Ordering::Greater => from + walked,
        };
        Cell::new(along(from.x, to.x), along(from.y, to.y))
    }
}
