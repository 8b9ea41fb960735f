//! Fingers: taps, drags and pinches, sent to the node that they began on.
//!
//! They do without the engine's picking, which misses a tap that begins and ends within one frame.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::ui::{CalculatedClip, UiStack};

/// A finger that strays fewer pixels than this is tapping.
const TAP_SLACK: f32 = 16.0;

/// Points are in logical pixels from the window's top left.
#[derive(Clone, Copy)]
pub(crate) enum Gesture {
    Tap(Vec2),
    Drag {
        start: Vec2,
        from: Vec2,
        to: Vec2,
        is_first: bool,
    },
    /// A drag is over.
    Lift,
    /// One finger has moved, and the other is `still`.
    Pinch {
        still: Vec2,
        from: Vec2,
        to: Vec2,
    },
}

/// It rises through the node's ancestors until one takes it.
#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
pub(crate) struct Touched {
    pub(crate) entity: Entity,
    pub(crate) gesture: Gesture,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Tapping,
    Dragging,
    /// A second finger has come down, and one alone does no more until all are lifted.
    Spent,
}

/// From the first finger down to the last one up.
#[derive(Default)]
pub(super) struct Contact {
    fingers: Vec<(u64, Vec2)>,
    start: Vec2,
    /// The node that it began on, and then its ancestors in case that goes.
    nodes: Vec<Entity>,
    stage: Stage,
}

impl Contact {
    fn follow(&mut self, touch: &TouchInput) -> Option<Gesture> {
        let finger = self.fingers.iter().position(|&(id, _)| id == touch.id);
        match (touch.phase, finger) {
            (TouchPhase::Started, None) => {
                self.fingers.push((touch.id, touch.position));
                if self.fingers.len() > 1 { self.spend() } else { None }
            }
            (TouchPhase::Moved, Some(finger)) => {
                let (start, to) = (self.start, touch.position);
                let from = std::mem::replace(&mut self.fingers[finger].1, to);
                let is_first = self.stage == Stage::Tapping;
                match self.fingers.len() {
                    2 => Some(Gesture::Pinch { still: self.fingers[1 - finger].1, from, to }),
                    _ if self.stage == Stage::Spent
                        || (is_first && to.distance(start) < TAP_SLACK) =>
                    {
                        None
                    }
                    _ => {
                        self.stage = Stage::Dragging;
                        Some(Gesture::Drag { start, from, to, is_first })
                    }
                }
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(finger)) => {
                self.fingers.remove(finger);
                let is_tap = self.stage == Stage::Tapping && touch.phase == TouchPhase::Ended;
                self.spend().or(is_tap.then_some(Gesture::Tap(self.start)))
            }
            _ => None,
        }
    }

    fn spend(&mut self) -> Option<Gesture> {
        (std::mem::replace(&mut self.stage, Stage::Spent) == Stage::Dragging)
            .then_some(Gesture::Lift)
    }
}

pub(super) fn read_touches(
    mut commands: Commands,
    mut touches: MessageReader<TouchInput>,
    mut contact: Local<Contact>,
    stack: Res<UiStack>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>), Without<Pickable>>,
    parents: Query<&ChildOf>,
    window: Single<&Window>,
) {
    for touch in touches.read() {
        if touch.phase == TouchPhase::Started && contact.fingers.is_empty() {
            let point = touch.position * window.scale_factor();
            let top = stack.uinodes.iter().rev().copied().find(|&entity| {
                nodes.get(entity).is_ok_and(|(node, transform, clip)| {
                    node.contains_point(*transform, point)
                        && clip.is_none_or(|clip| clip.clip.contains(point))
                })
            });
            let under = top
                .into_iter()
                .flat_map(|top| std::iter::once(top).chain(parents.iter_ancestors(top)));
            *contact = Contact { start: touch.position, nodes: under.collect(), ..default() };
        }
        if let Some(gesture) = contact.follow(touch)
            && let Some(&entity) = contact.nodes.iter().find(|&&entity| nodes.contains(entity))
        {
            commands.trigger(Touched { entity, gesture });
        }
    }
}
