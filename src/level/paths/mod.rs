//! Shortest walks over the terrain alone. The mist and the solver's fast paths both need them.
//!
//! Each search here does a little work a call, so that its caller decides when to stop.

mod corridors;
mod patches;
mod waves;

pub(crate) use corridors::{Corridors, Growth};
pub(crate) use waves::{Cells, Closing, Waves};

use super::Tile;

/// Steps are numbered in this order, in which flipping the low bit reverses one.
const STEPS: [(i16, i16); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

/// Who is walking. The player holds no keys.
#[derive(Clone, Copy)]
pub(crate) enum Walker {
    Player,
    Mist { through_walls: bool },
}

impl Walker {
    /// Takes tiles, one to a byte, and sets the lowest bit of each byte if the walker is kept out.
    /// The other bits mean nothing.
    #[inline]
    fn is_barred(self, tiles: u64) -> u64 {
        let flag = |flag: u8| tiles / u64::from(flag);
        match self {
            Self::Player => flag(Tile::BARRED),
            Self::Mist { through_walls: true } => flag(Tile::WARD),
            Self::Mist { through_walls: false } => {
                flag(Tile::WARD) | flag(Tile::BARRED) & (flag(Tile::LOCK) | !flag(Tile::DEATH))
            }
        }
    }
}
