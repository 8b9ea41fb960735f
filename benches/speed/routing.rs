//! From a loaded level to a finished route, beside the `pathfinding` crate and flat arrays.

use std::time::Duration;

use ghostwood::level::Level;
use ghostwood::rules::Score;
use ghostwood::solver::{self, Query, Verdict};

use crate::boards::{Board, Problem};
use crate::race::{Contestant, Ratios, Table, best_times, show, timed, times};
use crate::workloads::{self, GROUPS, Group};
use crate::{Filter, flat, jump_points, library, movingai};

pub fn run(filter: &Filter) {
    let maps = movingai::maps();
    for (title, group) in GROUPS {
        let mut report = Report::default();
        let mut table = Table::new(
            "Workload | Answer | Ghostwood | `pathfinding` at its best | Ratio | Flat arrays | Ratio",
        );
        let takes = |name: &str| filter.takes(&format!("routing {title} {name}"));
        for it in workloads::of(group).filter(|it| it.is_routed && takes(&it.name)) {
            let level = (it.make)().compile().unwrap();
            report.row(&mut table, &it.name, it.family, it.problem, &[level]);
        }
        for (name, files) in maps.iter().filter(|_| group == Group::Hard) {
            let name = format!("Moving AI {name}");
            if takes(&name) {
                let levels: Vec<_> = files.iter().map(|file| file.compile().unwrap()).collect();
                report.row(&mut table, &name, "Moving AI", Problem::Haunts(0), &levels);
            }
        }
        report.summarise(title);
    }
    jump_points::run(filter, &maps);
}

/// The ratios to the crate and to flat arrays, for a group and for each family in it.
#[derive(Default)]
struct Report {
    whole: [Ratios; 2],
    families: Vec<(&'static str, usize, [Ratios; 2])>,
}

impl Report {
    fn row(
        &mut self,
        table: &mut Table,
        name: &str,
        family: &'static str,
        problem: Problem,
        levels: &[Level],
    ) {
        let (answer, times) = race(problem, levels);
        let methods = library::methods(problem, &Board::of(&levels[0])).iter().zip(&times[2..]);
        let ((method, _), &best) = methods.min_by_key(|&(_, time)| time).unwrap();
        let (ours, flat) = (times[0], times[1]);
        if self.families.last().is_none_or(|last| last.0 != family) {
            self.families.push((family, 0, Default::default()));
        }
        let (_, rows, of_family) = self.families.last_mut().unwrap();
        *rows += 1;
        let [to_library, to_flat] = [(0, best), (1, flat)].map(|(peer, theirs)| {
            of_family[peer].add(theirs, ours);
            self.whole[peer].add(theirs, ours)
        });
        let best = format!("{} ({method})", show(best));
        table.row(&[name, &answer, &show(ours), &best, &to_library, &show(flat), &to_flat]);
    }

    fn summarise(&self, title: &str) {
        self.whole[0].summarise(&format!("the `pathfinding` crate, {title} group"));
        self.whole[1].summarise(&format!("flat arrays, {title} group"));
        let mut table = Table::new("Family | Rows | Against `pathfinding` | Against flat arrays");
        for (family, rows, [to_library, to_flat]) in &self.families {
            let means = [to_library, to_flat].map(|ratios| times(ratios.mean()));
            table.row(&[family, &rows.to_string(), &means[0], &means[1]]);
        }
    }
}

/// Solves a fresh copy, since a level keeps its mist once that has been worked out.
pub fn solve(level: &Level) -> (Option<Score>, Duration) {
    let fresh = level.clone();
    timed(|| match solver::solve(&fresh, &Query::new(&fresh), &mut ()) {
        Verdict::Solved(route) => Some(route.score),
        Verdict::Impossible => None,
        Verdict::GaveUp(limit) => panic!("gave up: {limit:?}"),
    })
}

/// The times of Ghostwood, the flat arrays and each of the crate's methods, for all the levels.
fn race(problem: Problem, levels: &[Level]) -> (String, Vec<Duration>) {
    let cases: Vec<_> =
        levels.iter().map(|level| (level, Board::of(level), solve(level).0)).collect();
    let cases = &cases;
    let ours: Contestant = Box::new(|| levels.iter().map(|level| solve(level).1).sum());
    let flat: Contestant = Box::new(move || {
        let time = |(_, board, expected): &(_, Board, Option<Score>)| {
            let ((answer, time), expected) = match problem {
                Problem::Zones => (timed(|| flat::zones(board)), expected.map(|s| s.damage)),
                Problem::Jumps => (timed(|| flat::jumps(board)), expected.map(|s| s.turns)),
                Problem::Haunts(_) => (timed(|| flat::race(board)), expected.map(|s| s.turns)),
                Problem::Monsters => (timed(|| flat::monsters(board)), expected.map(|s| s.turns)),
            };
            assert_eq!(answer, expected, "flat arrays disagree");
            time
        };
        cases.iter().map(time).sum()
    });
    let mut contestants = vec![ours, flat];
    for (name, method) in library::methods(problem, &cases[0].1) {
        let time = move |(_, board, expected): &(_, Board, Option<Score>)| {
            let (answer, time) = timed(|| method(board));
            assert_eq!(answer, *expected, "{name} disagrees");
            time
        };
        contestants.push(Box::new(move || cases.iter().map(time).sum()));
    }
    let answer = match cases[..] {
        [(.., score)] => score.map_or("no escape".to_owned(), |score| score.to_string()),
        _ => format!("{} routes", cases.len()),
    };
    (answer, best_times(&mut contestants))
}
