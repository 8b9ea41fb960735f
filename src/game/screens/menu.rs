//! The level menu.

use bevy::prelude::*;

use super::ScreenAction;
use super::navigation::original_of;
use crate::game::editor::{OpenEditor, Original};
use crate::game::files::{Entry, Folders, Library, Listing};
use crate::game::growing::Grow;
use crate::game::lab::lesson_of;
use crate::game::progress::{Medal, Progress};
use crate::game::session::OpenLevel;
use crate::game::sharing::ShareAction;
use crate::game::theme::palette::{EDGE, GOLD, NIGHT, PANEL, THORN};
use crate::game::theme::widgets::{self, caption, control, key_note, shortened, spacer, stars};
use crate::game::theme::{Element, Form, Page, Role};
use crate::game::{IN_BROWSER, Screen};
use crate::level::Source;
use crate::level::text::printable;
use crate::picture::Art;
use crate::rules::Move;

const THUMBNAIL: Vec2 = Vec2::new(180.0, 104.0);
const CARD_MARGINS: f32 = 14.0;
const CARD_WIDTH: f32 = THUMBNAIL.x + CARD_MARGINS;
const GAP: f32 = 10.0;
const MOST_COLUMNS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_observer(act)
        .add_observer(|select: On<Select>, mut menu: ResMut<Menu>| {
            menu.selected = Some(select.0.clone());
        })
        .add_observer(|open: On<OpenLevel>, mut menu: ResMut<Menu>| {
            menu.selected = Some(open.source.clone());
        });
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(crate) enum MenuAction {
    /// Moves the selection in the direction of a step.
    Select(Move),
    /// Selects the level at this place in the list, or the last.
    SelectAt(usize),
    OpenSelected(Screen),
    EditSelected,
    NewLevel,
    /// Plays the level at this place in the list.
    Open(usize),
}

/// Makes a level the selected one.
#[derive(Event)]
pub(crate) struct Select(pub(crate) Source);

#[derive(Resource, Default)]
pub(super) struct Menu {
    /// Kept as a source, so that it stays put when files come and go.
    selected: Option<Source>,
    columns: usize,
}

impl Menu {
    fn index(&self, library: &Library, entries: &[&Entry]) -> usize {
        let selected = |entry: &&Entry| {
            self.selected.as_ref().is_some_and(|source| library.stands_for(entry, source))
        };
        entries.iter().position(selected).unwrap_or(0)
    }
}

fn act(
    action: On<MenuAction>,
    mut commands: Commands,
    mut menu: ResMut<Menu>,
    library: Res<Library>,
) {
    let sections = library.sections();
    let entries: Vec<&Entry> = sections.iter().flat_map(|(_, entries)| entries).copied().collect();
    let index = menu.index(&library, &entries);
    let (index, screen) = match *action {
        MenuAction::Select(direction) => {
            let rows = sections.iter().flat_map(|(_, entries)| entries.chunks(menu.columns.max(1)));
            (neighbour(index, direction, &rows.map(<[_]>::len).collect::<Vec<_>>()), None)
        }
        MenuAction::SelectAt(index) => (index.min(entries.len() - 1), None),
        MenuAction::OpenSelected(screen) => (index, Some(screen)),
        MenuAction::EditSelected | MenuAction::NewLevel => {
            let original = if *action == MenuAction::NewLevel {
                Some(Original::blank())
            } else {
                entries.get(index).map(|entry| original_of(&entry.source, entry.level()))
            };
            // A level that does not load has its error on screen already.
            if let Some(Ok(original)) = original {
                commands.trigger(OpenEditor(original));
            }
            return;
        }
        MenuAction::Open(index) => (index, Some(Screen::Play)),
    };
    let Some(Entry { source, listing }) = entries.get(index) else { return };
    menu.selected = Some(source.clone());
    if screen.is_some() && library.is_draft(source) {
        return commands.trigger(MenuAction::EditSelected);
    }
    let level = match listing {
        Listing::Ready { level, .. } => Some(level.clone()),
        // Only a built-in level is listed before it has loaded, and a quick player need not wait.
        Listing::Loading => screen.and_then(|_| source.load().ok()).map(Into::into),
        Listing::Broken(_) => None,
    };
    if let Some((screen, level)) = screen.zip(level) {
        let screen = if screen == Screen::Play && lesson_of(source).is_some() {
            Screen::Lab
        } else {
            screen
        };
        commands.trigger(OpenLevel { source: source.clone(), level, screen });
    }
}

