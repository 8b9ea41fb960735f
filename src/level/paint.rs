//! Paints rectangles in time proportional to cells plus rectangles, however they overlap.

use std::ops::Range;

use super::{Cell, Size, Tile};

/// Sweeps down the rows, keeping for each column how many more rectangles start there than end.
/// The covered runs change only on rows where a rectangle starts or ends.
pub(super) fn paint(tiles: &mut [Tile], size: Size, rectangles: &[(Cell, Cell)], tile: Tile) {
    let mut edges: Vec<(u16, Range<usize>, i32)> = Vec::with_capacity(2 * rectangles.len());
    for &(a, b) in rectangles {
        let columns = usize::from(a.x.min(b.x))..usize::from(a.x.max(b.x)) + 1;
        edges.push((a.y.min(b.y), columns.clone(), 1));
        edges.push((a.y.max(b.y) + 1, columns, -1));
    }
    edges.sort_unstable_by_key(|&(row, ..)| row);

    let width = usize::from(size.width);
    let mut starts = vec![0; width + 1];
    let mut bands = edges.chunk_by(|a, b| a.0 == b.0).peekable();
    while let (Some(band), Some(next)) = (bands.next(), bands.peek()) {
        for (_, columns, change) in band {
            starts[columns.start] += change;
            starts[columns.end] -= change;
        }
        let runs = covered_runs(&starts);
        let rows = usize::from(band[0].0) * width..usize::from(next[0].0) * width;
        for row in tiles[rows].chunks_exact_mut(width) {
            for run in &runs {
                row[run.clone()].fill(tile);
            }
        }
    }
}

fn covered_runs(starts: &[i32]) -> Vec<Range<usize>> {
    let (mut runs, mut depth, mut from) = (Vec::new(), 0, 0);
    for (column, &change) in starts.iter().enumerate().filter(|&(_, &change)| change != 0) {
        if depth == 0 {
            from = column;
        }
        depth += change;
        if depth == 0 {
            runs.push(from..column);
        }
    }
    runs
}
