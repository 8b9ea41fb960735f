//! The order in which people expect files to be.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::Path;

/// `2.ron` comes before `10.ron`, and a folder's own files before its subfolders.
pub(crate) fn natural_order(a: &Path, b: &Path) -> Ordering {
    names(a.parent().into_iter().flatten(), b.parent().into_iter().flatten())
        .then_with(|| names(a.file_stem().into_iter(), b.file_stem().into_iter()))
        .then_with(|| a.cmp(b))
}

fn names<'a>(
    a: impl Iterator<Item = &'a OsStr>,
    mut b: impl Iterator<Item = &'a OsStr>,
) -> Ordering {
    for a in a {
        let Some(b) = b.next() else { return Ordering::Greater };
        if a != b {
            return natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy())
                .then(a.cmp(b));
        }
    }
    if b.next().is_some() { Ordering::Less } else { Ordering::Equal }
}
