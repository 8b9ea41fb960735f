//! Runs the game on the page's canvas.

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::text::FontCx;
use wasm_bindgen::closure::Closure;

use super::{Launch, add_game, engine};
use crate::game::base::{Alert, Clock, Folders, Waker};
use crate::game::drafts::UnsavedWork;
use crate::host;
use crate::solver::Budget;

/// A tab is ended without a word for taking the memory that a program may.
const SEARCH_BYTES: u64 = 512 << 20;

const NOTHING_KEPT: &str = "this browser does not let the site store anything. You can play, but \
    nothing will be kept once you leave, so download the levels that you make";

pub(crate) fn run() {
    std::panic::set_hook(Box::new(|panic| host::crash(&panic.to_string())));
    let mut app = App::new();
    app.add_plugins(engine())
        .add_systems(Last, (show_title, guard_draft, report_exit, add_korean_font));
    if !host::keeps_files() {
        app.add_systems(PostStartup, |mut commands: Commands| {
            commands.trigger(Alert(NOTHING_KEPT.into()));
        });
    }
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

#[derive(Default, PartialEq)]
enum KoreanFont {
    #[default]
    Unneeded,
    Awaited,
    Added,
}

/// A page cannot read the system's fonts, so one is fetched when Hangul is first shown.
fn add_korean_font(
    changed: Query<&Text, Changed<Text>>,
    mut all: Query<&mut TextFont>,
    mut fonts: ResMut<FontCx>,
    mut state: Local<KoreanFont>,
    mut clock: ResMut<Clock>,
) {
    let is_hangul =
        |c| matches!(c, '\u{1100}'..='\u{11FF}' | '\u{3131}'..='\u{318E}' | '가'..='힣');
    if *state == KoreanFont::Unneeded && changed.iter().any(|text| text.contains(is_hangul)) {
        *state = KoreanFont::Awaited;
    }
    if *state == KoreanFont::Awaited
        && let Some(bytes) = host::korean_font()
    {
        *state = KoreanFont::Added;
        let families = fonts.collection.register_fonts(bytes.into(), None);
        let hangul = fontique::Script::from_bytes(*b"Hang");
        fonts.collection.append_fallbacks(hangul, families.into_iter().map(|(family, _)| family));
        all.iter_mut().for_each(|mut font| font.set_changed());
        clock.stay_awake();
    }
}

/// Nothing on a page quits, so this is a lost graphics device.
fn report_exit(mut exits: MessageReader<AppExit>) {
    if exits.read().count() > 0 {
        host::crash("the browser stopped drawing the game");
    }
}
