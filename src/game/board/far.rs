//! The far view: the visible part of a board as one texture, at the screen's resolution.

use bevy::prelude::*;

use super::trails::{Trail, Trails};
use super::view::View;
use super::{Board, local};
use crate::game::ui::texture;
use crate::picture::{Depth, Frame, Overview, RouteStyle};

/// On a larger screen the texture is stretched, so that painting it still fits in a frame.
const MOST_PIXELS: f32 = 1_200_000.0;

#[derive(Component, Default)]
pub(super) struct FarView(Option<Painted>);

struct Painted {
    sprite: Entity,
    image: Handle<Image>,
    overview: Overview,
    /// The turn and the trails that the image shows.
    shows: Option<(u32, Vec<Trail>)>,
}

fn frame(view: &View) -> Frame {
    let visible = view.visible();
    let pixels = (visible.size() * view.scale()).element_product();
    let scale = view.scale() * (MOST_PIXELS / pixels).sqrt().min(1.0);
    let size = (visible.size() * scale).round().max(Vec2::ONE);
    Frame { origin: visible.min.into(), scale, width: size.x as usize, height: size.y as usize }
}

pub(super) fn paint_far_view(
    mut commands: Commands,
    mut boards: Query<(Entity, &Board, &View, &Trails, &mut FarView)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (root, board, view, trails, mut far) in &mut boards {
        if view.is_close() || view.visible().is_empty() {
            if let Some(painted) = far.0.take() {
                commands.entity(painted.sprite).despawn();
            }
            continue;
        }
        let frame = frame(view);
        let painted = far.0.get_or_insert_with(|| Painted {
            sprite: commands.spawn((Name::new("Far view"), ChildOf(root))).id(),
            image: images.reserve_handle(),
            overview: Overview::new(&board.level, frame),
            shows: None,
        });
        if painted.overview.frame() != frame {
            (painted.overview, painted.shows) = (Overview::new(&board.level, frame), None);
        }
        let turn =
            if board.level.haunts().is_empty() { 0 } else { board.moment.nearest().ghost_turns() };
        let wanted = Some((turn, trails.wanted.clone()));
        if painted.shows == wanted {
            continue;
        }
        painted.shows = wanted;

        let mut bitmap = painted.overview.at_turn(turn);
        for trail in &trails.wanted {
            let RouteStyle { colour, bold, .. } = trail.style;
            painted.overview.trace(
                &mut bitmap,
                trail.cells(),
                colour,
                if bold { 3.0 } else { 2.0 },
            );
        }
        // The handle is held, so its slot cannot have gone to another image.
        images.insert(&painted.image, texture(&bitmap)).ok();
        // A board one cell high would otherwise be thinner than a pixel.
        let size = view.visible().size().max(Vec2::splat(3.0 / view.scale()));
        commands.entity(painted.sprite).insert((
            Sprite { image: painted.image.clone(), custom_size: Some(size), ..default() },
            Transform::from_translation(local(view.visible().center(), Depth::Ground.height(None))),
        ));
    }
}
