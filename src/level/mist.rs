//! When the haunts' mist reaches each cell.

use super::{Cell, Level, Size};

const NEVER: u32 = u32::MAX;

/// Arrival turns by cell index: one field for each kind of haunt that the level has.
#[derive(Clone, Debug)]
pub(super) struct Mist {
    fields: Vec<Vec<u32>>,
    pub(super) delay: u32,
}

impl Mist {
    pub(super) fn spread(level: &Level) -> Self {
        let fields = [true, false].into_iter().filter_map(|through_walls| {
            let homes: Vec<Cell> = (level.haunts.iter())
                .filter(|haunt| haunt.through_walls == through_walls)
                .map(|haunt| haunt.at)
                .collect();
            (!homes.is_empty()).then(|| flood(level, homes, through_walls))
        });
        Self { fields: fields.collect(), delay: 0 }
    }

    pub(super) fn arrival(&self, index: usize) -> Option<u32> {
        let first = self.fields.iter().map(|field| field[index]).min();
        first.filter(|&turn| turn != NEVER).map(|turn| turn + self.delay)
    }

    /// Walks back down the field that gets to `cell` first.
    pub(super) fn path_to(&self, size: Size, cell: Cell) -> Vec<Cell> {
        let Some(field) = self.fields.iter().min_by_key(|field| field[size.index(cell)]) else {
            return Vec::new();
        };
        let earlier = |&cell: &Cell| {
            size.neighbours(cell).find(|&next| field[size.index(next)] < field[size.index(cell)])
        };
        let mut path: Vec<Cell> = std::iter::successors(Some(cell), earlier).collect();
        path.reverse();
        path
    }
}

fn flood(level: &Level, mut front: Vec<Cell>, through_walls: bool) -> Vec<u32> {
    let size = level.size;
    let mut arrival = vec![NEVER; size.area()];
    for &home in &front {
        arrival[size.index(home)] = 0;
    }
    let mut turn = 0;
    while !front.is_empty() {
        turn += 1;
        for cell in std::mem::take(&mut front) {
            for next in size.neighbours(cell) {
                let slot = &mut arrival[size.index(next)];
                if *slot == NEVER && level.terrain(next).admits_ghost(through_walls) {
                    *slot = turn;
                    front.push(next);
                }
            }
        }
    }
    arrival
}
