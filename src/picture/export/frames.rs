//! What a viewer of a GIF sees so far, and the small frame that brings that up to date.

use std::ops::Range;

use gif::{DisposalMethod, Frame};

use super::layout::Layout;
use super::quantise::{Palette, UNCHANGED};
use crate::picture::Bitmap;
use crate::picture::bitmap::Pixel;

/// How much further off than its best colour a pixel may be, if that makes the file smaller.
const TOLERANCE: u32 = 80;

pub(super) struct FrameDiffer {
    palette: Palette,
    /// Each pixel's index, which is `UNCHANGED` before the first frame.
    shown: Vec<u8>,
    /// The last picture, in full colour.
    wanted: Vec<Pixel>,
}

impl FrameDiffer {
    pub(super) fn new(palette: Palette, layout: &Layout) -> Self {
        let pixels = layout.width * layout.height;
        Self { palette, shown: vec![UNCHANGED; pixels], wanted: vec![[0; 4]; pixels] }
    }

    pub(super) fn update(&mut self, bitmap: &Bitmap) -> Frame<'static> {
        let (columns, rows) = self.changed_area(bitmap);
        // The first frame is looked at longest, and is stored only once.
        let tolerance = if self.shown[0] == UNCHANGED { 0 } else { TOLERANCE };
        let mut indices = Vec::with_capacity(columns.len() * rows.len());
        let mut index = UNCHANGED;
        for at in rows.clone().flat_map(|y| columns.clone().map(move |x| y * bitmap.width + x)) {
            let pixel = bitmap.pixels[at];
            if std::mem::replace(&mut self.wanted[at], pixel) == pixel {
                index = UNCHANGED;
            } else {
                let best = self.palette.index_of(pixel);
                // A flat colour stays exact, as any stain would show on it.
                let least = self.palette.error(pixel, best);
                let most = if least == 0 { 0 } else { least + tolerance };
                let will_do = |index| self.palette.error(pixel, index) <= most;
                // Runs of one index compress best.
                if !will_do(index) {
                    index = if will_do(self.shown[at]) { UNCHANGED } else { best };
                }
            }
            if index != UNCHANGED {
                self.shown[at] = index;
            }
            indices.push(index);
        }
        Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: indices.into(),
            ..Frame::default()
        }
    }

    /// The columns and rows that hold every change. A frame cannot be empty.
    fn changed_area(&self, bitmap: &Bitmap) -> (Range<usize>, Range<usize>) {
        let rows = bitmap.pixels.chunks(bitmap.width).zip(self.wanted.chunks(bitmap.width));
        let rows =
            rows.enumerate().filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
                let differs = |&x: &usize| new[x] != old[x];
                let (left, right) = ((0..new.len()).find(differs)?, (0..new.len()).rfind(differs)?);
                Some((left..right + 1, y..y + 1))
            });
        let joined = rows.reduce(|(columns, rows), (more, row)| {
            (columns.start.min(more.start)..columns.end.max(more.end), rows.start..row.end)
        });
        joined.unwrap_or((0..1, 0..1))
    }
}
