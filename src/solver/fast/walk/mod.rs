//! The fast paths for a player on foot.

mod beeline;
mod damage_layers;
mod one_exit;
mod outline;
mod race;

use crate::level::{GhostKind, Level, Piece, Terrain};
use crate::rules::Move;
use crate::solver::fast::question::{Answer, Question};
use crate::solver::meter::Meter;

/// In the order in which [`paths`](crate::level::paths) numbers them.
const STEPS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

pub(super) fn accepts(piece: Piece, level: &Level, mist: bool) -> bool {
    use Terrain::{Danger, Death, Door, Floor, Key, Wall, Ward};
    match piece {
        Piece::Terrain(Floor | Wall | Death | Ward)
        | Piece::Ghost(GhostKind::Haunt | GhostKind::Stalker | GhostKind::Patrol) => true,
        // Under mist, a quick dear way to a cell can matter as well as the cheapest.
        Piece::Terrain(Danger) => !mist && level.exits().len() == 1,
        Piece::Terrain(Key(_) | Door(_)) | Piece::Fence => false,
    }
}

/// The escape with the least damage, and then the fewest turns.
pub(super) fn search(question: Question, meter: &mut Meter) -> Answer {
    let Question { level, mist, .. } = question;
    match *level.exits() {
        [exit] if !mist || level.mist_follows_any_walk() => one_exit::search(question, exit, meter),
        _ => race::search(question, meter),
    }
}
