//! The colours of a moonlit forest.

use bevy::prelude::Color;

pub(crate) const NIGHT: Color = Color::srgb_u8(6, 12, 22);
pub(crate) const PANEL: Color = Color::srgb_u8(10, 19, 33);
pub(crate) const RAISED: Color = Color::srgb_u8(22, 36, 56);
pub(crate) const EDGE: Color = Color::srgb_u8(44, 64, 90);
pub(crate) const TEXT: Color = Color::srgb_u8(228, 236, 247);
pub(crate) const MUTED: Color = Color::srgb_u8(152, 171, 196);
/// The player, the exit and success.
pub(crate) const GOLD: Color = Color::srgb_u8(255, 200, 87);
/// The solver and its help.
pub(crate) const MOON: Color = Color::srgb_u8(125, 226, 255);
pub(crate) const MIST: Color = Color::srgb_u8(217, 203, 255);
/// Damage, losses and errors.
pub(crate) const THORN: Color = Color::srgb_u8(255, 112, 130);
pub(crate) const PATROL: Color = Color::srgb_u8(134, 176, 255);
/// Routes that are drawn together take these in turn.
pub(crate) const ROUTES: [Color; 5] = [
    MOON,
    Color::srgb_u8(255, 160, 214),
    Color::srgb_u8(176, 238, 120),
    Color::srgb_u8(255, 168, 104),
    Color::srgb_u8(190, 160, 255),
];
