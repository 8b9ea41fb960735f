use bevy::input::ButtonState::Pressed;

use super::*;
use crate::game::board::{Ghost, Player, Tile};
use crate::game::play::PlayAction;
use crate::rules::Outcome;

#[test]
fn a_level_spawns_its_tiles_player_and_ghosts_and_the_menu_clears_them() {
    let mut game = Game::playing(
        r#"map: ["@...>", "G...."], ghosts: [Stalker(at: (4, 1)), Patrol(route: [(2, 0), (2, 1)])]"#,
    );
    assert_eq!(game.count::<Tile>(), 10);
    assert_eq!(game.cells_of::<Player>(), [(0, 0)]);
    assert_eq!(game.cells_of::<Ghost>(), [(0, 1), (2, 0), (4, 1)]);
    game.press("Escape Down Down Enter");
    assert_eq!(game.screen(), Screen::Menu);
    assert_eq!((game.count::<Tile>(), game.count::<Ghost>()), (0, 0));
}

#[test]
fn the_hud_names_the_level_its_goal_and_its_par() {
    let mut game = Game::playing(
        r#"name: "Dell", author: "Ghostwood", hint: "Go east.", life: 3, jumps: 2, goal: FewestTurns, map: ["@^>"]"#,
    );
    game.press("Right");
    for text in [
        "Dell",
        "by Ghostwood",
        "Go east.",
        "2/3",
        "2/2",
        "Fewest turns",
        "2 turns, 1 damage",
        "Undo",
    ] {
        game.sees(text);
    }
}

#[test]
fn a_burst_of_keys_in_one_frame_loses_no_move_and_the_picture_keeps_up() {
    let mut game = Game::playing("size: (12, 3), start: (0, 0), exits: [(11, 2)]");
    game.press("Right d Right Down Space a w Right Right Right Right Right");
    assert_eq!(game.moves(), "R R R D W L U R R R R R");
    assert!(game.shown().score().turns >= 11);
    game.frames(4);
    assert_eq!(game.cells_of::<Player>(), [(7, 0)]);
}

#[test]
fn an_illegal_move_passes_no_turn_and_says_why() {
    let mut game = Game::playing(r#"map: ["@#>", "..."]"#);
    game.press("Right");
    assert_eq!(game.moves(), "");
    game.sees("The trees are too thick there.");
}

#[test]
fn legal_landings_are_marked_and_every_way_of_jumping_works() {
    let mut game = Game::playing(r#"jumps: 3, map: ["@.....", "......", ".#...>"]"#);
    assert_eq!(game.marked(Art::Landing), [(2, 1)]);
    game.press("3");
    game.press("j Right Up");
    game.act(PlayAction::GoTo(Cell::new(3, 2)));
    assert_eq!(game.moves(), "JRD JRU JDL");
    game.frames(8);
    assert_eq!(game.marked(Art::Landing), []);
}

#[test]
fn clicks_step_wait_and_walk_along_a_row() {
    let mut game = Game::playing(r#"map: ["@.....", "....#>"]"#);
    for (x, y) in [(0, 1), (0, 1), (5, 1), (0, 0)] {
        game.act(PlayAction::GoTo(Cell::new(x, y)));
    }
    assert_eq!(game.moves(), "D W R R R");
}

#[test]
fn a_walk_by_click_stops_short_of_harm() {
    let mut game = Game::playing(r#"map: ["@..^^>"]"#);
    game.act(PlayAction::GoTo(Cell::new(5, 0)));
    assert_eq!(game.moves(), "R R");
    game.act(PlayAction::GoTo(Cell::new(5, 0)));
    assert_eq!(game.moves(), "R R R");
}

#[test]
fn the_mists_next_cells_and_the_exits_countdown_follow_the_turn() {
    let mut game = Game::playing(r#"map: ["@.>....G"]"#);
    assert_eq!(
        (game.marked(Art::MistNext), game.tags()),
        (vec![(6, 0)], vec!["mist in 5".to_owned()])
    );
    game.press("Space");
    game.frames(5);
    assert_eq!(
        (game.marked(Art::MistNext), game.tags()),
        (vec![(5, 0)], vec!["mist in 4".to_owned()])
    );
    assert_eq!(game.marked(Art::Mist), [(6, 0), (7, 0)]);
}

#[test]
fn a_loss_says_why_shows_the_ghosts_way_and_can_be_undone() {
    let mut game = Game::playing(r#"map: ["@.>.G"]"#);
    game.press("Right Right");
    game.frames(5);
    game.sees("Even on an exit, a tie loses.");
    assert_eq!(game.trails(), [[(4, 0), (3, 0), (2, 0)]]);
    game.press("z");
    assert_eq!((game.moves(), game.state().outcome()), ("R".to_owned(), Outcome::Playing));
}

#[test]
fn a_stalkers_way_includes_each_of_its_steps() {
    let mut game = Game::playing(r#"map: [">@...", "....1"], legend: {'1': Stalker(speed: 2)}"#);
    game.press("Space Space");
    game.frames(5);
    game.sees("Caught by a stalker");
    assert_eq!(game.trails(), [[(4, 1), (3, 1), (2, 1), (1, 1), (1, 0)]]);
}

#[test]
fn undo_and_redo_reach_through_a_restart() {
    let mut game = Game::playing(r#"map: ["@...>"]"#);
    game.press("Right Right r");
    assert_eq!(game.moves(), "");
    game.press("Ctrl+z");
    assert_eq!(game.moves(), "R R");
    game.press("z z y");
    assert_eq!(game.moves(), "R");
    game.press("Ctrl+Shift+z y");
    game.frames(5);
    assert_eq!((game.moves(), game.cells_of::<Player>()), (String::new(), vec![(0, 0)]));
}

#[test]
fn a_win_compares_the_players_route_with_the_optimal_one() {
    let mut game = Game::playing(r#"map: ["@>", ".."]"#);
    game.press("Down Right Up");
    game.sees("Escaped, 2 turns over par");
    game.frames(5);
    assert_eq!(game.trails(), [vec![(0, 0), (0, 1), (1, 1), (1, 0)], vec![(0, 0), (1, 0)]]);
    game.press("r Right");
    game.sees("Escaped at par!");
}

#[test]
fn a_held_key_repeats_but_does_not_leak_into_the_next_level() {
    let mut game = Game::menu();
    game.save("levels/a.ron", r#"Level(name: "Alder", map: ["@.>"])"#);
    game.save("levels/b.ron", r#"Level(name: "Birch", map: ["@..>"])"#);
    game.sees("Alder");
    game.sees("Birch");
    game.press("End Left Enter");
    game.key_event("Right", Pressed, false);
    game.key_event("Right", Pressed, true);
    game.frames(1);
    assert_eq!((game.session().level.name(), game.state().outcome()), ("Alder", Outcome::Escaped));

    game.act(crate::game::screens::ScreenAction::Continue);
    game.key_event("Right", Pressed, true);
    game.frames(1);
    assert_eq!((game.session().level.name(), game.moves().as_str()), ("Birch", ""));
    game.press("Right");
    assert_eq!(game.moves(), "R");
}
