//! A search that runs off the frame thread, and is cancelled when its question goes stale.

#[cfg_attr(target_family = "wasm", path = "worker.rs")]
mod thread;

use crate::errand::Errand;
use crate::solver::{Budget, Route};
use thread::Running;

/// A search that ends within this many states is over before an early escape would be of use.
const STATES_BEFORE_ESCAPE_SHOWS: u64 = 500_000;

/// Holds the answer to the latest errand given to it, once there is one.
pub(super) struct Job<E: Errand> {
    errand: Option<E>,
    running: Option<Running<E>>,
    answer: Option<E::Answer>,
    escape: Option<Route>,
}

impl<E: Errand> Default for Job<E> {
    fn default() -> Self {
        Self { errand: None, running: None, answer: None, escape: None }
    }
}

impl<E: Errand> Job<E> {
    /// Call this every frame with what is wanted now. A new errand, or none, cancels the old one.
    pub(super) fn want(&mut self, errand: Option<E>, budget: Budget) {
        if errand != self.errand {
            self.running = None;
            let running = errand.clone().map(|errand| Running::start(errand, budget));
            *self = Self { errand, running, answer: None, escape: None };
        }
        let long = self.running.as_ref().filter(|it| it.states() >= STATES_BEFORE_ESCAPE_SHOWS);
        self.escape = long.and_then(Running::take_escape).or(self.escape.take());
        if let Some(answer) = self.running.as_mut().and_then(Running::finish) {
            (self.running, self.answer, self.escape) = (None, Some(answer), None);
        }
    }

    /// The answer, if it is ready and is to this very errand.
    pub(super) fn answer(&self, errand: &E) -> Option<&E::Answer> {
        self.answer.as_ref().filter(|_| self.errand.as_ref() == Some(errand))
    }

    /// While this very errand runs, the best escape that it has found, if it is a long search.
    pub(super) fn escape_so_far(&self, errand: &E) -> Option<&Route> {
        self.escape.as_ref().filter(|_| self.errand.as_ref() == Some(errand))
    }

    /// States searched so far, while it runs.
    pub(super) fn progress(&self) -> Option<u64> {
        self.running.as_ref().map(Running::states)
    }

    /// Tells the search to stop and answer that it gave up.
    pub(super) fn cancel(&mut self) {
        self.running.iter_mut().for_each(Running::cancel);
    }
}
