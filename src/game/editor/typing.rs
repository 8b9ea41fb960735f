//! Typing one of the level's fields.

use bevy::prelude::*;

use super::{Editor, Message};
use crate::game::Screen;
use crate::level::draft::{Draft, Edit};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        type_key.run_if(resource_exists::<Typing>.and_then(resource_exists::<Editor>)),
    )
    .add_systems(OnExit(Screen::Type), |mut commands: Commands| {
        commands.remove_resource::<Typing>();
    });
    #[cfg(target_family = "wasm")]
    app.add_systems(OnEnter(Screen::Type), ask_the_page);
}

/// A phone shows its keyboard only for a field of the page's own.
#[cfg(target_family = "wasm")]
fn ask_the_page(mut commands: Commands, typing: Res<Typing>, form: Res<crate::game::theme::Form>) {
    if !form.touch {
        return;
    }
    let label = format!("{:?}", typing.field);
    let Some(text) = crate::host::ask_for_text(&label, &typing.before) else {
        return commands.trigger(Keystroke::Cancel);
    };
    commands.trigger(Keystroke::Delete);
    text.chars().for_each(|typed| commands.trigger(Keystroke::Character(typed)));
    commands.trigger(Keystroke::Done);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Author,
    Hint,
    Size,
}

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keystroke {
    Character(char),
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    SelectAll,
    Done,
    Cancel,
}

/// Exists while a field is being typed.
#[derive(Resource)]
pub(crate) struct Typing {
    pub(crate) field: Field,
    /// The text on either side of the caret.
    pub(crate) before: String,
    pub(crate) after: String,
    /// Whether all the text is selected, so that typing replaces it.
    pub(crate) selected: bool,
}

impl Typing {
    pub(super) fn new(field: Field, draft: &Draft) -> Self {
        let before = match field {
            Field::Name => draft.file().name.clone(),
            Field::Author => draft.file().author.clone(),
            Field::Hint => draft.file().hint.clone(),
            Field::Size => Some(draft.level().size().to_string()),
        };
        Self {
            field,
            selected: before.is_some(),
            before: before.unwrap_or_default(),
            after: String::new(),
        }
    }

    fn edit(&self) -> Option<Edit> {
        let text = [self.before.as_str(), &self.after].concat();
        Some(match self.field {
            Field::Name => Edit::Name(text),
            Field::Author => Edit::Author(text),
            Field::Hint => Edit::Hint(text),
            Field::Size => {
                let numbers =
                    text.split([' ', 'x', 'X', '×', '*', ',']).filter(|part| !part.is_empty());
                let [width, height] =
                    numbers.map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?[..]
                else {
                    return None;
                };
                Edit::Resize(width, height)
            }
        })
    }
}

fn type_key(
    key: On<Keystroke>,
    mut typing: ResMut<Typing>,
    mut editor: ResMut<Editor>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Typing { before, after, selected, .. } = &mut *typing;
    let erases = matches!(*key, Keystroke::Character(_) | Keystroke::Backspace | Keystroke::Delete);
    if std::mem::take(selected) && erases {
        before.clear();
    }
    match *key {
        Keystroke::Character(character) => before.push(character),
        Keystroke::Backspace => drop(before.pop()),
        Keystroke::Delete => *after = after.chars().skip(1).collect(),
        Keystroke::Left => *after = before.pop().into_iter().chain(after.chars()).collect(),
        Keystroke::Right => before.extend((!after.is_empty()).then(|| after.remove(0))),
        Keystroke::Home => *after = std::mem::take(before) + after,
        Keystroke::End => before.push_str(&std::mem::take(after)),
        Keystroke::SelectAll => {
            before.push_str(&std::mem::take(after));
            *selected = true;
        }
        Keystroke::Cancel => screen.set(Screen::Edit),
        Keystroke::Done => match typing.edit() {
            Some(edit) if editor.try_edit(&edit) => {
                editor.draft.end_step();
                screen.set(Screen::Edit);
            }
            Some(_) => {}
            None => {
                editor.message = Some(Message::Refused(
                    "write the width and the height, as in 12 x 8".to_owned(),
                ));
            }
        },
    }
}
