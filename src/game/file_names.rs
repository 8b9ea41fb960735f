//! Asks for the name of a level's file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::game::base::{IN_BROWSER, MOST_SUBFOLDERS};
use crate::game::ui::Typing;
use crate::level::pack::is_pack_file;
use crate::level::text::printable;
use crate::storage::{self, is_device};

/// Of a typed name. File systems take 255 bytes, and a character may be four.
const LONGEST_TYPED: usize = 60;

/// A place within `folder` that every file system takes, and that the menu lists.
fn typed_path(folder: &Path, typed: &str) -> Result<PathBuf, String> {
    let typed = typed.trim();
    let has_ending =
        Path::new(typed).extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
    let names: Vec<_> = typed[..typed.len() - 4 * usize::from(has_ending)]
        .split(['/', '\\'])
        .map(str::trim)
        .collect();
    for name in &names {
        if let Some(sign) = name.chars().find(|&c| c.is_control() || "<>:\"|?*".contains(c)) {
            return Err(format!("a name cannot have `{}` in it", sign.escape_debug()));
        } else if name.is_empty() {
            return Err("type a name, such as `dell` or `forest/dell`".to_owned());
        } else if name.starts_with('.') || name.ends_with('.') {
            return Err("a name cannot begin or end with a dot".to_owned());
        } else if name.chars().count() > LONGEST_TYPED {
            return Err(format!("the limit is {LONGEST_TYPED} characters a name"));
        } else if is_device(name) {
            return Err(format!("Windows does not allow the name `{name}`"));
        }
    }
    if is_pack_file(Path::new(&format!("{}.ron", names[names.len() - 1]))) {
        return Err("only a pack's name ends in `.pack`".to_owned());
    } else if names.len() > MOST_SUBFOLDERS + 1 {
        return Err(format!("the limit is {MOST_SUBFOLDERS} folders deep"));
    }
    Ok(folder.join(names.join(std::path::MAIN_SEPARATOR_STR) + ".ron"))
}

/// Asks for the name of a file in `folder`, and gives `accept` only one that is not taken.
pub(crate) fn ask_for_path(
    heading: &'static str,
    folder: &Path,
    offered: &Path,
    accept: impl Fn(&mut World, PathBuf) -> Result<(), String> + Send + Sync + 'static,
) -> Typing {
    let place =
        if IN_BROWSER { "this browser".to_owned() } else { printable(&folder.to_string_lossy()) };
    let offered = offered.strip_prefix(folder).unwrap_or(offered).with_extension("");
    let folder = folder.to_owned();
    let typing =
        Typing::new(heading, offered.to_string_lossy().into_owned(), move |world, typed| {
            let path = typed_path(&folder, &typed)?;
            if storage::exists(&path) {
                return Err("there is a file of that name already".to_owned());
            }
            accept(world, path)
        });
    typing.with_note(format!("It is kept in {place}. A / puts it in a folder."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_stays_in_its_folder() {
        let path = |typed| typed_path(Path::new("levels"), typed);
        for (typed, name) in
            [(" dell.RON ", "dell.ron"), ("숲 / v1.2", "숲/v1.2.ron"), ("a\\b", "a/b.ron")]
        {
            assert_eq!(path(typed), Ok(Path::new("levels").join(name)));
        }
        for typed in
            ["", ".ron", "../x", "/x", "C:x", "a/.b", "NUL.txt", "a.pack", "a/b/c/d/e/f", "a\0"]
        {
            assert!(path(typed).is_err(), "{typed}");
        }
    }
}
