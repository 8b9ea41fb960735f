//! An errand that runs on one of the engine's threads.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::errand::Errand;
use crate::solver::{Budget, Observer, Progress};

#[derive(Default)]
struct Signals {
    cancelled: AtomicBool,
    states: AtomicU64,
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
}

pub(super) struct Running<E: Errand> {
    task: Task<E::Answer>,
    signals: Arc<Signals>,
}

impl<E: Errand> Running<E> {
    pub(super) fn start(errand: E, budget: Budget) -> Self {
        let signals = Arc::new(Signals::default());
        let shared = signals.clone();
        let work = async move { errand.run(budget, &mut &*shared) };
        Self { task: AsyncComputeTaskPool::get().spawn(work), signals }
    }

    pub(super) fn finish(&mut self) -> Option<E::Answer> {
        check_ready(&mut self.task)
    }

    pub(super) fn states(&self) -> u64 {
        self.signals.states.load(Relaxed)
    }

    pub(super) fn cancel(&mut self) {
        self.signals.cancelled.store(true, Relaxed);
    }
}

impl<E: Errand> Drop for Running<E> {
    fn drop(&mut self) {
        self.cancel();
    }
}
