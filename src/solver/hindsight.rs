//! What is shown of a game that cannot be won.

use std::collections::VecDeque;

use super::explain::without_threats;
use super::{Observer, Query, Verdict, solve};
use crate::level::{Cell, Goal, Level, Terrain};
use crate::rules::{self, Move, State};

/// The best try from a position with no escape: the fastest route with ghosts and life ignored, or
/// else the walk to the cell nearest an exit, cut at the turn on which it is lost.
pub(crate) fn lost_race(level: &Level, query: &Query, observer: &mut dyn Observer) -> Vec<Move> {
    let (bare, from) = without_threats(level, &query.from);
    let fastest = Query { from, goal: Goal::FewestTurns, budget: query.budget };
    let mut verdict = solve(&bare, &fastest, observer);
    if verdict == Verdict::Impossible
        && let Some(nearest) = nearest_to_an_exit(level, &reachable(&bare, &from))
        && nearest != from.player
    {
        verdict = solve(&bare.with_exit(nearest), &fastest, observer);
    }
    let Verdict::Solved(mut route) = verdict else { return Vec::new() };
    if let Err(after_the_loss) = rules::play(level, &query.from, &route.moves) {
        route.moves.truncate(after_the_loss.index);
    }
    route.moves
}

/// By cell index, where the player can get to. Keys count only if they can be fetched on foot.
fn reachable(level: &Level, from: &State) -> Vec<bool> {
    let size = level.size();
    let mut state = *from;
    'with_more_keys: loop {
        let mut seen = vec![false; size.area()];
        seen[size.index(from.player)] = true;
        let mut queue = VecDeque::from([(from.player, from.jumps_left)]);
        let mut landings = Vec::new();
        while let Some((cell, jumps_left)) = queue.pop_front() {
            (state.player, state.jumps_left) = (cell, jumps_left);
            if let Terrain::Key(key) = level.terrain(cell)
                && jumps_left == from.jumps_left
                && !state.keys.contains(key)
            {
                state.keys = state.keys.with(key);
                continue 'with_more_keys;
            }
            for mv in Move::ALL {
                match rules::destination(level, &state, mv) {
                    Ok(next) if seen[size.index(next)] => {}
                    Ok(next) if mv.is_jump() => landings.push(next),
                    Ok(next) => {
                        seen[size.index(next)] = true;
                        queue.push_back((next, jumps_left));
                    }
                    Err(_) => {}
                }
            }
            if queue.is_empty() {
                landings.retain(|&cell| !std::mem::replace(&mut seen[size.index(cell)], true));
                queue.extend(landings.drain(..).map(|cell| (cell, jumps_left - 1)));
            }
        }
        return seen;
    }
}

fn nearest_to_an_exit(level: &Level, reachable: &[bool]) -> Option<Cell> {
    let size = level.size();
    let mut seen = vec![false; size.area()];
    let mut queue: VecDeque<Cell> = level.exits().iter().copied().collect();
    while let Some(cell) = queue.pop_front() {
        if reachable[size.index(cell)] {
            return Some(cell);
        }
        let new = |&next: &Cell| !std::mem::replace(&mut seen[size.index(next)], true);
        queue.extend(size.neighbours(cell).filter(new));
    }
    None
}

/// Among the successive states of one game, the last from which there was an escape.
#[cfg(any(test, feature = "game", target_family = "wasm"))]
pub(crate) fn last_escapable(
    level: &Level,
    states: &[State],
    budget: super::Budget,
    observer: &mut dyn Observer,
) -> Verdict<usize> {
    // Every state before `low` has an escape, and none from `high` on has.
    let (mut low, mut high) = (0, states.len());
    while low < high {
        let middle = low.midpoint(high);
        match super::refine::any_escape(level, states[middle], budget, observer) {
            Verdict::Solved(_) => low = middle + 1,
            Verdict::Impossible => high = middle,
            Verdict::GaveUp(limit) => return Verdict::GaveUp(limit),
        }
    }
    low.checked_sub(1).map_or(Verdict::Impossible, Verdict::Solved)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Budget;

    fn race(ron: &str) -> String {
        let level = Level::from_ron(ron).unwrap();
        rules::format_moves(&lost_race(&level, &Query::new(&level), &mut ()))
    }

    #[test]
    fn a_lost_race_ends_on_the_losing_turn() {
        assert_eq!(race(r#"Level(map: ["@....>G"])"#), "R R R");
        assert_eq!(race(r#"Level(life: 2, map: ["@^^.>"])"#), "R R");
    }

    #[test]
    fn a_walled_off_player_gets_as_near_as_keys_and_jumps_allow() {
        assert_eq!(race(r#"Level(map: ["a@A.#>"])"#), "L R R R");
        assert_eq!(race(r#"Level(jumps: 1, map: ["@######>", "X#..####"])"#), "JRD R");
        assert_eq!(race(r#"Level(map: [".@#>"])"#), "");
    }

    #[test]
    fn the_last_escapable_state_is_the_one_before_the_blunder() {
        let level = Level::from_ron(r#"Level(map: ["G....@.>"], life: 1)"#).unwrap();
        let mut states = vec![State::start(&level)];
        for _ in 0..5 {
            states.push(rules::step(&level, states.last().unwrap(), Move::Wait).unwrap().state);
        }
        let last = |states| last_escapable(&level, states, Budget::default(), &mut ());
        assert_eq!(last(&states), Verdict::Solved(4));
        assert_eq!(last(&states[5..]), Verdict::Impossible);
        assert_eq!(last(&[]), Verdict::Impossible);
    }
}
