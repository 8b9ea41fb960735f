//! Finds what could go from a level without changing its par, by solving copies that lack it.

use std::fmt;
use std::ops::Range;

use super::budget::SharedBudget;
use crate::level::{Cell, Key, Level, Terrain, Tile};
use crate::rules::{self, State};
use crate::solver::{GhostKind, Route, Verdict};

/// Of ghosts, and of each kind of patch, only the first so many are examined.
const MOST_OF_A_KIND: usize = 1000;

/// Something that makes no difference to a level's par.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Idle {
    part: Part,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
enum Part {
    Ghost(GhostKind),
    /// Par can be made with its doors shut for good.
    Key(Key),
    /// Par needs the doors open, but fetching the key costs nothing.
    Lock(Key),
    Jumps {
        spare: u8,
        of: u8,
    },
    Life,
    Fences,
    Danger,
    Wards,
}

impl Idle {
    /// Where it is. Jumps and life are nowhere.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A name for scripts.
    pub(crate) fn kind(&self) -> &'static str {
        match self.part {
            Part::Ghost(_) => "ghost",
            Part::Key(_) => "key",
            Part::Lock(_) => "key_and_doors",
            Part::Jumps { .. } => "jumps",
            Part::Life => "life",
            Part::Danger => "danger",
            Part::Wards => "wards",
            Part::Fences => "fences",
        }
    }
}

impl fmt::Display for Idle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (at, count) = (self.cells.first().copied().unwrap_or_default(), self.cells.len());
        match self.part {
            Part::Ghost(kind) => write!(f, "the {kind} at {at}"),
            Part::Key(key) => write!(f, "key {}", key.letter()),
            Part::Lock(key) => write!(f, "key {} together with its doors", key.letter()),
            Part::Jumps { of: 1, .. } => f.write_str("the jump"),
            Part::Jumps { spare, of } if spare == of => write!(f, "all {of} jumps"),
            Part::Jumps { spare, of } => write!(f, "{spare} of the {of} jumps"),
            Part::Life => f.write_str("the limit on life"),
            Part::Fences => f.write_str("all the fences"),
            Part::Danger if count == 1 => write!(f, "the danger at {at}"),
            Part::Danger => write!(f, "the {count} cells of danger from {at}"),
            Part::Wards if count == 1 => write!(f, "the ward at {at}"),
            Part::Wards => write!(f, "the {count} wards from {at}"),
        }
    }
}

/// What is proved idle, and what was left out. It adds about `share` states to the budget.
pub(super) fn find(
    shared: &mut SharedBudget,
    level: &Level,
    best: &Route,
    share: u64,
) -> (Vec<Idle>, Vec<String>) {
    let mut search = Search { shared, level, best, idle: Vec::new(), complete: true };
    let kinds: [(fn(&mut _), &str); 6] = [
        (Search::ghosts, "each ghost"),
        (Search::keys, "each key"),
        (Search::jumps, "each jump"),
        (Search::life, "the limit on life"),
        (Search::danger, "each patch of danger"),
        (Search::wards, "each patch of wards"),
    ];
    let mut left_out = Vec::new();
    for (examine, subject) in kinds {
        search.shared.top_up(share / kinds.len() as u64);
        examine(&mut search);
        if !std::mem::replace(&mut search.complete, true) {
            left_out.push(format!("whether {subject} makes a difference"));
        }
    }
    if !level.fences().is_empty() {
        search.shared.top_up(share / kinds.len() as u64);
        // Together, since in a maze most single fences are there only to mislead.
        match search.same_par(Level::without_fences) {
            Some(is_same) => search
                .idle
                .extend(is_same.then_some(Idle { part: Part::Fences, cells: Vec::new() })),
            None => left_out.push("whether the fences make a difference".to_owned()),
        }
    }
    (search.idle, left_out)
}

struct Search<'a, 'b> {
    shared: &'a mut SharedBudget<'b>,
    level: &'a Level,
    best: &'a Route,
    idle: Vec<Idle>,
    /// Whether everything of the present kind has been decided.
    complete: bool,
}

impl Search<'_, '_> {
    /// Whether a changed copy has the same par, if that can be found out.
    fn same_par(&mut self, change: impl FnOnce(Level) -> Level) -> Option<bool> {
        match self.shared.what_if(|| change(self.level.clone())) {
            Verdict::Solved(route) => Some(route.score == self.best.score),
            Verdict::Impossible => Some(false),
            Verdict::GaveUp(_) => None,
        }
    }

    fn can_go(&mut self, change: impl FnOnce(Level) -> Level) -> bool {
        let same = self.same_par(change);
        self.complete &= same.is_some();
        same == Some(true)
    }