/// The card one step from `index`, in a grid with rows of these lengths. It may be past the end.
fn neighbour(index: usize, direction: Move, rows: &[usize]) -> usize {
    let start = |row: usize| rows[..row].iter().sum::<usize>();
    let row = (0..rows.len()).rfind(|&row| start(row) <= index).unwrap_or(0);
    let same_column = |other: usize| start(other) + (index - start(row)).min(rows[other] - 1);
    match direction {
        Move::Left => index.saturating_sub(1),
        Move::Right => index + 1,
        Move::Up if row > 0 => same_column(row - 1),
        Move::Down if row + 1 < rows.len() => same_column(row + 1),
        _ => index,
    }
}

pub(super) fn show_menu(
    mut page: ResMut<Page>,
    mut menu: ResMut<Menu>,
    library: Res<Library>,
    folders: Res<Folders>,
    progress: Res<Progress>,
    form: Res<Form>,
) {
    let sections = library.sections();
    let entries: Vec<&Entry> = sections.iter().flat_map(|(_, entries)| entries).copied().collect();
    let longest = sections.iter().map(|(_, entries)| entries.len()).max().unwrap_or(1);
    let room = form.width - 2.0 * GAP;
    // Cards shrink sooner than stand in single file.
    let card_width = CARD_WIDTH.min((room / 2.0 - GAP).floor()).max(CARD_WIDTH / 2.0);
    menu.columns = ((room / (card_width + GAP)) as usize).min(longest).clamp(1, MOST_COLUMNS);
    let width = menu.columns as f32 * (card_width + GAP) - GAP;
    let selected = menu.index(&library, &entries);

    let medal = |entry: &Entry| match entry.listing {
        Listing::Ready { fingerprint, .. } => progress.medal(fingerprint),
        Listing::Loading | Listing::Broken(_) => Medal::None,
    };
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
    for (title, section) in &sections {
        let escaped = section.iter().filter(|entry| medal(entry) > Medal::None).count();
        let tally = (escaped > 0)
            .then(|| caption(format!("{escaped} of {} escaped", section.len())).one_line());
        let mut heading = Some(
            Element::row(10.0).child(Element::text(*title, 17.0).bold().one_line()).children(tally),
        );
        for row in section.chunks(menu.columns) {
            let indices = first..first + row.len();
            first = indices.end;
            let cards = row.iter().zip(indices.clone()).map(|(entry, index)| {
                card(entry, medal(entry), index, index == selected, card_width)
            });
            // What stands above a row is part of it, so that it scrolls into view with it.
            let line = Element::column(5.0)
                .padded(0.0, GAP / 2.0)
                .children(banner.take().into_iter().chain(heading.take()))
                .child(Element::row(GAP).children(cards));
            list = list.child(if indices.contains(&selected) {
                line.role(Role::Selected)
            } else {
                line
            });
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
    page.show(
        widgets::screen(Screen::Menu)
            .children([scroll.child(list), footer(entries.get(selected).copied(), width)]),
    );
}

fn card(entry: &Entry, medal: Medal, index: usize, selected: bool, width: f32) -> Element {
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
    };
    let title = Element::text(shortened(&entry.title(), 24), 13.5).bold().one_line();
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
        .children([picture, if selected { title.ink(GOLD) } else { title }])
        .children(medal)
}

fn footer(selected: Option<&Entry>, width: f32) -> Element {
    let error = selected.and_then(|entry| match &entry.listing {
        Listing::Broken(error) => {
            Some(widgets::error_report("This level does not load", error, width))
        }
        _ => None,
    });
    widgets::control_bar().children(error).child(widgets::control_row([
        key_note("← ↑ ↓ →", "Choose"),
        control(Screen::Menu, "Your levels", MenuAction::SelectAt(usize::MAX)),
        // A finger cannot choose a level without opening it.
        control(Screen::Menu, "Play", MenuAction::OpenSelected(Screen::Play)).for_keyboard(),
        control(Screen::Menu, "Watch the solver", MenuAction::OpenSelected(Screen::Watch))
            .for_keyboard(),
        control(Screen::Menu, "Edit", MenuAction::EditSelected).for_keyboard(),
        control(Screen::Menu, "New level", MenuAction::NewLevel),
        control(Screen::Menu, "Generate one", Grow::ForEditor),
        control(Screen::Menu, if IN_BROWSER { "Open" } else { "Paste" }, ShareAction::Paste),
        control(Screen::Menu, "Back", ScreenAction::Back),
    ]))
}
