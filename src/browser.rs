//! The two programs of the site: the game on the page, and the worker that searches for it.

use std::ops::ControlFlow;

use crate::solver::{Observer, Progress};

/// Starts the game, in a build that has one.
pub fn start() {
    #[cfg(feature = "game")]
    crate::game::run();
}

/// Answers a question from the page, and reports the number of states searched as it goes.
pub fn serve(question: &[u8], report: impl FnMut(u64)) -> Option<Vec<u8>> {
    struct Reporter<F>(F);

    /// The page cancels a search by ending its worker.
    impl<F: FnMut(u64)> Observer for Reporter<F> {
        fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
            (self.0)(progress.states);
            ControlFlow::Continue(())
        }
    }

    crate::request::wire::serve(question, &mut Reporter(report))
}
