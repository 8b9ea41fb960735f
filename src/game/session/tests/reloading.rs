use crate::game::tests::*;

#[test]
fn a_save_shows_the_new_par_and_replays_the_moves_that_are_still_legal() {
    let mut game = Game::playing(r#"map: ["@...>", "....."]"#);
    game.press("Right Right Right");
    game.save("level.ron", r#"Level(map: ["@..#>", "....."])"#);
    game.sees("replayed 2 of your 3 moves");
    game.sees("6 turns, 0 damage");
    assert_eq!(game.moves(), "R R");
}

#[test]
fn a_save_by_rename_reloads_a_watched_level() {
    let mut game = Game::playing(r#"map: ["@.>"]"#);
    game.press("Tab");
    game.sees("Turn 2 of 2");
    game.save("level.tmp", r#"Level(map: ["@#>"])"#);
    std::fs::rename(game.folder.path().join("level.tmp"), game.folder.path().join("level.ron"))
        .unwrap();
    game.sees("There is no escape");
}

#[test]
fn a_broken_save_shows_its_error_and_keeps_the_last_good_level() {
    let mut game = Game::playing(r#"map: ["@.>"]"#);
    game.save("level.ron", "Level(\n  jumsp: 1,\n)");
    game.sees("level.ron:2:3");
    game.sees("did you mean `jumps`?");
    game.press("Right");
    assert_eq!(game.moves(), "R");
    game.save("level.ron", r#"Level(map: ["@.>"])"#);
    game.until(|game| !game.text().contains("jumsp"));
    assert_eq!(game.moves(), "R");
}

#[test]
fn a_save_that_breaks_the_intent_says_so_until_it_is_mended() {
    let level = |row| format!(r#"Level(map: ["{row}"], intent: (par: (turns: 2)))"#);
    let mut game = Game::playing(r#"map: ["@.>"]"#);
    game.save("level.ron", &level("@..>"));
    game.sees("meant to have a par of 2 turns, 0 damage, but its par is 3 turns");
    game.save("level.ron", &level(".@.>"));
    game.until(|game| !game.text().contains("Its intent is broken"));
}
