//! Numbers positions in the order in which a search meets them.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::position::Position;
use super::stalkers::Stalkers;
use crate::level::{Cell, MAX_STALKERS};
use crate::solver::meter::{bytes_of, make_room};

/// The words of a key before its stalkers: cell and keys, then the tag.
const HEAD: usize = 2;

type Key = [u32; HEAD + MAX_STALKERS];

/// Tells positions apart by the player's cell and keys, some of the stalkers, and a *tag* of the
/// caller's choosing, such as the jumps left or the patrols' phase.
pub(super) struct Index {
    stalkers: Stalkers,
    width: usize,
    words: Vec<u32>,
    /// Each number has its hash beside it, so that growing does not read the keys again.
    numbers: HashTable<(u32, u32)>,
}

impl Index {
    pub(super) fn new(stalkers: Stalkers) -> Self {
        let width = HEAD + stalkers.count();
        Self { stalkers, width, words: Vec::new(), numbers: HashTable::new() }
    }

    #[inline]
    pub(super) fn find(&self, position: &Position, tag: u32) -> Option<usize> {
        let (key, hash) = self.key(position, tag);
        let is_it = |&(other, number): &(u32, u32)| {
            other == hash && matches(&self.words, number, &key[..self.width])
        };
        self.numbers.find(widen(hash), is_it).map(|&(_, number)| number as usize)
    }

    /// A new position gets the next number.
    #[inline]
    pub(super) fn find_or_add(&mut self, position: &Position, tag: u32) -> usize {
        let (key, hash) = self.key(position, tag);
        let (key, next) = (&key[..self.width], self.numbers.len());
        let is_it =
            |&(other, number): &(u32, u32)| other == hash && matches(&self.words, number, key);
        match self.numbers.entry(widen(hash), is_it, |&(hash, _)| widen(hash)) {
            Entry::Occupied(entry) => entry.get().1 as usize,
            Entry::Vacant(entry) => {
                entry.insert((hash, next as u32));
                make_room(&mut self.words, key.len());
                self.words.extend_from_slice(key);
                next
            }
        }
    }

    /// The cells and keys of the position with this number, and its tag.
    #[inline]
    pub(super) fn get(&self, number: usize) -> (Position, u32) {
        let key = &self.words[number * self.width..][..self.width];
        let (player, keys) = (unpack(key[0]), (key[0] >> 24) as u8);
        let mut stalkers = [Cell::default(); MAX_STALKERS];
        for (index, &word) in self.stalkers.indices().zip(&key[HEAD..]) {
            stalkers[index] = unpack(word);
        }
        (Position { player, keys, stalkers, ..Position::default() }, key[1])
    }

    pub(super) fn bytes(&self) -> usize {
        // While a hash table grows, the old one and one twice its size both exist.
        let about_to_grow = self.numbers.len() + self.numbers.len() / 16 > self.numbers.capacity();
        bytes_of(&self.words) + self.numbers.allocation_size() * if about_to_grow { 3 } else { 1 }
    }

    #[inline]
    fn key(&self, position: &Position, tag: u32) -> (Key, u32) {
        let mix = |hash: u64, word: u32| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut key = Key::default();
        (key[0], key[1]) = (pack(position.player) | u32::from(position.keys) << 24, tag);
        let mut hash = mix(mix(0, key[0]), tag);
        for (word, index) in key[HEAD..].iter_mut().zip(self.stalkers.indices()) {
            *word = pack(position.stalkers[index]);
            hash = mix(hash, *word);
        }
        (key, (hash >> 32) as u32)
    }
}

#[inline]
fn matches(words: &[u32], number: u32, key: &[u32]) -> bool {
    words[number as usize * key.len()..].iter().zip(key).all(|(a, b)| a == b)
}

/// The table reads both the lowest and the highest bits of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn pack(cell: Cell) -> u32 {
    u32::from(cell.y) << 12 | u32::from(cell.x)
}

fn unpack(word: u32) -> Cell {
    Cell::new((word & 0xfff) as u16, (word >> 12 & 0xfff) as u16)
}