    /// The numbers of the things that can each go. Taking away a ghost or danger never makes par
    /// worse; so if a whole group can go, so can each of its members, and halving saves solves.
    fn sift(
        &mut self,
        group: Range<usize>,
        without: &impl Fn(Level, Range<usize>) -> Level,
    ) -> Vec<usize> {
        let change = |level| without(level, group.clone());
        match group.len() {
            0 => Vec::new(),
            1 => Vec::from_iter(self.can_go(change).then_some(group.start)),
            _ if self.same_par(change) == Some(true) => group.collect(),
            _ => {
                let middle = group.start.midpoint(group.end);
                [self.sift(group.start..middle, without), self.sift(middle..group.end, without)]
                    .concat()
            }
        }
    }

    fn first_few<T>(&mut self, mut all: impl Iterator<Item = T>) -> Vec<T> {
        let few = all.by_ref().take(MOST_OF_A_KIND).collect();
        self.complete &= all.next().is_none();
        few
    }

    fn ghosts(&mut self) {
        let ghosts = self.first_few(self.level.ghosts());
        for number in self.sift(0..ghosts.len(), &|level, gone| level.without_ghosts(&gone)) {
            let ghost = ghosts[number];
            self.idle.push(Idle { part: Part::Ghost(ghost.kind()), cells: vec![ghost.home()] });
        }
    }

    fn keys(&mut self) {
        if !self.level.contents().has(Tile::LOCK) {
            return;
        }
        for key in Key::ALL {
            let keys: Vec<Cell> = self.level.cells_of(Terrain::Key(key)).collect();
            if keys.is_empty() {
                continue;
            }
            if self.can_go(|level| level.with_floor(&keys)) {
                self.idle.push(Idle { part: Part::Key(key), cells: keys });
                continue;
            }
            let cells: Vec<Cell> =
                keys.into_iter().chain(self.level.cells_of(Terrain::Door(key))).collect();
            if self.can_go(|level| level.with_floor(&cells)) {
                self.idle.push(Idle { part: Part::Lock(key), cells });
            }
        }
    }

    fn jumps(&mut self) {
        // The fewest jumps that make par are from `least` to `enough`, and most often `enough`.
        let (mut least, mut enough) = (0, self.best.jumps_used);
        let mut jumps = enough.saturating_sub(1);
        while least < enough {
            if self.can_go(|level| level.with_jumps(jumps)) {
                enough = jumps;
            } else {
                least = jumps + 1;
            }
            jumps = least.midpoint(enough);
        }
        let (spare, of) = (self.level.jumps() - enough, self.level.jumps());
        self.idle.extend(
            (spare > 0).then_some(Idle { part: Part::Jumps { spare, of }, cells: Vec::new() }),
        );
    }

    fn life(&mut self) {
        if self.level.life().is_some() && self.can_go(Level::with_endless_life) {
            self.idle.push(Idle { part: Part::Life, cells: Vec::new() });
        }
    }

    fn danger(&mut self) {
        let level = self.level;
        let mut patches = self.first_few(patches(level, Terrain::Danger));
        // Where the best route is hurt, it would do better with the danger gone.
        if self.best.score.damage > 0 {
            let mut visited = vec![false; level.size().area()];
            let mut state = State::start(level);
            for &mv in &self.best.moves {
                state = rules::step(level, &state, mv).map_or(state, |turn| turn.state);
                visited[level.size().index(state.player)] = true;
            }
            patches.retain(|patch| !patch.iter().any(|&cell| visited[level.size().index(cell)]));
        }
        for number in
            self.sift(0..patches.len(), &|level, gone| level.with_floor(&patches[gone].concat()))
        {
            self.idle
                .push(Idle { part: Part::Danger, cells: std::mem::take(&mut patches[number]) });
        }
    }

    /// One patch at a time: a ward can steer a stalker to the player's harm as well as good.
    fn wards(&mut self) {
        for cells in self.first_few(patches(self.level, Terrain::Ward)) {
            if self.can_go(|level| level.with_floor(&cells)) {
                self.idle.push(Idle { part: Part::Wards, cells });
            }
        }
    }
}

/// The groups of cells of one terrain that touch along edges, each led by its first in reading order.
pub(super) fn patches(level: &Level, terrain: Terrain) -> impl Iterator<Item = Vec<Cell>> {
    let size = level.size();
    let mut seen = vec![false; size.area()];
    level.cells_of(terrain).filter_map(move |first| {
        let mut is_new = |cell: &Cell| {
            level.terrain(*cell) == terrain
                && !std::mem::replace(&mut seen[size.index(*cell)], true)
        };
        let mut patch = vec![Some(first).filter(&mut is_new)?];
        let mut next = 0;
        while let Some(&cell) = patch.get(next) {
            patch.extend(size.neighbours(cell).filter(&mut is_new));
            next += 1;
        }
        Some(patch)
    })
}
