//! Things drawn on a board for one frame. Features ask for them anew each frame, so that none can
//! go stale, and a pool of entities shows them.

use bevy::prelude::*;

use super::{View, local};
use crate::game::theme::{Fonts, Textures, palette};
use crate::level::Cell;
use crate::picture::{Art, centre};

pub(crate) fn middle(cell: Cell) -> Vec2 {
    centre(cell).into()
}

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Frame,
    Ground,
    Light,
    Prop,
    Mist,
    TrailEdge,
    Trail,
    Guide,
    Player,
    Ghost,
    Effect,
    Badge,
    Label,
}

impl Layer {
    /// Each drawing has a depth of its own, because only neighbours in depth share a draw call.
    pub(crate) fn depth(self, art: Option<Art>) -> f32 {
        f32::from(self as u8) + art.map_or(0.0, |art| f32::from(art as u8 + 1) / 128.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    /// A plain rectangle if there is none.
    pub(crate) art: Option<Art>,
    pub(crate) layer: Layer,
    pub(crate) at: Vec2,
    pub(crate) size: Vec2,
    /// Clockwise, in radians.
    pub(crate) angle: f32,
    pub(crate) colour: Color,
    /// Raises it above others of its layer, by up to 1.
    pub(crate) lift: f32,
}

impl Mark {
    /// A drawing, one cell wide.
    pub(crate) fn new(art: Art, layer: Layer, at: Vec2) -> Self {
        Self { art: Some(art), ..Self::rectangle(layer, Rect::from_center_size(at, Vec2::ONE)) }
    }

    pub(crate) fn rectangle(layer: Layer, rect: Rect) -> Self {
        Self {
            art: None,
            layer,
            at: rect.center(),
            size: rect.size(),
            angle: 0.0,
            colour: Color::WHITE,
            lift: 0.0,
        }
    }

    pub(crate) fn line(layer: Layer, from: Vec2, to: Vec2, width: f32) -> Self {
        let rect = Rect::from_center_size(from.midpoint(to), Vec2::new(from.distance(to), width));
        Self::rectangle(layer, rect).turned((to - from).to_angle())
    }

    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub(crate) fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub(crate) fn tinted(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        self.tinted(self.colour.with_alpha(self.colour.alpha() * opacity))
    }
}

/// Words on a dark pill.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tag {
    pub(crate) at: Vec2,
    pub(crate) text: String,
    colour: Color,
}

#[derive(Component, Default)]
pub(crate) struct Marks {
    wanted: Vec<Mark>,
    tags: Vec<Tag>,
    sprites: Vec<Entity>,
    labels: Vec<Entity>,
    /// What the last frame showed.
    #[cfg(test)]
    pub(crate) shown: (Vec<Mark>, Vec<Tag>),
}

impl Marks {
    pub(crate) fn add(&mut self, mark: Mark) {
        if mark.colour.alpha() > 0.0 {
            self.wanted.push(mark);
        }
    }

    pub(crate) fn tag(&mut self, at: Vec2, text: impl Into<String>, colour: Color) {
        self.tags.push(Tag { at, text: text.into(), colour });
    }
}

/// The entity at `index` of a pool, which is at most one short of it.
fn pooled<'a>(
    commands: &'a mut Commands,
    pool: &mut Vec<Entity>,
    index: usize,
    root: Entity,
) -> EntityCommands<'a> {
    if index == pool.len() {
        pool.push(commands.spawn(ChildOf(root)).id());
    }
    commands.entity(pool[index])
}

fn release(commands: &mut Commands, pool: &mut Vec<Entity>, used: usize) {
    pool.drain(used..).for_each(|entity| commands.entity(entity).despawn());
}

pub(super) fn show_marks(
    mut commands: Commands,
    mut boards: Query<(Entity, &View, &mut Marks)>,
    mut sprites: Query<(&mut Sprite, &mut Transform)>,
    labels: Query<(&Text2d, &TextColor, &TextFont)>,
    textures: Res<Textures>,
    fonts: Res<Fonts>,
) {
    for (root, view, mut pool) in &mut boards {
        let (mut marks, mut tags) =
            (std::mem::take(&mut pool.wanted), std::mem::take(&mut pool.tags));
        tags.retain(|tag| view.shows(tag.at));
        marks.retain(|mark| mark.layer == Layer::Frame || view.shows(mark.at));
        // Few sizes, as each one costs a glyph atlas.
        let pixels = ((view.scale() * 0.1).round() * 2.0).clamp(12.0, 18.0);
        let font = TextFont::from(fonts.text.clone())
            .with_font_size(pixels)
            .with_font_weight(FontWeight::BOLD);
        for (index, tag) in tags.iter().enumerate() {
            let size = Vec2::new(0.62 * tag.text.chars().count() as f32 + 0.85, 1.4) * pixels
                / view.scale();
            marks.extend(pill(tag.at, size));
            let place = Transform::from_translation(local(tag.at, Layer::Label.depth(None)));
            let mut label = pooled(&mut commands, &mut pool.labels, index, root);
            let same = |(text, colour, old): (&Text2d, &TextColor, &TextFont)| {
                text.0 == tag.text && colour.0 == tag.colour && *old == font
            };
            if !labels.get(label.id()).is_ok_and(same) {
                label.insert((Text2d::new(&tag.text), TextColor(tag.colour), font.clone()));
            }
            label.insert(place.with_scale(Vec3::splat(view.scale().recip())));
        }
        for (index, mark) in marks.iter().enumerate() {
            let image = mark.art.map(|art| textures.get(art)).unwrap_or_default();
            let sprite =
                Sprite { image, color: mark.colour, custom_size: Some(mark.size), ..default() };
            let depth = mark.layer.depth(mark.art) + mark.lift / 2.0;
            let place = Transform::from_translation(local(mark.at, depth))
                .with_rotation(Quat::from_rotation_z(-mark.angle));
            let mut entity = pooled(&mut commands, &mut pool.sprites, index, root);
            match sprites.get_mut(entity.id()) {
                Ok((mut old_sprite, mut old_place)) => (*old_sprite, *old_place) = (sprite, place),
                Err(_) => drop(entity.insert((sprite, place))),
            }
        }
        release(&mut commands, &mut pool.labels, tags.len());
        release(&mut commands, &mut pool.sprites, marks.len());
        #[cfg(test)]
        {
            pool.shown = (marks, tags);
        }
    }
}

/// A bar with round ends, of any length.
fn pill(at: Vec2, size: Vec2) -> [Mark; 3] {
    let reach = Vec2::X * (size.x - size.y).max(0.0) / 2.0;
    // The disc's drawing stops a little short of its cell.
    let end = |at| Mark::new(Art::Dot, Layer::Badge, at).scaled(size.y * 128.0 / 120.0);
    [end(at - reach), end(at + reach), Mark::line(Layer::Badge, at - reach, at + reach, size.y)]
        .map(|mark| mark.tinted(palette::NIGHT))
}
