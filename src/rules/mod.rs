//! The rules, as one pure function: [`step`]. Player, solver and replay all go through it.

mod moves;
mod playthrough;
mod state;

pub use moves::{Move, UnknownMove, format_moves, parse_moves};
pub(crate) use playthrough::Playthrough;
pub use state::{Ghost, KeySet, Outcome, Score, State};

use crate::level::{Axis, Cell, Key, Level, Stalker, Terrain, Tile};

/// Why a move cannot be made. Nothing happens and no turn passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The player has already escaped or lost.
    #[error("the game is over")]
    GameOver,
    /// It is a jump, and there are none left.
    #[error("there are no jumps left")]
    NoJumpsLeft,
    /// It leaves the board.
    #[error("that leads off the board")]
    OffTheBoard,
    /// It ends on a wall.
    #[error("a wall is in the way")]
    Wall,
    /// It ends on a death zone.
    #[error("that is a death zone")]
    DeathZone,
    /// It ends on a door whose key the player lacks.
    #[error("that door needs key {}", .0.letter())]
    Locked(Key),
}

/// A turn that has been played: the next state and what happened on the way to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The state after the turn.
    pub state: State,
    /// Whether the turn cost damage.
    pub hurt: bool,
    /// The key that was newly picked up.
    pub key: Option<Key>,
}

/// Where a move would put the player.
///
/// # Errors
/// If the move is illegal.
#[expect(clippy::inline_always, reason = "a call for each move would double the cost of a replay")]
#[inline(always)]
pub fn destination(level: &Level, state: &State, mv: Move) -> Result<Cell, Illegal> {
    if state.outcome != Outcome::Playing {
        return Err(Illegal::GameOver);
    }
    if mv == Move::Wait {
        return Ok(state.player);
    }
    if mv.is_jump() && state.jumps_left == 0 {
        return Err(Illegal::NoJumpsLeft);
    }
    let cell = level.size().offset(state.player, mv.delta()).ok_or(Illegal::OffTheBoard)?;
    match level.terrain(cell) {
        Terrain::Wall => Err(Illegal::Wall),
        Terrain::Death => Err(Illegal::DeathZone),
        Terrain::Door(key) if !state.keys.contains(key) => Err(Illegal::Locked(key)),
        _ => Ok(cell),
    }
}

/// Plays one turn: the player's move, then the ghosts'.
///
/// # Errors
/// If the move is illegal.
pub fn step(level: &Level, before: &State, mv: Move) -> Result<Turn, Illegal> {
    let mut state = *before;
    let (hurt, key) = advance(level, &mut state, mv)?;
    Ok(Turn { state, hurt, key })
}

/// [`step`] in place. Gives whether the turn hurt, and the key that was newly picked up.
#[expect(clippy::inline_always, reason = "copying states would be most of the cost of a replay")]
#[inline(always)]
fn advance(level: &Level, state: &mut State, mv: Move) -> Result<(bool, Option<Key>), Illegal> {
    let cell = destination(level, state, mv)?;
    let terrain = level.terrain(cell);
    let (hurt, mut new_key) = (terrain == Terrain::Danger, None);
    state.player = cell;
    state.score.turns += 1;
    state.score.damage += u32::from(hurt);
    state.jumps_left -= u8::from(mv.is_jump());
    if level.life().is_some_and(|life| state.score.damage >= life) {
        state.outcome = Outcome::Exhausted;
        return Ok((hurt, new_key));
    }
    if let Terrain::Key(key) = terrain {
        new_key = (!state.keys.contains(key)).then_some(key);
        state.keys = state.keys.with(key);
    }
    if let Some(ghost) = ghost_on_player(level, state) {
        state.outcome = Outcome::Caught(ghost);
        return Ok((hurt, new_key));
    }

    state.ghost_turns += 1;
    for (stalker, at) in level.stalkers().iter().zip(&mut state.stalkers) {
        *at = stalk(level, stalker, *at, cell).last().unwrap_or(*at);
    }
    let in_mist = level.mist_covers(cell, state.ghost_turns);
    state.outcome = match ghost_on_player(level, state) {
        Some(ghost) => Outcome::Caught(ghost),
        None if in_mist => Outcome::Caught(Ghost::Mist),
        None if level.is_exit(cell) => Outcome::Escaped,
        None => Outcome::Playing,
    };
    Ok((hurt, new_key))
}

