//! The textbook solutions on flat arrays. Each gives the judge's number only, and no route.
//! They have Ghostwood's short cuts for mist, and so never flood it further than they must.

use std::collections::VecDeque;

use crate::boards::{Board, JUMPS, STEPS, distance};

/// Least damage, by 0-1 breadth-first search.
pub fn zones(board: &Board) -> Option<u32> {
    let mut least = vec![u32::MAX; board.cells.len()];
    least[board.index(board.start)] = 0;
    let mut queue = VecDeque::from([board.start]);
    while let Some(at) = queue.pop_front() {
        let damage = least[board.index(at)];
        if at == board.exit {
            return Some(damage);
        }
        for step in STEPS {
            let Some(to) = board.entered(at, step) else { continue };
            let hurts = board.cells[board.index(to)] == b'^';
            if damage + u32::from(hurts) < least[board.index(to)] {
                least[board.index(to)] = damage + u32::from(hurts);
                if hurts { queue.push_back(to) } else { queue.push_front(to) }
            }
        }
    }
    None
}

/// Fewest turns, by breadth-first search over cell and jumps left.
pub fn jumps(board: &Board) -> Option<u32> {
    let depth = usize::from(board.jumps) + 1;
    let mut seen = vec![false; board.cells.len() * depth];
    let mut queue = VecDeque::from([(board.start, board.jumps, 0)]);
    while let Some((at, left, turns)) = queue.pop_front() {
        if at == board.exit {
            return Some(turns);
        }
        let mut try_move = |by, left| {
            if let Some(to) = board.entered(at, by)
                && !seen[board.index(to) * depth + usize::from(left)]
            {
                seen[board.index(to) * depth + usize::from(left)] = true;
                queue.push_back((to, left, turns + 1));
            }
        };
        for step in STEPS {
            try_move(step, left);
        }
        if left > 0 {
            for jump in JUMPS {
                try_move(jump, left - 1);
            }
        }
    }
    None
}

/// Fewest turns, by breadth-first search. These haunts pass through walls, so the race is to the
/// exit alone, and a cell from which it cannot be won is left out.
pub fn race(board: &Board) -> Option<u32> {
    let mist_at_exit = board.haunts.iter().map(|&at| distance(at, board.exit)).min();
    let mut fewest = vec![u32::MAX; board.cells.len()];
    fewest[board.index(board.start)] = 0;
    let mut queue = VecDeque::from([board.start]);
    while let Some(at) = queue.pop_front() {
        let turns = fewest[board.index(at)];
        if at == board.exit {
            return Some(turns);
        }
        for step in STEPS {
            if let Some(to) = board.entered(at, step)
                && fewest[board.index(to)] == u32::MAX
                && mist_at_exit.is_none_or(|arrival| turns + 1 + distance(to, board.exit) < arrival)
            {
                fewest[board.index(to)] = turns + 1;
                queue.push_back(to);
            }
        }
    }
    None
}

/// Fewest turns, by one breadth-first search for haunts and player together, the haunts first.
pub fn monsters(board: &Board) -> Option<u32> {
    if board.exits == 1 {
        return nearest_to_the_exit(board);
    }
    let mut taken = vec![false; board.cells.len()];
    let mut queue: VecDeque<_> = board.haunts.iter().map(|&at| (at, None)).collect();
    queue.push_back((board.start, Some(0)));
    for &(at, _) in &queue {
        taken[board.index(at)] = true;
    }
    let mut players = 1;
    while players > 0 {
        let (at, turns) = queue.pop_front()?;
        if turns.is_some() && board.is_on_border(at) {
            return turns;
        }
        for step in STEPS {
            if let Some(to) = board.entered(at, step).filter(|&to| !taken[board.index(to)]) {
                taken[board.index(to)] = true;
                queue.push_back((to, turns.map(|turns| turns + 1)));
                players += u32::from(turns.is_some());
            }
        }
        players -= u32::from(turns.is_some());
    }
    None
}

/// With one exit, the player escapes by being nearer to it than any haunt.
fn nearest_to_the_exit(board: &Board) -> Option<u32> {
    let mut haunted = vec![false; board.cells.len()];
    for &haunt in &board.haunts {
        haunted[board.index(haunt)] = true;
    }
    let mut seen = vec![false; board.cells.len()];
    seen[board.index(board.exit)] = true;
    let (mut queue, mut escape) = (VecDeque::from([(board.exit, 0)]), None);
    while let Some((at, turns)) = queue.pop_front() {
        if escape.is_some_and(|escape| turns > escape) {
            break;
        } else if haunted[board.index(at)] {
            return None;
        } else if at == board.start {
            escape = Some(turns);
        }
        for step in STEPS {
            if let Some(to) = board.entered(at, step).filter(|&to| !seen[board.index(to)]) {
                seen[board.index(to)] = true;
                queue.push_back((to, turns + 1));
            }
        }
    }
    escape
}
