use super::*;

impl Game {
    /// The key in a place, on a layout that has this letter there.
    fn press_at(&mut self, key_code: KeyCode, letter: &str) {
        let (logical_key, text) = (Key::Character(letter.into()), Some(letter.into()));
        let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
        let key = KeyboardInput { key_code, logical_key, state, text, repeat: false, window };
        self.app.world_mut().write_message(key);
        self.frames(1);
    }
}

#[test]
fn a_letter_in_the_bar_wins_over_the_places_of_wasd() {
    let mut game = Game::playing(OPEN);
    // AZERTY, whose Z is only a second key for undo.
    game.press_at(KeyCode::KeyW, "z");
    assert_eq!(game.moves(), "U");
    // Colemak.
    game.press_at(KeyCode::KeyS, "r");
    assert_eq!(game.moves(), "");
}

#[test]
fn alt_makes_no_move_and_alt_gr_types_its_character() {
    let mut game = Game::playing(OPEN);
    game.press("Alt+Left");
    assert_eq!(game.moves(), "");
    game.press("e n Ctrl+AltGr+@ Ctrl+Alt+a Enter");
    assert_eq!(game.on_board::<Board>().level.name(), "@a");
}
