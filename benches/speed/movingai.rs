//! Tasks from the Moving AI benchmarks, which are not part of this project.

use std::path::Path;

use ghostwood::level::{Goal, LevelFile};

/// How many rows of a scenario are taken, evenly spaced.
const SCENARIO_ROWS: usize = 20;

/// Each map that has a scenario beside it, in the folder that `MOVINGAI` names.
pub fn maps() -> Vec<(String, Vec<LevelFile>)> {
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
        (name.trim_end_matches(".map").to_owned(), tasks.collect())
    };
    paths.into_iter().map(workload).collect()
}
