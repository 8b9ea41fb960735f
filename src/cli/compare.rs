//! `ghostwood compare`.

use std::time::{Duration, Instant};

use indicatif::HumanCount;
use serde::Serialize;

use super::colour::{BAD, GOOD, Stream, UNSURE};
use super::progress::Monitor;
use super::{Failure, Report, Status, args, levels, print};
use crate::lab::{self, Algorithm, Answer, Standing};
use crate::level::Goal;
use crate::rules::Score;
use crate::solver::{Budget, Verdict};

/// Freeing a big search's tables takes a while too, and all must be over within ten seconds.
const DEFAULT_SECONDS: u32 = 8;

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
    let began = Instant::now();
    let (_, level) = levels::load(&args.level)?;
    let (budget, goal) = (args.limits.budget(), level.goal());
    let seconds = args.max_seconds.or((budget == Budget::default()).then_some(DEFAULT_SECONDS));
    // A search gets one of so many `parts` of the time that is left.
    let monitor = |task: &str, parts: f64| {
        let mut monitor = Monitor::new(budget);
        task.clone_into(&mut monitor.task);
        if let Some(seconds) = seconds {
            let left = Duration::from_secs(seconds.into()).saturating_sub(began.elapsed());
            monitor.time_limit = left.div_f64(parts);
        }
        monitor
    };
    let show = |text: &str| if args.json { Ok(true) } else { print(text) };

    let mut solving = monitor("Solving", 1.25);
    let optimum = lab::optimum(&level, budget, &mut solving);
    let (status, headline) = match &optimum {
        Verdict::Solved(route) => {
            (Status::Done, format!("the optimum is {} (goal: {goal})", route.score))
        }
        Verdict::Impossible => (Status::NoEscape, "there is no escape".to_owned()),
        &Verdict::GaveUp(limit) => {
            (Status::GaveUp, format!("the solver gave up: {}", solving.excuse(limit)))
        }
    };
    drop(solving);
    let columns = line(["Search", "Answer", "Prints", "Expanded", "Standing"]);
    show(&format!("{}: {headline}\n\n{columns}", level.name()))?;

    let (mut searches, mut notes) = (Vec::new(), Vec::new());
    for (done, algorithm) in Algorithm::ALL.into_iter().enumerate() {
        // Up to twice its share, since most searches leave some of theirs.
        let parts = (Algorithm::ALL.len() - done + 1) as f64 / 2.0;
        let mut monitor = monitor(algorithm.title(), parts);
        let answer = lab::run(&level, algorithm, &optimum, budget, &mut monitor);
        let note = match answer.claim {
            Verdict::GaveUp(limit) => Some(("Undecided", monitor.excuse(limit))),
            _ => is_wrong(answer.standing)
                .then(|| (algorithm.title(), algorithm.summary().to_owned())),
        };
        drop(monitor);
        let note = note.map(|(title, words)| format!("{title}\n  {words}\n"));
        notes.extend(note.filter(|note| !notes.contains(note)));
        searches.push(Row::new(algorithm, &answer, goal));
        if !show(&table_row(algorithm, &answer, goal))? {
            break;
        }
    }
    if args.json {
        let optimum = Claim::new(&optimum.map(|route| route.score), goal);
        return Report::json(&Comparison { optimum, searches }, status);
    }
    let gap = if notes.is_empty() { "" } else { "\n" };
    Ok(Report { text: gap.to_owned() + &notes.concat(), status })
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

fn table_row(algorithm: Algorithm, answer: &Answer, goal: Goal) -> String {
    let number = lab::judge_number(&answer.claim, goal);
    line([
        algorithm.title(),
        &answer.words(),
        &number.map_or_else(String::new, |number| number.to_string()),
        &HumanCount(answer.expanded).to_string(),
        &Stream::Output.paint(style(answer.standing), answer.standing),
    ])
}

/// The widths are fixed, since a row is printed before the next is known.
fn line([title, answer, number, expanded, standing]: [&str; 5]) -> String {
    format!("{title:27}  {answer:24}  {number:>6}  {expanded:>10}  {standing}\n")
}
