//! The sidebar of an open level: what it is, how the game stands, and the cell under the mouse.

use bevy::prelude::*;
use indicatif::HumanCount;

use super::level::Hud;
use super::{ScreenAction, news};
use crate::game::Screen;
use crate::game::growing::stage_of;
use crate::game::replay::Performer;
use crate::game::theme::Element;
use crate::game::theme::palette::{EDGE, GOLD, MIST, MOON, MUTED, RAISED, TEXT, THORN};
use crate::game::theme::widgets::{body, caption, control, counted, shortened, spacer, stars};
use crate::level::{Cell, Goal, Key, Level, Terrain};
use crate::picture::Art;
use crate::rules::State;
use crate::solver::Verdict;

pub(super) fn sidebar(hud: &Hud) -> Element {
    let level = &hud.session.level;
    let (mode, colour) = match (&hud.watch, &hud.editor) {
        (Some(watch), _) => match watch.performer {
            Performer::Solver => ("THE SOLVER PLAYS", MOON),
            Performer::Player => ("YOUR BEST", GOLD),
            Performer::Sender => ("A SHARED REPLAY", GOLD),
        },
        (None, Some(_)) => ("PLAYTEST", GOLD),
        (None, None) => ("YOU PLAY", GOLD),
    };
    let stage = stage_of(&hud.session.source, &hud.folders)
        .map(|stage| format!("  ·  ENDLESS WOOD {stage}"));
    let mode = format!("{mode}{}", stage.unwrap_or_default());
    let heading = Element::column(0.0)
        .child(Element::text(mode, 11.0).bold().ink(colour))
        .child(Element::text(shortened(level.name(), 60), 23.0).bold())
        .children(level.author().map(|author| caption(format!("by {}", shortened(author, 60)))));
    let news = news::news(hud);
    // The hint has done its work by the time that there is news of the end.
    let hint = level.hint().filter(|_| hud.state().outcome() == crate::rules::Outcome::Playing);
    let hint = hint.map(|hint| body(shortened(hint, 400)).ink(MIST));
    let counters = counters(level, hud.state());
    let facts = |heading, hint, counters| {
        Element::column(11.0).child(heading).children(hint).children([counters, aims(hud)])
    };
    let content = if hud.form.is_narrow() {
        // Little of it shows at once, so what changes comes first.
        Element::column(9.0)
            .children(news)
            .children([counters, heading])
            .children(hint)
            .child(aims(hud))
    } else if hud.form.upright {
        let news = Element::column(9.0).children(news);
        Element::new(Node { column_gap: px(16), ..default() })
            .children([facts(heading, hint, counters).stretchy(), news.stretchy()])
    } else if hud.form.touch {
        Element::column(9.0).children(news).child(facts(heading, hint, counters))
    } else {
        let news = Element::column(9.0).children(news);
        Element::column(12.0).children([facts(heading, hint, counters), news])
    };
    let scroll =
        Element::column(0.0).stretchy().scrolling().padded(16.0, 14.0).child(content.rigid());
    Element::column(0.0).children([scroll, pointed(hud).for_keyboard()])
}

fn counter(art: Art, colour: Color, value: String, label: &str) -> Element {
    let size = if value.len() > 5 { 14.0 } else { 19.0 };
    let reading = Element::row(5.0).layout(|node| node.height = px(25));
    Element::column(0.0).stretchy().centred().padded(2.0, 6.0).rounded(8.0).fill(RAISED).children([
        reading.children([
            Element::icon(art, 16.0).ink(colour),
            Element::text(value, size).bold().one_line(),
        ]),
        caption(label).one_line(),
    ])
}

fn counters(level: &Level, state: &State) -> Element {
    let score = state.score();
    let count = |count: u32| HumanCount(count.into()).to_string();
    let harm = match level.life() {
        Some(life) => counter(Art::Life, THORN, format!("{}/{life}", life - score.damage), "life"),
        None => counter(Art::Damage, THORN, count(score.damage), "damage"),
    };
    let jumps = match level.jumps() {
        0 => counter(Art::Jump, EDGE, "–".to_owned(), "no jumps"),
        all => counter(Art::Jump, GOLD, format!("{}/{all}", state.jumps_left()), "jumps"),
    };
    let held = Key::ALL.into_iter().filter(|&key| state.keys().contains(key));
    let keys: Vec<Element> = held.map(|key| Element::icon(Art::key(key), 30.0)).collect();
    let keys = (!keys.is_empty()).then(|| fact("Keys", Element::row(0.0).children(keys)));
    let turns = counter(Art::Turns, MOON, count(score.turns), "turns");
    Element::column(6.0).child(Element::row(6.0).children([turns, harm, jumps])).children(keys)
}

