//! The search lab: one search, or two in a race, traced on the open level and played step by step.

mod panes;
mod wash;

use std::sync::Arc;

use bevy::prelude::*;

pub(super) use panes::Pane;
pub(super) use wash::{FRONTIER, cost_colour};

use super::job::Job;
use super::replay::{Speed, WatchAction};
use super::session::Session;
use super::solving::{SearchAction, SearchBudget};
use super::wake::Clock;
use super::{Phase, Screen};
use crate::errand::{Position, Record};
use crate::lab::{
    Algorithm, Arrival, Counters, LESSONS, Label, Layer, Lesson, Queue, Slip, Standing, Trace,
};
use crate::level::{Cell, Goal, Level, Source, Tile};
use crate::rules::{self, Move};
use crate::solver::Budget;

/// A search's own tables are held to this, so that two can race on any machine that runs the game.
const MOST_SEARCH_BYTES: u64 = 512 << 20;
/// How many labels of a queue's head are listed.
const QUEUE_HEAD: usize = 5;

pub(super) fn plugin(app: &mut App) {
    let open = || resource_exists::<Lab>.and_then(resource_exists::<Session>);
    app.add_plugins(panes::plugin)
        .add_observer(act.run_if(open()))
        .add_observer(control_playback.run_if(open()))
        .add_observer(stop_or_retry.run_if(open()))
        .add_systems(OnEnter(Screen::Lab), |mut commands: Commands, session: Res<Session>| {
            commands.insert_resource(Lab::new(&session));
        })
        .add_systems(OnExit(Screen::Lab), |mut commands: Commands| {
            commands.remove_resource::<Lab>();
        })
        .add_systems(Update, (run_traces, advance).chain().run_if(open()).in_set(Phase::Solve));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum LabAction {
    /// Sets the search of the lane in focus.
    Choose(Algorithm),
    Focus(usize),
    FocusOther,
    Race,
    Layers,
    /// Shows earlier or later layers, when there are more than fit.
    TurnLayers(isize),
    Mist,
    /// Goes to the step at which a search goes wrong.
    Slip,
}

/// The lesson that a level was made for.
pub(super) fn lesson_of(source: &Source) -> Option<&'static Lesson> {
    LESSONS.iter().find(|lesson| source.is_named(lesson.level))
}

/// What a lane shows at one step. It takes a pass over the trace, so it is kept until the step changes.
pub(super) struct Snapshot {
    pub(super) trace: Arc<Trace>,
    pub(super) step: usize,
    pub(super) current: Option<Label>,
    pub(super) children: Vec<Arrival>,
    pub(super) queue: Queue,
    pub(super) counters: Counters,
    pub(super) sentence: String,
    /// To the label being expanded or, at the end, to the search's exit. Never empty.
    route: Arc<[Cell]>,
    /// The game at the end of that route.
    state: rules::State,
}

impl Snapshot {
    fn new(level: &Level, trace: &Arc<Trace>, step: usize) -> Self {
        let moment = trace.at(step);
        let mut route =
            if step == trace.steps() { trace.answer().route.clone() } else { moment.route() };
        if route.is_empty() {
            route.push(level.start());
        }
        let moves: Vec<Move> =
            route.windows(2).filter_map(|leg| Move::between(leg[0], leg[1])).collect();
        Self {
            trace: trace.clone(),
            step,
            current: moment.current(),
            children: moment.children(),
            queue: moment.queue(QUEUE_HEAD),
            counters: moment.counters(),
            sentence: moment.sentence(),
            route: route.into(),
            state: rules::play(level, &rules::State::start(level), &moves)
                .unwrap_or_else(|lost| lost.state),
        }
    }

    /// A search that gets the judge's number right has not gone wrong, though it may break ties worse.
    pub(super) fn slip(&self) -> Option<&Slip> {
        self.trace
            .slip()
            .filter(|_| !matches!(self.trace.answer().standing, Standing::RightNumber { .. }))
    }

    pub(super) fn is_finished(&self) -> bool {
        self.step == self.trace.steps()
    }
}

/// One of the searches that can be shown side by side.
pub(super) struct Lane {
    pub(super) algorithm: Algorithm,
    job: Job<Record>,
    pub(super) snapshot: Option<Snapshot>,
}

