//! A search that runs off the frame thread, and is cancelled when its question goes stale.

#[cfg_attr(target_family = "wasm", path = "worker.rs")]
mod thread;

use crate::errand::Errand;
use crate::solver::Budget;
use thread::Running;

/// Holds the answer to the latest errand given to it, once there is one.
pub(super) struct Job<E: Errand> {
    errand: Option<E>,
    running: Option<Running<E>>,
    answer: Option<E::Answer>,
}

impl<E: Errand> Default for Job<E> {
    fn default() -> Self {
        Self { errand: None, running: None, answer: None }
    }
}

impl<E: Errand> Job<E> {
    /// Call this every frame with what is wanted now. A new errand, or none, cancels the old one.
    pub(super) fn want(&mut self, errand: Option<E>, budget: Budget) {
        if errand != self.errand {
            self.running = None;
            let running = errand.clone().map(|errand| Running::start(errand, budget));
            *self = Self { errand, running, answer: None };
        }
        if let Some(answer) = self.running.as_mut().and_then(Running::finish) {
            (self.running, self.answer) = (None, Some(answer));
        }
    }

    /// The answer, if it is ready and is to this very errand.
    pub(super) fn answer(&self, errand: &E) -> Option<&E::Answer> {
        self.answer.as_ref().filter(|_| self.errand.as_ref() == Some(errand))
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