fn fact(name: &str, value: Element) -> Element {
    Element::row(0.0)
        .children([caption(name).one_line().layout(|node| node.width = px(42)).rigid(), value])
}

fn aims(hud: &Hud) -> Element {
    let goal = match hud.session.level.goal() {
        Goal::LeastDamage => "Least damage, then fewest turns",
        Goal::FewestTurns => "Fewest turns, then least damage",
    };
    let par = match hud.solver.par(&hud.session).map(|par| &par.verdict) {
        None => body("Searching…").ink(MUTED),
        Some(Verdict::Solved(route)) => body(route.score.to_string()).bold().ink(GOLD),
        Some(Verdict::Impossible) => body("None: there is no escape").bold().ink(THORN),
        Some(Verdict::GaveUp(_)) => body("Unknown: the search gave up").ink(MUTED),
    };
    let best_known = hud.solver.best_known(&hud.session, &State::start(&hud.session.level));
    let best_known =
        best_known.map(|route| fact("Found", body(format!("{}, not proved", route.score))));
    let record = hud
        .progress
        .record(hud.session.fingerprint)
        .filter(|_| hud.editor.is_none() && hud.watch.is_none());
    let best = record.and_then(|record| {
        let score = record.best.as_ref()?.score();
        let replay = control(Screen::Play, "Replay", ScreenAction::ReplayBest);
        let medal =
            Element::row(6.0).stretchy().children([stars(record.medal, 14.0), spacer(), replay]);
        Some(
            Element::column(0.0).children([fact("Best", body(score.to_string())), fact("", medal)]),
        )
    });
    Element::column(3.0)
        .children([fact("Goal", body(goal)), fact("Par", par)])
        .children(best_known)
        .children(best)
}

fn pointed(hud: &Hud) -> Element {
    let level = &hud.session.level;
    let lines = match hud.pointing.cell.filter(|&cell| level.size().contains(cell)) {
        Some(cell) => [
            Element::text(format!("{cell}  {}", contents(level, hud.state(), cell)), 13.0)
                .ink(TEXT),
            caption(mist_note(level, hud.state(), cell)).ink(MIST),
        ],
        None => {
            [caption(format!("{} cells", level.size())), caption("Point at a cell to read it.")]
        }
    };
    let panel = Element::column(0.0).rigid().padded(16.0, 8.0).edge(EDGE, UiRect::top(px(1)));
    panel.layout(|node| node.min_height = px(52)).children(lines)
}

fn contents(level: &Level, state: &State, cell: Cell) -> String {
    let stalker = level.stalkers().iter().zip(state.stalkers()).find(|&(_, &at)| at == cell);
    if let Some((stalker, _)) = stalker {
        let axis =
            if stalker.first == crate::level::Axis::Horizontal { "sideways" } else { "up or down" };
        let walls = if stalker.through_walls { ", through walls" } else { "" };
        return format!("Stalker: speed {}, {axis} first{walls}", stalker.speed);
    }
    if let Some(patrol) =
        level.patrols().iter().find(|patrol| patrol.position(state.ghost_turns()) == cell)
    {
        return format!("Patrol: next on {}", patrol.position(state.ghost_turns() + 1));
    }
    let terrain = match level.terrain(cell) {
        Terrain::Floor if level.is_exit(cell) => return "Exit".to_owned(),
        Terrain::Floor => "Floor".to_owned(),
        Terrain::Wall => "Wall".to_owned(),
        Terrain::Danger => "Danger: 1 damage a turn".to_owned(),
        Terrain::Death => "Death zone: no entry".to_owned(),
        Terrain::Ward => "Ward: no ghost enters".to_owned(),
        Terrain::Key(key) => format!("Key {}", key.letter()),
        Terrain::Door(key) => format!("Door for key {}", key.letter()),
    };
    if level.is_exit(cell) { format!("Exit. {terrain}") } else { terrain }
}

fn mist_note(level: &Level, state: &State, cell: Cell) -> String {
    match level.mist_arrival(cell) {
        None if level.haunts().is_empty() => "There is no mist in this level.".to_owned(),
        None => "The mist never gets here.".to_owned(),
        Some(turn) if turn <= state.ghost_turns() => format!("In the mist since turn {turn}."),
        Some(turn) => {
            format!("Mist in {}, on turn {turn}.", counted(turn - state.ghost_turns(), "turn"))
        }
    }
}
