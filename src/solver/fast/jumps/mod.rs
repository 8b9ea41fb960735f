//! The fast paths for a player with jumps, on a board with one exit.
//!
//! A state is a cell and the jumps left, so there can be 256 for each cell. A* passes over nearly
//! all of them if its bound is exact, and [`bounds`] can usually make it so with one to three passes
//! over the cells. Where it cannot, [`breadth`] goes through the states that the bound leaves.

mod astar;
mod bounds;
mod breadth;
mod flawless;
mod labels;
mod priced;

use crate::level::{Cell, GhostKind, Level, Piece, Terrain};
use crate::rules::State;
use crate::solver::Limit;
use crate::solver::fast::question::Question;
use crate::solver::meter::Meter;
use crate::solver::plan::Plan;
use bounds::Bounds;

/// Where the way winds, this few jumps are so precious that finding their price is the longer job.
const FEW_JUMPS: u8 = 3;

/// With no danger, every escape has the same damage, and the earliest visit to a state is its best.
fn accepts(piece: Piece) -> bool {
    use Terrain::{Danger, Death, Door, Floor, Key, Wall, Ward};
    match piece {
        Piece::Terrain(Floor | Wall | Death | Ward)
        | Piece::Ghost(GhostKind::Haunt | GhostKind::Stalker | GhostKind::Patrol) => true,
        Piece::Terrain(Danger | Key(_) | Door(_)) | Piece::Fence => false,
    }
}

/// What every search of one solve is asked.
struct Task<'a> {
    level: &'a Level,
    from: &'a State,
    exit: Cell,
    mist: bool,
    /// The last turn on which the exit is clear.
    deadline: u32,
}

impl Task<'_> {
    #[inline]
    fn is_misty(&self, cell: Cell, turns: u32) -> bool {
        self.mist && self.level.mist_covers(cell, turns)
    }
}

enum Ending {
    /// The best escape, or that there is none.
    Settled(Option<Plan>),
    /// No escape ends before this turn.
    NotBefore(u32),
}

/// The plan that is best for every aim, or none if there is no escape. `None` leaves it open.
pub(super) fn search(question: Question, meter: &mut Meter) -> Result<Option<Vec<Plan>>, Limit> {
    let Question { level, from, mist } = question;
    let &[exit] = level.exits() else { return Ok(None) };
    if level.has_only(flawless::accepts)
        && let Some(plan) = flawless::search(question, exit, meter)?
    {
        return Ok(Some(vec![plan]));
    }
    if !level.has_only(accepts) {
        return Ok(None);
    }
    let deadline = if mist { level.mist_deadline() } else { u32::MAX };
    let task = Task { level, from, exit, mist, deadline };
    fewest_turns(&task, meter).map(|plan| Some(Vec::from_iter(plan)))
}

fn fewest_turns(task: &Task, meter: &mut Meter) -> Result<Option<Plan>, Limit> {
    let mut bounds = Bounds::new(task);
    let mut earliest = 0;
    loop {
        match astar::search(task, &bounds, meter)? {
            Ending::Settled(plan) => return Ok(plan),
            Ending::NotBefore(turn) => earliest = turn.max(earliest),
        }
        let is_winding = earliest > task.from.score.turns + task.from.player.distance(task.exit);
        if (is_winding && task.from.jumps_left <= FEW_JUMPS) || !bounds.sharpen(task, meter)? {
            break;
        }
    }
    let mut slack = bounds.likely_error();
    loop {
        match breadth::search(task, &bounds, earliest.saturating_add(slack), meter)? {
            Ending::Settled(plan) => return Ok(plan),
            Ending::NotBefore(turn) => (earliest, slack) = (turn, slack.saturating_mul(4)),
        }
    }
}
