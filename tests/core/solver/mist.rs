//! The mist's short cuts agree with its definition.

use std::collections::HashMap;

use fastrand::Rng;
use ghostwood::level::{Cell, Level, LevelFile, Terrain};
use ghostwood::rules::{self, Ghost, Move, Outcome, State};

use super::random::{self, Mix, seeds};

/// Lets each haunt in turn take every step that it can.
fn arrivals(level: &Level) -> HashMap<Cell, u32> {
    let mut first = HashMap::new();
    for haunt in level.haunts() {
        let mut covered = vec![(haunt.at, 0)];
        for index in 0.. {
            let Some(&(from, turn)) = covered.get(index) else { break };
            first.entry(from).and_modify(|t: &mut u32| *t = turn.min(*t)).or_insert(turn);
            for cell in level.size().cells().filter(|cell| cell.distance(from) == 1) {
                let open = match level.terrain(cell) {
                    Terrain::Ward => false,
                    Terrain::Wall | Terrain::Door(_) => haunt.through_walls,
                    _ => true,
                };
                let is_barred = level.has_fence(from, cell) && !haunt.through_walls;
                if open && !is_barred && covered.iter().all(|&(seen, _)| seen != cell) {
                    covered.push((cell, turn + 1));
                }
            }
        }
    }
    first
}

#[test]
fn mist_arrives_and_catches_when_a_haunt_could_first_be_there() {
    for seed in seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let mix =
            Mix(Mix::HAUNTS | Mix::JUMPS | seed as u32 & (Mix::WARDS | Mix::KEYS | Mix::FENCES));
        let (file, level) = random::level(rng, mix, 10);
        let expected = arrivals(&level);
        let mut state = State::start(&level);
        for _ in 0..30 {
            let Ok(turn) = rules::step(&level, &state, Move::ALL[rng.usize(..13)]) else {
                continue;
            };
            state = turn.state;
            let covered = expected.get(&state.player()).is_some_and(|&t| t <= state.score().turns);
            assert_eq!(state.outcome() == Outcome::Caught(Ghost::Mist), covered, "{file:#?}");
        }
        for cell in level.size().cells() {
            let arrival = expected.get(&cell).copied();
            assert_eq!(level.mist_arrival(cell), arrival, "{cell} in {file:#?}");
            assert_eq!(level.mist_path(cell).len() as u32, arrival.map_or(0, |turn| turn + 1));
        }
    }
}

#[test]
fn the_nearest_of_a_crowd_reaches_the_exit_first() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) = (rng.usize(1..40), rng.usize(1..20));
        let mut row = |_| {
            let palette = ["G", "GG.", "G.......", "."][rng.usize(..4)];
            random::map(rng, (width as i64, 1), palette).remove(0) + &".".repeat(40 - width)
        };
        let mut file = LevelFile::default();
        file.map = Some((0..height).map(&mut row).chain(vec![".".repeat(40); 5]).collect());
        file.start = Some((39, 0));
        file.exits = vec![(rng.i64(0..40), rng.i64(0..height as i64 + 5))];
        let level = file.compile().unwrap();
        let exit = level.exits()[0];
        let nearest = level.haunts().iter().map(|haunt| haunt.at.distance(exit)).min();
        assert_eq!(level.mist_arrival(exit), nearest, "{file:#?}");
    }
}
