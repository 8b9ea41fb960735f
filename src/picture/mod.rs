//! What a level looks like at a given, possibly fractional, turn. Knows nothing of the engine.

mod art;
mod bitmap;
pub(crate) mod colours;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod export;
mod haunts;
mod overview;
mod pose;

pub(crate) use art::Art;
pub(crate) use bitmap::Bitmap;
pub(crate) use haunts::HauntTracker;
#[cfg(feature = "game")]
pub(crate) use overview::thumbnail;
pub(crate) use overview::{Frame, Overview};
pub(crate) use pose::{Moment, Pose, Spot, arc_point, centre};

use crate::level::Cell;

/// A number that looks random but is always the same for a cell, to vary tiles and mist.
pub(crate) fn scatter(cell: Cell) -> u32 {
    let mixed = (u32::from(cell.x) << 16 | u32::from(cell.y)).wrapping_mul(0x9E37_79B1);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B) >> 16
}

/// The tag on an exit that the mist covers in this many turns.
pub(crate) fn countdown(turns: u32) -> (String, colours::Colour) {
    let text = if turns == 0 { "misted".to_owned() } else { format!("mist in {turns}") };
    (text, if turns <= 3 { colours::THORN } else { colours::MIST })
}
