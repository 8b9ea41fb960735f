//! The title screen.

use bevy::prelude::*;

use super::choices::Menus;
use super::sheets::{Sheets, choice_list};
use crate::game::Screen;
use crate::game::theme::palette::MIST;
use crate::game::theme::widgets::{self, caption};
use crate::game::theme::{Element, Page};
use crate::game::wake::Clock;
use crate::picture::Art;

pub(super) fn show_title(
    mut page: ResMut<Page>,
    sheets: Res<Sheets>,
    menus: Menus,
    clock: Res<Clock>,
) {
    let logo = Element::icon(Art::Logo, 0.0).layout(|node| {
        (node.width, node.height, node.max_width, node.aspect_ratio) =
            (px(540), Val::Auto, percent(94), Some(4.5));
    });
    // A chase, with the ghosts afloat.
    let cast = [Art::Haunt, Art::Stalker, Art::Player, Art::Exit]
        .into_iter()
        .zip([1.0, 0.4, 0.0, 0.0])
        .map(|(art, sway)| {
            Element::icon(art, 76.0).layout(|node| {
                node.top = px((4.0 * sway * (clock.ambient * 2.2 + sway * 5.0).sin()).round());
            })
        });
    let list = choice_list(menus.choices(None), sheets.title_selection(), 18.0)
        .layout(|node| node.width = px(270));
    let column = Element::column(12.0).centred().rigid().padded(0.0, 16.0).children([
        logo,
        Element::text("Find the way out before the ghosts find you.", 16.0).ink(MIST),
        Element::row(14.0).children(cast),
        list,
        caption("↑ ↓ and Enter, or the mouse").for_keyboard(),
    ]);
    let column = column.layout(|node| node.margin = UiRect::vertical(Val::Auto));
    page.show(
        widgets::screen(Screen::Title)
            .child(Element::column(0.0).stretchy().scrolling().child(column)),
    );
}
