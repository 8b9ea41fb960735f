//! Lower bounds on what an escape still costs. They ignore ghosts, so they never overestimate.

use super::Board;
use crate::level::{Cell, Terrain, Tile};
use crate::rules::Move;
use crate::solver::Limit;
use crate::solver::meter::{Meter, bytes_of};

/// The bound where there is no escape. Adding a count of turns to it cannot overflow.
pub(super) const HOPELESS: u32 = u32::MAX / 2;

/// A table of turns gives up telling keys, then jumps, apart to stay within this size.
const MOST_ENTRIES: usize = 1 << 23;

/// Filling this many entries of a table counts as one state.
const ENTRIES_PER_STATE: usize = 8;

#[derive(Clone, Copy)]
enum Sharpness {
    DistanceOnly,
    CellTables,
    Sharpest,
}

pub(super) struct Bounds {
    sharpness: Sharpness,
    /// Opposite corners of the box round the exits.
    exits: (Cell, Cell),
    /// By grid index, with every door open. Each table is empty until it is worth its cost.
    jumps_needed: Vec<u32>,
    damage: Vec<u32>,
    turns: Vec<u32>,
    layout: Layout,
}

impl Bounds {
    pub(super) fn new(board: &Board) -> Self {
        let exits = board.level.exits();
        let corner = |pick: fn(u16, u16) -> u16| {
            exits.iter().fold(exits[0], |a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        Self {
            sharpness: Sharpness::DistanceOnly,
            exits: (corner(u16::min), corner(u16::max)),
            jumps_needed: Vec::new(),
            damage: Vec::new(),
            turns: Vec::new(),
            layout: Layout::new(board),
        }
    }

    /// Turns to an exit from a cell with grid index `at`.
    #[inline]
    pub(super) fn turns(&self, cell: Cell, at: usize, jumps: u8, keys: u8) -> u32 {
        if self.jumps_needed.get(at).is_some_and(|&needed| needed > u32::from(jumps)) {
            return HOPELESS;
        }
        let (low, high) = self.exits;
        let dx = u32::from(low.x.saturating_sub(cell.x) + cell.x.saturating_sub(high.x));
        let dy = u32::from(low.y.saturating_sub(cell.y) + cell.y.saturating_sub(high.y));
        // A jump gains at most 3 cells in all, and 2 along one axis.
        let (both, longer, spare) = (dx + dy, dx.max(dy), u32::from(jumps));
        let on_open_ground = (both.saturating_sub(2 * spare).max(both.div_ceil(3)))
            .max(longer.saturating_sub(spare).max(longer.div_ceil(2)));
        if self.turns.is_empty() {
            return on_open_ground;
        }
        on_open_ground.max(self.turns[self.layout.entry(at, jumps, keys)])
    }

    /// Damage on the way to an exit. It must depend on the cell alone: see the search.
    #[inline]
    pub(super) fn damage(&self, at: usize) -> u32 {
        self.damage.get(at).copied().unwrap_or(0)
    }

    /// How many states a search may expand before sharper bounds would have been cheaper.
    pub(super) fn patience(&self, board: &Board) -> u64 {
        match self.sharpness {
            Sharpness::DistanceOnly => board.grid.cells.len() as u64 / 2,
            Sharpness::CellTables => self.layout.entries() as u64 / 4,
            Sharpness::Sharpest => u64::MAX,
        }
    }

    pub(super) fn sharpen(&mut self, board: &Board, meter: &mut Meter) -> Result<(), Limit> {
        let contents = board.level.contents();
        let held = self.bytes() + bytes_of(&board.grid.cells);
        if let Sharpness::CellTables = self.sharpness {
            self.turns = self.layout.fill(board, held, meter)?;
            self.sharpness = Sharpness::Sharpest;
            return Ok(());
        }
        if contents.has(Tile::BARRED) {
            self.jumps_needed = least_cost(board, |mv, _| mv.is_jump(), held, meter)?;
        }
        if contents.has(Tile::DANGER) {
            let held = held + self.bytes();
            self.damage = least_cost(board, |_, tile| tile.has(Tile::DANGER), held, meter)?;
        }
        let distance_says_it_all = !contents.has(Tile::BARRED) && board.level.exits().len() == 1;
        self.sharpness =
            if distance_says_it_all { Sharpness::Sharpest } else { Sharpness::CellTables };
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.jumps_needed) + bytes_of(&self.damage) + bytes_of(&self.turns)
    }
}

fn is_solid(tile: Tile) -> bool {
    tile.0 & (Tile::BARRED | Tile::LOCK) == Tile::BARRED
}

impl Board<'_> {
    fn moves(&self) -> &'static [Move] {
        &Move::ALL[..if self.from.jumps_left == 0 { 5 } else { 13 }]
    }

    fn open_exits(&self) -> impl Iterator<Item = usize> {
        let exits = self.level.exits().iter().map(|&exit| self.grid.index(exit));
        exits.filter(|&at| !is_solid(self.grid.cells[at]))
    }

    /// Where a move to `at` comes from, if the player can ever be there. A start can be on a wall.
    #[inline]
    fn origin(&self, at: usize, mv: Move) -> Option<usize> {
        let origin = at.wrapping_add_signed(-self.offsets[mv as usize]);
        (!is_solid(self.grid.cells[origin]) || origin == self.grid.index(self.from.player))
            .then_some(origin)
    }
}

