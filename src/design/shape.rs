//! Tells when two levels are one puzzle, turned or mirrored.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::level::draft::Symmetry;
use crate::level::{AnyGhost, Axis, Cell, Fence, Level};

/// A hash of all that play depends on. It is not stored, so it may change between builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    as_drawn: u64,
    /// The least of the eight ways round.
    pub(crate) any_way_round: u64,
}

impl Shape {
    pub(crate) fn of(level: &Level) -> Self {
        let hashes = Symmetry::all().map(|symmetry| hash(level, symmetry));
        Self { as_drawn: hashes[0], any_way_round: hashes.into_iter().fold(u64::MAX, u64::min) }
    }
}

fn hash(level: &Level, symmetry: Symmetry) -> u64 {
    let size = symmetry.size(level.size());
    let index = |cell: Cell| size.index(symmetry.cell(cell, level.size()));
    let mut tiles = vec![0; size.area()];
    level.size().cells().for_each(|cell| tiles[index(cell)] = level.tile(cell).0);
    let numbers = |ghost| match ghost {
        AnyGhost::Haunt(it) => vec![0, index(it.at), it.through_walls.into()],
        AnyGhost::Stalker(_, it) => {
            let is_vertical = symmetry.axis(it.first) == Axis::Vertical;
            vec![1, index(it.at), it.through_walls.into(), it.speed.into(), is_vertical.into()]
        }
        AnyGhost::Patrol(it) => {
            [2].into_iter().chain(it.waypoints().iter().copied().map(index)).collect()
        }
    };
    let mut ghosts: Vec<Vec<usize>> = level.ghosts().map(numbers).collect();
    ghosts.sort_unstable();
    let turned = |fence: &Fence| fence.moved(|cell| Some(symmetry.cell(cell, level.size())));
    let mut fences: Vec<_> = level.fences().iter().map(turned).collect();
    fences.sort_unstable();
    let mut hasher = DefaultHasher::new();
    let rules = (level.goal() as u8, level.jumps(), level.life());
    (size.width, tiles, fences, index(level.start()), ghosts, rules).hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(map: &str, first: &str) -> Shape {
        let text = format!("(map: {map}, legend: {{'1': Stalker(first: {first})}})");
        Shape::of(&Level::from_ron(&text).unwrap())
    }

    #[test]
    fn a_turned_level_is_the_same_only_if_its_stalker_is_turned_too() {
        let (wide, tall) = (r#"["@#>", ".^1"]"#, r#"[".@", "^#", "1>"]"#);
        let original = shape(wide, "Horizontal");
        for same in [shape(tall, "Vertical"), shape(r#"[">#@", "1^."]"#, "Horizontal")] {
            assert!(same != original && same.any_way_round == original.any_way_round);
        }
        for other in [shape(tall, "Horizontal"), shape(r#"["@#>", "^.1"]"#, "Horizontal")] {
            assert_ne!(other.any_way_round, original.any_way_round);
        }
    }
}
