//! Shades a board by what a search has settled. It is one small texture, however large the board.

use std::sync::{Arc, Weak};

use bevy::color::ColorToPacked;
use bevy::image::ImageSampler;
use bevy::prelude::*;

use super::Lab;
use super::panes::{FRONTIER, Pane, SMALLEST_NUMBERED_CELL};
use super::snapshot::Snapshot;
use crate::game::board::{Board, View, local};
use crate::game::ui::{palette, texture};
use crate::lab::{CellStatus, Trace};
use crate::level::{Cell, Level};
use crate::picture::{Bitmap, Depth};

/// From far away a texel covers several cells, and about this many pixels.
const TEXEL_PIXELS: f32 = 1.5;
const SHADES: usize = 64;

/// From blue for cheap to yellow for dear. It also gets lighter, so it reads in greyscale.
pub(super) fn cost_colour(part: f32) -> Color {
    let [cheap, middling, dear] =
        [Color::srgb(0.22, 0.25, 0.95), Color::srgb(0.1, 0.75, 0.85), Color::srgb(1.0, 0.9, 0.35)];
    if part < 0.5 {
        cheap.mix(&middling, 2.0 * part)
    } else {
        middling.mix(&dear, 2.0 * part - 1.0)
    }
}

fn premultiplied(colour: Color, opacity: f32) -> [u8; 4] {
    let [r, g, b] = colour.to_srgba().to_u8_array_no_alpha();
    [r, g, b, 255].map(|channel| (f32::from(channel) * opacity) as u8)
}

/// The part of a board that a heatmap covers.
#[derive(Clone, Copy, PartialEq)]
struct Cover {
    cells: URect,
    /// Cells to a texel's side.
    stride: u32,
}

impl Cover {
    fn of(view: &View) -> Self {
        let visible = view.visible();
        let cells =
            URect { min: visible.min.floor().as_uvec2(), max: visible.max.ceil().as_uvec2() };
        Self { cells, stride: (TEXEL_PIXELS / view.scale()).ceil().max(1.0) as u32 }
    }

    fn texels(self) -> UVec2 {
        (self.cells.size() + self.stride - 1) / self.stride
    }

    fn texel(self, cell: Cell) -> Option<usize> {
        let at = UVec2::new(cell.x.into(), cell.y.into()).wrapping_sub(self.cells.min);
        let texel = at / self.stride;
        at.cmplt(self.cells.size()).all().then(|| (texel.y * self.texels().x + texel.x) as usize)
    }
}

#[derive(Component, Default)]
pub(super) struct Heatmap {
    sprite: Option<(Entity, Handle<Image>)>,
    /// What it was painted from. The trace is weak, so that a heatmap never keeps one in memory.
    trace: Weak<Trace>,
    shows: Option<(usize, Pane, Cover, bool, u32)>,
}

fn shade_search(
    snapshot: &Snapshot,
    pane: Pane,
    cover: Cover,
    (opacity, largest_cost): (f32, u32),
    pixels: &mut [[u8; 4]],
) {
    let shades: [_; SHADES] = std::array::from_fn(|shade| {
        premultiplied(cost_colour(shade as f32 / (SHADES - 1) as f32), opacity)
    });
    let per_cost = (SHADES - 1) as f32 / largest_cost.max(1) as f32;
    let moment = snapshot.trace.at(snapshot.step);
    let mut frontier = Vec::new();
    for (cell, _, mark) in
        moment.marks().filter(|&(_, layer, _)| pane.layer.is_none_or(|own| own == layer))
    {
        match (mark, cover.texel(cell)) {
            (CellStatus::Settled(cost), Some(texel)) => {
                pixels[texel] = shades[((cost as f32 * per_cost) as usize).min(SHADES - 1)];
            }
            (CellStatus::Frontier, Some(texel)) => frontier.push((cell, texel)),
            _ => {}
        }
    }
    // Last, so that it shows where a texel has settled cells too. Close up, a ring does most of it.
    let white = premultiplied(FRONTIER, if opacity < 0.5 { 0.06 } else { 0.95 });
    for (_, texel) in frontier
        .into_iter()
        .filter(|&(cell, _)| moment.mark(cell, pane.layer) == CellStatus::Frontier)
    {
        pixels[texel] = white;
    }
}

/// Bands of equal arrival, like the contours of a map.
fn shade_mist(level: &Level, cover: Cover, pixels: &mut [[u8; 4]]) {
    let band = if cover.cells.size().max_element() > 60 {
        cover.cells.size().max_element() / 40
    } else {
        1
    };
    let shades = [0.34, 0.14].map(|opacity| premultiplied(palette::MIST, opacity));
    for (pixel, index) in pixels.iter_mut().zip(0..) {
        let at = cover.cells.min
            + UVec2::new(index % cover.texels().x, index / cover.texels().x) * cover.stride;
        if let Some(turn) = level.mist_arrival(Cell::new(at.x as u16, at.y as u16)) {
            *pixel = shades[(turn / band % 2) as usize];
        }
    }
}

pub(super) fn paint_heatmaps(
    mut commands: Commands,
    mut boards: Query<(Entity, &Board, &Pane, &View, &mut Heatmap)>,
    mut images: ResMut<Assets<Image>>,
    lab: Res<Lab>,
) {
    for (root, board, &pane, view, mut heatmap) in &mut boards {
        let cover = Cover::of(view);
        let Some(snapshot) =
            lab.lanes[pane.lane].snapshot.as_ref().filter(|_| !cover.cells.is_empty())
        else {
            if let Some((sprite, _)) = std::mem::take(&mut *heatmap).sprite {
                commands.entity(sprite).despawn();
            }
            continue;
        };
        // Where cells have room for the turn itself, bands would only be clutter.
        let mist = lab.shows_mist && pane.layer.is_none() && view.scale() < SMALLEST_NUMBERED_CELL;
        let largest_cost = lab.largest_cost(&snapshot.trace);
        let wanted = Some((snapshot.step, pane, cover, mist, largest_cost));
        if heatmap.shows == wanted && heatmap.trace.as_ptr() == Arc::as_ptr(&snapshot.trace) {
            continue;
        }
        (heatmap.shows, heatmap.trace) = (wanted, Arc::downgrade(&snapshot.trace));

        let (width, height) = (cover.texels().x as usize, cover.texels().y as usize);
        let mut bitmap = Bitmap { width, height, pixels: vec![[0; 4]; width * height] };
        if mist {
            shade_mist(&board.level, cover, &mut bitmap.pixels);
        }
        shade_search(
            snapshot,
            pane,
            cover,
            (if view.is_close() { 0.36 } else { 0.6 }, largest_cost),
            &mut bitmap.pixels,
        );
        let (sprite, image) = heatmap
            .sprite
            .get_or_insert_with(|| (commands.spawn(ChildOf(root)).id(), images.reserve_handle()));
        // The handle is held, so its slot cannot have gone to another image.
        images.insert(&*image, Image { sampler: ImageSampler::nearest(), ..texture(&bitmap) }).ok();
        let visible = view.visible();
        let texels = |at: Vec2| (at - cover.cells.min.as_vec2()) / cover.stride as f32;
        let rect = Some(Rect { min: texels(visible.min), max: texels(visible.max) });
        commands.entity(*sprite).insert((
            Sprite { image: image.clone(), custom_size: Some(visible.size()), rect, ..default() },
            Transform::from_translation(local(visible.center(), Depth::Light.height(None))),
        ));
    }
}
