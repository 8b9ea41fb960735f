//! The page in the clipboard's place. It takes links, pastes and uploads in its own time.
#![expect(clippy::unnecessary_wraps, reason = "it mirrors `clipboard.rs`")]

use bevy::prelude::*;

use super::receive::Received;
use crate::game::base::{Clock, Phase};
use crate::host;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_systems(Update, take_deliveries.in_set(Phase::Receive));
}

#[derive(Resource, Default)]
pub(super) struct Clipboard;

pub(super) fn copy_text(_: &mut Clipboard, text: &str) -> Result<(), String> {
    host::copy_text(text);
    Ok(())
}

pub(super) fn copy_code(_: &mut Clipboard, code: &str) -> Result<(), String> {
    host::copy_link(code);
    Ok(())
}

pub(super) fn paste_text(_: &mut Clipboard) -> Result<Option<String>, String> {
    host::ask_for_level();
    Ok(None)
}

fn take_deliveries(mut commands: Commands, mut clock: ResMut<Clock>) {
    if let Some(delivery) = host::take_delivery() {
        clock.stay_awake();
        commands.trigger(Received::new(delivery.bytes(), delivery.name()));
    }
}
