//! Keys, alone and with modifiers.

use std::fmt;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};

use crate::rules::Move;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub(super) shift: bool,
    /// Ctrl, or Command on a Mac.
    pub(super) control: bool,
}

impl Modifiers {
    /// Whether the key was a modifier.
    pub(super) fn follow(&mut self, key: &KeyboardInput) -> bool {
        let held = match key.logical_key {
            Key::Shift => &mut self.shift,
            Key::Control | Key::Super => &mut self.control,
            _ => return false,
        };
        *held = key.state.is_pressed();
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// A key by its place on the keyboard, whatever the layout prints on it.
    At(KeyCode),
    /// A key by the lower-case character that it types in the user's layout.
    Typed(char),
}

fn typed(key: &KeyboardInput) -> Option<char> {
    let Key::Character(text) = &key.logical_key else { return None };
    text.chars().flat_map(char::to_lowercase).next()
}

impl Stroke {
    pub(crate) fn of(key: &KeyboardInput) -> Self {
        typed(key).map_or(Self::At(key.key_code), Self::Typed)
    }

    /// Its name in the settings file.
    pub(crate) fn name(self) -> String {
        match self {
            Self::At(code) => format!("{code:?}"),
            Self::Typed(character) => character.to_string(),
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        use bevy::reflect::{Typed, enums::VariantInfo};
        if let Ok(character) = name.parse() {
            return Some(Self::Typed(character));
        }
        // Reflection panics on a variant that does not exist.
        let variant = KeyCode::type_info().as_enum().ok()?.variant(name)?;
        matches!(variant, VariantInfo::Unit(_))
            .then(|| KeyCode::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit)))?
            .map(Self::At)
    }

    fn is_struck_by(self, key: &KeyboardInput) -> bool {
        match (self, typed(key)) {
            (Self::At(code), _) => key.key_code == code,
            (Self::Typed(wanted), Some(typed)) if typed == wanted || typed.is_ascii() => {
                typed == wanted
            }
            // A layout with no Latin letters still has them printed on its keys.
            (Self::Typed(wanted), _) => {
                format!("{:?}", key.key_code) == format!("Key{}", wanted.to_ascii_uppercase())
            }
        }
    }
}

/// As it is printed on the key.
impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        f.write_str(match self {
            Self::Typed(character) => return write!(f, "{}", character.to_uppercase()),
            Self::At(KeyCode::ArrowUp) => "↑",
            Self::At(KeyCode::ArrowDown) => "↓",
            Self::At(KeyCode::ArrowLeft) => "←",
            Self::At(KeyCode::ArrowRight) => "→",
            Self::At(KeyCode::Escape) => "Esc",
            Self::At(KeyCode::PageUp) => "PgUp",
            Self::At(KeyCode::PageDown) => "PgDn",
            Self::At(_) => name.trim_start_matches("Digit").trim_start_matches("Key"),
        })
    }
}

/// A key with the modifiers that it needs. Shift is ignored unless it is one of them.
#[derive(Clone, Copy)]
pub(crate) struct Chord {
    pub(super) stroke: Stroke,
    pub(super) modifiers: Modifiers,
}

impl From<KeyCode> for Chord {
    fn from(code: KeyCode) -> Self {
        Self { stroke: Stroke::At(code), modifiers: Modifiers::default() }
    }
}

impl From<char> for Chord {
    fn from(character: char) -> Self {
        Self { stroke: Stroke::Typed(character), modifiers: Modifiers::default() }
    }
}

pub(crate) fn ctrl(key: impl Into<Chord>) -> Chord {
    let mut chord = key.into();
    chord.modifiers.control = true;
    chord
}

pub(crate) fn shift(key: impl Into<Chord>) -> Chord {
    let mut chord = key.into();
    chord.modifiers.shift = true;
    chord
}

impl Chord {
    pub(super) fn matches(&self, key: &KeyboardInput, held: Modifiers) -> bool {
        self.modifiers.control == held.control
            && (held.shift || !self.modifiers.shift)
            && self.stroke.is_struck_by(key)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let control = if self.modifiers.control { "Ctrl+" } else { "" };
        let shift = if self.modifiers.shift { "Shift+" } else { "" };
        write!(f, "{control}{shift}{}", self.stroke)
    }
}

pub(crate) const ENTERS: [KeyCode; 2] = [KeyCode::Enter, KeyCode::NumpadEnter];

pub(crate) const DIGITS: [KeyCode; 9] = {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// Each direction with its arrow, its letter and its button.
pub(crate) const DIRECTIONS: [(Move, KeyCode, KeyCode, GamepadButton); 4] = [
    (Move::Up, KeyCode::ArrowUp, KeyCode::KeyW, GamepadButton::DPadUp),
    (Move::Down, KeyCode::ArrowDown, KeyCode::KeyS, GamepadButton::DPadDown),
    (Move::Left, KeyCode::ArrowLeft, KeyCode::KeyA, GamepadButton::DPadLeft),
    (Move::Right, KeyCode::ArrowRight, KeyCode::KeyD, GamepadButton::DPadRight),
];
