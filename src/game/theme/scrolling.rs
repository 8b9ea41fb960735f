//! Shows that a panel scrolls, and keeps its selected row in sight.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::ui_widgets::ScrollIntoView;

use super::{Role, palette};
use crate::game::Phase;

/// Less hidden content than this many pixels is only rounding.
const SLACK: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_thumbs.in_set(Phase::Draw))
        .add_systems(PostUpdate, reveal_selected.after(UiSystems::Layout));
}

/// Scrolls a panel down by so many of the interface's units, as far as its content goes.
pub(crate) fn scroll_by(panel: &ComputedNode, position: &mut ScrollPosition, down: f32) {
    let hidden = (panel.content_size.y - panel.size.y).max(0.0) * panel.inverse_scale_factor;
    position.y = (position.y + down).clamp(0.0, hidden);
}

#[derive(Component)]
struct Thumb;

fn show_thumbs(
    mut commands: Commands,
    panels: Query<(&Role, &ComputedNode, &UiGlobalTransform)>,
    mut thumbs: Query<(Entity, &mut Node), With<Thumb>>,
) {
    let on_top = if panels.iter().any(|(role, ..)| *role == Role::Sheet) {
        Role::Sheet
    } else {
        Role::Scroll
    };
    let mut thumbs = thumbs.iter_mut();
    for (_, panel, at) in panels
        .iter()
        .filter(|&(role, panel, _)| *role == on_top && panel.content_size.y > panel.size.y + SLACK)
    {
        let (shown, unit) = (panel.size.y / panel.content_size.y, panel.inverse_scale_factor);
        let top_right = at.translation + panel.size * Vec2::new(0.5, -0.5);
        let node = Node {
            position_type: PositionType::Absolute,
            left: px(top_right.x * unit - 7.0),
            top: px((top_right.y + panel.scroll_position.y * shown) * unit + 4.0),
            width: px(4),
            height: px((panel.size.y * shown * unit - 8.0).max(8.0)),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        match thumbs.next() {
            Some((_, mut old)) => drop(old.set_if_neq(node)),
            None => drop(commands.spawn((
                Thumb,
                node,
                BackgroundColor(palette::MUTED),
                GlobalZIndex(1),
                Pickable::IGNORE,
            ))),
        }
    }
    thumbs.for_each(|(entity, _)| commands.entity(entity).despawn());
}

/// When a row is selected, and again when a panel's size changes around it.
fn reveal_selected(
    mut commands: Commands,
    nodes: Query<(Entity, Ref<Role>, &ComputedNode)>,
    mut last_room: Local<Vec2>,
) {
    let room = nodes.iter().filter(|(_, role, _)| role.scrolls()).map(|(.., node)| node.size).sum();
    let resized = std::mem::replace(&mut *last_room, room) != room;
    for (entity, ..) in
        nodes.iter().filter(|(_, role, _)| **role == Role::Selected && (resized || role.is_added()))
    {
        commands.trigger(ScrollIntoView { entity });
    }
}
