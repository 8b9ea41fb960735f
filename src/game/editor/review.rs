//! The solver and the analyst, run again on every change of the draft.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::design::{self, Analysis};
use crate::game::Phase;
use crate::game::job::Job;
use crate::game::solving::{Par, Position, SearchBudget};
use crate::game::wake::Clock;
use crate::level::Level;
use crate::solver::{self, Reason, Verdict};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Review>().add_systems(Update, review_draft.in_set(Phase::Solve));
}

/// Par has a search of its own, as it is ready long before the analysis of a big board.
#[derive(Resource, Default)]
pub(crate) struct Review {
    par: Job<Position, Par>,
    reasons: Job<Position, Vec<Reason>>,
    analysis: Job<Position, Analysis>,
}

impl Review {
    pub(crate) fn par(&self, level: &Arc<Level>) -> Option<&Par> {
        self.par.answer(&Position::start(level))
    }

    pub(crate) fn reasons(&self, level: &Arc<Level>) -> &[Reason] {
        self.reasons.answer(&Position::start(level)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn analysis(&self, level: &Arc<Level>) -> Option<&Analysis> {
        self.analysis.answer(&Position::start(level))
    }

    pub(crate) fn progress(&self) -> Option<u64> {
        self.par.progress().or(self.reasons.progress()).or(self.analysis.progress())
    }
}

fn review_draft(
    mut review: ResMut<Review>,
    editor: Option<Res<Editor>>,
    budget: Res<SearchBudget>,
    mut clock: ResMut<Clock>,
) {
    let budget = budget.0;
    let level = editor.as_ref().map(|editor| editor.draft.level());
    let start = level.map(Position::start);
    review.par.want(start.clone(), move |at, observer| Par::find(&at, budget, observer));

    // The rest waits until the brush is lifted, and leaves the cores to it.
    let resting = editor.as_ref().is_some_and(|editor| !editor.tools.is_mid_stroke());
    let verdict =
        level.filter(|_| resting).and_then(|level| review.par(level)).map(|par| &par.verdict);
    let impossible = matches!(verdict, Some(Verdict::Impossible));
    let decided = impossible || matches!(verdict, Some(Verdict::Solved(_)));
    review.reasons.want(start.clone().filter(|_| impossible), move |at, observer| {
        solver::explain(&at.level, &at.query(budget), observer)
    });
    review.analysis.want(start.filter(|_| decided), move |at, observer| {
        design::analyse(&at.level, budget, observer)
    });
    if review.progress().is_some() {
        clock.stay_awake();
    }
}
