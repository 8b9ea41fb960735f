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
        super::load(path, |scanner| self.scan(scanner))
    }

    fn scan(self, scanner: &mut Scanner) -> Result<Option<LevelFile>, Unexpected> {
        let file = match self {
            Self::Boj1584 => zones(scanner),
            Self::Boj1600 => jumps(scanner),
            Self::Softeer7726 => ghosts(scanner),
            Self::Boj1194 => keys(scanner),
            Self::CsesMonsters => monsters(scanner),
        }?;
        let has_exit =
            !file.exits.is_empty() || file.map.iter().flatten().any(|row| row.contains('>'));
        Ok(has_exit.then(|| LevelFile { name: Some(self.title().to_owned()), ..file }))
    }

    fn title(self) -> &'static str {
        match self {
            Self::Boj1584 => "Baekjoon 1584",
            Self::Boj1600 => "Baekjoon 1600",
            Self::Softeer7726 => "Softeer 7726",
            Self::Boj1194 => "Baekjoon 1194",
            Self::CsesMonsters => "CSES Monsters",
        }
    }

    /// The level for input that does not say whose it is. The lengths of its first lines tell the
    /// problems of numbers apart, and the glyph for the start tells the rest.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn recognise(text: &str, origin: &str) -> Result<LevelFile, LoadError> {
        let mut lines = text.trim_start().lines().map(|line| line.split_whitespace().count());
        let rows = text.trim_start().split_once('\n').map_or("", |(_, rows)| rows);
        let judge = match (lines.next(), lines.find(|&words| words > 0)) {
            (Some(1), Some(2)) => Self::Boj1600,
            (Some(2), _) if rows.contains('N') => Self::Softeer7726,
            (Some(2), _) if rows.contains('0') => Self::Boj1194,
            (Some(2), _) => Self::CsesMonsters,
            _ => Self::Boj1584,
        };
        let origin = format!("{origin}, read as {}", judge.title());
        super::read(Ok(text.to_owned()), &origin, |scanner| judge.scan(scanner))?.ok_or_else(|| {
            let why = "no border cell is open, so there is no exit, and the judge's answer is NO";
            LoadError::whole_file(&origin, why)
        })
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

#[cfg(test)]
mod tests {
    use super::Judge;

    #[test]
    fn input_is_recognised_by_its_shape() {
        for (text, title) in [
            ("0\n0\n", "Baekjoon 1584"),
            ("1\n3 1 0 0\n0\n", "Baekjoon 1584"),
            ("\n1\n\n3 1\n0 0 0\n", "Baekjoon 1600"),
            ("1 4\nGN.D\n", "Softeer 7726"),
            ("1 5\n0aAD1\n", "Baekjoon 1194"),
            ("2 3\n#A.\n#M#\n", "CSES Monsters"),
        ] {
            assert_eq!(Judge::recognise(text, "paste").unwrap().name.unwrap(), title);
        }
        let error = Judge::recognise("1\n3 2\n0 0 0\n", "paste").unwrap_err().to_string();
        assert!(error.contains("paste, read as Baekjoon 1600"), "{error}");
    }
}
