//! The mouse and fingers on a board: they pan and zoom it, or become a [`BoardInput`].

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;

use super::area::{BoardArea, DragUse};
use super::view::{View, ViewAction};
use crate::game::base::Phase;
use crate::game::ui::{Gesture, Inputs, Touched};
use crate::level::Cell;
use crate::rules::Move;

/// A press that moves less than this many pixels is a click, however shaky the hand.
const DRAG_THRESHOLD: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointing>()
        .init_resource::<HasPanned>()
        .add_observer(press)
        .add_observer(drag)
        .add_observer(click)
        .add_observer(lift::<DragEnd>)
        .add_observer(lift::<Release>)
        .add_observer(scroll)
        .add_observer(touch)
        .add_systems(Update, find_pointed_cell.in_set(Phase::Animate));
}

/// For the feature whose board it is.
#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) enum BoardInput {
    Click(Cell),
    Swipe(Move),
    /// A stroke of paint begins. The right button erases.
    Press {
        cell: Cell,
        erasing: bool,
    },
    Drag(Cell),
    Release,
}

/// The cell under the mouse.
#[derive(Resource, Default)]
pub(crate) struct Pointing {
    pub(crate) cell: Option<Cell>,
    /// The slot of the board that it is on.
    pub(crate) slot: usize,
}

/// Whether the last press has panned the board, and so is no click.
#[derive(Resource, Default)]
struct HasPanned(bool);

#[derive(SystemParam)]
struct Boards<'w, 's> {
    areas: Query<'w, 's, &'static BoardArea>,
    views: Query<'w, 's, &'static View>,
}

impl Boards<'_, '_> {
    /// The board that fills a node, if one does.
    fn at(&self, node: Entity) -> Option<(&View, DragUse)> {
        let area = self.areas.get(node).ok()?;
        Some((self.views.iter().find(|view| view.slot == area.slot)?, area.drag))
    }
}

fn press(
    press: On<Pointer<Press>>,
    boards: Boards,
    mut panned: ResMut<HasPanned>,
    mut inputs: ResMut<Inputs>,
) {
    let Some((view, drag)) = boards.at(press.entity) else { return };
    panned.0 = false;
    if drag == DragUse::Paint
        && press.button != PointerButton::Middle
        && let Some(cell) = view.cell_at(press.pointer_location.position)
    {
        inputs.push(BoardInput::Press { cell, erasing: press.button == PointerButton::Secondary });
    }
}

fn drag(
    drag: On<Pointer<Drag>>,
    boards: Boards,
    mut panned: ResMut<HasPanned>,
    mut inputs: ResMut<Inputs>,
) {
    let Some((view, usage)) = boards.at(drag.entity) else { return };
    if usage == DragUse::Paint && drag.button != PointerButton::Middle {
        inputs.push(BoardInput::Drag(view.nearest_cell(drag.pointer_location.position)));
    } else if panned.0 {
        inputs.push(ViewAction::Pan(drag.delta));
    } else if drag.distance.length() > DRAG_THRESHOLD {
        inputs.push(ViewAction::Pan(drag.distance));
        panned.0 = true;
    }
}

fn click(
    click: On<Pointer<Click>>,
    boards: Boards,
    panned: Res<HasPanned>,
    mut inputs: ResMut<Inputs>,
) {
    if let Some((view, _)) = boards.at(click.entity)
        && click.button == PointerButton::Primary
        && !panned.0
        && let Some(cell) = view.cell_at(click.pointer_location.position)
    {
        inputs.push(BoardInput::Click(cell));
    }
}

fn lift<E: std::fmt::Debug + Clone + Reflect>(
    _: On<Pointer<E>>,
    boards: Query<&BoardArea>,
    mut inputs: ResMut<Inputs>,
) {
    if boards.iter().any(|area| area.drag == DragUse::Paint) {
        inputs.push(BoardInput::Release);
    }
}

fn scroll(scroll: On<Pointer<Scroll>>, boards: Boards, mut inputs: ResMut<Inputs>) {
    if boards.at(scroll.entity).is_some() {
        let notches = match scroll.unit {
            MouseScrollUnit::Line => scroll.y,
            MouseScrollUnit::Pixel => scroll.y / 60.0,
        };
        inputs.push(ViewAction::ZoomAt(scroll.pointer_location.position, 1.25_f32.powf(notches)));
    }
}

fn touch(touch: On<Touched>, boards: Boards, mut inputs: ResMut<Inputs>) {
    let Some((view, usage)) = boards.at(touch.entity) else { return };
    let press = |at| Some(BoardInput::Press { cell: view.cell_at(at)?, erasing: false });
    let for_feature = match (touch.gesture, usage) {
        (Gesture::Tap(at), DragUse::Paint) => [press(at), Some(BoardInput::Release)],
        (Gesture::Tap(at), _) => [view.cell_at(at).map(BoardInput::Click), None],
        (Gesture::Drag { start, to, is_first, .. }, DragUse::Paint) => {
            [press(start).filter(|_| is_first), Some(BoardInput::Drag(view.nearest_cell(to)))]
        }
        (Gesture::Drag { start, to, is_first, .. }, DragUse::Swipe) => {
            [is_first.then(|| BoardInput::Swipe(direction(to - start))), None]
        }
        (Gesture::Drag { from, to, .. }, DragUse::Pan) => {
            return inputs.push(ViewAction::Pan(to - from));
        }
        (Gesture::Lift, _) => [Some(BoardInput::Release), None],
        (Gesture::Pinch { still, from, to }, _) => {
            let span = |finger: Vec2| finger.distance(still).max(1.0);
            inputs.push(ViewAction::Pan((to - from) / 2.0));
            return inputs.push(ViewAction::ZoomAt(to.midpoint(still), span(to) / span(from)));
        }
    };
    for input in for_feature.into_iter().flatten() {
        inputs.push(input);
    }
}

fn direction(swipe: Vec2) -> Move {
    match (swipe.x.abs() > swipe.y.abs(), swipe.x > 0.0, swipe.y > 0.0) {
        (true, true, _) => Move::Right,
        (true, false, _) => Move::Left,
        (false, _, true) => Move::Down,
        (false, _, false) => Move::Up,
    }
}

fn find_pointed_cell(
    hovered: Res<HoverMap>,
    boards: Boards,
    window: Single<&Window>,
    mut pointing: ResMut<Pointing>,
) {
    let mut under_mouse = hovered.get(&PointerId::Mouse).into_iter().flat_map(|hits| hits.keys());
    let pointed = under_mouse.find_map(|&entity| boards.at(entity)).zip(window.cursor_position());
    *pointing = pointed.map_or_else(Pointing::default, |((view, _), point)| Pointing {
        cell: view.cell_at(point),
        slot: view.slot,
    });
}
