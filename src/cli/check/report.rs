//! What `check` found, as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::cli::colour::{BAD, GOOD, Stream, UNSURE};
use crate::cli::progress::{Monitor, limit_name};
use crate::cli::{Status, rendered};
use crate::design::{self, Analysis, Idle, Truth};
use crate::level::{Goal, LoadError, Mistake, Source};
use crate::rules::Score;
use crate::solver::{self, Budget, Observer, Query, Reason, Verdict};

/// The text cuts a longer list short. The JSON never does.
const MOST_LISTED: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Grade {
    Passed,
    Failed,
    Undecided,
}

/// One level's result.
pub(super) struct Checked {
    path: String,
    grade: Grade,
    /// `None` if the level is invalid.
    analysed: Option<Analysed>,
    /// Its mistakes, or else each intent that is not true.
    errors: Option<LoadError>,
}

struct Analysed {
    name: String,
    goal: Goal,
    analysis: Analysis,
    meant_impossible: bool,
    /// Why there is no escape.
    reasons: Vec<Reason>,
    budget: Budget,
}

impl Checked {
    pub(super) fn new(
        path: &str,
        source: &Source,
        budget: Budget,
        observer: &mut dyn Observer,
    ) -> Self {
        let path = path.to_owned();
        let (level, text) = match source.load_with_text() {
            Ok(loaded) => loaded,
            Err(errors) => {
                return Self { path, grade: Grade::Failed, analysed: None, errors: Some(errors) };
            }
        };
        let analysis = design::analyse(&level, budget, observer);
        let meant_impossible = level.intent().impossible;
        let grade = match analysis.verdict {
            _ if !analysis.unmet.is_empty() => Grade::Failed,
            Verdict::Impossible if !meant_impossible => Grade::Failed,
            Verdict::GaveUp(_) => Grade::Undecided,
            _ if !analysis.findings.is_empty() => Grade::Undecided,
            _ => Grade::Passed,
        };
        let reasons = match analysis.verdict {
            Verdict::Impossible => {
                solver::explain(&level, &Query { budget, ..Query::new(&level) }, observer)
            }
            _ => Vec::new(),
        };
        let untrue = analysis.findings.iter().filter(|finding| finding.truth == Truth::False);
        let errors = text.blame(untrue.map(|finding| Mistake {
            path: finding.path.clone(),
            message: finding.message.clone(),
            help: Some("mend the level, or change its `intent`".to_owned()),
        }));
        let (name, goal) = (level.name().to_owned(), level.goal());
        let analysed = Analysed { name, goal, analysis, meant_impossible, reasons, budget };
        Self { path, grade, analysed: Some(analysed), errors }
    }
}

impl Analysed {
    fn lines(&self) -> Vec<String> {
        let Analysis { verdict, front, optimal_routes, idle, left_out, .. } = &self.analysis;
        let mut lines = vec![match verdict {
            Verdict::Solved(best) => format!("par: {} (goal: {})", best.score, self.goal),
            Verdict::Impossible if self.meant_impossible => "no escape, as intended".to_owned(),
            Verdict::Impossible => {
                "no escape; if that is meant, add `intent: (impossible: true)`".to_owned()
            }
            Verdict::GaveUp(limit) => {
                format!("gave up: {}", Monitor::new(self.budget).excuse(*limit))
            }
        }];
        lines.extend(self.reasons.iter().map(|reason| format!("  - {reason}")));
        if let Verdict::Solved(_) = verdict {
            let point = |score: &Score| format!("{}/{}", score.turns, score.damage);
            let points = |front: &Vec<Score>| shortened(front.iter().map(point)).join(", ");
            lines.extend(
                front.as_ref().map(|front| format!("front (turns/damage): {}", points(front))),
            );
            lines.extend(optimal_routes.map(|count| format!("optimal routes: {count}")));
        }
        for (title, items) in [
            ("makes no difference:", shortened(idle.iter().map(Idle::to_string))),
            ("left out of the analysis:", shortened(left_out.iter().cloned())),
        ] {
            lines.extend((!items.is_empty()).then(|| title.to_owned()));
            lines.extend(items.iter().map(|item| format!("  - {item}")));
        }
        lines
    }

