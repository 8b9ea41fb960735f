//! A tab's number is in the names of its recovery copies, and the page remembers it through a reload.

use std::io;
use std::path::Path;

use super::Owner;
use crate::host;
pub(crate) use crate::host::tab_id as window_id;

pub(crate) struct Claim;

impl Claim {
    #[expect(clippy::unnecessary_wraps, reason = "on disk it can fail")]
    pub(crate) fn new(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }
}

/// A copy with no number is from a release in which all tabs shared one.
pub(crate) fn owner_of(record: &Path) -> Owner {
    let name = record.file_stem().unwrap_or_default().to_string_lossy();
    let tab = name.split('-').nth(1).and_then(|tab| tab.parse().ok());
    if tab.is_none_or(host::is_this_tab) { Owner::Gone } else { Owner::Unknown }
}
