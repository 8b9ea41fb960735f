//! Seeded boards on which no route meets a simple bound, for each of the judges' problems.

use std::collections::VecDeque;

use fastrand::Rng;
use ghostwood::level::{GhostEntry, Goal, LevelFile};

use crate::boards::{self, Board, STEPS, Shape};
use crate::flat;

/// The first seed whose board passes a test.
fn first(make: impl Fn(&mut Rng) -> LevelFile, fits: impl Fn(Board) -> bool) -> LevelFile {
    let mut files = (0..1000).map(|seed| make(&mut Rng::with_seed(seed)));
    files.find(|file| file.compile().is_ok_and(|level| fits(Board::of(&level)))).unwrap()
}

fn forces_damage(board: Board) -> bool {
    flat::zones(&board).is_some_and(|damage| damage > 0)
}

/// Ten bands of danger cross the board, each in five pieces of different thickness.
pub fn bands() -> LevelFile {
    let make = |rng: &mut Rng| {
        let piece = |n: i64| {
            let (x, y) = (n % 5 * 100, n / 5 * 48 + 20);
            ((x, y), (x + 100, y + rng.i64(2..30)))
        };
        let danger = (0..50).map(piece).collect();
        boards::zone_board(danger, boards::rectangles(rng, 50, (120, 12)))
    };
    first(make, forces_damage)
}

/// Danger covers most of the board, with long death zones lying both ways.
pub fn mostly_danger() -> LevelFile {
    let make = |rng: &mut Rng| {
        let mut danger = boards::rectangles(rng, 46, (300, 300));
        // Random rectangles seldom reach the edge, which would be a free way round.
        danger.extend([0, 470].map(|x| ((x, 0), (x + 30, 500))));
        danger.extend([0, 470].map(|y| ((0, y), (500, y + 30))));
        let death = [(200, 8), (8, 200)].map(|sides| boards::rectangles(rng, 25, sides));
        boards::zone_board(danger, death.concat())
    };
    first(make, forces_damage)
}

fn with_jumps(rows: Vec<Vec<u8>>, jumps: i64) -> LevelFile {
    let mut file = boards::crossing(rows, 0);
    file.jumps = jumps;
    file
}

/// Barriers three rows thick, which no jump clears, with a gap of 20 cells at alternate ends.
pub fn barriers(count: usize, shape: Shape) -> LevelFile {
    let make = |rng: &mut Rng| {
        let mut rows = boards::walls(rng, 200, shape);
        for barrier in 0..count {
            for row in &mut rows[(barrier + 1) * 200 / (count + 1)..][..3] {
                row[barrier % 2 * 20..][..180].fill(b'#');
            }
        }
        with_jumps(rows, 30)
    };
    first(make, |board| flat::jumps(&board).is_some())
}

pub fn jump_maze(jumps: i64) -> LevelFile {
    with_jumps(boards::walls(&mut Rng::with_seed(0), 200, Shape::Maze), jumps)
}

const SIDE: usize = 1000;

fn walled_haunts(rows: Vec<Vec<u8>>) -> LevelFile {
    let mut file = LevelFile::default();
    (file.goal, file.map) = (Goal::FewestTurns, Some(boards::text(rows)));
    file.legend = vec![('1', GhostEntry::Haunt { at: None, through_walls: false })];
    file
}

/// A wall all round, with one exit. The haunt loses the race to it by a few turns.
pub fn one_exit(shape: Shape) -> LevelFile {
    let make = |rng: &mut Rng| {
        let mut rows = vec![vec![b'#'; SIDE]; SIDE];
        for (row, inside) in rows[1..].iter_mut().zip(boards::walls(rng, SIDE - 2, shape)) {
            row[1..SIDE - 1].copy_from_slice(&inside);
        }
        (rows[301][301], rows[SIDE - 3][SIDE - 2], rows[SIDE - 3][SIDE - 1]) = (b'@', b'.', b'>');
        let board = Board::of(&walled_haunts(rows.clone()).compile().unwrap());
        let steps = steps_to_exit(&board);
        let close_behind = steps[board.index(board.start)].map(|turns| turns + 5);
        let homes: Vec<_> = (0..steps.len()).filter(|&at| steps[at] == close_behind).collect();
        if let Some(at) = rng.choice(homes) {
            rows[at / SIDE][at % SIDE] = b'1';
        }
        walled_haunts(rows)
    };
    first(make, |board| board.haunts.len() == 1 && flat::monsters(&board).is_some())
}

fn steps_to_exit(board: &Board) -> Vec<Option<u32>> {
    let mut steps = vec![None; board.cells.len()];
    let mut queue = VecDeque::from([(board.exit, 0)]);
    while let Some((at, turns)) = queue.pop_front() {
        if steps[board.index(at)].is_none() {
            steps[board.index(at)] = Some(turns);
            queue.extend(STEPS.iter().filter_map(|&by| Some((board.entered(at, by)?, turns + 1))));
        }
    }
    steps
}

/// The player starts in the middle. The haunts take the nearest exits, but not every one.
pub fn border_exits() -> LevelFile {
    let make = |rng: &mut Rng| {
        let mut rows = boards::walls(rng, SIDE, Shape::Cluttered);
        for along in 0..SIDE {
            for (x, y) in [(along, 0), (along, SIDE - 1), (0, along), (SIDE - 1, along)] {
                rows[y][x] = if rows[y][x] == b'#' { b'#' } else { b'>' };
            }
        }
        for _ in 0..6 {
            rows[rng.usize(1..SIDE - 1)][rng.usize(1..SIDE - 1)] = b'1';
        }
        rows[SIDE / 2][SIDE / 2] = b'@';
        walled_haunts(rows)
    };
    first(make, |mut board| {
        let turns = flat::monsters(&board);
        board.haunts.clear();
        turns > flat::monsters(&board)
    })
}
