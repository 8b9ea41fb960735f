//! The menu's cards, in a section for each chapter and folder.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use bevy::prelude::*;

use super::ending::tally;
use super::library::{Entry, Library, Listing};
use super::manage::FileAction;
use super::packs::PackAction;
use super::sections::{Place, Section};
use super::{Menu, MenuAction};
use crate::game::base::{Folders, IN_BROWSER, is_deleted};
use crate::game::session::cards::stars;
use crate::game::session::{Medal, Progress};
use crate::game::ui::palette::{EDGE, GOLD, MUTED, NIGHT, PANEL, THORN};
use crate::game::ui::widgets::{body, button, caption, card, error_report, spacer};
use crate::game::ui::words::{ago, shortened};
use crate::game::ui::{Action, Element, Form, Page, command_bar};
use crate::level::Source;
use crate::level::text::printable;
use crate::picture::Art;

const THUMBNAIL: Vec2 = Vec2::new(180.0, 104.0);
const CARD_MARGINS: f32 = 14.0;
const CARD_WIDTH: f32 = THUMBNAIL.x + CARD_MARGINS;
const GAP: f32 = 10.0;
const MOST_COLUMNS: usize = 6;

pub(super) fn show_menu(
    mut page: ResMut<Page>,
    mut menu: ResMut<Menu>,
    library: Res<Library>,
    folders: Res<Folders>,
    progress: Res<Progress>,
    form: Res<Form>,
) {
    let sections = library.sections();
    let entries: Vec<&Entry> = sections.iter().flat_map(|it| &it.entries).copied().collect();
    let longest = sections.iter().map(|it| it.entries.len()).max().unwrap_or(1);
    let room = form.width - 2.0 * GAP;
    // Cards shrink sooner than stand in single file.
    let card_width = CARD_WIDTH.min((room / 2.0 - GAP).floor()).max(CARD_WIDTH / 2.0);
    menu.columns = ((room / (card_width + GAP)) as usize).min(longest).clamp(1, MOST_COLUMNS);
    let width = menu.columns as f32 * (card_width + GAP) - GAP;
    let place = menu.place(&library, &sections);
    let selected = Place::all(&sections).into_iter().position(|it| it == place).unwrap_or(0);

    // A level that is in two packs is not its own namesake.
    let mut namesakes: HashMap<String, HashSet<&Source>> = HashMap::new();
    for entry in &entries {
        namesakes.entry(entry.title()).or_default().insert(&entry.source);
    }
    let is_ambiguous =
        |entry: &Entry| namesakes[&entry.title()].len() > 1 || entry.path().is_some_and(is_deleted);
    let key = [
        (Medal::Escaped, "escaped"),
        (Medal::Par, "at par"),
        (Medal::UnaidedPar, "at par without help"),
    ];
    let key = key.map(|(medal, meaning)| {
        Element::row(5.0).children([stars(medal, 13.0), caption(meaning).one_line()])
    });
    let mut banner = Some(
        Element::row(16.0)
            .wrapping()
            .children([Element::icon(Art::Logo, 0.0).sized(207.0, 46.0), spacer()])
            .children(key),
    );
    let mut list =
        Element::column(0.0).rigid().padded(0.0, GAP).layout(|node| node.width = px(width));
    let mut first = 0;
    for section in &sections {
        let mut heading = Some(heading(section, &progress));
        for row in section.entries.chunks(menu.columns) {
            let indices = first..first + row.len();
            first = indices.end;
            let cards = row.iter().zip(indices.clone()).map(|(entry, index)| {
                level_card(entry, entry.medal(&progress), index, index == selected, card_width)
                    .children(is_ambiguous(entry).then(|| file_and_date(entry)))
                    .children(library.has_unsaved_work(&entry.source).then(unsaved_badge))
            });
            // What stands above a row is part of it, so that it scrolls into view with it.
            let line = Element::column(5.0)
                .padded(0.0, GAP / 2.0)
                .children(banner.take().into_iter().chain(heading.take()))
                .child(Element::new(Node { column_gap: px(GAP), ..default() }).children(cards));
            list = list.child(line.selected(indices.contains(&selected)));
        }
    }
    let own = printable(&folders.own_levels().to_string_lossy());
    let list = list.child(caption(if IN_BROWSER {
        "Levels that you make or open are kept in this browser. Download the ones you care for."
            .to_owned()
    } else {
        format!("A .ron file that you put in ./levels or in {own} appears here at once.")
    }));

    let scroll = Element::column(0.0)
        .stretchy()
        .scrolling()
        .layout(|node| node.align_items = AlignItems::Center);
    let error = match entries.get(selected).map(|entry| &entry.listing) {
        Some(Listing::Broken(error)) => Some(error_report("This file does not load", error, width)),
        Some(Listing::Missing) => Some(missing(entries[selected])),
        _ => None,
    };
    let deleted = menu.deleted.last().map(|deletion| {
        let words = format!("Moved {} to Deleted.", shortened(&deletion.title, 24));
        Element::row(10.0).centred().children([body(words), button("Undo", FileAction::UndoDelete)])
    });
    let above = Element::column(4.0).children(error.into_iter().chain(deleted));
    page.show([scroll.child(list), command_bar(Some(above))]);
}

