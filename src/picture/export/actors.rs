//! The player and the ghosts, and the effects around the player.

use std::f32::consts::{PI, TAU};

use super::canvas::{Canvas, Mark, Point};
use super::layout::Layout;
use super::lettering::Lettering;
use crate::level::{Cell, Haunt, Level, Terrain};
use crate::picture::colours::{self, Colour};
use crate::picture::{Art, HauntTracker, Moment, Pose};
use crate::rules::{Outcome, State};

/// More haunts than this are a crowd. It would hide an overview, where the mist shows it well enough.
const CROWD: usize = 64;
/// A haunt that things stop is found by searching its mist on every turn. With more than this
/// many haunts times cells that takes too long, and each is drawn where its mist began.
const MOST_SEARCHED_CELLS: usize = 4_000_000;

fn haunts_drawn<'a>(level: &'a Level, layout: &Layout) -> &'a [Haunt] {
    if layout.is_close() || level.haunts().len() <= CROWD { level.haunts() } else { &[] }
}

/// How many characters are drawn, with the player.
pub(super) fn count(level: &Level, layout: &Layout) -> usize {
    1 + haunts_drawn(level, layout).len() + level.stalkers().len() + level.patrols().len()
}

pub(super) struct Actors<'a> {
    level: &'a Level,
    layout: Layout,
    tracker: Option<HauntTracker>,
    /// Where each haunt that is drawn comes from and goes to, in the turn that ends in `placed_for`.
    haunts: Vec<[Cell; 2]>,
    placed_for: Option<State>,
    /// For each character, in the order of [`Self::poses`].
    faces_left: Vec<bool>,
}

impl<'a> Actors<'a> {
    pub(super) fn new(level: &'a Level, layout: Layout) -> Self {
        let haunts = haunts_drawn(level, &layout);
        let unhindered = || {
            haunts.iter().all(|haunt| haunt.through_walls)
                && level.cells_of(Terrain::Ward).next().is_none()
        };
        let cheap = haunts.len() * level.size().area() <= MOST_SEARCHED_CELLS || unhindered();
        Self {
            level,
            layout,
            tracker: (cheap && !haunts.is_empty()).then(|| HauntTracker::new(level)),
            haunts: haunts.iter().map(|haunt| [haunt.at; 2]).collect(),
            placed_for: None,
            faces_left: vec![false; count(level, &layout)],
        }
    }

    fn place_haunts(&mut self, moment: &Moment) {
        if let Some(tracker) = &mut self.tracker
            && self.placed_for.replace(moment.after) != Some(moment.after)
        {
            for (index, cells) in self.haunts.iter_mut().enumerate() {
                *cells =
                    [&moment.before, &moment.after].map(|it| tracker.cell(self.level, index, it));
            }
        }
    }

