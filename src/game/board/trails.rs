//! Routes drawn on a board.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::marks::Marks;
use super::middle;
use super::view::View;
use crate::level::Cell;
use crate::picture::colours::Tint;
use crate::picture::{Depth, Mark, RouteStyle};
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
    pub(super) style: RouteStyle,
}

impl Trail {
    fn new(cells: Cells, part: RangeInclusive<usize>, colour: Color) -> Self {
        Self {
            cells,
            part,
            style: RouteStyle { colour: colour.colour(), bold: false, dashed: false, lane: 0.0 },
        }
    }

    /// Where the player is after each of these turns.
    pub(crate) fn of_player(
        game: &Arc<Playthrough>,
        turns: RangeInclusive<usize>,
        colour: Color,
    ) -> Self {
        Self::new(Cells::Player(game.clone()), turns, colour)
    }

    /// There must be at least one cell.
    pub(crate) fn through(cells: &Arc<[Cell]>, colour: Color) -> Self {
        Self::new(Cells::Listed(cells.clone()), 0..=cells.len() - 1, colour)
    }

    pub(crate) fn bold(mut self) -> Self {
        self.style.bold = true;
        self
    }

    pub(crate) fn dashed(mut self) -> Self {
        self.style.dashed = true;
        self
    }

    /// Shifts it to be the one at `index` of `count` trails side by side.
    pub(crate) fn in_lane(mut self, index: usize, count: usize) -> Self {
        let spacing = (0.6 / count as f32).min(0.18);
        self.style.lane = spacing * (index as f32 - (count - 1) as f32 / 2.0);
        self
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
                    for mark in trail.style.marks(from, to, view.scale()) {
                        marks.add(if mark.depth == Depth::Trail {
                            Mark { lift, ..mark }
                        } else {
                            mark
                        });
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
