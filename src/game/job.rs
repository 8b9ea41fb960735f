//! A search that runs off the frame thread, and is cancelled when its question goes stale.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::solver::{Observer, Progress};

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

struct Running<T> {
    task: Task<T>,
    signals: Arc<Signals>,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.signals.cancelled.store(true, Relaxed);
    }
}

/// Holds the answer to the latest question asked of it, once there is one.
pub(super) struct Job<Q, T> {
    question: Option<Q>,
    running: Option<Running<T>>,
    answer: Option<T>,
}

impl<Q, T> Default for Job<Q, T> {
    fn default() -> Self {
        Self { question: None, running: None, answer: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Send + 'static> Job<Q, T> {
    /// Call this every frame with what is wanted now. A new question, or none, cancels the old one.
    pub(super) fn want(
        &mut self,
        question: Option<Q>,
        work: impl FnOnce(Q, &mut dyn Observer) -> T + Send + 'static,
    ) {
        if question != self.question {
            let running = question.clone().map(|question| {
                let signals = Arc::new(Signals::default());
                let shared = signals.clone();
                let task =
                    AsyncComputeTaskPool::get().spawn(async move { work(question, &mut &*shared) });
                Running { task, signals }
            });
            *self = Self { question, running, answer: None };
        }
        if let Some(answer) =
            self.running.as_mut().and_then(|running| check_ready(&mut running.task))
        {
            (self.running, self.answer) = (None, Some(answer));
        }
    }

    /// The answer, if it is ready and is to this very question.
    pub(super) fn answer(&self, question: &Q) -> Option<&T> {
        self.answer.as_ref().filter(|_| self.question.as_ref() == Some(question))
    }

    /// States searched so far, while it runs.
    pub(super) fn progress(&self) -> Option<u64> {
        self.running.as_ref().map(|running| running.signals.states.load(Relaxed))
    }

    /// Tells the search to stop and answer that it gave up.
    pub(super) fn cancel(&self) {
        if let Some(running) = &self.running {
            running.signals.cancelled.store(true, Relaxed);
        }
    }
}
