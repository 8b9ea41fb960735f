//! The fast path for a player on foot: least damage, then fewest turns, in one byte a cell.
//!
//! Cells are settled in order of damage, and within one damage in *waves* of equal `turns +
//! distance to the exit`, as A* would. A step towards the exit stays in its wave and any other
//! step belongs to the next, so there is no heap: a wave is closed under steps towards the exit,
//! depth first, and only then do its cells step away. The first visit to a cell is therefore its
//! best, and the step that made it is written into the cell's byte. A step onto danger waits for
//! the next damage; such steps come out already in order of wave.
//!
//! With no single exit to aim at, the distance counts as 0 and this is a breadth-first search.

use super::meter::{Meter, bytes_of};
use super::refine::{Heeded, Plan};
use super::{Limit, fence};
use crate::level::{Cell, Grid, Level, Tile};
use crate::rules::{Move, Score, State};

const STEPS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// Where a visited tile keeps its place in [`STEPS`]. Only keys and doors use those bits.
const STEP_SHIFT: u8 = 5;

/// One wave can cover the board, so it pauses this often for the budget.
const CELLS_PER_PAUSE: usize = 1024;

pub(super) fn applies(level: &Level, from: &State, heeded: &Heeded) -> bool {
    let contents = level.contents();
    // Under mist, a quick dear way to a cell can matter as well as the cheapest.
    let needs_two_labels = heeded.mist && contents.has(Tile::DANGER);
    from.jumps_left == 0 && !heeded.any_move() && !contents.has(Tile::LOCK) && !needs_two_labels
}

pub(super) fn search(
    level: &Level,
    from: &State,
    mist: bool,
    meter: &mut Meter,
) -> Result<Option<Plan>, Limit> {
    meter.hold(level.size().bordered_area())?;
    // With no wards the mist can follow any walk, so a walk that beats it to the exit is never
    // touched by it, and only the deadline matters.
    let target = match *level.exits() {
        [exit] if !(mist && level.contents().has(Tile::WARD)) => Some(exit),
        _ => None,
    };
    let deadline = if mist { level.mist_deadline() } else { u32::MAX };
    let first_wave = from.score.turns + target.map_or(0, |exit| exit.distance(from.player));
    if first_wave > deadline {
        return Ok(None);
    }
    let grid = Grid::of_tiles(level);
    let start = Spot::new(grid.index(from.player), from.player);
    let steps = STEPS.map(|mv| Spot::step(grid.offset(mv.delta()), mv.delta()));
    let mut walk = Walk {
        level,
        start: from.player,
        target,
        misty: mist && target.is_none(),
        deadline,
        grid,
        steps,
        open: Vec::new(),
        wave: Vec::new(),
        dearer: vec![(first_wave, start)],
        until_fence: 4 * half_perimeter(level),
    };
    walk.grid.cells[start.index()].0 |= Tile::BARRED;
    let end = walk.run(from.score.damage, meter)?;
    Ok(end.map(|(exit, score)| Plan {
        moves: walk.trace(exit, score.turns - from.score.turns),
        score,
    }))
}

fn half_perimeter(level: &Level) -> usize {
    usize::from(level.size().width) + usize::from(level.size().height)
}

/// A cell's row, column and index in one word, so that a step is one addition.
#[derive(Clone, Copy, Default)]
struct Spot(u64);

impl Spot {
    fn new(index: usize, cell: Cell) -> Self {
        Self(u64::from(cell.y) << 48 | u64::from(cell.x) << 32 | index as u64)
    }

    fn step(offset: isize, (dx, dy): (i16, i16)) -> i64 {
        (i64::from(dy) << 48) + (i64::from(dx) << 32) + offset as i64
    }

    fn moved(self, step: i64) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn cell(self) -> Cell {
        Cell::new((self.0 >> 32) as u16, (self.0 >> 48) as u16)
    }
}

struct Walk<'a> {
    level: &'a Level,
    start: Cell,
    target: Option<Cell>,
    /// Whether each cell must be checked for mist.
    misty: bool,
    deadline: u32,
    /// A visited cell is barred.
    grid: Grid<Tile>,
    steps: [i64; 4],
    /// Cells of this wave that have taken no step yet.
    open: Vec<Spot>,
    /// Cells of this wave that have yet to step away from the target.
    wave: Vec<Spot>,
    /// Cells that cost one more damage, each with its wave.
    dearer: Vec<(u32, Spot)>,
    /// How many more cells to settle before looking for a fence.
    until_fence: usize,
}

