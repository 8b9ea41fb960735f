//! Light and sparks around the player: a wound, a key, an escape and a loss.

use std::f32::consts::{PI, TAU};

use super::Scene;
use crate::picture::colours::{self, Colour};
use crate::picture::{Art, Depth, Mark, Tag};
use crate::rules::Outcome;

impl Scene<'_> {
    pub(super) fn add_effects(&mut self) {
        let (moment, figure) = (self.moment, self.view.figure);
        let (at, ending) = (moment.player().at, moment.ending());
        let glow =
            |depth, colour| Mark::new(Art::Glow, depth, at).scaled(2.4 * figure).tinted(colour);
        if self.view.idle.is_some() {
            self.add(glow(Depth::Light, colours::GOLD).faded(0.2 * (1.0 - ending)));
        }
        self.add(glow(Depth::Mist, colours::THORN).faded(0.8 * moment.hurt()));
        if moment.hurt() > 0.05 {
            let above = (at.0, at.1 - (0.6 + moment.rest * 0.7) * figure);
            self.tags.push(Tag::new(above, "1 damage", colours::THORN));
        }
        if moment.gain() > 0.0 {
            self.add_sparks(0.4 + moment.rest, moment.gain(), colours::TEXT);
        }
        let fading = if ending < 1.0 { (ending * PI).sin() } else { 0.0 };
        let ring = |side: f32| Mark::new(Art::Ring, Depth::Effect, at).scaled(side * figure);
        match moment.after.outcome() {
            Outcome::Playing => {}
            Outcome::Escaped => {
                self.add(
                    glow(Depth::Effect, colours::GOLD).scaled(1.0 + ending).faded(0.7 * fading),
                );
                self.add(
                    ring(0.5 + 3.0 * ending).tinted(colours::GOLD).faded(fading * (1.0 - ending)),
                );
                self.add_sparks(0.3 + 1.5 * ending.sqrt(), fading, colours::GOLD);
            }
            Outcome::Caught(_) | Outcome::Exhausted => {
                self.add(glow(Depth::Mist, colours::THORN).faded(0.45 * ending));
                self.add(ring(3.2 - 2.4 * ending).tinted(colours::THORN).faded(fading));
            }
        }
    }

    /// `radius` is in figures.
    fn add_sparks(&mut self, radius: f32, opacity: f32, colour: Colour) {
        let ((x, y), figure) = (self.moment.player().at, self.view.figure);
        for spark in 0..12_u8 {
            let reach = figure * if spark % 2 == 0 { radius } else { 0.68 * radius };
            let (sin, cos) = (f32::from(spark) * TAU / 12.0).sin_cos();
            let mark = Mark::new(Art::Spark, Depth::Effect, (x + reach * cos, y + reach * sin));
            self.add(mark.scaled(0.26 * figure).turned(radius).tinted(colour).faded(opacity));
        }
    }
}
