//! Breadth-first search for the player and the mist in step, for several exits or for wards.
//!
//! With no danger the earliest visit to a cell is best. The mist spreads only for as long as the
//! player has somewhere left to go.

use super::{CELLS_PER_PATCH, STEPS};
use crate::level::paths::{Cells, Walker, Waves};
use crate::level::{Level, Tile};
use crate::rules::{Score, State};
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of};
use crate::solver::plan::Plan;

/// The mist of one kind of haunt.
struct Flood<'a> {
    waves: Waves<'a>,
    /// The cells that it covered last, and after which turn it covers the next.
    edge: Vec<Cells>,
    next_turn: u32,
}

pub(super) fn search(
    level: &Level,
    from: &State,
    mist: bool,
    meter: &mut Meter,
) -> Result<Option<Plan>, Limit> {
    let mut player = Waves::new(level, Walker::Player, Tile::EXIT, None);
    meter.hold(player.bytes())?;
    player.start_at(from.player);
    let kinds = if mist { &[true, false][..] } else { &[] };
    let mut floods: Vec<_> = kinds.iter().filter_map(|&kind| Flood::new(level, kind)).collect();
    let mut wave = Vec::new();
    let mut turns = from.score.turns;
    while player.has_fresh() || !player.paused.is_empty() {
        player.take_wave(&mut wave);
        let held = |floods: &[Flood], player: &Waves| {
            let each = floods.iter().map(|it| it.waves.bytes() + bytes_of(&it.edge));
            each.sum::<usize>() + player.bytes() + bytes_of(&wave)
        };
        for index in 0..floods.len() {
            while let Some(patches) = floods[index].spread_by(turns) {
                meter.spend(CELLS_PER_PATCH * patches, || held(&floods, &player))?;
            }
        }
        meter.spend(CELLS_PER_PATCH * wave.len() as u64, || held(&floods, &player))?;
        let clear = |player: &Waves, cells| {
            floods.iter().fold(cells, |cells, flood| player.outside(cells, &flood.waves))
        };
        while let Some(exits) = player.paused.pop() {
            let exits = clear(&player, exits);
            if !exits.is_empty() {
                let moves =
                    player.route_to(player.any_cell(exits), turns - from.score.turns, STEPS);
                return Ok(Some(Plan { moves, score: Score { turns, ..from.score } }));
            }
        }
        for &cells in &wave {
            player.step_all_ways(clear(&player, cells));
        }
        turns += 1;
    }
    Ok(None)
}

impl<'a> Flood<'a> {
    fn new(level: &'a Level, through_walls: bool) -> Option<Self> {
        let mut haunts =
            level.haunts().iter().filter(|it| it.through_walls == through_walls).peekable();
        haunts.peek()?;
        let mut waves = Waves::new(level, Walker::Mist { through_walls }, 0, None);
        haunts.for_each(|haunt| waves.start_at(haunt.at));
        Some(Self { waves, edge: Vec::new(), next_turn: level.mist_delay() })
    }

    /// Spreads one step, unless it has caught up with the turn or stopped. Gives the patches touched.
    fn spread_by(&mut self, turn: u32) -> Option<u64> {
        if self.next_turn > turn {
            return None;
        }
        for &cells in &self.edge {
            self.waves.step_all_ways(cells);
        }
        self.waves.take_wave(&mut self.edge);
        self.next_turn = if self.edge.is_empty() { u32::MAX } else { self.next_turn + 1 };
        Some(self.edge.len() as u64)
    }
}
