//! The level menu.

mod library;
mod manage;
mod screen;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::game::base::{During, Phase, Screen, ShowScreen, is_deleted};
use crate::game::drafts::Original;
use crate::game::links::{ListLevel, OpenEditor, OpenListed};
use crate::game::session::{OpenLevel, Session};
use crate::game::ui::{AddCommands, ENTERS, SelectionChanged, command, directions, note};
use crate::lab::lesson_of;
use crate::level::Source;
use crate::rules::Move;
use library::{Entry, Library, Listing};
use manage::{Deletion, Manage};

pub(super) fn plugin(app: &mut App) {
    use MenuAction::{EditSelected, ManageSelected, OpenSelected, Select, SelectAt};
    let commands = directions(Select).into_iter().chain([
        note("← ↑ ↓ →").in_bar("Choose"),
        command(SelectAt(0)).key(KeyCode::Home),
        command(SelectAt(usize::MAX)).key(KeyCode::End).in_bar("Your levels"),
        // A finger cannot choose a level without opening it.
        command(OpenSelected(Screen::Play))
            .keys(ENTERS)
            .key(KeyCode::Space)
            .button(GamepadButton::South)
            .in_bar("Play")
            .for_keyboard(),
        command(OpenSelected(Screen::Watch))
            .key(KeyCode::Tab)
            .button(GamepadButton::Select)
            .in_bar("Watch the solver")
            .for_keyboard(),
        command(EditSelected).key('e').in_bar("Edit").for_keyboard(),
        command(ManageSelected)
            .key('m')
            .button(GamepadButton::West)
            .in_bar("Manage")
            .for_keyboard(),
        command(ShowScreen(Screen::Title)).back_keys().in_bar("Back"),
    ]);
    app.init_resource::<Menu>()
        .add_plugins((library::plugin, manage::plugin))
        .add_commands([Screen::Menu], commands)
        .add_observer(act)
        .add_observer(open_listed)
        .add_observer(show_broken)
        .add_observer(|open: On<OpenLevel>, mut menu: ResMut<Menu>| {
            menu.selected = Some(open.source.clone());
        })
        .add_systems(
            Update,
            screen::show_menu.in_set(During(Screen::Menu)).in_set(Phase::Describe),
        );
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum MenuAction {
    /// Moves the selection in the direction of a step.
    Select(Move),
    /// Selects the level at this place in the list, or the last that is not deleted.
    SelectAt(usize),
    OpenSelected(Screen),
    EditSelected,
    ManageSelected,
    /// Opens the dialog of the level at this place in the list.
    Manage(usize),
    /// Plays the level at this place in the list.
    Open(usize),
}

#[derive(Resource, Default)]
struct Menu {
    /// Kept as a source, so that it stays put when files come and go.
    selected: Option<Source>,
    columns: usize,
    /// What undo can bring back, until the menu is left.
    deleted: Vec<Deletion>,
}

impl Menu {
    fn entry<'a>(&self, library: &'a Library) -> Option<&'a Entry> {
        let entries: Vec<_> =
            library.sections().into_iter().flat_map(|(_, entries)| entries).collect();
        entries.get(self.index(library, &entries)).copied()
    }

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
    commands.trigger(SelectionChanged);
    let sections = library.sections();
    let entries: Vec<&Entry> = sections.iter().flat_map(|(_, entries)| entries).copied().collect();
    let index = menu.index(&library, &entries);
    let (index, screen) = match *action {
        MenuAction::Select(direction) => {
            let rows = sections.iter().flat_map(|(_, entries)| entries.chunks(menu.columns.max(1)));
            (neighbour(index, direction, &rows.map(<[_]>::len).collect::<Vec<_>>()), None)
        }
        MenuAction::SelectAt(index) => {
            let last = entries.iter().rposition(|entry| !entry.path().is_some_and(is_deleted));
            (index.min(last.unwrap_or(0)), None)
        }
        MenuAction::OpenSelected(screen) => (index, Some(screen)),
        MenuAction::EditSelected if !entries[index].path().is_some_and(is_deleted) => {
            let original =
                entries.get(index).map(|entry| Original::of_listed(&entry.source, entry.level()));
            // A level that does not load has its error on screen already.
            if let Some(Ok(original)) = original {
                commands.trigger(OpenEditor(original));
            }
            return;
        }
        MenuAction::EditSelected | MenuAction::ManageSelected => (index, Some(Screen::Menu)),
        MenuAction::Manage(index) => (index, Some(Screen::Menu)),
        MenuAction::Open(index) => (index, Some(Screen::Play)),
    };
    let Some(entry @ Entry { source, listing, .. }) = entries.get(index) else { return };
    menu.selected = Some(source.clone());
    if screen.is_some_and(|screen| screen == Screen::Menu || entry.path().is_some_and(is_deleted)) {
        return commands.trigger(Manage);
    }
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
        commands.trigger(OpenLevel::new(source.clone(), level, screen));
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

fn open_listed(
    which: On<OpenListed>,
    mut commands: Commands,
    library: Res<Library>,
    session: Option<ResMut<Session>>,
    screen: Res<State<Screen>>,
) {
    let (OpenListed::Next { has_escaped }, Some(mut session)) = (*which, session) else {
        return commands.trigger(MenuAction::Open(0));
    };
    match library.after(&session.source) {
        Some((source, level)) => {
            commands.trigger(OpenLevel::new(source.clone(), level.clone(), *screen.get()));
        }
        None if has_escaped => commands.trigger(ShowScreen(Screen::Menu)),
        None => session.refuse("This is the last level."),
    }
}

fn show_broken(listed: On<ListLevel>, mut commands: Commands, mut menu: ResMut<Menu>) {
    if let ListLevel(source, Err(_)) = listed.event() {
        menu.selected = Some(source.clone());
        commands.trigger(ShowScreen(Screen::Menu));
    }
}
