//! Each new screen or level fades in from the night.

use bevy::prelude::*;

use super::palette::NIGHT;
use crate::game::base::{Clock, Screen, Settings};

const SECONDS: f32 = 0.28;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_veil)
        .add_observer(|_: On<FadeIn>, mut veil: Single<&mut Veil>| veil.0 = 1.0);
}

/// For a change that is not one of screen.
#[derive(Event)]
pub(crate) struct FadeIn;

/// How much of the fade is left.
#[derive(Component)]
pub(super) struct Veil(f32);

fn spawn_veil(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    commands.spawn((Name::new("Veil"), Veil(1.0), node, GlobalZIndex(3), Pickable::IGNORE));
}

pub(super) fn lift_veil(
    veil: Single<(&mut Veil, &mut BackgroundColor)>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut clock: ResMut<Clock>,
    mut last: Local<Screen>,
) {
    let (mut veil, mut colour) = veil.into_inner();
    let (old, new) = (std::mem::replace(&mut *last, *screen.get()), *screen.get());
    // Play and Watch show the same board.
    let same_place = old == new || [old, new].iter().all(|screen| Screen::GAMES.contains(screen));
    veil.0 = match veil.0 {
        _ if settings.reduced_motion => 0.0,
        _ if !same_place => 1.0,
        left => (left - clock.delta / SECONDS).max(0.0),
    };
    if veil.0 > 0.0 {
        clock.stay_awake();
    }
    colour.set_if_neq(BackgroundColor(NIGHT.with_alpha(veil.0.sqrt())));
}