impl Lane {
    pub(super) fn progress(&self) -> Option<u64> {
        self.job.progress()
    }
}

#[derive(Resource)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own on screen")]
pub(super) struct Lab {
    lanes: [Lane; 2],
    racing: bool,
    pub(super) focus: usize,
    pub(super) shows_layers: bool,
    /// The first layer shown, or `None` to follow the search.
    first_layer: Option<usize>,
    pub(super) shows_mist: bool,
    pub(super) playing: bool,
    pub(super) speed: Speed,
    step: f64,
    /// A fraction of the way to go to, once the traces are there to measure it by.
    seek: Option<f32>,
}

impl Lab {
    fn new(session: &Session) -> Self {
        let lesson = lesson_of(&session.source);
        let algorithms = match (lesson, session.level.goal()) {
            (Some(lesson), _) => [lesson.mistake, lesson.right],
            (None, Goal::LeastDamage) if session.level.contents().has(Tile::DANGER) => {
                [Algorithm::ZeroOneBfs, Algorithm::AStar]
            }
            (None, _) => [Algorithm::Bfs, Algorithm::AStar],
        };
        Self {
            lanes: algorithms.map(|algorithm| Lane {
                algorithm,
                job: Job::default(),
                snapshot: None,
            }),
            racing: lesson.is_some(),
            focus: 0,
            shows_layers: true,
            first_layer: None,
            shows_mist: false,
            playing: true,
            speed: Speed::default(),
            step: 0.0,
            seek: None,
        }
    }

    pub(super) fn lanes(&self) -> &[Lane] {
        &self.lanes[..=usize::from(self.racing)]
    }

    pub(super) fn step(&self) -> usize {
        self.step as usize
    }

    fn traces(&self) -> impl Iterator<Item = &Trace> {
        self.lanes().iter().filter_map(|lane| Some(&*lane.snapshot.as_ref()?.trace))
    }

    /// The length of the longest trace.
    pub(super) fn steps(&self) -> usize {
        self.traces().map(Trace::steps).max().unwrap_or(0)
    }

    /// The steps at which searches go wrong.
    pub(super) fn slips(&self) -> impl Iterator<Item = usize> {
        self.lanes().iter().filter_map(|lane| Some(lane.snapshot.as_ref()?.slip()?.step))
    }

    /// The layers that a lane has a small board for, and how many it has in all.
    pub(super) fn layers(&self, lane: usize) -> (&[Layer], usize) {
        let Some(snapshot) = &self.lanes[lane].snapshot else { return (&[], 0) };
        let all = snapshot.trace.layers();
        // A search that forgets what the other one tracks still shows its one layer beside it.
        if !self.shows_layers || self.traces().all(|trace| trace.layers().len() < 2) {
            return (&[], all.len());
        }
        let room = self.layer_room().min(all.len());
        let first = self.first_layer.unwrap_or_else(|| self.followed_layer(lane));
        (&all[first.min(all.len() - room)..][..room], all.len())
    }

    fn layer_room(&self) -> usize {
        if self.racing { 3 } else { 6 }
    }

    /// The first layer of the page that the search is working in.
    fn followed_layer(&self, lane: usize) -> usize {
        let index = self.lanes[lane].snapshot.as_ref().and_then(|snapshot| {
            let current = snapshot.current?.layer();
            snapshot.trace.layers().iter().position(|&layer| layer == current)
        });
        // At speed the search changes layer every frame, and the pages would flicker.
        let readable = !self.playing || self.speed.per_second() <= 5;
        index.filter(|_| readable).map_or(0, |index| index - index % self.layer_room())
    }

    fn pause_at(&mut self, step: usize) {
        (self.step, self.playing) = (step.min(self.steps()) as f64, false);
    }

    fn start_over(&mut self) {
        (self.step, self.playing, self.first_layer, self.seek) = (0.0, true, None, None);
    }
}

