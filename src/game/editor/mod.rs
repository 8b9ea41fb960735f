//! The level editor. Its draft lives on through a playtest.

mod brush;
mod commands;
mod fields;
mod inspector;
mod marks;
mod questions;
mod recovering;
mod review;
mod saving;
mod screen;
#[cfg(test)]
mod tests;
mod toolbox;
mod tools;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::game::base::{
    Alert, During, Editing, Folders, IN_BROWSER, Phase, Screen, Waker, remove_resource,
};
use crate::game::board::{Board, View, keep_board};
use crate::game::drafts::{Origin, Original, UnsavedWork};
use crate::game::links::{ListLevel, NewLevel, OpenEditor, Share, ShareLevel};
use crate::game::ui::words::counted;
use crate::level::draft::{Draft, Edit};
use crate::level::text::printable;
use crate::level::{Level, Source};
use recovering::{Kept, OtherCopy};
use saving::OpenFile;
use tools::Tools;

pub(super) fn plugin(app: &mut App) {
    let on_screen = (
        saving::follow_file.in_set(Phase::Files),
        show_board.in_set(Phase::Solve),
        (marks::draw_marks, screen::show_editor).in_set(Phase::Describe),
    );
    app.add_plugins((
        commands::plugin,
        fields::plugin,
        questions::plugin,
        recovering::plugin,
        review::plugin,
    ))
    .add_observer(open)
    .add_observer(open_blank)
    .add_observer(share_draft.run_if(in_state(Editing)))
    .add_systems(OnExit(Editing), (list_file, remove_resource::<Editor>).chain())
    .add_systems(Update, on_screen.in_set(During(Screen::Edit)));
}

/// The last thing that the editor had to say.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Message {
    Done(String),
    Refused(String),
    /// With the offer to save a copy elsewhere.
    SaveFailed(String),
}

/// As an event, it opens the dialog that asks it.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    /// The file has changed, and so has the draft.
    Conflict,
    Leaving,
    /// It is about to save to a file that has been moved or deleted.
    FileGone,
}

/// It belongs to the state [`Editing`].
#[derive(Resource)]
struct Editor {
    draft: Draft,
    tools: Tools,
    file: OpenFile,
    message: Option<Message>,
    question: Option<Question>,
    kept: Option<Kept>,
    other_copies: Vec<OtherCopy>,
    /// Whether those have yet to be pointed out.
    must_offer_copies: bool,
}

impl Editor {
    fn edit(&mut self, edit: &Edit) {
        self.try_edit(edit);
    }

    /// Whether the edit was made. If not, the message says why.
    fn try_edit(&mut self, edit: &Edit) -> bool {
        let before = self.draft.level().clone();
        let result = self.draft.apply(edit);
        self.message = match (&result, edit) {
            (Err(why), _) => Some(Message::Refused(why.clone())),
            (Ok(()), Edit::Resize(..)) => {
                cut_off(&before, self.draft.level()).map(Message::Refused)
            }
            (Ok(()), _) => None,
        };
        result.is_ok()
    }

    fn has_unsaved_work(&self) -> bool {
        self.draft.file() != self.file.saved.file()
            || self.tools.route.is_some()
            || self.file.is_only_here()
    }

    fn path(&self) -> &PathBuf {
        &self.file.path
    }

    fn travel(&mut self, go: fn(&mut Draft) -> bool, refusal: &str) {
        self.tools.cancel();
        self.message = (!go(&mut self.draft)).then(|| Message::Refused(refusal.to_owned()));
    }
}

/// What a smaller board has cost, if anything.
fn cut_off(before: &Level, after: &Level) -> Option<String> {
    let bent = before.patrols().iter().filter(|patrol| {
        let fits = |&corner| after.size().contains(corner);
        fits(&patrol.waypoints()[0]) && !patrol.waypoints().iter().all(fits)
    });
    let changes = [
        ("removed", before.ghost_count() - after.ghost_count(), "ghost"),
        ("removed", before.exits().len() - after.exits().len(), "exit"),
        ("shortened", bent.count(), "patrol"),
    ];
    let changes = changes.into_iter().filter(|&(_, count, _)| count > 0);
    let told: Vec<_> =
        changes.map(|(verb, count, noun)| format!("{verb} {}", counted(count, noun))).collect();
    (!told.is_empty()).then(|| format!("that {}. Undo takes it back", told.join(" and ")))
}

/// The board that shows the draft.
#[derive(Component)]
struct EditorBoard;

fn open(
    open: On<OpenEditor>,
    mut commands: Commands,
    folders: Res<Folders>,
    mut old: Option<ResMut<Editor>>,
    unsaved: Res<UnsavedWork>,
    waker: Res<Waker>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let Some(editor) = old.as_mut().filter(|_| open.0.origin == Origin::Generated) {
        return editor.take_generated(&open.0);
    }
    if !unsaved.may_replace(&mut commands) {
        return;
    }
    if let Some(old) = &old {
        // It may be this very level, whose copy is then picked up again.
        old.file.recovery.close();
    }
    let file = OpenFile::new(&open.0, &folders, &waker);
    let mut editor = Editor {
        draft: Draft::new(&file.saved),
        tools: Tools::default(),
        file,
        message: None,
        question: None,
        kept: None,
        other_copies: Vec::new(),
        must_offer_copies: false,
    };
    if let Some(old) = old.filter(|old| old.has_unsaved_work()) {
        let name = printable(&old.path().file_name().unwrap_or_default().to_string_lossy());
        editor.message = Some(Message::Done(format!(
            "Your unsaved work on {name} is kept for when you edit it again."
        )));
    }
    editor.recover();
    editor.keep_recovery_copy();
    screen.set(Screen::Edit);
    commands.insert_resource(editor);
}

fn open_blank(_: On<NewLevel>, mut commands: Commands) {
    match Original::blank() {
        Ok(original) => commands.trigger(OpenEditor(original)),
        Err(error) => commands.trigger(Alert(error.to_string())),
    }
}

fn share_draft(_: On<Share>, mut commands: Commands, mut editor: ResMut<Editor>) {
    if !editor.finish_route() {
        return;
    }
    editor.draft.end_step();
    let file = IN_BROWSER.then(|| editor.file.layout.bytes_for(editor.draft.file()).into());
    commands.trigger(ShareLevel { level: editor.draft.level().clone(), file });
}

fn list_file(mut commands: Commands, editor: Res<Editor>) {
    if editor.file.exists() {
        let source = Source::File(editor.path().clone());
        commands.trigger(ListLevel(source, Ok(editor.file.saved.level().clone())));
    }
}

fn show_board(
    mut commands: Commands,
    editor: Res<Editor>,
    old: Query<(Entity, &Board, &View), With<EditorBoard>>,
) {
    keep_board(
        &mut commands,
        old.single().ok(),
        editor.draft.level(),
        (EditorBoard, DespawnOnExit(Screen::Edit)),
    );
}
