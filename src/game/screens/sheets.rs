//! Sheets: lists of choices that lie over a screen and take its input. The title screen is such a list too.

use bevy::prelude::*;

use super::choices::{Choice, Menus};
use super::guide;
use crate::game::input::{Action, COMMANDS, Rebind};
use crate::game::theme::palette::{EDGE, GOLD, MUTED, PANEL, RAISED, TEXT};
use crate::game::theme::widgets::{body, caption, counted, dialog, error_report, sentence};
use crate::game::theme::{Element, Form, Page, Role, scroll_by};
use crate::game::{IN_BROWSER, Screen, settings};
use crate::level::LoadError;
use crate::rules::Move;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheets>()
        .add_observer(act)
        .add_observer(scroll_text)
        .add_observer(|_: On<Rebind>, mut sheets: ResMut<Sheets>| sheets.close())
        .add_observer(|alert: On<Alert>, mut sheets: ResMut<Sheets>| {
            sheets.alerts.push(alert.0.clone());
            sheets.open(Sheet::Alert);
        })
        .add_observer(|refusal: On<Refusal>, mut sheets: ResMut<Sheets>| {
            sheets.refusal = Some(refusal.0.clone());
            sheets.open(Sheet::Refusal);
        });
}

/// Something that the player has to be told, whatever they are doing.
#[derive(Event)]
pub(crate) struct Alert(pub(crate) String);

/// Why something that was pasted, uploaded or linked to did not open.
#[derive(Event)]
pub(crate) struct Refusal(pub(crate) LoadError);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Pause,
    Settings,
    Keys,
    /// Waiting for the new key of the command with this index.
    Listening(usize),
    /// The key that was pressed does something that has no other.
    KeyTaken,
    Guide,
    Alert,
    /// A level is being generated.
    Growing,
    Share,
    /// A code of this many characters is on the clipboard.
    Copied(usize),
    Refusal,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(crate) enum SheetAction {
    Open(Sheet),
    /// Up and down choose, and left and right adjust.
    Move(Move),
    Confirm,
    /// Confirms the choice at this place in the list.
    Pick(usize),
}

#[derive(Resource, Default)]
pub(crate) struct Sheets {
    /// From the bottom up, each with its selected choice.
    stack: Vec<(Sheet, usize)>,
    title_selection: usize,
    alerts: Vec<String>,
    refusal: Option<LoadError>,
}

impl Sheets {
    pub(crate) fn top(&self) -> Option<Sheet> {
        self.stack.last().map(|&(sheet, _)| sheet)
    }

    pub(crate) fn open(&mut self, sheet: Sheet) {
        if self.top() != Some(sheet) {
            self.stack.push((sheet, 0));
        }
    }

    pub(crate) fn close(&mut self) {
        if let Some((Sheet::Alert, _)) = self.stack.pop() {
            self.alerts.clear();
        }
    }

    /// An alert stays, as it has yet to be read.
    pub(crate) fn close_all(&mut self) {
        self.stack.retain(|&(sheet, _)| sheet == Sheet::Alert);
    }

    fn selection(&mut self) -> &mut usize {
        self.stack.last_mut().map_or(&mut self.title_selection, |(_, selection)| selection)
    }

    pub(super) fn title_selection(&self) -> usize {
        self.title_selection
    }
}

fn act(action: On<SheetAction>, mut commands: Commands, mut sheets: ResMut<Sheets>, menus: Menus) {
    let choices = menus.choices(sheets.top());
    let (count, selection) = (choices.len(), sheets.selection());
    *selection = match *action {
        SheetAction::Move(Move::Up) => (*selection + count - 1) % count,
        SheetAction::Move(Move::Down) => (*selection + 1) % count,
        SheetAction::Pick(index) => index,
        _ => *selection,
    }
    .min(count - 1);
    let choice = &choices[*selection];
    let chosen = match *action {
        SheetAction::Open(sheet) => return sheets.open(sheet),
        SheetAction::Move(Move::Left) => choice.less,
        SheetAction::Move(Move::Right) => choice.less.map(|_| choice.action),
        SheetAction::Move(_) => None,
        SheetAction::Confirm | SheetAction::Pick(_) => Some(choice.action),
    };
    if let Some(chosen) = chosen {
        // The pause is over as soon as anything but another sheet has been chosen.
        if sheets.top() == Some(Sheet::Pause)
            && !matches!(chosen, Action::Sheet(_))
            && *sheets.selection() > 0
        {
            sheets.close();
        }
        commands.queue(move |world: &mut World| chosen.trigger(world));
    }
}

