//! The Moving AI tasks, beside a 4-connected jump point search.

use ghostwood::level::LevelFile;
use grid_search_cardinal_point_to_point::expand::JumpPoint;
use grid_search_cardinal_point_to_point::{CanEnter, Context, ICoord, Path, UCoord};

use crate::boards::Board;
use crate::race::{Contestant, Ratios, Table, best_times, show, timed};
use crate::{Filter, routing};

impl CanEnter for Board {
    #[inline]
    fn can_enter(&self, ICoord { x, y }: ICoord) -> bool {
        let (x, y) = (x as usize, y as usize);
        x < self.width && y < self.height && self.cells[y * self.width + x] != b'#'
    }
}

pub fn run(filter: &Filter, maps: &[(String, Vec<LevelFile>)]) {
    let mut table = Table::new("Map | Ghostwood | Jump point search | Ratio");
    let mut ratios = Ratios::default();
    for (name, files) in maps.iter().filter(|(name, _)| filter.takes(&format!("JPS {name}"))) {
        let levels: Vec<_> = files.iter().map(|file| file.compile().unwrap()).collect();
        let cases: Vec<_> = levels.iter().map(|it| (Board::of(it), routing::solve(it).0)).collect();
        let ours: Contestant = Box::new(|| levels.iter().map(|it| routing::solve(it).1).sum());
        let mut path = Path::default();
        let mut time = |(board, expected): &(Board, Option<_>)| {
            // Made afresh, outside the timing: a context that has been used can loop for ever.
            let mut context = Context::new(UCoord::new(board.width as u32, board.height as u32));
            let [from, to] =
                [board.start, board.exit].map(|(x, y)| ICoord::new(x.into(), y.into()));
            let (found, time) =
                timed(|| context.point_to_point_search_path(JumpPoint, board, from, to, &mut path));
            let turns = expected.map(|score: ghostwood::rules::Score| score.turns as usize);
            assert_eq!(found.ok().map(|()| path.len()), turns, "jump point search disagrees");
            time
        };
        let times = best_times(&mut [ours, Box::new(|| cases.iter().map(&mut time).sum())]);
        table.row(&[name, &show(times[0]), &show(times[1]), &ratios.add(times[1], times[0])]);
    }
    ratios.summarise("jump point search");
}
