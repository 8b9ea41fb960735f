//! The maps and scenarios of the Moving AI pathfinding benchmarks.

use std::path::Path;

use super::grid::{self, Alphabet};
use super::scanner::{Span, Unexpected};
use crate::level::{Cell, LevelFile, LoadError, Size};

/// A `.map` file: floor and walls, with no start or exit.
pub(crate) struct Map {
    rows: Vec<String>,
}

/// A row of a scenario.
pub(crate) struct Task {
    /// The name of the map's file, without its folder.
    pub(crate) map: String,
    pub(crate) from: Cell,
    pub(crate) to: Cell,
}

impl Map {
    pub(crate) fn load(path: &Path) -> Result<Self, LoadError> {
        const GLYPHS: Alphabet = Alphabet::new(".GS@OTW", "...####");
        super::load(path, |scanner| {
            ["type", "octile", "height"].into_iter().try_for_each(|word| scanner.keyword(word))?;
            let height = scanner.side("the height")?;
            scanner.keyword("width")?;
            let width = scanner.side("the width")?;
            scanner.keyword("map")?;
            Ok(Self { rows: GLYPHS.read(scanner, width, height)? })
        })
    }

    pub(crate) fn size(&self) -> Size {
        Size { width: self.rows[0].len() as u16, height: self.rows.len() as u16 }
    }

    /// Whether a cell is on the map, and is floor.
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        let row = self.rows.get(usize::from(cell.y));
        row.and_then(|row| row.as_bytes().get(usize::from(cell.x))) == Some(&b'.')
    }

    /// The walk from one cell to another, if both are open.
    pub(crate) fn level(&self, from: Cell, to: Cell) -> Option<LevelFile> {
        let place = |cell: Cell| (cell.x.into(), cell.y.into());
        (self.is_open(from) && self.is_open(to))
            .then(|| grid::crossing(self.rows.clone(), place(from), place(to)))
    }

    /// The rows of a `.scen` file for this map.
    pub(crate) fn load_scenario(&self, path: &Path) -> Result<Vec<Task>, LoadError> {
        super::load(path, |scanner| {
            scanner.keyword("version")?;
            decimal(scanner.word(), "a version number")?;
            let lines = std::iter::repeat_with(|| scanner.line());
            lines.take_while(|line| !line.text.is_empty()).map(|line| self.task(line)).collect()
        })
    }

    fn task(&self, line: Span) -> Result<Task, Unexpected> {
        // Counted from the right, since the map's name may hold spaces.
        let words: Vec<Span> = line.words().collect();
        let [bucket, name, .., width, height, from_x, from_y, to_x, to_y, length] = words[..]
        else {
            let expected =
                "9 fields (bucket, map, width, height, start x and y, goal x and y, length)";
            return Err(Unexpected::new(line.offset, expected, words.len()));
        };
        decimal(bucket, "a bucket number")?;
        let size = self.size();
        for (word, name, side) in [(width, "width", size.width), (height, "height", size.height)] {
            if word.text.parse() != Ok(side) {
                return Err(word.is_not(format_args!("the map's {name}, {side}")));
            }
        }
        let cell = |name, x: Span, y: Span| {
            let x = x.number(format_args!("the {name}'s x"), 0..=usize::from(size.width) - 1)?;
            let y = y.number(format_args!("the {name}'s y"), 0..=usize::from(size.height) - 1)?;
            Ok(Cell::new(x as u16, y as u16))
        };
        let (from, to) = (cell("start", from_x, from_y)?, cell("goal", to_x, to_y)?);
        let path = line.text[name.offset - line.offset..width.offset - line.offset].trim_end();
        let map = path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
        decimal(length, "a length").map(|()| Task { map, from, to })
    }
}

/// Checks a number whose value is not needed, so a decimal comma can do no harm.
fn decimal(word: Span, what: &str) -> Result<(), Unexpected> {
    word.text.replace(',', ".").parse::<f64>().map(drop).map_err(|_| word.is_not(what))
}
