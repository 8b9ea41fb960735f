//! The sidebar's cards: endings, hints, the solver's findings and notices.

use bevy::prelude::*;

use super::level::Hud;
use super::{ScreenAction, Sheet, SheetAction};
use crate::game::IN_BROWSER;
use crate::game::Screen::{self, Play};
use crate::game::input::Action;
use crate::game::play::{Aim, Hint, PlayAction, Rewind};
use crate::game::progress::{Medal, earned};
use crate::game::replay::{Performer, Watch, WatchAction};
use crate::game::session::Notice;
use crate::game::solving::SearchAction;
use crate::game::theme::Element;
use crate::game::theme::palette::{GOLD, MIST, MOON, MUTED, PANEL, ROUTES, THORN};
use crate::game::theme::widgets::{
    body, buttons, caption, card, counted, not_proved, sentence, stars,
};
use crate::level::Level;
use crate::rules::{Ghost, Move, Outcome, Score, State};
use crate::solver::{Limit, Route, Verdict};

/// A search that ends before this many states is over before a card about it could be read.
const LONG_SEARCH: u64 = 100_000;

pub(super) fn news(hud: &Hud) -> Vec<Element> {
    let main = match &hud.watch {
        Some(watch) => vec![watching(hud, watch), trade_offs(watch)],
        None => vec![playing(hud)],
    };
    [notice(hud)].into_iter().chain(main).chain([search(hud)]).flatten().collect()
}

fn notice(hud: &Hud) -> Option<Element> {
    Some(match *hud.session.notice.as_ref()? {
        Notice::Refused(ref why) => body(why).ink(THORN),
        Notice::NotKept(ref why) => {
            body(format!("This level is not kept in the menu, as {why}.")).ink(GOLD)
        }
        Notice::Resumed => body("Your game is as you left it.").ink(MOON),
        Notice::Reloaded { had: 0, .. } => body("Reloaded from the saved file.").ink(MOON),
        Notice::Reloaded { kept, had } => {
            body(format!("Reloaded, and replayed {kept} of your {}.", counted(had, "move")))
                .ink(MOON)
        }
    })
}

fn search(hud: &Hud) -> Option<Element> {
    let states = hud.solver.progress().filter(|&states| states >= LONG_SEARCH)?;
    let stop = buttons(hud.screen(), [("Stop", SearchAction::StopOrRetry)]);
    Some(
        card(MUTED, "Searching")
            .children([body(format!("{} so far.", counted(states, "state"))), stop]),
    )
}

fn gave_up(hud: &Hud, from: &State, limit: Limit) -> Element {
    let again = Some(("Search again", SearchAction::StopOrRetry));
    let (why, retry) = match limit {
        Limit::Cancelled => ("You stopped it.", again),
        Limit::States if IN_BROWSER => ("It reached its limit of states.", None),
        Limit::Memory if IN_BROWSER => ("It ran out of memory, or the browser stopped it.", again),
        Limit::States => ("It reached its limit of states; --max-states raises that.", None),
        Limit::Fault => ("It met a fault of its own, which is a bug in Ghostwood.", None),
        Limit::Memory => ("It reached its limit of memory; --max-memory raises that.", None),
    };
    let outlook = match hud.solver.best_known(&hud.session, from) {
        Some(_) => "There is an escape, but there may be a better one.",
        None => "There may or may not be an escape.",
    };
    card(MUTED, "The search gave up")
        .child(body(format!("{why} {outlook}")))
        .children(retry.map(|retry| buttons(hud.screen(), [retry])))
}

fn no_escape(hud: &Hud, from: &State) -> Element {
    let heading =
        if from.score().turns == 0 { "There is no escape" } else { "No escape from here" };
    let reasons = hud.solver.reasons(&hud.session, from).into_iter().flatten();
    card(THORN, heading).children(reasons.take(4).map(|reason| body(sentence(&reason.to_string()))))
}

