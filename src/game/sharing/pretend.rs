//! A clipboard for tests, which must leave the real one alone.
#![expect(clippy::unnecessary_wraps, reason = "the real one can fail")]

use bevy::prelude::*;

#[derive(Resource, Default)]
pub(crate) struct Clipboard(pub(crate) String);

impl Clipboard {
    pub(super) fn copy(&mut self, code: &str) -> Result<(), String> {
        code.clone_into(&mut self.0);
        Ok(())
    }

    pub(super) fn paste(&mut self) -> Result<Option<String>, String> {
        Ok(Some(self.0.clone()))
    }
}
