//! Says what a surprising move achieves: a wait, a step away, a wound, or a jump that is not taken.
//!
//! Each fact is read off the game itself, or off a plainer way of playing that is put through the rules.

use std::collections::VecDeque;

use super::options::Options;
use crate::level::{Cell, Level, Terrain};
use crate::rules::{self, Illegal, Move, Outcome, Playthrough, State};
use crate::solver::Verdict;

/// No fact is sought further ahead than this many turns.
const HORIZON: usize = 200;
/// A stalker that gets stuck later than this many turns on owes it to other moves.
const LONGEST_LURE: usize = 10;
/// Only so many turns of a game get comments.
const MOST_TURNS: usize = 5000;
const UNREACHED: u32 = u32::MAX;

pub(super) struct Commentator<'a> {
    level: &'a Level,
    game: &'a Playthrough,
    /// By cell: the steps to an exit, with no ghosts and every door open.
    steps_out: Vec<u32>,
}

fn steps_out(level: &Level) -> Vec<u32> {
    let (size, is_open) = (level.size(), |cell| level.terrain(cell).admits_player(|_| true));
    let mut steps = vec![UNREACHED; size.area()];
    let mut queue: VecDeque<Cell> =
        level.exits().iter().copied().filter(|&it| is_open(it)).collect();
    for &exit in &queue {
        steps[size.index(exit)] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        for next in level.neighbours(cell) {
            if is_open(next) && steps[size.index(next)] == UNREACHED {
                steps[size.index(next)] = steps[size.index(cell)] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}

impl<'a> Commentator<'a> {
    pub(super) fn new(level: &'a Level, game: &'a Playthrough) -> Self {
        Self { level, game, steps_out: steps_out(level) }
    }

    /// Where no exit can be walked to, it is the straight line that counts.
    fn remoteness(&self, cell: Cell) -> (u32, u32) {
        match self.steps_out[self.level.size().index(cell)] {
            UNREACHED => (UNREACHED, cell.distance(self.game.last().player)),
            steps => (steps, 0),
        }
    }

    /// Of the move that follows `turn` turns, in a game that escapes.
    pub(super) fn comment(&self, turn: usize, options: &Options) -> Option<String> {
        if self.game.last().outcome != Outcome::Escaped || turn >= MOST_TURNS {
            return None;
        }
        let [before, after] = [turn, turn + 1].map(|it| &self.game.states()[it]);
        if self.remoteness(after.player) < self.remoteness(before.player) {
            return self.forced_wound(turn, options).or_else(|| self.jump_kept(turn));
        }
        let (detour, straight) = (self.without_detour(turn), self.walking_straight(turn));
        let aim = (self.patrol_passes(detour.as_ref()))
            .or_else(|| self.stalkers_merge(turn))
            .or_else(|| self.stalker_sticks(turn))
            .or_else(|| self.errand(turn));
        let haste =
            detour.and_then(|end| self.fate(&end)).map(|it| format!("Going on at once, {it}."));
        let sentences: Vec<String> = aim.into_iter().chain(haste.or(straight)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The game from `turn` on, as far as the horizon, with the number of each turn.
    fn ahead(&self, turn: usize) -> impl Iterator<Item = (usize, &State)> {
        self.game.states().iter().enumerate().skip(turn).take(HORIZON)
    }

    /// One of several goes by where it began.
    fn stalker(&self, index: usize) -> String {
        match self.level.stalkers() {
            [_] => "stalker".to_owned(),
            all => format!("stalker from {}", all[index].at),
        }
    }

    fn fate(&self, end: &State) -> Option<String> {
        let (at, turn) = (end.player, end.score.turns);
        Some(match end.outcome {
            Outcome::Playing | Outcome::Escaped => return None,
            Outcome::Exhausted => {
                format!("the danger at {at} would take the last life on turn {turn}")
            }
            Outcome::Caught(ghost) => {
                let who = match ghost {
                    rules::Ghost::Stalker(index) => self.stalker(index),
                    _ => ghost
                        .walker(self.level)
                        .map_or("mist".to_owned(), |it| it.kind().to_string()),
                };
                format!("the {who} would catch you at {at} on turn {turn}")
            }
        })
    }

    /// If the player comes back to this cell with nothing gained: how the game ends with that left out.
    fn without_detour(&self, turn: usize) -> Option<State> {
        let mut state = self.game.states()[turn];
        let is_back =
            |(_, it): &(usize, &State)| (it.player, it.keys) == (state.player, state.keys);
        let (back, _) = self.ahead(turn + 1).filter(is_back).last()?;
        for &mv in self.game.moves()[back..].iter().take(HORIZON) {
            let Ok(next) = rules::step(self.level, &state, mv) else { break };
            state = next.state;
        }
        Some(state)
    }

    /// What is wrong with a shortest walk from here, as a sentence.
    fn walking_straight(&self, turn: usize) -> Option<String> {
        const WALKING: &str = "Walking straight for the exit,";
        let (mut state, size) = (self.game.states()[turn], self.level.size());
        for _ in 0..HORIZON {
            let steps = |cell| self.steps_out[size.index(cell)];
            let nearer =
                self.level.neighbours(state.player).filter(|&it| steps(it) < steps(state.player));
            let next = nearer.min_by_key(|&it| self.level.terrain(it) != Terrain::Floor)?;
            match rules::step(self.level, &state, Move::between(state.player, next)?) {
                Ok(turn) => state = turn.state,
                Err(Illegal::Locked(_)) => {
                    return Some(format!("{WALKING} you would find the door at {next} locked."));
                }
                Err(_) => return None,
            }
            if state.outcome != Outcome::Playing {
                break;
            }
        }
        let (own, hurt) = (self.game.last().score.damage, state.score.damage);
        let worse = || {
            (state.outcome == Outcome::Escaped && hurt > own)
                .then(|| format!("you would end with {hurt} damage, not {own}"))
        };
        self.fate(&state).or_else(worse).map(|fate| format!("{WALKING} {fate}."))
    }

    fn patrol_passes(&self, hasty_end: Option<&State>) -> Option<String> {
        let Outcome::Caught(rules::Ghost::Patrol(index)) = hasty_end?.outcome else { return None };
        let patrols = self.level.patrols();
        let which = if patrols.len() > 1 {
            format!(" from {}", patrols[index].position(0))
        } else {
            String::new()
        };
        Some(format!("This lets the patrol{which} pass."))
    }

    fn stalkers_merge(&self, turn: usize) -> Option<String> {
        let (now, stalkers) = (self.game.states()[turn].stalkers(), self.level.stalkers());
        let pairs = (0..now.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let are_alike = |a: usize, b: usize| {
            let [a, b] = [a, b]
                .map(|it| (stalkers[it].speed, stalkers[it].first, stalkers[it].through_walls));
            a == b
        };
        pairs.filter(|&(a, b)| now[a] != now[b] && are_alike(a, b)).find_map(|(a, b)| {
            let (when, state) = self
                .ahead(turn)
                .take(LONGEST_LURE)
                .find(|(_, it)| it.stalkers[a] == it.stalkers[b])?;
            Some(format!(
                "This brings two stalkers together at {} on turn {when}, never to part.",
                state.stalkers[a]
            ))
        })
    }

    /// Of the spells for which a stalker soon cannot move, the longest.
    fn stalker_sticks(&self, turn: usize) -> Option<String> {
        let states = self.game.states();
        let spell = |(stalker, (from, state)): (usize, (usize, &State))| {
            let at = state.stalkers[stalker];
            let (until, _) =
                self.ahead(from).take_while(|(_, it)| it.stalkers[stalker] == at).last()?;
            (states[from - 1].stalkers[stalker] != at && until >= from + 2)
                .then_some((stalker, at, from, until))
        };
        let soon = |stalker| self.ahead(turn + 1).take(LONGEST_LURE).map(move |it| (stalker, it));
        let spells = (0..self.level.stalkers().len()).flat_map(soon).filter_map(spell);
        let (stalker, at, from, until) = spells.max_by_key(|&(.., from, until)| until - from)?;
        let length = if until == self.game.turns() {
            "for the rest of the game".to_owned()
        } else {
            format!("for {} turns", until - from)
        };
        let who = self.stalker(stalker);
        Some(format!("This draws the {who} to {at} on turn {from}, where it is stuck {length}."))
    }

    /// The next key or jump, if the player is no nearer to the exit before it.
    fn errand(&self, turn: usize) -> Option<String> {
        let now = &self.game.states()[turn];
        let here = self.remoteness(now.player);
        let is_over = |(_, it): &(usize, &State)| {
            it.keys != now.keys
                || it.jumps_left != now.jumps_left
                || self.remoteness(it.player) < here
        };
        let (when, state) =
            self.ahead(turn + 1).find(is_over).filter(|_| self.game.moves()[turn] != Move::Wait)?;
        match self.level.terrain(state.player) {
            Terrain::Key(key) if state.keys != now.keys => {
                Some(format!("This fetches key {} from {}.", key.letter(), state.player))
            }
            _ if state.jumps_left != now.jumps_left && when > turn + 1 => {
                Some(format!("This lines up the jump {}.", self.jump(when)))
            }
            _ => None,
        }
    }

    fn jump(&self, turn: usize) -> String {
        let [from, to] = [turn - 1, turn].map(|it| self.game.states()[it].player);
        format!("from {from} to {to} on turn {turn}")
    }

    fn forced_wound(&self, turn: usize, options: &Options) -> Option<String> {
        let hurts =
            |mv| rules::step(self.level, &self.game.states()[turn], mv).is_ok_and(|it| it.hurt);
        let mut painless = options.0.iter().filter(|it| !hurts(it.0)).peekable();
        let is_forced = painless.peek().is_some() && painless.all(|it| it.1 == Verdict::Impossible);
        (is_forced && hurts(self.game.moves()[turn]))
            .then(|| "It hurts, but no move that does not hurt leaves an escape.".to_owned())
    }

    /// A jump would gain ground now, and every one that is left is used later.
    fn jump_kept(&self, turn: usize) -> Option<String> {
        let [now, next] = [turn, turn + 1].map(|it| &self.game.states()[it]);
        let gains = |mv| {
            let landing = rules::step(self.level, now, mv).map(|it| it.state);
            landing.is_ok_and(|it| {
                it.outcome == Outcome::Playing
                    && self.remoteness(it.player) < self.remoteness(next.player)
            })
        };
        let is_kept = next.jumps_left == now.jumps_left && self.game.last().jumps_left == 0;
        let is_tempting = Move::ALL.into_iter().any(|mv| mv.is_jump() && gains(mv));
        let (when, _) = self
            .ahead(turn)
            .find(|(_, it)| it.jumps_left < now.jumps_left)
            .filter(|_| is_kept && is_tempting)?;
        Some(format!(
            "A jump would gain ground now, but it is kept for later: {}.",
            self.jump(when)
        ))
    }
}

#[cfg(test)]
mod tests {
    use crate::design::explain_game;
    use crate::level::Level;
    use crate::rules::{Playthrough, parse_moves};
    use crate::solver::Budget;

    #[test]
    fn a_surprising_move_is_told_by_what_it_achieves() {
        for (fields, moves, expected) in [
            (r#"map: ["@.>"]"#, "R R", ""),
            (
                r###"map: ["##.#", "##.#", "@..>", "##.#", "##.#"], ghosts: [Patrol(route: [(2, 0), (2, 4)])]"###,
                "W W R R R",
                "This lets the patrol pass. Going on at once, the patrol would catch you at (2, 2) on turn 2.",
            ),
            (
                r#"map: ["a@A>"]"#,
                "L R R R",
                "This fetches key a from (0, 0). Walking straight for the exit, you would find the door at (2, 0) locked.",
            ),
            (
                r#"map: ["@^>", "..."]"#,
                "D R R U",
                "Walking straight for the exit, you would end with 1 damage, not 0.",
            ),
            (
                r#"map: [".@.#.1", ".#####", "..>###"], legend: {'1': Stalker()}"#,
                "W L D D R R",
                "This draws the stalker to (4, 0) on turn 1, where it is stuck for the rest of the game.",
            ),
            (
                r#"jumps: 1, map: ["@...#.", "....#>"]"#,
                "R R R JRD",
                "A jump would gain ground now, but it is kept for later: from (3, 0) to (5, 1) on turn 4.",
            ),
            (r#"map: ["G.@^>"]"#, "R R", ""),
            (
                r#"map: ["G@^>"]"#,
                "R R",
                "It hurts, but no move that does not hurt leaves an escape.",
            ),
        ] {
            let level = Level::from_ron(&format!("({fields})")).unwrap();
            let game = Playthrough::new(&level).extended(&level, &parse_moves(moves).unwrap());
            let turns =
                explain_game(&level, &game, (level.goal(), None), Budget::default(), &mut ());
            assert_eq!(turns[0].comment.as_deref().unwrap_or(""), expected, "{fields}");
        }
    }
}
