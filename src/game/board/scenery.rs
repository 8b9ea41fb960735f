//! What every board shows beside its tiles and characters: props, mist, patrol routes and effects.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Board, Layer, Mark, Marks, View, middle};
use crate::game::theme::palette;
use crate::game::wake::Clock;
use crate::level::{Cell, Terrain};
use crate::picture::{Art, countdown, scatter};
use crate::rules::Outcome;

/// With more exits than this, the far view shows them only as gold cells.
const MOST_FAR_EXITS: usize = 16;

pub(super) fn draw_scenery(mut boards: Query<(&Board, &View, &mut Marks)>, clock: Res<Clock>) {
    for (board, view, mut marks) in &mut boards {
        let mut scenery = Scenery { board, view, marks: &mut marks, time: clock.ambient };
        scenery.frame();
        for cell in view.tiled_cells() {
            scenery.props(cell);
        }
        if board.bare {
            continue;
        }
        view.tiled_cells().for_each(|cell| scenery.mist(cell));
        if !view.is_close() && board.level.exits().len() <= MOST_FAR_EXITS {
            board.level.exits().iter().for_each(|&exit| scenery.exit(exit));
        }
        scenery.patrol_routes();
        scenery.effects();
    }
}

struct Scenery<'a> {
    board: &'a Board,
    view: &'a View,
    marks: &'a mut Marks,
    time: f32,
}

