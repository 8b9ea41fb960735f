//! The mist seen close up, as a layer of puffs that only ever grows.

use std::f32::consts::TAU;

use super::canvas::{Canvas, Mark};
use super::layout::Layout;
use crate::level::{Cell, Level};
use crate::picture::{Art, Bitmap, scatter};

const PUFF_OPACITY: f32 = 0.5;
/// The alpha that a puff adds at its middle.
const PUFF_ALPHA: f32 = 220.0 * PUFF_OPACITY;
/// How many frames a puff takes to appear, at most.
const STAGES: f32 = 3.0;

pub(super) struct Mist {
    /// The cells that have no puff yet, with the next to get one last.
    waiting: Vec<(u32, Cell)>,
    /// The puffs of `whole_turns`, and as much of the next as has been uncovered.
    shown: Bitmap,
    whole_turns: Option<u32>,
    /// With the next puffs in full.
    coming: Canvas,
}

impl Mist {
    pub(super) fn new(level: &Level, layout: &Layout) -> Self {
        let arrivals =
            level.size().cells().filter_map(|cell| Some((level.mist_arrival(cell)?, cell)));
        let mut waiting: Vec<_> = arrivals.collect();
        waiting.sort_by_key(|&(arrival, _)| std::cmp::Reverse(arrival));
        let coming = Canvas::clear(layout.width, layout.height);
        Self { waiting, shown: coming.bitmap.clone(), whole_turns: None, coming }
    }

    fn spread_to(&mut self, turn: u32, layout: &Layout) {
        while let Some((_, cell)) = self.waiting.pop_if(|&mut (arrival, _)| arrival <= turn) {
            let puff = Mark::new(Art::Mist, layout.middle(cell), 1.5 * layout.cell());
            self.coming.draw(puff.turned(scatter(cell) as f32 % TAU).faded(PUFF_OPACITY));
        }
    }

    /// `turns` never falls from one call to the next.
    ///
    /// A new puff is uncovered from its thick middle outwards. Fading it in, as the window does,
    /// would make a GIF store each of its pixels several times.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, layout: &Layout, turns: f32) {
        let whole = turns as u32;
        if self.whole_turns.replace(whole) != Some(whole) {
            self.spread_to(whole, layout);
            self.shown.pixels.copy_from_slice(&self.coming.bitmap.pixels);
        }
        if turns.fract() > 0.0 {
            self.spread_to(whole + 1, layout);
            let thinnest = (PUFF_ALPHA * (1.0 - (turns.fract() * STAGES).round() / STAGES)) as u8;
            for (shown, coming) in self.shown.pixels.iter_mut().zip(&self.coming.bitmap.pixels) {
                if coming[3].saturating_sub(shown[3]) >= thinnest {
                    *shown = *coming;
                }
            }
        }
        canvas.lay(&self.shown, (0, 0));
    }
}
