//! What a judge expects a program to print, and whether it would accept what one printed.

use super::Judge;
use crate::level::Level;
use crate::rules::{self, Move, Outcome, Score, State};
use crate::solver::Route;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerForm {
    /// Or -1.
    Damage,
    Turns {
        plus: u32,
        none: &'static str,
    },
    YesOrNo,
    /// `NO`, or `YES`, a length and the steps.
    Route {
        must_be_shortest: bool,
    },
}

impl Judge {
    /// The whole output, given the optimal route or that there is none.
    pub(crate) fn answer(&self, route: Option<&Route>) -> String {
        match route {
            Some(route) if self.wants_route() => {
                let steps: String = route.moves.iter().map(|mv| mv.token()).collect();
                format!("YES\n{}\n{steps}\n", route.score.turns)
            }
            _ => self.says(route.map(|route| route.score)) + "\n",
        }
    }

    /// The part of the output that every right program shares, on one line.
    pub(crate) fn says(&self, escape: Option<Score>) -> String {
        match (self.answer, escape) {
            (AnswerForm::Damage, Some(score)) => score.damage.to_string(),
            (AnswerForm::Damage, None) => "-1".to_owned(),
            (AnswerForm::Turns { plus, .. }, Some(score)) => (score.turns + plus).to_string(),
            (AnswerForm::Turns { none, .. }, None) => none.to_owned(),
            (AnswerForm::YesOrNo, Some(_)) => "Yes".to_owned(),
            (AnswerForm::YesOrNo, None) => "No".to_owned(),
            (AnswerForm::Route { must_be_shortest: true }, Some(score)) => {
                format!("YES {}", score.turns)
            }
            (AnswerForm::Route { .. }, Some(_)) => "YES".to_owned(),
            (AnswerForm::Route { .. }, None) => "NO".to_owned(),
        }
    }

    /// That same part of what a program printed.
    pub(crate) fn said(&self, printed: &str) -> String {
        let count = match self.answer {
            AnswerForm::Route { must_be_shortest } if printed.trim_start().starts_with("YES") => {
                1 + usize::from(must_be_shortest)
            }
            _ => usize::MAX,
        };
        printed.split_whitespace().take(count).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn wants_route(&self) -> bool {
        matches!(self.answer, AnswerForm::Route { .. })
    }

    /// What is wrong with the length and the steps after a `YES`, if anything.
    pub(crate) fn fault_in_route(&self, level: &Level, printed: &str) -> Option<String> {
        let (length, steps) = match printed.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            _ if !self.wants_route() => return None,
            ["NO"] => return None,
            [_, length] => (length, ""),
            [_, length, steps] => (length, steps),
            _ => {
                return Some(
                    "`YES` must be followed by a length, then the steps as one word".into(),
                );
            }
        };
        if length.parse() != Ok(steps.len()) {
            return Some(format!(
                "its route has {} steps, which is not the length it gives",
                steps.len()
            ));
        } else if steps.len() > level.size().area() {
            return Some("its route has more steps than the board has cells".into());
        }
        let mut state = State::start(level);
        for (letter, turn) in steps.chars().zip(1..) {
            let step = letter.to_string().parse().ok().filter(|&step| step != Move::Wait);
            let Some(step) = step else { return Some(format!("step {turn} is not U, D, L or R")) };
            // A judge lets a route pass one exit on its way to another.
            state.outcome = Outcome::Playing;
            state = match rules::step(level, &state, step) {
                Ok(played) => played.state,
                Err(why) => return Some(format!("step {turn} is not legal: {why}")),
            };
            if matches!(state.outcome, Outcome::Caught(_)) {
                return Some(format!("its route is caught at {} on step {turn}", state.player));
            }
        }
        (state.outcome != Outcome::Escaped)
            .then(|| format!("its route ends at {}, which is no way out", state.player))
    }
}
