//! Rules out the states from which par can no longer be made, whatever the ghosts do.

use super::Limit;
use super::bounds::Bounds;
use super::meter::Meter;
use super::problem::Problem;
use crate::level::Level;
use crate::rules::{Outcome, Score, State};

pub(crate) struct ParBounds<'a> {
    problem: Problem<'a>,
    bounds: Bounds,
    par: Score,
}

impl<'a> ParBounds<'a> {
    pub(crate) fn new(
        level: &'a Level,
        start: &'a State,
        par: Score,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let problem = Problem::new(level, start, meter)?;
        let mut bounds = Bounds::new(&problem);
        while bounds.patience(&problem, true) < u64::MAX {
            bounds.sharpen(&problem, meter)?;
        }
        Ok(Self { problem, bounds, par })
    }

    /// It is true of every state on an optimal route, and of some others.
    pub(crate) fn allow(&self, state: &State) -> bool {
        let at = self.problem.grid.index(state.player);
        let turns = self.bounds.turns(state.player, at, state.jumps_left, state.keys.0);
        let damage = self.bounds.cheapest(at, state.jumps_left, state.keys.0).damage;
        matches!(state.outcome, Outcome::Playing | Outcome::Escaped)
            && state.score.turns + turns <= self.par.turns
            && state.score.damage + damage <= self.par.damage
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bounds.bytes()
    }
}
