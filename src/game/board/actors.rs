//! The player and the ghosts as entities, posed from the board's moment.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{Board, Layer, View, local, middle};
use crate::game::theme::{Textures, palette};
use crate::game::wake::Clock;
use crate::level::Cell;
use crate::picture::{Art, HauntTracker, Pose};
use crate::rules::State;

/// In a larger crowd, only this many of the nearest are drawn, and none from afar: the mist shows the rest.
const MOST_HAUNTS: usize = 200;
/// However far out the view is, a character stays this many pixels wide.
const SMALLEST_ACTOR: f32 = 30.0;

#[derive(Component)]
pub(crate) struct Player;

/// A ghost, by its index among the level's ghosts of that kind.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ghost {
    Haunt { index: usize, from: Cell, to: Cell },
    Stalker(usize),
    Patrol(usize),
}

/// The haunts that have an entity, and what that choice was made for.
#[derive(Component)]
pub(super) struct Haunts {
    tracker: HauntTracker,
    entities: HashMap<usize, Entity>,
    placed_for: Option<(State, State, URect)>,
}

fn actor(root: Entity, art: Art, textures: &Textures) -> impl Bundle {
    (ChildOf(root), Name::new(format!("{art:?}")), Sprite::from_image(textures.get(art)))
}

pub(super) fn spawn_actors(
    added: On<Add, Board>,
    mut commands: Commands,
    boards: Query<&Board>,
    textures: Res<Textures>,
) {
    let root = added.entity;
    let Ok(Board { level, bare: false, .. }) = boards.get(root) else { return };
    commands.spawn((Player, actor(root, Art::Player, &textures)));
    for (index, &stalker) in level.stalkers().iter().enumerate() {
        commands.spawn((Ghost::Stalker(index), actor(root, Art::stalker(stalker), &textures)));
    }
    for index in 0..level.patrols().len() {
        commands.spawn((Ghost::Patrol(index), actor(root, Art::Patrol, &textures)));
    }
    let tracker = HauntTracker::new(level);
    commands.entity(root).insert(Haunts { tracker, entities: HashMap::new(), placed_for: None });
}

fn haunts_to_draw(board: &Board, view: &View) -> Vec<usize> {
    let (haunts, state) = (board.level.haunts(), &board.moment.after);
    if haunts.len() <= MOST_HAUNTS {
        return (0..haunts.len()).collect();
    }
    if !view.is_close() {
        return Vec::new();
    }
    let in_reach = view.visible().inflate(state.ghost_turns() as f32 + 1.0);
    let mut near: Vec<usize> =
        (0..haunts.len()).filter(|&index| in_reach.contains(middle(haunts[index].at))).collect();
    if near.len() > MOST_HAUNTS {
        near.select_nth_unstable_by_key(MOST_HAUNTS, |&index| {
            haunts[index].at.distance(state.player())
        });
        near.truncate(MOST_HAUNTS);
    }
    near
}

pub(super) fn keep_nearby_haunts(
    mut commands: Commands,
    mut boards: Query<(Entity, &Board, &View, &mut Haunts)>,
    textures: Res<Textures>,
) {
    for (root, board, view, mut haunts) in &mut boards {
        let Board { level, moment, .. } = board;
        let wanted = Some((moment.before, moment.after, view.tiled()));
        if std::mem::replace(&mut haunts.placed_for, wanted) == wanted {
            continue;
        }
        let mut unused = std::mem::take(&mut haunts.entities);
        for index in haunts_to_draw(board, view) {
            let spawn =
                || commands.spawn(actor(root, Art::haunt(level.haunts()[index]), &textures)).id();
            let entity = unused.remove(&index).unwrap_or_else(spawn);
            let [from, to] = [&moment.before, &moment.after]
                .map(|state| haunts.tracker.cell(level, index, state));
            commands.entity(entity).insert(Ghost::Haunt { index, from, to });
            haunts.entities.insert(index, entity);
        }
        unused.into_values().for_each(|entity| commands.entity(entity).despawn());
    }
}

type Actor =
    (&'static ChildOf, Option<&'static Ghost>, &'static mut Sprite, &'static mut Transform);

pub(super) fn pose_actors(
    boards: Query<(&Board, &View)>,
    mut actors: Query<Actor, Or<(With<Player>, With<Ghost>)>>,
    textures: Res<Textures>,
    clock: Res<Clock>,
) {
    for (parent, ghost, mut sprite, mut transform) in &mut actors {
        let Ok((board, view)) = boards.get(parent.parent()) else { continue };
        let Board { level, moment, bump, .. } = board;
        let sway = |index: usize, pace: f32| (clock.ambient * pace + index as f32 * 1.7).sin();
        let (pose, offset): (Pose, Vec2) = match ghost {
            None => {
                sprite.image =
                    textures.get(if moment.has_fallen() { Art::PlayerFallen } else { Art::Player });
                sprite.color = Color::WHITE.mix(&palette::THORN, moment.hurt());
                (moment.player(), *bump)
            }
            Some(&Ghost::Haunt { index, from, to }) => {
                (moment.ghost(from, to), Vec2::Y * 0.04 * sway(index, 2.2))
            }
            Some(&Ghost::Stalker(index)) => {
                (moment.stalker(level, index), Vec2::Y * 0.012 * sway(index, 5.0))
            }
            Some(&Ghost::Patrol(index)) => (moment.patrol(level, index), Vec2::ZERO),
        };
        let size = if view.shows(pose.at.into()) { view.at_least(SMALLEST_ACTOR) } else { 0.0 };
        sprite.custom_size = Some(Vec2::from(pose.size) * size);
        sprite.flip_x = pose.faces_left.unwrap_or(sprite.flip_x);
        let layer = if ghost.is_some() { Layer::Ghost } else { Layer::Player };
        // Lower rows stand in front.
        transform.translation =
            local(Vec2::from(pose.at) + offset, layer.depth(None) + pose.at.1 / 8192.0);
        transform.rotation = Quat::from_rotation_z(-pose.lean);
    }
}
