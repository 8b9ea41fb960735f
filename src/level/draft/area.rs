//! Areas of a board, as the rectangles that level files are written in.

use crate::level::{Cell, Level, Point, Rectangle, Size};

/// Cells to paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    /// Between two corners, inclusive.
    Rectangle(Cell, Cell),
    /// All cells of the same terrain that can be stepped to from this one.
    Region(Cell),
}

pub(super) fn point(cell: Cell) -> Point {
    (cell.x.into(), cell.y.into())
}

pub(super) fn ordered(((ax, ay), (bx, by)): Rectangle) -> Rectangle {
    ((ax.min(bx), ay.min(by)), (ax.max(bx), ay.max(by)))
}

pub(super) fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let ((a_min, a_max), (b_min, b_max)) = (ordered(a), ordered(b));
    let (min, max) = (
        (a_min.0.max(b_min.0), a_min.1.max(b_min.1)),
        (a_max.0.min(b_max.0), a_max.1.min(b_max.1)),
    );
    (min.0 <= max.0 && min.1 <= max.1).then_some((min, max))
}

pub(super) fn covers(rectangle: Rectangle, at: Point) -> bool {
    overlap(rectangle, (at, at)).is_some()
}

/// What is left of each rectangle around a hole: above, beside and below it.
pub(super) fn without(rectangles: &[Rectangle], hole: Rectangle) -> Vec<Rectangle> {
    let mut left = Vec::with_capacity(rectangles.len());
    for &rectangle in rectangles {
        let Some(((x0, y0), (x1, y1))) = overlap(rectangle, hole) else {
            left.push(rectangle);
            continue;
        };
        let (min, max) = ordered(rectangle);
        let pieces = [
            (min, (max.0, y0 - 1)),
            ((min.0, y0), (x0 - 1, y1)),
            ((x1 + 1, y0), (max.0, y1)),
            ((min.0, y1 + 1), max),
        ];
        left.extend(pieces.into_iter().filter(|(min, max)| min.0 <= max.0 && min.1 <= max.1));
    }
    left
}

impl Area {
    pub(super) fn rectangles(self, level: &Level) -> Vec<Rectangle> {
        let seed = match self {
            Self::Rectangle(a, b) => return vec![ordered((point(a), point(b)))],
            Self::Region(seed) => seed,
        };
        let size = level.size();
        let mut inside = vec![false; size.area()];
        let mut open = vec![seed];
        while let Some(cell) = open.pop() {
            if level.terrain(cell) == level.terrain(seed)
                && !std::mem::replace(&mut inside[size.index(cell)], true)
            {
                open.extend(size.neighbours(cell));
            }
        }
        runs(size, &inside)
    }
}

/// Covers the marked cells with rectangles: runs along rows, joined to equal runs just above.
fn runs(size: Size, inside: &[bool]) -> Vec<Rectangle> {
    let mut rectangles: Vec<Rectangle> = Vec::new();
    let mut above = std::collections::HashMap::new();
    for (row, y) in inside.chunks(size.width.into()).zip(0..) {
        let (mut x, mut here) = (0, std::collections::HashMap::new());
        for run in row.chunk_by(|a, b| a == b) {
            let columns = (x, x + run.len() as i64 - 1);
            x = columns.1 + 1;
            if run[0] {
                let index = above.get(&columns).copied().unwrap_or(rectangles.len());
                match rectangles.get_mut(index) {
                    Some((_, (_, bottom))) => *bottom = y,
                    None => rectangles.push(((columns.0, y), (columns.1, y))),
                }
                here.insert(columns, index);
            }
        }
        above = here;
    }
    rectangles
}
