//! Pixels in memory.

/// Red, green, blue and alpha, with the colours already multiplied by alpha.
pub(crate) type Pixel = [u8; 4];

/// Rows of pixels, from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitmap {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
}

pub(super) fn over(top: Pixel, bottom: Pixel) -> Pixel {
    let clear = u16::from(255 - top[3]);
    let channel = |c: usize| top[c].saturating_add((u16::from(bottom[c]) * clear / 255) as u8);
    [channel(0), channel(1), channel(2), channel(3)]
}

impl Bitmap {
    /// A copy in which each pixel is the mean of those that it covers.
    pub(crate) fn shrunk(&self, width: usize, height: usize) -> Self {
        let span = |at: usize, from: usize, to: usize| {
            let first = at * from / to;
            first..((at + 1) * from / to).max(first + 1)
        };
        let mean = |index: usize| {
            let columns = span(index % width, self.width, width);
            let rows = span(index / width, self.height, height);
            let count = (columns.len() * rows.len()) as u32;
            let mut sum = [0_u32; 4];
            for pixel in rows.flat_map(|y| &self.pixels[y * self.width..][columns.clone()]) {
                (0..4).for_each(|c| sum[c] += u32::from(pixel[c]));
            }
            sum.map(|total| (total / count) as u8)
        };
        Self { width, height, pixels: (0..width * height).map(mean).collect() }
    }

    /// Draws `top` with its middle on a point, clipped to this bitmap.
    #[cfg(any(test, feature = "game"))]
    pub(super) fn stamp(&mut self, top: &Self, (x, y): (f32, f32)) {
        let corner = |middle: f32, side: usize| (middle - side as f32 / 2.0).round() as isize;
        let (left, upper) = (corner(x, top.width), corner(y, top.height));
        for (index, &pixel) in top.pixels.iter().enumerate() {
            let x = (index % top.width).checked_add_signed(left).filter(|&x| x < self.width);
            let y = (index / top.width).checked_add_signed(upper).filter(|&y| y < self.height);
            if let Some((x, y)) = x.zip(y) {
                let bottom = &mut self.pixels[y * self.width + x];
                *bottom = over(pixel, *bottom);
            }
        }
    }

    /// The bytes with alpha divided out again, as textures want them.
    ///
    /// Clear pixels take the mean colour, or filtering would give light drawings a dark fringe.
    #[cfg(feature = "game")]
    pub(crate) fn straight_bytes(&self) -> Vec<u8> {
        if self.pixels.iter().all(|pixel| pixel[3] == 255) {
            return self.pixels.as_flattened().to_vec();
        }
        let divided = |pixel: [u64; 4], alpha: u8| {
            let colour = |c: usize| (pixel[c] * 255 / pixel[3].max(1)).min(255) as u8;
            [colour(0), colour(1), colour(2), alpha]
        };
        let total = |c: usize| self.pixels.iter().map(|pixel| u64::from(pixel[c])).sum();
        let fringe = divided(std::array::from_fn(total), 0);
        let straight = |&pixel: &Pixel| match pixel[3] {
            0 => fringe,
            alpha => divided(pixel.map(u64::from), alpha),
        };
        self.pixels.iter().flat_map(straight).collect()
    }
}