impl Walk<'_> {
    fn run(&mut self, from_damage: u32, meter: &mut Meter) -> Result<Option<(Spot, Score)>, Limit> {
        let mut seeds = Vec::new();
        for damage in from_damage..self.level.life().unwrap_or(u32::MAX) {
            seeds.clear();
            std::mem::swap(&mut seeds, &mut self.dearer);
            let Some(&(mut turns, _)) = seeds.first() else { break };
            let mut waiting = &seeds[..];
            while turns <= self.deadline {
                while let Some(((_, seed), rest)) =
                    waiting.split_first().filter(|(s, _)| s.0 == turns)
                {
                    self.open.push(*seed);
                    waiting = rest;
                }
                let before = self.wave.len();
                let exit = match self.target {
                    Some(target) => self.step_towards(target, turns),
                    None => self.admit_wave(turns),
                };
                let settled = self.wave.len() - before;
                meter.spend(settled as u64, || self.bytes() + bytes_of(&seeds))?;
                if let Some(exit) = exit {
                    return Ok(Some((exit, Score { turns, damage })));
                }
                if self.is_fenced_off(settled) {
                    return Ok(None);
                }
                if !self.open.is_empty() {
                    continue;
                }
                turns += if self.target.is_some() { 2 } else { 1 };
                self.step_away(turns);
                if self.open.is_empty() {
                    let Some(&(next, _)) = waiting.first() else { break };
                    turns = next;
                }
            }
        }
        Ok(None)
    }

    /// Claims the cell one step on if it is unvisited, and says whether it is floor. Written so as
    /// not to branch on walls, which a processor cannot predict.
    #[inline]
    fn claim(
        cells: &mut [Tile],
        dearer: &mut Vec<(u32, Spot)>,
        to: Spot,
        step: usize,
        wave: u32,
    ) -> bool {
        let tile = &mut cells[to.index()].0;
        let kind = *tile & (Tile::BARRED | Tile::DANGER);
        let unvisited = (kind & Tile::BARRED).wrapping_sub(1);
        *tile |= unvisited & (Tile::BARRED | (step as u8) << STEP_SHIFT);
        if kind == Tile::DANGER {
            dearer.push((wave, to));
        }
        kind == 0
    }

    fn step_towards(&mut self, target: Cell, wave: u32) -> Option<Spot> {
        let cells = &mut self.grid.cells[..];
        for _ in 0..CELLS_PER_PAUSE {
            let spot = self.open.pop()?;
            let Cell { x, y } = spot.cell();
            if spot.cell() == target {
                return Some(spot);
            }
            self.wave.push(spot);
            let vertical = (y != target.y, usize::from(y < target.y));
            let horizontal = (x != target.x, 2 + usize::from(x < target.x));
            for (nearer, step) in [vertical, horizontal] {
                let to = spot.moved(self.steps[step]);
                if nearer && Self::claim(cells, &mut self.dearer, to, step, wave) {
                    self.open.push(to);
                }
            }
        }
        None
    }

    fn admit_wave(&mut self, turns: u32) -> Option<Spot> {
        std::mem::swap(&mut self.open, &mut self.wave);
        if self.misty {
            self.wave.retain(|spot| !self.level.mist_covers(spot.cell(), turns));
        }
        self.wave.iter().copied().find(|spot| self.grid.cells[spot.index()].is_exit())
    }

    fn step_away(&mut self, next_wave: u32) {
        let cells = &mut self.grid.cells[..];
        for batch in self.wave.chunks(16) {
            let (mut found, mut count) = ([Spot::default(); 64], 0);
            for spot in batch {
                for (step, &by) in self.steps.iter().enumerate() {
                    found[count % 64] = spot.moved(by);
                    count += usize::from(Self::claim(
                        cells,
                        &mut self.dearer,
                        spot.moved(by),
                        step,
                        next_wave,
                    ));
                }
            }
            self.open.extend_from_slice(&found[..count]);
        }
        self.wave.clear();
    }

    /// Looks for a fence once, when the search has proved not to be short.
    fn is_fenced_off(&mut self, settled: usize) -> bool {
        let due = self.until_fence < settled;
        self.until_fence = if due { usize::MAX } else { self.until_fence - settled };
        let most_steps = 16 * half_perimeter(self.level);
        due && self
            .target
            .is_some_and(|exit| fence::cuts_off(self.level, self.start, exit, most_steps))
    }

    fn trace(&self, exit: Spot, length: u32) -> Vec<Move> {
        let mut moves = vec![Move::Wait; length as usize];
        let mut spot = exit;
        for mv in moves.iter_mut().rev() {
            let step = usize::from(self.grid.cells[spot.index()].0 >> STEP_SHIFT & 3);
            *mv = STEPS[step];
            spot = spot.moved(-self.steps[step]);
        }
        moves
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.grid.cells)
            + bytes_of(&self.open)
            + bytes_of(&self.wave)
            + bytes_of(&self.dearer)
    }
}
