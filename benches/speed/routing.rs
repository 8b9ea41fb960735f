//! From a loaded level to a finished route, beside the `pathfinding` crate and flat arrays.

use std::path::Path;
use std::time::Duration;

use ghostwood::level::{Goal, Level, LevelFile};
use ghostwood::rules::Score;
use ghostwood::solver::{self, Query, Verdict};

use crate::boards::{self, Board, Problem};
use crate::race::{Contestant, Ratios, Table, best_times, show, timed};
use crate::{Filter, flat, library};

/// How many rows of a Moving AI scenario are taken, evenly spaced.
const SCENARIO_ROWS: usize = 20;

pub fn run(filter: &Filter) {
    let mut table = Table::new(
        "Workload | Answer | Ghostwood | `pathfinding` at its best | Ratio | Flat arrays | Ratio",
    );
    let (mut to_library, mut to_flat) = (Ratios::default(), Ratios::default());
    let takes = |name: &str| filter.takes(&format!("routing {name}"));
    let generated = boards::workloads().filter(|(name, ..)| takes(name));
    let generated = generated
        .map(|(name, problem, shape)| (name, problem, vec![boards::generate(problem, shape)]));
    let maps = moving_ai().into_iter().filter(|(name, _)| takes(name));
    for (name, problem, files) in
        generated.chain(maps.map(|(name, files)| (name, Problem::Haunts(0), files)))
    {
        let levels: Vec<Level> = files.iter().map(|file| file.compile().unwrap()).collect();
        let (answer, times) = race(problem, &levels);
        let methods = library::methods(problem).iter().zip(&times[2..]);
        let ((method, _), &best) = methods.min_by_key(|&(_, time)| time).unwrap();
        let (ours, flat) = (times[0], times[1]);
        table.row(&[
            &name,
            &answer,
            &show(ours),
            &format!("{} ({method})", show(best)),
            &to_library.add(best, ours),
            &show(flat),
            &to_flat.add(flat, ours),
        ]);
    }
    to_library.summarise("the `pathfinding` crate");
    to_flat.summarise("flat arrays");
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
            };
            assert_eq!(answer, expected, "flat arrays disagree");
            time
        };
        cases.iter().map(time).sum()
    });
    let mut contestants = vec![ours, flat];
    for (name, method) in library::methods(problem) {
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

/// Each map that has a scenario beside it, in the folder that `MOVINGAI` names.
fn moving_ai() -> Vec<(String, Vec<LevelFile>)> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases/movingai");
    let folder = std::env::var_os("MOVINGAI").map_or(beside, Into::into);
    let Ok(entries) = std::fs::read_dir(&folder) else {
        eprintln!("No Moving AI maps: set MOVINGAI to a folder of .map and .scen files.");
        return Vec::new();
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "scen"));
    paths.sort();
    let workload = |path| {
        let scenario = std::fs::read_to_string(path).unwrap();
        let rows = scenario.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let rows: Vec<_> = rows.filter(|fields| fields.len() == 9).collect();
        let name = rows[0][1].rsplit('/').next().unwrap();
        let map = std::fs::read_to_string(folder.join(name)).unwrap();
        let glyph = |glyph| if ".GS".contains(glyph) { '.' } else { '#' };
        let map: Vec<String> =
            map.lines().skip(4).map(|row| row.trim().chars().map(glyph).collect()).collect();
        let task = |fields: &Vec<&str>| {
            let point = |at: usize| (fields[at].parse().unwrap(), fields[at + 1].parse().unwrap());
            let mut file = LevelFile::default();
            (file.goal, file.map) = (Goal::FewestTurns, Some(map.clone()));
            (file.start, file.exits) = (Some(point(4)), vec![point(6)]);
            file
        };
        let tasks = rows.iter().rev().step_by(rows.len().div_ceil(SCENARIO_ROWS)).map(task);
        (format!("Moving AI {}", name.trim_end_matches(".map")), tasks.collect())
    };
    paths.into_iter().map(workload).collect()
}
