//! The elements that more than one screen uses.

use bevy::prelude::*;

use super::palette::{EDGE, GOLD, MUTED, NIGHT, PANEL, RAISED, TEXT, THORN};
use super::{Element, Form, Role};
use crate::game::Screen;
use crate::game::input::Action;
use crate::game::progress::Medal;
use crate::level::text::printable;
use crate::level::{Diagnostic, LoadError};
use crate::picture::Art;

/// The percentage of the height that a panel takes when it lies under a board.
pub(crate) const UNDER_BOARD: f32 = 36.0;

pub(crate) fn screen(screen: Screen) -> Element {
    Element::column(0.0)
        .layout(|node| (node.width, node.height) = (percent(100), percent(100)))
        .role(Role::Screen(screen))
}

pub(crate) fn body(text: impl Into<String>) -> Element {
    Element::text(text, 14.5)
}

pub(crate) fn caption(text: impl Into<String>) -> Element {
    Element::text(text, 12.5).ink(MUTED)
}

/// Goes with every escape that a search found but did not prove optimal.
pub(crate) fn not_proved() -> Element {
    caption("It is not proved to be the best.").ink(GOLD)
}

pub(crate) fn spacer() -> Element {
    Element::row(0.0).stretchy()
}

pub(super) fn keycap(label: impl Into<String>) -> Element {
    Element::row(0.0)
        .centred()
        .rigid()
        .padded(5.0, 0.0)
        .layout(|node| (node.min_width, node.height) = (px(21), px(21)))
        .rounded(5.0)
        .fill(NIGHT)
        .edge(EDGE, UiRect { bottom: px(2), ..UiRect::all(px(1)) })
        .child(Element::text(label, 11.5).bold().one_line())
}

/// Names keys that have no single action to click.
pub(crate) fn key_note(keys: &str, label: &str) -> Element {
    let label = Element::text(label, 13.5).ink(MUTED).one_line();
    Element::row(6.0).rigid().padded(7.0, 5.0).children([keycap(keys), label]).for_keyboard()
}

/// A control that can be clicked, and shows the key that does the same.
pub(crate) fn control(screen: Screen, label: &str, action: impl Into<Action>) -> Element {
    toggle(screen, label, action, None)
}

/// A control that is outlined in a colour while it is on.
pub(crate) fn toggle(
    screen: Screen,
    label: &str,
    action: impl Into<Action>,
    on: Option<Color>,
) -> Element {
    let action = action.into();
    Element::row(6.0)
        .rigid()
        .padded(6.0, 4.0)
        .rounded(7.0)
        .edge(on.unwrap_or(Color::NONE), UiRect::all(px(1)))
        .on_click(action)
        .child(Element::key_of(screen, action))
        .child(Element::text(label, 13.5).ink(on.unwrap_or(TEXT)).one_line())
}

/// A control that stands out as something to press next.
pub(crate) fn button(screen: Screen, label: &str, action: impl Into<Action>) -> Element {
    control(screen, label, action).fill(PANEL).edge(EDGE, UiRect::all(px(1)))
}

pub(crate) fn buttons<'a, A: Into<Action>>(
    screen: Screen,
    buttons: impl IntoIterator<Item = (&'a str, A)>,
) -> Element {
    Element::row(6.0)
        .wrapping()
        .children(buttons.into_iter().map(|(label, action)| button(screen, label, action)))
}

/// The space that a board fills.
pub(crate) fn board_area(slot: usize) -> Element {
    Element::column(0.0).stretchy().role(Role::BoardArea(slot))
}

/// The space for a screen's only board, which makes room for a banner rather than be hidden by it.
pub(crate) fn board_under(banner: Option<Element>) -> Element {
    let banner = Element::column(0.0)
        .scrolling()
        .layout(|node| node.max_height = percent(60))
        .children(banner.map(|banner| {
            banner.layout(|node| node.margin = UiRect::all(px(12)).with_bottom(px(0)))
        }));
    Element::column(0.0).stretchy().children([banner, board_area(0)])
}

