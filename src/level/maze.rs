//! The `maze` form of a board: its cells, with the edges between them drawn too.
//!
//! Everything else works on a map and a list of fences, which a maze is unfolded into.

use super::error::Step;
use super::{Cell, Fence, FieldPath, LevelFile, MAX_SIDE, Mistake};

/// More than this would only repeat one slip.
const MOST_MISTAKES: usize = 20;
const SMALLEST: &str = r#"the smallest is `maze: ["+-+-+", "|@ >|", "+-+-+"]`"#;

fn mistake(path: FieldPath, message: impl Into<String>, help: impl Into<String>) -> Mistake {
    Mistake { path, message: message.into(), help: Some(help.into()) }
}

fn at(column: usize, row: usize) -> FieldPath {
    FieldPath(vec![Step::Field("maze"), Step::Item(row), Step::Glyph(column)])
}

/// Moves a place in the map to the same cell of the maze that it was unfolded from.
pub(super) fn refold(path: &mut FieldPath) {
    if let [Step::Field(name @ "map"), rest @ ..] = &mut path.0[..] {
        *name = "maze";
        for step in rest {
            if let Step::Item(index) | Step::Glyph(index) = step {
                *index = 2 * *index + 1;
            }
        }
    }
}

/// The width that most rows have, if they can be a maze's at all.
fn measure(rows: &[&str]) -> Result<usize, Vec<Mistake>> {
    let (whole, widths) = (FieldPath::of("maze"), rows.iter().map(|row| row.chars().count()));
    if rows.len() < 3 || rows.len().is_multiple_of(2) {
        let message =
            format!("a maze has an odd number of rows, at least 3, and this has {}", rows.len());
        return Err(vec![mistake(
            whole,
            message,
            format!("rows of cells go between rows of edges; {SMALLEST}"),
        )]);
    }
    let width = super::compile::usual_width(rows);
    let ragged = widths.enumerate().filter(|&(_, it)| it != width).map(|(row, length)| {
        let message = format!("this row is {length} characters wide, but the maze is {width}");
        mistake(
            whole.item(row),
            message,
            "make all rows the same length, with the border drawn at both ends",
        )
    });
    let ragged: Vec<_> = ragged.take(MOST_MISTAKES).collect();
    if !ragged.is_empty() {
        Err(ragged)
    } else if width < 3 || width.is_multiple_of(2) {
        let message = format!(
            "a maze's rows have an odd number of characters, at least 3, and these have {width}"
        );
        Err(vec![mistake(
            whole.item(0),
            message,
            format!("each cell has an edge on either side; {SMALLEST}"),
        )])
    } else if width.max(rows.len()) / 2 > MAX_SIDE {
        let message = format!(
            "the board is {} x {}, and the limit is 1 to {MAX_SIDE} cells a side",
            width / 2,
            rows.len() / 2
        );
        Err(vec![mistake(whole, message, "make it smaller")])
    } else {
        Ok(width)
    }
}

/// What is wrong with a character that is not a cell, and its fix.
fn fault_of_edge(
    glyph: char,
    (column, row): (usize, usize),
    is_border: bool,
) -> Option<(String, &'static str)> {
    let shown = glyph.escape_debug();
    let (fence, other) = if row % 2 == 1 { ('|', '-') } else { ('-', '|') };
    Some(match glyph {
        ' ' if is_border => {
            ("the border has a gap".to_owned(), "draw it whole: the way out is a `>` on a cell")
        }
        ' ' => return None,
        '+' | '-' | '|' if row % 2 == column % 2 => return None,
        _ if row % 2 == column % 2 => (
            format!("`{shown}` is on a corner"),
            "a corner is `+`, `-`, `|` or a space; is the row shifted by one?",
        ),
        _ if glyph == fence => return None,
        _ if glyph == other || glyph == '+' => (
            format!("`{shown}` stands where a fence is `{fence}`"),
            "`|` parts cells side by side, and `-` one above the other",
        ),
        _ if row % 2 == 1 => (
            format!("`{shown}` stands between two cells"),
            "there, write `|` for a fence or a space for none; cells are every second character",
        ),
        _ => (
            format!("`{shown}` stands between two rows of cells"),
            "there, write `-` for a fence or a space for none; cells are on every second row",
        ),
    })
}

fn unfold(rows: &[String]) -> Result<(Vec<String>, Vec<Fence>), Vec<Mistake>> {
    let rows: Vec<&str> = rows.iter().map(|row| row.trim()).collect();
    let (width, height) = (measure(&rows)?, rows.len());
    let (mut map, mut fences, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
    for (row, text) in rows.into_iter().enumerate() {
        let mut cells = String::new();
        for (column, glyph) in text.chars().map(super::text::plain_space).enumerate() {
            let is_border = row == 0 || column == 0 || row == height - 1 || column == width - 1;
            let fault = if row % 2 == 1 && column % 2 == 1 {
                cells.push(if glyph == ' ' { '.' } else { glyph });
                let cell = Cell::new((column / 2) as u16, (row / 2) as u16);
                matches!(glyph, '|' | '-' | '+').then(|| {
                    (
                        format!("`{glyph}` is on the cell {cell}"),
                        "a fence goes between cells, and a wall on one is `#`",
                    )
                })
            } else {
                fault_of_edge(glyph, (column, row), is_border)
            };
            match fault {
                Some((message, help)) if mistakes.len() < MOST_MISTAKES => {
                    mistakes.push(mistake(at(column, row), message, help));
                }
                Some(_) => return Err(mistakes),
                None if glyph != ' ' && !is_border && row % 2 != column % 2 => {
                    fences.push(Fence { row: row as u16, column: column as u16 });
                }
                None => {}
            }
        }
        map.extend((row % 2 == 1).then_some(cells));
    }
    if mistakes.is_empty() { Ok((map, fences)) } else { Err(mistakes) }
}

/// The rows of a maze. The map's are trimmed, and a byte for each cell.
pub(super) fn fold(map: &[String], fences: &[Fence]) -> Vec<String> {
    let line = |ends: char, cells: &mut dyn Iterator<Item = char>, gap: char| -> Vec<char> {
        let mut line: Vec<char> = cells.flat_map(|cell| [gap, cell]).chain([ends]).collect();
        line[0] = ends;
        line
    };
    let edges =
        |glyph| line('+', &mut std::iter::repeat_n(glyph, map.first().map_or(0, String::len)), '+');
    let mut rows: Vec<_> = map
        .iter()
        .flat_map(|row| [edges(' '), line('|', &mut row.chars(), ' ')])
        .chain([edges('-')])
        .collect();
    rows[0] = edges('-');
    for fence in fences {
        rows[usize::from(fence.row)][usize::from(fence.column)] =
            if fence.is_upright() { '|' } else { '-' };
    }
    rows.into_iter().map(String::from_iter).collect()
}

impl LevelFile {
    /// The same with a map and fences in place of a `maze`.
    pub(super) fn unfolded(mut self) -> Result<Self, Vec<Mistake>> {
        let Some(rows) = self.maze.take() else { return Ok(self) };
        if let Some(other) = self.map.as_ref().map(|_| "map").or(self.size.map(|_| "size")) {
            let message = format!("the level has both `maze` and `{other}`");
            return Err(vec![mistake(FieldPath::of(other), message, "keep one of them")]);
        }
        let (map, fences) = unfold(&rows)?;
        Ok(Self { map: Some(map), fences: Some(fences), ..self })
    }
}
