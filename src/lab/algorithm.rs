//! The searches that the lab can run, and what each is called.

use crate::formats::Judge;
use crate::level::{Level, Rectangle, Tile};

/// A textbook search, or a classic mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Algorithm {
    Bfs,
    ZeroOneBfs,
    Dijkstra,
    AStar,
    MultiLabel,
    PlainBfs,
    ForgetsJumps,
    TieWins,
    OneLabel,
    ForgetsKeys,
    ForgetsLife,
    WallsStopGhosts,
    OneGhost,
    UnreachedIsZero,
    UnsortedCorners,
    StartIsExit,
    SwappedSides,
}

impl Algorithm {
    /// The honest searches, then the mistakes.
    pub(crate) const ALL: [Self; 17] = [
        Self::Bfs,
        Self::ZeroOneBfs,
        Self::Dijkstra,
        Self::AStar,
        Self::MultiLabel,
        Self::PlainBfs,
        Self::ForgetsJumps,
        Self::TieWins,
        Self::OneLabel,
        Self::ForgetsKeys,
        Self::ForgetsLife,
        Self::WallsStopGhosts,
        Self::OneGhost,
        Self::UnreachedIsZero,
        Self::UnsortedCorners,
        Self::StartIsExit,
        Self::SwappedSides,
    ];

    /// Its name for scripts, which never changes.
    pub(crate) fn id(self) -> &'static str {
        self.words()[0]
    }

    /// Its name for people. That of a mistake says so.
    pub(crate) fn title(self) -> &'static str {
        self.words()[1]
    }

    /// One sentence for a learner.
    pub(crate) fn summary(self) -> &'static str {
        self.words()[2]
    }

    pub(crate) fn is_mistake(self) -> bool {
        self as usize >= Self::PlainBfs as usize
    }

    /// Whether a level has what this mistake is made with. If not, it is [`Self::usual`] there.
    pub(crate) fn applies(self, level: &Level, judge: Option<&Judge>) -> bool {
        let has_danger = level.contents().has(Tile::DANGER);
        match self {
            Self::ForgetsJumps => level.jumps() > 0,
            Self::TieWins => level.ghosts().next().is_some(),
            Self::ForgetsKeys => level.contents().useful_keys != 0,
            Self::ForgetsLife => has_danger && level.life().is_some(),
            Self::WallsStopGhosts => {
                level.haunts().iter().any(|it| it.through_walls)
                    || level.stalkers().iter().any(|it| it.through_walls)
            }
            Self::OneGhost => level.ghosts().nth(1).is_some(),
            Self::UnreachedIsZero => {
                !level.haunts().is_empty() || judge.is_some_and(|it| it.ghost().is_some())
            }
            Self::UnsortedCorners => level
                .outline()
                .is_some_and(|it| it.danger.iter().chain(&it.death).any(|it| !is_sorted(it))),
            Self::StartIsExit => level.is_exit(level.start()),
            Self::SwappedSides => {
                judge.is_some_and(|it| it.grid.is_some())
                    && level.size().width != level.size().height
            }
            _ => true,
        }
    }

    /// The honest search that most mistakes are made in: a BFS, wherever that would do.
    pub(crate) fn usual(level: &Level) -> Self {
        if level.contents().has(Tile::DANGER) { Self::Dijkstra } else { Self::Bfs }
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Bfs => [
                "bfs",
                "BFS",
                "Takes states in the order in which it met them, which finds the fewest turns and \
                 pays no heed to damage.",
            ],
            Self::ZeroOneBfs => [
                "zero-one-bfs",
                "0-1 BFS",
                "Puts a free move at the front of the queue and a move that costs 1 at the back, so \
                 the cheapest state is always next.",
            ],
            Self::Dijkstra => [
                "dijkstra",
                "Dijkstra",
                "Always takes the best state from a priority queue, comparing both damage and turns.",
            ],
            Self::AStar => [
                "a-star",
                "A*",
                "Adds to Dijkstra a guess, never too high, at the turns still needed, so it heads \
                 for the exit.",
            ],
            Self::MultiLabel => [
                "multi-label",
                "Multi-label",
                "Keeps every way to a state that no other way beats on both turns and damage.",
            ],
            Self::PlainBfs => [
                "mistake-plain-bfs",
                "Mistake: BFS on 0/1 costs",
                "Adds up damage along a plain BFS, as if the first way to a cell were the cheapest.",
            ],
            Self::ForgetsJumps => [
                "mistake-forgets-jumps",
                "Mistake: forgets jumps left",
                "Marks a cell as visited however many jumps are left, so a way that spent them \
                 shuts out one that saved them.",
            ],
            Self::TieWins => [
                "mistake-tie-wins",
                "Mistake: a tie wins",
                "Tests for the exit and the mist before the ghosts have moved, so arriving together \
                 with one counts as a win.",
            ],
            Self::OneLabel => [
                "mistake-one-label",
                "Mistake: one label a cell",
                "Keeps only the best way to each cell, though under a deadline or a life limit a \
                 worse one may be the only one that gets out.",
            ],
            Self::ForgetsKeys => [
                "mistake-forgets-keys",
                "Mistake: forgets keys held",
                "Marks a cell as visited whatever keys are held, so it cannot walk back with a key.",
            ],
            Self::ForgetsLife => [
                "mistake-forgets-life",
                "Mistake: forgets life left",
                "Marks a cell as visited whatever the damage so far (the walls broken), so a way \
                 that spent its life shuts out one that saved it.",
            ],
            Self::WallsStopGhosts => [
                "mistake-walls-stop-ghosts",
                "Mistake: walls stop ghosts",
                "Moves the ghosts as it moves the player, though they pass through walls.",
            ],
            Self::OneGhost => [
                "mistake-one-ghost",
                "Mistake: heeds one ghost",
                "Keeps only the first or the last ghost that it reads, though there are several.",
            ],
            Self::UnreachedIsZero => [
                "mistake-unreached-is-zero",
                "Mistake: unreached is 0",
                "Leaves a time of 0 on each cell that no ghost reaches, and so takes the safest \
                 cells for the first to be lost.",
            ],
            Self::UnsortedCorners => [
                "mistake-unsorted-corners",
                "Mistake: unsorted corners",
                "Paints a rectangle by counting up from its first corner to its second, which \
                 paints nothing if the first is the greater.",
            ],
            Self::StartIsExit => [
                "mistake-start-is-exit",
                "Mistake: start on the exit",
                "Tests for the exit only after a move, and so misses a start that is on one.",
            ],
            Self::SwappedSides => [
                "mistake-swapped-sides",
                "Mistake: swapped sides",
                "Reads the width for the height, which is right only on a square board.",
            ],
        }
    }
}

/// Whether a rectangle's first corner is its top left.
pub(super) fn is_sorted(((x1, y1), (x2, y2)): &Rectangle) -> bool {
    x1 <= x2 && y1 <= y2
}
