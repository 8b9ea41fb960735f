//! Which row and which ghost of a text each one of a draft came from, so that its comments follow it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::syntax::{self, Item, Value};
use crate::level::LevelFile;

/// An index in the text's list for each item of the draft's, or `None` for a new item.
pub(super) type Indices = Vec<Option<usize>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sources {
    pub(super) text: Arc<str>,
    pub(super) rows: Indices,
    /// The rows that a quarter turn has made into columns, for when it is turned back.
    pub(super) columns: Indices,
    pub(super) ghosts: Indices,
}

impl Sources {
    /// For a file of this width and height, just as `text` says it.
    pub(super) fn of(text: Arc<str>, file: &LevelFile, (width, height): (i64, i64)) -> Self {
        let each = |count: usize| (0..count).map(Some).collect();
        let columns = vec![None; width as usize];
        Self { text, rows: each(height as usize), columns, ghosts: each(file.ghosts.len()) }
    }

    /// The rows and the ghosts as indices in another text, such as a later save of the same file.
    pub(super) fn in_text(&self, text: &str) -> [Indices; 2] {
        if *self.text == *text {
            return [self.rows.clone(), self.ghosts.clone()];
        }
        let [from, to] = [&*self.text, text].map(|text| syntax::parse(text).map(|parts| parts.1));
        [("map", &self.rows), ("ghosts", &self.ghosts)].map(|(key, indices)| {
            let same = align(&list(from.as_ref(), key), &list(to.as_ref(), key), key == "map");
            indices.iter().map(|index| *same.get((*index)?)?).collect()
        })
    }
}

/// A maze's rows of cells count as its map.
fn list<'a>(level: Option<&'a Value<'a>>, key: &str) -> Vec<&'a Item<'a>> {
    let items = |key| Some(level?.field(key)?.brackets.as_ref()?.items.iter());
    match items("maze").filter(|_| key == "map") {
        Some(rows) => rows.skip(1).step_by(2).collect(),
        None => items(key).into_iter().flatten().collect(),
    }
}

/// For each item of `from`, the one of `to` with the same comments or, failing that, the same value.
/// A row that has been drawn on is known by its place.
fn align(from: &[&Item], to: &[&Item], are_rows: bool) -> Indices {
    let comments =
        |_, item: &Item| [item.lead, item.remark].into_iter().flat_map(syntax::comments).collect();
    let value = |_, item: &Item| item.value.text.to_owned();
    let place = |index: usize, _: &Item| if are_rows { index.to_string() } else { String::new() };
    let clues: [&dyn Fn(usize, &Item) -> String; 3] = if from.len() == to.len() {
        [&comments, &place, &value]
    } else {
        [&comments, &value, &place]
    };
    let (mut same, mut taken) = (vec![None; from.len()], vec![false; to.len()]);
    for clue in clues {
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, item) in to.iter().enumerate().filter(|&(index, _)| !taken[index]) {
            free.entry(clue(index, item)).or_default().push_back(index);
        }
        free.remove("");
        for (index, item) in from.iter().enumerate() {
            if same[index].is_none()
                && let Some(found) = free.get_mut(&clue(index, item)).and_then(VecDeque::pop_front)
            {
                (same[index], taken[found]) = (Some(found), true);
            }
        }
    }
    same
}
