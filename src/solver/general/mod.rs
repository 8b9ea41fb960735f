//! The search for every rule but moving ghosts. It knows one question, "least damage by this
//! deadline", and the goals and the front are put in terms of that.

mod places;
mod queue;
mod search;

use super::Limit;
use super::bounds::Bounds;
use super::meter::Meter;
use super::plan::{Aim, Plan};
use super::problem::Problem;
use crate::level::Goal;
use search::{Search, Wanted};

pub(super) struct General<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) bounds: &'a mut Bounds,
    pub(super) mist: bool,
}

impl General<'_> {
    /// The one best plan or the front, fastest first; none if there is no escape.
    pub(super) fn search(&mut self, aim: Aim, meter: &mut Meter) -> Result<Vec<Plan>, Limit> {
        let mut run = |wanted, deadline| self.run(wanted, deadline, meter);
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
        wanted: Wanted,
        deadline: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Plan>, Limit> {
        loop {
            let search = Search::new(self.problem, self.bounds, self.mist, wanted, deadline);
            if let Some(plans) = search.run(self.bounds.patience(self.problem, false), meter)? {
                return Ok(plans);
            }
            self.bounds.sharpen(self.problem, meter)?;
        }
    }
}