/// A panel that scrolls, beside a board or, in a narrow window, under it.
pub(crate) fn side_panel(content: Element, form: &Form, width: f32, edge: UiRect) -> Element {
    let panel = Element::column(0.0).scrolling().padded(12.0, 12.0).fill(PANEL).rigid();
    let panel = panel.child(content.rigid());
    if form.is_narrow() {
        panel.edge(EDGE, UiRect::top(px(1))).layout(|node| node.height = percent(UNDER_BOARD))
    } else {
        panel.edge(EDGE, edge).layout(|node| node.width = px(width))
    }
}

/// A sheet in the middle of the window, over a veil that takes the clicks meant for what is behind it.
pub(crate) fn dialog(
    heading: &str,
    width: f32,
    content: impl IntoIterator<Item = Element>,
) -> Element {
    let content = Element::column(14.0)
        .rigid()
        .padded(24.0, 20.0)
        .child(Element::text(heading, 22.0).bold())
        .children(content);
    let sheet = Element::column(0.0)
        .scrolling()
        .rounded(12.0)
        .fill(PANEL)
        .edge(EDGE, UiRect::all(px(1)))
        .layout(|node| {
            (node.width, node.max_width, node.max_height) = (px(width), percent(96), percent(96));
        });
    let veil = Element::column(0.0).centred().fill(NIGHT.with_alpha(0.9)).layout(|node| {
        (node.position_type, node.width, node.height) =
            (PositionType::Absolute, percent(100), percent(100));
    });
    veil.child(sheet.role(Role::Sheet).child(content))
}

/// Three stars, lit as far as a medal goes.
pub(crate) fn stars(medal: Medal, side: f32) -> Element {
    let star = |needs| Element::icon(Art::Par, side).ink(if medal >= needs { GOLD } else { EDGE });
    Element::row(1.0).rigid().children([Medal::Escaped, Medal::Par, Medal::UnaidedPar].map(star))
}

/// A box with a coloured heading, for news.
pub(crate) fn card(colour: Color, heading: impl Into<String>) -> Element {
    Element::column(7.0)
        .rigid()
        .padded(13.0, 11.0)
        .rounded(9.0)
        .fill(RAISED)
        .edge(colour, UiRect::all(px(1)))
        .child(Element::text(heading, 16.5).bold().ink(colour))
}

/// The strip of controls along the bottom of a screen.
pub(crate) fn control_bar() -> Element {
    Element::column(4.0).rigid().padded(12.0, 7.0).fill(PANEL).edge(EDGE, UiRect::top(px(1)))
}

pub(crate) fn control_row(controls: impl IntoIterator<Item = Element>) -> Element {
    Element::row(3.0).wrapping().centred().children(controls)
}

/// A level's errors as the terminal shows them, in a box about `width` wide.
pub(crate) fn error_report(heading: &str, error: &LoadError, width: f32) -> Element {
    const GLYPH_WIDTH: f32 = 7.8;
    const MOST_LINES: usize = 18;

    let report = error.render(((width - 30.0) / GLYPH_WIDTH).max(30.0) as usize);
    // Many mistakes get a line each, so that all of them are on screen together.
    let brief = |each: &Diagnostic| {
        let place =
            each.position.map(|(line, column)| format!("{line}:{column}: ")).unwrap_or_default();
        let help = each.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        printable(&format!("{place}{}{help}", each.message))
    };
    let fits = report.lines().count() <= MOST_LINES;
    let report = if fits {
        report
    } else {
        error.diagnostics().iter().map(brief).collect::<Vec<_>>().join("\n")
    };
    let report = Element::text(report, 12.5).monospaced();
    card(THORN, heading).fill(PANEL).child(report)
}

/// A count with its noun: "1 turn", "12,000 turns".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// A fragment with a capital and a full stop.
pub(crate) fn sentence(fragment: &str) -> String {
    let mut letters = fragment.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Cuts long text from a level file, which would push everything else off the screen.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
