//! The fast paths: searches for boards with only a few kinds of piece, and no ghost but mist.
//!
//! Each has a function `accepts` that lists those pieces. Stalkers and patrols are accepted because
//! the caller wants them ignored: the replay finds out whether they matter.

mod jumps;
mod question;
mod walk;

use super::Limit;
use super::meter::Meter;
use super::plan::{Aim, Plan};
use crate::level::{Goal, Level};
use crate::rules::State;
use question::Question;

/// The one best plan or the front, which is empty if there is no escape. `None` leaves the question
/// to the general search. Stalkers and patrols are ignored, and so are haunts unless `mist` is set.
pub(super) fn search(
    level: &Level,
    from: &State,
    aim: Aim,
    mist: bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Plan>>, Limit> {
    let question = Question { level, from, mist };
    if from.jumps_left > 0 {
        jumps::search(question, meter)
    } else if aim == Aim::Best(Goal::LeastDamage)
        && level.has_only(|it| walk::accepts(it, level, mist))
    {
        walk::search(question, meter).map(|plan| Some(Vec::from_iter(plan)))
    } else {
        Ok(None)
    }
}
