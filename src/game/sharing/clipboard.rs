//! The desktop's clipboard.

use bevy::prelude::*;

/// It is kept once opened, since under X11 what was copied goes when its owner does.
#[derive(Resource, Default)]
pub(crate) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn opened(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }

    pub(super) fn copy(&mut self, code: &str) -> Result<(), String> {
        self.opened().and_then(|clipboard| clipboard.set_text(code)).map_err(|error| {
            format!("nothing was copied ({error}). `ghostwood share LEVEL` prints the code")
        })
    }

    pub(super) fn paste(&mut self) -> Result<Option<String>, String> {
        match self.opened().and_then(arboard::Clipboard::get_text) {
            Err(arboard::Error::ContentNotAvailable) => Ok(Some(String::new())),
            text => text.map(Some).map_err(|error| format!("nothing was pasted: {error}")),
        }
    }
}
