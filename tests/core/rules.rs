//! Each rule, on the smallest board that shows it.

use ghostwood::level::{Cell, Key, Level};
use ghostwood::rules::{self, Ghost, Illegal, Move, Outcome, Score, State};

/// A level from rows that are separated by spaces, and any other fields.
fn level(rows: &str, fields: &str) -> Level {
    let rows: Vec<&str> = rows.split(' ').collect();
    Level::from_ron(&format!("Level(map: {rows:?}, {fields})")).unwrap()
}

fn try_play(level: &Level, moves: &str) -> Result<State, Illegal> {
    let moves = rules::parse_moves(moves).unwrap();
    rules::play(level, &State::start(level), &moves).map_err(|illegal| illegal.reason)
}

fn play(level: &Level, moves: &str) -> State {
    try_play(level, moves).unwrap()
}

/// Where the first stalker is after the moves.
fn stalker(rows: &str, options: &str, moves: &str) -> (u16, u16) {
    let at =
        play(&level(rows, &format!("legend: {{'1': Stalker({options})}}")), moves).stalkers()[0];
    (at.x, at.y)
}

#[test]
fn each_move_goes_where_its_name_says() {
    let open = level(">.... ..... ..@.. ..... .....", "jumps: 1");
    let tokens = "U D L R W JUL JUR JDL JDR JLU JLD JRU JRD";
    let cells =
        [21, 23, 12, 32, 22, 10, 30, 14, 34, 1, 3, 41, 43].map(|n| Cell::new(n / 10, n % 10));
    for (token, cell) in tokens.split(' ').zip(cells) {
        let state = play(&open, token);
        assert_eq!((state.player(), state.score().turns), (cell, 1), "{token}");
        assert_eq!(state.jumps_left(), u8::from(!token.starts_with('J')));
    }
    assert_eq!(rules::format_moves(&Move::ALL), tokens);
    assert!(rules::parse_moves("R JUD").is_err());
}

#[test]
fn illegal_moves_say_why() {
    let pen = level("@#> XA. ...", "jumps: 1");
    for (moves, reason) in [
        ("U", Illegal::OffTheBoard),
        ("JUL", Illegal::OffTheBoard),
        ("R", Illegal::Wall),
        ("D", Illegal::DeathZone),
        ("JDR U", Illegal::Locked(Key::ALL[0])),
        ("JDR JUR", Illegal::NoJumpsLeft),
        ("JRD U W", Illegal::GameOver),
    ] {
        assert_eq!(try_play(&pen, moves), Err(reason), "{moves}");
    }
}

#[test]
fn a_jump_touches_only_its_landing() {
    let state = play(&level("@^a X#>", "jumps: 1, ghosts: [Patrol(route: [(1, 0)])]"), "JRD");
    assert_eq!((state.outcome(), state.score()), (Outcome::Escaped, Score { turns: 1, damage: 0 }));
    assert!(!state.keys().contains(Key::ALL[0]));
}

#[test]
fn each_turn_that_ends_on_danger_hurts_but_the_start_is_free() {
    let thorns = level("@..>", "danger: [((0, 0), (1, 0)), ((3, 0), (3, 0))]");
    let damage = |moves| play(&thorns, moves).score().damage;
    assert_eq!(["", "W", "R W", "R R", "R R R"].map(damage), [0, 1, 2, 1, 2]);
}

#[test]
fn the_last_life_is_lost_before_anything_else_happens() {
    let on_the_exit = |life| level("@^>", &format!("life: {life}, danger: [((2, 0), (2, 0))]"));
    assert_eq!(play(&on_the_exit(2), "R R").outcome(), Outcome::Exhausted);
    assert_eq!(play(&on_the_exit(3), "R R").outcome(), Outcome::Escaped);
    let guarded = level("@^>", "life: 1, ghosts: [Patrol(route: [(1, 0)])]");
    assert_eq!(play(&guarded, "R").outcome(), Outcome::Exhausted);
}

#[test]
fn a_key_is_kept_and_opens_only_its_own_doors() {
    let hall = level("@aAAB>", "");
    assert_eq!(play(&hall, "R R R").player(), Cell::new(3, 0));
    assert_eq!(try_play(&hall, "R R R R"), Err(Illegal::Locked(Key::ALL[1])));
    let picked = |before, mv| rules::step(&hall, &play(&hall, before), mv).unwrap().key;
    assert_eq!((picked("", Move::Right), picked("R", Move::Wait)), (Some(Key::ALL[0]), None));
}

