//! One run of the general search: A* on turns, inside layers of rising damage.
//!
//! A *label* is one way to reach a state. Its layer is its damage plus a bound on the damage still
//! to come. A label is recorded for its own jumps left, and for any fewer that have the same bound.
//! So what is recorded has no more damage than a label that is weighed against it later, and
//! dominance is a single comparison of turns.
//! The first exit in a layer is the fastest escape with that much
//! damage. Later layers must beat it, and so they yield the rest of the front.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Board;
use super::bounds::Bounds;
use super::ghosts::{Ghosts, Pack, pack};
use super::places::{NAME_HEAD, NO_ROW, Places};
use super::queue::Queue;
use super::tables::{Cost, HOPELESS};
use crate::level::{Cell, MAX_STALKERS, Terrain, Tile};
use crate::rules::{Move, Score};
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of, make_room};
use crate::solver::plan::Plan;
use crate::solver::refine::Heeded;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Cheapest,
    Front,
    /// Danger counts as floor, so the plan's damage means nothing.
    FastestAtAnyCost,
}

#[derive(Clone, Copy)]
struct Label {
    cell: Cell,
    row: u32,
    turns: u32,
    /// The label before it, as an index into the trail.
    parent: u32,
    jumps: u8,
    /// The wanted keys that it holds.
    keys: u8,
    last_move: Move,
}

pub(super) struct Search<'a> {
    board: &'a Board<'a>,
    bounds: &'a Bounds,
    heeded: &'a Heeded,
    ghosts: Ghosts<'a>,
    wanted: Wanted,
    deadline: u32,
    life: u32,
    /// No escape ends before this turn.
    soonest: u32,
    layer: u32,
    places: Places,
    queue: Queue<Label>,
    /// Labels for each layer after this one. They are recorded only when their layer begins.
    dearer: VecDeque<Vec<Label>>,
    /// The rows and jumps of this layer's labels, when haste is worth nothing: see `next_layer`.
    to_seal: Option<Vec<(u32, RangeInclusive<u8>)>>,
    /// For each label expanded, its parent and its last move.
    trail: (Vec<u32>, Vec<Move>),
}

impl<'a> Search<'a> {
    pub(super) fn new(
        board: &'a Board<'a>,
        bounds: &'a Bounds,
        heeded: &'a Heeded,
        wanted: Wanted,
        deadline: u32,
    ) -> Self {
        let Board { level, from, .. } = *board;
        let at = board.grid.index(from.player);
        let unhurried = wanted == Wanted::Cheapest && !heeded.mist && deadline == u32::MAX;
        let mist_deadline = if heeded.mist { level.mist_deadline() } else { u32::MAX };
        let mut search = Self {
            board,
            bounds,
            heeded,
            ghosts: Ghosts::new(level, from, heeded),
            wanted,
            deadline: deadline.min(mist_deadline).min(HOPELESS - 1),
            life: level.life().unwrap_or(u32::MAX).min(HOPELESS),
            soonest: from.score.turns + bounds.turns(from.player, at, from.jumps_left, 0),
            layer: from.score.damage,
            places: Places::new(board.grid.cells.len(), from.jumps_left),
            queue: Queue::new(),
            dearer: VecDeque::new(),
            to_seal: (unhurried && level.contents().has(Tile::DANGER)).then(Vec::new),
            trail: (Vec::new(), Vec::new()),
        };
        search.layer += search.to_come(at, from.jumps_left, 0).damage;
        search
    }

