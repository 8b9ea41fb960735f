//! Routes drawn on a board.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::{Layer, Mark, Marks, View, middle};
use crate::game::theme::palette;
use crate::level::Cell;
use crate::picture::{Art, arc_point};
use crate::rules::Playthrough;

/// Shared rather than copied, since a route can be millions of cells long and is named every frame.
#[derive(Clone)]
enum Cells {
    Player(Arc<Playthrough>),
    Listed(Arc<[Cell]>),
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Player(a), Self::Player(b)) => Arc::ptr_eq(a, b),
            (Self::Listed(a), Self::Listed(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Trail {
    cells: Cells,
    part: RangeInclusive<usize>,
    pub(super) colour: Color,
    /// A bold trail is wider, and shows its direction.
    pub(super) bold: bool,
    /// How far it is shifted, in cells, so that trails over the same cells lie side by side.
    lane: f32,
}

impl Trail {
    /// Where the player is after each of these turns.
    pub(crate) fn of_player(
        game: &Arc<Playthrough>,
        turns: RangeInclusive<usize>,
        colour: Color,
    ) -> Self {
        Self { cells: Cells::Player(game.clone()), part: turns, colour, bold: false, lane: 0.0 }
    }

    /// There must be at least one cell.
    pub(crate) fn through(cells: &Arc<[Cell]>, colour: Color) -> Self {
        Self {
            cells: Cells::Listed(cells.clone()),
            part: 0..=cells.len() - 1,
            colour,
            bold: false,
            lane: 0.0,
        }
    }

    pub(crate) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Shifts it to be the one at `index` of `count` trails side by side.
    pub(crate) fn in_lane(self, index: usize, count: usize) -> Self {
        let spacing = (0.6 / count as f32).min(0.18);
        Self { lane: spacing * (index as f32 - (count - 1) as f32 / 2.0), ..self }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.part.clone().map(|index| match &self.cells {
            Cells::Player(game) => game.states()[index].player(),
            Cells::Listed(cells) => cells[index],
        })
    }
}

/// The trails that features want this frame, from the bottom up.
#[derive(Component, Default)]
pub(crate) struct Trails {
    pub(super) wanted: Vec<Trail>,
    /// What the last frame showed.
    #[cfg(test)]
    pub(crate) shown: Vec<Trail>,
}

impl Trails {
    pub(crate) fn add(&mut self, trail: Trail) {
        self.wanted.push(trail);
    }
}

pub(super) fn draw_trails(mut boards: Query<(&View, &mut Trails, &mut Marks)>) {
    for (view, mut trails, mut marks) in &mut boards {
        let wanted = std::mem::take(&mut trails.wanted);
        let visible = view.visible().inflate(2.0);
        for (order, trail) in wanted.iter().enumerate().filter(|_| view.is_close()) {
            let lift = order as f32 / wanted.len() as f32;
            let mut drawn = HashSet::new();
            for (from, to) in trail.cells().zip(trail.cells().skip(1)) {
                if visible.contains(middle(to)) && drawn.insert((from, to)) {
                    for mark in move_marks(trail, from, to) {
                        let edge =
                            Mark { layer: Layer::TrailEdge, size: mark.size + 0.045, ..mark };
                        marks.add(edge.tinted(palette::NIGHT));
                        marks.add(Mark { lift, ..mark }.tinted(trail.colour));
                    }
                }
            }
        }
        #[cfg(test)]
        {
            trails.shown = wanted;
        }
    }
}

/// A ring for a wait, a line for a step and a dotted arc for a jump.
fn move_marks(trail: &Trail, from: Cell, to: Cell) -> Vec<Mark> {
    let [start, end] = [from, to].map(|cell| middle(cell) + trail.lane);
    let width = if trail.bold { 0.065 } else { 0.035 };
    let dot = |at, size| Mark::new(Art::Dot, Layer::Trail, at).scaled(size);
    match from.distance(to) {
        0 => vec![Mark::new(Art::Ring, Layer::Trail, end).scaled(0.42)],
        1 => {
            let arrow = Mark::new(Art::Arrow, Layer::Trail, start.lerp(end, 0.62))
                .turned((end - start).to_angle());
            let line = [Mark::line(Layer::Trail, start, end, width), dot(end, width * 1.9)];
            line.into_iter().chain(trail.bold.then_some(arrow.scaled(0.27))).collect()
        }
        _ => {
            let on_arc =
                |step: u8| arc_point(start.into(), end.into(), f32::from(step) / 12.0).into();
            (1..12)
                .map(|step| dot(on_arc(step), width * 1.5))
                .chain([dot(end, width * 3.0)])
                .collect()
        }
    }
}