#[test]
fn a_start_may_lie_on_anything() {
    let walled = level("#.>", "start: (0, 0)");
    assert_eq!(play(&walled, "W R R").outcome(), Outcome::Escaped);
    assert_eq!(try_play(&walled, "R L"), Err(Illegal::Wall));
    let on_a_key = level("aA>", "start: (0, 0)");
    assert_eq!(try_play(&on_a_key, "R"), Err(Illegal::Locked(Key::ALL[0])));
    assert_eq!(play(&on_a_key, "W R R").outcome(), Outcome::Escaped);
    assert_eq!(
        play(&level("XG", "start: (0, 0), exits: [(0, 0)]"), "").outcome(),
        Outcome::Escaped
    );
    assert_eq!(try_play(&level("@#", "exits: [(1, 0)]"), "R"), Err(Illegal::Wall));
}

#[test]
fn a_tie_with_the_mist_loses() {
    assert_eq!(play(&level("@.>.G", ""), "R R").outcome(), Outcome::Caught(Ghost::Mist));
    assert_eq!(play(&level("@.>..G", ""), "R R").outcome(), Outcome::Escaped);
}

#[test]
fn what_stops_each_kind_of_mist() {
    for (barrier, bound, free) in
        [('#', None, Some(2)), ('A', None, Some(2)), ('_', None, None), ('X', Some(2), Some(2))]
    {
        for (through_walls, arrival) in [(false, bound), (true, free)] {
            let legend = format!("legend: {{'1': Haunt(through_walls: {through_walls})}}");
            let lane = level(&format!("1{barrier}@>"), &legend);
            assert_eq!(lane.mist_arrival(Cell::new(2, 0)), arrival, "{barrier} {through_walls}");
        }
    }
}

#[test]
fn nobody_swaps_places_with_a_ghost() {
    let chased = level("@1>", "legend: {'1': Stalker()}");
    assert_eq!(play(&chased, "R").outcome(), Outcome::Caught(Ghost::Stalker(0)));
    let met = level("@.>", "ghosts: [Patrol(route: [(1, 0), (0, 0)])]");
    assert_eq!(play(&met, "R").outcome(), Outcome::Caught(Ghost::Patrol(0)));
    assert_eq!(play(&met, "W").outcome(), Outcome::Caught(Ghost::Patrol(0)));
}

#[test]
fn a_stalker_tries_its_first_axis_then_the_other_then_stays() {
    assert_eq!(stalker("@.> ... ..1", "", "W"), (1, 2));
    assert_eq!(stalker("@.> ... ..1", "first: Vertical", "W"), (2, 1));
    assert_eq!(stalker("@.> ... .#1", "", "W"), (2, 1));
    assert_eq!(stalker("@.> .._ .#1", "", "W"), (2, 2));
    assert_eq!(stalker("@.> .._ .#1", "through_walls: true", "W"), (1, 2));
    assert_eq!(stalker("@.> ... .X1", "speed: 3", "W"), (0, 1));
    assert_eq!(stalker("@a.A1>", "", "R W"), (4, 0));
}

#[test]
fn a_fast_stalker_stops_on_the_player_even_at_an_exit() {
    let state = play(&level(".@>.1", "legend: {'1': Stalker(speed: 4)}"), "R");
    assert_eq!(state.outcome(), Outcome::Caught(Ghost::Stalker(0)));
}

#[test]
fn a_patrol_walks_its_loop_over_any_terrain() {
    let walk = |route: &str| {
        let board = level("@#. .X. ..>", &format!("ghosts: [Patrol(route: [{route}])]"));
        let patrol = &board.patrols()[0];
        let cells = (0..7).map(|turn| patrol.position(turn)).map(|at| format!("{}{}", at.x, at.y));
        (patrol.period(), cells.collect::<Vec<_>>().join(" "))
    };
    assert_eq!(walk("(1, 1)"), (1, "11 11 11 11 11 11 11".into()));
    assert_eq!(walk("(2, 0), (0, 0)"), (4, "20 10 00 10 20 10 00".into()));
    assert_eq!(walk("(2, 0), (2, 0), (0, 0), (0, 0), (2, 0)"), walk("(2, 0), (0, 0)"));
    assert_eq!(walk("(2, 0), (2, 1), (0, 1), (0, 0)"), (6, "20 21 11 01 00 10 20".into()));
}
