//! The help sheet: what each thing on the board is, and the keys that the control bar leaves out.

use bevy::prelude::*;

use crate::game::Screen;
use crate::game::theme::Element;
use crate::game::theme::palette::MIST;
use crate::game::theme::widgets::{body, caption, key_note};
use crate::picture::Art;

const PIECES: [(Art, &str, &str); 12] = [
    (
        Art::Exit,
        "Exit",
        "End a turn here to escape. If a ghost gets there on the same turn, you lose.",
    ),
    (Art::Wall0, "Wall", "Stops you. A jump passes over anything; only its landing counts."),
    (Art::Danger, "Danger", "Thorns: 1 damage for each turn that ends here."),
    (Art::Death, "Death zone", "You cannot enter it, but ghosts can."),
    (Art::Ward, "Ward", "No ghost or mist ever enters."),
    (
        Art::KeyB,
        "Key",
        "Opens every door with its emblem, for good. To ghosts a door stays a wall.",
    ),
    (
        Art::Haunt,
        "Haunt",
        "Could be anywhere in its mist, which spreads a cell a turn, even through walls.",
    ),
    (Art::HauntBound, "Chained haunt", "The same, but walls stop its mist."),
    (Art::MistNext, "Dashed cell", "The mist takes it next turn, so do not end your move there."),
    (Art::Stalker, "Stalker", "Steps straight towards you, never around. Lure it behind a wall."),
    (Art::StalkerPhasing, "Smoke stalker", "The same, but through walls. Only a ward stops it."),
    (Art::Patrol, "Patrol", "Walks its blue line, a cell a turn, for ever."),
];

const KEYS: [(&str, &str); 13] = [
    ("W A S D", "Move"),
    ("Click", "Walk, jump, or on yourself wait"),
    ("1 – 8", "Jump to that ring"),
    ("N", "Next level"),
    ("E", "Edit"),
    ("L", "Search lab"),
    ("Ctrl+C", "Share"),
    ("Ctrl+V", "Open a shared level"),
    ("Wheel, + −", "Zoom"),
    ("Drag, Ctrl+arrows", "Pan"),
    ("0", "Fit"),
    ("F", "Follow"),
    ("F3", "Frame time"),
];

const EDITOR_KEYS: [(&str, &str); 6] = [
    ("Shift+arrows", "Resize"),
    ("Delete", "Erase at the cursor"),
    ("Ctrl+Shift+S", "Save a copy"),
    ("Wheel, + −", "Zoom"),
    ("Middle drag, Ctrl+arrows", "Pan"),
    ("0", "Fit"),
];

const LAB_TERMS: [(Art, &str, &str); 6] = [
    (
        Art::Dot,
        "Label",
        "One way of reaching a state, with its turns and damage. A cell can hold many.",
    ),
    (
        Art::Cursor,
        "Step",
        "The search takes one label off its queue, and tries every move from it.",
    ),
    (Art::Ring, "Frontier", "Cells whose labels are still in the queue. Shaded cells are settled."),
    (Art::Cross, "Dropped", "A label that the search takes to be no better than one that it has."),
    (Art::Jump, "Layer", "A copy of the board for one number of jumps left and one set of keys."),
    (
        Art::Landing,
        "The slip",
        "The step at which a search loses its last chance of the right answer.",
    ),
];

const LAB_KEYS: [(&str, &str); 6] = [
    ("1 – 9", "Choose the search"),
    ("Tab", "The other side of a race"),
    ("Home, End", "Seek"),
    ("Wheel, + −", "Zoom"),
    ("Drag, Ctrl+arrows", "Pan"),
    ("0", "Fit"),
];

pub(super) fn guide(screen: Screen, touch: bool) -> Vec<Element> {
    let rule = "You move, then the ghosts do. Reach an exit before they reach you. Par is the best that can be done, as the solver has proved.";
    let (idea, pieces, keys) = match screen {
        Screen::Lab => (
            "A search tries ways out in an order of its own. The lab shows each step of one, on the real rules.",
            &LAB_TERMS[..],
            &LAB_KEYS[..],
        ),
        _ if screen.shows_editor() => (rule, &PIECES[..], &EDITOR_KEYS[..]),
        _ => (rule, &PIECES[..], &KEYS[..]),
    };
    let pieces = pieces.iter().map(|&(art, name, meaning)| {
        let words = Element::column(0.0).stretchy().children([body(name).bold(), caption(meaning)]);
        Element::row(10.0)
            .layout(|node| (node.flex_basis, node.flex_grow) = (px(270), 1.0))
            .children([Element::icon(art, 52.0), words])
    });
    let gestures = match screen {
        Screen::Lab | Screen::Watch => "Drag the board to pan it, and pinch to zoom.",
        _ if screen.shows_editor() => "Tap or drag to paint. Two fingers pan and zoom.",
        _ => {
            "Swipe to step. Tap a cell to walk or jump there, or yourself to wait. Two fingers pan and zoom."
        }
    };
    vec![
        Element::column(6.0).child(body(idea).ink(MIST)).children(touch.then(|| body(gestures))),
        Element::row(14.0).wrapping().children(pieces),
        Element::row(2.0)
            .wrapping()
            .children(keys.iter().map(|(keys, label)| key_note(keys, label)))
            .for_keyboard(),
    ]
}
