//! The page in the clipboard's place. It takes links, pastes and uploads in its own time.
#![expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "it mirrors `clipboard.rs`")]

use bevy::prelude::*;

use super::Receive;
use crate::game::wake::Clock;
use crate::host;

#[derive(Resource, Default)]
pub(crate) struct Clipboard;

impl Clipboard {
    pub(super) fn copy(&mut self, code: &str) -> Result<(), String> {
        host::copy_link(code);
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<Option<String>, String> {
        host::ask_for_level();
        Ok(None)
    }
}

pub(super) fn take_deliveries(mut commands: Commands, mut clock: ResMut<Clock>) {
    if let Some(delivery) = host::take_delivery() {
        clock.stay_awake();
        commands.trigger(Receive { bytes: delivery.bytes(), file_name: delivery.name() });
    }
}
