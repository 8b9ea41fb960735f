use crate::game::playback::PlaybackAction;
use crate::game::tests::*;

#[test]
fn the_solver_takes_over_from_the_player_and_plays_to_the_exit() {
    let mut game = Game::playing(r#"map: [".@..>"]"#);
    game.press("Left Tab");
    game.sees("The best way on");
    assert_eq!(game.trails().last().unwrap(), &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]);
    game.until(|game| game.shown().outcome() == Outcome::Escaped);
    assert_eq!(game.shown().score().turns, 5);
    game.press("Tab");
    assert_eq!((game.screen(), game.moves().as_str()), (Screen::Play, "L"));
}

#[test]
fn pausing_stepping_and_scrubbing_then_the_player_takes_over() {
    let mut game = Game::playing(r#"map: ["@.........>"]"#);
    game.press("Tab Space");
    game.sees("Turn 0 of 10");
    game.frames(20);
    game.press("Right Right Right Left");
    game.frames(5);
    assert_eq!(game.shown().score().turns, 2);
    game.act(PlaybackAction::Seek(0.7));
    assert_eq!(game.shown().score().turns, 7);
    game.press("Tab Left");
    assert_eq!(game.moves(), "R R R R R R R L");
}

#[test]
fn speed_sets_how_many_turns_pass_in_a_second() {
    let mut game = Game::playing("size: (40, 1), start: (0, 0), exits: [(39, 0)]");
    game.press("Tab Space Up Up");
    game.sees("Turn 0 of 39");
    game.press("Space");
    game.frames(19);
    assert_eq!(game.shown().score().turns, 10);
}

#[test]
fn with_no_escape_it_says_why_and_plays_the_lost_race() {
    let mut game = Game::playing(r#"map: ["@..>#G"]"#);
    game.press("Tab");
    game.sees("There is no escape");
    game.sees("The mist wins by");
    game.sees("Caught by the mist");
}

#[test]
fn a_front_of_several_points_is_offered_and_drawn_together() {
    let mut game = Game::playing(r#"map: ["@^>", "..."]"#);
    game.press("Tab");
    game.sees("2 turns, 1 damage");
    assert!(game.trails().contains(&vec![(0, 0), (1, 0), (2, 0)]));
    game.press("t");
    game.until(|game| game.shown().outcome() == Outcome::Escaped);
    assert_eq!(game.shown().score().to_string(), "2 turns, 1 damage");
}

#[test]
fn a_search_that_gives_up_is_never_shown_as_no_escape() {
    let budget = Budget { states: 1, ..default() };
    let level = r#"map: ["@.......", ".######.", "1#.....>"], legend: {'1': Stalker()}, jumps: 1"#;
    let mut game = Game::with_budget(budget, level);
    game.press("Tab");
    game.sees("The search gave up");
    assert!(!game.text().to_lowercase().contains("no escape"));
}
