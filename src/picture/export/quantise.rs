//! One palette for all the frames of a GIF.

use color_quant::NeuQuant;

use crate::picture::Bitmap;
use crate::picture::bitmap::Pixel;
use crate::picture::colours::{self, Colour};

/// The index that leaves a pixel as the frame before had it. It is the last of the palette:
/// twice as many colours look little better, and make the file an eighth larger.
pub(super) const UNCHANGED: u8 = 127;

/// Colours are told apart by the top six bits of each channel.
const BINS: usize = 1 << 18;

fn bin([red, green, blue, _]: Pixel) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

fn middle_of(bin: usize) -> Pixel {
    colours::opaque([12, 6, 0].map(|shift| ((bin >> shift) as u8) << 2 | 2))
}

/// How different two colours look, as a square.
fn contrast(pixel: Pixel, colour: Colour) -> u32 {
    let gap = |c: usize| u32::from(pixel[c].abs_diff(colour[c])).pow(2);
    (3 * gap(0) + 4 * gap(1) + 2 * gap(2)) / 3
}

/// How often each colour has been seen.
pub(super) struct Histogram(Vec<u32>);

impl Histogram {
    pub(super) fn new() -> Self {
        Self(vec![0; BINS])
    }

    pub(super) fn count(&mut self, bitmap: &Bitmap) {
        bitmap.pixels.iter().for_each(|&pixel| self.0[bin(pixel)] += 1);
    }

    pub(super) fn palette(&self) -> Palette {
        // By the square root, or the floor would leave no colours for a face.
        let weighted = |(bin, count): (usize, &u32)| {
            std::iter::repeat_n(middle_of(bin), count.isqrt() as usize)
        };
        let samples: Vec<Pixel> = self.0.iter().enumerate().flat_map(weighted).collect();
        let free = usize::from(UNCHANGED) - colours::FLAT.len();
        let learnt = NeuQuant::new(1, free, samples.as_flattened()).color_map_rgb();
        let mut nearest = vec![UNCHANGED; BINS];
        for (index, colour) in (0..).zip(colours::FLAT) {
            nearest[bin(colours::opaque(colour))] = index;
        }
        Palette { colours: [&colours::FLAT, learnt.as_chunks().0].concat(), nearest }
    }
}

pub(super) struct Palette {
    pub(super) colours: Vec<Colour>,
    /// For each bin, the index of its colour, or `UNCHANGED` until that is first needed.
    nearest: Vec<u8>,
}

impl Palette {
    /// How far an index is from showing a pixel. `UNCHANGED` is furthest of all.
    pub(super) fn error(&self, pixel: Pixel, index: u8) -> u32 {
        self.colours.get(usize::from(index)).map_or(u32::MAX, |&colour| contrast(pixel, colour))
    }

    pub(super) fn index_of(&mut self, pixel: Pixel) -> u8 {
        let bin = bin(pixel);
        if self.nearest[bin] == UNCHANGED {
            let gap = |&index: &u8| contrast(middle_of(bin), self.colours[usize::from(index)]);
            self.nearest[bin] = (0..UNCHANGED).min_by_key(gap).unwrap_or(0);
        }
        self.nearest[bin]
    }
}
