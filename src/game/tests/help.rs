use super::*;

const RACE: &str = r#"map: ["@..>....G"]"#;

#[test]
fn hints_come_in_three_grades_and_only_when_asked() {
    let mut game = Game::playing(RACE);
    game.sees("3 turns, 0 damage");
    assert!(game.trails().is_empty() && !game.text().contains("still escape"));
    game.press("h");
    game.sees("And you can still make par.");
    assert!(game.trails().is_empty());
    game.press("h");
    game.sees("Step right.");
    assert_eq!(game.trails(), [[(0, 0), (1, 0)]]);
    game.press("h");
    assert_eq!(game.screen(), Screen::Watch);
}

#[test]
fn a_hint_tells_par_lost_from_escape_lost() {
    let mut game = Game::playing(RACE);
    game.press("Space h");
    game.sees("But not at par: the best from here is 4 turns, 0 damage.");
    game.press("Space h");
    game.sees("No escape from here");
}

#[test]
fn rewind_goes_to_the_last_chance_and_shows_the_blunder() {
    let mut game = Game::playing(RACE);
    game.press("Right Space Left Space Space b");
    game.sees("The move that threw it away was to step left.");
    assert_eq!(game.moves(), "R W");
    game.frames(15);
    assert_eq!(game.marked(Art::Cross), [(0, 0)]);
    game.press("b");
    game.sees("No need to go back");
}

#[test]
fn preview_shows_costs_and_the_ghosts_answer_before_the_move_is_made() {
    let mut game = Game::playing(r#"map: ["@^..1", ">...."], legend: {'1': Stalker(speed: 2)}"#);
    game.press("p Right");
    assert_eq!(game.moves(), "");
    assert_eq!(game.marked(Art::Stalker), [(2, 0)]);
    assert!(["hurts", "escape", "safe"].iter().all(|&cost| game.tags().contains(&cost.to_owned())));
    game.press("Right");
    assert_eq!(game.moves(), "R");
}
