//! How hard a level is: how unlikely a wanderer is to make par.
//!
//! The wanderer looks one turn ahead, and chooses at random among the moves that do not lose at
//! once, favouring those that head for the way out. Its chance of making par is summed exactly over
//! all optimal routes, a turn at a time. So the measure follows from the rules alone, and not from
//! the route that the solver happens to find or the work that it does. The sums are made in a fixed
//! order with only `+`, `*` and `/`, which IEEE 754 defines to the last bit.

use std::collections::VecDeque;
use std::convert::Infallible;

use rustc_hash::FxHashMap;

use crate::level::{Cell, Level, Terrain};
use crate::rules::{self, KeySet, Move, Outcome, Score, State, Turn};
use crate::solver::{Budget, Limit, Meter, Observer, ParBounds, bytes_of};

/// One more point of difficulty makes par this many halvings less likely.
pub(super) const BITS_PER_POINT: u32 = 4;

/// Further than any walk on a board.
const FAR: u32 = 1 << 25;

/// The four steps, in the order of [`Move::ALL`], then every other move.
const HEADINGS: usize = 5;

/// A long route's chances are scaled up by this power of two before they fall out of range.
const RESCALE_BITS: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Odds {
    /// The wanderer makes par at best once in two to the power of this many tries.
    pub(super) bits: u32,
    /// The binary digits that follow, which order levels with the same `bits`.
    fraction: u8,
    /// How many positions the sum went through.
    pub(super) positions: u64,
}

impl Odds {
    pub(super) fn difficulty(self) -> u32 {
        (self.bits / BITS_PER_POINT).max(1)
    }

    /// Greater for a harder level, in steps of 1/256 of a bit.
    pub(super) fn fine(self) -> u64 {
        u64::from(self.bits) << 8 | u64::from(self.fraction)
    }
}

/// A position, and the chance of arriving in it with each heading.
struct Visit {
    state: State,
    chances: [f64; HEADINGS],
}

/// For the generator, whose seeds depend on [`Odds::positions`], and so must not on the solver's bounds.
pub(super) fn odds(level: &Level, par: Score) -> Odds {
    let Ok(odds) =
        sum(level, |state| could_make(par, level, state), |_, _| Ok::<_, Infallible>(()));
    odds
}

/// The same odds, by way of fewer positions, or why they were not found.
pub(super) fn odds_within(
    level: &Level,
    par: Score,
    budget: Budget,
    observer: &mut dyn Observer,
) -> Result<Odds, Limit> {
    let (start, mut meter) = (State::start(level), Meter::new(budget, observer));
    let bounds = ParBounds::new(level, &start, par, &mut meter)?;
    sum(
        level,
        |state| bounds.allow(state),
        |work, bytes| meter.spend(work, || bytes + bounds.bytes()),
    )
}

/// `spend` is told of the work that is about to be done, in states, and of the memory in use.
fn sum<E>(
    level: &Level,
    could_make_par: impl Fn(&State) -> bool,
    mut spend: impl FnMut(u64, usize) -> Result<(), E>,
) -> Result<Odds, E> {
    let lap = level.patrols().iter().fold(1, |lap, patrol| common_multiple(lap, patrol.period()));
    let (area, mut pulls) = (level.size().area(), FxHashMap::default());
    // For each position, the least damage that it was reached with, and when and where that was.
    let mut best: FxHashMap<State, (Score, usize)> = FxHashMap::default();
    let mut visits = vec![Visit { state: State::start(level), chances: [0., 0., 0., 0., 1.] }];
    let (mut lucky, mut next, mut options) = (0.0, 0, Vec::new());
    let (mut turn, mut scale) = (0, 0);
    if visits[0].state.outcome == Outcome::Escaped {
        (lucky, next) = (1.0, 1);
    }
    while let Some(&Visit { state, .. }) = visits.get(next) {
        if std::mem::replace(&mut turn, state.score.turns) != turn && lucky == 0.0 {
            scale += rescale(&mut visits[next..]);
        }
        let table = 3 * best.capacity() * size_of::<(State, (Score, usize))>();
        let work = if pulls.contains_key(&state.keys) { 2 } else { 2 + area as u64 / 4 };
        spend(work, table + bytes_of(&visits) + (pulls.len() + 5) * area * size_of::<u32>())?;
        let pull = pulls.entry(state.keys).or_insert_with(|| pull(level, state.keys));
        weigh_moves(level, &state, pull, &mut options);
        let mut shares = visits[next].chances;
        next += 1;
        for (heading, share) in shares.iter_mut().enumerate() {
            *share /= options.iter().map(|it| it.weight(heading)).sum::<f64>();
        }
        for option in options.iter().filter(|it| could_make_par(&it.state)) {
            let chance: f64 = (0..HEADINGS).map(|it| shares[it] * option.weight(it)).sum();
            if option.state.outcome == Outcome::Escaped {
                lucky += chance;
                continue;
            }
            let (mut position, score) = (option.state, option.state.score);
            (position.score, position.ghost_turns) = (Score::default(), score.turns % lap);
            let (known, index) = best.entry(position).or_insert((score, visits.len()));
            if score.damage < known.damage {
                (*known, *index) = (score, visits.len());
            }
            if *index == visits.len() {
                visits.push(Visit { state: option.state, chances: [0.0; HEADINGS] });
            }
            // Any other way here is slower or dearer, and so no part of an optimal route.
            if score == *known {
                visits[*index].chances[option.heading] += chance;
            }
        }
    }
    // The exponent of a float is its logarithm, rounded down.
    let tries = (1.0 / lucky).max(1.0).to_bits();
    let bits = scale + (tries >> 52) as u32 - 1023;
    Ok(Odds { bits, fraction: (tries >> 44) as u8, positions: visits.len() as u64 })
}

