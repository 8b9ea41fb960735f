//! The search that handles every rule. It knows one question, "least damage by this deadline", and
//! the goals and the front are put in terms of that.

mod bounds;
mod census;
mod ghosts;
mod places;
mod queue;
mod search;
mod tables;

pub(crate) use census::{Census, census};
pub(super) use ghosts::common_period;

use super::Limit;
use super::meter::Meter;
use super::plan::{Aim, Plan};
use super::refine::Heeded;
use crate::level::{Goal, Grid, Level, Tile};
use crate::rules::{Move, State};
use bounds::Bounds;
use search::{Search, Wanted};

/// The terrain and the position that every search of one solve starts from.
struct Board<'a> {
    level: &'a Level,
    from: &'a State,
    grid: Grid<Tile>,
    /// What each of [`Move::ALL`] adds to an index.
    offsets: [isize; 13],
    /// The keys that are still worth fetching.
    wanted_keys: u8,
}

pub(super) struct General<'a> {
    board: Board<'a>,
    bounds: Bounds,
}

impl<'a> General<'a> {
    pub(super) fn new(level: &'a Level, from: &'a State, meter: &mut Meter) -> Result<Self, Limit> {
        meter.hold(level.size().bordered_area())?;
        let grid = Grid::of_tiles(level);
        let offsets = Move::ALL.map(|mv| grid.offset(mv.delta()));
        let wanted_keys = level.contents().useful_keys & !from.keys.0;
        let board = Board { level, from, grid, offsets, wanted_keys };
        Ok(Self { bounds: Bounds::new(&board), board })
    }

    /// The one best plan or the front, fastest first; none if there is no escape.
    pub(super) fn search(
        &mut self,
        heeded: &Heeded,
        aim: Aim,
        meter: &mut Meter,
    ) -> Result<Vec<Plan>, Limit> {
        let mut run = |wanted, deadline| self.run(heeded, wanted, deadline, meter);
        match aim {
            Aim::Front => run(Wanted::Front, u32::MAX),
            Aim::Best(Goal::LeastDamage) => run(Wanted::Cheapest, u32::MAX),
            Aim::Best(Goal::FewestTurns) => {
                let Some(fastest) = run(Wanted::FastestAtAnyCost, u32::MAX)?.pop() else {
                    return Ok(Vec::new());
                };
                // The first deadline is met unless the player's life is too short for that haste.
                for slack in [0, 8, fastest.score.turns.max(64), u32::MAX] {
                    let wanted = if slack == 0 { Wanted::Cheapest } else { Wanted::Front };
                    let mut plans = run(wanted, fastest.score.turns.saturating_add(slack))?;
                    if !plans.is_empty() {
                        plans.truncate(1);
                        return Ok(plans);
                    }
                }
                Ok(Vec::new())
            }
        }
    }

    /// Starts again with sharper bounds whenever a search has cost as much as those would.
    fn run(
        &mut self,
        heeded: &Heeded,
        wanted: Wanted,
        deadline: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Plan>, Limit> {
        loop {
            let search = Search::new(&self.board, &self.bounds, heeded, wanted, deadline);
            if let Some(plans) =
                search.run(self.bounds.patience(&self.board, heeded.any_move()), meter)?
            {
                return Ok(plans);
            }
            self.bounds.sharpen(&self.board, meter)?;
        }
    }
}
