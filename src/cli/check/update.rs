//! `check --update`, which rewrites a stated par.

use super::gather::Target;
use super::report::Checked;
use crate::level::draft::Document;
use crate::level::{Level, Source};
use crate::rules::Score;
use crate::storage;

/// A stated par that is no longer true, and the level that states it.
pub(super) struct StalePar {
    pub(super) level: Level,
    pub(super) stated: Score,
    pub(super) found: Score,
}

/// What was done about a [`StalePar`].
pub(super) enum Update {
    Done { from: Score, to: Score },
    Failed(String),
}

/// The result as it stands once the file is up to date, for which it may be checked `again`.
pub(super) fn updated(
    target: &Target,
    mut first: Checked,
    again: impl FnOnce() -> Checked,
) -> Checked {
    let Some(stale) = first.stale_par.take() else { return first };
    let (mut checked, update) = match rewrite(target, &stale) {
        Ok(()) => (again(), Update::Done { from: stale.stated, to: stale.found }),
        Err(why) => (first, Update::Failed(why)),
    };
    checked.update = Some(update);
    checked
}

fn rewrite(target: &Target, stale: &StalePar) -> Result<(), String> {
    const NO_FILE: &str = "the level is not written in a file of its own";
    let Ok(Source::File(path)) = &target.source else { return Err(NO_FILE.to_owned()) };
    let document =
        path.is_file().then(|| Document::open(path).ok()).flatten().flatten().ok_or(NO_FILE)?;
    if **document.level() != stale.level {
        return Err("the file changed while it was being checked".to_owned());
    }
    let bytes = document.bytes_with_par(stale.found.into()).ok_or("its text cannot be followed")?;
    storage::write_atomically(path, &bytes).map_err(|error| error.to_string())
}
