//! What the editor's work starts from and where it is kept, for the features that lead to it.

mod original;
mod recovery;

use bevy::prelude::*;

pub(crate) use original::{Home, Original};
pub(crate) use recovery::{Recovery, fileless_drafts, unused_own_path};

use crate::game::base::{Alert, Editing, reset_resource};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UnsavedWork>().add_systems(OnExit(Editing), reset_resource::<UnsavedWork>);
}

#[derive(Resource, Default)]
pub(crate) struct UnsavedWork {
    /// Whether the editor has work with no recovery copy, so that nothing may take its place.
    pub(crate) is_only_copy: bool,
}

impl UnsavedWork {
    /// Whether another level may open over the editor. If not, it says why.
    pub(crate) fn may_replace(&self, commands: &mut Commands) -> bool {
        if self.is_only_copy {
            let why = "your unsaved work has no recovery copy, so nothing was opened over it. \
                       Save it, share it or leave the editor first";
            commands.trigger(Alert(why.to_owned()));
        }
        !self.is_only_copy
    }
}
