//! The fast paths, for a player on foot among no keys, stalkers or patrols.

mod beeline;
mod breadth;
mod fence;
mod patches;
mod waves;

use crate::level::{Cell, Level, Tile};
use crate::rules::{Move, State};
use crate::solver::Limit;
use crate::solver::meter::Meter;
use crate::solver::plan::Plan;
use waves::Ending;

/// In this order, flipping the low bit of an index reverses the step.
const STEPS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

pub(super) fn applies(level: &Level, from: &State, mist: bool) -> bool {
    let contents = level.contents();
    // Under mist, a quick dear way to a cell can matter as well as the cheapest.
    let one_label_will_do = !contents.has(Tile::DANGER) || (!mist && level.exits().len() == 1);
    from.jumps_left == 0 && !contents.has(Tile::LOCK) && one_label_will_do
}

/// The escape with the least damage, and then the fewest turns.
pub(super) fn search(
    level: &Level,
    from: &State,
    mist: bool,
    meter: &mut Meter,
) -> Result<Option<Plan>, Limit> {
    let Some(exit) = target(level, mist) else {
        let search = if mist { breadth::search::<true> } else { breadth::search::<false> };
        return search(level, from, meter);
    };
    let deadline = if mist { level.mist_deadline() } else { u32::MAX };
    if from.score.turns + exit.distance(from.player) > deadline {
        return Ok(None);
    }
    if let Some(plan) = beeline::search(level, from, exit, meter)? {
        return Ok(Some(plan));
    }
    match waves::search(level, from, exit, deadline, meter)? {
        Ending::Settled(plan) => Ok(plan),
        Ending::Maze => breadth::search::<false>(level, from, meter),
    }
}

/// The only exit, if getting there by the deadline is all that matters. With no wards the mist can
/// follow any walk, so it never touches a walk that beats it to the exit.
fn target(level: &Level, mist: bool) -> Option<Cell> {
    match *level.exits() {
        [exit] if !(mist && level.contents().has(Tile::WARD)) => Some(exit),
        _ => None,
    }
}