fn act(action: On<LabAction>, mut lab: ResMut<Lab>) {
    match *action {
        LabAction::Choose(algorithm) => {
            let focus = lab.focus;
            lab.lanes[focus].algorithm = algorithm;
            lab.start_over();
        }
        LabAction::Focus(lane) => lab.focus = lane,
        LabAction::FocusOther => lab.focus = (lab.focus + 1) % lab.lanes().len(),
        LabAction::Race => {
            lab.racing ^= true;
            lab.focus = lab.lanes().len() - 1;
            lab.start_over();
        }
        LabAction::Layers => lab.shows_layers ^= true,
        LabAction::TurnLayers(pages) => {
            let (room, (_, all)) = (lab.layer_room(), lab.layers(lab.focus));
            let first = lab.first_layer.unwrap_or_else(|| lab.followed_layer(lab.focus));
            lab.first_layer = Some(
                first.saturating_add_signed(pages * room as isize).min(all.saturating_sub(room)),
            );
        }
        LabAction::Mist => lab.shows_mist ^= true,
        LabAction::Slip => {
            let next = lab.slips().filter(|&slip| slip > lab.step()).min().or(lab.slips().min());
            next.inspect(|&slip| lab.pause_at(slip));
        }
    }
}

fn control_playback(action: On<WatchAction>, mut lab: ResMut<Lab>) {
    let (step, steps) = (lab.step(), lab.steps());
    match *action {
        WatchAction::PlayOrPause if !lab.playing && step == steps => lab.start_over(),
        WatchAction::PlayOrPause => lab.playing ^= true,
        WatchAction::StepForward => lab.pause_at(step + 1),
        WatchAction::StepBack => lab.pause_at(step.saturating_sub(1)),
        WatchAction::Faster => lab.speed = lab.speed.faster(),
        WatchAction::Slower => lab.speed = lab.speed.slower(),
        WatchAction::Seek(fraction) => lab.seek = Some(fraction),
        WatchAction::NextTradeOff | WatchAction::TradeOff(_) => {}
    }
}

fn stop_or_retry(_: On<SearchAction>, mut lab: ResMut<Lab>) {
    let running = lab.lanes.iter().any(|lane| lane.progress().is_some());
    for lane in &mut lab.lanes {
        if running { lane.job.cancel() } else { lane.job = Job::default() }
    }
}

fn run_traces(
    mut lab: ResMut<Lab>,
    session: Res<Session>,
    budget: Res<SearchBudget>,
    mut clock: ResMut<Clock>,
) {
    let budget = Budget { bytes: budget.0.bytes.min(MOST_SEARCH_BYTES), ..budget.0 };
    let (shown, mut arrived) = (lab.lanes().len(), false);
    for (index, lane) in lab.lanes.iter_mut().enumerate() {
        let question = Record((Position::start(&session.level), lane.algorithm));
        lane.job.want((index < shown).then(|| question.clone()), budget);
        match lane.job.answer(&question) {
            None => lane.snapshot = None,
            Some(trace)
                if lane.snapshot.as_ref().is_some_and(|old| Arc::ptr_eq(&old.trace, trace)) => {}
            Some(trace) => {
                (lane.snapshot, arrived) = (Some(Snapshot::new(&session.level, trace, 0)), true);
            }
        }
        if lane.progress().is_some() {
            clock.stay_awake();
        }
    }
    if arrived {
        lab.speed = Speed::to_play(lab.steps());
    }
}

fn advance(mut lab: ResMut<Lab>, session: Res<Session>, mut clock: ResMut<Clock>) {
    let ready = lab.traces().count() == lab.lanes().len();
    if let Some(fraction) = lab.seek.take_if(|_| ready) {
        let step = (f64::from(fraction) * lab.steps() as f64).round() as usize;
        lab.pause_at(step);
    }
    if lab.playing && ready {
        clock.stay_awake();
        let stop = lab.slips().filter(|&slip| slip > lab.step()).min().unwrap_or(lab.steps());
        lab.step += f64::from(lab.speed.per_second()) * f64::from(clock.delta);
        if lab.step() >= stop {
            lab.pause_at(stop);
        }
    }
    let step = lab.step();
    for snapshot in lab.lanes.iter_mut().filter_map(|lane| lane.snapshot.as_mut()) {
        let step = step.min(snapshot.trace.steps());
        if snapshot.step != step {
            *snapshot = Snapshot::new(&session.level, &snapshot.trace, step);
        }
    }
}
