//! A replay as a GIF, in which each frame holds only what has changed.

use gif::{AnyExtension, Encoder, EncodingError, Extension, Frame, Repeat};

use super::layout::Layout;
use super::quantise::{Histogram, Palette};
use super::scene::Scene;
use super::screen::Screen;
use super::timeline::{self, Instant};
use super::{Subject, actors};
use crate::picture::{Bitmap, Moment};

/// The palette is chosen from about this many frames.
const SAMPLED_FRAMES: usize = 12;

pub(crate) fn gif(subject: &Subject) -> Result<Vec<u8>, EncodingError> {
    let layout = Layout::new(subject.level.size(), subject.width);
    let figures = actors::count(subject.level, &layout);
    let instants = timeline::instants(subject.game.turns(), figures, &layout);
    let palette = palette(subject, layout, &instants);
    let (width, height) = (layout.width as u16, layout.height as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, palette.colours.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let comment: Vec<_> = subject.metadata().map(|(key, text)| format!("{key}: {text}")).collect();
    let kind = AnyExtension(Extension::Comment as u8);
    encoder.write_raw_extension(kind, &[comment.join("\n").as_bytes()])?;

    let mut scene = Scene::new(subject, layout);
    let mut screen = Screen::new(palette, &layout);
    for instant in &instants {
        let changes = screen.update(draw(&mut scene, subject, instant));
        encoder.write_frame(&Frame { delay: instant.shown_for, ..changes })?;
    }
    encoder.into_inner()
}

fn draw<'a>(scene: &'a mut Scene, subject: &Subject, instant: &Instant) -> &'a Bitmap {
    let moment = Moment::at(subject.game, instant.turn, instant.rest);
    let state = moment.nearest();
    scene.draw(&moment, state.score().turns as usize, state);
    scene.bitmap()
}

fn palette(subject: &Subject, layout: Layout, instants: &[Instant]) -> Palette {
    let (mut scene, mut histogram) = (Scene::new(subject, layout), Histogram::new());
    let samples = instants.iter().step_by(instants.len().div_ceil(SAMPLED_FRAMES));
    for instant in samples.chain(instants.last()) {
        histogram.count(draw(&mut scene, subject, instant));
    }
    histogram.palette()
}
