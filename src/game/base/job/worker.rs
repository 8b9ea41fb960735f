//! A request that runs in a Web Worker. It mirrors `thread.rs`.

use std::ops::ControlFlow;

use crate::host;
use crate::request::{Request, wire};
use crate::solver::{Budget, Observer, Progress, Route};

/// Each worker has memory of its own, so a page starts only so many for one question.
pub(super) fn cores() -> usize {
    host::cores().clamp(1, 8)
}

pub(super) struct Running<R> {
    request: R,
    budget: Budget,
    search: u32,
    cancelled: bool,
}

impl<R: Request> Running<R> {
    pub(super) fn start(request: R, budget: Budget) -> Self {
        let search = host::start_search(&wire::question(&request, budget));
        Self { request, budget, search, cancelled: false }
    }

    pub(super) fn finish(&mut self) -> Option<R::Answer> {
        if self.cancelled {
            return Some(self.give_up(self.budget));
        }
        let answer = wire::answer::<R>(&host::search_result(self.search)?);
        // The usual death of a worker is to be refused memory.
        Some(answer.unwrap_or_else(|| self.give_up(Budget { bytes: 0, ..self.budget })))
    }

    /// A busy worker hears nothing, so the page words that answer by stopping a search as it starts.
    fn give_up(&self, budget: Budget) -> R::Answer {
        struct Stop;

        impl Observer for Stop {
            fn progress(&mut self, _: Progress) -> ControlFlow<()> {
                ControlFlow::Break(())
            }
        }

        self.request.run(budget, &mut Stop)
    }

    pub(super) fn states(&self) -> u64 {
        host::states_searched(self.search) as u64
    }

    #[expect(clippy::unused_self, reason = "a worker reports only counts before it answers")]
    pub(super) fn take_escape(&self) -> Option<Route> {
        None
    }

    pub(super) fn cancel(&mut self) {
        self.cancelled = true;
    }
}

impl<R> Drop for Running<R> {
    fn drop(&mut self) {
        host::end_search(self.search);
    }
}