    /// The player first.
    fn poses(&self, moment: &Moment) -> Vec<(Art, Pose)> {
        let level = self.level;
        let player = if moment.has_fallen() { Art::PlayerFallen } else { Art::Player };
        let haunts = (level.haunts().iter().zip(&self.haunts))
            .map(|(&haunt, &[from, to])| (Art::haunt(haunt), moment.ghost(from, to)));
        let stalkers = (level.stalkers().iter().enumerate())
            .map(|(index, &stalker)| (Art::stalker(stalker), moment.stalker(level, index)));
        let patrols =
            (0..level.patrols().len()).map(|index| (Art::Patrol, moment.patrol(level, index)));
        [(player, moment.player())]
            .into_iter()
            .chain(haunts)
            .chain(stalkers)
            .chain(patrols)
            .collect()
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, moment: &Moment) {
        self.place_haunts(moment);
        self.draw_underneath(canvas, moment);
        let (cell, figure) = (self.layout.cell(), self.layout.figure());
        let ghost = if self.haunts.len() > CROWD { cell } else { figure };
        let mut marks = Vec::new();
        for ((art, pose), left) in self.poses(moment).into_iter().zip(&mut self.faces_left) {
            *left = pose.faces_left.unwrap_or(*left);
            let side = if marks.is_empty() { figure } else { ghost };
            let mark = Mark::new(art, self.layout.point(pose.at), side);
            marks.push((pose.at.1, mark.stretched(pose.size).turned(pose.lean).mirrored(*left)));
        }
        let player = &mut marks[0];
        player.1 =
            player.1.tinted(colours::mix(colours::WHITE, colours::THORN, 0.7 * moment.hurt()));
        // Lower rows stand in front, and ghosts before the player unless they would hide them.
        player.0 = if figure > cell { f32::INFINITY } else { f32::NEG_INFINITY };
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, mark) in marks {
            canvas.draw(mark);
        }
        self.tag_fast_stalkers(canvas, moment);
        self.draw_effects(canvas, moment);
    }

    fn tag_fast_stalkers(&self, canvas: &mut Canvas, moment: &Moment) {
        let (layout, cell) = (&self.layout, self.layout.cell());
        let lettering = Lettering::bold(14.0 * layout.unit, colours::THORN);
        for (index, stalker) in self.level.stalkers().iter().enumerate() {
            if stalker.speed > 1 && cell >= layout.figure() {
                let (x, y) = layout.point(moment.stalker(self.level, index).at);
                let text = format!("×{}", stalker.speed);
                lettering.tag(canvas, &text, (x + 0.3 * cell, y + 0.36 * cell));
            }
        }
    }

    /// Which way each patrol goes next, and the glow of a wound or a loss.
    fn draw_underneath(&self, canvas: &mut Canvas, moment: &Moment) {
        let (layout, figure) = (&self.layout, self.layout.figure());
        if moment.rest.is_infinite() && layout.cell() >= figure {
            let turn = moment.after.ghost_turns();
            for patrol in self.level.patrols() {
                let [here, next] = [turn, turn + 1].map(|turn| patrol.position(turn));
                let arrow =
                    Mark::arrow(layout.middle(here), layout.middle(next), 0.66, 0.26 * figure);
                canvas.draw(arrow.tinted(colours::PATROL).faded(f32::from(here != next)));
            }
        }
        let loss = if moment.has_fallen() { 0.7 * moment.ending() } else { 0.0 };
        let glow = Mark::new(Art::Glow, layout.point(moment.player().at), 1.7 * figure);
        canvas.draw(glow.tinted(colours::THORN).faded(loss.max(0.9 * moment.hurt())));
    }

    fn draw_effects(&self, canvas: &mut Canvas, moment: &Moment) {
        let (at, figure) = (self.layout.point(moment.player().at), self.layout.figure());
        if moment.gain() > 0.0 {
            self.sparks(canvas, at, 0.3 + 0.4 * moment.gain(), moment.gain(), colours::TEXT);
        }
        let ending = moment.ending();
        let fading = if ending < 1.0 { (ending * PI).sin() } else { 0.0 };
        let ring = |side: f32| Mark::new(Art::Ring, at, side * figure);
        match moment.after.outcome() {
            Outcome::Playing => {}
            Outcome::Escaped => {
                canvas.draw(
                    ring(0.5 + 3.0 * ending).tinted(colours::GOLD).faded(fading * (1.0 - ending)),
                );
                self.sparks(canvas, at, 0.3 + 1.5 * ending.sqrt(), fading, colours::GOLD);
            }
            Outcome::Caught(_) | Outcome::Exhausted => {
                canvas.draw(ring(3.2 - 2.4 * ending).tinted(colours::THORN).faded(fading));
            }
        }
    }

    /// `radius` is in figures.
    fn sparks(
        &self,
        canvas: &mut Canvas,
        (x, y): Point,
        radius: f32,
        opacity: f32,
        colour: Colour,
    ) {
        let figure = self.layout.figure();
        for spark in 0..12_u8 {
            let reach = figure * if spark % 2 == 0 { radius } else { 0.68 * radius };
            let (sin, cos) = (f32::from(spark) * TAU / 12.0).sin_cos();
            let mark = Mark::new(Art::Spark, (x + reach * cos, y + reach * sin), 0.26 * figure);
            canvas.draw(mark.turned(radius).tinted(colour).faded(opacity));
        }
    }
}