    /// The plans, fastest first; or `None` if they take more than `patience` states to find.
    pub(super) fn run(
        mut self,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Plan>>, Limit> {
        let (from, weight) = (self.board.from, self.ghosts.weight());
        let impatient_at = meter.states().saturating_add(patience);
        let mut plans = Vec::new();
        if self.soonest > self.deadline || self.layer >= self.life {
            return Ok(Some(plans));
        }
        // The first label is not recorded: a start on a key holds that key only after a wait.
        let first = Label {
            cell: from.player,
            row: NO_ROW,
            turns: from.score.turns,
            parent: 0,
            jumps: from.jumps_left,
            keys: 0,
            last_move: Move::Wait,
        };
        let start = self.ghosts.start;
        self.expand(first, &start, meter)?;
        loop {
            while let Some(label) = self.queue.pop() {
                if self.places.fewest_turns(label.row, label.jumps.into()) < label.turns {
                    continue;
                }
                if self.board.grid.get(label.cell).is_exit() {
                    plans.push(self.plan(label));
                    self.deadline = label.turns - 1;
                    self.queue.clear();
                    break;
                }
                meter.spend(weight, || self.bytes())?;
                if meter.states() > impatient_at {
                    return Ok(None);
                }
                let stalkers = match self.heeded.stalkers.len() {
                    0 => start,
                    count => self.places.stalkers(label.row, count),
                };
                self.expand(label, &stalkers, meter)?;
            }
            let satisfied = self.wanted != Wanted::Front && !plans.is_empty();
            if satisfied || self.deadline < self.soonest || !self.next_layer() {
                plans.reverse();
                return Ok(Some(plans));
            }
        }
    }

    fn next_layer(&mut self) -> bool {
        // With no deadline of any kind, a dearer label is never better for being quicker.
        for (row, jumps) in self.to_seal.iter_mut().flat_map(|labels| labels.drain(..)) {
            self.places.record(row, jumps, 0);
        }
        let Some(labels) = self.dearer.pop_front() else { return false };
        self.layer += 1;
        for label in labels {
            if !self.is_dominated(&label) {
                let at = self.board.grid.index(label.cell);
                let end = label.turns + self.bounds.turns(label.cell, at, label.jumps, label.keys);
                if end <= self.deadline {
                    self.enqueue(label, at, end);
                }
            }
        }
        true
    }

    #[inline]
    fn is_dominated(&self, label: &Label) -> bool {
        self.places.fewest_turns(label.row, label.jumps.into()) <= label.turns
    }

    #[expect(clippy::inline_always, reason = "a label passed through memory stalls the processor")]
    #[inline(always)]
    fn enqueue(&mut self, label: Label, at: usize, mut soonest_end: u32) {
        let Label { row, turns, jumps, keys, .. } = label;
        let counts_damage = self.wanted != Wanted::FastestAtAnyCost;
        let fewest =
            if counts_damage { self.bounds.fewest_jumps_alike(at, jumps, keys) } else { 0 };
        self.places.record(row, fewest..=jumps, turns);
        if let Some(labels) = &mut self.to_seal {
            make_room(labels, 1);
            labels.push((row, fewest..=jumps));
        }
        if self.wanted == Wanted::Cheapest {
            // An escape within this layer takes no damage that it could avoid, however long the way.
            soonest_end = soonest_end.max(turns + self.to_come(at, jumps, keys).turns);
        }
        self.queue.push(soonest_end.saturating_sub(self.soonest) as usize, label);
    }

    #[inline]
    fn to_come(&self, at: usize, jumps: u8, keys: u8) -> Cost {
        match self.wanted {
            Wanted::FastestAtAnyCost => Cost::default(),
            _ => self.bounds.cheapest(at, jumps, keys),
        }
    }

    /// A bit for each of [`Move::ALL`] that is worth a closer look. Most moves end here, unbranched.
    #[inline]
    fn promising_moves(&self, label: &Label, at: usize, stalkers: &Pack) -> u16 {
        let Board { grid, offsets, .. } = self.board;
        let moves = if label.jumps == 0 { 5 } else { 13 };
        let Some(rows) = self.places.plane(label.keys) else {
            return ((1 << moves) - 1)
                & !self.ghosts.fatal_moves(label.cell, label.turns, stalkers);
        };
        let promising = |mv: usize, jumps: u8| {
            let to = at.wrapping_add_signed(offsets[mv]);
            let open = grid.cells[to].0 & (Tile::BARRED | Tile::LOCK) != Tile::BARRED;
            let sooner = self.places.fewest_turns(rows[to], jumps.into()) > label.turns + 1;
            u16::from(open & sooner) << mv
        };
        let steps = (0..4).fold(0, |bits, mv| bits | promising(mv, label.jumps));
        let Some(left) = label.jumps.checked_sub(1) else { return steps };
        (5..13).fold(steps, |bits, mv| bits | promising(mv, left))
    }

    #[inline]
    fn expand(&mut self, label: Label, stalkers: &Pack, meter: &mut Meter) -> Result<(), Limit> {
        let Board { level, from, grid, offsets, wanted_keys } = self.board;
        let at = grid.index(label.cell);
        let damage = self.layer - self.to_come(at, label.jumps, label.keys).damage;
        let parent = self.remember(&label);
        let turns = label.turns + 1;
        let mut moves = self.promising_moves(&label, at, stalkers);
        while moves != 0 {
            let last_move = Move::ALL[moves.trailing_zeros() as usize];
            moves &= moves - 1;
            let to = at.wrapping_add_signed(offsets[last_move as usize]);
            let (tile, mut keys) = (grid.cells[to], label.keys);
            if tile.has(Tile::BARRED | Tile::LOCK) {
                match tile.terrain() {
                    Terrain::Key(key) => keys |= 1 << key.index() & wanted_keys,
                    Terrain::Door(key) if (keys | from.keys.0) >> key.index() & 1 == 1 => {}
                    _ if last_move == Move::Wait => {}
                    _ => continue,
                }
            }
            let (dx, dy) = last_move.delta();
            let cell = Cell::new(
                label.cell.x.wrapping_add_signed(dx),
                label.cell.y.wrapping_add_signed(dy),
            );
            let jumps = label.jumps - u8::from(last_move.is_jump());
            let end = turns + self.bounds.turns(cell, to, jumps, keys);
            let mut next = Label { cell, row: NO_ROW, turns, parent, jumps, keys, last_move };
            if !self.heeded.any_move() {
                if self.places.plane(keys).is_none() {
                    meter.hold(self.bytes() + 4 * grid.cells.len())?;
                    self.places.add_plane(keys);
                }
                next.row = self.places.row_of_cell(to, keys);
                if end > self.deadline {
                    // Whatever its damage, no label this late is of use here.
                    let too_late = (turns + 1).saturating_sub(end - self.deadline);
                    self.places.record(next.row, jumps..=jumps, too_late);
                }
            }
            if end > self.deadline || (self.heeded.mist && level.mist_covers(cell, turns)) {
                continue;
            }
            let hurt = tile.has(Tile::DANGER) && self.wanted != Wanted::FastestAtAnyCost;
            let layer = damage + u32::from(hurt) + self.to_come(to, jumps, keys).damage;
            if layer >= self.life {
                continue;
            }
            if self.heeded.any_move() {
                let Some(row) = self.row_among_ghosts(&next, stalkers) else { continue };
                next.row = row;
            }
            match layer.checked_sub(self.layer + 1) {
                _ if self.is_dominated(&next) => {}
                None => self.enqueue(next, to, end),
                Some(layers_between) => self.defer(next, layers_between as usize),
            }
        }
        Ok(())
    }

    /// Moves the stalkers, and finds the row of the place that results unless they catch the player.
    fn row_among_ghosts(&mut self, label: &Label, stalkers: &Pack) -> Option<u32> {
        let mut name = [0; NAME_HEAD + MAX_STALKERS];
        name[0] = pack(label.cell) | u32::from(label.keys) << 24;
        name[1] = self.ghosts.phase(label.turns);
        let caught = self.ghosts.catch(label.cell, stalkers, &mut name[NAME_HEAD..]);
        (!caught).then(|| self.places.row_of_name(&name[..NAME_HEAD + self.heeded.stalkers.len()]))
    }

    #[inline]
    fn defer(&mut self, label: Label, layers_between: usize) {
        if self.dearer.len() <= layers_between {
            self.dearer.resize(layers_between + 1, Vec::new());
        }
        let labels = &mut self.dearer[layers_between];
        make_room(labels, 1);
        labels.push(label);
    }

    /// Adds a label to the trail, and gives its index there.
    #[inline]
    fn remember(&mut self, label: &Label) -> u32 {
        let (parents, moves) = &mut self.trail;
        make_room(parents, 1);
        make_room(moves, 1);
        parents.push(label.parent);
        moves.push(label.last_move);
        parents.len() as u32 - 1
    }

    fn plan(&self, exit: Label) -> Plan {
        let (parents, last_moves) = &self.trail;
        let chain =
            std::iter::successors(Some(exit.parent), |&index| Some(parents[index as usize]));
        let earlier = chain.take_while(|&index| index != 0).map(|index| last_moves[index as usize]);
        let mut moves: Vec<Move> = std::iter::once(exit.last_move).chain(earlier).collect();
        moves.reverse();
        Plan { moves, score: Score { turns: exit.turns, damage: self.layer } }
    }

    fn bytes(&self) -> usize {
        let labels = self.queue.bytes() + self.dearer.iter().map(bytes_of).sum::<usize>();
        let trail = bytes_of(&self.trail.0) + bytes_of(&self.trail.1);
        let tables = bytes_of(&self.board.grid.cells) + self.bounds.bytes() + self.places.bytes();
        labels + trail + tables + self.to_seal.as_ref().map_or(0, bytes_of)
    }
}
