//! `ghostwood compare`.

use indicatif::HumanCount;
use serde::Serialize;

use super::colour::{BAD, GOOD, Stream, UNSURE};
use super::progress::Monitor;
use super::{Failure, Report, Status, args, levels};
use crate::lab::{self, Algorithm, Answer, Standing};
use crate::level::{Goal, Level};
use crate::rules::Score;
use crate::solver::Verdict;

#[derive(Serialize)]
struct Comparison {
    optimum: Claim,
    searches: Vec<Row>,
}

#[derive(Serialize)]
struct Claim {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<i64>,
}

#[derive(Serialize)]
struct Row {
    id: &'static str,
    title: &'static str,
    mistake: bool,
    #[serde(flatten)]
    claim: Claim,
    expanded: u64,
    standing: &'static str,
    message: String,
}

impl Claim {
    fn new(claim: &Verdict<Score>, goal: Goal) -> Self {
        let (status, score) = match claim {
            Verdict::Solved(score) => ("solved", Some(score)),
            Verdict::Impossible => ("no_escape", None),
            Verdict::GaveUp(_) => ("gave_up", None),
        };
        let (turns, damage) = score.map(|score| (score.turns, score.damage)).unzip();
        Self { status, turns, damage, number: lab::judge_number(claim, goal) }
    }
}

impl Row {
    fn new(algorithm: Algorithm, answer: &Answer, goal: Goal) -> Self {
        Self {
            id: algorithm.id(),
            title: algorithm.title(),
            mistake: algorithm.is_mistake(),
            claim: Claim::new(&answer.claim, goal),
            expanded: answer.expanded,
            standing: match answer.standing {
                Standing::Optimal => "optimal",
                Standing::RightNumber { .. } => "right_number",
                Standing::Worse { .. } => "worse",
                Standing::MissedEscape => "missed_escape",
                Standing::Refused { .. } => "refused",
                Standing::GaveUp => "gave_up",
                Standing::Unjudged => "unjudged",
            },
            message: answer.standing.to_string(),
        }
    }
}

pub(super) fn run(args: &args::Compare) -> Result<Report, Failure> {
    let (_, level) = levels::load(&args.level)?;
    let (budget, goal) = (args.limits.budget(), level.goal());
    let mut monitor = Monitor::new(budget);
    let optimum = lab::optimum(&level, budget, &mut monitor);
    let answers = Algorithm::ALL.map(|algorithm| {
        algorithm.title().clone_into(&mut monitor.task);
        (algorithm, lab::run(&level, algorithm, &optimum, budget, &mut monitor))
    });
    let optimum = optimum.map(|route| route.score);
    let (status, headline) = match optimum {
        Verdict::Solved(score) => (Status::Done, format!("the optimum is {score} (goal: {goal})")),
        Verdict::Impossible => (Status::NoEscape, "there is no escape".to_owned()),
        Verdict::GaveUp(limit) => {
            (Status::GaveUp, format!("the solver gave up: {}", monitor.excuse(limit)))
        }
    };
    if args.json {
        let searches = answers.iter().map(|(it, answer)| Row::new(*it, answer, goal)).collect();
        return Report::json(&Comparison { optimum: Claim::new(&optimum, goal), searches }, status);
    }
    let mut lines = vec![format!("{}: {headline}\n", level.name()), table(&level, &answers)];
    let notes: Vec<String> = (answers.iter())
        .filter_map(|(algorithm, answer)| match answer.claim {
            Verdict::GaveUp(limit) => Some((algorithm, monitor.excuse(limit))),
            _ if is_wrong(answer.standing) => Some((algorithm, algorithm.summary().to_owned())),
            _ => None,
        })
        .map(|(algorithm, note)| format!("{}\n  {note}\n", algorithm.title()))
        .collect();
    lines.extend((!notes.is_empty()).then(|| notes.concat()));
    Ok(Report { text: lines.join("\n"), status })
}

/// Whether a judge would reject it.
fn is_wrong(standing: Standing) -> bool {
    matches!(standing, Standing::Worse { .. } | Standing::MissedEscape | Standing::Refused { .. })
}

fn style(standing: Standing) -> anstyle::Style {
    match standing {
        Standing::Optimal => GOOD,
        _ if is_wrong(standing) => BAD,
        _ => UNSURE,
    }
}

fn table(level: &Level, answers: &[(Algorithm, Answer)]) -> String {
    let mut rows = vec![["Search", "Answer", "Prints", "Expanded", "Standing"].map(String::from)];
    rows.extend(answers.iter().map(|(algorithm, answer)| {
        let number = lab::judge_number(&answer.claim, level.goal());
        [
            algorithm.title().to_owned(),
            answer.words(),
            number.map_or_else(String::new, |number| number.to_string()),
            HumanCount(answer.expanded).to_string(),
            Stream::Output.paint(style(answer.standing), answer.standing),
        ]
    }));
    let widest = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let [first, second, third, fourth] = [0, 1, 2, 3].map(widest);
    let line = |[title, answer, number, expanded, standing]: &[String; 5]| {
        format!(
            "{title:first$}  {answer:second$}  {number:>third$}  {expanded:>fourth$}  {standing}"
        )
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n") + "\n"
}
