//! Keeps Bevy's UI entities in line with the elements that the current screen describes.
//!
//! Entities are changed in place, so hovering, dragging and scrolling survive a change of text.

use std::mem::discriminant;

use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui_widgets::ScrollArea;

use super::element::{Content, Element, Look, Role};
use super::widgets::keycap;
use super::{Fonts, Form, Textures, palette};
use crate::game::Phase;
use crate::game::input::{Action, Keymap};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>()
        .add_systems(Update, (update_entities, highlight_hovered).chain().in_set(Phase::Draw));
}

#[derive(Resource, Default)]
pub(crate) struct Page {
    wanted: Option<Element>,
    root: Option<Spawned>,
}

impl Page {
    pub(crate) fn show(&mut self, element: Element) {
        self.wanted = Some(element);
    }

    /// Lays something over what has been shown this frame.
    pub(crate) fn cover(&mut self, element: Element) {
        self.wanted = self.wanted.take().map(|page| page.child(element));
    }
}

/// A node that does something when it is pressed.
#[derive(Component)]
pub(crate) struct Clickable {
    pub(crate) action: Action,
    fill: Color,
}

struct Spawned {
    entity: Entity,
    look: Look,
    children: Vec<Spawned>,
}

fn update_entities(world: &mut World) {
    world.resource_scope(|world, mut page: Mut<Page>| {
        if let Some(element) = page.wanted.take() {
            let element =
                if world.resource::<Form>().touch { for_fingers(element) } else { element };
            let element = with_keycaps(element, world.resource());
            page.root = Some(update(world, page.root.take(), element));
        }
    });
}

/// Leaves out what speaks of keys, and makes each control a button that a finger can hit.
fn for_fingers(mut element: Element) -> Element {
    const FINGER: f32 = 38.0;

    let Look { node, action, fill, .. } = &mut element.look;
    if action.is_some() && node.min_height == Val::Auto {
        (node.min_width, node.min_height) = (px(FINGER), px(FINGER));
    }
    if action.is_some() && *fill == Color::NONE {
        (*fill, node.padding.left, node.padding.right) = (palette::RAISED, px(10), px(10));
    }
    let kept = element.children.into_iter().filter(|child| !child.needs_keyboard);
    element.children = kept.map(for_fingers).collect();
    element
}

/// Screens name actions, and only here are they matched with the player's keys.
fn with_keycaps(mut element: Element, keymap: &Keymap) -> Element {
    let resolved = element.children.into_iter().filter_map(|child| match child.look.content {
        Content::KeyOf(screen, action) => keymap.label(screen, action).map(keycap),
        _ => Some(with_keycaps(child, keymap)),
    });
    element.children = resolved.collect();
    element
}

fn can_become(old: &Look, new: &Look) -> bool {
    let fixed_role = |look: &Look| look.role.filter(|&role| role != Role::Selected);
    discriminant(&old.content) == discriminant(&new.content)
        && old.action.is_some() == new.action.is_some()
        && fixed_role(old) == fixed_role(new)
}

fn update(world: &mut World, old: Option<Spawned>, element: Element) -> Spawned {
    let (entity, old_look, old_children) = match old {
        Some(old) if can_become(&old.look, &element.look) => {
            (old.entity, Some(old.look), old.children)
        }
        old => {
            old.inspect(|old| world.entity_mut(old.entity).despawn());
            (world.spawn_empty().id(), None, Vec::new())
        }
    };
    if old_look.as_ref() != Some(&element.look) {
        apply(world, entity, &element.look);
    }
    let before: Vec<Entity> = old_children.iter().map(|child| child.entity).collect();
    let mut reusable = old_children.into_iter();
    let children: Vec<Spawned> =
        element.children.into_iter().map(|child| update(world, reusable.next(), child)).collect();
    reusable.for_each(|surplus| world.entity_mut(surplus.entity).despawn());
    let after: Vec<Entity> = children.iter().map(|child| child.entity).collect();
    if before != after {
        world.entity_mut(entity).replace_children(&after);
    }
    Spawned { entity, look: element.look, children }
}

fn apply(world: &mut World, entity: Entity, look: &Look) {
    let image = |image| ImageNode { image, color: look.ink, ..default() };
    match &look.content {
        Content::Nothing | Content::KeyOf(..) => {}
        Content::Picture(picture) => {
            world.entity_mut(entity).insert(image(picture.clone()));
        }
        Content::Art(art) => {
            let texture = world.resource::<Textures>().get(*art);
            world.entity_mut(entity).insert(image(texture));
        }
        Content::Text(lettering) => {
            let fonts = world.resource::<Fonts>();
            let font = if lettering.monospaced { &fonts.code } else { &fonts.text };
            let font = TextFont::from(font.clone())
                .with_font_size(lettering.size)
                .with_font_weight(lettering.weight);
            let linebreak =
                if lettering.wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap };
            let layout = TextLayout { linebreak, ..default() };
            let spacing = bevy::text::LineHeight::RelativeToFont(1.3);
            world.entity_mut(entity).insert((
                Text::new(&lettering.text),
                font,
                TextColor(look.ink),
                layout,
                spacing,
            ));
        }
    }
    let mut entity = world.entity_mut(entity);
    entity.insert((look.node.clone(), BackgroundColor(look.fill), BorderColor::from(look.edge)));
    if let Some(action) = look.action {
        entity.insert(Clickable { action, fill: look.fill }).insert_if_new(Hovered::default());
    }
    match look.role {
        Some(role) if role.scrolls() => entity.insert_if_new((role, ScrollArea)),
        Some(role) => entity.insert_if_new(role),
        None => entity.remove::<Role>(),
    };
}

fn highlight_hovered(mut nodes: Query<(&Clickable, &Hovered, &mut BackgroundColor)>) {
    for (clickable, hovered, mut background) in &mut nodes {
        let fill = match clickable.fill {
            fill if !hovered.get() => fill,
            fill if fill == Color::NONE => palette::RAISED,
            fill => fill.mix(&palette::EDGE, 0.55),
        };
        background.set_if_neq(BackgroundColor(fill));
    }
}
