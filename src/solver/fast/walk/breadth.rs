//! Breadth-first search from both ends, in one byte a cell, for a board with no danger.
//!
//! Both ends share one queue, so they take turns a layer at a time, and the first step from a cell
//! of one side to a cell of the other completes a shortest route.

use super::STEPS;
use crate::level::{Grid, Level, Tile};
use crate::rules::{Move, Score, State};
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of};
use crate::solver::plan::Plan;

/// A cell's byte is 0 while it is open and unvisited. After that it says which side got there, and
/// by which of [`STEPS`], or that the side began there.
const FROM_START: u8 = 8;
const FROM_EXIT: u8 = 16;
const SIDES: u8 = FROM_START | FROM_EXIT;
const END: u8 = 32;
const STEP_SHIFT: u8 = 1;

/// How many cells are taken from the queue between looks at the budget.
const BATCH: usize = 512;

/// If `MISTY`, every cell is checked for mist. Only the player's side knows what turn it is, so then
/// only that side grows.
pub(super) fn search<const MISTY: bool>(
    level: &Level,
    from: &State,
    meter: &mut Meter,
) -> Result<Option<Plan>, Limit> {
    meter.hold(level.size().bordered_area())?;
    let mut grid = Grid::new(level, Tile::BARRED, |tile| tile.0 & Tile::BARRED);
    let offsets = STEPS.map(|mv| grid.offset(mv.delta()));
    let mut cells = std::mem::take(&mut grid.cells);
    let mut queue = vec![grid.index(from.player) as u32];
    cells[grid.index(from.player)] = FROM_START | END;
    for exit in level.exits().iter().map(|&exit| grid.index(exit)) {
        if cells[exit] == 0 {
            cells[exit] = FROM_EXIT | END;
            queue.extend((!MISTY).then_some(exit as u32));
        }
    }
    let clear = |at: usize, turns| !MISTY || !level.mist_covers(grid.cell(at), turns);
    let (mut head, mut tail) = (0, queue.len());
    // With mist: the turn of the cells at the head, and how many of that turn are left.
    let (mut turns, mut layer_left) = (from.score.turns, 1);
    while head < tail {
        if head >= tail - head {
            queue.copy_within(head..tail, 0);
            (head, tail) = (0, tail - head);
        }
        queue.resize(queue.len().max(tail + 4 * BATCH), 0);
        let (first, ring, bytes) = (head, &mut queue[..], &mut cells[..]);
        while head < tail.min(first + BATCH) {
            if MISTY && layer_left == 0 {
                (turns, layer_left) = (turns + 1, tail - head);
            }
            layer_left -= usize::from(MISTY);
            let at = ring[head] as usize;
            head += 1;
            if !clear(at, turns) {
                continue;
            }
            let side = bytes[at] & SIDES;
            for (step, offset) in offsets.into_iter().enumerate() {
                let to = at.wrapping_add_signed(offset);
                let byte = bytes[to];
                if byte & (side ^ SIDES) != 0 && clear(to, turns + 1) {
                    let meeting = if side == FROM_START { (at, step) } else { (to, step ^ 1) };
                    let moves = route_through(bytes, offsets, meeting);
                    let score =
                        Score { turns: from.score.turns + moves.len() as u32, ..from.score };
                    return Ok(Some(Plan { moves, score }));
                }
                // No branch on walls, which a processor cannot predict.
                let visited = side | (step as u8) << STEP_SHIFT;
                bytes[to] = std::hint::select_unpredictable(byte == 0, visited, byte);
                ring[tail] = to as u32;
                tail += usize::from(byte == 0);
            }
        }
        meter.spend((head - first) as u64, || bytes_of(&cells) + bytes_of(&queue))?;
    }
    Ok(None)
}

/// The route that takes this step from the start's side to the exit's.
fn route_through(cells: &[u8], offsets: [isize; 4], (near, step): (usize, usize)) -> Vec<Move> {
    let trace = |moves: &mut Vec<Move>, mut at: usize, flip: usize| {
        while cells[at] & END == 0 {
            let step = usize::from(cells[at] >> STEP_SHIFT & 3);
            moves.push(STEPS[step ^ flip]);
            at = at.wrapping_add_signed(-offsets[step]);
        }
    };
    let mut moves = vec![STEPS[step]];
    trace(&mut moves, near, 0);
    moves.reverse();
    trace(&mut moves, near.wrapping_add_signed(offsets[step]), 1);
    moves
}
