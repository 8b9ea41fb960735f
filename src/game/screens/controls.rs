//! The controls under an open level. Each one can be clicked and names its key.

use bevy::prelude::*;
use indicatif::HumanCount;

use super::ScreenAction;
use super::level::Hud;
use crate::game::Screen::{self, Play, Watch as Watching};
use crate::game::board::{View, ViewAction};
use crate::game::play::PlayAction;
use crate::game::replay::{Watch, WatchAction};
use crate::game::theme::palette::{EDGE, GOLD, MIST, MOON, MUTED, RAISED, TEXT, THORN};
use crate::game::theme::widgets::{control, control_bar, control_row, key_note, toggle};
use crate::game::theme::{Element, Role};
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
            control(screen, "Edit", ScreenAction::Edit),
            control(screen, "Help", ScreenAction::Guide),
            control(screen, "Levels", ScreenAction::Back),
        ]);
    }
    control_bar()
        .children(hud.watch.as_ref().map(|watch| transport(hud, watch)))
        .child(control_row(controls))
        .children(view_controls(screen, hud.view()))
}

pub(super) fn view_controls(screen: Screen, view: &View) -> Option<Element> {
    let follow = toggle(screen, "Follow", ViewAction::Follow, view.follows().then_some(GOLD));
    let controls = control_row([
        control(screen, "Zoom in", ViewAction::ZoomIn),
        control(screen, "Zoom out", ViewAction::ZoomOut),
        control(screen, "Fit", ViewAction::Fit),
        key_note(if screen.shows_editor() { "Middle drag" } else { "Drag" }, "Pan"),
    ]);
    view.needs_controls().then(|| controls.children((!screen.shows_editor()).then_some(follow)))
}

fn playing(hud: &Hud) -> Vec<Element> {
    let jump = toggle(Play, "Jump", PlayAction::Aim, hud.assist.aim.map(|_| GOLD));
    let mut controls =
        vec![key_note("← ↑ ↓ →", "Move"), control(Play, "Wait", PlayAction::Move(Move::Wait))];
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
    let take_over =
        if watch.is_finished(&hud.playhead) { "Play it yourself" } else { "Take over here" };
    let mut controls = vec![
        control(Watching, "Play or pause", WatchAction::PlayOrPause),
        key_note("← →", "Step"),
        control(Watching, "Slower", WatchAction::Slower),
        control(Watching, "Faster", WatchAction::Faster),
        control(Watching, "From the start", WatchAction::Seek(0.0)),
    ];
    controls.extend(
        (!watch.trade_offs.is_empty())
            .then(|| control(Watching, "Other route", WatchAction::NextTradeOff)),
    );
    controls.push(control(Watching, take_over, ScreenAction::TakeOver));
    controls
}

fn transport(hud: &Hud, watch: &Watch) -> Element {
    let button = |art, action: WatchAction| {
        let icon = Element::icon(art, 17.0).ink(TEXT);
        Element::row(0.0)
            .centred()
            .sized(34.0, 30.0)
            .rounded(7.0)
            .fill(RAISED)
            .on_click(action)
            .child(icon)
    };
    let turns = watch.game().turns();
    let (now, all) = (HumanCount(hud.state().score().turns.into()), HumanCount(turns as u64));
    // A fixed width, or the timeline would shift under the mouse as the numbers change.
    let width = 56.0 + 17.0 * all.to_string().len() as f32;
    let position = Element::text(format!("Turn {now} of {all}"), 13.5).one_line();
    let speed =
        Element::text(format!("{} a second", HumanCount(watch.turns_per_second().into())), 13.5)
            .ink(MUTED)
            .one_line();
    Element::row(6.0).padded(4.0, 2.0).children([
        button(Art::StepBack, WatchAction::StepBack),
        button(if watch.playing { Art::Pause } else { Art::Play }, WatchAction::PlayOrPause),
        button(Art::StepForward, WatchAction::StepForward),
        timeline(watch, hud.playhead.turn()),
        position.rigid().layout(|node| node.width = px(width)),
        speed.rigid().layout(|node| node.min_width = px(84)),
    ])
}

fn timeline(watch: &Watch, turn: f64) -> Element {
    let game = watch.game();
    let along = |turn: f64| percent(100.0 * turn / game.turns().max(1) as f64);
    let placed = |element: Element, turn: f64, side: f32| {
        element.sized(side, side).layout(|node| {
            (node.position_type, node.left, node.margin.left) =
                (PositionType::Absolute, along(turn), px(-side / 2.0));
        })
    };
    let bar = |colour, width| {
        Element::row(0.0).rounded(3.0).fill(colour).layout(|node| {
            (node.position_type, node.width, node.height) = (PositionType::Absolute, width, px(5));
        })
    };
    let marked = if game.turns() <= MOST_MARKED_TURNS { game.turns() } else { 0 };
    let events = (1..=marked).map(|turn| {
        let hurt = game.states()[turn].score().damage > game.states()[turn - 1].score().damage;
        let (art, colour, side) = match game.moves()[turn - 1].is_jump() {
            true => (Art::Jump, if hurt { THORN } else { GOLD }, 17.0),
            false if hurt => (Art::Damage, THORN, 15.0),
            false => (Art::Dot, MUTED, 5.0),
        };
        placed(Element::icon(art, side).ink(colour), turn as f64, side)
    });
    Element::row(0.0)
        .stretchy()
        .layout(|node| (node.height, node.margin) = (px(30), UiRect::horizontal(px(14))))
        .role(Role::Timeline)
        .children([bar(EDGE, percent(100)), bar(MOON, along(turn))])
        .children(events)
        .child(placed(Element::icon(Art::Dot, 0.0).ink(TEXT), turn, 16.0))
}
