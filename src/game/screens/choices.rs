//! What the title screen and each sheet offer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::sheets::{Sheet, SheetAction};
use super::{MenuAction, ScreenAction};
use crate::game::growing::Grow;
use crate::game::input::{Action, COMMANDS, Keymap};
use crate::game::play::PlayAction;
use crate::game::progress::Progress;
use crate::game::settings::{HAS_SOUND, SettingAction, Settings};
use crate::game::sharing::{OnScreen, ShareAction};
use crate::game::theme::Form;
use crate::game::theme::widgets::{counted, sentence};
use crate::game::{IN_BROWSER, Screen};

pub(super) struct Choice {
    pub(super) label: String,
    pub(super) value: Option<String>,
    pub(super) action: Action,
    /// For a setting, the action that goes the other way.
    pub(super) less: Option<Action>,
}

fn choice(label: &str, action: impl Into<Action>) -> Choice {
    Choice { label: label.to_owned(), value: None, action: action.into(), less: None }
}

impl Choice {
    fn showing(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..self }
    }
}

fn amount(label: &str, percent: u8, change: fn(i8) -> SettingAction) -> Choice {
    Choice {
        less: Some(change(-1).into()),
        ..choice(label, change(1)).showing(format!("{percent}%"))
    }
}

fn switch(label: &str, on: bool, action: SettingAction) -> Choice {
    Choice {
        less: Some(action.into()),
        ..choice(label, action).showing(if on { "On" } else { "Off" })
    }
}

#[derive(SystemParam)]
pub(super) struct Menus<'w> {
    settings: Res<'w, Settings>,
    keymap: Res<'w, Keymap>,
    progress: Res<'w, Progress>,
    screen: Res<'w, State<Screen>>,
    form: Res<'w, Form>,
    shown: OnScreen<'w>,
}

impl Menus<'_> {
    /// Those of the title screen, for `None`. There is always at least one.
    pub(super) fn choices(&self, sheet: Option<Sheet>) -> Vec<Choice> {
        let opens = |label, sheet| choice(label, SheetAction::Open(sheet));
        let closes = |label| choice(label, ScreenAction::Back);
        let common = || [opens("How to play", Sheet::Guide), opens("Settings", Sheet::Settings)];
        let quit = (!IN_BROWSER).then(|| choice("Quit", ScreenAction::Quit));
        let escapes =
            |label| Choice { value: (!self.form.touch).then(|| "Esc".into()), ..closes(label) };
        match sheet {
            None => {
                let play = choice(
                    if self.progress.last_played().is_some() { "Continue" } else { "Play" },
                    ScreenAction::Resume,
                );
                let places = [
                    choice("Levels", ScreenAction::Levels),
                    choice("The endless wood", Grow::Endless),
                    choice("Make a level", MenuAction::NewLevel),
                    choice(
                        if IN_BROWSER { "Open a level" } else { "Paste a level" },
                        ShareAction::Paste,
                    ),
                ];
                [play].into_iter().chain(places).chain(common()).chain(quit).collect()
            }
            Some(Sheet::Pause) => {
                let restart = (*self.screen.get() == Screen::Play)
                    .then(|| choice("Restart", PlayAction::Restart));
                let ways_out = [
                    choice("Levels", ScreenAction::Levels),
                    choice("Edit this level", ScreenAction::Edit),
                    opens("Share", Sheet::Share),
                ];
                [closes("Resume")]
                    .into_iter()
                    .chain(restart)
                    .chain(ways_out)
                    .chain(common())
                    .chain(quit)
                    .collect()
            }
            Some(Sheet::Settings) => {
                let Settings { volume, text_percent, reduced_motion, fullscreen, .. } =
                    *self.settings;
                let volume = HAS_SOUND.then(|| amount("Volume", volume, SettingAction::Volume));
                let rest = [
                    amount("Text size", text_percent, SettingAction::TextSize),
                    switch("Reduced motion", reduced_motion, SettingAction::ReducedMotion),
                    switch("Fullscreen", fullscreen, SettingAction::Fullscreen),
                    opens("Keys", Sheet::Keys),
                    closes("Done"),
                ];
                volume.into_iter().chain(rest).collect()
            }
            Some(Sheet::Keys) => {
                let keys = COMMANDS.iter().enumerate().map(|(index, command)| {
                    let key = self.keymap.label(Screen::Play, command.action).unwrap_or_default();
                    choice(
                        sentence(command.name).trim_end_matches('.'),
                        SheetAction::Open(Sheet::Listening(index)),
                    )
                    .showing(key)
                });
                keys.chain([choice("Reset them all", SettingAction::ResetKeys), closes("Done")])
                    .collect()
            }
            Some(Sheet::Share) => self.ways_to_share().chain([escapes("Cancel")]).collect(),
            Some(
                Sheet::Guide | Sheet::Alert | Sheet::KeyTaken | Sheet::Copied(_) | Sheet::Refusal,
            ) => vec![escapes("Close")],
            Some(Sheet::Listening(_) | Sheet::Growing) => vec![escapes("Cancel")],
        }
    }

    fn ways_to_share(&self) -> impl Iterator<Item = Choice> {
        let (what, moves) = (if IN_BROWSER { "link" } else { "code" }, self.shown.moves().len());
        let replay = choice(&format!("Copy a {what} with the replay"), ShareAction::CopyReplay);
        [
            Some(choice(&format!("Copy a {what} for the level"), ShareAction::CopyLevel)),
            (moves > 0).then(|| replay.showing(counted(moves, "turn"))),
            #[cfg(target_family = "wasm")]
            Some(choice("Download its file", ShareAction::Download)),
        ]
        .into_iter()
        .flatten()
    }
}
