//! The levels that are built into the program.

/// A level from the `levels` folder, embedded at build time.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Builtin {
    /// The file's name without `.ron`. Scripts use it, so it never changes.
    pub(crate) id: &'static str,
    pub(crate) text: &'static str,
}

/// A group of levels that teaches one idea.
pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    pub(crate) levels: &'static [Builtin],
}

macro_rules! chapter {
    ($title:literal: $($id:literal),+ $(,)?) => {
        Chapter {
            title: $title,
            levels: &[$(Builtin {
                id: $id,
                text: include_str!(concat!("../../levels/", $id, ".ron")),
            }),+],
        }
    };
}

/// Every chapter, in the order of play.
pub(crate) const CHAPTERS: &[Chapter] = &[
    chapter!("Thorns": "first-steps", "thin-hedge", "black-water", "three-shortcuts"),
    chapter!("Jumps": "leap", "save-it", "stepping-stones", "so-near"),
    chapter!("Mist": "cold-breath", "bound-haunt", "salt-line", "stopper", "pay-early"),
    chapter!("Patrols and keys": "night-watch", "lost-key", "carousel", "clockwork", "turnkey"),
    chapter!("Stalkers": "lure", "twins", "hound", "one-step-away"),
    chapter!("Everything together": "moat", "witching-hour", "heart-of-the-wood"),
    chapter!("Classic mistakes": "first-come", "spent-too-soon", "dead-heat", "cheap-but-late"),
    chapter!("The source problems": "briar-keep", "forty-ditches", "moonrise", "lost-race"),
];

/// Every built-in level, in the order of play.
pub(crate) fn all() -> impl Iterator<Item = &'static Builtin> {
    CHAPTERS.iter().flat_map(|chapter| chapter.levels)
}
