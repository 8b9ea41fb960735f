//! The input and the answer of each online judge's problem.

use std::path::Path;

use super::grid::{self, Alphabet};
use super::scanner::{Scanner, Unexpected};
use crate::level::{GhostEntry, Goal, LevelFile, LoadError, MAX_RECTANGLES, Rectangle};
use crate::solver::Route;

/// The last row and column of the board of Baekjoon 1584.
const FAR_CORNER: usize = 500;

/// A problem of an online judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judge {
    Boj1584,
    Boj1600,
    Softeer7726,
    Boj1194,
    CsesMonsters,
}

impl Judge {
    /// The judge's input as a level. `None` is a board with nowhere to put an exit.
    pub(crate) fn load(self, path: &Path) -> Result<Option<LevelFile>, LoadError> {
        let (name, reader): (_, fn(&mut Scanner) -> _) = match self {
            Self::Boj1584 => ("Baekjoon 1584", zones),
            Self::Boj1600 => ("Baekjoon 1600", jumps),
            Self::Softeer7726 => ("Softeer 7726", ghosts),
            Self::Boj1194 => ("Baekjoon 1194", keys),
            Self::CsesMonsters => ("CSES Monsters", monsters),
        };
        let file = super::load(path, reader)?;
        let has_exit =
            !file.exits.is_empty() || file.map.iter().flatten().any(|row| row.contains('>'));
        Ok(has_exit.then(|| LevelFile { name: Some(name.to_owned()), ..file }))
    }

    /// What the judge expects to read, given the optimal route or that there is none.
    pub(crate) fn answer(self, route: Option<&Route>) -> String {
        match (self, route) {
            (Self::Boj1584 | Self::Boj1600 | Self::Boj1194, None) => "-1\n".to_owned(),
            (Self::Boj1584, Some(route)) => format!("{}\n", route.score.damage),
            (Self::Boj1600 | Self::Boj1194, Some(route)) => format!("{}\n", route.score.turns),
            (Self::Softeer7726, None) => "No\n".to_owned(),
            (Self::Softeer7726, Some(_)) => "Yes\n".to_owned(),
            (Self::CsesMonsters, None) => "NO\n".to_owned(),
            (Self::CsesMonsters, Some(route)) => {
                let steps: String = route.moves.iter().map(|mv| mv.token()).collect();
                format!("YES\n{}\n{steps}\n", route.score.turns)
            }
        }
    }
}

fn zones(scanner: &mut Scanner) -> Result<LevelFile, Unexpected> {
    let danger = rectangles(scanner, "danger", MAX_RECTANGLES)?;
    let death = rectangles(scanner, "death", MAX_RECTANGLES - danger.len())?;
    let far = FAR_CORNER as i64;
    Ok(LevelFile {
        size: Some((far + 1, far + 1)),
        start: Some((0, 0)),
        exits: vec![(far, far)],
        danger,
        death,
        ..LevelFile::default()
    })
}

fn rectangles(
    scanner: &mut Scanner,
    kind: &str,
    most: usize,
) -> Result<Vec<Rectangle>, Unexpected> {
    let count = scanner.number(format_args!("the count of {kind} zones"), 0..=most)?;
    let rectangle = |index| {
        let mut next = |name| {
            let what = format_args!("{name} of {kind} zone {index} of {count}");
            scanner.number(what, 0..=FAR_CORNER).map(|number| number as i64)
        };
        Ok(((next("x1")?, next("y1")?), (next("x2")?, next("y2")?)))
    };
    (1..=count).map(rectangle).collect()
}

fn jumps(scanner: &mut Scanner) -> Result<LevelFile, Unexpected> {
    const GLYPHS: Alphabet = Alphabet::new("01", ".#");
    let jumps = scanner.number("K, the count of jumps", 0..=u8::MAX.into())? as i64;
    let (width, height) = (scanner.side("the width")?, scanner.side("the height")?);
    let rows = GLYPHS.read(scanner, width, height)?;
    Ok(LevelFile { jumps, ..grid::crossing(rows, (0, 0), (width - 1, height - 1)) })
}

fn ghosts(scanner: &mut Scanner) -> Result<LevelFile, Unexpected> {
    const GLYPHS: Alphabet = Alphabet::new(".#NDG", ".#@>G");
    Ok(race(sized_board(scanner, &GLYPHS)?))
}

fn keys(scanner: &mut Scanner) -> Result<LevelFile, Unexpected> {
    const GLYPHS: Alphabet = Alphabet::new(".#01abcdefABCDEF", ".#@>abcdefABCDEF");
    Ok(race(sized_board(scanner, &GLYPHS)?))
}

fn monsters(scanner: &mut Scanner) -> Result<LevelFile, Unexpected> {
    const GLYPHS: Alphabet = Alphabet::new(".#AM", ".#@1");
    let mut rows = sized_board(scanner, &GLYPHS)?;
    let (width, height) = (rows[0].len(), rows.len());
    let mut exits = Vec::new();
    for y in 0..height {
        let stride = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
        for x in (0..width).step_by(stride) {
            if rows[y].as_bytes()[x] != b'#' {
                exits.extend(grid::draw(&mut rows, (x, y), ">"));
            }
        }
    }
    let legend = vec![('1', GhostEntry::Haunt { at: None, through_walls: false })];
    Ok(LevelFile { exits, legend, ..race(rows) })
}

/// A board after its counts of rows and columns.
fn sized_board(scanner: &mut Scanner, glyphs: &Alphabet) -> Result<Vec<String>, Unexpected> {
    let height = scanner.side("the count of rows")?;
    let width = scanner.side("the count of columns")?;
    glyphs.read(scanner, width, height)
}

fn race(rows: Vec<String>) -> LevelFile {
    LevelFile { goal: Goal::FewestTurns, map: Some(rows), ..LevelFile::default() }
}
