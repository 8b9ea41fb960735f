//! The lab's screen: a column for each search, a sidebar and the controls.

mod lane;
mod sidebar;

use bevy::prelude::*;
use indicatif::HumanCount;

use super::controls::view_controls;
use super::transport::{Milestone, Transport};
use super::{ScreenAction, Sheet, SheetAction};
use crate::game::Screen;
use crate::game::board::View;
use crate::game::input::Pointing;
use crate::game::lab::{Lab, LabAction, Pane, lesson_of};
use crate::game::replay::WatchAction;
use crate::game::session::Session;
use crate::game::theme::palette::{MIST, MOON, THORN};
use crate::game::theme::widgets::{self, control, control_bar, control_row, key_note, toggle};
use crate::game::theme::{Element, Form, Page};
use crate::picture::Art;

pub(super) fn show_lab(
    mut page: ResMut<Page>,
    lab: Res<Lab>,
    session: Res<Session>,
    pointing: Res<Pointing>,
    views: Query<&View, With<Pane>>,
    form: Res<Form>,
) {
    let lanes = (0..lab.lanes().len()).map(|index| lane::lane(&lab, index, &session.level));
    let lanes = Element::new(Node::DEFAULT).stretchy().children(lanes);
    let sidebar = sidebar::sidebar(&lab, &session, &pointing);
    let sidebar = widgets::side_panel(sidebar, &form, 296.0, UiRect::left(px(1)));
    let main = if form.is_narrow() {
        Element::column(0.0).children([lanes, sidebar.layout(|node| node.height = percent(22))])
    } else {
        Element::new(Node::DEFAULT).children([lanes, sidebar])
    };

    let transport = Transport {
        playing: lab.playing,
        speed: lab.speed,
        position: lab.step().min(lab.steps()) as f64,
        length: lab.steps(),
        reading: format!("Step {}", HumanCount(lab.step().min(lab.steps()) as u64)),
        milestones: lab
            .slips()
            .map(|at| Milestone { at, art: Art::Cross, colour: THORN, side: 15.0 })
            .collect(),
    };
    let view =
        views.iter().find(|view| view.slot == 0).and_then(|view| view_controls(Screen::Lab, view));
    let bar = control_bar()
        .children([transport.element(&form), control_row(controls(&lab, &session)).children(view)]);
    page.show(widgets::screen(Screen::Lab).children([main.stretchy(), bar]));
}

fn controls(lab: &Lab, session: &Session) -> Vec<Element> {
    let on = Screen::Lab;
    let has_layers = (0..lab.lanes().len()).any(|lane| lab.layers(lane).1 > 1);
    let has_mist = !session.level.haunts().is_empty();
    let racing = lab.lanes().len() > 1;
    [
        Some(
            control(on, if lab.playing { "Pause" } else { "Play" }, WatchAction::PlayOrPause)
                .for_keyboard(),
        ),
        Some(key_note("← →", "Step")),
        Some(control(on, "Slower", WatchAction::Slower)),
        Some(control(on, "Faster", WatchAction::Faster)),
        Some(toggle(on, "Race", LabAction::Race, racing.then_some(MOON))),
        has_layers
            .then(|| toggle(on, "Layers", LabAction::Layers, lab.shows_layers.then_some(MOON))),
        has_mist.then(|| toggle(on, "Mist times", LabAction::Mist, lab.shows_mist.then_some(MIST))),
        lab.slips().next().map(|_| control(on, "The slip", LabAction::Slip)),
        lesson_of(&session.source).map(|_| control(on, "Next", ScreenAction::NextLevel)),
        Some(control(on, "Watch", ScreenAction::Watch)),
        Some(control(on, "Help", SheetAction::Open(Sheet::Guide))),
        Some(control(on, "Levels", ScreenAction::Back)),
    ]
    .into_iter()
    .flatten()
    .collect()
}
