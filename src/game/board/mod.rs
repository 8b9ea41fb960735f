//! A board is a root entity that shows one moment of one level. Several can exist at once.
//!
//! Its children are measured in cells, and its own transform places them in the window.

mod area;
mod contents;
mod far;
mod marks;
mod pieces;
mod pointer;
#[cfg(test)]
mod tests;
mod tiles;
mod trails;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use area::{DragUse, board_area, board_under};
pub(crate) use contents::contents;
pub(crate) use marks::Marks;
pub(crate) use pointer::{BoardInput, Pointing};
pub(crate) use trails::{Trail, Trails};
pub(crate) use view::{View, window_rect};
#[cfg(test)]
pub(crate) use {
    pieces::{Door, Exit, Ghost, Key, Mist, Player},
    tiles::Tile,
};

use crate::game::base::Phase;
use crate::level::{Cell, Level};
use crate::picture::{Moment, centre};
use crate::rules::State;

pub(super) fn plugin(app: &mut App) {
    let draw = (
        tiles::keep_visible_tiles,
        tiles::light_tiles,
        pieces::show_scene,
        far::paint_far_view,
        trails::draw_trails,
        marks::show_marks,
    );
    app.add_plugins((pointer::plugin, view::plugin))
        .add_observer(pieces::add_cast)
        .add_systems(Update, draw.chain().in_set(Phase::DrawBoards));
}

#[derive(Component)]
#[require(
    Transform,
    Visibility,
    Marks,
    Trails,
    tiles::Tiles,
    pieces::Pieces,
    far::FarView,
    Name::new("Board")
)]
pub(crate) struct Board {
    pub(crate) level: Arc<Level>,
    pub(crate) moment: Moment,
    /// How far the player leans towards a cell that they bumped into, in cells.
    pub(crate) bump: Vec2,
    /// Shows the ground only: no characters and no mist.
    pub(crate) bare: bool,
    /// It falls on floor and walls. All that can help or harm keeps its own colour.
    pub(crate) light: Color,
}

impl Board {
    pub(crate) fn new(level: Arc<Level>) -> Self {
        let moment = Moment::still(State::start(&level));
        Self { moment, level, bump: Vec2::ZERO, bare: false, light: Color::WHITE }
    }
}

/// Makes the `old` board show a level, or spawns one with the `bundle`. A new version of a level
/// gets new entities, and keeps the zoom if its size is the same.
pub(crate) fn keep_board(
    commands: &mut Commands,
    old: Option<(Entity, &Board, &View)>,
    level: &Arc<Level>,
    bundle: impl Bundle,
) {
    let mut view = View::new(level.size());
    if let Some((entity, board, old_view)) = old {
        if Arc::ptr_eq(&board.level, level) {
            return;
        }
        if board.level.size() == level.size() {
            view = old_view.clone();
        }
        commands.entity(entity).despawn();
    }
    commands.spawn((bundle, Board::new(level.clone()), view));
}

pub(crate) fn middle(cell: Cell) -> Vec2 {
    centre(cell).into()
}

/// A point of a board as a translation of one of its children.
pub(crate) fn local(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, -at.y, height)
}