/// A move in a sequence that could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} ({mv}) is illegal: {reason}", .index + 1)]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place in the sequence, from 0.
    pub index: usize,
    /// The move.
    pub mv: Move,
    /// Why it could not be made.
    pub reason: Illegal,
    /// The state before it.
    pub state: State,
}

/// Plays a sequence of moves.
///
/// # Errors
/// At the first illegal move.
pub fn play(level: &Level, from: &State, moves: &[Move]) -> Result<State, IllegalMove> {
    let (mut state, mut index) = (*from, 0);
    loop {
        index += stroll(level, &mut state, &moves[index..]);
        let Some(&mv) = moves.get(index) else { return Ok(state) };
        if let Err(reason) = advance(level, &mut state, mv) {
            return Err(IllegalMove { index, mv, reason, state });
        }
        index += 1;
    }
}

/// Plays moves for as long as they plainly change nothing but place, score and jumps, and says how
/// many that was. Whatever might be illegal, take a key or end the game is left to [`advance`].
fn stroll(level: &Level, state: &mut State, moves: &[Move]) -> usize {
    if state.outcome != Outcome::Playing || ghosts_move(level) {
        return 0;
    }
    let (life, ahead_of_mist) = (level.life().unwrap_or(u32::MAX), level.ahead_of_mist());
    let (mut player, mut damage, mut jumps) = (state.player, state.score.damage, state.jumps_left);
    let mut turns = state.ghost_turns;
    for mv in moves {
        let (dx, dy) = mv.delta();
        // A step off the top or the left wraps to a cell that is off the board, and so wall.
        let cell = Cell::new(player.x.wrapping_add_signed(dx), player.y.wrapping_add_signed(dy));
        let tile = level.tile(cell);
        if tile.has(Tile::BARRED | Tile::LOCK | Tile::EXIT) || !ahead_of_mist(cell, turns + 1) {
            break;
        }
        let hurt = u32::from(tile.has(Tile::DANGER));
        if damage + hurt >= life || (mv.is_jump() && jumps == 0) {
            break;
        }
        (player, turns) = (cell, turns + 1);
        (damage, jumps) = (damage + hurt, jumps - u8::from(mv.is_jump()));
    }
    let count = turns - state.ghost_turns;
    state.score = Score { turns: state.score.turns + count, damage };
    (state.player, state.jumps_left, state.ghost_turns) = (player, jumps, turns);
    count as usize
}

fn ghosts_move(level: &Level) -> bool {
    !level.stalkers().is_empty() || !level.patrols().is_empty()
}

#[inline]
fn ghost_on_player(level: &Level, state: &State) -> Option<Ghost> {
    if ghosts_move(level) { find_ghost_on_player(level, state) } else { None }
}

fn find_ghost_on_player(level: &Level, state: &State) -> Option<Ghost> {
    let stalker = state.stalkers().iter().position(|&at| at == state.player);
    let patrol =
        || level.patrols().iter().position(|p| p.position(state.ghost_turns) == state.player);
    stalker.map(Ghost::Stalker).or_else(|| patrol().map(Ghost::Patrol))
}

/// The cells that a stalker at `from` steps through in one turn, with the player on `prey`.
#[inline]
pub(crate) fn stalk<'a>(
    level: &'a Level,
    stalker: &'a Stalker,
    from: Cell,
    prey: Cell,
) -> impl Iterator<Item = Cell> + 'a {
    let towards = |from: u16, to: u16| from + u16::from(from < to) - u16::from(from > to);
    let mut at = from;
    (0..stalker.speed).map_while(move |_| {
        let horizontal = Cell::new(towards(at.x, prey.x), at.y);
        let vertical = Cell::new(at.x, towards(at.y, prey.y));
        let tries = match stalker.first {
            Axis::Horizontal => [horizontal, vertical],
            Axis::Vertical => [vertical, horizontal],
        };
        let open =
            |&next: &Cell| next != at && level.terrain(next).admits_ghost(stalker.through_walls);
        at = tries.into_iter().find(open)?;
        Some(at)
    })
}
