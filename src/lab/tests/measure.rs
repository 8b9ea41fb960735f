//! The figures in docs/lab.md. The lab is private, so no benchmark target can reach it.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::traced;
use crate::lab::{Algorithm, CellStatus, Moment, Trace};
use crate::level::Level;

/// The process's memory now and at its peak, where Linux tells it.
fn memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let lines = status.lines().filter(|it| it.starts_with("VmRSS") || it.starts_with("VmHWM"));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The slowest of twenty steps spread over a trace, each at its best of nine.
fn slowest<T>(trace: &Trace, query: impl Fn(Moment) -> T) -> Duration {
    let time = |step| {
        let began = Instant::now();
        black_box(query(trace.at(step)));
        began.elapsed()
    };
    let best = |step| [step; 9].map(time).into_iter().min();
    (1..=20).filter_map(|part| best(trace.steps() * part / 20)).max().unwrap()
}

#[test]
#[ignore = "a measurement: run it in release, with --nocapture"]
fn two_traces_of_a_million_steps() {
    let open = "Level(size: (1000, 1000), start: (0, 0), exits: [(999, 999)])";
    let jumps = "Level(size: (200, 200), start: (0, 0), exits: [(199, 199)], jumps: 30)";
    println!("before: {}", memory());
    let traces = [open, jumps].map(|text| {
        let (level, began) = (Arc::new(Level::from_ron(text).unwrap()), Instant::now());
        let trace = traced(&level, Algorithm::Dijkstra);
        println!("{} steps in {:.2?}: {}", trace.steps(), began.elapsed(), memory());
        assert!(trace.steps() >= 1_000_000);
        trace
    });
    for trace in &traces {
        let size = trace.level.size();
        let paint = |moment: Moment| {
            size.cells().filter(|&cell| moment.mark(cell, None) != CellStatus::Unseen).count()
        };
        let panel = |it: Moment| {
            let pointed = it.arrivals(it.current().unwrap().cell, 8);
            (it.queue(8), it.counters(), it.sentence(), it.children(), it.route(), pointed)
        };
        let in_one_pass = |moment: Moment| {
            let mut boards = vec![0_u32; size.area() * trace.layers().len()];
            moment.marks().for_each(|(cell, layer, mark)| {
                let at = usize::from(layer.jumps_left) * size.area() + size.index(cell);
                boards[at] = if let CellStatus::Settled(cost) = mark { cost + 2 } else { 1 };
            });
            boards
        };
        println!(
            "{size}, cut short: {}; cell by cell {:.2?}; {} layers in one pass {:.2?}; all else {:.2?}",
            trace.is_cut_short(),
            slowest(trace, paint),
            trace.layers().len(),
            slowest(trace, in_one_pass),
            slowest(trace, panel),
        );
    }
}
