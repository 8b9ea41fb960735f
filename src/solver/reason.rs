//! Why a position has no escape, in a player's words.

use std::fmt;

use crate::level::{Cell, GhostKind, Key};

/// One reason why there is no escape. Every amount is the least that allows one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reason {
    /// The player has been caught or exhausted.
    AlreadyLost,
    /// No exit can be reached, even with no ghosts and endless life.
    WalledOff,
    /// There would be an escape if the mist came this many turns later. 1 is a tie.
    MistWins(u32),
    /// There would be an escape with this many more jumps.
    MoreJumps(u8),
    /// There would be an escape with this much more life.
    MoreLife(u32),
    /// There would be an escape without the ghost of this kind that starts on this cell.
    WithoutGhost(GhostKind, Cell),
    /// There would be an escape with no ghosts. Given only when nothing smaller was found.
    WithoutGhosts,
    /// There would be an escape with no ghosts and this much more life. Given only when nothing
    /// smaller was found.
    WithoutGhostsAndMoreLife(u32),
    /// The way out leads through the door on this cell, whose key is nowhere on the board. It is
    /// given in place of [`Self::WalledOff`].
    NoKey(Key, Cell),
}

impl Reason {
    /// A name for scripts, such as `mist_wins`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::AlreadyLost => "already_lost",
            Self::WalledOff => "walled_off",
            Self::MistWins(_) => "mist_wins",
            Self::MoreJumps(_) => "more_jumps",
            Self::MoreLife(_) => "more_life",
            Self::WithoutGhost(..) => "without_ghost",
            Self::WithoutGhosts => "without_ghosts",
            Self::WithoutGhostsAndMoreLife(_) => "without_ghosts_and_more_life",
            Self::NoKey(..) => "no_key",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AlreadyLost => f.write_str("the game is already lost"),
            Self::WalledOff => f.write_str("the way out is walled off"),
            Self::NoKey(key, at) => {
                let letter = key.letter();
                let door = letter.to_ascii_uppercase();
                write!(f, "door {door} at {at} has no key: there is no `{letter}` on the board")
            }
            Self::MistWins(1) => f.write_str("the mist wins by 1 turn, since a tie loses"),
            Self::MistWins(turns) => write!(f, "the mist wins by {turns} turns"),
            Self::MoreJumps(1) => f.write_str("solvable with 1 more jump"),
            Self::MoreJumps(jumps) => write!(f, "solvable with {jumps} more jumps"),
            Self::MoreLife(life) => write!(f, "solvable with {life} more life"),
            Self::WithoutGhost(kind, at) => {
                write!(f, "solvable without the {kind} that starts at {at}")
            }
            Self::WithoutGhosts => f.write_str("solvable without the ghosts"),
            Self::WithoutGhostsAndMoreLife(life) => {
                write!(f, "solvable without the ghosts and with {life} more life")
            }
        }
    }
}
