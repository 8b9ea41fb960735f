//! How many of the levels that a designer would make are decided, and how soon.

use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;
use ghostwood::solver::{self, Query, Verdict};

use crate::Filter;
use crate::designed::{self, FAMILIES};
use crate::race::{Table, show, timed};

/// A name, the sides, the stalkers, the patrols, and how many levels of each family.
const GROUPS: [(&str, RangeInclusive<i64>, usize, usize, u64); 5] = [
    ("12 x 12 to 19 x 19", 12..=19, 2, 8, 100),
    ("20 x 20", 20..=20, 2, 8, 100),
    ("32 x 32", 32..=32, 2, 8, 30),
    ("64 x 64", 64..=64, 2, 8, 15),
    ("32 x 32, crowded", 32..=32, 3, 10, 15),
];

pub fn run(filter: &Filter) {
    let mut table = Table::new(
        "Board | Stalkers | Patrols | Levels | No escape | Within 1 s | Within the budget | Median | 99th percentile | Slowest",
    );
    for (name, sides, stalkers, patrols, count) in GROUPS {
        let (mut times, mut impossible, mut quick, mut decided) = (Vec::new(), 0, 0, 0);
        for (number, (family_name, family)) in (0..).zip(FAMILIES) {
            for seed in
                (0..count).filter(|_| filter.takes(&format!("designer {name} {family_name}")))
            {
                let rng = &mut Rng::with_seed(1000 * number + seed);
                let side = rng.i64(sides.clone());
                let file = designed::level(rng, family, side, stalkers, patrols);
                let level = file.compile().unwrap();
                let (verdict, time) = timed(|| solver::solve(&level, &Query::new(&level), &mut ()));
                let is_decided = !matches!(verdict, Verdict::GaveUp(_));
                impossible += usize::from(verdict == Verdict::Impossible);
                decided += usize::from(is_decided);
                quick += usize::from(is_decided && time <= Duration::from_secs(1));
                times.push(time);
            }
        }
        if times.is_empty() {
            continue;
        }
        times.sort();
        let share = |part: usize| format!("{:.1}%", 100.0 * part as f64 / times.len() as f64);
        let percentile = |percent: usize| show(times[(times.len() * percent).div_ceil(100) - 1]);
        let counts = [stalkers, patrols, times.len(), impossible].map(|count| count.to_string());
        let figures =
            [share(quick), share(decided), percentile(50), percentile(99), percentile(100)];
        let cells = counts.iter().chain(&figures).map(String::as_str);
        table.row(&std::iter::once(name).chain(cells).collect::<Vec<_>>());
    }
}
