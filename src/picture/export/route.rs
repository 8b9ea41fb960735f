//! The player's route: bold where it lies ahead, and thin gold where it has been walked.

use rustc_hash::FxHashMap;

use super::canvas::{Canvas, Mark};
use super::layout::Layout;
use super::lettering::Lettering;
use crate::level::Cell;
use crate::picture::colours;
use crate::picture::{Art, Bitmap, Overview, arc_point, centre};
use crate::rules::{Playthrough, State};

/// With fewer pixels a cell than this, arrows would only blur the line.
const SMALLEST_ARROWED_CELL: f32 = 20.0;

/// One move between two cells, however often it is made.
struct Leg {
    from: Cell,
    to: Cell,
    last_turn: usize,
    times: usize,
}

/// A route seen close up, as marks.
pub(super) struct CloseRoute(Vec<Leg>);

impl CloseRoute {
    pub(super) fn new(game: &Playthrough) -> Self {
        let moves = game.states().windows(2).map(|pair| (pair[0].player(), pair[1].player()));
        let mut legs = FxHashMap::default();
        for ((from, to), last_turn) in moves.zip(1..) {
            let leg = legs.entry((from, to)).or_insert(Leg { from, to, last_turn, times: 0 });
            (leg.last_turn, leg.times) = (last_turn, leg.times + 1);
        }
        let mut legs: Vec<Leg> = legs.into_values().collect();
        legs.sort_unstable_by_key(|leg| leg.last_turn);
        Self(legs)
    }

    pub(super) fn tag_waits(&self, canvas: &mut Canvas, layout: &Layout) {
        let lettering = Lettering::bold(14.0 * layout.unit, colours::MOON);
        let waits = self.0.iter().filter(|leg| leg.from == leg.to);
        for wait in waits.filter(|_| layout.cell() >= layout.figure()) {
            let (x, y) = layout.middle(wait.to);
            lettering.tag(canvas, &format!("wait {}", wait.times), (x, y + 0.5 * layout.cell()));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, layout: &Layout, turns_walked: usize) {
        let (walked, ahead) =
            self.0.split_at(self.0.partition_point(|leg| leg.last_turn <= turns_walked));
        let edge = (0.022 * layout.cell()).max(0.8);
        for (legs, colour, bold) in [(walked, colours::GOLD, false), (ahead, colours::MOON, true)] {
            let marks: Vec<Mark> = legs.iter().flat_map(|leg| leg.marks(layout, bold)).collect();
            for mark in &marks {
                canvas.draw(mark.grown(edge).tinted(colours::NIGHT));
            }
            for mark in &marks {
                canvas.draw(mark.tinted(colour));
            }
        }
    }
}

impl Leg {
    /// A ring for a wait, a line for a step and a dotted arc for a jump.
    fn marks(&self, layout: &Layout, bold: bool) -> Vec<Mark> {
        let (start, end, cell) = (layout.middle(self.from), layout.middle(self.to), layout.cell());
        let width = if bold { (0.07 * cell).max(2.4) } else { (0.04 * cell).max(1.8) };
        let dot = |at, size| Mark::line(at, at, size);
        let roomy = cell >= SMALLEST_ARROWED_CELL;
        match self.from.distance(self.to) {
            // Several, since one is a hairline.
            0 => [0.42, 0.45, 0.48].map(|side| Mark::new(Art::Ring, end, side * cell)).into(),
            1 => {
                let details = [dot(end, 1.9 * width), Mark::arrow(start, end, 0.62, 0.27 * cell)];
                let shown = if roomy { 1 + usize::from(bold) } else { 0 };
                [Mark::line(start, end, width)]
                    .into_iter()
                    .chain(details.into_iter().take(shown))
                    .collect()
            }
            _ => {
                let dots: u8 = if roomy { 12 } else { 6 };
                let on_arc = |step| {
                    let part = f32::from(step) / f32::from(dots);
                    layout.point(arc_point(centre(self.from), centre(self.to), part))
                };
                let arc = (1..dots).map(|step| dot(on_arc(step), 1.4 * width));
                arc.chain([dot(end, 2.6 * width)]).collect()
            }
        }
    }
}

/// A route seen from afar. It can be millions of cells long, so each part is traced only twice.
pub(super) struct FarRoute {
    layer: Bitmap,
    width: f32,
    turns_walked: usize,
}

impl FarRoute {
    pub(super) fn new(game: &Playthrough, overview: &Overview, layout: &Layout) -> Self {
        let width = (2.4 * layout.unit).round();
        let layer = traced(overview, game.states(), width);
        Self { layer, width, turns_walked: 0 }
    }

    /// `turns_walked` never falls from one call to the next.
    pub(super) fn layer(
        &mut self,
        game: &Playthrough,
        overview: &Overview,
        turns_walked: usize,
    ) -> &Bitmap {
        if turns_walked > self.turns_walked {
            let new =
                traced(overview, &game.states()[self.turns_walked..=turns_walked], self.width);
            for (pixel, new) in self.layer.pixels.iter_mut().zip(new.pixels) {
                // Not its edge, which would cut the line at each join.
                if new == colours::opaque(colours::MOON) {
                    *pixel = colours::opaque(colours::GOLD);
                }
            }
            self.turns_walked = turns_walked;
        }
        &self.layer
    }
}

fn traced(overview: &Overview, states: &[State], line_width: f32) -> Bitmap {
    let mut layer = Canvas::clear(overview.frame().width, overview.frame().height).bitmap;
    overview.trace(&mut layer, states.iter().map(State::player), colours::MOON, line_width);
    layer
}
