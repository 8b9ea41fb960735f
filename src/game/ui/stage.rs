//! The camera, the backdrop and the typefaces.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use super::palette;
use super::textures::Textures;
use crate::game::base::{Phase, Screen};
use crate::picture::Art;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(palette::NIGHT))
        .init_resource::<Fonts>()
        .init_resource::<Textures>()
        .add_systems(Startup, spawn_stage)
        .add_systems(Update, fit_backdrop.in_set(Phase::Frame));
    // Systems only add images or change their own.
    app.allow_ambiguous_resource::<Assets<Image>>();
}

#[derive(Resource)]
pub(crate) struct Fonts {
    pub(crate) text: Handle<Font>,
    pub(super) code: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut add = |bytes: &[u8]| world.add_asset(Font::from_bytes(bytes.to_vec()));
        Self {
            text: add(damascene_fonts_inter::INTER_VARIABLE),
            code: add(dejavu::sans_mono::regular()),
        }
    }
}

#[derive(Component)]
struct Backdrop;

fn spawn_stage(mut commands: Commands, textures: Res<Textures>) {
    // The drawings bring their own smooth edges, and multisampling is slow in software.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    let sprite = Sprite::from_image(textures.get(Art::Backdrop));
    commands.spawn((
        Name::new("Backdrop"),
        Backdrop,
        sprite,
        Transform::from_xyz(0.0, 0.0, -100.0),
    ));
}

fn fit_backdrop(
    window: Single<&Window>,
    mut backdrop: Single<&mut Sprite, With<Backdrop>>,
    screen: Res<State<Screen>>,
    images: Res<Assets<Image>>,
) {
    let scene = Vec2::new(16.0, 9.0);
    backdrop.custom_size = Some(scene * (window.size() / scene).max_element());

    // Behind anything but the title, the moon would be the brightest thing on screen.
    let whole = images.get(&backdrop.image).map_or(Vec2::ONE, Image::size_f32);
    (backdrop.color, backdrop.rect) = match screen.get() {
        Screen::Title => (Color::WHITE, None),
        _ => (
            Color::srgb(0.62, 0.66, 0.72),
            Some(Rect::from_corners(whole * Vec2::new(0.0, 0.34), whole * Vec2::new(0.66, 1.0))),
        ),
    };
}
