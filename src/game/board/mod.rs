//! A board is a root entity that shows one moment of one level. Several can exist at once.
//!
//! Its children are measured in cells, and its own transform places them in the window.

mod actors;
mod far;
mod marks;
mod scenery;
mod tiles;
mod trails;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

#[cfg(test)]
pub(super) use actors::{Ghost, Player};
pub(super) use marks::{Layer, Mark, Marks, middle};
#[cfg(test)]
pub(super) use tiles::Tile;
pub(super) use trails::{Trail, Trails};
pub(super) use view::{View, ViewAction, window_rect};

use super::Phase;
use crate::level::Level;
use crate::picture::Moment;
use crate::rules::State;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(view::change_view)
        .add_observer(actors::spawn_actors)
        .add_systems(Update, view::place_boards.in_set(Phase::Frame))
        .add_systems(
            Update,
            (
                tiles::keep_visible_tiles,
                (actors::keep_nearby_haunts, actors::pose_actors).chain(),
                (
                    far::paint_far_view,
                    trails::draw_trails,
                    scenery::draw_scenery,
                    marks::show_marks,
                )
                    .chain(),
            )
                .in_set(Phase::Draw),
        );
}

#[derive(Component)]
#[require(Transform, Visibility, Marks, Trails, tiles::Tiles, far::FarView, Name::new("Board"))]
pub(super) struct Board {
    pub(super) level: Arc<Level>,
    pub(super) moment: Moment,
    /// How far the player leans towards a cell that they bumped into, in cells.
    pub(super) bump: Vec2,
    /// Shows the ground only: no characters and no mist.
    pub(super) bare: bool,
}

impl Board {
    pub(super) fn new(level: Arc<Level>) -> Self {
        Self { moment: Moment::still(State::start(&level)), level, bump: Vec2::ZERO, bare: false }
    }
}

/// Makes the one board with the marker `M` show a level, or removes it. A new version of a level
/// gets new entities, and keeps the zoom if its size is the same.
pub(super) fn keep_board<M: Component + Default>(
    commands: &mut Commands,
    old: Option<(Entity, &Board, &View)>,
    level: Option<&Arc<Level>>,
) {
    if old.map(|(_, board, _)| Arc::as_ptr(&board.level)) == level.map(Arc::as_ptr) {
        return;
    }
    old.inspect(|&(entity, ..)| commands.entity(entity).despawn());
    if let Some(level) = level {
        let kept = old.filter(|(_, board, _)| board.level.size() == level.size());
        let view = kept.map_or_else(|| View::new(level.size()), |(.., view)| view.clone());
        commands.spawn((M::default(), Board::new(level.clone()), view));
    }
}

/// A point of a board as a translation of one of its children.
pub(super) fn local(at: Vec2, depth: f32) -> Vec3 {
    Vec3::new(at.x, -at.y, depth)
}
