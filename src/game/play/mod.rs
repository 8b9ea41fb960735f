//! Playing by hand, and the help that the player can ask for.

mod cards;
mod commands;
mod guides;
mod moving;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::game::base::{During, Phase, Screen};
use crate::game::session::{Focus, note_help};
use crate::rules::Move;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        (ask_solver, note_help.run_if(|assist: Res<Assist>| assist.is_helping()))
            .in_set(Phase::Prepare),
        moving::finish_rewind.in_set(Phase::React),
        (guides::draw_guides, cards::fill_sidebar).in_set(Phase::Describe),
    );
    app.init_resource::<Assist>()
        .add_plugins((commands::plugin, moving::plugin))
        .add_systems(OnExit(Screen::Play), |mut assist: ResMut<Assist>| assist.clear())
        .add_systems(Update, systems.in_set(During(Screen::Play)));
}

/// A jump being spelled out with the direction keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    LongLeg,
    ShortLeg(Move),
}

/// How much has been given away. The third grade is Watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hint {
    Outlook,
    NextMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rewind {
    Searching,
    /// The game has gone back `turns`, to just before the move that threw it away.
    Done {
        blunder: Move,
        turns: usize,
    },
    NotNeeded,
    NeverPossible,
    GaveUp,
}

/// What the player has asked to be shown.
#[derive(Resource, Clone, Default, PartialEq)]
struct Assist {
    aim: Option<Aim>,
    hint: Option<Hint>,
    rewind: Option<Rewind>,
    /// Whether a key shows its move first, and makes it only when pressed again.
    previewing: bool,
    previewed: Option<Move>,
}

impl Assist {
    fn is_helping(&self) -> bool {
        self.previewing || self.hint.is_some() || self.rewind.is_some()
    }

    /// Forgets all that is about the present position.
    fn clear(&mut self) {
        *self = Self { previewing: self.previewing, ..default() };
    }
}

fn ask_solver(assist: Res<Assist>, mut focus: ResMut<Focus>) {
    if assist.rewind == Some(Rewind::Searching) {
        *focus = Focus::LastChance;
    } else if assist.hint.is_some() {
        *focus = Focus::Hint;
    }
}
