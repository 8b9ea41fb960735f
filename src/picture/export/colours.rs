//! The colours of the window, for pictures.

pub(super) type Colour = [u8; 3];

pub(super) const WHITE: Colour = [255, 255, 255];
pub(super) const NIGHT: Colour = [6, 12, 22];
pub(super) const RAISED: Colour = [22, 36, 56];
pub(super) const EDGE: Colour = [44, 64, 90];
pub(super) const TEXT: Colour = [228, 236, 247];
pub(super) const MUTED: Colour = [152, 171, 196];
pub(super) const GOLD: Colour = [255, 200, 87];
pub(super) const MOON: Colour = [125, 226, 255];
pub(super) const MIST: Colour = [217, 203, 255];
pub(super) const THORN: Colour = [255, 112, 130];
pub(super) const PATROL: Colour = [134, 176, 255];

/// The colours of flat areas, lines and words, which a GIF keeps exactly.
pub(super) const FLAT: [Colour; 10] =
    [NIGHT, RAISED, EDGE, TEXT, MUTED, GOLD, MOON, MIST, THORN, PATROL];

pub(super) const fn opaque([red, green, blue]: Colour) -> [u8; 4] {
    [red, green, blue, 255]
}

pub(super) fn mix(from: Colour, to: Colour, part: f32) -> Colour {
    std::array::from_fn(|c| (f32::from(from[c]) * (1.0 - part) + f32::from(to[c]) * part) as u8)
}
