//! The controls under an open level. Each one can be clicked and names its key.

use indicatif::HumanCount;

use super::level::Hud;
use super::transport::{Milestone, Transport};
use super::{ScreenAction, Sheet, SheetAction};
use crate::game::Screen::{self, Play, Watch as Watching};
use crate::game::board::{View, ViewAction};
use crate::game::play::PlayAction;
use crate::game::replay::{Watch, WatchAction};
use crate::game::theme::Element;
use crate::game::theme::palette::{GOLD, MIST, MOON, MUTED, THORN};
use crate::game::theme::widgets::{caption, control, control_bar, control_row, key_note, toggle};
use crate::picture::Art;
use crate::rules::Move;

/// A longer route has no marks on its timeline, as they would run together.
const MOST_MARKED_TURNS: usize = 120;

pub(super) fn controls(hud: &Hud) -> Element {
    let screen = hud.screen();
    let mut controls =
        hud.watch.as_ref().map_or_else(|| playing(hud), |watch| watching(hud, watch));
    if hud.editor.is_some() {
        controls.push(toggle(screen, "Back to the editor", ScreenAction::EndPlaytest, Some(GOLD)));
    } else {
        controls.extend([
            control(screen, "Help", SheetAction::Open(Sheet::Guide)),
            control(screen, "Menu", ScreenAction::Back),
        ]);
    }
    control_bar()
        .children(hud.watch.as_ref().map(|watch| transport(hud, watch)))
        .child(control_row(controls).children(view_controls(screen, hud.view())))
}

/// Only for a board that is, or needs to be, zoomed.
pub(super) fn view_controls(screen: Screen, view: &View) -> Option<Element> {
    let mut controls = vec![
        control(screen, "Zoom in", ViewAction::ZoomIn),
        control(screen, "Out", ViewAction::ZoomOut),
        control(screen, "Fit", ViewAction::Fit),
        key_note(if screen.shows_editor() { "Middle drag" } else { "Drag" }, "Pan"),
    ];
    controls.extend(
        screen
            .shows_game()
            .then(|| toggle(screen, "Follow", ViewAction::Follow, view.follows().then_some(GOLD))),
    );
    // One piece, so that they wrap onto a line of their own together.
    view.needs_controls().then(|| control_row(controls))
}

fn playing(hud: &Hud) -> Vec<Element> {
    let jump = toggle(Play, "Jump", PlayAction::Aim, hud.assist.aim.map(|_| GOLD));
    let arrows = [Move::Left, Move::Up, Move::Down, Move::Right]
        .map(|step| Element::key_of(Play, PlayAction::Direction(step)));
    let walk = Element::row(2.0)
        .rigid()
        .padded(7.0, 5.0)
        .children(arrows)
        .child(caption(" Move").one_line())
        .for_keyboard();
    let mut controls = vec![walk, control(Play, "Wait", PlayAction::Move(Move::Wait))];
    controls.extend((hud.session.level.jumps() > 0).then_some(jump));
    controls.extend([
        control(Play, "Undo", PlayAction::Undo),
        control(Play, "Redo", PlayAction::Redo),
        control(Play, "Restart", PlayAction::Restart),
        toggle(Play, "Hint", PlayAction::Hint, hud.assist.hint.map(|_| MOON)),
        control(Play, "Rewind", PlayAction::Rewind),
        toggle(Play, "Preview", PlayAction::Preview, hud.assist.previewing.then_some(MIST)),
        control(Play, "Watch", ScreenAction::Watch),
    ]);
    controls
}

fn watching(hud: &Hud, watch: &Watch) -> Vec<Element> {
    let take_over = if watch.is_finished(&hud.playhead) { "Play it yourself" } else { "Take over" };
    let mut controls = vec![
        control(Watching, if watch.playing { "Pause" } else { "Play" }, WatchAction::PlayOrPause),
        key_note("← →", "Step"),
        control(Watching, "Slower", WatchAction::Slower),
        control(Watching, "Faster", WatchAction::Faster),
        control(Watching, "Restart", WatchAction::Seek(0.0)),
    ];
    controls.extend(
        (!watch.trade_offs.is_empty())
            .then(|| control(Watching, "Other route", WatchAction::NextTradeOff)),
    );
    controls.extend([
        control(Watching, take_over, ScreenAction::TakeOver),
        control(Watching, "Search lab", ScreenAction::Lab),
    ]);
    controls
}

fn transport(hud: &Hud, watch: &Watch) -> Element {
    let game = watch.game();
    let marked = if game.turns() <= MOST_MARKED_TURNS { game.turns() } else { 0 };
    let milestones = (1..=marked).map(|at| {
        let hurt = game.states()[at].score().damage > game.states()[at - 1].score().damage;
        let (art, colour, side) = match game.moves()[at - 1].is_jump() {
            true => (Art::Jump, if hurt { THORN } else { GOLD }, 17.0),
            false if hurt => (Art::Damage, THORN, 15.0),
            false => (Art::Dot, MUTED, 5.0),
        };
        Milestone { at, art, colour, side }
    });
    let transport = Transport {
        playing: watch.playing,
        speed: watch.speed,
        position: hud.playhead.turn(),
        length: game.turns(),
        reading: format!("Turn {}", HumanCount(hud.state().score().turns.into())),
        milestones: milestones.collect(),
    };
    transport.element(&hud.form)
}
