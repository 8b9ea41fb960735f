//! What the targets in `fuzz/` run. Only `cargo fuzz` builds this, and a panic is a finding.

use std::fs;
use std::path::Path;

use crate::formats::Judge;
use crate::formats::movingai::Map;
use crate::level::{Cell, Level, LevelFile, LoadError};
use crate::rules::{self, State};
use crate::solver::{Budget, Limit, Verdict};

/// Larger boards are loaded but not analysed, which would leave no time for the parsers.
const MOST_CELLS_ANALYSED: usize = 64;

/// Reads a level, plays the moves that follow its last `/`, and analyses it.
pub fn level(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let moves = rules::parse_moves(text.rsplit('/').next().unwrap_or_default());
    let moves = moves.inspect_err(|error| assert_printable(&error.to_string())).unwrap_or_default();
    let Ok(level) = Level::from_bytes(bytes).inspect_err(render) else { return };
    [Some(level.name()), level.author(), level.hint()]
        .into_iter()
        .flatten()
        .for_each(assert_printable);
    let _ = rules::play(&level, &State::start(&level), &moves);
    if level.size().area() <= MOST_CELLS_ANALYSED {
        let budget = Budget { states: 20_000, ..Budget::default() };
        let analysis = crate::design::analyse(&level, budget, &mut ());
        match analysis.verdict {
            Verdict::Solved(_) => assert!(analysis.optimal_routes.is_none_or(|count| count.0 > 0)),
            verdict => assert_ne!(verdict, Verdict::GaveUp(Limit::Fault)),
        }
    }
}

/// Reads all but the first byte in the format that the first picks, by way of files in `folder`.
pub fn formats(bytes: &[u8], folder: &Path) {
    use Judge::{Boj1194, Boj1584, Boj1600, CsesMonsters, Softeer7726};

    let Some((choice, input)) = bytes.split_first() else { return };
    let write = |name, bytes: &[u8]| {
        let path = folder.join(name);
        // Overwriting a file makes some file systems wait for the disk.
        let _ = fs::remove_file(&path);
        fs::write(&path, bytes).map(|()| path).expect("the folder can be written")
    };
    let path = write("input", input);
    let files = match usize::from(choice % 8) {
        judge @ ..5 => [Boj1584, Boj1600, Softeer7726, Boj1194, CsesMonsters][judge].load(&path),
        5 => Map::load(&path).map(|map| map.level(Cell::new(0, 0), Cell::new(1, 0))),
        _ => Map::load(&write("map", b"type octile height 2 width 3 map\n...\n@..")).and_then(
            |map| Ok(map.load_scenario(&path)?.pop().and_then(|(from, to)| map.level(from, to))),
        ),
    };
    if let Ok(Some(file)) = files.inspect_err(render) {
        assert_imports(&LevelFile { name: Some("fuzz".to_owned()), ..file });
    }
}

/// What a reader accepts is a valid level, and reads back the same from the text of `import`.
fn assert_imports(file: &LevelFile) {
    let level = file.compile().expect("a reader gives only valid levels");
    assert!(Level::from_ron(&file.to_ron()) == Ok(level));
}

fn render(error: &LoadError) {
    for width in [1, 40, 120] {
        assert_printable(&error.render(width));
    }
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}
