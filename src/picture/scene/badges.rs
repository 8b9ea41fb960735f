//! Small signs on a cell, for what its drawing would hide or leave unsaid. Each reads without colour.

use std::f32::consts::FRAC_PI_2;

use super::Scene;
use crate::level::{Axis, Cell, Terrain};
use crate::picture::{Art, Depth, Mark, Spot, TerrainLook, centre, colours};

/// However small the cells, a badge keeps this many pixels, up to half a cell.
const SMALLEST_BADGE: f32 = 15.0;

impl Scene<'_> {
    fn badge_side(&self, usual: f32) -> f32 {
        usual.max((SMALLEST_BADGE / self.view.cell_pixels).min(0.5 * self.view.figure))
    }

    /// At the feet of a stalker that is `scale` cells tall: the axis that it tries first, and a
    /// bolt for each step of a speed over 1.
    pub(super) fn add_habits(&mut self, at: Spot, scale: f32, axis: Axis, speed: u8) {
        let side = self.badge_side(0.36 * scale.max(0.8));
        let (reach, y) = (0.5 * scale - 0.42 * side, at.1 + 0.5 * scale - 0.42 * side);
        let mut sign = |art, x: f32, size: f32, angle: f32, colour| {
            self.add(
                Mark::new(Art::Dot, Depth::Effect, (x, y)).scaled(side).tinted(colours::NIGHT),
            );
            let mark = Mark::new(art, Depth::Effect, (x, y)).scaled(size * side);
            self.add(Mark { lift: 1.0, ..mark }.turned(angle).tinted(colour));
        };
        sign(
            Art::Axis,
            at.0 + reach,
            0.76,
            if axis == Axis::Vertical { FRAC_PI_2 } else { 0.0 },
            colours::WHITE,
        );
        for bolt in (0..speed).filter(|_| speed > 1) {
            sign(
                Art::Bolt,
                at.0 - reach - 0.1 * side + 0.36 * side * f32::from(bolt),
                0.66,
                0.0,
                colours::GOLD,
            );
        }
    }

    /// The terrain in small, over the corner of a figure that stands on it.
    pub(super) fn add_ground_badge(&mut self, cell: Cell) {
        let terrain = self.level.terrain(cell);
        if self.view.is_close
            && matches!(terrain, Terrain::Danger | Terrain::Death | Terrain::Wall | Terrain::Ward)
        {
            let (side, (x, y)) = (self.badge_side(0.34), centre(cell));
            let at = (x - 0.48 + side / 2.0, y - 0.48 + side / 2.0);
            self.add(
                Mark::rectangle(Depth::Effect, at, (1.12 * side, 1.12 * side))
                    .tinted(colours::TEXT),
            );
            self.add(
                Mark::new(TerrainLook::of(terrain).ground(cell), Depth::Effect, at).scaled(side),
            );
        }
    }

    /// Shows through the mist what the player would have to reckon with there.
    pub(super) fn add_ground_over_mist(&mut self, cell: Cell) {
        let terrain = self.level.terrain(cell);
        let is_misted = self
            .level
            .mist_arrival(cell)
            .is_some_and(|turn| turn <= self.moment.nearest().ghost_turns());
        if self.view.is_close
            && is_misted
            && matches!(terrain, Terrain::Danger | Terrain::Death)
            && !self.level.is_exit(cell)
        {
            let ground =
                Mark::new(TerrainLook::of(terrain).ground(cell), Depth::Mist, centre(cell));
            self.add(Mark { lift: 1.0, ..ground }.scaled(0.86).faded(0.45));
        }
    }
}
