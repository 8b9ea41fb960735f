use super::SettingAction;
use crate::game::base::Settings;
use crate::game::board::Player;
use crate::game::tests::*;

#[test]
fn a_rebound_key_swaps_with_its_owner_shows_on_screen_and_is_remembered() {
    let mut game = Game::playing(OPEN);
    // Pause, Settings, Keys, the first command.
    game.press("Escape Up Up Enter Up Up Enter Enter 1");
    game.sees("That key is taken");
    game.press("Enter r");
    game.press("Escape Escape Escape r r");
    assert_eq!(game.moves(), "U U");
    let mut game = game.restarted();
    game.press("Enter Up");
    assert_eq!(game.moves(), "", "the arrow has become the key for restart");
    assert!(game.place_of("↑").distance(game.place_of("Restart")) < 60.0);
}

#[test]
fn with_reduced_motion_a_move_is_shown_at_once() {
    let mut game = Game::playing(OPEN);
    game.press("Escape Up Up Enter Up Up Up Up Enter Escape Escape 3");
    assert_eq!(game.cells_of::<Player>(), [(6, 5)]);
}

#[test]
fn settings_with_keys_that_do_not_exist_are_ignored() {
    let game = Game::playing(OPEN);
    game.save("data/settings.json", r#"{"version": 1, "text_percent": 0, "keys": {"up": "Unidentified", "wait": "Nonsense", "fly": "x"}}"#);
    let mut game = game.restarted();
    game.press("Enter Up Space");
    assert_eq!(game.moves(), "U W");
}

#[test]
fn two_windows_keep_each_others_settings() {
    let mut first = Game::menu();
    let mut second = first.beside(|_| Launch::Menu);
    first.act(SettingAction::TextSize(1));
    first.act(SettingAction::Volume(1));
    let _first = first.restarted();
    second.act(SettingAction::ReducedMotion);
    second.act(SettingAction::Volume(-1));
    let game = second.restarted();
    let settings = game.app.world().resource::<Settings>();
    assert_eq!((settings.text_percent, settings.reduced_motion, settings.volume), (115, true, 50));
}