fn playing(hud: &Hud) -> Option<Element> {
    let (state, assist) = (hud.state(), &hud.assist);
    if let Some(rewind) = assist.rewind {
        return Some(rewound(rewind));
    }
    match state.outcome() {
        Outcome::Escaped => return Some(won(hud)),
        Outcome::Caught(_) | Outcome::Exhausted => {
            let ways_back = [
                ("Undo", PlayAction::Undo),
                ("Restart", PlayAction::Restart),
                ("Back to my last chance", PlayAction::Rewind),
            ];
            return Some(lost(&hud.session.level, state).child(buttons(Play, ways_back)));
        }
        Outcome::Playing => {}
    }
    if let Some(aim) = assist.aim {
        return Some(card(GOLD, "Jump").child(body(match aim {
            Aim::LongLeg => "Press the direction of the long leg, then of the short one.",
            Aim::ShortLeg(_) => "Now the short leg.",
        })));
    }
    if let Some(hint) = assist.hint {
        return Some(hinted(hud, hint));
    }
    if assist.previewing {
        return Some(card(MIST, "Look before you leap").child(body(match assist.previewed {
            Some(_) => "Press the same key again to make this move.",
            None => "Press a move once, or point at its cell, to see how the ghosts would answer.",
        })));
    }
    match hud.solver.par(&hud.session)?.verdict {
        Verdict::Solved(_) => None,
        Verdict::Impossible => Some(no_escape(hud, &State::start(&hud.session.level))),
        Verdict::GaveUp(limit) => Some(gave_up(hud, &State::start(&hud.session.level), limit)),
    }
}

fn par(hud: &Hud) -> Option<Score> {
    hud.solver.par_score(&hud.session)
}

fn scored(colour: Color, name: &str, score: Score) -> Element {
    let swatch = Element::row(0.0).sized(16.0, 4.0).rounded(2.0).fill(colour);
    Element::row(7.0).children([swatch, body(format!("{name}{score}"))])
}

fn won(hud: &Hud) -> Element {
    let score = hud.state().score();
    let result = match par(hud) {
        Some(par) if par == score => {
            card(GOLD, "Escaped at par!").children([scored(GOLD, "", score)])
        }
        Some(par) => {
            let over = match hud.session.level.goal() {
                crate::level::Goal::FewestTurns if score.turns > par.turns => {
                    counted(score.turns - par.turns, "turn")
                }
                _ if score.damage > par.damage => format!("{} damage", score.damage - par.damage),
                _ => counted(score.turns - par.turns, "turn"),
            };
            card(GOLD, format!("Escaped, {over} over par"))
                .children([scored(GOLD, "You: ", score), scored(MOON, "Optimal: ", par)])
        }
        None => card(GOLD, "Escaped").child(scored(GOLD, "", score)),
    };
    let medal = earned(&hud.session, &hud.solver);
    let praise = match medal {
        Medal::UnaidedPar => "No route is better, and all by yourself.",
        Medal::Par => "No route is better. Now without help?",
        _ if par(hud).is_none() => "Par is not known. This win is judged again once it is.",
        Medal::Escaped | Medal::None => "Make par for the second star.",
    };
    let result = result.child(Element::row(8.0).children([stars(medal, 19.0), caption(praise)]));
    let onwards: [(_, Action); _] = [
        (hud.onwards(), ScreenAction::Continue.into()),
        ("Again", PlayAction::Restart.into()),
        (
            if par(hud).is_some() { "Watch the optimal route" } else { "Watch the solver" },
            ScreenAction::Watch.into(),
        ),
        ("Share", SheetAction::Open(Sheet::Share).into()),
    ];
    result.child(buttons(Play, onwards))
}