    fn json(&self) -> Value {
        let Analysis { verdict, front, optimal_routes, idle, left_out, .. } = &self.analysis;
        let score = |score: &Score| json!({"turns": score.turns, "damage": score.damage});
        let reason = |it: &Reason| json!({"kind": it.kind(), "message": it.to_string()});
        let idle = idle.iter().map(|idle| {
            let at = idle.cells().first().map(|cell| [cell.x, cell.y]);
            json!({"kind": idle.kind(), "message": idle.to_string(), "at": at})
        });
        let mut json = match verdict {
            Verdict::Solved(best) => {
                json!({"status": "solved", "turns": best.score.turns, "damage": best.score.damage})
            }
            Verdict::Impossible => {
                let reasons: Value = self.reasons.iter().map(reason).collect();
                json!({"status": "no_escape", "reasons": reasons})
            }
            Verdict::GaveUp(limit) => json!({"status": "gave_up", "limit": limit_name(*limit)}),
        };
        json["name"] = json!(self.name);
        json["front"] =
            json!(front.as_ref().map(|front| front.iter().map(score).collect::<Value>()));
        json["optimal_routes"] = json!(optimal_routes.map(|count| count.0));
        json["idle"] = idle.collect();
        json["left_out"] = json!(left_out);
        json
    }
}

/// Keeps both ends of a long list.
fn shortened(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut items: Vec<String> = items.collect();
    if items.len() > MOST_LISTED {
        let middle = MOST_LISTED / 2..items.len() + 1 - MOST_LISTED / 2;
        let gap = format!("({} more)", middle.len());
        items.splice(middle, [gap]);
    }
    items
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grade = match self.grade {
            Grade::Passed => Stream::Output.paint(GOOD, "ok"),
            Grade::Failed => Stream::Output.paint(BAD, "FAILED"),
            Grade::Undecided => Stream::Output.paint(UNSURE, "UNDECIDED"),
        };
        writeln!(f, "{}: {grade}", self.path)?;
        let mut lines = self.analysed.iter().flat_map(Analysed::lines);
        lines.try_for_each(|line| writeln!(f, "  {line}"))?;
        self.errors
            .iter()
            .try_for_each(|errors| writeln!(f, "{}", rendered(errors, Stream::Output)))
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json =
            self.analysed.as_ref().map_or_else(|| json!({"status": "invalid"}), Analysed::json);
        let errors = self.errors.iter().flat_map(LoadError::diagnostics).map(|it| {
            let (line, column) = it.position.unzip();
            let printable = crate::level::text::printable;
            let (message, help) = (printable(&it.message), it.help.as_deref().map(printable));
            json!({"message": message, "help": help, "line": line, "column": column})
        });
        json["path"] = json!(self.path);
        json["result"] = json!(self.grade);
        json["errors"] = errors.collect();
        json.serialize(serializer)
    }
}

/// Every level's result, and how many have each.
#[derive(Serialize)]
pub(super) struct Summary {
    passed: usize,
    failed: usize,
    undecided: usize,
    levels: Vec<Checked>,
}

impl Summary {
    pub(super) fn new(levels: Vec<Checked>) -> Self {
        let [passed, failed, undecided] = [Grade::Passed, Grade::Failed, Grade::Undecided]
            .map(|grade| levels.iter().filter(|level| level.grade == grade).count());
        Self { passed, failed, undecided, levels }
    }

    pub(super) fn status(&self) -> Status {
        match (self.failed, self.undecided) {
            (0, 0) => Status::Done,
            (0, _) => Status::GaveUp,
            _ => Status::NoEscape,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.levels.iter().try_for_each(|level| writeln!(f, "{level}"))?;
        write!(f, "{} passed", self.passed)?;
        for (grade, word) in [(Grade::Failed, "failed"), (Grade::Undecided, "undecided")] {
            let levels = self.levels.iter().filter(|level| level.grade == grade);
            let paths: Vec<String> = levels.map(|level| level.path.clone()).collect();
            if !paths.is_empty() {
                write!(f, "\n{} {word}: {}", paths.len(), shortened(paths.into_iter()).join(", "))?;
            }
        }
        writeln!(f)
    }
}