impl Scenery<'_> {
    /// Four thin sides, as one rectangle behind the board would paint all of it twice.
    fn frame(&mut self) {
        let width = 2.0 / self.view.scale();
        let Rect { min, max } = self.view.visible().inflate(width);
        for side in [
            Rect::new(min.x, min.y, max.x, min.y + width),
            Rect::new(min.x, max.y - width, max.x, max.y),
            Rect::new(min.x, min.y, min.x + width, max.y),
            Rect::new(max.x - width, min.y, max.x, max.y),
        ] {
            self.marks.add(Mark::rectangle(Layer::Frame, side).tinted(palette::EDGE));
        }
    }

    fn props(&mut self, cell: Cell) {
        let Board { level, moment, .. } = self.board;
        let (at, terrain) = (middle(cell), level.terrain(cell));
        if cell == level.start() {
            self.marks.add(Mark::new(Art::Start, Layer::Prop, at));
        }
        match (terrain, Art::prop(terrain)) {
            (Terrain::Key(key), Some(art)) => {
                let taken = moment.holds(key);
                let rise = 0.03 * (self.time * 2.0 + at.x).sin() + 0.6 * taken;
                self.marks.add(Mark::new(art, Layer::Prop, at - Vec2::Y * rise).faded(1.0 - taken));
            }
            (Terrain::Door(key), Some(art)) => {
                let open = moment.holds(key);
                self.marks.add(Mark::new(Art::DoorOpen, Layer::Prop, at).faded(open));
                let gate = Mark::new(art, Layer::Prop, at).faded(1.0 - open);
                self.marks.add(Mark { size: Vec2::new(1.0 - open, 1.0), ..gate });
            }
            _ => {}
        }
        if level.is_exit(cell) {
            self.exit(cell);
        }
    }

    fn exit(&mut self, cell: Cell) {
        let Board { level, moment, .. } = self.board;
        let (at, size) = (middle(cell), self.view.at_least(30.0));
        let glow = Mark::new(Art::Glow, Layer::Light, at).scaled(2.0 * size).tinted(palette::GOLD);
        self.marks.add(glow.faded(0.16 + 0.04 * (self.time * 1.8).sin()));
        self.marks.add(Mark::new(Art::Exit, Layer::Prop, at).scaled(size));
        if let Some(arrival) = level.mist_arrival(cell)
            && !self.view.is_one_of_several()
            && moment.nearest().outcome() != Outcome::Escaped
        {
            let left = arrival.saturating_sub(moment.nearest().ghost_turns());
            let (text, colour) = countdown(left);
            let cramped = left > 0 && self.view.is_close() && self.view.scale() < 50.0;
            let (text, colour) =
                (if cramped { left.to_string() } else { text }, palette::of(colour));
            let above = if cell.y == 0 && !self.view.is_close() { -0.8 } else { 0.52 };
            self.marks.tag(at - Vec2::Y * above * size, text, colour);
        }
    }

    fn mist(&mut self, cell: Cell) {
        let Board { level, moment, .. } = self.board;
        let Some(arrival) = level.mist_arrival(cell) else { return };
        let (at, state) = (middle(cell), moment.nearest());
        if arrival == state.ghost_turns() + 1 && state.outcome() == Outcome::Playing {
            self.marks
                .add(Mark::new(Art::MistNext, Layer::Guide, at).tinted(palette::MIST).faded(0.75));
        }
        let grown = (moment.mist_turns() + 1.0 - arrival as f32).clamp(0.0, 1.0);
        let seed = scatter(cell) as f32;
        let swirl = seed + self.time * 0.25 * seed.sin();
        let puff = Mark::new(Art::Mist, Layer::Mist, at).turned(swirl % TAU);
        self.marks.add(puff.scaled(0.7 + 0.8 * grown).faded(0.3 * grown));
    }

    fn patrol_routes(&mut self) {
        let Board { level, moment, .. } = self.board;
        let (visible, width) = (self.view.visible(), 0.045 * self.view.at_least(40.0));
        // Hundreds of long routes would cost more than they show.
        let mut budget = 0..2000;
        for patrol in level.patrols() {
            let corners = patrol.waypoints().iter().map(|&cell| middle(cell));
            let mut legs: Vec<Rect> = Vec::new();
            for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                let leg = Rect::from_corners(from, to).inflate(width / 2.0).intersect(visible);
                if !leg.is_empty() && !legs.contains(&leg) && budget.next().is_some() {
                    legs.push(leg);
                    self.marks.add(
                        Mark::rectangle(Layer::Light, leg).tinted(palette::PATROL).faded(0.45),
                    );
                    self.marks.add(
                        Mark::new(Art::Dot, Layer::Light, to)
                            .scaled(width * 3.2)
                            .tinted(palette::PATROL),
                    );
                }
            }
            let turn = moment.nearest().ghost_turns();
            let (here, next) = (middle(patrol.position(turn)), middle(patrol.position(turn + 1)));
            if here != next && self.view.is_close() && moment.progress >= 1.0 {
                let heading = Mark::new(Art::Arrow, Layer::Guide, here.lerp(next, 0.66))
                    .turned((next - here).to_angle());
                self.marks.add(heading.scaled(0.26).tinted(palette::PATROL));
            }
        }
        for (stalker, &at) in level.stalkers().iter().zip(moment.after.stalkers()) {
            if stalker.speed > 1 && self.view.is_close() && moment.progress >= 1.0 {
                self.marks.tag(
                    middle(at) + Vec2::new(0.3, 0.36),
                    format!("×{}", stalker.speed),
                    palette::THORN,
                );
            }
        }
    }

    fn effects(&mut self) {
        let moment = &self.board.moment;
        let (at, size) = (Vec2::from(moment.player().at), self.view.at_least(30.0));
        let glow =
            |layer, colour| Mark::new(Art::Glow, layer, at).scaled(2.4 * size).tinted(colour);
        let ending = moment.ending();
        self.marks.add(glow(Layer::Light, palette::GOLD).faded(0.2 * (1.0 - ending)));
        self.marks.add(glow(Layer::Guide, palette::THORN).faded(0.8 * moment.hurt()));
        if moment.hurt() > 0.05 {
            self.marks.tag(
                at - Vec2::Y * (0.6 + moment.rest * 0.7) * size,
                "1 damage",
                palette::THORN,
            );
        }
        if moment.gain() > 0.0 {
            self.sparks(at, size * (0.4 + moment.rest), moment.gain(), palette::TEXT);
        }
        let fading = (ending * PI).sin().max(0.0) * (1.0 - ending).ceil();
        let ring = Mark::new(Art::Ring, Layer::Effect, at);
        match moment.after.outcome() {
            Outcome::Playing => {}
            Outcome::Escaped => {
                self.marks.add(
                    glow(Layer::Effect, palette::GOLD).scaled(1.0 + ending).faded(0.7 * fading),
                );
                self.marks.add(
                    ring.scaled(size * (0.5 + 3.0 * ending))
                        .tinted(palette::GOLD)
                        .faded(fading * (1.0 - ending)),
                );
                self.sparks(at, size * (0.3 + 1.5 * ending.sqrt()), fading, palette::GOLD);
            }
            Outcome::Caught(_) | Outcome::Exhausted => {
                self.marks.add(glow(Layer::Guide, palette::THORN).faded(0.45 * ending));
                self.marks.add(
                    ring.scaled(size * (3.2 - 2.4 * ending)).tinted(palette::THORN).faded(fading),
                );
            }
        }
    }

    fn sparks(&mut self, around: Vec2, radius: f32, opacity: f32, colour: Color) {
        for spark in 0..12_u8 {
            let reach = if spark % 2 == 0 { radius } else { 0.68 * radius };
            let at = around + Vec2::from_angle(f32::from(spark) * TAU / 12.0) * reach;
            let mark =
                Mark::new(Art::Spark, Layer::Effect, at).scaled(0.26 * self.view.at_least(30.0));
            self.marks.add(mark.turned(radius).tinted(colour).faded(opacity));
        }
    }
}
