use crate::game::tests::*;

#[test]
fn the_endless_wood_goes_on_from_stage_to_stage_and_resumes() {
    let mut game = Game::launch(Budget::default(), |_| Launch::Menu);
    game.press("Down Down Enter");
    game.until(|game| game.screen() == Screen::Play);
    let first = game.session().level.clone();
    let crate::solver::Verdict::Solved(route) =
        crate::solver::solve(&first, &crate::solver::Query::new(&first), &mut ())
    else {
        panic!("a generated level has no escape");
    };
    for mv in route.moves {
        let cell = crate::rules::destination(&first, &game.state(), mv).unwrap();
        game.act(crate::game::board::BoardInput::Click(cell));
    }
    game.press("Enter");
    game.until(|game| game.session().level != first);
    let second = game.session().level.clone();
    let mut game = game.restarted();
    game.press("Down Down Enter");
    assert_eq!(game.session().level, second);
}
