//! The `pathfinding` crate, in each way that might be its best for a job.

use std::hash::{Hash, Hasher};

use ghostwood::rules::Score;
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, bfs_reach, dijkstra, dijkstra_reach};

use crate::boards::{Board, JUMPS, Point, Problem, STEPS, distance};

pub type Method = (&'static str, fn(&Board) -> Option<Score>);

pub fn methods(problem: Problem, board: &Board) -> &'static [Method] {
    match problem {
        Problem::Zones => &[("A*", zones_astar), ("Dijkstra", zones_dijkstra)],
        Problem::Jumps => &[("A*", jumps_astar), ("BFS", jumps_bfs)],
        Problem::Monsters if board.exits > 1 => &[("BFS in step", monsters_in_step)],
        Problem::Monsters => &[
            ("BFS in step", monsters_in_step),
            ("BFS from the exit", monsters_from_the_exit),
            ("A* for each", monsters_astar),
            ("two-ended BFS for each", monsters_two_ended),
        ],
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

/// A visit to a cell. Only the cell counts in telling two apart, so the first to get there keeps it.
#[derive(Clone, Copy)]
struct Visit {
    at: Node,
    turns: u32,
    is_player: bool,
}

impl PartialEq for Visit {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Visit {}

impl Hash for Visit {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.at.hash(state);
    }
}

impl Visit {
    fn first(at: Point, is_player: bool) -> Self {
        Self { at: node(at), turns: 0, is_player }
    }

    fn next(self, board: &Board) -> impl Iterator<Item = Self> + use<'_> {
        steps(board, self.at).map(move |to| Self { at: node(to), turns: self.turns + 1, ..self })
    }
}

/// One search for the haunts and the player, from a root that leads to them all.
fn monsters_in_step(board: &Board) -> Option<Score> {
    let root = Visit { at: Node::MAX, turns: 0, is_player: false };
    let haunts = board.haunts.iter().map(|&at| Visit::first(at, false));
    let firsts: Vec<_> = haunts.chain([Visit::first(board.start, true)]).collect();
    let successors = |&visit: &Visit| {
        let (firsts, onward) = if visit == root { (&firsts[..], 0) } else { (&[][..], 4) };
        firsts.iter().copied().chain(visit.next(board).take(onward))
    };
    let mut last_player_turn = 0;
    for visit in bfs_reach(root, successors) {
        if visit.is_player && board.is_on_border(place(visit.at)) {
            return Some(unhurt(visit.turns));
        } else if visit.is_player {
            last_player_turn = visit.turns;
        } else if visit.turns > last_player_turn + 1 {
            break;
        }
    }
    None
}

fn monsters_from_the_exit(board: &Board) -> Option<Score> {
    let mut escape = None;
    for visit in bfs_reach(Visit::first(board.exit, true), |visit| visit.next(board)) {
        if escape.is_some_and(|escape| visit.turns > escape) {
            break;
        } else if board.haunts.contains(&place(visit.at)) {
            return None;
        } else if place(visit.at) == board.start {
            escape = Some(visit.turns);
        }
    }
    escape.map(unhurt)
}

/// Only a haunt that would be in time on an empty board needs a search.
fn beats_every_haunt(board: &Board, to_exit: impl Fn(Node) -> Option<u32>) -> Option<Score> {
    let turns = to_exit(node(board.start))?;
    let mut near = board.haunts.iter().filter(|&&at| distance(at, board.exit) <= turns);
    near.all(|&at| to_exit(node(at)).is_none_or(|arrival| arrival > turns)).then_some(unhurt(turns))
}

fn monsters_astar(board: &Board) -> Option<Score> {
    let moves = |&at: &Node| steps(board, at).map(|to| (node(to), 1));
    let bound = |&at: &Node| distance(place(at), board.exit);
    beats_every_haunt(board, |from| {
        Some(astar(&from, moves, bound, |&at| place(at) == board.exit)?.1)
    })
}

fn monsters_two_ended(board: &Board) -> Option<Score> {
    let moves = |&at: &Node| steps(board, at).map(node);
    let search = |from| bfs_bidirectional(&from, &node(board.exit), moves, moves);
    beats_every_haunt(board, |from| Some(of_path(search(from)?).turns))
}
