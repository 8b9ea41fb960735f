//! What an algorithm does on a level: its queue, its idea of "the same state", and what it keeps.
//!
//! A search with one label a state is right only if the cheaper of two labels can do all that the
//! dearer can. So an honest one puts into the state whatever its cost does not vouch for: the turn,
//! if it counts damage under mist, and the damage, if it counts turns under a life limit. Each
//! mistake is an honest search with one setting changed.

use super::labels::Label;
use super::{Algorithm, Variant};
use crate::level::{Cell, Goal, Level, Terrain, Tile};
use crate::rules::{self, Ghost, KeySet, Move, Outcome, Score, State};

/// What a search takes for its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Measure {
    Turns,
    Damage,
}

impl Measure {
    /// A score's cost, then its other number.
    pub(super) fn rank(self, score: Score) -> (u32, u32) {
        score.rank(if self == Self::Turns { Goal::FewestTurns } else { Goal::LeastDamage })
    }
}

/// Which label leaves the queue next.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Order {
    Oldest,
    /// Free moves go to the front, and the others to the back.
    FreeFirst,
    /// The best score; of equals, the oldest.
    Best,
    /// The best score with the guess added; of equals, the newest, which follows a lead to its end.
    BestGuess,
}

/// Whether a label is kept when its state already has one.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Keep {
    Never,
    IfCheaper,
    IfBetter,
    IfUnbeaten,
}

/// With the stalkers' cells, all that a search tells states apart by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StateKey {
    cell: Cell,
    pub(super) jumps_left: u8,
    pub(super) keys: KeySet,
    patrol_phase: u32,
    pub(super) turn: u32,
    pub(super) damage: u32,
}

#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(super) struct Method {
    pub(super) order: Order,
    pub(super) keep: Keep,
    pub(super) measure: Measure,
    pub(super) moves: Vec<Move>,
    /// The game as it takes it to begin.
    pub(super) start: State,
    tells_jumps: bool,
    tells_keys: bool,
    tells_damage: bool,
    /// Turns are told apart up to this one, after which the mist lies still.
    last_turn_told: u32,
    /// `None` if the patrols do not repeat within any game.
    patrol_period: Option<u32>,
    ties_win: bool,
    shuns_unreached: bool,
}

impl Method {
    pub(super) fn new(level: &Level, variant: Variant) -> Self {
        let (algorithm, danger) = (variant.algorithm, level.contents().has(Tile::DANGER));
        let (order, keep) = match algorithm {
            Algorithm::Bfs | Algorithm::PlainBfs => (Order::Oldest, Keep::Never),
            Algorithm::ZeroOneBfs => (Order::FreeFirst, Keep::IfCheaper),
            Algorithm::AStar => (Order::BestGuess, Keep::IfBetter),
            Algorithm::MultiLabel => (Order::Best, Keep::IfUnbeaten),
            Algorithm::Dijkstra | Algorithm::OneLabel => (Order::Best, Keep::IfBetter),
            Algorithm::ForgetsLife if level.goal() == Goal::FewestTurns => {
                (Order::Oldest, Keep::Never)
            }
            _ if !danger => (Order::Oldest, Keep::Never),
            _ => (Order::Best, Keep::IfBetter),
        };
        let by_damage = danger && level.goal() == Goal::LeastDamage && algorithm != Algorithm::Bfs;
        let sorts_damage = by_damage && order != Order::Oldest;
        let widens = !matches!(algorithm, Algorithm::MultiLabel | Algorithm::OneLabel);
        let tells_turns = widens && sorts_damage && !level.haunts().is_empty();
        let last_mist = || level.size().cells().filter_map(|cell| level.mist_arrival(cell)).max();
        // Waiting lets ghosts pass, and is the way to pick up a key that lies under the start.
        let waiting_helps =
            level.has_walking_ghosts() || matches!(level.terrain(level.start()), Terrain::Key(_));
        let of_use = |mv: &Move| {
            if mv.is_jump() { level.jumps() > 0 } else { *mv != Move::Wait || waiting_helps }
        };
        let shuns_unreached = algorithm == Algorithm::UnreachedIsZero;
        let mut start = State::start(level);
        if algorithm == Algorithm::StartIsExit
            || shuns_unreached && variant.is_second_kind && is_unreached(level, start.player)
        {
            start.outcome = Outcome::Playing;
        }
        Self {
            start,
            shuns_unreached,
            order,
            keep,
            measure: if by_damage { Measure::Damage } else { Measure::Turns },
            moves: variant.moves().into_iter().filter(of_use).collect(),
            tells_jumps: algorithm != Algorithm::ForgetsJumps,
            tells_keys: algorithm != Algorithm::ForgetsKeys,
            tells_damage: widens
                && !sorts_damage
                && level.life().is_some()
                && algorithm != Algorithm::ForgetsLife,
            last_turn_told: tells_turns.then(last_mist).flatten().unwrap_or(0),
            patrol_period: level.patrols().iter().try_fold(1, |all, it| multiple(all, it.period())),
            ties_win: algorithm == Algorithm::TieWins,
        }
    }

    pub(super) fn key(&self, label: &Label) -> StateKey {
        let Score { turns, damage } = label.score;
        StateKey {
            cell: label.cell,
            jumps_left: if self.tells_jumps { label.jumps_left } else { 0 },
            keys: if self.tells_keys { label.keys } else { self.start.keys },
            patrol_phase: self.patrol_period.map_or(turns, |period| turns % period),
            turn: turns.min(self.last_turn_told),
            damage: if self.tells_damage { damage } else { 0 },
        }
    }

    /// The state after a legal move, and whether the search believes that the player survives it.
    pub(super) fn play(&self, level: &Level, from: &State, mv: Move) -> Option<(State, bool)> {
        let state = rules::step(level, from, mv).ok()?.state;
        let survives = match state.outcome {
            Outcome::Playing | Outcome::Escaped => {
                !(self.shuns_unreached && is_unreached(level, state.player))
            }
            Outcome::Exhausted => false,
            Outcome::Caught(ghost) => {
                self.ties_win
                    && state.ghost_turns > from.ghost_turns
                    && !level.mist_covers(state.player, from.ghost_turns)
                    && (ghost == Ghost::Mist || level.is_exit(state.player))
            }
        };
        Some((state, survives))
    }

    /// Whether to keep a label, given the one that its state was last given.
    pub(super) fn keeps(&self, new: Score, last: Score) -> bool {
        let (new, last) = (self.measure.rank(new), self.measure.rank(last));
        match self.keep {
            Keep::Never => false,
            Keep::IfCheaper => new.0 < last.0,
            Keep::IfBetter => new < last,
            // Every move onto a cell costs the same, so a state's labels arrive best first, and
            // the last one kept has the lowest other number.
            Keep::IfUnbeaten => new.1 < last.1,
        }
    }

    /// What a priority queue sorts a label by.
    pub(super) fn priority(&self, label: &Label) -> (u32, u32) {
        let turns = label.score.turns + u32::from(label.guess);
        self.measure.rank(Score { turns, ..label.score })
    }

    /// Whether the move from one score to the next adds nothing to the cost.
    pub(super) fn is_free(&self, from: Score, to: Score) -> bool {
        self.measure.rank(from).0 == self.measure.rank(to).0
    }
}

/// A ward is known to be safe, and needs no time.
fn is_unreached(level: &Level, cell: Cell) -> bool {
    level.mist_arrival(cell).is_none() && level.terrain(cell) != Terrain::Ward
}

/// The least common multiple, if it fits.
fn multiple(a: u32, b: u32) -> Option<u32> {
    fn divisor(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    a.checked_mul(b / divisor(a, b))
}
