//! Fingers: taps, swipes, drags and pinches.
//!
//! They do without the engine's picking, which misses a tap that begins and ends within one frame.

use bevy::ecs::system::SystemParam;
use bevy::input::touch::TouchPhase;
use bevy::picking::input::PointerInputSettings;
use bevy::prelude::*;
use bevy::ui::{CalculatedClip, UiStack};

use super::pointer::seek;
use super::{Action, Inputs};
use crate::game::Screen;
use crate::game::board::{View, ViewAction};
use crate::game::editor::EditAction;
use crate::game::play::PlayAction;
use crate::game::theme::{Clickable, Role, scroll_by};
use crate::rules::Move;

/// A finger that strays fewer pixels than this is tapping.
const TAP_SLACK: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(PointerInputSettings { is_touch_enabled: false, is_mouse_enabled: true });
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Tapping,
    Dragging,
    /// It has swiped or pinched, and one finger does no more until all are lifted.
    Spent,
}

/// From the first finger down to the last one up.
#[derive(Default)]
pub(super) struct Gesture {
    fingers: Vec<(u64, Vec2)>,
    start: Vec2,
    /// The control that it began on.
    control: Option<Action>,
    /// The board, timeline or scrolling panel that it began in.
    region: Option<(Entity, Role)>,
    stage: Stage,
}

#[derive(SystemParam)]
pub(super) struct Surface<'w, 's> {
    stack: Res<'w, UiStack>,
    nodes: Query<
        'w,
        's,
        (&'static ComputedNode, &'static UiGlobalTransform, Option<&'static CalculatedClip>),
        Without<Pickable>,
    >,
    parents: Query<'w, 's, &'static ChildOf>,
    controls: Query<'w, 's, &'static Clickable>,
    roles: Query<'w, 's, &'static Role>,
    scrolls: Query<'w, 's, &'static mut ScrollPosition>,
    views: Query<'w, 's, &'static View>,
    window: Single<'w, 's, &'static Window>,
    screen: Res<'w, State<Screen>>,
    inputs: ResMut<'w, Inputs>,
}

pub(super) fn read_touches(
    mut touches: MessageReader<TouchInput>,
    mut gesture: Local<Gesture>,
    mut surface: Surface,
) {
    for touch in touches.read() {
        let finger = gesture.fingers.iter().position(|&(id, _)| id == touch.id);
        match (touch.phase, finger) {
            (TouchPhase::Started, None) => {
                if gesture.fingers.is_empty() {
                    *gesture = surface.begin(touch.position);
                } else {
                    surface.spend(&mut gesture);
                }
                gesture.fingers.push((touch.id, touch.position));
            }
            (TouchPhase::Moved, Some(finger)) => {
                let from = std::mem::replace(&mut gesture.fingers[finger].1, touch.position);
                match gesture.fingers[..] {
                    [_] => surface.drag(&mut gesture, from, touch.position),
                    [_, _] => {
                        surface.pinch(
                            &gesture,
                            gesture.fingers[1 - finger].1,
                            from,
                            touch.position,
                        );
                    }
                    _ => {}
                }
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(finger)) => {
                if gesture.stage == Stage::Tapping && touch.phase == TouchPhase::Ended {
                    surface.tap(&gesture);
                }
                surface.spend(&mut gesture);
                gesture.fingers.remove(finger);
            }
            _ => {}
        }
    }
}

impl Surface<'_, '_> {
    fn begin(&self, start: Vec2) -> Gesture {
        let point = start * self.window.scale_factor();
        let top = self.stack.uinodes.iter().rev().copied().find(|&entity| {
            self.nodes.get(entity).is_ok_and(|(node, transform, clip)| {
                node.contains_point(*transform, point)
                    && clip.is_none_or(|clip| clip.clip.contains(point))
            })
        });
        let under = || {
            top.into_iter()
                .flat_map(|top| std::iter::once(top).chain(self.parents.iter_ancestors(top)))
        };
        let control = under().find_map(|entity| Some(self.controls.get(entity).ok()?.action));
        let region = under()
            .filter_map(|entity| Some((entity, *self.roles.get(entity).ok()?)))
            .find(|&(_, role)| role != Role::Selected);
        Gesture { start, control, region, ..default() }
    }

    fn board(&self, gesture: &Gesture) -> Option<&View> {
        let (_, role) = gesture.region?;
        self.views.iter().find(|view| role == Role::BoardArea(view.slot))
    }

    fn tap(&mut self, gesture: &Gesture) {
        let cell = self.board(gesture).and_then(|view| view.cell_at(gesture.start));
        match (gesture.control, cell, self.screen.get()) {
            (Some(action), ..) => self.inputs.push(action),
            (_, Some(cell), Screen::Play) => self.inputs.push(PlayAction::GoTo(cell)),
            (_, Some(cell), Screen::Edit) => {
                self.inputs.push(EditAction::Press { cell, erasing: false });
                self.inputs.push(EditAction::Release);
            }
            _ => self.slide(gesture, gesture.start, gesture.start),
        }
    }

    fn drag(&mut self, gesture: &mut Gesture, from: Vec2, to: Vec2) {
        let begins = gesture.stage == Stage::Tapping;
        if gesture.stage == Stage::Spent || (begins && to.distance(gesture.start) < TAP_SLACK) {
            return;
        }
        gesture.stage = Stage::Dragging;
        let Some(view) = self.board(gesture) else { return self.slide(gesture, from, to) };
        let (first, nearest) = (view.cell_at(gesture.start), view.nearest_cell(to));
        match self.screen.get() {
            Screen::Play => {
                self.inputs.push(PlayAction::Direction(direction(to - gesture.start)));
                gesture.stage = Stage::Spent;
            }
            Screen::Edit => {
                if let Some(cell) = first.filter(|_| begins) {
                    self.inputs.push(EditAction::Press { cell, erasing: false });
                }
                self.inputs.push(EditAction::Drag(nearest));
            }
            _ => self.inputs.push(ViewAction::Pan(to - from)),
        }
    }

    /// Seeks along a timeline, or scrolls a panel.
    fn slide(&mut self, gesture: &Gesture, from: Vec2, to: Vec2) {
        let Some((entity, role)) = gesture.region else { return };
        let Ok((node, transform, _)) = self.nodes.get(entity) else { return };
        if role == Role::Timeline {
            self.inputs.push(seek(node, transform, &self.window, to));
        } else if let Some(mut position) =
            self.scrolls.get_mut(entity).ok().filter(|_| role.scrolls())
        {
            let moved = (from.y - to.y) * self.window.scale_factor() * node.inverse_scale_factor;
            scroll_by(node, &mut position, moved);
        }
    }

    /// One finger has moved, and the other is `still`.
    fn pinch(&mut self, gesture: &Gesture, still: Vec2, from: Vec2, to: Vec2) {
        if self.board(gesture).is_some() {
            let span = |finger: Vec2| finger.distance(still).max(1.0);
            self.inputs.push(ViewAction::Pan((to - from) / 2.0));
            self.inputs.push(ViewAction::ZoomAt(to.midpoint(still), span(to) / span(from)));
        }
    }

    fn spend(&mut self, gesture: &mut Gesture) {
        if gesture.stage == Stage::Dragging && *self.screen.get() == Screen::Edit {
            self.inputs.push(EditAction::Release);
        }
        gesture.stage = Stage::Spent;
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
