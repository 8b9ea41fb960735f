//! The seeded workloads, and the plain form in which the peers get them.

use fastrand::Rng;
use ghostwood::level::{Cell, Goal, Level, LevelFile, Rectangle, Terrain};

use crate::flat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Zones,
    Jumps,
    Haunts(usize),
    /// Haunts that walls stop. Every open cell of the border is an exit.
    Monsters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Open,
    Cluttered,
    Maze,
    Unsolvable,
}

pub const SHAPES: [(&str, Shape); 4] = [
    ("open", Shape::Open),
    ("cluttered", Shape::Cluttered),
    ("maze", Shape::Maze),
    ("unsolvable", Shape::Unsolvable),
];

/// The first seed that has a way through, ghosts aside. An unsolvable board is a cluttered one
/// with a wall across it, so that neither end is in a small pocket.
pub fn generate(problem: Problem, shape: Shape) -> LevelFile {
    generate_sized(problem, shape, 1000)
}

/// `side` applies to the boards with haunts.
pub fn generate_sized(problem: Problem, shape: Shape, side: usize) -> LevelFile {
    if shape == Shape::Unsolvable {
        let mut file = generate_sized(problem, Shape::Cluttered, side);
        match &mut file.map {
            Some(rows) => {
                let side = rows.len();
                rows[side * 3 / 5..][..3].fill("#".repeat(side));
            }
            None => file.death[0] = ((0, 300), (500, 302)),
        }
        return file;
    }
    let files = (0..100).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        match problem {
            Problem::Zones => zones(rng, shape),
            Problem::Jumps => {
                let mut file = crossing(walls(rng, 200, shape), 0);
                file.jumps = 30;
                file
            }
            Problem::Haunts(count) => haunts(rng, side, shape, count),
            Problem::Monsters => unreachable!("those boards are made in `detours`"),
        }
    });
    let mut fitting = files.filter(|file| {
        let mut board = Board::of(&file.compile().unwrap());
        board.haunts.clear();
        flat::race(&board).is_some()
    });
    fitting.next().unwrap()
}

/// Rectangles at random on the board of BOJ 1584, each within these sides.
pub fn rectangles(rng: &mut Rng, count: usize, (wide, high): (i64, i64)) -> Vec<Rectangle> {
    let zone = |_| {
        let (width, height) = (rng.i64(0..wide), rng.i64(0..high));
        let (x, y) = (rng.i64(0..=500 - width), rng.i64(0..=500 - height));
        ((x, y), (x + width, y + height))
    };
    (0..count).map(zone).collect()
}

pub fn zone_board(danger: Vec<Rectangle>, death: Vec<Rectangle>) -> LevelFile {
    let mut file = LevelFile::default();
    (file.size, file.start, file.exits) = (Some((501, 501)), Some((0, 0)), vec![(500, 500)]);
    (file.danger, file.death) = (danger, death);
    file
}

fn zones(rng: &mut Rng, shape: Shape) -> LevelFile {
    let mut scatter = |longest| rectangles(rng, 50, (longest, longest));
    let (danger, death) = match shape {
        Shape::Open => (scatter(20), scatter(20)),
        Shape::Cluttered | Shape::Unsolvable => (scatter(200), scatter(60)),
        Shape::Maze => {
            let bar = |n: i64| ((n % 2 * 8, 10 * n + 5), (492 + n % 2 * 8, 10 * n + 6));
            (scatter(60), (0..50).map(bar).collect())
        }
    };
    zone_board(danger, death)
}

/// The haunts crowd into the top left corner, behind the player, so that there is a race to run.
pub fn haunts(rng: &mut Rng, side: usize, shape: Shape, count: usize) -> LevelFile {
    let mut rows = walls(rng, side, shape);
    let diagonals = (0..side).flat_map(|sum| (0..=sum).map(move |x| (x, sum - x)));
    for (x, y) in diagonals.take(count) {
        rows[y][x] = b'G';
    }
    crossing(rows, if count == 0 { 0 } else { side * 3 / 20 * 2 })
}

