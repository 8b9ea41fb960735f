//! A request that runs on one of the engine's threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::request::Request;
use crate::solver::{Budget, Observer, Progress, Route};

pub(super) use bevy::tasks::available_parallelism as cores;

#[derive(Default)]
struct Signals {
    cancelled: AtomicBool,
    states: AtomicU64,
    escape: Mutex<Option<Route>>,
}

impl Observer for &Signals {
    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        self.states.store(progress.states, Relaxed);
        if self.cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn found_escape(&mut self, route: &Route) {
        if let Ok(mut escape) = self.escape.lock() {
            *escape = Some(route.clone());
        }
    }
}

pub(super) struct Running<R: Request> {
    task: Task<R::Answer>,
    signals: Arc<Signals>,
}

impl<R: Request> Running<R> {
    pub(super) fn start(request: R, budget: Budget) -> Self {
        let signals = Arc::new(Signals::default());
        let shared = signals.clone();
        let work = async move { request.run(budget, &mut &*shared) };
        Self { task: AsyncComputeTaskPool::get().spawn(work), signals }
    }

    pub(super) fn finish(&mut self) -> Option<R::Answer> {
        check_ready(&mut self.task)
    }

    pub(super) fn states(&self) -> u64 {
        self.signals.states.load(Relaxed)
    }

    /// The latest escape that the search has found since this was last asked.
    pub(super) fn take_escape(&self) -> Option<Route> {
        self.signals.escape.lock().ok()?.take()
    }

    pub(super) fn cancel(&mut self) {
        self.signals.cancelled.store(true, Relaxed);
    }
}

impl<R: Request> Drop for Running<R> {
    fn drop(&mut self) {
        self.cancel();
    }
}
