//! The mouse: controls, the timeline, and clicking, dragging and scrolling on a board.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::PointerId;
use bevy::prelude::*;

use super::Inputs;
use crate::game::board::{View, ViewAction, window_rect};
use crate::game::editor::EditAction;
use crate::game::play::PlayAction;
use crate::game::replay::WatchAction;
use crate::game::theme::{Clickable, Role};
use crate::game::{Phase, Screen};
use crate::level::Cell;

/// A press that moves less than this many pixels is a click, however shaky the hand.
const DRAG_THRESHOLD: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointing>()
        .init_resource::<Dragged>()
        .add_observer(press)
        .add_observer(drag)
        .add_observer(click)
        .add_observer(paint)
        .add_observer(drag_brush)
        .add_observer(|_: On<Pointer<DragEnd>>, brush: BrushInput| brush.lift())
        .add_observer(|_: On<Pointer<Release>>, brush: BrushInput| brush.lift())
        .add_observer(scroll)
        .add_systems(Update, find_pointed_cell.in_set(Phase::Animate));
}

/// The cell under the mouse.
#[derive(Resource, Default)]
pub(crate) struct Pointing {
    pub(crate) cell: Option<Cell>,
    /// The slot of the board that it is on.
    pub(crate) slot: usize,
}

/// Whether the present press is no click on the board: it has panned it, or began elsewhere.
#[derive(Resource, Default)]
struct Dragged(bool);

type Regions<'w, 's> =
    Query<'w, 's, (&'static Role, &'static ComputedNode, &'static UiGlobalTransform)>;

pub(super) fn seek(
    node: &ComputedNode,
    transform: &UiGlobalTransform,
    window: &Window,
    at: Vec2,
) -> WatchAction {
    let track = window_rect(node, transform, window);
    WatchAction::Seek(((at.x - track.min.x) / track.width().max(1.0)).clamp(0.0, 1.0))
}

fn press(
    mut press: On<Pointer<Press>>,
    clickables: Query<&Clickable>,
    regions: Regions,
    window: Single<&Window>,
    mut inputs: ResMut<Inputs>,
    mut dragged: ResMut<Dragged>,
) {
    let primary = press.button == PointerButton::Primary;
    match (clickables.get(press.entity), regions.get(press.entity)) {
        (Ok(clickable), _) if primary => {
            inputs.push(clickable.action);
            dragged.0 = true;
        }
        (_, Ok((Role::Timeline, node, transform))) => {
            inputs.push(seek(node, transform, &window, press.pointer_location.position));
        }
        (_, Ok((Role::BoardArea(_), ..))) => {
            dragged.0 = false;
        }
        _ => return,
    }
    press.propagate(false);
}

fn drag(
    drag: On<Pointer<Drag>>,
    screen: Res<State<Screen>>,
    regions: Regions,
    window: Single<&Window>,
    mut inputs: ResMut<Inputs>,
    mut dragged: ResMut<Dragged>,
) {
    match regions.get(drag.entity) {
        Ok((Role::Timeline, node, transform)) => {
            inputs.push(seek(node, transform, &window, drag.pointer_location.position));
        }
        Ok(_) if *screen.get() == Screen::Edit && drag.button != PointerButton::Middle => {}
        Ok((Role::BoardArea(_), ..)) if dragged.0 => inputs.push(ViewAction::Pan(drag.delta)),
        Ok((Role::BoardArea(_), ..)) if drag.distance.length() > DRAG_THRESHOLD => {
            inputs.push(ViewAction::Pan(drag.distance));
            dragged.0 = true;
        }
        _ => {}
    }
}

fn click(
    click: On<Pointer<Click>>,
    roles: Query<&Role>,
    views: Query<&View>,
    screen: Res<State<Screen>>,
    dragged: Res<Dragged>,
    mut inputs: ResMut<Inputs>,
) {
    if let Ok(&Role::BoardArea(slot)) = roles.get(click.entity)
        && click.button == PointerButton::Primary
        && !dragged.0
        && *screen.get() == Screen::Play
        && let Some(cell) = cell_at(&views, slot, click.pointer_location.position)
    {
        inputs.push(PlayAction::GoTo(cell));
    }
}

#[derive(SystemParam)]
struct BrushInput<'w, 's> {
    screen: Res<'w, State<Screen>>,
    roles: Query<'w, 's, &'static Role>,
    views: Query<'w, 's, &'static View>,
    inputs: ResMut<'w, Inputs>,
}

impl BrushInput<'_, '_> {
    /// The editor's board, if that is what a button other than the middle one is acting on.
    fn view(&self, target: Entity, button: PointerButton) -> Option<&View> {
        let paints = *self.screen.get() == Screen::Edit && button != PointerButton::Middle;
        self.views
            .iter()
            .find(|view| paints && self.roles.get(target) == Ok(&Role::BoardArea(view.slot)))
    }

    fn lift(mut self) {
        if *self.screen.get() == Screen::Edit {
            self.inputs.push(EditAction::Release);
        }
    }
}

fn paint(press: On<Pointer<Press>>, mut brush: BrushInput) {
    let view = brush.view(press.entity, press.button);
    if let Some(cell) = view.and_then(|view| view.cell_at(press.pointer_location.position)) {
        brush
            .inputs
            .push(EditAction::Press { cell, erasing: press.button == PointerButton::Secondary });
    }
}

fn drag_brush(drag: On<Pointer<Drag>>, mut brush: BrushInput) {
    if let Some(cell) = brush
        .view(drag.entity, drag.button)
        .map(|view| view.nearest_cell(drag.pointer_location.position))
    {
        brush.inputs.push(EditAction::Drag(cell));
    }
}

fn scroll(scroll: On<Pointer<Scroll>>, roles: Query<&Role>, mut inputs: ResMut<Inputs>) {
    if let Ok(Role::BoardArea(_)) = roles.get(scroll.entity) {
        let notches = match scroll.unit {
            MouseScrollUnit::Line => scroll.y,
            MouseScrollUnit::Pixel => scroll.y / 60.0,
        };
        inputs.push(ViewAction::ZoomAt(scroll.pointer_location.position, 1.25_f32.powf(notches)));
    }
}

fn cell_at(views: &Query<&View>, slot: usize, point: Vec2) -> Option<Cell> {
    views.iter().find(|view| view.slot == slot)?.cell_at(point)
}

fn find_pointed_cell(
    hovered: Res<HoverMap>,
    roles: Query<&Role>,
    views: Query<&View>,
    window: Single<&Window>,
    mut pointing: ResMut<Pointing>,
) {
    let mut under_mouse = hovered.get(&PointerId::Mouse).into_iter().flat_map(|hits| hits.keys());
    let pointed = under_mouse.find_map(|&entity| match roles.get(entity) {
        Ok(&Role::BoardArea(slot)) => {
            Some(Pointing { cell: cell_at(&views, slot, window.cursor_position()?), slot })
        }
        _ => None,
    });
    *pointing = pointed.unwrap_or_default();
}
