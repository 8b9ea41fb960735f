//! The cheapest way from each cell to the exit, if jumps are not counted out but bought.
//!
//! Every step costs the same and so does every jump, so Dijkstra needs no heap. The cells are listed
//! as they are reached, which is in order of cost. One cursor goes down that list making steps, a
//! second follows it making jumps, and the one whose moves come cheaper goes next.

use super::Task;
use super::labels::{JUMPS, STEPS};
use crate::level::{Cell, Grid, Tile};
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of};

/// An entry has a cost above these bits, and in them the fewest jumps at that cost, as far as they
/// can count. So the lesser entry is the better.
const JUMP_BITS: u32 = 10;
const MOST_JUMPS: u32 = (1 << JUMP_BITS) - 1;

/// No move may cost more, and the search stops at this cost, so that a sum always fits in an entry.
pub(super) const MOST_COST: u32 = (u32::MAX >> JUMP_BITS) / 2;

const UNREACHED: u32 = u32::MAX;
/// No entry is less, so a wall is never entered.
const WALL: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) cost: u32,
    pub(super) jumps: u32,
}

pub(super) struct Table {
    entries: Grid<u32>,
    /// The search stops soon after it reaches the player. No cell that it left has a lesser entry.
    horizon: u32,
}

impl Table {
    /// `held` is the memory that the caller has besides.
    pub(super) fn new(
        task: &Task,
        [step_cost, jump_cost]: [u32; 2],
        held: usize,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let bytes = held + 8 * task.level.size().bordered_area();
        meter.hold(bytes)?;
        let unreached = |tile: Tile| if tile.has(Tile::BARRED) { WALL } else { UNREACHED };
        let mut entries = Grid::new(task.level, WALL, unreached);
        let steps = STEPS.map(|mv| entries.offset(mv.delta()));
        let jumps = JUMPS.map(|mv| entries.offset(mv.delta()));
        let [player, exit] = [task.from.player, task.exit].map(|cell| entries.index(cell));
        let cells = &mut entries.cells[..];
        let mut reached = Vec::with_capacity(cells.len());
        reached.extend((cells[exit] != WALL).then_some(exit as u32));
        // The player may be standing on a wall.
        (cells[exit], cells[player]) = (0, UNREACHED);

        let (mut stepped, mut jumped) = (0, 0);
        let horizon = loop {
            let cost_at = |cursor: usize, reached: &[u32], cells: &[u32]| {
                reached.get(cursor).map(|&at| cells[at as usize] >> JUMP_BITS)
            };
            let by_step = cost_at(stepped, &reached, cells).map(|cost| cost + step_cost);
            let by_jump = cost_at(jumped, &reached, cells).map(|cost| cost + jump_cost);
            let Some(cost) = by_step.into_iter().chain(by_jump).min() else { break UNREACHED };
            if cost > MOST_COST || cost > cells[player] >> JUMP_BITS {
                break cost << JUMP_BITS;
            }
            let before = reached.len();
            if by_step == Some(cost) {
                spread(cells, &mut reached, &mut stepped, steps, |it| {
                    it + (step_cost << JUMP_BITS)
                });
            } else {
                let after_jump = |entry: u32| {
                    entry + (jump_cost << JUMP_BITS) + u32::from(entry & MOST_JUMPS < MOST_JUMPS)
                };
                spread(cells, &mut reached, &mut jumped, jumps, after_jump);
            }
            meter.spend((reached.len() - before) as u64, || bytes)?;
        };
        Ok(Self { entries, horizon })
    }

    /// At most the cost from a cell that is no wall, or `None` if it has no way to the exit.
    #[inline]
    pub(super) fn get(&self, cell: Cell) -> Option<Way> {
        let entry = self.entries.get(cell).min(self.horizon);
        (entry != UNREACHED).then_some(Way { cost: entry >> JUMP_BITS, jumps: entry & MOST_JUMPS })
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.entries.cells)
    }
}

/// Makes the moves from the listed cells that cost the same as the one at the cursor.
#[inline]
fn spread<const N: usize>(
    cells: &mut [u32],
    reached: &mut Vec<u32>,
    cursor: &mut usize,
    offsets: [isize; N],
    after_move: impl Fn(u32) -> u32,
) {
    let cost = cells[reached[*cursor] as usize] >> JUMP_BITS;
    for index in *cursor..reached.len() {
        let at = reached[index] as usize;
        if cells[at] >> JUMP_BITS != cost {
            return;
        }
        *cursor += 1;
        let entry = after_move(cells[at]);
        // Gathered as bits, as a branch for each move could not be predicted.
        let mut better = offsets.iter().rfold(0_u32, |better, &offset| {
            2 * better + u32::from(entry < cells[at.wrapping_add_signed(offset)])
        });
        while better != 0 {
            let to = at.wrapping_add_signed(offsets[better.trailing_zeros() as usize]);
            better &= better - 1;
            if std::mem::replace(&mut cells[to], entry) == UNREACHED {
                reached.push(to as u32);
            }
        }
    }
}
