//! The level editor. Its draft lives on through a playtest, until the menu is opened.

mod marks;
mod original;
mod recovery;
mod review;
mod saving;
mod tools;
mod typing;

use std::path::PathBuf;

use bevy::prelude::*;

pub(crate) use original::Original;
pub(super) use recovery::homeless_drafts;
pub(super) use review::Review;
pub(super) use saving::{Answer, Question, may_replace, unused_own_path};
pub(super) use tools::{Brush, Tool, Tools};
pub(super) use typing::{Field, Keystroke, Typing};

use super::board::{Board, View, keep_board};
use super::files::Folders;
use super::session::OpenLevel;
use super::wake::Waker;
use super::{Phase, Screen};
use crate::level::draft::{Draft, Edit};
use crate::level::text::printable;
use crate::level::{Cell, Goal, Source};
use crate::rules::Move;

pub(super) fn plugin(app: &mut App) {
    let editing = || resource_exists::<Editor>;
    app.add_plugins((review::plugin, typing::plugin))
        .add_observer(open)
        .add_observer(act.run_if(editing()))
        .add_observer(saving::answer.run_if(editing()))
        .add_systems(OnEnter(Screen::Menu), close)
        .add_systems(
            Update,
            (
                (saving::follow_file.run_if(in_state(Screen::Edit)), saving::keep_recovery_copy)
                    .chain()
                    .run_if(editing())
                    .in_set(Phase::Files),
                show_board.in_set(Phase::Solve),
                marks::draw_marks.run_if(editing()).in_set(Phase::Describe),
            ),
        );
}

#[derive(Event)]
pub(super) struct OpenEditor(pub(super) Original);

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum EditAction {
    /// Takes up a brush. Again, it moves a key or a door on to the next letter.
    Brush(Brush),
    Tool(Tool),
    /// A mouse button goes down on a cell. The right one erases.
    Press {
        cell: Cell,
        erasing: bool,
    },
    Drag(Cell),
    Release,
    Cursor(Move),
    /// Uses the brush at the keyboard's cursor.
    Stamp,
    EraseAtCursor,
    FinishRoute,
    DropWaypoint,
    ToggleWalls,
    NextSpeed,
    ToggleAxis,
    ToggleGoal,
    Jumps(i64),
    Life(i64),
    Resize(isize, isize),
    Type(Field),
    Undo,
    Redo,
    Save,
    SaveCopy,
    Playtest,
    Leave,
}

/// The last thing that the editor had to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Done(String),
    Refused(String),
    /// With the offer to save a copy elsewhere.
    SaveFailed(String),
}

#[derive(Resource)]
pub(super) struct Editor {
    pub(super) draft: Draft,
    pub(super) tools: Tools,
    pub(super) file: saving::OpenFile,
    pub(super) message: Option<Message>,
    pub(super) question: Option<Question>,
}

impl Editor {
    fn edit(&mut self, edit: &Edit) {
        self.try_edit(edit);
    }

    /// Whether the edit was made. If not, the message says why.
    fn try_edit(&mut self, edit: &Edit) -> bool {
        let result = self.draft.apply(edit);
        self.message = result.clone().err().map(Message::Refused);
        result.is_ok()
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.draft.file() != self.file.saved.file()
    }

    pub(super) fn path(&self) -> &PathBuf {
        &self.file.path
    }

    fn travel(&mut self, go: fn(&mut Draft) -> bool, refusal: &str) {
        self.tools.cancel();
        self.message = (!go(&mut self.draft)).then(|| Message::Refused(refusal.to_owned()));
    }
}

/// The board that shows the draft.
#[derive(Component, Default)]
pub(super) struct EditorBoard;

fn open(
    open: On<OpenEditor>,
    mut commands: Commands,
    folders: Res<Folders>,
    old: Option<Res<Editor>>,
    waker: Res<Waker>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if !may_replace(old.as_deref(), &mut commands) {
        return;
    }
    let file = saving::OpenFile::new(&open.0, &folders, &waker);
    let mut editor = Editor {
        draft: Draft::new(&file.saved),
        tools: Tools::default(),
        file,
        message: None,
        question: None,
    };
    if let Some(old) = old.filter(|old| old.has_unsaved_work()) {
        let name = printable(&old.path().file_name().unwrap_or_default().to_string_lossy());
        editor.message = Some(Message::Done(format!(
            "Your unsaved work on {name} is kept for when you edit it again."
        )));
    }
    editor.recover();
    screen.set(if editor.question.is_some() { Screen::Ask } else { Screen::Edit });
    commands.insert_resource(editor);
}

pub(super) fn close(mut commands: Commands) {
    commands.remove_resource::<Editor>();
}

fn act(
    action: On<EditAction>,
    mut commands: Commands,
    mut editor: ResMut<Editor>,
    mut screen: ResMut<NextState<Screen>>,
) {
    // A route that is on screen is part of what the designer means to save or to try.
    if matches!(*action, EditAction::Save | EditAction::SaveCopy | EditAction::Playtest) {
        editor.finish_route();
        if editor.tools.route.is_some() {
            return;
        }
    }
    let level = editor.draft.level().clone();
    let (file, size) = (editor.draft.file().clone(), level.size());
    let resized = |side: u16, change: isize| usize::from(side).saturating_add_signed(change);
    match *action {
        EditAction::ToggleGoal => {
            editor.edit(&Edit::Goal(if level.goal() == Goal::LeastDamage {
                Goal::FewestTurns
            } else {
                Goal::LeastDamage
            }));
        }
        EditAction::Jumps(change) => editor.edit(&Edit::Jumps((file.jumps + change).max(0))),
        EditAction::Life(change) => {
            editor.edit(&Edit::Life(
                Some(file.life.unwrap_or(0).saturating_add(change)).filter(|&life| life > 0),
            ));
        }
        EditAction::Resize(across, down) => {
            editor.tools.cancel();
            editor.edit(&Edit::Resize(resized(size.width, across), resized(size.height, down)));
        }
        EditAction::Type(field) => {
            editor.tools.cancel();
            editor.message = None;
            commands.insert_resource(Typing::new(field, &editor.draft));
            screen.set(Screen::Type);
        }
        EditAction::Undo => editor.travel(Draft::undo, "There is nothing to undo."),
        EditAction::Redo => editor.travel(Draft::redo, "There is nothing to redo."),
        EditAction::Save => drop(editor.save()),
        EditAction::SaveCopy => editor.save_copy(),
        EditAction::Playtest => {
            editor.tools.cancel();
            commands.trigger(OpenLevel {
                source: Source::File(editor.path().clone()),
                level,
                screen: Screen::Play,
            });
        }
        EditAction::Leave if editor.tools.cancel() => {}
        EditAction::Leave if editor.has_unsaved_work() => editor.question = Some(Question::Leaving),
        EditAction::Leave => screen.set(Screen::Menu),
        on_the_board => editor.use_tools(on_the_board),
    }
    if !editor.tools.is_mid_stroke() {
        editor.draft.end_step();
    }
    if editor.question.is_some() {
        screen.set(Screen::Ask);
    }
}

fn show_board(
    mut commands: Commands,
    editor: Option<Res<Editor>>,
    screen: Res<State<Screen>>,
    old: Query<(Entity, &Board, &View), With<EditorBoard>>,
) {
    let level =
        editor.as_ref().filter(|_| screen.shows_editor()).map(|editor| editor.draft.level());
    keep_board::<EditorBoard>(&mut commands, old.single().ok(), level);
}
