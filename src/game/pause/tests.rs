use crate::game::tests::*;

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
