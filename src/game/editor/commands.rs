//! What can be done in the editor, with its keys and its place in the bar and the help.

use bevy::prelude::*;

use super::brush::Brush;
use super::fields::{Field, start_typing};
use super::tools::{Tool, ToolAction};
use super::{Editor, Message, Question};
use crate::game::base::{Purpose, Screen, ShowScreen};
use crate::game::board::BoardInput;
use crate::game::links::NewLevel;
use crate::game::session::OpenLevel;
use crate::game::ui::{
    Action, AddCommands, AddHelp, DIRECTIONS, ENTERS, Group, HelpPage, UserCommand, command, ctrl,
    note, shift,
};
use crate::level::draft::{Draft, Edit};
use crate::level::{Goal, Source};

pub(super) fn plugin(app: &mut App) {
    let new_level = command(NewLevel).key('n').group(Group::Elsewhere).in_bar("New level");
    app.add_commands([Screen::Menu], [new_level])
        .add_commands([Screen::Edit], tool_commands().chain(level_commands()))
        .add_help(Screen::Edit, HelpPage::rules("Tap or drag to paint. Two fingers pan and zoom."))
        .add_observer(act.run_if(in_state(Screen::Edit)))
        .add_observer(follow_pointer.run_if(in_state(Screen::Edit)));
}

#[derive(Event, Clone, Copy, PartialEq)]
pub(super) enum EditAction {
    Tools(ToolAction),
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

impl EditAction {
    /// A route on screen is part of the work, so what would set it aside finishes it first.
    fn needs_route_finished(self) -> bool {
        use ToolAction::{Brush, EraseAtCursor, Press};
        match self {
            Self::Tools(action) => {
                matches!(action, Brush(_) | EraseAtCursor | Press { erasing: true, .. })
            }
            Self::Resize(..) | Self::Type(_) | Self::Save | Self::SaveCopy | Self::Playtest => true,
            Self::ToggleGoal
            | Self::Jumps(_)
            | Self::Life(_)
            | Self::Undo
            | Self::Redo
            | Self::Leave => false,
        }
    }
}

impl From<ToolAction> for Action {
    fn from(action: ToolAction) -> Self {
        EditAction::Tools(action).into()
    }
}

fn tool_commands() -> impl Iterator<Item = UserCommand> {
    let cursor = DIRECTIONS
        .map(|(step, arrow, ..)| command(ToolAction::Cursor(step)).key(arrow).repeating());
    let brushes = Brush::all().map(|brush| command(ToolAction::Brush(brush)).key(brush.key()));
    cursor.into_iter().chain(brushes).chain([
        note("Click").in_bar("Paint"),
        note("Right click").in_bar("Erase"),
        note("← ↑ ↓ →").in_bar("Cursor"),
        command(ToolAction::Stamp).key(KeyCode::Space).in_bar("Paint there").for_keyboard(),
        command(ToolAction::EraseAtCursor).key(KeyCode::Delete).in_help("Erase at the cursor"),
        command(ToolAction::Tool(Tool::Brush)).key('b'),
        command(ToolAction::Tool(Tool::Rectangle)).key('r'),
        command(ToolAction::Tool(Tool::Fill)).key('f'),
        command(ToolAction::FinishRoute).keys(ENTERS),
        command(ToolAction::DropWaypoint).key(KeyCode::Backspace),
        command(ToolAction::ToggleWalls).key('w'),
        command(ToolAction::NextSpeed).key('v'),
        command(ToolAction::ToggleAxis).key('x'),
    ])
}

fn level_commands() -> impl Iterator<Item = UserCommand> {
    let resize = DIRECTIONS.map(|(step, arrow, ..)| {
        let (across, down) = step.delta();
        command(EditAction::Resize(across.into(), down.into())).key(shift(arrow)).repeating()
    });
    resize.into_iter().chain([
        note("Shift+arrows").in_help("Resize"),
        command(EditAction::Type(Field::Name)).key('n'),
        command(EditAction::Type(Field::Author)).key('a'),
        command(EditAction::Type(Field::Hint)).key('h'),
        command(EditAction::Type(Field::Size)).key('m'),
        command(EditAction::ToggleGoal).key('o'),
        command(EditAction::Jumps(-1)).key('i').repeating(),
        command(EditAction::Jumps(1)).key('j').repeating(),
        command(EditAction::Life(-1)).key('k').repeating(),
        command(EditAction::Life(1)).key('l').repeating(),
        command(EditAction::Undo).undo_keys().key('u').in_bar("Undo"),
        command(EditAction::Redo).redo_keys().in_bar("Redo"),
        command(EditAction::Save).key(ctrl('s')).in_bar("Save"),
        command(EditAction::SaveCopy).key(ctrl(shift('s'))).in_help("Save a copy"),
        command(EditAction::Playtest).key(KeyCode::F5).in_bar("Playtest"),
        command(EditAction::Leave).back_keys().in_bar("Levels"),
    ])
}

fn follow_pointer(input: On<BoardInput>, mut commands: Commands) {
    commands.trigger(EditAction::Tools(match *input {
        BoardInput::Press { cell, erasing } => ToolAction::Press { cell, erasing },
        BoardInput::Drag(cell) => ToolAction::Drag(cell),
        BoardInput::Release => ToolAction::Release,
        BoardInput::Click(_) | BoardInput::Swipe(_) => return,
    }));
}

fn act(action: On<EditAction>, mut commands: Commands, mut editor: ResMut<Editor>) {
    if action.needs_route_finished() && !editor.finish_route() {
        return;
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
            commands.run_system_cached_with(start_typing, field);
        }
        EditAction::Undo if editor.tools.route.is_some() => {
            editor.use_tools(ToolAction::DropWaypoint);
        }
        EditAction::Redo if editor.tools.route.is_some() => {
            editor.message =
                Some(Message::Refused("finish the route first, or drop it with Esc".to_owned()));
        }
        EditAction::Undo => editor.travel(Draft::undo, "There is nothing to undo."),
        EditAction::Redo => editor.travel(Draft::redo, "There is nothing to redo."),
        EditAction::Save => {
            editor.save();
        }
        EditAction::SaveCopy => editor.save_copy(),
        EditAction::Playtest => {
            editor.tools.cancel();
            let open = OpenLevel::new(Source::File(editor.path().clone()), level, Screen::Play);
            commands.trigger(OpenLevel { purpose: Purpose::Playtest, ..open });
        }
        EditAction::Leave if editor.tools.cancel() => {}
        EditAction::Leave if editor.has_unsaved_work() => editor.question = Some(Question::Leaving),
        EditAction::Leave => commands.trigger(ShowScreen(Screen::Menu)),
        EditAction::Tools(action) => editor.use_tools(action),
    }
    if !editor.tools.is_mid_stroke() {
        editor.draft.end_step();
    }
    // At once, as the next key of this frame may open another level.
    editor.keep_recovery_copy();
    editor.ask(&mut commands);
}