fn heading(section: &Section, progress: &Progress) -> Element {
    let author = section.author.as_ref().map(|author| format!("by {}", shortened(author, 30)));
    let notes = [author, tally(section, progress)].into_iter().flatten();
    let more =
        section.id.is_pack().then(|| dots(PackAction::ShowOf(section.id.clone())).fill(PANEL));
    Element::row(10.0)
        .wrapping()
        .layout(|node| node.row_gap = px(0))
        .child(Element::text(shortened(&section.title, 60), 17.0).bold().one_line())
        .children(more)
        .children(notes.map(|note| caption(note).one_line()))
}

fn dots(action: impl Into<Action>) -> Element {
    let dots = Element::text("•••", 11.0).ink(MUTED).one_line();
    Element::row(0.0).centred().sized(30.0, 22.0).rounded(5.0).on_click(action).child(dots)
}

fn missing(entry: &Entry) -> Element {
    let path = printable(&entry.path().unwrap_or(Path::new("")).to_string_lossy());
    let words = format!(
        "Its pack lists {path}, and there is no such file. Edit makes one, and Manage takes it out."
    );
    card(THORN, "This level is missing").fill(PANEL).child(body(words))
}

/// For a card whose name is not enough.
fn file_and_date(entry: &Entry) -> Element {
    let name = entry.path().and_then(|path| path.file_name());
    let name =
        name.map_or_else(|| "Built in".to_owned(), |name| printable(&name.to_string_lossy()));
    // Copies differ in how their names end.
    let name: String =
        shortened(&name.chars().rev().collect::<String>(), 26).chars().rev().collect();
    let age = entry.written.map(|written| ago(written.elapsed().unwrap_or_default().as_secs()));
    Element::column(0.0)
        .children([Some(name), age].into_iter().flatten().map(|line| caption(line).one_line()))
}

fn unsaved_badge() -> Element {
    let words = Element::text("Unsaved changes", 11.5).bold().ink(GOLD).one_line();
    Element::row(0.0).padded(5.0, 2.0).rounded(5.0).fill(PANEL).child(words).layout(|node| {
        (node.position_type, node.left, node.top) = (PositionType::Absolute, px(2), px(2));
    })
}

fn level_card(entry: &Entry, medal: Medal, index: usize, selected: bool, width: f32) -> Element {
    let room = THUMBNAIL * (width - CARD_MARGINS) / THUMBNAIL.x;
    let well = Element::column(2.0).centred().sized(room.x, room.y).rounded(5.0).fill(NIGHT);
    let picture = match &entry.listing {
        Listing::Loading => well,
        Listing::Ready { thumbnail, size, .. } => {
            well.child(Element::picture(thumbnail.clone(), *size * (room / *size).min_element()))
        }
        Listing::Broken(_) => {
            well.children([Element::icon(Art::Cross, 30.0).ink(THORN), caption("Has an error")])
        }
        Listing::Missing => {
            well.children([Element::text("?", 26.0).bold().ink(THORN), caption("Missing")])
        }
        Listing::Pack(_) => well.child(caption("A pack")),
    };
    let title = Element::text(shortened(&entry.title(), 22), 13.5).bold().one_line();
    let title = if selected { title.ink(GOLD) } else { title };
    let title =
        Element::row(0.0).stretchy().layout(|node| node.overflow = Overflow::clip()).child(title);
    let manage = dots(MenuAction::Manage(index));
    let medal = (medal > Medal::None).then(|| {
        let plate =
            Element::row(0.0).padded(4.0, 3.0).rounded(5.0).fill(PANEL).child(stars(medal, 14.0));
        plate.layout(|node| {
            (node.position_type, node.right, node.top) = (PositionType::Absolute, px(2), px(2));
        })
    });
    Element::column(4.0)
        .rigid()
        .padded(5.0, 5.0)
        .rounded(10.0)
        .fill(PANEL)
        .edge(if selected { GOLD } else { EDGE }, UiRect::all(px(2)))
        .layout(|node| (node.width, node.overflow) = (px(width), Overflow::clip()))
        .on_click(MenuAction::Open(index))
        .children([picture, Element::row(0.0).children([title, manage])])
        .children(medal)
}
