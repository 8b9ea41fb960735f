//! Errands and answers as bytes. Both ends are built from the same source, so nothing is versioned.

use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{DESKS, Errand};
use crate::solver::{Budget, Observer};

/// What can be handed to another thread, or to a worker.
pub(crate) trait Portable: Serialize + DeserializeOwned + Send + 'static {}
impl<T: Serialize + DeserializeOwned + Send + 'static> Portable for T {}

/// Where one kind of errand is handed in.
pub(super) struct Desk {
    kind: &'static str,
    serve: fn(&[u8], &mut dyn Observer) -> Option<Vec<u8>>,
}

impl Desk {
    pub(super) fn of<E: Errand>() -> Self {
        let serve = |bytes: &[u8], observer: &mut dyn Observer| {
            let (errand, budget): (E, Budget) = postcard::from_bytes(bytes).ok()?;
            postcard::to_allocvec(&errand.run(budget, observer)).ok()
        };
        Self { kind: type_name::<E>(), serve }
    }
}

pub(crate) fn question<E: Errand>(errand: &E, budget: Budget) -> Vec<u8> {
    // Nothing in an errand refuses to be written, and a worker would turn down the empty bytes.
    postcard::to_allocvec(&(type_name::<E>(), errand, budget)).unwrap_or_default()
}

/// Runs the errand of a [`question`], and gives the bytes of its [`answer`].
pub(crate) fn serve(question: &[u8], observer: &mut dyn Observer) -> Option<Vec<u8>> {
    let (kind, rest): (&str, _) = postcard::take_from_bytes(question).ok()?;
    let desk = DESKS.iter().map(|desk| desk()).find(|desk| desk.kind == kind)?;
    (desk.serve)(rest, observer)
}

pub(crate) fn answer<E: Errand>(bytes: &[u8]) -> Option<E::Answer> {
    postcard::from_bytes(bytes).ok()
}

/// A level travels as its RON.
pub(crate) mod level {
    use std::sync::Arc;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::level::Level;

    pub(crate) fn serialize<S: Serializer>(level: &Level, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&level.to_file().to_ron())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Level>, D::Error> {
        Level::from_ron(&String::deserialize(from)?).map(Arc::new).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;
    use std::sync::Arc;

    use super::*;
    use crate::errand::*;
    use crate::rules::parse_moves;

    /// Holds some aspect of a worker's answer to that of a thread's.
    fn agree<E: Errand, T: PartialEq + Debug>(errand: E, aspect: impl Fn(E::Answer) -> T) {
        let bytes = serve(&question(&errand, Budget::default()), &mut ()).unwrap();
        let direct = errand.run(Budget::default(), &mut ());
        assert_eq!(aspect(answer::<E>(&bytes).unwrap()), aspect(direct));
    }

    #[test]
    fn a_worker_answers_every_errand_as_a_thread_does() {
        for text in [
            include_str!("../../tests/core/fixtures/version-1.ron"),
            include_str!("../../tests/core/fixtures/levels/lure-the-stalker.ron"),
            include_str!("../../tests/core/fixtures/levels/three-trade-offs.ron"),
            include_str!("../../tests/core/fixtures/levels/tie-at-the-exit.ron"),
        ] {
            let level = Arc::new(Level::from_ron(text).unwrap());
            let game = Playthrough::new(&level).extended(&level, &parse_moves("W W").unwrap());
            let (start, later) = (Position::start(&level), Position::new(&level, game.last()));
            agree(FindPar(start.clone()), |par| (par.verdict, par.game));
            agree(FindBest(later.clone()), |it| it);
            agree(FindFront(later.clone()), |it| it);
            agree(Explain(later.clone()), |it| it);
            agree(FindLostRace(later), |it| it);
            agree(FindLastChance(Past::new(&level, &game.clone().into(), game.turns())), |it| it);
            agree(Analyse(start.clone()), |it| (it.verdict, it.front, it.idle, it.unmet));
            agree(Record((start, Algorithm::OneLabel)), |trace| {
                let told: Vec<_> = (0..=trace.steps()).map(|at| trace.at(at).sentence()).collect();
                (told, trace.answer().clone(), trace.slip().cloned())
            });
        }
        agree(Generate((7, Some(1))), Result::unwrap);
        assert_eq!(serve(b"\x03abc", &mut ()), None);
    }
}
