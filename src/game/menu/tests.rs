use crate::game::tests::*;

#[test]
fn the_menu_follows_both_level_folders_even_if_they_are_made_later() {
    let mut game = Game::menu();
    game.save("levels/near.ron", r#"Level(name: "Nearby Glade", map: ["@>"])"#);
    game.save("data/levels/mine.ron", r#"Level(map: ["@"])"#);
    game.sees("Nearby Glade");
    game.sees("mine.ron");
    game.press("End Enter");
    game.sees("the level has no exit");
    assert_eq!(game.screen(), Screen::Menu);
    std::fs::remove_file(game.folder.path().join("levels/near.ron")).unwrap();
    game.until(|game| !game.text().contains("Nearby Glade"));
}

#[test]
fn a_held_key_repeats_but_does_not_leak_into_the_next_level() {
    let mut game = Game::menu();
    game.save("levels/a.ron", r#"Level(name: "Alder", map: ["@.>"])"#);
    game.save("levels/b.ron", r#"Level(name: "Birch", map: ["@..>"])"#);
    game.sees("Alder");
    game.sees("Birch");
    game.press("End Left Enter");
    game.key_event("Right", ButtonState::Pressed, false);
    game.key_event("Right", ButtonState::Pressed, true);
    game.frames(1);
    assert_eq!((game.session().level.name(), game.state().outcome()), ("Alder", Outcome::Escaped));

    game.act(crate::game::session::Navigate::Continue);
    game.key_event("Right", ButtonState::Pressed, true);
    game.frames(1);
    assert_eq!((game.session().level.name(), game.moves().as_str()), ("Birch", ""));
    game.press("Right");
    assert_eq!(game.moves(), "R");
}
