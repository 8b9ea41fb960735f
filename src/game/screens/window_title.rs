//! The window's title. It says how the game stands, for task bars, screen readers and scripts.

use bevy::prelude::*;

use super::level::Hud;
use crate::errand::Par;
use crate::game::editor::{Editor, Review};
use crate::game::lab::Lab;
use crate::game::theme::widgets::{counted, shortened};
use crate::game::wake::Clock;
use crate::rules::Outcome;
use crate::solver::Verdict;

/// Measures the mean frame time over each whole second, while it is on.
#[derive(Resource, Default)]
pub(super) struct FrameMeter {
    pub(super) on: bool,
    frames: u32,
    seconds: f32,
    reading: Option<f32>,
}

pub(super) fn measure_frames(
    mut meter: ResMut<FrameMeter>,
    time: Res<Time<Real>>,
    mut clock: ResMut<Clock>,
) {
    if meter.on {
        clock.stay_awake();
        meter.frames += 1;
        meter.seconds += time.delta_secs();
    }
    if meter.seconds >= 1.0 {
        *meter = FrameMeter {
            on: true,
            reading: Some(1000.0 * meter.seconds / meter.frames as f32),
            ..default()
        };
    }
}

pub(super) fn set_title(
    mut window: Single<&mut Window>,
    hud: Option<Hud>,
    editing: Option<Editing>,
    lab: Option<Res<Lab>>,
    meter: Res<FrameMeter>,
) {
    let mut parts = hud
        .map(|hud| standing(&hud))
        .or(editing.map(|editing| editing.standing()))
        .unwrap_or_default();
    parts.extend(lab.map(|lab| format!("search lab, step {} of {}", lab.step(), lab.steps())));
    parts.extend(
        meter
            .reading
            .filter(|_| meter.on)
            .map(|milliseconds| format!("{milliseconds:.1} ms a frame")),
    );
    parts.push("Ghostwood".to_owned());
    let title = parts.join(" - ");
    if window.title != title {
        window.title = title;
    }
}

fn standing(hud: &Hud) -> Vec<String> {
    let (session, score) = (&hud.session, hud.state().score());
    let who = if hud.watch.is_some() { "watching, " } else { "" };
    let game = match hud.state().outcome() {
        Outcome::Playing => format!("{who}turn {}", score.turns),
        Outcome::Escaped => format!("{who}escaped in {score}"),
        Outcome::Caught(_) => format!("{who}caught on turn {}", score.turns),
        Outcome::Exhausted => format!("{who}exhausted on turn {}", score.turns),
    };
    let par = hud.solver.par(session).map(verdict);
    let stars = hud.progress.medal(session.fingerprint) as usize;
    let medal = (stars > 0).then(|| counted(stars, "star"));
    let error = session.broken_save.as_ref().map(|_| "error in the saved file".to_owned());
    [shortened(session.level.name(), 60), game]
        .into_iter()
        .chain(par)
        .chain(medal)
        .chain(error)
        .collect()
}

fn verdict(par: &Par) -> String {
    match &par.verdict {
        Verdict::Solved(route) => format!("par {}", route.score),
        Verdict::Impossible => "no escape".to_owned(),
        Verdict::GaveUp(_) => "par unknown".to_owned(),
    }
}

#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Editing<'w> {
    editor: Res<'w, Editor>,
    review: Res<'w, Review>,
}

impl Editing<'_> {
    fn standing(&self) -> Vec<String> {
        let level = self.editor.draft.level();
        let state = if self.editor.has_unsaved_work() { "editing, unsaved" } else { "editing" };
        let par = self.review.par(level).map(verdict);
        [shortened(level.name(), 60), state.to_owned()].into_iter().chain(par).collect()
    }
}
