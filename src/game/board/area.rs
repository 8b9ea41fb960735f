//! The place in a screen that a board fills.

use bevy::prelude::*;

use crate::game::ui::Element;

/// What a drag on a board does. The middle button and two fingers always pan.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum DragUse {
    Pan,
    /// The mouse pans, and a finger swipes.
    Swipe,
    Paint,
}

#[derive(Component, Clone, Copy, Hash)]
pub(super) struct BoardArea {
    /// The [`View::slot`] of its board.
    pub(super) slot: usize,
    pub(super) drag: DragUse,
}

pub(crate) fn board_area(slot: usize, drag: DragUse) -> Element {
    Element::column(0.0).stretchy().marked(BoardArea { slot, drag })
}

/// The space for a screen's only board, which makes room for a banner rather than be hidden by it.
pub(crate) fn board_under(banner: Option<Element>, drag: DragUse) -> Element {
    let banner = Element::column(0.0)
        .scrolling()
        .layout(|node| node.max_height = percent(60))
        .children(banner.map(|banner| {
            banner.layout(|node| node.margin = UiRect::all(px(12)).with_bottom(px(0)))
        }));
    Element::column(0.0).stretchy().children([banner, board_area(0, drag)])
}
