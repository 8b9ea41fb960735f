//! Every position that a player can reach, and what the best escape from each costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::level::{Cell, Goal, Level};
use crate::rules::{self, Move, Outcome, Score, State};
use crate::solver::{Limit, Meter, bytes_of, common_period};

/// Stands among the positions for every escape.
const OUT: u32 = 0;

/// A move that does not lose at once.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    to: u32,
    hurts: bool,
}

pub(super) struct Graph<'a> {
    level: &'a Level,
    /// After this turn the mist spreads no further.
    settled: u32,
    period: u32,
    numbers: FxHashMap<State, u32>,
    /// By number. The first is a stand-in for [`OUT`].
    states: Vec<State>,
    steps: Vec<Step>,
    /// By cell: whether a game can be lost there.
    fatal: Vec<bool>,
    /// By number: the turns and damage that the best escape has yet to take.
    left: Vec<Option<Score>>,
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
        // The table may be growing, and the search backwards needs about as much as the steps.
        let table = 3 * self.numbers.capacity() * size_of::<(State, u32)>();
        table + bytes_of(&self.states) + 2 * bytes_of(&self.steps) + self.fatal.len()
    }

    pub(super) fn explore(level: &'a Level, goal: Goal, meter: &mut Meter) -> Result<Self, Limit> {
        let (size, start) = (level.size(), State::start(level));
        meter.spend(size.area() as u64 / 2, || size.area() * (1 + size_of::<u64>()))?;
        let mut graph = Self {
            level,
            settled: size.cells().filter_map(|cell| level.mist_arrival(cell)).max().unwrap_or(0),
            period: common_period(level).unwrap_or(u32::MAX),
            numbers: FxHashMap::default(),
            states: vec![start],
            steps: Vec::new(),
            fatal: vec![false; size.area()],
            left: Vec::new(),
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
        graph.search_backwards(goal);
        Ok(graph)
    }

    fn search_backwards(&mut self, goal: Goal) {
        self.steps.sort_unstable_by_key(|step| step.to);
        self.left = vec![None; self.states.len()];
        let entry =
            |left: Score, number| Reverse((left.rank(goal), left.turns, left.damage, number));
        let mut queue = BinaryHeap::from([entry(Score::default(), OUT)]);
        while let Some(Reverse((_, turns, damage, number))) = queue.pop() {
            if self.left[number as usize].is_some() {
                continue;
            }
            self.left[number as usize] = Some(Score { turns, damage });
            let rest = &self.steps[self.steps.partition_point(|step| step.to < number)..];
            let steps = rest.iter().take_while(|step| step.to == number);
            queue.extend(steps.filter(|step| self.left[step.from as usize].is_none()).map(
                |step| {
                    entry(
                        Score { turns: turns + 1, damage: damage + u32::from(step.hurts) },
                        step.from,
                    )
                },
            ));
        }
    }

    /// The totals of the best escape from a state of a game that began at the level's start.
    pub(super) fn best(&self, state: &State) -> Option<Score> {
        let left = match state.outcome {
            Outcome::Escaped => Score::default(),
            Outcome::Playing => self.left[*self.numbers.get(&self.position(*state))? as usize]?,
            Outcome::Caught(_) | Outcome::Exhausted => return None,
        };
        Some(Score {
            turns: state.score.turns + left.turns,
            damage: state.score.damage + left.damage,
        })
    }

    /// Each position, and whether it has no escape.
    pub(super) fn positions(&self) -> impl Iterator<Item = (&State, bool)> {
        self.states.iter().zip(self.left.iter().map(Option::is_none)).skip(1)
    }

    pub(super) fn can_be_lost_on(&self, cell: Cell) -> bool {
        self.fatal[self.level.size().index(cell)]
    }
}
