//! The search lab: textbook searches and classic mistakes, run on the real rules and judged against
//! the solver. Nothing in [`solver`](crate::solver) knows of this module, so it pays nothing for it.
//!
//! [`run`] gives an [`Algorithm`]'s [`Answer`] and records nothing. To watch a search, call `trace`
//! off the main thread, then ask the trace about any step:
//!
//! ```text
//! let trace = lab::trace(&level, Algorithm::ZeroOneBfs, budget, &mut observer);
//! let moment = trace.at(step);    // 0 ..= trace.steps(); make one a frame
//! moment.mark(cell, None);        // constant time; or Some(layer), from trace.layers()
//! moment.marks().for_each(paint); // the same for every cell and layer, in one pass
//! moment.current(); moment.route(); moment.children(); moment.sentence();
//! moment.queue(6); moment.counters(); moment.arrivals(cell, 8);
//! trace.answer(); trace.slip(); trace.is_cut_short();
//! ```
//!
//! A *label* is one way of reaching a state, with its turns and damage. A *step* takes one label off
//! the queue and expands it; at step 0 only the start is queued.

mod algorithm;
mod answer;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod arrival;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod index;
mod labels;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod lessons;
mod method;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod moment;
mod search;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod slip;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "game", target_family = "wasm"))]
mod trace;

pub(crate) use algorithm::Algorithm;
pub(crate) use answer::{Answer, Standing, judge_number, optimum, run};
#[cfg(feature = "game")]
pub(crate) use moment::{Counters, Queue, Waiting};
#[cfg(any(test, feature = "game", target_family = "wasm"))]
pub(crate) use {
    arrival::Arrival,
    index::Layer,
    labels::Label,
    lessons::{LESSONS, Lesson},
    method::Measure,
    moment::{Mark, Moment, Push},
    slip::Slip,
    trace::{Trace, trace},
};
