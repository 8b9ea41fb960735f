//! The fast paths: searches for boards with only a few kinds of piece, and no ghost but mist.

mod dash;
mod walk;

use super::Limit;
use super::meter::Meter;
use super::plan::{Aim, Plan};
use crate::level::{Goal, Level};
use crate::rules::State;

/// The one best plan or the front, which is empty if there is no escape. `None` leaves the question
/// to the general search. Stalkers and patrols are ignored, and so are haunts unless `mist` is set.
pub(super) fn search(
    level: &Level,
    from: &State,
    aim: Aim,
    mist: bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Plan>>, Limit> {
    if aim == Aim::Best(Goal::LeastDamage) && walk::applies(level, from, mist) {
        return walk::search(level, from, mist, meter).map(|plan| Some(Vec::from_iter(plan)));
    }
    Ok(dash::search(level, from, mist, meter)?.map(|flawless| vec![flawless]))
}
