//! The sidebar's cards in Play: endings, hints and rewinds.

use bevy::prelude::*;

use super::commands::PlayAction;
use super::{Aim, Assist, Hint, Rewind};
use crate::game::base::{Purpose, Screen, ShowScreen};
use crate::game::links::Share;
use crate::game::session::cards::{gave_up, in_words, lost, no_escape, scored, stars};
use crate::game::session::{Medal, Navigate, Session, Sidebar, Solver, earned, onwards};
use crate::game::ui::palette::{GOLD, MIST, MOON, MUTED, THORN};
use crate::game::ui::widgets::{body, buttons, caption, card, not_proved};
use crate::game::ui::words::{counted, sentence};
use crate::game::ui::{Action, Element};
use crate::level::Goal;
use crate::rules::{self, Outcome};
use crate::solver::{Route, Verdict};

pub(super) fn fill_sidebar(
    mut sidebar: ResMut<Sidebar>,
    session: Res<Session>,
    solver: Res<Solver>,
    assist: Res<Assist>,
    purpose: Res<State<Purpose>>,
) {
    let purpose = *purpose.get();
    sidebar.mode = (if purpose == Purpose::Playtest { "PLAYTEST" } else { "YOU PLAY" }, GOLD);
    sidebar.cards.extend(main_card(&session, &solver, &assist, purpose));
}

fn main_card(
    session: &Session,
    solver: &Solver,
    assist: &Assist,
    purpose: Purpose,
) -> Option<Element> {
    let state = session.state();
    if let Some(rewind) = assist.rewind {
        return Some(rewound(rewind));
    }
    match state.outcome() {
        Outcome::Escaped => return Some(won(session, solver, purpose)),
        Outcome::Caught(_) | Outcome::Exhausted => {
            let ways_back = [
                ("Undo", PlayAction::Undo),
                ("Restart", PlayAction::Restart),
                ("Back to my last chance", PlayAction::Rewind),
            ];
            return Some(lost(&session.level, state)?.child(buttons(ways_back)));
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
        return Some(hinted(session, solver, hint));
    }
    if assist.previewing {
        return Some(card(MIST, "Look before you leap").child(body(match assist.previewed {
            Some(_) => "Press the same key again to make this move.",
            None => "Press a move once, or point at its cell, to see how the ghosts would answer.",
        })));
    }
    match solver.par(session)?.verdict {
        Verdict::Solved(_) => None,
        Verdict::Impossible => {
            Some(no_escape(session, solver, &rules::State::start(&session.level)))
        }
        Verdict::GaveUp(limit) => {
            Some(gave_up(session, solver, &rules::State::start(&session.level), limit))
        }
    }
}

fn won(session: &Session, solver: &Solver, purpose: Purpose) -> Element {
    let (score, par) = (session.state().score(), solver.par_score(session));
    let result = match par {
        Some(par) if par == score => {
            card(GOLD, "Escaped at par!").children([scored(GOLD, "", score)])
        }
        Some(par) => {
            let over = match session.level.goal() {
                Goal::FewestTurns if score.turns > par.turns => {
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
    let medal = earned(session, solver);
    let praise = match medal {
        Medal::UnaidedPar => "No route is better, and all by yourself.",
        Medal::Par => "No route is better. Now without help?",
        _ if par.is_none() => "Par is not known. This win is judged again once it is.",
        Medal::Escaped | Medal::None => "Make par for the second star.",
    };
    let result = result.child(Element::row(8.0).children([stars(medal, 19.0), caption(praise)]));
    let ways_on: [(_, Action); _] = [
        (onwards(purpose), Navigate::Continue.into()),
        ("Again", PlayAction::Restart.into()),
        (
            if par.is_some() { "Watch the optimal route" } else { "Watch the solver" },
            ShowScreen(Screen::Watch).into(),
        ),
        ("Share", Share.into()),
    ];
    result.child(buttons(ways_on))
}

fn hinted(session: &Session, solver: &Solver, hint: Hint) -> Element {
    let more = |label| buttons([(label, PlayAction::Hint)]);
    let first_move = |route: &Route| route.moves.first().map(|&mv| body(sentence(&in_words(mv))));
    let best_known = solver.best_known(session, session.state());
    match (solver.best(session, session.state()), hint) {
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
        (Some(&Verdict::GaveUp(limit)), _) => gave_up(session, solver, session.state(), limit),
        (Some(Verdict::Impossible), _) => {
            let back = buttons([("Back to my last chance", PlayAction::Rewind)]);
            no_escape(session, solver, session.state())
                .children((session.state().score().turns > 0).then_some(back))
        }
        (Some(Verdict::Solved(route)), Hint::Outlook) => {
            let outlook = match solver.par_score(session) {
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
