//! Puts a whole picture together, layer by layer, for one moment after another.

use super::actors::Actors;
use super::canvas::{Canvas, Mark};
use super::layout::Layout;
use super::mist::Mist;
use super::route::{CloseRoute, FarRoute};
use super::scenery::Scenery;
use super::{Subject, caption};
use crate::level::Level;
use crate::picture::colours;
use crate::picture::{Art, Bitmap, Moment, Overview};
use crate::rules::State;

enum View {
    Close {
        mist: Mist,
        route: Option<CloseRoute>,
    },
    /// The overview is laid anew for each turn's mist, so the fixtures over it are kept apart.
    Far {
        overview: Overview,
        fixtures: Bitmap,
        route: Option<FarRoute>,
    },
}

pub(super) struct Scene<'a> {
    subject: &'a Subject<'a>,
    layout: Layout,
    canvas: Canvas,
    /// What every picture starts from.
    ground: Bitmap,
    view: View,
    scenery: Scenery<'a>,
    actors: Actors<'a>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(subject: &'a Subject<'a>, layout: Layout) -> Self {
        let (level, route) = (subject.level, subject.shows_route.then_some(subject.game));
        let scenery = Scenery::new(level, layout);
        let mut canvas = backdrop(&layout);
        let mut fixtures = Canvas::clear(layout.width, layout.height);
        scenery.draw_fixtures(&mut fixtures);
        let view = if layout.is_close() {
            draw_tiles(&mut canvas, level, &layout);
            canvas.lay(&fixtures.bitmap, (0, 0));
            View::Close { mist: Mist::new(level, &layout), route: route.map(CloseRoute::new) }
        } else {
            let overview = Overview::new(level, layout.board);
            let route = route.map(|game| FarRoute::new(game, &overview, &layout));
            View::Far { overview, fixtures: fixtures.bitmap, route }
        };
        let ground = canvas.bitmap.clone();
        Self { subject, layout, canvas, ground, view, scenery, actors: Actors::new(level, layout) }
    }

    /// For a still picture, which cannot show a wait by waiting.
    pub(super) fn tag_waits(&mut self) {
        if let View::Close { route: Some(route), .. } = &self.view {
            route.tag_waits(&mut self.canvas, &self.layout);
        }
    }

    pub(super) fn bitmap(&self) -> &Bitmap {
        &self.canvas.bitmap
    }

    /// Neither the moment nor `turns_walked` ever goes back. The counters show `counted`.
    pub(super) fn draw(&mut self, moment: &Moment, turns_walked: usize, counted: &State) {
        let Self { subject, layout, canvas, scenery, .. } = self;
        canvas.bitmap.pixels.copy_from_slice(&self.ground.pixels);
        match &mut self.view {
            View::Close { mist, route } => {
                scenery.draw_props(canvas, moment);
                mist.draw(canvas, layout, moment.mist_turns());
                if let Some(route) = route {
                    route.draw(canvas, layout, turns_walked);
                }
            }
            View::Far { overview, fixtures, route } => {
                canvas.lay(&overview.at_turn(moment.nearest().ghost_turns()), layout.corner);
                canvas.lay(fixtures, (0, 0));
                if let Some(route) = route {
                    canvas.lay(route.layer(subject.game, overview, turns_walked), layout.corner);
                }
                scenery.draw_props(canvas, moment);
            }
        }
        scenery.tag_exits(canvas, moment);
        self.actors.draw(canvas, moment);
        caption::draw(canvas, layout, subject, counted);
    }
}

/// The night, and the frame that the board lies in.
fn backdrop(layout: &Layout) -> Canvas {
    let mut canvas = Canvas::clear(layout.width, layout.height);
    canvas.bitmap.pixels.fill(colours::opaque(colours::NIGHT));
    let size = (layout.board.width as f32, layout.board.height as f32);
    let (left, top) = layout.point((0.0, 0.0));
    let frame = Mark::rectangle((left + size.0 / 2.0, top + size.1 / 2.0), size, 0.0);
    canvas.draw(frame.grown((2.0 * layout.unit).round()).tinted(colours::EDGE));
    canvas
}

fn draw_tiles(canvas: &mut Canvas, level: &Level, layout: &Layout) {
    for cell in level.size().cells() {
        let tile = Art::ground(level.terrain(cell), cell);
        canvas.draw(Mark::new(tile, layout.middle(cell), layout.cell()));
    }
}
