//! How fast a replay runs.

/// In turns or steps a second. The last plays the longest route of the largest board in under a minute.
const SPEEDS: [u32; 14] = [1, 2, 3, 5, 10, 20, 50, 100, 300, 1000, 3000, 10_000, 50_000, 250_000];
/// Something long starts at a speed that plays it within about this time.
const PATIENCE_SECONDS: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(2)
    }
}

impl Speed {
    /// The usual speed, or the slowest that gets through so many turns in reasonable time.
    pub(crate) fn to_play(turns: usize) -> Self {
        let too_slow = SPEEDS.partition_point(|&speed| speed as usize * PATIENCE_SECONDS < turns);
        Self(too_slow.min(SPEEDS.len() - 1)).max(Self::default())
    }

    pub(crate) fn per_second(self) -> u32 {
        SPEEDS[self.0]
    }

    pub(crate) fn faster(self) -> Self {
        Self((self.0 + 1).min(SPEEDS.len() - 1))
    }

    pub(crate) fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}
