//! An entity for each cell that is seen close up.

use bevy::prelude::*;

use super::view::View;
use super::{Board, local, middle};
use crate::game::ui::Textures;
use crate::level::{Cell, Terrain};
use crate::picture::{Depth, TerrainLook};

#[derive(Component)]
pub(crate) struct Tile(pub(crate) Cell);

/// The cells of a board that have a [`Tile`] now.
#[derive(Component, Default)]
pub(super) struct Tiles(URect);

fn within(cells: URect, cell: Cell) -> bool {
    let at = UVec2::new(cell.x.into(), cell.y.into());
    (at.cmpge(cells.min) & at.cmplt(cells.max)).all()
}

pub(super) fn keep_visible_tiles(
    mut commands: Commands,
    mut boards: Query<(Entity, &Board, &View, &mut Tiles)>,
    tiles: Query<(Entity, &Tile, &ChildOf)>,
    textures: Res<Textures>,
) {
    for (root, board, view, mut spawned) in &mut boards {
        let wanted = view.tiled();
        let had = std::mem::replace(&mut spawned.0, wanted);
        if had == wanted {
            continue;
        }
        // Tiles that have left the view move to the cells that have entered it.
        let mut spare = tiles
            .iter()
            .filter(|&(_, tile, parent)| parent.parent() == root && !within(wanted, tile.0))
            .map(|(entity, ..)| entity);
        for cell in view.tiled_cells().filter(|&cell| !within(had, cell)) {
            let art = TerrainLook::of(board.level.terrain(cell)).ground(cell);
            let entity = spare.next().unwrap_or_else(|| commands.spawn(ChildOf(root)).id());
            commands.entity(entity).insert((
                Tile(cell),
                Sprite { image: textures.get(art), custom_size: Some(Vec2::ONE), ..default() },
                Transform::from_translation(local(middle(cell), Depth::Ground.height(Some(art)))),
            ));
        }
        for entity in spare {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn light_tiles(boards: Query<&Board>, mut tiles: Query<(&Tile, &ChildOf, &mut Sprite)>) {
    for (tile, parent, sprite) in &mut tiles {
        let Ok(board) = boards.get(parent.parent()) else { continue };
        let light = match board.level.terrain(tile.0) {
            Terrain::Floor | Terrain::Wall | Terrain::Key(_) | Terrain::Door(_) => board.light,
            Terrain::Danger | Terrain::Death | Terrain::Ward => Color::WHITE,
        };
        sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(light);
    }
}
