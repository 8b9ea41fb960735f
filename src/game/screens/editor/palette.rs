//! The editor's tools, brushes and the options of the brush in hand.

use bevy::prelude::*;

use crate::game::Screen::Edit;
use crate::game::editor::{Brush, EditAction, Tool, Tools};
use crate::game::growing::Grow;
use crate::game::theme::Element;
use crate::game::theme::palette::{GOLD, MUTED, RAISED, TEXT};
use crate::game::theme::widgets::{button, caption, toggle};
use crate::level::Axis;

pub(super) fn palette(tools: &Tools) -> Element {
    let tool = |label, tool| {
        toggle(Edit, label, EditAction::Tool(tool), (tools.tool == tool).then_some(GOLD))
    };
    Element::column(10.0).children([
        Element::row(3.0).wrapping().children([
            tool("Brush", Tool::Brush),
            tool("Fill", Tool::Fill),
            tool("Rectangle", Tool::Rectangle),
        ]),
        Element::row(4.0).wrapping().children(Brush::ALL.map(|brush| swatch(tools, brush))),
        Element::column(5.0).children(options(tools)),
        button(Edit, "Generate one", Grow::ForEditor),
    ])
}

fn swatch(tools: &Tools, brush: Brush) -> Element {
    let name = match brush {
        Brush::Floor => "Erase".to_owned(),
        Brush::Key | Brush::Door => format!("{brush:?} {}", tools.key.letter()),
        _ => format!("{brush:?}"),
    };
    let chosen = tools.brush == brush;
    let key =
        Element::row(0.0).child(Element::key_of(Edit, EditAction::Brush(brush))).layout(|node| {
            (node.position_type, node.left, node.top) = (PositionType::Absolute, px(-3), px(-3));
        });
    Element::column(2.0)
        .centred()
        .sized(58.0, 68.0)
        .rounded(8.0)
        .fill(RAISED)
        .edge(if chosen { GOLD } else { Color::NONE }, UiRect::all(px(2)))
        .on_click(EditAction::Brush(brush))
        .child(Element::icon(tools.art(brush), 38.0))
        .child(Element::text(name, 11.5).ink(if chosen { TEXT } else { MUTED }).one_line())
        .child(key)
}

fn options(tools: &Tools) -> Vec<Element> {
    let walls = |through| {
        button(
            Edit,
            if through { "Through walls" } else { "Stopped by walls" },
            EditAction::ToggleWalls,
        )
    };
    let selection = caption(match tools.selected {
        Some(cell) => format!("These also change the ghost at {cell}."),
        None => "Click a ghost of this kind to change it.".to_owned(),
    });
    match tools.brush {
        Brush::Haunt => vec![walls(tools.haunt_through_walls), selection],
        Brush::Stalker => vec![
            walls(tools.stalker_through_walls),
            button(Edit, &format!("Speed {}", tools.speed), EditAction::NextSpeed),
            button(
                Edit,
                if tools.first == Axis::Horizontal { "Sideways first" } else { "Up or down first" },
                EditAction::ToggleAxis,
            ),
            selection,
        ],
        Brush::Patrol if tools.route.is_some() => vec![
            caption("Click each corner of its route."),
            button(Edit, "Finish", EditAction::FinishRoute),
            button(Edit, "Back one", EditAction::DropWaypoint),
        ],
        Brush::Patrol => {
            vec![caption("Click where it starts, or on a patrol to change its route.")]
        }
        Brush::Key | Brush::Door => vec![caption("Choose it again for the next letter.")],
        Brush::Floor => vec![caption("Leaves bare floor, and removes exits and ghosts.")],
        Brush::Start => vec![caption("Moves the player's start.")],
        Brush::Exit => vec![caption("Adds an exit. To move the only one, add the new one first.")],
        _ => vec![caption("Terrain goes around the start, exits and ghosts.")],
    }
}
