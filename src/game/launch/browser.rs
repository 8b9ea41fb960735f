//! Runs the game on the page's canvas.

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use wasm_bindgen::closure::Closure;

use super::{Launch, add_game, engine};
use crate::game::base::{Folders, Waker};
use crate::game::drafts::UnsavedWork;
use crate::host;
use crate::solver::Budget;

/// A tab is ended without a word for taking the memory that a program may.
const SEARCH_BYTES: u64 = 512 << 20;

pub(crate) fn run() {
    std::panic::set_hook(Box::new(|panic| host::crash(&panic.to_string())));
    let mut app = App::new();
    app.add_plugins(engine()).add_systems(Last, (show_title, guard_draft, report_exit));
    let budget = Budget { bytes: SEARCH_BYTES, ..default() };
    add_game(&mut app, Launch::Menu, budget, Folders::standard());
    let waker = app.world().resource::<Waker>().clone();
    host::on_wake(Closure::<dyn Fn()>::new(move || waker.wake()).into_js_value());
    app.run();
}

pub(super) fn configure(engine: PluginGroupBuilder) -> PluginGroupBuilder {
    let window = Window {
        title: "Ghostwood".to_owned(),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    };
    engine
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<bevy::app::PanicHandlerPlugin>()
}

fn show_title(window: Single<&Window>, mut shown: Local<String>) {
    if *shown != window.title {
        shown.clone_from(&window.title);
        host::show_title(&shown);
    }
}

fn guard_draft(unsaved: Res<UnsavedWork>) {
    host::ask_before_leaving(unsaved.is_only_copy());
}

/// Nothing on a page quits, so this is a lost graphics device.
fn report_exit(mut exits: MessageReader<AppExit>) {
    if exits.read().count() > 0 {
        host::crash("the browser stopped drawing the game");
    }
}
