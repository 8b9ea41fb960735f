//! Goes through every position that a player can reach, to see how little room a level leaves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use rustc_hash::FxHashMap;

use crate::level::{Cell, Level};
use crate::rules::{self, Move, Outcome, Score, State};
use crate::solver::{Budget, Limit, Meter, Observer, bytes_of, common_period};

/// Stands among the positions for every escape.
const OUT: u32 = 0;

/// What a level forgives. A position is one in which the game goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pressure {
    /// The turns of the solver's route, from 1, on which every other move leaves no escape.
    pub(crate) only_escape: Vec<u32>,
    /// Those on which every other move misses par. They include the first kind.
    pub(crate) only_par: Vec<u32>,
    pub(crate) positions: Share,
    /// In reading order: each cell that the player can get to, and be lost on.
    pub(crate) cells: Vec<(Cell, Share)>,
}

/// How many positions there are, and how many of them have no escape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Share {
    pub(crate) lost: u32,
    pub(crate) all: u32,
}

impl Share {
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.lost) / f64::from(self.all.max(1))
    }

    fn count(&mut self, is_lost: bool) {
        self.all += 1;
        self.lost += u32::from(is_lost);
    }
}

/// It rounds to none or to all only if that is so.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = (u8::from(self.lost > 0), 100 - u8::from(self.lost < self.all));
        let percent = ((100.0 * self.fraction()).round() as u8).clamp(least, most);
        let [lost, all] = [self.lost, self.all].map(|it| indicatif::HumanCount(it.into()));
        write!(f, "{percent}% ({lost} of {all})")
    }
}

/// A move that does not lose at once.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    to: u32,
    hurts: bool,
}

struct Graph<'a> {
    level: &'a Level,
    /// After this turn the mist spreads no further.
    settled: u32,
    period: u32,
    numbers: FxHashMap<State, u32>,
    /// By number. The first is a stand-in for [`OUT`].
    states: Vec<State>,
    /// In the order of `from`.
    steps: Vec<Step>,
    /// By cell: whether a game can be lost there.
    fatal: Vec<bool>,
}

impl<'a> Graph<'a> {
    /// States are one position if nothing that follows can tell them apart.
    fn position(&self, mut state: State) -> State {
        let damage = if self.level.life().is_some() { state.score.damage } else { 0 };
        if let Some(since) = state.ghost_turns.checked_sub(self.settled) {
            state.ghost_turns = self.settled + since % self.period;
        }
        state.score = Score { turns: 0, damage };
        state
    }

    fn number(&mut self, state: State) -> u32 {
        let (position, next) = (self.position(state), self.states.len() as u32);
        let number = *self.numbers.entry(position).or_insert(next);
        self.states.extend((number == next).then_some(position));
        number
    }

    fn bytes(&self) -> usize {
        // The table may be growing, and the steps are about to be copied.
        let table = 3 * self.numbers.capacity() * size_of::<(State, u32)>();
        table + bytes_of(&self.states) + 2 * bytes_of(&self.steps) + self.fatal.len()
    }

    fn explore(level: &'a Level, meter: &mut Meter) -> Result<Self, Limit> {
        let (size, start) = (level.size(), State::start(level));
        meter.spend(size.area() as u64 / 2, || size.area() * (1 + size_of::<Share>()))?;
        let mut graph = Self {
            level,
            settled: size.cells().filter_map(|cell| level.mist_arrival(cell)).max().unwrap_or(0),
            period: common_period(level).unwrap_or(u32::MAX),
            numbers: FxHashMap::default(),
            states: vec![start],
            steps: Vec::new(),
            fatal: vec![false; size.area()],
        };
        if start.outcome == Outcome::Playing {
            graph.number(start);
        }
        let (weight, mut from) = (8 + level.patrols().len() as u64, OUT + 1);
        while let Some(&before) = graph.states.get(from as usize) {
            meter.spend(weight, || graph.bytes())?;
            for turn in Move::ALL.iter().filter_map(|&mv| rules::step(level, &before, mv).ok()) {
                let to = match turn.state.outcome {
                    Outcome::Playing => graph.number(turn.state),
                    Outcome::Escaped => OUT,
                    Outcome::Caught(_) | Outcome::Exhausted => {
                        graph.fatal[size.index(turn.state.player)] = true;
                        continue;
                    }
                };
                graph.steps.push(Step { from, to, hurts: turn.hurt });
            }
            from += 1;
        }
        Ok(graph)
    }

    /// What the best escape costs that begins with a step, given what is left after it.
    fn cost(&self, step: Step, left: (u32, u32)) -> (u32, u32) {
        let own = Score { turns: 1, damage: step.hurts.into() }.rank(self.level.goal());
        (own.0 + left.0, own.1 + left.1)
    }

    /// For each position, what the best escape from it costs, as [`Score::rank`] has it.
    fn costs(&self) -> Vec<Option<(u32, u32)>> {
        let mut backwards = self.steps.clone();
        backwards.sort_unstable_by_key(|step| step.to);
        let mut costs = vec![None; self.states.len()];
        let mut queue = BinaryHeap::from([Reverse(((0, 0), OUT))]);
        while let Some(Reverse((left, number))) = queue.pop() {
            if costs[number as usize].is_none() {
                costs[number as usize] = Some(left);
                let steps = run(&backwards, number, |step| step.to).iter();
                let open = steps.filter(|step| costs[step.from as usize].is_none());
                queue.extend(open.map(|&step| Reverse((self.cost(step, left), step.from))));
            }
        }
        costs
    }
}

