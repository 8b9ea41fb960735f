//! The order of a frame. A test fails if two systems that touch the same data have none.

use bevy::prelude::*;

use super::states::Screen;

pub(super) fn plugin(app: &mut App) {
    use Phase::{
        Animate, Describe, DrawBoards, DrawPage, Files, Frame, Input, Overlay, Pose, Prepare,
        React, Receive, Solve,
    };
    let logic = (Receive, Input, Files, Prepare, Solve, React).chain();
    let drawing = (Animate, Pose, Frame, Describe, Overlay, DrawBoards, DrawPage).chain();
    app.configure_sets(Update, (logic, drawing).chain());
    for (index, screen) in Screen::ALL.into_iter().enumerate() {
        app.configure_sets(Update, During(screen).run_if(in_state(screen)).after(Input));
        for &other in &Screen::ALL[..index] {
            app.configure_sets(Update, During(screen).ambiguous_with(During(other)));
        }
    }
}

/// The parts of a frame, in order. The screen changes only in the first two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Levels arrive from outside: dropped, delivered by the page or generated.
    Receive,
    /// Keys and clicks become actions, and the actions are carried out.
    Input,
    /// Changed files are taken in.
    Files,
    /// Features say which answers they need.
    Prepare,
    /// Searches start, end and are cancelled, and boards are spawned for new levels.
    Solve,
    /// Features act on the answers.
    React,
    /// The playhead moves.
    Animate,
    /// Boards learn which moment to show.
    Pose,
    /// Boards find their place on the screen.
    Frame,
    /// The screen's feature says what it wants drawn.
    Describe,
    /// The layers under it add what all screens share.
    Overlay,
    /// Entities are brought into line with that.
    DrawBoards,
    DrawPage,
}

/// Systems that run on one screen only, and so need no order against those of another.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct During(pub(crate) Screen);
