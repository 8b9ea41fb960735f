//! What stands on the board beside the characters: props, tags and the patrols' beats.

use rustc_hash::FxHashSet;

use super::canvas::{Canvas, Mark};
use super::layout::Layout;
use super::lettering::Lettering;
use crate::level::{Cell, Level, Terrain};
use crate::picture::colours;
use crate::picture::{Art, Moment, countdown};
use crate::rules::Outcome;

/// With more of a kind than this, an overview shows them only as coloured cells.
const MOST_FAR_PROPS: usize = 16;
/// With more exits than this, their glows and tags would hide the board.
const MOST_LIT_EXITS: usize = 4;
/// Hundreds of long beats would cost more than they show.
const MOST_PATROL_LEGS: usize = 2000;

pub(super) struct Scenery<'a> {
    level: &'a Level,
    layout: Layout,
    keys_and_doors: Vec<Cell>,
    exits: &'a [Cell],
    patrol_legs: Vec<(Cell, Cell)>,
}

impl<'a> Scenery<'a> {
    pub(super) fn new(level: &'a Level, layout: Layout) -> Self {
        let most = if layout.is_close() { level.size().area() } else { MOST_FAR_PROPS };
        let props = level.size().cells().filter(|&cell| Art::prop(level.terrain(cell)).is_some());
        let props = Some(props.take(most + 1).collect::<Vec<_>>());
        let legs = level.patrols().iter().flat_map(|patrol| {
            let corners = patrol.waypoints().iter().copied();
            corners.clone().zip(corners.cycle().skip(1))
        });
        let mut seen = FxHashSet::default();
        Self {
            level,
            layout,
            keys_and_doors: props.filter(|props| props.len() <= most).unwrap_or_default(),
            exits: if level.exits().len() <= most { level.exits() } else { &[] },
            patrol_legs: legs.filter(|&leg| seen.insert(leg)).take(MOST_PATROL_LEGS).collect(),
        }
    }

    fn lit_exits(&self) -> &[Cell] {
        if self.exits.len() <= MOST_LIT_EXITS { self.exits } else { &[] }
    }

    /// What lies on the ground and never changes.
    pub(super) fn draw_fixtures(&self, canvas: &mut Canvas) {
        let (layout, figure) = (&self.layout, self.layout.figure());
        let width = if layout.is_close() { 0.045 * figure.max(36.0) } else { layout.unit };
        let mut beats = Canvas::clear(layout.width, layout.height);
        for &(from, to) in &self.patrol_legs {
            let (from, to) = (layout.middle(from), layout.middle(to));
            beats.draw(Mark::line(from, to, width).tinted(colours::PATROL));
            beats.draw(Mark::line(to, to, 3.0 * width).tinted(colours::PATROL));
        }
        // Faded as a whole, so that a beat is no brighter where it doubles back.
        beats.bitmap.pixels.as_flattened_mut().iter_mut().for_each(|c| *c -= *c / 3);
        canvas.lay(&beats.bitmap, (0, 0));

        canvas.draw(Mark::new(Art::Start, layout.middle(self.level.start()), figure));
        for &exit in self.lit_exits() {
            let glow = Mark::new(Art::Glow, layout.middle(exit), 2.0 * figure);
            canvas.draw(glow.tinted(colours::GOLD).faded(0.35));
        }
    }

    pub(super) fn draw_props(&self, canvas: &mut Canvas, moment: &Moment) {
        let layout = &self.layout;
        let side = if layout.is_close() { layout.cell() } else { 0.8 * layout.figure() };
        for &cell in &self.keys_and_doors {
            let ((x, y), terrain) = (layout.middle(cell), self.level.terrain(cell));
            match (terrain, Art::prop(terrain)) {
                (Terrain::Key(key), Some(art)) => {
                    let taken = moment.holds(key);
                    canvas
                        .draw(Mark::new(art, (x, y - 0.6 * taken * side), side).faded(1.0 - taken));
                }
                (Terrain::Door(key), Some(art)) => {
                    let shut = 1.0 - moment.holds(key);
                    canvas.draw(Mark::new(Art::DoorOpen, (x, y), side).faded(1.0 - shut));
                    canvas.draw(Mark::new(art, (x, y), side).stretched((shut, 1.0)).faded(shut));
                }
                _ => {}
            }
        }
        let side = if self.exits.len() <= MOST_FAR_PROPS { layout.figure() } else { layout.cell() };
        for &exit in self.exits {
            canvas.draw(Mark::new(Art::Exit, layout.middle(exit), side));
        }
    }

    /// How long each exit has until the mist.
    pub(super) fn tag_exits(&self, canvas: &mut Canvas, moment: &Moment) {
        let (layout, figure, state) = (&self.layout, self.layout.figure(), moment.nearest());
        for &exit in self.lit_exits().iter().filter(|_| state.outcome() != Outcome::Escaped) {
            let Some(arrival) = self.level.mist_arrival(exit) else { continue };
            let (text, colour) = countdown(arrival.saturating_sub(state.ghost_turns()));
            let ((x, y), gap) = (layout.middle(exit), 0.45 * figure + 6.0 * layout.unit);
            let y = if y - gap < 8.0 * layout.unit { y + gap } else { y - gap };
            Lettering::bold(14.0 * layout.unit, colour).tag(canvas, &text, (x, y));
        }
    }
}
