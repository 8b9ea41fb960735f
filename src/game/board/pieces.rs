//! The characters, keys, doors, exits and mist that can be seen, each as an entity.
//!
//! `picture::Scene` says how they look at the board's moment.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Board;
use super::marks::{Marks, sprite};
use super::view::View;
use crate::game::base::Clock;
use crate::game::ui::Textures;
use crate::game::ui::palette::EDGE;
use crate::level::{Level, Terrain};
use crate::picture::{Cast, Depth, Mark, PieceId, Scene, Viewport};

/// However far out the view is, a character stays this many pixels wide.
const SMALLEST_FIGURE: f32 = 30.0;

#[derive(Component)]
pub(crate) struct Player;

#[derive(Component)]
pub(crate) struct Ghost;

#[derive(Component)]
pub(crate) struct Key;

#[derive(Component)]
pub(crate) struct Door;

#[derive(Component)]
pub(crate) struct Exit;

/// The mist on one cell.
#[derive(Component)]
pub(crate) struct Mist;

/// A board's pieces.
#[derive(Component, Default)]
pub(super) struct Pieces {
    entities: HashMap<PieceId, Entity>,
    /// A bare board has none.
    cast: Option<Cast>,
}

pub(super) fn add_cast(added: On<Add, Board>, mut boards: Query<(&Board, &mut Pieces)>) {
    if let Ok((board, mut pieces)) = boards.get_mut(added.entity) {
        pieces.cast = (!board.bare).then(|| Cast::new(&board.level));
    }
}

fn identify(entity: &mut EntityCommands, id: PieceId, level: &Level) {
    match id {
        PieceId::Player => entity.insert((Player, Name::new("player"))),
        PieceId::Ghost(number) => entity.insert((Ghost, Name::new(format!("ghost {number}")))),
        PieceId::Exit(_) => entity.insert((Exit, Name::new("exit"))),
        PieceId::Mist(_) => entity.insert((Mist, Name::new("mist"))),
        PieceId::Prop(cell) => {
            let terrain = level.terrain(cell);
            entity
                .insert(Name::new(terrain.name()))
                .insert_if(Key, || matches!(terrain, Terrain::Key(_)))
                .insert_if(Door, || matches!(terrain, Terrain::Door(_)))
        }
    };
}

fn describe<'a>(board: &'a Board, view: &View, cast: Option<&mut Cast>, seconds: f32) -> Scene<'a> {
    let viewport = Viewport {
        cell_pixels: view.scale(),
        figure: view.at_least(SMALLEST_FIGURE),
        is_close: view.is_close(),
        visible: (view.visible().min.into(), view.visible().max.into()),
        tags_exits: !view.is_one_of_several(),
        idle: Some(seconds),
    };
    let mut scene = Scene::new(&board.level, &board.moment, viewport);
    for cell in view.tiled_cells() {
        scene.add_props(cell);
        if !board.bare {
            scene.add_mist(cell);
        }
    }
    if let Some(cast) = cast {
        scene.add_cast(cast);
    }
    scene
}

/// Four thin sides, as one rectangle behind the board would paint all of it twice.
fn frame(view: &View) -> [Mark; 4] {
    let width = 2.0 / view.scale();
    let Rect { min, max } = view.visible().inflate(width / 2.0);
    let corners = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)];
    std::array::from_fn(|side| {
        Mark::line(Depth::Frame, corners[side], corners[(side + 1) % 4], width).tinted(EDGE)
    })
}

pub(super) fn show_scene(
    mut commands: Commands,
    mut boards: Query<(Entity, &Board, &View, &mut Pieces, &mut Marks)>,
    mut sprites: Query<(&mut Sprite, &mut Transform, &mut Visibility)>,
    textures: Res<Textures>,
    clock: Res<Clock>,
) {
    for (root, board, view, mut pieces, mut marks) in &mut boards {
        let scene = describe(board, view, pieces.cast.as_mut(), clock.ambient);
        let mut unused = std::mem::take(&mut pieces.entities);
        for (id, mut mark) in scene.pieces {
            if id == PieceId::Player {
                mark.at = (Vec2::from(mark.at) + board.bump).into();
            }
            let (sprite, place) = sprite(&mark, &textures);
            let shown =
                if view.shows(mark.at.into()) { Visibility::Inherited } else { Visibility::Hidden };
            let old =
                unused.remove(&id).and_then(|entity| Some((entity, sprites.get_mut(entity).ok()?)));
            let entity =
                if let Some((entity, (mut old_sprite, mut old_place, mut visibility))) = old {
                    (*old_sprite, *old_place) = (sprite, place);
                    visibility.set_if_neq(shown);
                    entity
                } else {
                    let mut entity = commands.spawn((ChildOf(root), sprite, place, shown));
                    identify(&mut entity, id, &board.level);
                    entity.id()
                };
            pieces.entities.insert(id, entity);
        }
        for entity in unused.into_values() {
            commands.entity(entity).despawn();
        }
        marks.wanted.extend(frame(view).into_iter().chain(scene.overlays));
        marks.tags.extend(scene.tags);
    }
}
