//! Which rules a level brings into play, so that a solve can choose its search at once.

use super::{Cell, GhostKind, Haunt, Key, Level, Terrain, Tile};

/// A kind of thing that a level can hold. A short cut names those that it understands in a `match`
/// with no wildcard, so that a new kind does not compile until each short cut has decided on it.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Terrain(Terrain),
    Ghost(GhostKind),
    Fence,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contents {
    /// The union of every tile's bits.
    tiles: Tile,
    /// Bit `n` is set if a cell may have the terrain of `Tile(n)`.
    terrains: u128,
    /// A bit for each key that lies on the board and has a door there.
    pub(crate) useful_keys: u8,
    pub(super) walls_stop_some_mist: bool,
}

impl Contents {
    pub(super) fn of(tiles: &[Tile], haunts: &[Haunt]) -> Self {
        let all = Tile(tiles.iter().fold(0, |all, tile| all | tile.0));
        // A terrain whose bits are all in the union may be there. That can name too many, which
        // only forgoes a short cut, but never too few; and it takes no second pass over the board.
        let may_be_there =
            |&bits: &u8| bits & !all.0 == 0 && Tile::new(Tile(bits).terrain()) == Tile(bits);
        let candidates = (0..=all.0 & !Tile::EXIT).filter(may_be_there);
        let terrains = candidates.fold(0, |set, bits| set | 1 << bits);
        let (mut keys, mut doors) = (0, 0);
        if all.has(Tile::LOCK) {
            for tile in tiles {
                match tile.terrain() {
                    Terrain::Key(key) => keys |= 1 << key.index(),
                    Terrain::Door(key) => doors |= 1 << key.index(),
                    _ => {}
                }
            }
        }
        Self {
            tiles: all,
            terrains,
            useful_keys: keys & doors,
            walls_stop_some_mist: haunts.iter().any(|haunt| !haunt.through_walls),
        }
    }

    /// Whether any tile has one of these [`Tile`] flags.
    pub(crate) fn has(self, flags: u8) -> bool {
        self.tiles.has(flags)
    }
}

impl Level {
    /// The first door of each letter whose key is not on the board.
    pub(crate) fn doors_with_no_key(&self) -> impl Iterator<Item = (Key, Cell)> {
        self.unmatched(Terrain::Door)
    }

    /// The first key of each letter that has no door on the board.
    pub(crate) fn keys_with_no_door(&self) -> impl Iterator<Item = (Key, Cell)> {
        self.unmatched(Terrain::Key)
    }

    fn unmatched(&self, terrain: fn(Key) -> Terrain) -> impl Iterator<Item = (Key, Cell)> {
        let may_be = |key: &Key| {
            self.contents.has(Tile::LOCK) && self.contents.useful_keys >> key.index() & 1 == 0
        };
        let keys = Key::ALL.into_iter().filter(may_be);
        keys.filter_map(move |key| Some((key, self.cells_of(terrain(key)).next()?)))
    }

    /// Whether every kind of piece on the board is accepted.
    #[inline]
    pub(crate) fn has_only(&self, accepts: impl Fn(Piece) -> bool) -> bool {
        // Every field is named, so that a piece that is kept in a new one cannot be overlooked.
        #[rustfmt::skip]
        let Self {
            contents, haunts, stalkers, patrols, fences: _,
            name: _, author: _, hint: _, clue: _, goal: _, jumps: _, life: _, size: _, tiles: _, start: _,
            exits: _, intent: _, mist: _, outline: _,
        } = self;
        let mut terrains = contents.terrains;
        while terrains != 0 {
            if !accepts(Piece::Terrain(Tile(terrains.trailing_zeros() as u8).terrain())) {
                return false;
            }
            terrains &= terrains - 1;
        }
        (self.fences().is_empty() || accepts(Piece::Fence))
            && (haunts.is_empty() || accepts(Piece::Ghost(GhostKind::Haunt)))
            && (stalkers.is_empty() || accepts(Piece::Ghost(GhostKind::Stalker)))
            && (patrols.is_empty() || accepts(Piece::Ghost(GhostKind::Patrol)))
    }
}
