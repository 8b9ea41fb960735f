//! The solver and the analyst, run again on every change of the draft.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::design::Analysis;
use crate::errand::{Analyse, Explain, FindPar, Par, Position};
use crate::game::Phase;
use crate::game::job::Job;
use crate::game::solving::SearchBudget;
use crate::game::wake::Clock;
use crate::level::Level;
use crate::rules::Playthrough;
use crate::solver::{Reason, Route, Verdict};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Review>().add_systems(Update, review_draft.in_set(Phase::Solve));
}

/// Par has a search of its own, as it is ready long before the analysis of a big board.
#[derive(Resource, Default)]
pub(crate) struct Review {
    par: Job<FindPar>,
    reasons: Job<Explain>,
    analysis: Job<Analyse>,
    /// The game of [`Self::best_known`], to draw.
    pub(super) unproved: Option<(Route, Arc<Playthrough>)>,
}

impl Review {
    pub(crate) fn par(&self, level: &Arc<Level>) -> Option<&Par> {
        self.par.answer(&FindPar(Position::start(level)))
    }

    pub(crate) fn best_known(&self, level: &Arc<Level>) -> Option<&Route> {
        self.par.best_known(&FindPar(Position::start(level)))
    }

    pub(crate) fn reasons(&self, level: &Arc<Level>) -> &[Reason] {
        self.reasons.answer(&Explain(Position::start(level))).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn analysis(&self, level: &Arc<Level>) -> Option<&Analysis> {
        self.analysis.answer(&Analyse(Position::start(level)))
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
    review.par.want(start.clone().map(FindPar), budget);
    let best_known = level.and_then(|level| review.best_known(level));
    if best_known != review.unproved.as_ref().map(|(route, _)| route) {
        review.unproved = level.zip(best_known).map(|(level, route)| {
            (route.clone(), Arc::new(Playthrough::new(level).extended(level, &route.moves)))
        });
    }

    // The rest waits until the brush is lifted, and leaves the cores to it.
    let resting = editor.as_ref().is_some_and(|editor| !editor.tools.is_mid_stroke());
    let verdict =
        level.filter(|_| resting).and_then(|level| review.par(level)).map(|par| &par.verdict);
    let impossible = matches!(verdict, Some(Verdict::Impossible));
    let decided = impossible || matches!(verdict, Some(Verdict::Solved(_)));
    review.reasons.want(start.clone().filter(|_| impossible).map(Explain), budget);
    review.analysis.want(start.filter(|_| decided).map(Analyse), budget);
    if review.progress().is_some() {
        clock.stay_awake();
    }
}
