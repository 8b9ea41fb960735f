//! The pictures' colours as the engine takes them, and a few that only the window has.

use bevy::color::{Color, ColorToPacked};

use crate::picture::Scenery;
use crate::picture::colours::{self, Colour, Tint};

impl Tint for Color {
    fn colour(self) -> Colour {
        self.to_srgba().to_u8_array_no_alpha()
    }
}

pub(crate) const fn of([red, green, blue]: Colour) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// What a chapter's ground and trees are multiplied by. It can brighten them.
pub(crate) fn light_of(scenery: &Scenery) -> Color {
    let [red, green, blue] = scenery.light;
    Color::linear_rgb(red, green, blue)
}

pub(crate) const NIGHT: Color = of(colours::NIGHT);
pub(crate) const PANEL: Color = Color::srgb_u8(10, 19, 33);
pub(crate) const RAISED: Color = of(colours::RAISED);
pub(crate) const EDGE: Color = of(colours::EDGE);
pub(crate) const TEXT: Color = of(colours::TEXT);
pub(crate) const MUTED: Color = of(colours::MUTED);
pub(crate) const GOLD: Color = of(colours::GOLD);
pub(crate) const MOON: Color = of(colours::MOON);
pub(crate) const MIST: Color = of(colours::MIST);
pub(crate) const THORN: Color = of(colours::THORN);
pub(crate) const PATROL: Color = of(colours::PATROL);
/// Routes that are drawn together take these in turn.
pub(crate) const ROUTES: [Color; 5] = [
    MOON,
    Color::srgb_u8(255, 160, 214),
    Color::srgb_u8(176, 238, 120),
    Color::srgb_u8(255, 168, 104),
    Color::srgb_u8(190, 160, 255),
];
