//! The best walk to a single exit, where all that mist can do is get there first.
//!
//! Cells are settled in order of damage, and within one damage in [`Waves`]. A step onto danger
//! waits for the next damage; such steps come out already in order of wave.

use super::{CELLS_PER_PATCH, STEPS, beeline, fence};
use crate::level::paths::{Cells, Corridors, Growth, Walker, Waves};
use crate::level::{Cell, Level, Tile};
use crate::rules::{Score, State};
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of};
use crate::solver::plan::Plan;

struct Walk<'a> {
    level: &'a Level,
    from: &'a State,
    exit: Cell,
    mist: bool,
    /// [`Tile::DANGER`], or 0 if the board has none.
    danger: u8,
}

pub(super) fn search(
    level: &Level,
    from: &State,
    exit: Cell,
    mist: bool,
    meter: &mut Meter,
) -> Result<Option<Plan>, Limit> {
    let danger = if level.contents().has(Tile::DANGER) { Tile::DANGER } else { 0 };
    let walk = Walk { level, from, exit, mist, danger };
    let earliest = from.score.turns + exit.distance(from.player);
    if level.tile(exit).has(Tile::BARRED) || walk.is_too_late(earliest) {
        return Ok(None);
    }
    if let Some(plan) = beeline::search(level, from, exit, meter)? {
        return Ok(Some(plan));
    }
    walk.in_waves::<true>(meter)
}

impl Walk<'_> {
    /// The level works out when the mist arrives only once plain distance leaves it in doubt.
    #[inline]
    fn is_too_late(&self, turn: u32) -> bool {
        self.mist && self.level.mist_covers(self.exit, turn)
    }

    /// A* if `GUIDED`, and otherwise breadth-first search, whose waves cost less each.
    fn in_waves<const GUIDED: bool>(&self, meter: &mut Meter) -> Result<Option<Plan>, Limit> {
        let Self { level, from, exit, .. } = *self;
        let distance = if GUIDED { exit.distance(from.player) } else { 0 };
        let half_perimeter = usize::from(level.size().width) + usize::from(level.size().height);
        let mut waves = Waves::new(level, Walker::Player, self.danger, GUIDED.then_some(exit));
        meter.hold(waves.bytes())?;
        waves.start_at(from.player);
        let goal = waves.locate(exit);
        // The cells, each with its wave, at which this damage begins, and at which the next will.
        let mut seeds = vec![(from.score.turns + distance, waves.locate(from.player))];
        let (mut dearer, mut cells_of_wave) = (Vec::<(u32, Cells)>::new(), Vec::new());
        let mut wave_count = 0;

        for damage in from.score.damage..level.life().unwrap_or(u32::MAX) {
            let mut waiting = seeds.iter().peekable();
            let Some(&&(mut wave, _)) = waiting.peek() else { break };
            while !self.is_too_late(wave) {
                while let Some(&(_, cells)) = waiting.next_if(|seed| seed.0 == wave) {
                    waves.resume(cells);
                }
                let held = bytes_of(&seeds) + bytes_of(&dearer);
                let mut arrived = false;
                if GUIDED {
                    while !arrived && let Some(cells) = waves.step_towards() {
                        meter.spend(cells.count().into(), || held + waves.bytes())?;
                        arrived = cells.overlap(goal);
                        // Once the search has proved not to be short, a fence is worth looking for.
                        if waves.visits == 2 * half_perimeter
                            && fence::cuts_off(level, from.player, exit, 32 * half_perimeter)
                        {
                            return Ok(None);
                        }
                    }
                } else {
                    waves.take_wave(&mut cells_of_wave);
                    arrived = cells_of_wave.iter().any(|cells| cells.overlap(goal));
                    meter.spend(CELLS_PER_PATCH * cells_of_wave.len() as u64, || {
                        held + waves.bytes()
                    })?;
                }
                if arrived {
                    let moves = waves.route_to(exit, wave - from.score.turns, STEPS);
                    let score = Score { turns: wave, damage };
                    return Ok(Some(Plan { moves, score }));
                }
                if GUIDED {
                    wave_count += 1;
                    if waves.is_winding(wave_count, distance, level) {
                        drop(waves);
                        return self.without_guide(meter);
                    }
                    dearer.extend(waves.paused.drain(..).map(|cells| (wave, cells)));
                    while let Some(cells) = waves.take_settled() {
                        waves.step_away(cells);
                    }
                } else {
                    cells_of_wave.iter().for_each(|&cells| waves.step_all_ways(cells));
                }
                wave += if GUIDED { 2 } else { 1 };
                dearer.extend(waves.paused.drain(..).map(|cells| (wave, cells)));
                if !waves.has_fresh() {
                    let Some(next) = waiting.peek() else { break };
                    wave = next.0;
                }
            }
            seeds.clear();
            std::mem::swap(&mut seeds, &mut dearer);
        }
        Ok(None)
    }

    /// Starts again, as the way winds so much that distance is no guide.
    fn without_guide(&self, meter: &mut Meter) -> Result<Option<Plan>, Limit> {
        if self.danger != 0 {
            return self.in_waves::<false>(meter);
        }
        let Self { level, from, exit, .. } = *self;
        meter.hold(level.size().area())?;
        let deadline = if self.mist { level.mist_deadline() } else { u32::MAX };
        let mut corridors = Corridors::new(level, Walker::Player, [from.player].into_iter(), exit);
        loop {
            match corridors.grow(deadline.saturating_sub(from.score.turns)) {
                Growth::Going(cells) => meter.spend(cells as u64, || corridors.bytes())?,
                Growth::NoWay => return Ok(None),
                Growth::Met(steps) => {
                    let score = Score { turns: from.score.turns + steps, ..from.score };
                    return Ok(Some(Plan { moves: corridors.route(steps, STEPS), score }));
                }
            }
        }
    }
}
