//! Draws the art and plain shapes onto a bitmap, at any place, size, angle and tint.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::picture::bitmap::{Pixel, over};
use crate::picture::colours::{self, Colour};
use crate::picture::{Art, Bitmap, Mark};

/// In pixels from the top left corner.
pub(super) type Point = (f32, f32);

/// The side of every drawing of a cell, a character or a mark, in its file.
const ART_SIDE: f32 = 128.0;

#[derive(Clone, Copy)]
enum Shape {
    Drawing(Art),
    Rectangle { corner_radius: f32 },
}

/// One thing to draw, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    shape: Shape,
    middle: Point,
    size: (f32, f32),
    /// Clockwise, in radians.
    angle: f32,
    mirrored: bool,
    tint: Colour,
    opacity: f32,
}

impl Stamp {
    pub(super) fn new(art: Art, middle: Point, side: f32) -> Self {
        Self { shape: Shape::Drawing(art), ..Self::rectangle(middle, (side, side), 0.0) }
    }

    pub(super) fn rectangle(middle: Point, size: (f32, f32), corner_radius: f32) -> Self {
        let (shape, tint) = (Shape::Rectangle { corner_radius }, colours::WHITE);
        Self { shape, middle, size, angle: 0.0, mirrored: false, tint, opacity: 1.0 }
    }

    /// A mark of the board, whose middle is at this pixel and whose cells are this many pixels wide.
    pub(super) fn of(mark: &Mark, middle: Point, cell: f32) -> Self {
        /// The window blends light, and a bitmap its encoded values, which makes thin things dimmer.
        const GAMMA: f32 = 0.6;

        let Mark { art, size, angle, mirrored, tint, opacity, .. } = *mark;
        let shape = art.map_or(Shape::Rectangle { corner_radius: 0.0 }, Shape::Drawing);
        let (size, opacity) = ((size.0 * cell, size.1 * cell), opacity.powf(GAMMA));
        Self { shape, middle, size, angle, mirrored, tint, opacity }
    }

    /// Larger by this many pixels on every side.
    pub(super) fn grown(self, by: f32) -> Self {
        let shape = match self.shape {
            Shape::Rectangle { corner_radius: radius } => {
                Shape::Rectangle { corner_radius: radius + by }
            }
            drawing @ Shape::Drawing(_) => drawing,
        };
        Self { shape, size: (self.size.0 + 2.0 * by, self.size.1 + 2.0 * by), ..self }
    }

    pub(super) fn tinted(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    /// `shade` gives the premultiplied colour at a point, measured from the middle before turning.
    fn paint(&self, bitmap: &mut Bitmap, shade: impl Fn(Point) -> Pixel) {
        let (sin, cos) = self.angle.sin_cos();
        let (width, height) = self.size;
        let columns = span(self.middle.0, width * cos.abs() + height * sin.abs(), bitmap.width);
        let rows = span(self.middle.1, width * sin.abs() + height * cos.abs(), bitmap.height);
        let tint = colours::opaque(self.tint)
            .map(|c| (f32::from(c) / 255.0 * self.opacity * 65536.0) as u32);
        for y in rows {
            let dy = y as f32 + 0.5 - self.middle.1;
            for x in columns.clone() {
                let dx = x as f32 + 0.5 - self.middle.0;
                let colour = shade((dx * cos + dy * sin, dy * cos - dx * sin));
                if colour[3] > 0 {
                    let tinted = |c: usize| ((u32::from(colour[c]) * tint[c] + 32768) >> 16) as u8;
                    let top = [tinted(0), tinted(1), tinted(2), tinted(3)];
                    let bottom = &mut bitmap.pixels[y * bitmap.width + x];
                    *bottom = over(top, *bottom);
                }
            }
        }
    }
}

/// The pixels along one axis that something of this length may touch.
fn span(middle: f32, length: f32, end: usize) -> Range<usize> {
    let reach = length / 2.0 + 1.0;
    (middle - reach) as usize..((middle + reach).ceil() as usize).min(end)
}

/// The blend of the four pixels around a point.
fn sample(sprite: &Bitmap, (x, y): Point) -> Pixel {
    // In 256ths of a pixel, from the middle of the first.
    let (x, y) = ((x * 256.0) as i32 - 128, (y * 256.0) as i32 - 128);
    let pixel = |right: i32, down: i32| {
        let (column, row) = (((x >> 8) + right) as usize, ((y >> 8) + down) as usize);
        let inside = column < sprite.width && row < sprite.height;
        if inside { u32::from_le_bytes(sprite.pixels[row * sprite.width + column]) } else { 0 }
    };
    let across = |down| blend(pixel(0, down), pixel(1, down), x as u32 & 255);
    blend(across(0), across(1), y as u32 & 255).to_le_bytes()
}

/// Goes `part` 256ths of the way between two packed pixels, two channels at a time.
fn blend(from: u32, to: u32, part: u32) -> u32 {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let pair = |shift: u32| {
        let (from, to) = ((from >> shift) & ALTERNATE, (to >> shift) & ALTERNATE);
        ((from * (256 - part) + to * part) >> 8) & ALTERNATE
    };
    pair(0) | pair(8) << 8
}

pub(super) struct Canvas {
    pub(super) bitmap: Bitmap,
    /// Each drawing at each side that has been needed.
    sprites: FxHashMap<(Art, u32), Bitmap>,
}

impl Canvas {
    pub(super) fn clear(width: usize, height: usize) -> Self {
        let pixels = vec![[0; 4]; width * height];
        Self { bitmap: Bitmap { width, height, pixels }, sprites: FxHashMap::default() }
    }

    pub(super) fn draw(&mut self, mark: Stamp) {
        let (width, height) = mark.size;
        if mark.opacity <= 0.0 || width.min(height) < 0.1 {
            return;
        }
        match mark.shape {
            Shape::Drawing(art) => {
                let side = width.max(height).ceil();
                let rasterise = || art.bitmap_at(side / ART_SIDE);
                let sprite = &*self.sprites.entry((art, side as u32)).or_insert_with(rasterise);
                let side = sprite.width as f32;
                let across = if mark.mirrored { -side / width } else { side / width };
                let down = side / height;
                mark.paint(&mut self.bitmap, |(x, y)| {
                    sample(sprite, (x * across + side / 2.0, y * down + side / 2.0))
                });
            }
            Shape::Rectangle { corner_radius } => mark.paint(&mut self.bitmap, |(x, y)| {
                let x = x.abs() - width / 2.0 + corner_radius;
                let y = y.abs() - height / 2.0 + corner_radius;
                let past_corner = (x.max(0.0).powi(2) + y.max(0.0).powi(2)).sqrt();
                let outside = past_corner + x.max(y).min(0.0) - corner_radius;
                [(255.0 * (0.5 - outside)) as u8; 4]
            }),
        }
    }

    /// Lays a bitmap that fits over the canvas, with its top left corner on a pixel.
    pub(super) fn lay(&mut self, top: &Bitmap, (left, upper): (usize, usize)) {
        let rows = self.bitmap.pixels.chunks_mut(self.bitmap.width).skip(upper);
        for (row, top_row) in rows.zip(top.pixels.chunks(top.width)) {
            for (bottom, &top) in row[left..].iter_mut().zip(top_row) {
                match top[3] {
                    0 => {}
                    255 => *bottom = top,
                    _ => *bottom = over(top, *bottom),
                }
            }
        }
    }
}
