//! Play, pause and step buttons beside a timeline, for Watch and the lab.

use bevy::prelude::*;
use indicatif::HumanCount;

use crate::game::replay::{Speed, WatchAction};
use crate::game::theme::palette::{EDGE, MOON, MUTED, RAISED, TEXT};
use crate::game::theme::{Element, Form, Role};
use crate::picture::Art;

/// A picture on the timeline.
pub(super) struct Milestone {
    pub(super) at: usize,
    pub(super) art: Art,
    pub(super) colour: Color,
    pub(super) side: f32,
}

pub(super) struct Transport {
    pub(super) playing: bool,
    pub(super) speed: Speed,
    pub(super) position: f64,
    pub(super) length: usize,
    /// The position in words, such as "Turn 3".
    pub(super) reading: String,
    pub(super) milestones: Vec<Milestone>,
}

impl Transport {
    pub(super) fn element(&self, form: &Form) -> Element {
        let button = |art, action: WatchAction| {
            let icon = Element::icon(art, 17.0).ink(TEXT);
            Element::row(0.0)
                .centred()
                .sized(34.0, 30.0)
                .rounded(7.0)
                .fill(RAISED)
                .on_click(action)
                .child(icon)
        };
        let length = HumanCount(self.length as u64).to_string();
        // A fixed width, or the timeline would shift under the mouse as the numbers change.
        let width = 60.0 + 17.0 * length.len() as f32;
        let reading = Element::text(format!("{} of {length}", self.reading), 13.5).one_line();
        let speed = format!("{} a second", HumanCount(self.speed.per_second().into()));
        let speed = Element::text(speed, 13.5).ink(MUTED).one_line().rigid();
        Element::row(6.0)
            .padded(4.0, 2.0)
            .children([
                button(Art::StepBack, WatchAction::StepBack),
                button(if self.playing { Art::Pause } else { Art::Play }, WatchAction::PlayOrPause),
                button(Art::StepForward, WatchAction::StepForward),
                self.timeline(),
                reading.rigid().layout(|node| node.width = px(width)),
            ])
            .children((!form.is_narrow()).then(|| speed.layout(|node| node.min_width = px(84))))
    }

    fn timeline(&self) -> Element {
        let along = |at: f64| percent(100.0 * at / self.length.max(1) as f64);
        let placed = |art, colour, at: f64, side: f32| {
            Element::icon(art, side).ink(colour).layout(|node| {
                (node.position_type, node.left, node.margin.left) =
                    (PositionType::Absolute, along(at), px(-side / 2.0));
            })
        };
        let bar = |colour, width| {
            Element::row(0.0).rounded(3.0).fill(colour).layout(|node| {
                (node.position_type, node.width, node.height) =
                    (PositionType::Absolute, width, px(5));
            })
        };
        Element::row(0.0)
            .stretchy()
            .layout(|node| (node.height, node.margin) = (px(30), UiRect::horizontal(px(14))))
            .role(Role::Timeline)
            .children([bar(EDGE, percent(100)), bar(MOON, along(self.position))])
            .children(
                self.milestones.iter().map(|it| placed(it.art, it.colour, it.at as f64, it.side)),
            )
            .child(placed(Art::Dot, TEXT, self.position, 16.0))
    }
}
