//! The moving ghosts that a search heeds, and what they add to its states.

use crate::level::{Cell, Level, MAX_STALKERS, Patrol, Stalker};
use crate::rules::{self, Move, State};
use crate::solver::refine::Heeded;

/// After how many turns these patrols all stand as they began, if that fits in a count of turns.
pub(in crate::solver) fn common_period(level: &Level, patrols: &[usize]) -> Option<u32> {
    patrols.iter().map(|&index| level.patrols()[index].period()).try_fold(
        1_u32,
        |common, period| {
            let (mut divisor, mut rest) = (common, period);
            while rest != 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            common.checked_mul(period / divisor)
        },
    )
}

pub(super) fn pack(cell: Cell) -> u32 {
    u32::from(cell.y) << 12 | u32::from(cell.x)
}

fn unpack(word: u32) -> Cell {
    Cell::new((word & 0xfff) as u16, (word >> 12) as u16)
}

/// The packed cells of the heeded stalkers.
pub(super) type Pack = [u32; MAX_STALKERS];

pub(super) struct Ghosts<'a> {
    level: &'a Level,
    stalkers: Vec<&'a Stalker>,
    patrols: Vec<&'a Patrol>,
    period: Option<u32>,
    pub(super) start: Pack,
}

impl<'a> Ghosts<'a> {
    pub(super) fn new(level: &'a Level, from: &State, heeded: &Heeded) -> Self {
        let mut start = Pack::default();
        for (slot, &index) in start.iter_mut().zip(&heeded.stalkers) {
            *slot = pack(from.stalkers[index]);
        }
        Self {
            level,
            stalkers: heeded.stalkers.iter().map(|&index| &level.stalkers()[index]).collect(),
            patrols: heeded.patrols.iter().map(|&index| &level.patrols()[index]).collect(),
            period: common_period(level, &heeded.patrols),
            start,
        }
    }

    /// How many states of the budget one expansion is worth, so that a budget bounds time too.
    pub(super) fn weight(&self) -> u64 {
        let steps: usize = self.stalkers.iter().map(|stalker| usize::from(stalker.speed)).sum();
        // Among moving ghosts, each move is a look-up in a hash table far larger than any cache.
        let base = if self.stalkers.is_empty() && self.patrols.is_empty() { 1 } else { 4 };
        (base + steps / 4 + self.patrols.len() / 16) as u64
    }

    /// Equal for two turns only if the patrols stand alike on them, and on every turn after.
    pub(super) fn phase(&self, turns: u32) -> u32 {
        self.period.map_or(turns, |period| turns % period)
    }

    /// A bit for each of [`Move::ALL`] that walks into a ghost, or onto a patrol's next cell.
    pub(super) fn fatal_moves(&self, player: Cell, turns: u32, stalkers: &Pack) -> u16 {
        let patrols = self.patrols.iter().flat_map(|p| [p.position(turns), p.position(turns + 1)]);
        let stalkers = stalkers[..self.stalkers.len()].iter().map(|&word| unpack(word));
        let delta = |to: Cell| (to.x as i16 - player.x as i16, to.y as i16 - player.y as i16);
        (stalkers.chain(patrols).filter(|ghost| ghost.distance(player) <= 3))
            .filter_map(|ghost| Move::from_delta(delta(ghost)))
            .fold(0, |fatal, mv| fatal | 1 << mv as u16)
    }

    /// Writes where the stalkers go with the player on `prey`, and says whether one gets there.
    pub(super) fn catch(&self, prey: Cell, before: &Pack, after: &mut [u32]) -> bool {
        self.stalkers.iter().zip(before).zip(after).any(|((stalker, &from), to)| {
            *to = rules::stalk(self.level, stalker, unpack(from), prey).last().map_or(from, pack);
            *to == pack(prey)
        })
    }
}
