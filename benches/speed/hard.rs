//! Levels made to use up the default budget, each in its own way.

use fastrand::Rng;
use ghostwood::level::{GhostEntry, LevelFile};

use crate::boards::{self, Shape};
use crate::designed::{self, Family};

type Recipe = fn() -> LevelFile;

pub const LEVELS: [(&str, Recipe); 6] = [
    ("128 x 128, 8 stalkers", || {
        designed::level(&mut Rng::with_seed(0), Family::Plain, 128, 8, 15)
    }),
    ("128 x 128, 8 stalkers, jumps", || {
        designed::level(&mut Rng::with_seed(0), Family::Jumps, 128, 8, 15)
    }),
    ("256 patrols", || patrols(300)),
    ("4096 x 4096, 256 patrols", || patrols(4096)),
    ("4096 x 4096 maze, 255 jumps", || {
        let mut file = boards::haunts(&mut Rng::with_seed(0), 4096, Shape::Maze, 0);
        file.jumps = 255;
        file
    }),
    ("4096 x 4096, danger, jumps and mist", || {
        let rows = boards::scattered(&mut Rng::with_seed(0), 4096, b'^', 60);
        let mut file = LevelFile::default();
        file.map = Some(boards::text(rows));
        (file.start, file.exits, file.jumps) = (Some((500, 2000)), vec![(4095, 2000)], 10);
        file.ghosts.push(GhostEntry::Haunt { at: Some((0, 2000)), through_walls: false });
        file
    }),
];

/// Patrols of many periods cross the board. One more keeps the only harmless way shut, so
/// the search for an escape with no damage never ends.
fn patrols(side: i64) -> LevelFile {
    let (mut file, last) = (LevelFile::default(), side - 1);
    (file.size, file.start, file.exits) = (Some((side, side)), Some((0, 0)), vec![(last, 0)]);
    file.danger = vec![((1, 1), (last, 1)), ((last - 20, 1), (last, last))];
    for x in 2..257 {
        // Each is on the top row just as a player who keeps to it would be.
        let waited = 2 * (x - 2);
        let reach = side / 4 + x % (side / 2);
        let phase = (x + waited) % (2 * reach);
        let route = if phase <= reach { [phase, 0, reach] } else { [2 * reach - phase, reach, 0] };
        file.ghosts.push(GhostEntry::Patrol { route: route.map(|y| (x, y)).into() });
    }
    file.ghosts.push(GhostEntry::Patrol { route: vec![(last - 9, 0), (last - 3, 0)] });
    file
}
