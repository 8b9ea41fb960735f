use bevy::input::gamepad::GamepadButtonStateChangedEvent;

use crate::game::tests::*;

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
fn a_dialog_takes_the_keys_and_leaves_the_titles_selection_alone() {
    let mut game = Game::launch(Budget::default(), |_| Launch::Menu);
    game.press("Down F1 Down Down Enter");
    assert_eq!(game.screen(), Screen::Title);
    game.press("Enter");
    assert_eq!(game.screen(), Screen::Menu);
}
