//! Time for animations, and letting the app sleep when nothing moves.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};

use super::settings::Settings;

/// How long ghosts and mist go on stirring after the last event. It outlasts every animation.
const LINGER_SECONDS: f32 = 3.0;
/// The first frame after a sleep must not swallow a move's whole animation.
const WAKING_FRAME_SECONDS: f32 = 1.0 / 60.0;

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(Duration::from_mins(1));
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode })
        .init_resource::<Clock>()
        .add_systems(PreUpdate, tick)
        .add_systems(PostUpdate, request_next_frame);
    // All that a system can do to it is keep it awake, which takes no order.
    app.allow_ambiguous_resource::<Clock>();
}

/// Time as animations see it, which stands still while the app sleeps.
#[derive(Resource, Default)]
pub(crate) struct Clock {
    /// Seconds since the last frame.
    pub(crate) delta: f32,
    /// Drives idle motion. It slows to a halt before a sleep, so that nothing freezes in mid-air.
    pub(crate) ambient: f32,
    idle: f32,
}

impl Clock {
    /// Keeps frames coming for a while.
    pub(crate) fn stay_awake(&mut self) {
        self.idle = 0.0;
    }

    fn is_asleep(&self) -> bool {
        self.idle >= LINGER_SECONDS
    }
}

fn tick(
    time: Res<Time>,
    settings: Res<Settings>,
    mut clock: ResMut<Clock>,
    mut events: MessageReader<WindowEvent>,
) {
    clock.delta = if clock.is_asleep() { WAKING_FRAME_SECONDS } else { time.delta_secs() };
    clock.idle += clock.delta;
    if !settings.reduced_motion {
        clock.ambient += clock.delta * (LINGER_SECONDS - clock.idle).clamp(0.0, 1.0);
    }
    if events.read().count() > 0 {
        clock.stay_awake();
    }
}

fn request_next_frame(clock: Res<Clock>, mut redraw: MessageWriter<RequestRedraw>) {
    if !clock.is_asleep() {
        redraw.write(RequestRedraw);
    }
}
