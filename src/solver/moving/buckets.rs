//! A priority queue for few distinct priorities, which may come in any order.

use std::collections::BTreeMap;

use crate::solver::meter::make_room;

/// Lower comes first.
pub(super) type Priority = (u32, u32);

/// Among equals, last in is first out, which follows a good lead to its end.
#[derive(Default)]
pub(super) struct Buckets<T> {
    stacks: BTreeMap<u64, Vec<T>>,
    /// The capacity of all the stacks.
    reserved: usize,
}

impl<T> Buckets<T> {
    #[inline]
    pub(super) fn push(&mut self, (first, second): Priority, item: T) {
        let stack = self.stacks.entry(u64::from(first) << 32 | u64::from(second)).or_default();
        self.reserved -= stack.capacity();
        make_room(stack, 1);
        self.reserved += stack.capacity();
        stack.push(item);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Priority, T)> {
        loop {
            let mut lowest = self.stacks.first_entry()?;
            let key = *lowest.key();
            match lowest.get_mut().pop() {
                Some(item) => return Some((((key >> 32) as u32, key as u32), item)),
                None => self.reserved -= lowest.remove().capacity(),
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // The tree's nodes are at least half full.
        self.reserved * size_of::<T>() + 2 * self.stacks.len() * size_of::<(u64, Vec<T>)>()
    }
}
