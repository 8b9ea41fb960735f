//! What lies on a cell: the start, keys, doors, exits and mist.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::{MOST_PROMINENT, PieceId, Scene};
use crate::level::{Cell, Fence, Terrain};
use crate::picture::{Art, Depth, Mark, Tag, TerrainLook, centre, colours, scatter};
use crate::rules::Outcome;

/// An exit's tag turns red when the mist is this many turns away.
const URGENT_TURNS: u32 = 3;
/// On a smaller cell of the window, an exit's tag is only a number.
const SMALLEST_WORDED_CELL: f32 = 50.0;

/// A cell's mist, which has `grown` from 0 to 1.
pub(crate) fn mist_puff(cell: Cell, grown: f32, seconds: f32) -> Mark {
    let seed = scatter(cell) as f32;
    let swirl = seed + seconds * 0.25 * seed.sin();
    let puff = Mark::new(Art::Mist, Depth::Mist, centre(cell)).turned(swirl % TAU);
    puff.scaled(0.7 + 0.8 * grown).faded(0.3 * grown)
}

/// Its posts stand on the corners of its cells. It is drawn over the mist, which it may stop.
pub(crate) fn fence_mark(fence: Fence) -> Mark {
    let [a, b] = fence.cells().map(centre);
    let mark = Mark::new(Art::Fence, Depth::Fence, (a.0.midpoint(b.0), a.1.midpoint(b.1)));
    mark.scaled(128.0 / 104.0).turned(if fence.is_upright() { FRAC_PI_2 } else { 0.0 })
}

impl Scene<'_> {
    pub(crate) fn add_props(&mut self, cell: Cell) {
        let (at, terrain) = (centre(cell), self.level.terrain(cell));
        self.add_ground_over_mist(cell);
        if self.view.is_close && self.level.fenced_sides(cell) != 0 {
            let level = self.level;
            let standing =
                Fence::after(cell, level.size()).filter(|it| level.has_fence(cell, it.cells()[1]));
            standing.for_each(|fence| self.add(fence_mark(fence)));
        }
        if cell == self.level.start() {
            self.add(Mark::new(Art::Start, Depth::Prop, at).scaled(self.view.figure));
        }
        if let Some(art) = TerrainLook::of(terrain).prop {
            let side = if self.view.is_close { 1.0 } else { 0.8 * self.view.figure };
            let gone = terrain.key().map_or(0.0, |key| self.moment.holds(key));
            let mut prop = Mark::new(art, Depth::Prop, at).scaled(side).faded(1.0 - gone);
            if self.level.is_exit(cell) {
                prop = Mark { at: (at.0 - 0.26, at.1 + 0.26), lift: 0.9, ..prop }.scaled(0.55);
            }
            if let Terrain::Door(_) = terrain {
                self.add(Mark::new(Art::DoorOpen, Depth::Prop, at).scaled(side).faded(gone));
                prop.size.0 *= 1.0 - gone;
            } else {
                prop.at.1 -= (0.03 * self.view.wave(2.0, at.0) + 0.6 * gone) * side;
            }
            self.add_piece(PieceId::Prop(cell), prop);
        }
        if self.view.is_close && self.level.is_exit(cell) {
            self.add_exit(cell);
        }
    }

    /// The mist on a cell, or a warning that it comes next.
    #[cfg(feature = "game")]
    pub(crate) fn add_mist(&mut self, cell: Cell) {
        let Some(arrival) = self.level.mist_arrival(cell) else { return };
        let state = self.moment.nearest();
        if arrival == state.ghost_turns() + 1 && state.outcome() == Outcome::Playing {
            let warning = Mark::new(Art::MistNext, Depth::Guide, centre(cell));
            self.add(warning.tinted(colours::MIST).faded(0.75));
        }
        let grown = (self.moment.mist_turns() + 1.0 - arrival as f32).clamp(0.0, 1.0);
        self.add_piece(PieceId::Mist(cell), mist_puff(cell, grown, self.view.idle.unwrap_or(0.0)));
    }

    pub(super) fn add_far_exits(&mut self) {
        if !self.view.is_close && self.level.exits().len() <= MOST_PROMINENT {
            for &exit in self.level.exits() {
                self.add_exit(exit);
            }
        }
    }

    fn add_exit(&mut self, cell: Cell) {
        let (at, view, state) = (centre(cell), self.view, self.moment.nearest());
        let is_prominent = self.level.exits().len() <= MOST_PROMINENT;
        let side = if is_prominent { view.figure } else { 1.0 };
        let terrain = self.level.terrain(cell);
        // It stands back, so that what it is built on shows.
        let is_on_terrain = view.is_close && terrain != Terrain::Floor && terrain.key().is_none();
        if is_prominent && !is_on_terrain {
            let glow = Mark::new(Art::Glow, Depth::Light, at).scaled(2.0 * side);
            self.add(glow.tinted(colours::GOLD).faded(0.16 + 0.04 * view.wave(1.8, 0.0)));
        }
        let (place, scale) =
            if is_on_terrain { ((at.0 + 0.19, at.1 - 0.19), 0.6) } else { (at, side) };
        self.add_piece(PieceId::Exit(cell), Mark::new(Art::Exit, Depth::Prop, place).scaled(scale));
        if view.tags_exits
            && state.outcome() != Outcome::Escaped
            && let Some(arrival) = self.level.mist_arrival(cell)
        {
            let left = arrival.saturating_sub(state.ghost_turns());
            let is_cramped =
                view.idle.is_some() && view.is_close && view.cell_pixels < SMALLEST_WORDED_CELL;
            let text = match left {
                0 => "misted".to_owned(),
                _ if is_cramped => left.to_string(),
                _ => format!("mist in {left}"),
            };
            let colour = if left <= URGENT_TURNS { colours::THORN } else { colours::MIST };
            let is_at_top = side > 1.0 && at.1 < side / 2.0;
            let above = if is_at_top { -0.8 } else { 0.52 };
            self.tags.push(Tag::new((at.0, at.1 - above * side), text, colour));
        }
    }
}