/// Gives the power of two by which it has multiplied one turn's chances. That loses no digit.
fn rescale(visits: &mut [Visit]) -> u32 {
    let factor = f64::from_bits(u64::from(1023 + RESCALE_BITS) << 52);
    if visits.iter().flat_map(|visit| visit.chances).any(|chance| chance * factor * factor > 1.0) {
        return 0;
    }
    visits.iter_mut().flat_map(|visit| &mut visit.chances).for_each(|chance| *chance *= factor);
    RESCALE_BITS
}

fn common_multiple(lap: u32, period: u32) -> u32 {
    (1..=period).filter_map(|n| lap.checked_mul(n)).find(|it| it % period == 0).unwrap_or(u32::MAX)
}

fn could_make(par: Score, level: &Level, state: &State) -> bool {
    let Some(turns) = par.turns.checked_sub(state.score.turns) else { return false };
    let reach = turns + 2 * turns.min(state.jumps_left.into());
    state.score.damage <= par.damage && crow_flies(level, state.player) <= reach
}

fn crow_flies(level: &Level, from: Cell) -> u32 {
    level.exits().iter().map(|&exit| from.distance(exit)).min().unwrap_or(0)
}

/// A move that the wanderer might make.
struct Choice {
    state: State,
    heading: usize,
    appeal: f64,
}

impl Choice {
    fn weight(&self, last_heading: usize) -> f64 {
        let turns_back = self.heading == last_heading ^ 1;
        if turns_back { 1.0 } else { self.appeal }
    }
}

fn weigh_moves(level: &Level, state: &State, pull: &[u32], choices: &mut Vec<Choice>) {
    let pull_at = |state: &State| pull[level.size().index(state.player)];
    let moves = if state.jumps_left == 0 { &Move::ALL[..HEADINGS] } else { &Move::ALL };
    choices.clear();
    for (number, &mv) in moves.iter().enumerate() {
        let Ok(Turn { state: after, hurt, .. }) = rules::step(level, state, mv) else { continue };
        let inviting = !hurt && pull_at(&after) < pull_at(state);
        let appeal = match (mv, inviting) {
            (Move::Wait, _) => 2.0,
            (_, true) if mv.is_jump() => 4.0,
            (_, false) if mv.is_jump() => 1.0,
            (_, true) => 16.0,
            (_, false) => 4.0,
        };
        if matches!(after.outcome, Outcome::Playing | Outcome::Escaped) {
            choices.push(Choice { state: after, heading: number.min(HEADINGS - 1), appeal });
        }
    }
}

/// For each cell, a number that falls towards an exit that can be walked to; failing that, towards
/// a new key that can; failing that, towards an exit as the crow flies.
fn pull(level: &Level, keys: KeySet) -> Vec<u32> {
    let size = level.size();
    let is_new_key =
        |&cell: &Cell| matches!(level.terrain(cell), Terrain::Key(key) if !keys.contains(key));
    let to_exit = walks(level, keys, level.exits().iter().copied());
    let to_key = walks(level, keys, size.cells().filter(is_new_key));
    (size.cells().zip(to_exit).zip(to_key))
        .map(|((cell, exit), key)| {
            exit.or(key.map(|steps| FAR + steps)).unwrap_or(2 * FAR + crow_flies(level, cell))
        })
        .collect()
}

/// The turns of the obvious walk: the shortest to an exit, heedless of danger, ghosts and locks.
pub(super) fn obvious_walk(level: &Level) -> Option<u32> {
    walks(level, KeySet(u8::MAX), level.exits().iter().copied())[level.size().index(level.start())]
}

/// The steps from each cell to the nearest target.
fn walks(level: &Level, keys: KeySet, targets: impl Iterator<Item = Cell>) -> Vec<Option<u32>> {
    let size = level.size();
    let mut steps = vec![None; size.area()];
    let mut queue: VecDeque<(Cell, u32)> = targets.map(|cell| (cell, 0)).collect();
    while let Some((cell, count)) = queue.pop_front() {
        let open = level.terrain(cell).admits_player(|key| keys.contains(key));
        if open && steps[size.index(cell)].is_none() {
            steps[size.index(cell)] = Some(count);
            queue.extend(level.neighbours(cell).map(|next| (next, count + 1)));
        }
    }
    steps
}