/// From a cell on the diagonal to the bottom right corner.
pub fn crossing(mut rows: Vec<Vec<u8>>, start: usize) -> LevelFile {
    let last = rows.len() - 1;
    (rows[start][start], rows[last][last]) = (b'@', b'>');
    let mut file = LevelFile::default();
    file.goal = Goal::FewestTurns;
    file.map = Some(text(rows));
    file
}

pub fn text(rows: Vec<Vec<u8>>) -> Vec<String> {
    rows.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
}

pub fn scattered(rng: &mut Rng, side: usize, glyph: u8, percent: u8) -> Vec<Vec<u8>> {
    let mut cell = || if rng.u8(..100) < percent { glyph } else { b'.' };
    (0..side).map(|_| (0..side).map(|_| cell()).collect()).collect()
}

pub fn walls(rng: &mut Rng, side: usize, shape: Shape) -> Vec<Vec<u8>> {
    match shape {
        Shape::Open => scattered(rng, side, b'#', 0),
        Shape::Cluttered | Shape::Unsolvable => scattered(rng, side, b'#', 30),
        Shape::Maze => maze(rng, side),
    }
}

/// Carved depth first, with corridors one cell wide. `side` is even.
fn maze(rng: &mut Rng, side: usize) -> Vec<Vec<u8>> {
    let mut rows = vec![vec![b'#'; side]; side];
    (rows[0][0], rows[side - 2][side - 1]) = (b'.', b'.');
    let mut trail = vec![(0_usize, 0_usize)];
    while let Some(&(x, y)) = trail.last() {
        let mut ways = vec![(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        ways.retain(|&(x, y)| x < side && y < side && rows[y][x] == b'#');
        if let Some((to_x, to_y)) = rng.choice(ways) {
            (rows[to_y][to_x], rows[y.midpoint(to_y)][x.midpoint(to_x)]) = (b'.', b'.');
            trail.push((to_x, to_y));
        } else {
            trail.pop();
        }
    }
    rows
}

pub type Point = (i16, i16);

pub const STEPS: [Point; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
pub const JUMPS: [Point; 8] =
    [(-1, -2), (1, -2), (-1, 2), (1, 2), (-2, -1), (-2, 1), (2, -1), (2, 1)];

pub fn point(cell: Cell) -> Point {
    (cell.x as i16, cell.y as i16)
}

pub fn distance(a: Point, b: Point) -> u32 {
    u32::from(a.0.abs_diff(b.0) + a.1.abs_diff(b.1))
}

/// A level as a peer would have parsed it. Making one is not timed.
pub struct Board {
    pub width: usize,
    pub height: usize,
    /// `.`, `^` or `#`, in reading order.
    pub cells: Vec<u8>,
    pub start: Point,
    /// The first exit, and how many there are.
    pub exit: Point,
    pub exits: usize,
    pub jumps: u8,
    pub haunts: Vec<Point>,
}

impl Board {
    pub fn of(level: &Level) -> Self {
        let glyph = |cell| match level.terrain(cell) {
            Terrain::Wall | Terrain::Death => b'#',
            terrain => terrain.glyph() as u8,
        };
        Self {
            width: level.size().width.into(),
            height: level.size().height.into(),
            cells: level.size().cells().map(glyph).collect(),
            start: point(level.start()),
            exit: point(level.exits()[0]),
            exits: level.exits().len(),
            jumps: level.jumps(),
            haunts: level.haunts().iter().map(|haunt| point(haunt.at)).collect(),
        }
    }

    #[inline]
    pub fn index(&self, (x, y): Point) -> usize {
        y as usize * self.width + x as usize
    }

    #[inline]
    pub fn is_on_border(&self, (x, y): Point) -> bool {
        x == 0 || y == 0 || x as usize == self.width - 1 || y as usize == self.height - 1
    }

    /// Where a move leads, if that is on the board.
    #[inline]
    pub fn moved(&self, from: Point, by: Point) -> Option<Point> {
        let (x, y) = (from.0 + by.0, from.1 + by.1);
        ((x as usize) < self.width && (y as usize) < self.height).then_some((x, y))
    }

    /// Where a move leads, if the player may go there.
    #[inline]
    pub fn entered(&self, from: Point, by: Point) -> Option<Point> {
        self.moved(from, by).filter(|&to| self.cells[self.index(to)] != b'#')
    }
}
