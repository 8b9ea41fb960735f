//! Which of a level's stalkers a search follows.

use crate::level::Level;

/// Some of a level's stalkers, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stalkers(u8);

impl Stalkers {
    pub(super) fn all(level: &Level) -> Self {
        (0..level.stalkers().len()).fold(Self::default(), Self::with)
    }

    pub(super) fn with(self, index: usize) -> Self {
        Self(self.0 | 1 << index)
    }

    pub(super) fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn are_among(self, others: Self) -> bool {
        self.0 & !others.0 == 0
    }

    /// Their places in [`Level::stalkers`].
    #[inline]
    pub(super) fn indices(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let index = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(index)
        })
    }

    /// Every way to choose so many of them.
    pub(super) fn subsets(self, count: usize) -> impl Iterator<Item = Self> {
        (0..=self.0).map(Self).filter(move |it| it.count() == count && it.are_among(self))
    }

    /// What trying five moves against them counts for in the budget, so that it bounds time too.
    pub(super) fn weight(self, level: &Level) -> u64 {
        let steps: u64 = self.indices().map(|it| u64::from(level.stalkers()[it].speed)).sum();
        2 + self.count() as u64 / 2 + steps / 4
    }
}
