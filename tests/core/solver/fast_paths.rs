//! The searches that only a long or winding way brings in agree with the exhaustive search.
//!
//! Each test counts the levels that have what its search needs, so that it cannot pass idly.

use fastrand::Rng;
use ghostwood::level::{Cell, GhostEntry, LevelFile, Point};
use ghostwood::rules::{Score, State};

use super::exact::check;
use super::random::{self, seeds};

fn point(rng: &mut Rng, (width, height): Point) -> Point {
    (rng.i64(0..width), rng.i64(0..height))
}

/// Corridors one cell wide, with a few walls knocked through so that there is more than one way.
fn maze(rng: &mut Rng, (width, height): Point) -> LevelFile {
    let mut rows = vec![vec!['#'; width as usize]; height as usize];
    let mut trail = vec![(0, 0)];
    rows[0][0] = '.';
    while let Some(&(x, y)) = trail.last() {
        let mut ways = vec![(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)];
        ways.retain(|(x, y)| (0..width).contains(x) && (0..height).contains(y));
        ways.retain(|&(x, y)| rows[y as usize][x as usize] == '#');
        let Some(to) = rng.choice(ways) else {
            trail.pop();
            continue;
        };
        for (x, y) in [to, (to.0.midpoint(x), to.1.midpoint(y))] {
            rows[y as usize][x as usize] = '.';
        }
        trail.push(to);
    }
    for _ in 0..rng.u32(..12) {
        let (x, y) = point(rng, (width, height));
        rows[y as usize][x as usize] = ['.', '.', '.', 'X'][rng.usize(..4)];
    }
    let mut file = LevelFile::default();
    file.map = Some(rows.into_iter().map(String::from_iter).collect());
    file.start = Some(point(rng, (width, height)));
    let (x, y) = point(rng, (width, height));
    file.exits = vec![(x & !1, y)];
    file
}

fn add_haunts(rng: &mut Rng, file: &mut LevelFile, size: Point, count: u32) {
    for _ in 0..count {
        let (x, y) = point(rng, size);
        let at = Some(if rng.bool() { (x & !1, y & !1) } else { (x, y) });
        file.ghosts.push(GhostEntry::Haunt { at, through_walls: rng.u8(..32) == 0 });
        if file.compile().is_err() {
            file.ghosts.pop();
        }
    }
}

/// Checks a level from the start and from mid-game. Gives its par, and its ends' distance apart.
fn par(rng: &mut Rng, file: &LevelFile) -> (Option<Score>, u32) {
    let level = file.compile().unwrap();
    check(file, &level.clone(), random::mid_game(rng, &level.clone()));
    let par = check(file, &level, State::start(&level)).pop();
    (par, level.start().distance(level.exits()[0]))
}

#[test]
fn mazes_with_and_without_mist() {
    let (mut winding, mut won, mut lost) = (0, 0, 0);
    for seed in seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let size = (rng.i64(12..40), rng.i64(12..40));
        let mut file = maze(rng, size);
        let (unhaunted, distance) = par(rng, &file);
        if unhaunted.is_none_or(|par| par.turns < distance + 20) {
            continue;
        }
        winding += 1;
        let count = rng.u32(1..=3);
        add_haunts(rng, &mut file, size, count);
        if seed % 3 == 0 {
            file.exits.extend([point(rng, size), point(rng, size)]);
        }
        *if par(rng, &file).0.is_some() { &mut won } else { &mut lost } += 1;
    }
    assert!(winding > 150 && won > 30 && lost > 30, "{winding} wind, {won} won, {lost} lost");
}

/// A fresh level searches for the mist at its only exit, and floods the board for any other cell.
#[test]
fn a_search_finds_the_mist_at_the_exit_when_a_flood_does() {
    let mut hindered = 0;
    for seed in seeds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let size = (rng.i64(2..60), rng.i64(1..60));
        let mut file = maze(rng, size);
        if seed % 2 == 0 {
            file.map = Some(random::map(rng, size, "......###X^"));
        }
        let count = rng.u32(1..8);
        add_haunts(rng, &mut file, size, count);
        let [searched, flooded] = [(); 2].map(|()| file.compile().unwrap());
        let exit = searched.exits()[0];
        flooded.mist_arrival(Cell::new(u16::from(exit.x == 0), 0));
        let arrival = searched.mist_arrival(exit);
        assert_eq!(arrival, flooded.mist_arrival(exit), "{file:#?}");
        let nearest = searched.haunts().iter().map(|haunt| haunt.at.distance(exit)).min();
        hindered += u32::from(arrival > nearest.map(|steps| steps + 20));
    }
    assert!(hindered > 150, "walls hinder only {hindered}");
}

#[test]
fn damage_that_no_detour_avoids() {
    let mut costly = 0;
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let size = (rng.i64(10..26), rng.i64(10..26));
        let mut file = LevelFile::default();
        file.map =
            Some(random::map(rng, size, ["^^^^^^..#", "^^^^^^^^^.", "^^^.#"][seed as usize % 3]));
        (file.start, file.exits) = (Some(point(rng, size)), vec![point(rng, size)]);
        file.life = rng.bool().then(|| rng.i64(4..20));
        costly += u32::from(par(rng, &file).0.is_some_and(|par| par.damage > 6));
    }
    assert!(costly > 30, "only {costly} levels cost much");
}

#[test]
fn jumps_round_barriers_and_through_mazes() {
    let (mut indirect, mut too_few) = (0, 0);
    for seed in seeds(240) {
        let rng = &mut Rng::with_seed(seed);
        let size @ (width, height) = (rng.i64(12..24), rng.i64(16..24));
        let mut file = maze(rng, size);
        if seed % 4 > 0 {
            let palette = ["..........._", ".....##", "....######"][seed as usize % 4 - 1];
            file.map = Some(random::map(rng, size, palette));
            let barrier = |n: i64| ((n % 2 * 3, 4 + 6 * n), (width - 4 + n % 2 * 3, 6 + 6 * n));
            file.death = (0..rng.i64(0..3)).map(barrier).collect();
        }
        (file.start, file.exits) =
            (Some(point(rng, (width, 3))), vec![(rng.i64(0..width), height - 1)]);
        file.jumps = if seed % 16 == 15 { 40 } else { rng.i64(1..=12) };
        add_haunts(rng, &mut file, (width, 4), u32::from(seed % 5 == 0));
        match par(rng, &file) {
            (Some(par), distance) => indirect += u32::from(par.turns > distance.div_ceil(2) + 4),
            (None, _) => too_few += 1,
        }
    }
    assert!(indirect > 50 && too_few > 30, "{indirect} indirect, {too_few} with no escape");
}