fn lost(level: &Level, state: &State) -> Element {
    let (cell, turn) = (state.player(), state.score().turns);
    let Outcome::Caught(ghost) = state.outcome() else {
        let why = format!("The thorns at {cell} took the last life on turn {turn}.");
        return card(THORN, "Exhausted").child(body(why));
    };
    let walked_in = state.ghost_turns() < turn;
    let (name, why) = match (ghost, level.mist_arrival(cell)) {
        (Ghost::Mist, Some(arrival)) if arrival < turn => {
            ("the mist", format!("It has covered {cell} since turn {arrival}."))
        }
        (Ghost::Mist, _) => ("the mist", format!("It reached {cell} on turn {turn}.")),
        (_, _) if walked_in => {
            (ghost_name(ghost), format!("It was standing on {cell} on turn {turn}."))
        }
        (_, _) => (ghost_name(ghost), format!("It stepped onto {cell} on turn {turn}.")),
    };
    let tie = if level.is_exit(cell) { " Even on an exit, a tie loses." } else { "" };
    card(THORN, format!("Caught by {name}"))
        .children([body(format!("{why}{tie}")), caption("The red trail is the way that it came.")])
}

fn ghost_name(ghost: Ghost) -> &'static str {
    if matches!(ghost, Ghost::Patrol(_)) { "a patrol" } else { "a stalker" }
}

fn in_words(mv: Move) -> String {
    let (dx, dy) = mv.delta();
    let (across, down) =
        (if dx < 0 { "left" } else { "right" }, if dy < 0 { "up" } else { "down" });
    match (dx.abs(), dy.abs()) {
        (0, 0) => "wait".to_owned(),
        (_, 0) => format!("step {across}"),
        (0, _) => format!("step {down}"),
        (2, _) => format!("jump two {across} and one {down}"),
        _ => format!("jump two {down} and one {across}"),
    }
}

fn hinted(hud: &Hud, hint: Hint) -> Element {
    let more = |label| buttons(Play, [(label, PlayAction::Hint)]);
    let first_move = |route: &Route| route.moves.first().map(|&mv| body(sentence(&in_words(mv))));
    let best_known = hud.solver.best_known(&hud.session, hud.state());
    match (hud.solver.best(&hud.session, hud.state()), hint) {
        (None | Some(Verdict::GaveUp(_)), _) if let Some(route) = best_known => match hint {
            Hint::Outlook => card(MOON, "You can still escape").children([
                body(format!("The best found from here is {}.", route.score)),
                not_proved(),
                more("Show the next move"),
            ]),
            Hint::NextMove => card(MOON, "A move that escapes")
                .children(first_move(route))
                .children([not_proved(), more("Play the rest for me")]),
        },
        (None, _) => card(MOON, "Thinking…"),
        (Some(&Verdict::GaveUp(limit)), _) => gave_up(hud, hud.state(), limit),
        (Some(Verdict::Impossible), _) => {
            let back = buttons(Play, [("Back to my last chance", PlayAction::Rewind)]);
            no_escape(hud, hud.state()).children((hud.state().score().turns > 0).then_some(back))
        }
        (Some(Verdict::Solved(route)), Hint::Outlook) => {
            let outlook = match par(hud) {
                Some(par) if par == route.score => "And you can still make par.".to_owned(),
                Some(_) => format!("But not at par: the best from here is {}.", route.score),
                None => format!("The best from here is {}.", route.score),
            };
            card(MOON, "You can still escape").children([body(outlook), more("Show the next move")])
        }
        (Some(Verdict::Solved(route)), Hint::NextMove) => card(MOON, "The best move")
            .children(first_move(route))
            .child(more("Play the rest for me")),
    }
}

fn rewound(rewind: Rewind) -> Element {
    match rewind {
        Rewind::Searching => card(MOON, "Looking back…"),
        Rewind::Done { blunder, turns } => card(MOON, format!("Back {}", counted(turns, "turn")))
            .child(body(format!(
                "You can still escape from here. The move that threw it away was to {}.",
                in_words(blunder)
            ))),
        Rewind::NotNeeded => {
            card(MOON, "No need to go back").child(body("Nothing has been thrown away."))
        }
        Rewind::NeverPossible => {
            card(THORN, "It was not your fault").child(body("This level never had an escape."))
        }
        Rewind::GaveUp => card(MUTED, "The search gave up")
            .child(body("It is not known where the escape was lost.")),
    }
}