/// The steps with this number at one `end`, by which they are sorted.
fn run(steps: &[Step], number: u32, end: fn(&Step) -> u32) -> &[Step] {
    let rest = &steps[steps.partition_point(|step| end(step) < number)..];
    &rest[..rest.iter().take_while(|step| end(step) == number).count()]
}

/// `route` is an optimal one, or empty.
pub(super) fn pressure(
    level: &Level,
    route: &[Move],
    budget: Budget,
    observer: &mut dyn Observer,
) -> Result<Pressure, Limit> {
    let graph = Graph::explore(level, &mut Meter::new(budget, observer))?;
    let (costs, size, mut found) = (graph.costs(), level.size(), Pressure::default());

    let mut state = State::start(level);
    for (&mv, turn) in route.iter().zip(1..) {
        let number = *graph.numbers.get(&graph.position(state)).ok_or(Limit::Fault)?;
        let steps = run(&graph.steps, number, |step| step.from).iter();
        let escapes = steps.filter_map(|&step| Some(graph.cost(step, costs[step.to as usize]?)));
        let best = escapes.clone().filter(|&cost| Some(cost) == costs[number as usize]);
        found.only_escape.extend((escapes.count() == 1).then_some(turn));
        found.only_par.extend((best.count() == 1).then_some(turn));
        state = rules::step(level, &state, mv).map_err(|_| Limit::Fault)?.state;
    }

    let mut shares = vec![Share::default(); size.area()];
    for (state, cost) in graph.states.iter().zip(&costs).skip(1) {
        found.positions.count(cost.is_none());
        shares[size.index(state.player)].count(cost.is_none());
    }
    let is_lost = |&(cell, share): &(Cell, Share)| {
        share.lost > 0 || (share.all == 0 && graph.fatal[size.index(cell)] && !level.is_exit(cell))
    };
    found.cells = size.cells().zip(shares).filter(is_lost).collect();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::random_levels::{self, Mix};
    use crate::solver::{self, Query, Verdict};

    fn best(level: &Level, from: State) -> Option<solver::Route> {
        match solver::solve(level, &Query { from, ..Query::new(level) }, &mut ()) {
            Verdict::Solved(route) => Some(route),
            Verdict::Impossible => None,
            Verdict::GaveUp(limit) => panic!("{limit:?}"),
        }
    }

    #[test]
    fn a_solve_of_each_move_and_position_agrees() {
        let (mut only_escapes, mut mixed) = (0, 0);
        for seed in random_levels::seeds(400) {
            let (file, level) =
                random_levels::level(&mut Rng::with_seed(seed), Mix(seed as u32), 5);
            let Some(par) = best(&level, State::start(&level)) else { continue };
            let found = pressure(&level, &par.moves, Budget::default(), &mut ()).unwrap();
            let mut state = State::start(&level);
            for (&mv, turn) in par.moves.iter().zip(1..) {
                let after = Move::ALL.iter().filter_map(|&mv| rules::step(&level, &state, mv).ok());
                let escapes: Vec<_> = after.filter_map(|it| best(&level, it.state)).collect();
                let pars = escapes.iter().filter(|it| it.score == par.score).count();
                let said = (found.only_escape.contains(&turn), found.only_par.contains(&turn));
                assert_eq!(said, (escapes.len() == 1, pars == 1), "turn {turn} of {file:#?}");
                state = rules::step(&level, &state, mv).unwrap().state;
            }
            only_escapes += found.only_escape.len();
            if found.positions.all < 300 {
                let graph = Graph::explore(&level, &mut Meter::new(Budget::default(), &mut ()));
                // A position keeps the ghosts' clock, and the solver reads the count of turns too.
                let played = graph.unwrap().states.into_iter().skip(1).map(|mut state| {
                    state.score.turns = state.ghost_turns;
                    state
                });
                let lost = played.filter(|&state| best(&level, state).is_none()).count() as u32;
                assert_eq!(found.positions.lost, lost, "{file:#?}");
                mixed += u32::from(lost > 0);
            }
        }
        assert!(only_escapes > 20 && mixed > 20, "{only_escapes}, {mixed}");
    }

    #[test]
    fn positions_are_counted_as_on_paper() {
        let of = |fields: &str| {
            let level = Level::from_ron(&format!("({fields})")).unwrap();
            pressure(&level, &[], Budget::default(), &mut ()).unwrap()
        };
        assert_eq!(of(r#"map: ["@..>"]"#).positions, Share { lost: 0, all: 3 });
        // One life more is spent on the left, and then the thorns on the right are too much.
        let thorns = of(r#"life: 2, map: ["^@^>"]"#);
        assert_eq!(thorns.positions, Share { lost: 2, all: 4 });
        let lost = |x, lost, all| (Cell::new(x, 0), Share { lost, all });
        assert_eq!(thorns.cells, [lost(0, 1, 1), lost(1, 1, 2)]);
        assert_eq!(Share { lost: 1, all: 1000 }.to_string(), "1% (1 of 1,000)");
    }
}