fn scroll_text(
    action: On<SheetAction>,
    sheets: Res<Sheets>,
    mut panels: Query<(&Role, &ComputedNode, &mut ScrollPosition)>,
) {
    let (SheetAction::Move(direction), Some(Sheet::Guide | Sheet::Alert | Sheet::Refusal)) =
        (*action, sheets.top())
    else {
        return;
    };
    for (_, node, mut position) in panels.iter_mut().filter(|(role, ..)| **role == Role::Sheet) {
        scroll_by(node, &mut position, 80.0 * f32::from(direction.delta().1));
    }
}

pub(super) fn choice_list(choices: Vec<Choice>, selection: usize, size: f32) -> Element {
    // A lone Close must not scroll a long text to its end.
    let is_list = choices.len() > 1;
    let rows =
        choices.into_iter().enumerate().map(|(index, Choice { label, value, action, less })| {
            let selected = index == selection;
            let arrow = |sign, action: Action| {
                Element::row(0.0)
                    .centred()
                    .sized(26.0, 22.0)
                    .rounded(5.0)
                    .fill(EDGE)
                    .on_click(action)
                    .child(body(sign).one_line())
            };
            let label = Element::text(label, size)
                .bold()
                .ink(if selected { GOLD } else { TEXT })
                .one_line()
                .rigid();
            let value = value.map(|value| {
                Element::text(value, size - 1.5).ink(if selected { TEXT } else { MUTED }).one_line()
            });
            let row = Element::row(10.0)
                .padded(14.0, size - 11.0)
                .rounded(8.0)
                .fill(if selected { RAISED } else { PANEL })
                .edge(if selected { GOLD } else { EDGE }, UiRect::all(px(1)))
                .layout(|node| node.overflow = Overflow::clip())
                .on_click(SheetAction::Pick(index))
                .children([label, crate::game::theme::widgets::spacer()])
                .children(less.filter(|&less| less != action).map(|less| arrow("−", less)))
                .children(value)
                .children(less.filter(|&less| less != action).map(|_| arrow("+", action)));
            if selected && is_list { row.role(Role::Selected) } else { row }
        });
    Element::column(if size > 15.0 { 6.0 } else { 3.0 }).children(rows)
}

pub(super) fn show_sheet(
    mut page: ResMut<Page>,
    sheets: Res<Sheets>,
    menus: Menus,
    screen: Res<State<Screen>>,
    form: Res<Form>,
) {
    let Some(&(sheet, selection)) = sheets.stack.last() else { return };
    let (heading, width, content) = match sheet {
        Sheet::Pause => ("Paused", 360.0, vec![caption("Your game is saved after every move.")]),
        Sheet::Settings => {
            let silent =
                caption("This build has no sound. To add it, build with --features sound.");
            ("Settings", 460.0, (!settings::HAS_SOUND).then_some(silent).into_iter().collect())
        }
        Sheet::Keys => ("Keys", 460.0, vec![caption("Choose a line, then press its new key.")]),
        Sheet::Listening(index) => (
            "Press a key",
            360.0,
            vec![body(format!("It will be the key for “{}”.", COMMANDS[index].name))],
        ),
        Sheet::KeyTaken => (
            "That key is taken",
            360.0,
            vec![body("It does something that has no other key. Choose another.")],
        ),
        Sheet::Guide => ("How it works", 960.0, guide::guide(*screen.get(), form.touch)),
        Sheet::Alert => (
            "Something went wrong",
            560.0,
            sheets.alerts.iter().map(|alert| body(sentence(alert))).collect(),
        ),
        Sheet::Growing => (
            "Growing a new wood…",
            360.0,
            vec![caption("The solver is making sure that it can be escaped.")],
        ),
        Sheet::Share => {
            let how = if IN_BROWSER {
                "The link holds the whole level, so nothing is sent to any server."
            } else {
                "One line of text holds the whole level."
            };
            ("Share", 440.0, vec![caption(how)])
        }
        Sheet::Copied(length) => (
            "Copied",
            440.0,
            vec![
                body(format!("A code of {} is on the clipboard.", counted(length, "character"))),
                caption(
                    "Paste it into Ghostwood with Ctrl+V, or give it to any command as its LEVEL.",
                ),
            ],
        ),
        Sheet::Refusal => {
            let width = form.width.min(720.0) * 0.96 - 48.0;
            let report = |error| error_report("Nothing has changed", error, width);
            ("That does not open", 720.0, sheets.refusal.iter().map(report).collect())
        }
    };
    let list = choice_list(
        menus.choices(Some(sheet)),
        selection,
        if sheet == Sheet::Keys { 14.5 } else { 17.0 },
    );
    page.cover(dialog(heading, width, content.into_iter().chain([list])));
}
