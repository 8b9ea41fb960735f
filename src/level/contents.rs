//! Which rules a level brings into play, so that a solve can choose its search at once.

use super::{Haunt, Terrain, Tile};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contents {
    /// The union of every tile's bits.
    tiles: Tile,
    /// A bit for each key that lies on the board and has a door there.
    pub(crate) useful_keys: u8,
    pub(super) walls_stop_some_mist: bool,
}

impl Contents {
    pub(super) fn of(tiles: &[Tile], haunts: &[Haunt]) -> Self {
        let all = Tile(tiles.iter().fold(0, |all, tile| all | tile.0));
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
        let walls_stop_some_mist = haunts.iter().any(|haunt| !haunt.through_walls);
        Self { tiles: all, useful_keys: keys & doors, walls_stop_some_mist }
    }

    /// Whether any tile has one of these [`Tile`] flags.
    pub(crate) fn has(self, flags: u8) -> bool {
        self.tiles.has(flags)
    }
}