fn watching(hud: &Hud, watch: &Watch) -> Option<Element> {
    let end = watch.game().last();
    let finished = watch.is_finished(&hud.playhead);
    let onwards = || {
        let actions: [(_, Action); _] = [
            (hud.onwards(), ScreenAction::Continue.into()),
            ("Replay", WatchAction::PlayOrPause.into()),
        ];
        buttons(Screen::Watch, actions)
    };
    let next = watch.game().moves().get(hud.state().score().turns as usize);
    let next = next.map(|&mv| caption(format!("Next: {}", in_words(mv))));
    if watch.performer == Performer::Sender {
        let card = match end.outcome() {
            Outcome::Caught(_) | Outcome::Exhausted if finished => lost(&hud.session.level, end),
            Outcome::Escaped if finished => {
                card(GOLD, "Escaped").child(body(end.score().to_string()))
            }
            _ if finished => card(GOLD, "The replay stops here"),
            _ => card(GOLD, "Their route").child(body(end.score().to_string())).children(next),
        };
        let turns: [(_, Action); _] = [
            ("Your turn", ScreenAction::TakeOver.into()),
            ("Replay", WatchAction::PlayOrPause.into()),
        ];
        return Some(card.children(finished.then(|| buttons(Screen::Watch, turns))));
    }
    let escape = |heading| card(MOON, heading).child(body(end.score().to_string()));
    let verdict = hud.solver.best(&hud.session, watch.origin());
    if watch.is_unproved {
        let best = hud.solver.best_known(&hud.session, watch.origin());
        let is_beaten = best.is_some_and(|best| best.score != end.score());
        let heading = if is_beaten { "An early escape" } else { "The best escape found" };
        let card = escape(heading).child(not_proved());
        let card = card.children(next).children(finished.then(onwards));
        let why = match verdict {
            Some(&Verdict::GaveUp(limit)) => Some(gave_up(hud, watch.origin(), limit)),
            _ => None,
        };
        return Some(Element::column(9.0).child(card).children(why));
    }
    Some(match verdict? {
        &Verdict::GaveUp(limit) => gave_up(hud, watch.origin(), limit),
        Verdict::Impossible => {
            let race = match end.outcome() {
                Outcome::Playing if finished => caption("This is as near as anyone gets."),
                Outcome::Caught(_) | Outcome::Exhausted if finished => {
                    lost(&hud.session.level, end).fill(PANEL)
                }
                _ => caption("The solver plays its best try all the same."),
            };
            no_escape(hud, watch.origin()).child(race)
        }
        Verdict::Solved(route) => {
            let heading = match (route.score == end.score(), watch.origin().score().turns) {
                _ if finished => "Escaped",
                _ if watch.performer == Performer::Player => "Your best route",
                (true, 0) => "The optimal route",
                (true, _) => "The best way on",
                (false, _) => "Another trade-off",
            };
            escape(heading).children(next).children(finished.then(onwards))
        }
    })
}

fn trade_offs(watch: &Watch) -> Option<Element> {
    let offers = watch.trade_offs.iter().enumerate().map(|(index, game)| {
        let edge = if watch.chosen() == Some(index) { ROUTES[index] } else { Color::NONE };
        let offer = scored(ROUTES[index], &format!("{}.  ", index + 1), game.last().score())
            .padded(8.0, 2.0)
            .rounded(6.0);
        offer.edge(edge, UiRect::all(px(1))).on_click(WatchAction::TradeOff(index))
    });
    let heading = caption("Quicker or safer? Each of these is unbeaten.");
    (!watch.trade_offs.is_empty()).then(|| Element::column(2.0).child(heading).children(offers))
}
