//! The events by which one feature asks for another. With that feature gone, they do nothing.

use std::sync::Arc;

use bevy::prelude::*;

use crate::game::base::Screen;
use crate::game::drafts::Original;
use crate::level::draft::Clip;
use crate::level::pack::SharedPack;
use crate::level::{Level, LoadError, Pack, Source};

/// For the editor. If that is open, a generated level goes into its draft.
#[derive(Event)]
pub(crate) struct OpenEditor(pub(crate) Original);

/// For the editor.
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct NewLevel;

/// For the generator.
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) enum GenerateLevel {
    /// The furthest stage of the endless wood, or the next if that has been escaped.
    Endless,
    /// This stage, counted from 1.
    Stage(u32),
    ForEditor,
}

/// For the menu, which knows the order of the levels.
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) enum OpenListed {
    First,
    /// The one after the open level.
    Next {
        has_escaped: bool,
    },
}

/// For the menu, which lists the pack and opens its first level that is yet to be escaped.
#[derive(Event)]
pub(crate) struct OpenPack {
    pub(crate) pack: Pack,
    pub(crate) screen: Screen,
    /// Something to tell the player.
    pub(crate) news: Option<String>,
}

/// For the menu, so that there is a way back to a level from outside its folders. One that does not
/// load is shown there at once.
#[derive(Event)]
pub(crate) struct ListLevel(pub(crate) Source, pub(crate) Result<Arc<Level>, LoadError>);

#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct Pause;

#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct OpenSettings;

/// For Play.
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct Restart;

/// For sharing: opens whatever is on the clipboard.
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct Paste;

/// For sharing, which has the clipboard.
#[derive(Event)]
pub(crate) struct CopyText(pub(crate) String);

/// For the editor: what was pasted is a part of a map, or was meant to be.
#[derive(Event)]
pub(crate) struct PasteCells(pub(crate) Result<Clip, String>);

/// Whoever has the level on screen answers with [`ShareLevel`].
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct Share;

/// For sharing.
#[derive(Event, Clone, PartialEq)]
pub(crate) struct SharePack(pub(crate) Arc<SharedPack>);

/// For sharing.
#[derive(Event, Clone, PartialEq)]
pub(crate) struct ShareLevel {
    pub(crate) level: Arc<Level>,
    /// What a download holds, if that is not the open level's own text.
    pub(crate) file: Option<Arc<[u8]>>,
}
