//! All of a player's progress as one file, to be merged into another copy of the game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Progress;
use super::record::{Fingerprint, Record};
use crate::game::base::{SaveWriter, Saved};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Carried {
    /// The version of the format, under a name that tells the file from any other.
    ghostwood_progress: u64,
    /// By fingerprint.
    levels: BTreeMap<String, Record>,
}

impl Carried {
    /// `None` if the text is something else. An error says why it cannot be read.
    pub(crate) fn find(text: &str) -> Option<Result<Self, String>> {
        #[derive(Deserialize)]
        struct Versioned {
            ghostwood_progress: u64,
        }

        let damaged = |error: serde_json::Error| {
            let what = if error.is_eof() { "cut short" } else { "damaged" };
            format!("this progress is {what} at line {}; export it again", error.line())
        };
        let read = || {
            if serde_json::from_str::<Versioned>(text).map_err(damaged)?.ghostwood_progress
                > VERSION
            {
                return Err("this progress is from a newer Ghostwood".to_owned());
            }
            let carried: Self = serde_json::from_str(text).map_err(damaged)?;
            match carried.levels.keys().find(|key| Fingerprint::from_hex(key).is_none()) {
                Some(key) => Err(format!("this progress is damaged at {key:?}; export it again")),
                None => Ok(carried),
            }
        };
        (text.trim_start().starts_with('{') && text.contains("\"ghostwood_progress\"")).then(read)
    }

    pub(crate) fn count(&self) -> usize {
        self.levels.len()
    }
}

impl Progress {
    pub(crate) fn export(&mut self, writer: &SaveWriter) -> Carried {
        self.read_all(writer);
        let levels = self.records.iter().map(|(level, record)| (level.to_hex(), record.clone()));
        Carried { ghostwood_progress: VERSION, levels: levels.collect() }
    }

    /// Keeps the better of each, and a game in progress here. Gives how many levels gained something.
    pub(crate) fn merge(&mut self, carried: Carried, writer: &SaveWriter) -> usize {
        self.read_all(writer);
        let mut gains = 0;
        for (key, theirs) in carried.levels {
            let Some(level) = Fingerprint::from_hex(&key) else { continue };
            let mut merged = self.record(level).unwrap_or(&theirs).clone().in_this_version();
            merged.game = merged.game.or_else(|| theirs.game.clone());
            merged.merge(Some(theirs));
            if self.record(level) != Some(&merged) {
                self.keep(level, merged, writer);
                gains += 1;
            }
        }
        gains
    }
}
