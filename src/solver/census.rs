//! Counts the optimal routes.
//!
//! Every move is played through the rules, a turn at a time, and the routes that meet in one state
//! are added up. A state is dropped only when no optimal route can pass through it: the bounds say
//! that it cannot make par, or its position was reached sooner with no more damage, or as soon with
//! less. The rest of the route would then beat par from there.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::meter::{Meter, bytes_of};
use super::period::common_period;
use super::{Budget, Limit, Observer, ParBounds};
use crate::level::{Cell, Level, MAX_STALKERS};
use crate::rules::{self, KeySet, Move, Outcome, Score, State};

/// What is known of all the move sequences that lead to one place.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    /// It stops at `u64::MAX`.
    pub(crate) routes: u64,
    pub(crate) some_never_wait: bool,
}

impl Census {
    fn add(&mut self, more: Self) {
        self.routes = self.routes.saturating_add(more.routes);
        self.some_never_wait |= more.some_never_wait;
    }
}

/// The player's cell, jumps and keys, the patrols' phase and the stalkers' cells.
type Position = (Cell, u8, KeySet, u32, [Cell; MAX_STALKERS]);

/// The least damage with which a position was reached, when, and its index in that turn's states.
type Visit = (Score, u32);

/// The routes from the start that score `par`, which must be optimal for one of the goals.
pub(crate) fn census(
    level: &Level,
    par: Score,
    budget: Budget,
    observer: &mut dyn Observer,
) -> Result<Census, Limit> {
    let (start, mut meter) = (State::start(level), Meter::new(budget, observer));
    let bounds = ParBounds::new(level, &start, par, &mut meter)?;
    let period = common_period(level);
    let weight = (2 + level.stalkers().len() / 2 + level.patrols().len() / 4) as u64;

    let mut visits = FxHashMap::<Position, Visit>::default();
    let mut now = vec![(start, Census { routes: 1, some_never_wait: true })];
    for turn in 1..=par.turns {
        let phase = period.map_or(turn, |period| turn % period);
        let mut next: Vec<(State, Census)> = Vec::new();
        for &(before, ways) in &now {
            meter.spend(weight, || {
                // While a hash table grows, the old one and one twice its size both exist.
                let table = 3 * visits.capacity() * size_of::<(Position, Visit)>();
                table + bytes_of(&now) + bytes_of(&next) + bounds.bytes()
            })?;
            for mv in Move::ALL {
                let after = rules::step(level, &before, mv).map(|turn| turn.state);
                let Some(state) = after.ok().filter(|it| bounds.allow(it)) else { continue };
                let ways =
                    Census { some_never_wait: ways.some_never_wait && mv != Move::Wait, ..ways };
                let position = (state.player, state.jumps_left, state.keys, phase, state.stalkers);
                arrive(visits.entry(position), &mut next, state, ways);
            }
        }
        now = next;
    }
    let mut escapes = Census::default();
    for (_, ways) in now.into_iter().filter(|(state, _)| state.outcome == Outcome::Escaped) {
        escapes.add(ways);
    }
    Ok(escapes)
}

/// Adds some ways to a state of this turn, unless better ways to its position are known.
fn arrive(
    visit: Entry<Position, Visit>,
    states: &mut Vec<(State, Census)>,
    state: State,
    ways: Census,
) {
    let (best, index) = visit.or_insert((Score { turns: 0, damage: u32::MAX }, 0));
    if state.score == *best {
        states[*index as usize].1.add(ways);
    } else if state.score.damage < best.damage {
        if state.score.turns == best.turns {
            states[*index as usize] = (state, ways);
        } else {
            *index = states.len() as u32;
            states.push((state, ways));
        }
        *best = state.score;
    }
}
