//! What follows the last level of a pack.

use bevy::prelude::*;

use super::library::Library;
use super::opening::{Start, sequel};
use super::sections::{Section, SectionId};
use crate::game::base::{Screen, ShowScreen};
use crate::game::session::cards::stars;
use crate::game::session::{Medal, Progress};
use crate::game::ui::palette::{GOLD, MUTED, TEXT};
use crate::game::ui::widgets::{body, caption, spacer};
use crate::game::ui::words::shortened;
use crate::game::ui::{AddDialog, Choice, Dialog, Element};
use crate::picture::Art;

/// The levels of a longer pack are only counted.
const MOST_LISTED: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_dialog(describe);
}

#[derive(Event, Clone, PartialEq)]
pub(super) struct Ending(pub(super) SectionId);

/// "2 of 5 escaped, 4 of 15 stars".
pub(super) fn tally(section: &Section, progress: &Progress) -> Option<String> {
    let medals = section.entries.iter().map(|entry| entry.medal(progress));
    let escaped = medals.clone().filter(|&medal| medal > Medal::None).count();
    let (stars, all) = (medals.map(|medal| medal as usize).sum::<usize>(), section.entries.len());
    (escaped > 0).then(|| format!("{escaped} of {all} escaped, {stars} of {} stars", 3 * all))
}

fn describe(In(Ending(id)): In<Ending>, library: Res<Library>, progress: Res<Progress>) -> Dialog {
    let sections = library.sections();
    let leave = [Choice::new("Levels", ShowScreen(Screen::Menu)), Choice::escape("Stay here")];
    let Some(section) = sections.iter().find(|it| it.id == id) else {
        return Dialog::new("The end", 520.0, []).with_choices(leave);
    };
    let playable =
        || section.entries.iter().filter(|it| it.level().is_some_and(|it| !it.intent().impossible));
    let left = playable().find(|entry| entry.medal(&progress) == Medal::None);
    let is_perfect = playable().all(|entry| entry.medal(&progress) == Medal::UnaidedPar);
    let words = Element::column(1.0)
        .stretchy()
        .child(Element::text(shortened(&section.name, 60), 19.0).bold().ink(GOLD))
        .children(section.author.as_ref().map(|it| caption(format!("by {}", shortened(it, 60)))))
        .child(body(tally(section, &progress).unwrap_or_else(|| "None escaped yet".to_owned())));
    let art = if left.is_some() { Art::Stalker } else { Art::Exit };
    let lines =
        section.entries.iter().filter(|_| section.entries.len() <= MOST_LISTED).map(|entry| {
            let name = Element::text(shortened(&entry.title(), 20), 13.5).one_line();
            let (name, worth) = match entry.level() {
                Some(_) => (name.ink(TEXT), stars(entry.medal(&progress), 14.0)),
                None => (name.ink(MUTED), caption("does not load").one_line()),
            };
            let line = Element::row(6.0).children([name, spacer(), worth]);
            line.layout(|node| {
                (node.flex_basis, node.flex_grow, node.max_width) = (px(200), 1.0, px(226));
            })
        });
    let content = [
        Element::row(14.0).children([Element::icon(art, 72.0), words]),
        Element::row(4.0).wrapping().layout(|node| node.column_gap = px(16)).children(lines),
    ];
    let onwards = sequel(&sections, &id).map(|next| {
        Choice::new("Next chapter", Start::new(&next.id, Screen::Play))
            .with_value(shortened(&next.name, 24))
    });
    let back = left.map(|entry| {
        Choice::new("Go back for", Start::new(&id, Screen::Play))
            .with_value(shortened(&entry.title(), 24))
    });
    let heading = match left {
        Some(_) => "That was the last level",
        None if is_perfect => "Out of the wood, with every star",
        None => "Out of the wood",
    };
    Dialog::new(heading, 520.0, content)
        .with_choices(onwards.into_iter().chain(back).chain(leave).map(Choice::closing))
}
