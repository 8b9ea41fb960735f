//! Medals, personal bests and the game in progress, saved as they change.

pub(super) mod record;

use std::collections::HashMap;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Session;
use super::history::History;
use super::solving::Solver;
use crate::game::base::{During, Folders, Phase, Purpose, SaveWriter, Saved, Screen};
use crate::level::{Level, Source, builtin};
use crate::rules::{Outcome, format_moves};
use crate::storage;
use record::{Best, Fingerprint, Medal, Record};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>()
        .add_systems(
            OnEnter(Screen::Menu),
            |mut progress: ResMut<Progress>, writer: Res<SaveWriter>| progress.read_all(&writer),
        )
        .add_systems(
            Update,
            record_game
                .run_if(in_state(Purpose::Real))
                .in_set(During(Screen::Play))
                .in_set(Phase::Animate),
        );
}

/// The level that was played last.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Bookmark {
    version: u32,
    built_in: Option<String>,
    file: Option<PathBuf>,
}

impl Saved for Bookmark {
    const VERSION: u32 = 1;
    const WHAT: &'static str = "last level";
}

#[derive(Resource)]
pub(crate) struct Progress {
    folders: Folders,
    records: HashMap<Fingerprint, Record>,
    last_played: Option<Source>,
}

impl FromWorld for Progress {
    fn from_world(world: &mut World) -> Self {
        let (folders, writer) =
            (world.resource::<Folders>().clone(), world.resource::<SaveWriter>());
        let last_played =
            writer.read(&folders.bookmark()).and_then(|Bookmark { built_in, file, .. }| {
                let built_in = builtin::all().find(|level| Some(level.id) == built_in.as_deref());
                built_in
                    .map(Source::Builtin)
                    .or(file.filter(|file| storage::is_file(file)).map(Source::File))
            });
        let mut progress = Self { folders, records: HashMap::new(), last_played };
        progress.read_all(writer);
        progress
    }
}

impl Progress {
    /// Also picks up what another running copy has won.
    fn read_all(&mut self, writer: &SaveWriter) {
        for path in storage::files_in(&self.folders.progress()) {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
            let Some(fingerprint) = name.and_then(|name| u64::from_str_radix(name, 16).ok()) else {
                continue;
            };
            if let Some(record) = writer.read::<Record>(&path) {
                self.records
                    .entry(Fingerprint(fingerprint))
                    .or_insert_with(|| record.clone())
                    .merge(Some(record));
            }
        }
    }

    pub(crate) fn record(&self, level: Fingerprint) -> Option<&Record> {
        self.records.get(&level)
    }

    pub(crate) fn medal(&self, level: Fingerprint) -> Medal {
        self.record(level).map_or(Medal::None, |record| record.medal)
    }

    pub(crate) fn last_played(&self) -> Option<&Source> {
        self.last_played.as_ref()
    }

    /// The game as the player left it, or a new one.
    pub(crate) fn resume(&self, fingerprint: Fingerprint, level: &Level) -> History {
        let saved = self.record(fingerprint).and_then(|record| record.game.as_ref());
        saved
            .and_then(|saved| History::restore(level, saved))
            .unwrap_or_else(|| History::new(level))
    }
}

/// What the best win on record is worth, which was not known if it came before par did.
fn judged_again(session: &Session, solver: &Solver, progress: &Progress) -> Medal {
    let best = progress.record(session.fingerprint).and_then(|record| record.best.as_ref());
    match best.filter(|best| Some(best.score()) == solver.par_score(session)) {
        // A best from before `unaided` was stored may still be among the saved attempts.
        Some(best) if best.unaided || session.history.has_unaided_escape(best.score()) => {
            Medal::UnaidedPar
        }
        Some(_) => Medal::Par,
        None => Medal::None,
    }
}

/// What the session's game has earned. Par may not be known yet.
pub(crate) fn earned(session: &Session, solver: &Solver) -> Medal {
    let at_par = solver.par_score(session) == Some(session.state().score());
    match session.state().outcome() {
        Outcome::Escaped if at_par && !session.history.was_helped() => Medal::UnaidedPar,
        Outcome::Escaped if at_par => Medal::Par,
        Outcome::Escaped => Medal::Escaped,
        _ => Medal::None,
    }
}

/// It also runs after each of the player's actions, as the next key of the frame may leave the level.
pub(crate) fn record_game(
    session: Res<Session>,
    solver: Res<Solver>,
    writer: Res<SaveWriter>,
    mut progress: ResMut<Progress>,
) {
    let medal = earned(&session, &solver).max(judged_again(&session, &solver, &progress));
    if !session.is_changed() && medal <= progress.medal(session.fingerprint) {
        return;
    }
    let Progress { folders, records, last_played } = &mut *progress;
    if last_played.as_ref() != Some(&session.source) && session.source.can_be_found_again() {
        *last_played = Some(session.source.clone());
        let (built_in, file) = match &session.source {
            Source::Builtin(level) => (Some(level.id.to_owned()), None),
            Source::File(path) => {
                (None, Some(storage::absolute(path)).filter(|path| path.to_str().is_some()))
            }
            Source::StandardInput | Source::Piped(_) | Source::Text(_) => (None, None),
        };
        writer.write(folders.bookmark(), Bookmark { version: Bookmark::VERSION, built_in, file });
    }

    let before =
        records.get(&session.fingerprint).cloned().unwrap_or_else(|| Record::new(&session.level));
    let (mut record, history, score) = (before.clone(), &session.history, session.state().score());
    record.game = history.saved();
    record.medal = record.medal.max(medal);
    if session.state().outcome() == Outcome::Escaped {
        let moves = format_moves(&history.game().moves()[..history.turn()]);
        let unaided = !history.was_helped();
        record.note_win(Best { turns: score.turns, damage: score.damage, moves, unaided });
    }
    if record != before {
        writer.write(
            folders.progress().join(format!("{:016x}.json", session.fingerprint.0)),
            record.clone(),
        );
        records.insert(session.fingerprint, record);
    }
}
