//! Timing that stands up to a busy machine, and the tables that show it.

use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

/// In each round a contestant runs again and again for this long.
const TURN: Duration = Duration::from_millis(15);

/// A contestant sits out the later rounds once it has used this much time.
const ENOUGH: Duration = Duration::from_millis(500);

/// Runs once, checks its own answer, and says how long the part that counts took.
pub type Contestant<'a> = Box<dyn FnMut() -> Duration + 'a>;

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    let answer = std::hint::black_box(work());
    (answer, began.elapsed())
}

/// Each contestant's best time. They take turns, so that a busy spell slows them alike.
pub fn best_times(contestants: &mut [Contestant]) -> Vec<Duration> {
    let mut best = vec![Duration::MAX; contestants.len()];
    let mut used = vec![Duration::ZERO; contestants.len()];
    for round in 0..ROUNDS {
        for (index, contestant) in contestants.iter_mut().enumerate() {
            let began = Instant::now();
            while began.elapsed() < TURN && (round < 2 || used[index] < ENOUGH) {
                best[index] = best[index].min(contestant());
            }
            used[index] += began.elapsed();
        }
    }
    best
}

pub fn show(time: Duration) -> String {
    let (amount, unit) = match time.as_secs_f64() {
        seconds if seconds >= 1.0 => (seconds, "s"),
        seconds if seconds >= 1e-3 => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{amount:.0$} {unit}", usize::from(amount < 100.0) + usize::from(amount < 10.0))
}

/// Prints its heading with its first row, so that a table that is filtered out leaves no trace.
pub struct Table(Option<&'static str>);

impl Table {
    pub fn new(columns: &'static str) -> Self {
        Self(Some(columns))
    }

    pub fn row(&mut self, cells: &[&str]) {
        if let Some(columns) = self.0.take() {
            println!("\n| {columns} |\n|{}", "---|".repeat(cells.len()));
        }
        println!("| {} |", cells.join(" | "));
    }
}

/// How many times faster Ghostwood was than one peer, on each workload.
#[derive(Default)]
pub struct Ratios(Vec<f64>);

impl Ratios {
    pub fn add(&mut self, theirs: Duration, ours: Duration) -> String {
        let ratio = theirs.div_duration_f64(ours);
        self.0.push(ratio);
        times(ratio)
    }

    pub fn mean(&self) -> f64 {
        (self.0.iter().map(|ratio| ratio.ln()).sum::<f64>() / self.0.len() as f64).exp()
    }

    pub fn summarise(&self, peer: &str) {
        let Some(least) = self.0.iter().copied().reduce(f64::min) else { return };
        println!("\nAgainst {peer}: geometric mean **{:.1}x**, least {least:.1}x.", self.mean());
    }
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.0$}x", usize::from(ratio < 100.0))
}
