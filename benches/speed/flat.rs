//! The textbook solutions on flat arrays. Each gives the judge's number only, and no route.

use std::collections::VecDeque;

use crate::boards::{Board, JUMPS, STEPS};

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

/// Fewest turns, by one breadth-first search for the haunts, if any, and one for the player.
pub fn race(board: &Board) -> Option<u32> {
    let mut mist = vec![u32::MAX; if board.haunts.is_empty() { 0 } else { board.cells.len() }];
    let mut queue: VecDeque<_> = board.haunts.iter().copied().collect();
    for &haunt in &board.haunts {
        mist[board.index(haunt)] = 0;
    }
    while let Some(at) = queue.pop_front() {
        for step in STEPS {
            if let Some(to) = board.moved(at, step).filter(|&to| mist[board.index(to)] == u32::MAX)
            {
                mist[board.index(to)] = mist[board.index(at)] + 1;
                queue.push_back(to);
            }
        }
    }
    let mut fewest = vec![u32::MAX; board.cells.len()];
    fewest[board.index(board.start)] = 0;
    queue.push_back(board.start);
    while let Some(at) = queue.pop_front() {
        let turns = fewest[board.index(at)];
        if at == board.exit {
            return Some(turns);
        }
        for step in STEPS {
            if let Some(to) = board.entered(at, step)
                && fewest[board.index(to)] == u32::MAX
                && mist.get(board.index(to)).is_none_or(|&arrival| turns + 1 < arrival)
            {
                fewest[board.index(to)] = turns + 1;
                queue.push_back(to);
            }
        }
    }
    None
}
