use bevy::input::gamepad::GamepadButtonStateChangedEvent;

use super::*;
use crate::game::board::Player;
use crate::game::input::Keymap;

const OPEN: &str = "size: (9, 9), start: (4, 4), exits: [(8, 8)], jumps: 1";

#[test]
fn pause_holds_the_game_and_leads_to_the_levels() {
    let mut game = Game::playing(OPEN);
    game.press("Right Escape Right Right");
    game.sees("Paused");
    game.press("Escape Down");
    assert_eq!(game.moves(), "R D");
    game.press("Escape Down Enter");
    assert_eq!(game.moves(), "");
    game.press("Escape Down Down Enter");
    assert_eq!(game.screen(), Screen::Menu);
}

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
    let restart = crate::game::play::PlayAction::Restart.into();
    assert_eq!(
        game.app.world().resource::<Keymap>().label(Screen::Play, restart).as_deref(),
        Some("↑")
    );
}

#[test]
fn on_azerty_movement_goes_by_place_and_letters_by_meaning() {
    let mut game = Game::playing(OPEN);
    let azerty = [
        (KeyCode::KeyW, "z"),
        (KeyCode::KeyA, "q"),
        (KeyCode::KeyQ, "a"),
        (KeyCode::Digit3, "\""),
        (KeyCode::KeyS, "s"),
        (KeyCode::KeyU, "u"),
    ];
    for (key_code, typed) in azerty {
        let (logical_key, window) = (Key::Character(typed.into()), Entity::PLACEHOLDER);
        let press = KeyboardInput {
            key_code,
            logical_key,
            state: ButtonState::Pressed,
            text: None,
            repeat: false,
            window,
        };
        game.app.world_mut().write_message(press);
    }
    game.frames(1);
    assert_eq!(game.moves(), "U L JRD");
}

#[test]
fn with_reduced_motion_a_move_is_shown_at_once() {
    let mut game = Game::playing(OPEN);
    game.press("Escape Up Up Enter Up Up Up Up Enter Escape Escape 3");
    assert_eq!(game.cells_of::<Player>(), [(6, 5)]);
}

#[test]
fn a_gamepad_gets_from_the_title_into_a_level_and_plays_it() {
    use GamepadButton::{DPadDown, DPadRight, East, South, West};
    let push = |game: &mut Game, buttons: &[GamepadButton]| {
        for &button in buttons {
            game.app.world_mut().write_message(GamepadButtonStateChangedEvent::new(
                Entity::PLACEHOLDER,
                button,
                ButtonState::Pressed,
            ));
        }
        game.frames(1);
    };
    let mut game = Game::playing(OPEN).restarted();
    push(&mut game, &[South, DPadRight, South, West, DPadDown, DPadRight, DPadDown, East]);
    assert_eq!(game.moves(), "R W JDR");
}

#[test]
fn settings_with_keys_that_do_not_exist_are_ignored() {
    let game = Game::playing(OPEN);
    game.save("data/settings.json", r#"{"version": 1, "text_percent": 0, "keys": {"up": "Unidentified", "wait": "Nonsense", "fly": "x"}}"#);
    let mut game = game.restarted();
    game.press("Enter Up Space");
    assert_eq!(game.moves(), "U W");
}
