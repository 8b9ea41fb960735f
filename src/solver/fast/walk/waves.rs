//! A* for least damage, then fewest turns, on 64 cells at a time and with no heap.
//!
//! Cells are settled in order of damage, and within one damage in *waves* of equal `turns +
//! distance to the exit`. A step towards the exit stays in its wave, and any other step belongs to
//! the wave 2 higher. So a wave is closed under steps towards the exit, depth first, and only then
//! do its cells step away. The first visit to a cell is therefore its best. A step onto danger
//! waits for the next damage; such steps come out already in order of wave.

use super::fence;
use super::patches::{Patches, beyond, bit, within};
use crate::level::{Cell, Level, Tile};
use crate::rules::{Score, State};
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of};
use crate::solver::plan::Plan;

pub(super) enum Ending {
    Settled(Option<Plan>),
    /// The way winds so much that distance is no guide, and waves are too thin to pay.
    Maze,
}

/// Cells of one patch that cost one more damage.
struct Seed {
    wave: u32,
    patch: u32,
    cells: u64,
}

struct Waves<'a> {
    patches: Patches<'a>,
    wave: u32,
    /// The patches that have fresh cells, and those that have settled ones.
    fresh: Vec<u32>,
    settled: Vec<u32>,
    dearer: Vec<Seed>,
}

pub(super) fn search(
    level: &Level,
    from: &State,
    exit: Cell,
    deadline: u32,
    meter: &mut Meter,
) -> Result<Ending, Limit> {
    let distance = exit.distance(from.player);
    let wave = from.score.turns + distance;
    let has_danger = level.contents().has(Tile::DANGER);
    let half_perimeter = usize::from(level.size().width) + usize::from(level.size().height);
    let mut waves = Waves {
        patches: Patches::new(level, exit),
        wave,
        fresh: Vec::with_capacity(half_perimeter / 4),
        settled: Vec::with_capacity(half_perimeter / 4),
        dearer: Vec::new(),
    };
    meter.hold(waves.bytes())?;
    let [start, goal] = [from.player, exit].map(|cell| waves.patches.holding(cell));
    waves.patches.read[start].unvisited &= !bit(from.player);
    let mut seeds = vec![Seed { wave, patch: start as u32, cells: bit(from.player) }];
    let (mut visits, mut wave_count) = (0, 0);

    for damage in from.score.damage..level.life().unwrap_or(u32::MAX) {
        let mut waiting = seeds.iter().peekable();
        let Some(first) = waiting.peek() else { break };
        waves.wave = first.wave;
        while waves.wave <= deadline {
            while let Some(seed) = waiting.next_if(|seed| seed.wave == waves.wave) {
                waves.add_fresh(seed.patch as usize, seed.cells);
            }
            while let Some(patch) = waves.fresh.pop() {
                let cells = waves.step_towards(patch as usize);
                meter.spend(cells.count_ones().into(), || waves.bytes() + bytes_of(&seeds))?;
                if patch as usize == goal && cells & bit(exit) != 0 {
                    let score = Score { turns: waves.wave, damage };
                    let moves = waves.patches.route_to(exit, score.turns - from.score.turns);
                    return Ok(Ending::Settled(Some(Plan { moves, score })));
                }
                // Once the search has proved not to be short, a fence is worth looking for.
                visits += 1;
                if visits == 2 * half_perimeter
                    && fence::cuts_off(level, from.player, exit, 32 * half_perimeter)
                {
                    return Ok(Ending::Settled(None));
                }
            }
            wave_count += 1;
            let winding = wave_count > 16 + distance as usize / 8 && visits < 16 * wave_count;
            if winding && !has_danger && deadline == u32::MAX {
                return Ok(Ending::Maze);
            }
            waves.step_away();
            if waves.fresh.is_empty() {
                let Some(next) = waiting.peek() else { break };
                waves.wave = next.wave;
            }
        }
        seeds.clear();
        std::mem::swap(&mut seeds, &mut waves.dearer);
    }
    Ok(Ending::Settled(None))
}

impl Waves<'_> {
    #[inline]
    fn add_fresh(&mut self, patch: usize, cells: u64) {
        let fresh = &mut self.patches.read[patch].fresh;
        if *fresh == 0 && cells != 0 {
            self.fresh.push(patch as u32);
        }
        *fresh |= cells;
    }

    /// Takes in newly claimed cells: floor joins the wave, and danger waits.
    #[expect(clippy::inline_always, reason = "a call costs more than its work")]
    #[inline(always)]
    fn admit(&mut self, patch: usize, cells: u64) {
        let danger = cells & self.patches.read[patch].danger;
        if danger != 0 {
            self.dearer.push(Seed { wave: self.wave, patch: patch as u32, cells: danger });
        }
        self.add_fresh(patch, cells ^ danger);
    }

    #[expect(clippy::inline_always, reason = "it folds to a few instructions once `step` is known")]
    #[inline(always)]
    fn cross(&mut self, patch: usize, cells: u64, step: usize) {
        let cells = beyond(cells, step);
        if cells != 0 {
            let next = self.patches.next_to(patch, step);
            let new = self.patches.read[next].claim(cells, step);
            self.admit(next, new);
        }
    }

    #[expect(clippy::inline_always, reason = "its two callers are the whole search")]
    #[inline(always)]
    fn cross_all(&mut self, patch: usize, cells: [u64; 4]) {
        self.cross(patch, cells[0], 0);
        self.cross(patch, cells[1], 1);
        self.cross(patch, cells[2], 2);
        self.cross(patch, cells[3], 3);
    }

    /// Settles a patch's fresh cells and all that they lead to within it, and gives those cells.
    #[inline]
    fn step_towards(&mut self, index: usize) -> u64 {
        let patch = &mut self.patches.read[index];
        let (towards, floor) = (patch.towards, patch.unvisited & !patch.danger);
        let stepped = |cells: u64| [0, 1, 2, 3].map(|step| within(cells & towards[step], step));
        let mut cells = std::mem::take(&mut patch.fresh);
        let reached = loop {
            let reached = stepped(cells);
            let grown = cells | (reached[0] | reached[1] | reached[2] | reached[3]) & floor;
            if std::mem::replace(&mut cells, grown) == grown {
                break reached;
            }
        };
        let new = (0..4).fold(0, |new, step| new | patch.claim(reached[step], step));
        if patch.settled == 0 {
            self.settled.push(index as u32);
        }
        patch.settled |= cells;
        self.admit(index, new & !floor);
        self.cross_all(index, towards.map(|towards| cells & towards));
        cells
    }

    /// Begins the next wave.
    fn step_away(&mut self) {
        self.wave += 2;
        while let Some(index) = self.settled.pop().map(|index| index as usize) {
            let patch = &mut self.patches.read[index];
            let cells = std::mem::take(&mut patch.settled);
            let away = patch.towards.map(|towards| cells & !towards);
            let new = (0..4).fold(0, |new, step| new | patch.claim(within(away[step], step), step));
            self.admit(index, new);
            self.cross_all(index, away);
        }
    }

    fn bytes(&self) -> usize {
        let lists = bytes_of(&self.fresh) + bytes_of(&self.settled) + bytes_of(&self.dearer);
        lists + self.patches.bytes()
    }
}
