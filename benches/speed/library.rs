//! The `pathfinding` crate, in each way that might be its best for a job.

use ghostwood::rules::Score;
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, dijkstra, dijkstra_reach};

use crate::boards::{Board, JUMPS, Point, Problem, STEPS};

pub type Method = (&'static str, fn(&Board) -> Option<Score>);

pub fn methods(problem: Problem) -> &'static [Method] {
    match problem {
        Problem::Zones => &[("A*", zones_astar), ("Dijkstra", zones_dijkstra)],
        Problem::Jumps => &[("A*", jumps_astar), ("BFS", jumps_bfs)],
        Problem::Haunts(0) => {
            &[("A*", race_astar), ("BFS", race_bfs), ("two-ended BFS", race_two_ended)]
        }
        Problem::Haunts(_) => &[
            ("A*", race_astar),
            ("BFS", race_bfs),
            ("two-ended BFS", race_two_ended),
            ("A* to the deadline", race_to_the_deadline),
        ],
    }
}

/// One word hashes faster than a pair.
type Node = u32;

fn node((x, y): Point) -> Node {
    (y as u32) << 12 | x as u32
}

fn place(node: Node) -> Point {
    ((node & 0xfff) as i16, (node >> 12 & 0xfff) as i16)
}

fn distance(a: Point, b: Point) -> u32 {
    u32::from(a.0.abs_diff(b.0) + a.1.abs_diff(b.1))
}

/// The same bound that Ghostwood starts with.
pub fn turns_at_least(from: Point, to: Point, jumps: u32) -> u32 {
    let both = distance(from, to);
    let longer = u32::from(from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)));
    (both.saturating_sub(2 * jumps).max(both.div_ceil(3)))
        .max(longer.saturating_sub(jumps).max(longer.div_ceil(2)))
}

fn unhurt(turns: u32) -> Score {
    Score { turns, damage: 0 }
}

fn of_path(path: Vec<Node>) -> Score {
    unhurt(path.len() as u32 - 1)
}

fn steps(board: &Board, from: Node) -> impl Iterator<Item = Point> + use<'_> {
    STEPS.iter().filter_map(move |&step| board.entered(place(from), step))
}

/// A cost has damage in its high half and turns in its low half.
fn costed_steps(board: &Board, from: Node) -> impl Iterator<Item = (Node, u64)> + use<'_> {
    steps(board, from)
        .map(|to| (node(to), u64::from(board.cells[board.index(to)] == b'^') << 32 | 1))
}

pub fn of_cost<N>((_, cost): (Vec<N>, u64)) -> Score {
    Score { turns: cost as u32, damage: (cost >> 32) as u32 }
}

fn zones_astar(board: &Board) -> Option<Score> {
    let (start, exit) = (node(board.start), node(board.exit));
    let bound = |&at: &Node| distance(place(at), board.exit).into();
    astar(&start, |&at| costed_steps(board, at), bound, |&at| at == exit).map(of_cost)
}

fn zones_dijkstra(board: &Board) -> Option<Score> {
    let (start, exit) = (node(board.start), node(board.exit));
    dijkstra(&start, |&at| costed_steps(board, at), |&at| at == exit).map(of_cost)
}

/// The top byte of a node is the jumps left.
fn steps_and_jumps(board: &Board, from: Node) -> impl Iterator<Item = Node> + use<'_> {
    let left = from >> 24;
    let jumps = JUMPS[..if left > 0 { 8 } else { 0 }].iter();
    let landings = jumps.filter_map(move |&jump| board.entered(place(from), jump));
    (steps(board, from).map(move |to| node(to) | left << 24))
        .chain(landings.map(move |to| node(to) | (left - 1) << 24))
}

fn jumps_astar(board: &Board) -> Option<Score> {
    let start = node(board.start) | u32::from(board.jumps) << 24;
    let moves = |&at: &Node| steps_and_jumps(board, at).map(|to| (to, 1));
    let bound = |&at: &Node| turns_at_least(place(at), board.exit, at >> 24);
    astar(&start, moves, bound, |&at| place(at) == board.exit).map(|(_, turns)| unhurt(turns))
}

fn jumps_bfs(board: &Board) -> Option<Score> {
    let start = node(board.start) | u32::from(board.jumps) << 24;
    bfs(&start, |&at| steps_and_jumps(board, at), |&at| place(at) == board.exit).map(of_path)
}

/// These haunts pass through walls, so the race is to the exit alone and needs no flood. Cells too
/// far out of the way to win it are left out.
#[derive(Clone, Copy)]
struct Race<'a> {
    board: &'a Board,
    mist_at_exit: Option<u32>,
}

impl<'a> Race<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, mist_at_exit: board.haunts.iter().map(|&at| distance(at, board.exit)).min() }
    }

    fn wins(self, turns: u32) -> bool {
        self.mist_at_exit.is_none_or(|arrival| turns < arrival)
    }

    fn steps(self, from: Node) -> impl Iterator<Item = Node> + use<'a> {
        let detour = |at| distance(self.board.start, at) + distance(at, self.board.exit);
        steps(self.board, from).filter(move |&to| self.wins(detour(to))).map(node)
    }
}

fn race_astar(board: &Board) -> Option<Score> {
    let (race, exit) = (Race::new(board), node(board.exit));
    let moves = |&at: &Node| race.steps(at).map(|to| (to, 1));
    let bound = |&at: &Node| distance(place(at), board.exit);
    let (_, turns) = astar(&node(board.start), moves, bound, |&at| at == exit)?;
    race.wins(turns).then_some(unhurt(turns))
}

fn race_bfs(board: &Board) -> Option<Score> {
    let (race, exit) = (Race::new(board), node(board.exit));
    let path = bfs(&node(board.start), |&at| race.steps(at), |&at| at == exit);
    path.map(of_path).filter(|score| race.wins(score.turns))
}

fn race_two_ended(board: &Board) -> Option<Score> {
    let (race, start, exit) = (Race::new(board), node(board.start), node(board.exit));
    let path = bfs_bidirectional(&start, &exit, |&at| race.steps(at), |&at| race.steps(at));
    path.map(of_path).filter(|score| race.wins(score.turns))
}

/// `astar` cannot stop at a cost, but Dijkstra on costs reduced by the bound is the same search.
fn race_to_the_deadline(board: &Board) -> Option<Score> {
    let (race, exit) = (Race::new(board), node(board.exit));
    let bound = |at: Node| distance(place(at), board.exit);
    let moves = |&at: &Node| race.steps(at).map(move |to| (to, 1 + bound(to) - bound(at)));
    let start = node(board.start);
    (dijkstra_reach(&start, moves).map(|reached| (reached.node, bound(start) + reached.total_cost)))
        .take_while(|&(_, turns)| race.wins(turns))
        .find_map(|(at, turns)| (at == exit).then_some(unhurt(turns)))
}
