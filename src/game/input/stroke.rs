//! Keys, and bindings of them to actions.

use std::fmt;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};

use super::Action;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Modifiers {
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
    pub(super) fn of(key: &KeyboardInput) -> Self {
        typed(key).map_or(Self::At(key.key_code), Self::Typed)
    }

    /// Its name in the settings file.
    pub(super) fn name(self) -> String {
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

    pub(super) fn is_struck_by(self, key: &KeyboardInput) -> bool {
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

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) stroke: Stroke,
    /// Shift must be down if it is set here, and is ignored if not.
    pub(super) modifiers: Modifiers,
    pub(super) action: Action,
    pub(super) repeats: bool,
}

pub(super) fn bind(stroke: Stroke, action: impl Into<Action>) -> Binding {
    Binding { stroke, modifiers: Modifiers::default(), action: action.into(), repeats: false }
}

impl Binding {
    pub(super) fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(super) fn with_control(self) -> Self {
        Self { modifiers: Modifiers { control: true, ..self.modifiers }, ..self }
    }

    pub(super) fn with_shift(self) -> Self {
        Self { modifiers: Modifiers { shift: true, ..self.modifiers }, ..self }
    }

    pub(super) fn matches(&self, key: &KeyboardInput, held: Modifiers) -> bool {
        self.modifiers.control == held.control
            && (held.shift || !self.modifiers.shift)
            && self.stroke.is_struck_by(key)
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { control, shift } = self.modifiers;
        write!(
            f,
            "{}{}{}",
            if control { "Ctrl+" } else { "" },
            if shift { "Shift+" } else { "" },
            self.stroke
        )
    }
}
