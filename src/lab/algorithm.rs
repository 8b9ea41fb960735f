//! The searches that the lab can run, and what each is called.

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
}

impl Algorithm {
    /// The honest searches, then the mistakes.
    pub(crate) const ALL: [Self; 9] = [
        Self::Bfs,
        Self::ZeroOneBfs,
        Self::Dijkstra,
        Self::AStar,
        Self::MultiLabel,
        Self::PlainBfs,
        Self::ForgetsJumps,
        Self::TieWins,
        Self::OneLabel,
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
        matches!(self, Self::PlainBfs | Self::ForgetsJumps | Self::TieWins | Self::OneLabel)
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
        }
    }
}
