//! The search lab: textbook searches and classic mistakes, run on the real rules and judged against
//! the solver. Nothing in [`solver`](crate::solver) knows of this module, so it pays nothing for it.
//!
//! [`Case::run`] gives an [`Algorithm`]'s [`Answer`] and records nothing. To watch a search, call `trace`
//! off the main thread, then ask the trace about any step:
//!
//! ```text
//! let trace = lab::trace(&level, Algorithm::ZeroOneBfs, budget, &mut observer);
//! let moment = trace.at(step);    // 0 ..= trace.steps(); make one a frame
//! moment.mark(cell, None);        // constant time; or Some(layer), from trace.layers()
//! moment.marks().for_each(paint); // the same for every cell and layer, in one pass
//! moment.current(); moment.route(); moment.children(); moment.sentence();
//! moment.queue(6); moment.counters(); moment.arrivals(cell, 8);
//! trace.answer(); trace.first_mistake(); trace.is_cut_short();
//! ```
//!
//! A *label* is one way of reaching a state, with its turns and damage. A *step* takes one label off
//! the queue and expands it; at step 0 only the start is queued.

mod algorithm;
mod answer;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod arrival;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod first_mistake;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod index;
mod labels;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod lessons;
mod method;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod moment;
mod search;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod trace;
mod variant;

pub(crate) use algorithm::Algorithm;
pub(crate) use answer::{Answer, Case, Standing, judge_number, optimum};
#[cfg(test)]
pub(crate) use lessons::{LESSONS, Lesson};
pub(crate) use variant::Variant;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
pub(crate) use {
    arrival::Arrival,
    first_mistake::FirstMistake,
    index::Layer,
    labels::Label,
    method::Measure,
    moment::{CellStatus, Moment, Push},
    trace::{Trace, trace},
};
#[cfg(feature = "game")]
pub(crate) use {
    lessons::lesson_of,
    moment::{Counters, Queue, Waiting},
};
