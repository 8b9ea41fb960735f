//! Wakes the sleeping app from another thread.

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

/// It does nothing without a window.
#[derive(Resource, Clone)]
pub(crate) struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
    }
}

impl Waker {
    pub(crate) fn wake(&self) {
        if let Some(proxy) = &self.0 {
            // It fails only once the app has quit.
            proxy.send_event(WinitUserEvent::WakeUp).ok();
        }
    }
}
