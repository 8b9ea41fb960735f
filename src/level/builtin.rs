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
    chapter!("Danger":
        "first-steps", "barbed-arch", "three-shortcuts", "thin-hedge", "downhill", "snail-shell",
        "black-water", "clearings",
    ),
    chapter!("Jumps":
        "leap", "so-near", "hairpins", "stepping-stones", "two-birds", "wet-feet", "soft-landing",
        "orchard", "wrong-foot",
    ),
    chapter!("Mist":
        "cold-breath", "bound-haunt", "salt-line", "still-water", "pincer", "head-start",
        "pay-early", "lily-pads", "stopper",
    ),
    chapter!("Patrols and keys":
        "night-watch", "lay-by", "lost-key", "snatch", "carousel", "turnkey", "wrong-key", "gears",
        "weavers", "clockwork", "errands",
    ),
    chapter!("Stalkers and wards":
        "snag", "lure", "safe-ground", "maypole", "patience", "one-step-away", "twins",
        "two-in-one", "hare-and-tortoise", "hound",
    ),
    chapter!("Everything together":
        "leapfrog", "slammed-door", "last-orders", "moat", "witching-hour", "no-time-to-wait",
        "live-bait", "burglar", "heart-of-the-wood",
    ),
    chapter!("Classic mistakes": "first-come", "spent-too-soon", "dead-heat", "cheap-but-late"),
    chapter!("The source problems": "briar-keep", "forty-ditches", "moonrise", "lost-race"),
];

/// Every built-in level, in the order of play.
pub(crate) fn all() -> impl Iterator<Item = &'static Builtin> {
    CHAPTERS.iter().flat_map(|chapter| chapter.levels)
}
