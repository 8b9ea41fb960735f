//! Kinder copies of a level, with which the solver asks "what if?".

use super::Level;
use super::mist::Mist;

impl Level {
    pub(crate) fn with_jumps(mut self, jumps: u8) -> Self {
        self.jumps = jumps;
        self
    }

    pub(crate) fn with_endless_life(mut self) -> Self {
        self.life = None;
        self
    }

    /// The mist reaches every cell this many turns later.
    pub(crate) fn with_mist_delay(mut self, turns: u32) -> Self {
        self.mist.delay = turns;
        self
    }

    pub(crate) fn ghost_count(&self) -> usize {
        self.stalkers.len() + self.patrols.len() + self.haunts.len()
    }

    /// Ghosts are numbered stalkers first, then patrols, then haunts.
    pub(crate) fn without_ghosts(mut self, gone: &std::ops::Range<usize>) -> Self {
        let haunts = self.haunts.len();
        let mut stays = (0..).map(|number| !gone.contains(&number));
        self.stalkers.retain(|_| stays.next() == Some(true));
        self.patrols.retain(|_| stays.next() == Some(true));
        self.haunts.retain(|_| stays.next() == Some(true));
        if self.haunts.len() < haunts {
            self.mist = Mist::default();
        }
        self
    }

    #[cfg(any(test, feature = "game"))]
    pub(crate) fn with_exit(mut self, cell: super::Cell) -> Self {
        let tile = &mut self.tiles[self.size.index(cell)];
        *tile = tile.with_exit();
        if let Err(at) = self.exits.binary_search_by_key(&(cell.y, cell.x), |e| (e.y, e.x)) {
            self.exits.insert(at, cell);
            self.mist = Mist::default();
        }
        self
    }
}