/// For each cell, the fewest moves that `costs` picks out on any way to an exit, with every door
/// open and no end of jumps. It is given each move and the tile that the move ends on.
fn least_cost(
    board: &Board,
    costs: impl Fn(Move, Tile) -> bool,
    held: usize,
    meter: &mut Meter,
) -> Result<Vec<u32>, Limit> {
    let held = held + 4 * board.grid.cells.len();
    meter.hold(held)?;
    let mut least = vec![HOPELESS; board.grid.cells.len()];
    let mut now: Vec<u32> = board.open_exits().map(|at| at as u32).collect();
    for &exit in &now {
        least[exit as usize] = 0;
    }
    let (mut next, mut cost, mut filled) = (Vec::new(), 0, 0);
    while !now.is_empty() {
        while let Some(at) = now.pop().map(|at| at as usize) {
            let tile = board.grid.cells[at];
            if least[at] < cost || is_solid(tile) {
                continue;
            }
            filled += 1;
            let due = filled % ENTRIES_PER_STATE == 0;
            meter.spend(due.into(), || held + bytes_of(&now) + bytes_of(&next))?;
            for &mv in board.moves() {
                let dearer = costs(mv, tile);
                let total = cost + u32::from(dearer);
                if let Some(origin) = board.origin(at, mv).filter(|&origin| total < least[origin]) {
                    least[origin] = total;
                    if dearer { &mut next } else { &mut now }.push(origin as u32);
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
        cost += 1;
    }
    Ok(least)
}

/// How the table of turns is indexed by cell, jumps left and keys.
struct Layout {
    cells: usize,
    /// The jumps that the table counts up to. With 0, any that there are never run out.
    jumps: u8,
    /// The keys that the table tracks. Other doors stand open.
    keys: u8,
    /// For each set of keys, the number of its tracked part.
    key_planes: [u8; 64],
}

impl Layout {
    fn new(board: &Board) -> Self {
        let (cells, jumps) = (board.grid.cells.len(), board.from.jumps_left);
        let mut layout = Self { cells, jumps, keys: board.wanted_keys, key_planes: [0; 64] };
        if layout.entries() > MOST_ENTRIES {
            layout.keys = 0;
        }
        if layout.entries() > MOST_ENTRIES {
            layout.jumps = 0;
        }
        for (place, key) in (0..6).filter(|key| layout.keys >> key & 1 == 1).enumerate() {
            for (set, plane) in layout.key_planes.iter_mut().enumerate() {
                *plane |= ((set >> key & 1) << place) as u8;
            }
        }
        layout
    }

    fn entries(&self) -> usize {
        (self.cells * (usize::from(self.jumps) + 1)) << self.keys.count_ones()
    }

    #[inline]
    fn entry(&self, at: usize, jumps: u8, keys: u8) -> usize {
        let plane = usize::from(self.key_planes[usize::from(keys & 63)]);
        (plane * (usize::from(self.jumps) + 1) + usize::from(jumps.min(self.jumps))) * self.cells
            + at
    }

    /// A breadth-first search backwards from the exits.
    fn fill(&self, board: &Board, held: usize, meter: &mut Meter) -> Result<Vec<u32>, Limit> {
        let held = held + 4 * self.entries();
        meter.hold(held)?;
        let mut table = vec![HOPELESS; self.entries()];
        let (mut now, mut next) = (Vec::new(), Vec::new());
        for keys in (0..64).filter(|keys| keys & !self.keys == 0) {
            for (at, jumps) in
                board.open_exits().flat_map(|at| (0..=self.jumps).map(move |j| (at, j)))
            {
                table[self.entry(at, jumps, keys)] = 0;
                now.push((at as u32, jumps, keys));
            }
        }
        let (mut turns, mut filled) = (0, 0);
        while !now.is_empty() {
            turns += 1;
            while let Some((at, jumps, keys)) = now.pop() {
                filled += 1;
                let due = filled % ENTRIES_PER_STATE == 0;
                meter.spend(due.into(), || held + bytes_of(&now) + bytes_of(&next))?;
                for keys in
                    self.keys_before(board.grid.cells[at as usize], keys).into_iter().flatten()
                {
                    for &mv in board.moves() {
                        let uses_jump = mv.is_jump() && self.jumps > 0;
                        if uses_jump && jumps == self.jumps {
                            break;
                        }
                        let Some(origin) = board.origin(at as usize, mv) else { continue };
                        let jumps = jumps + u8::from(uses_jump);
                        let entry = &mut table[self.entry(origin, jumps, keys)];
                        if *entry == HOPELESS {
                            *entry = turns;
                            next.push((origin as u32, jumps, keys));
                        }
                    }
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        Ok(table)
    }

    /// The sets of keys with which the player can enter a tile and then hold `keys`.
    fn keys_before(&self, tile: Tile, keys: u8) -> [Option<u8>; 2] {
        match tile.terrain() {
            Terrain::Wall | Terrain::Death => [None, None],
            terrain @ (Terrain::Key(key) | Terrain::Door(key))
                if self.keys >> key.index() & 1 == 1 =>
            {
                let without = keys & !(1 << key.index());
                let held = without != keys;
                [held.then_some(keys), (held && terrain == Terrain::Key(key)).then_some(without)]
            }
            _ => [Some(keys), None],
        }
    }
}
