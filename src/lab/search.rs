//! The one search loop that every algorithm runs: take a label, play each move, keep or drop.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

use super::labels::{Id, Label, Labels, START};
use super::method::{Keep, Method, Order, StateKey};
use crate::level::{Cell, Level};
use crate::rules::{Outcome, State};
use crate::solver::{Budget, Limit, Observer, Progress, Verdict};

const STEPS_PER_REPORT: u64 = 1024;

/// This much memory cannot hold more labels than an [`Id`] counts.
const MOST_BYTES: u64 = 32 << 30;

/// Hears each event of a search. `()` ignores them, at no cost.
pub(super) trait Sink {
    /// How many labels to make room for at the start.
    fn capacity(&self) -> usize {
        0
    }
    fn expands(&mut self, _id: Id, _labels: &Labels) {}
    /// The next label is queued, perhaps in place of one that was waiting.
    fn keeps(&mut self, _replaced: Option<Id>) {}
    fn drops(&mut self) {}
}

impl Sink for () {}

/// How a search ended.
pub(super) struct Ending {
    pub(super) labels: Labels,
    /// The label that it took for an escape.
    pub(super) exit: Verdict<Id>,
    pub(super) expanded: u64,
}

pub(super) fn search(
    level: &Level,
    method: &Method,
    budget: Budget,
    observer: &mut dyn Observer,
    sink: &mut impl Sink,
) -> Ending {
    let mut search = Search {
        level,
        method,
        labels: Labels::new(method.start, sink.capacity()),
        latest: HashTable::new(),
        line: VecDeque::new(),
        heap: BinaryHeap::new(),
        exit_distances: (method.order == Order::BestGuess).then(|| exit_distances(level)),
    };
    search.offer(&method.start, START, sink);
    // A state with many ghosts counts as several, so that the budget bounds time too.
    let weight = 1 + (level.stalkers().len() / 2 + level.patrols().len() / 8) as u64;
    let mut expanded = 0;
    let exit = loop {
        let Some(id) = search.pop() else { break Verdict::Impossible };
        let states = expanded * weight;
        if states >= budget.states {
            break Verdict::GaveUp(Limit::States);
        }
        if expanded % STEPS_PER_REPORT == 0 {
            let bytes = search.bytes() as u64;
            if bytes > budget.bytes.min(MOST_BYTES) {
                break Verdict::GaveUp(Limit::Memory);
            } else if observer.progress(Progress { states, bytes }).is_break() {
                break Verdict::GaveUp(Limit::Cancelled);
            }
        }
        expanded += 1;
        sink.expands(id, &search.labels);
        let state = search.labels.state(level, id);
        if state.outcome == Outcome::Escaped {
            break Verdict::Solved(id);
        }
        for (child, survives) in
            method.moves.iter().filter_map(|&mv| method.play(level, &state, mv))
        {
            if survives { search.offer(&child, id, sink) } else { sink.drops() }
        }
    };
    Ending { labels: search.labels, exit, expanded }
}

struct Search<'a> {
    level: &'a Level,
    method: &'a Method,
    labels: Labels,
    /// The label that each state was last given: the visited array.
    latest: HashTable<Id>,
    /// The queue of the two BFS orders.
    line: VecDeque<Id>,
    /// The queue of the others. The id breaks ties, and is inverted to put the newest first.
    heap: BinaryHeap<Reverse<((u32, u32), Id)>>,
    exit_distances: Option<Vec<u16>>,
}

impl Search<'_> {
    fn offer(&mut self, state: &State, parent: Id, sink: &mut impl Sink) {
        let (method, labels) = (self.method, &self.labels);
        let mut label = Label::new(state, parent);
        let name_of = |&id: &Id| (method.key(labels.get(id)), labels.stalkers(id));
        let name = (method.key(&label), state.stalkers());
        let id = labels.all.len() as Id;
        match self.latest.entry(hash(name), |id| name_of(id) == name, |id| hash(name_of(id))) {
            Entry::Vacant(entry) => {
                entry.insert(id);
                sink.keeps(None);
            }
            Entry::Occupied(mut last)
                if method.keeps(label.score, labels.get(*last.get()).score) =>
            {
                let last = std::mem::replace(last.get_mut(), id);
                sink.keeps((method.keep != Keep::IfUnbeaten).then_some(last));
            }
            Entry::Occupied(_) => return sink.drops(),
        }
        if let Some(distances) = &self.exit_distances {
            // A jump covers three steps in one turn.
            let steps = distances[self.level.size().index(label.cell)];
            let with_every_jump = steps.saturating_sub(2 * u16::from(label.jumps_left));
            label.guess = with_every_jump.max(steps.div_ceil(3));
        }
        self.labels.push(label, state.stalkers());
        match method.order {
            Order::FreeFirst if method.is_free(self.labels.get(parent).score, label.score) => {
                self.line.push_front(id);
            }
            Order::Oldest | Order::FreeFirst => self.line.push_back(id),
            Order::Best => self.heap.push(Reverse((method.priority(&label), id))),
            Order::BestGuess => self.heap.push(Reverse((method.priority(&label), !id))),
        }
    }

    fn pop(&mut self) -> Option<Id> {
        match self.method.order {
            Order::Oldest | Order::FreeFirst => self.line.pop_front(),
            Order::Best => self.heap.pop().map(|Reverse((_, id))| id),
            // Only A* can meet a state by a worse way first, and so leave replaced labels behind.
            Order::BestGuess => loop {
                let id = !self.heap.pop()?.0.1;
                let name = (self.method.key(self.labels.get(id)), self.labels.stalkers(id));
                if self.latest.find(hash(name), |&latest| latest == id).is_some() {
                    break Some(id);
                }
            },
        }
    }

    fn bytes(&self) -> usize {
        let queue = self.line.capacity() * size_of::<Id>() + size_of_val(self.heap.as_slice());
        let distances = self.exit_distances.as_deref().map_or(0, size_of_val);
        // While the table grows, it exists beside one of twice its size.
        self.labels.bytes() + 3 * self.latest.allocation_size() + queue + distances
    }
}

fn hash(name: (StateKey, &[Cell])) -> u64 {
    BuildHasherDefault::<FxHasher>::default().hash_one(name)
}

/// The steps from each cell to the nearest exit, over anything.
fn exit_distances(level: &Level) -> Vec<u16> {
    let width = usize::from(level.size().width);
    let mut steps = vec![u16::MAX - 1; level.size().area()];
    for &exit in level.exits() {
        steps[level.size().index(exit)] = 0;
    }
    // One sweep carries distances right and down. Turning the board round, the next does the rest.
    for _ in 0..2 {
        for at in 0..steps.len() {
            if at % width > 0 {
                steps[at] = steps[at].min(steps[at - 1] + 1);
            }
            if at >= width {
                steps[at] = steps[at].min(steps[at - width] + 1);
            }
        }
        steps.reverse();
    }
    steps
}
