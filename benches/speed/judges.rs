//! `judge` beside the textbook C++ programs, and `scen` on its own, as whole processes.

use std::fmt::Write;
use std::path::PathBuf;

use fastrand::Rng;
use ghostwood::level::{LevelFile, Rectangle};

use crate::Filter;
use crate::boards::{self, Problem};
use crate::process::{Bench, ghostwood};
use crate::race::{Contestant, Ratios, Table, best_times, show};
use crate::workloads::{self, GROUPS};

pub fn judge(bench: &Bench, filter: &Filter) {
    for (title, group) in GROUPS {
        let mut table = Table::new("Input | Format | `judge` | Peak memory | C++ | Ratio");
        let mut ratios = Ratios::default();
        let takes = |name: &str| filter.takes(&format!("judge {title} {name}"));
        for workload in workloads::of(group).filter(|it| it.is_judged && takes(&it.name)) {
            let (format, input) = input(workload.problem, &(workload.make)());
            bench.set_input(&input);
            let (cpp, first) = (bench.cpp(format), bench.run(&ghostwood(), &["judge", format]));
            let contestant = |program: PathBuf| -> Contestant {
                let expected = &first.output;
                Box::new(move || {
                    let run = bench.run(&program, &["judge", format]);
                    // A third line is a route, and two right ones may differ.
                    let agrees = run.output.lines().take(2).eq(expected.lines().take(2));
                    assert!(agrees, "{} disagrees", program.display());
                    run.time
                })
            };
            let times = best_times(&mut [contestant(ghostwood()), contestant(cpp)]);
            let ratio = ratios.add(times[1], times[0]);
            let [ours, theirs] = [times[0], times[1]].map(show);
            table.row(&[&workload.name, format, &ours, &first.memory(), &theirs, &ratio]);
        }
        ratios.summarise(&format!("C++, {title} group"));
    }
}

pub fn input(problem: Problem, file: &LevelFile) -> (&'static str, String) {
    let zones = |zones: &[Rectangle]| {
        zones.iter().fold(format!("{}\n", zones.len()), |mut text, ((x1, y1), (x2, y2))| {
            writeln!(text, "{x1} {y1} {x2} {y2}").unwrap();
            text
        })
    };
    let map = file.map.as_deref().unwrap_or_default().join("\n") + "\n";
    let side = map.lines().count();
    match problem {
        Problem::Zones => ("boj1584", zones(&file.danger) + &zones(&file.death)),
        Problem::Jumps => {
            let rows = map.replace(['.', '@', '>'], "0 ").replace('#', "1 ").replace(" \n", "\n");
            ("boj1600", format!("{}\n{side} {side}\n{rows}", file.jumps))
        }
        Problem::Monsters => {
            let rows = map.replace('@', "A").replace('1', "M").replace('>', ".");
            ("cses-monsters", format!("{side} {side}\n{rows}"))
        }
        Problem::Haunts(_) => {
            ("softeer7726", format!("{side} {side}\n{}", map.replace('@', "N").replace('>', "D")))
        }
    }
}

/// Short routes on maps that are a fifth wall. The cost of a row is what it adds to a scenario of one.
pub fn scen(bench: &Bench, filter: &Filter) {
    const ROWS: u32 = 2000;
    let mut table = Table::new("Map | One row | 2,000 rows | Each row");
    for side in [256, 2048].into_iter().filter(|side| filter.takes(&format!("scen {side}"))) {
        let rng = &mut Rng::with_seed(0);
        let rows = boards::scattered(rng, side, b'@', 20);
        let mut task = || {
            let (x, y) = (rng.usize(..side - 20), rng.usize(..side - 20));
            let (to_x, to_y) = (x + rng.usize(..20), y + rng.usize(..20));
            let is_open = rows[y][x] == b'.' && rows[to_y][to_x] == b'.';
            is_open.then(|| format!("0 map {side} {side} {x} {y} {to_x} {to_y} 0\n"))
        };
        let tasks: Vec<_> =
            std::iter::repeat_with(&mut task).flatten().take(ROWS as usize).collect();
        let map = boards::text(rows).join("\n");
        let map =
            bench.write("map", &format!("type octile\nheight {side}\nwidth {side}\nmap\n{map}"));
        bench.set_input("");
        let mut contestants =
            [("one", 1), ("all", tasks.len())].map(|(name, count)| -> Contestant {
                let scenario =
                    bench.write(name, &format!("version 1\n{}", tasks[..count].concat()));
                let map = &map;
                Box::new(move || {
                    let run = bench.run(&ghostwood(), &["scen", map, &scenario]);
                    assert_eq!(run.output.lines().count(), count);
                    run.time
                })
            });
        let times = best_times(&mut contestants);
        let each = times[1].saturating_sub(times[0]) / (ROWS - 1);
        table.row(&[&format!("{side} x {side}"), &show(times[0]), &show(times[1]), &show(each)]);
    }
}
