//! Runs the many searches of one analysis out of one budget of states.

use std::ops::ControlFlow;

use crate::level::Level;
use crate::solver::{self, Budget, Limit, Observer, Progress, Query, Route, Verdict};

/// A search reports only this often, so it may have done this much more than it said.
const UNREPORTED_STATES: u64 = 1024;

/// Copying this many cells of a level, and setting a search up on them, counts as one state.
const CELLS_PER_STATE: usize = 16;

/// To the observer, all the searches are one.
pub(super) struct SharedBudget<'a> {
    observer: &'a mut dyn Observer,
    bytes: u64,
    left: u64,
    spent: u64,
    running: u64,
    cancelled: bool,
}

impl<'a> SharedBudget<'a> {
    pub(super) fn new(bytes: u64, observer: &'a mut dyn Observer) -> Self {
        Self { observer, bytes, left: 0, spent: 0, running: 0, cancelled: false }
    }

    /// Replaces what is left to spend.
    pub(super) fn allow(&mut self, states: u64) {
        self.left = states;
    }

    pub(super) fn top_up(&mut self, states: u64) {
        self.left = self.left.saturating_add(states);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.cancelled || self.left == 0
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Runs a count that may give up, on all that is left.
    pub(super) fn measure<T>(
        &mut self,
        level: &Level,
        count: impl FnOnce(Budget, &mut dyn Observer) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let verdict = self.run(level, 1, |_, query, observer| {
            count(query.budget, observer).map_or_else(Verdict::GaveUp, Verdict::Solved)
        });
        match verdict {
            Verdict::Solved(found) => Ok(found),
            Verdict::GaveUp(limit) => Err(limit),
            Verdict::Impossible => Err(Limit::Fault),
        }
    }

    /// Runs a search from the level's start, on one of so many `parts` of what is left.
    pub(super) fn run<T>(
        &mut self,
        level: &Level,
        parts: u64,
        search: impl FnOnce(&Level, &Query, &mut dyn Observer) -> Verdict<T>,
    ) -> Verdict<T> {
        if self.is_spent() {
            return Verdict::GaveUp(if self.cancelled { Limit::Cancelled } else { Limit::States });
        }
        let budget = Budget { states: self.left / parts, bytes: self.bytes };
        let verdict = search(level, &Query { budget, ..Query::new(level) }, self);
        let setting_up = level.size().area() / CELLS_PER_STATE + level.ghost_count();
        let cost = std::mem::take(&mut self.running) + UNREPORTED_STATES + setting_up as u64;
        self.spent += cost;
        self.left = self.left.saturating_sub(cost);
        verdict
    }

    /// Solves a changed copy of a level. It gets half of what is left, so that one hard question
    /// cannot starve the rest; and with nothing left, the copy is never made.
    pub(super) fn what_if(&mut self, changed: impl FnOnce() -> Level) -> Verdict<Route> {
        if self.is_spent() {
            return Verdict::GaveUp(Limit::States);
        }
        self.run(&changed(), 2, solver::solve)
    }
}

impl Observer for SharedBudget<'_> {
    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        self.running = progress.states;
        let flow =
            self.observer.progress(Progress { states: self.spent + progress.states, ..progress });
        self.cancelled |= flow.is_break();
        flow
    }
}
