//! Something that the user can ask for: any feature's event, in a form that keys and buttons can hold.

use std::any::Any;
use std::sync::Arc;

use bevy::prelude::*;

/// An event that can be an [`Action`].
pub(crate) trait ActionEvent:
    for<'a> Event<Trigger<'a>: Default> + Clone + PartialEq
{
}

impl<E: for<'a> Event<Trigger<'a>: Default> + Clone + PartialEq> ActionEvent for E {}

trait AnyEvent: Any + Send + Sync {
    fn trigger(&self, world: &mut World);
    fn equals(&self, other: &Action) -> bool;
}

impl<E: ActionEvent> AnyEvent for E {
    fn trigger(&self, world: &mut World) {
        world.trigger(self.clone());
    }

    fn equals(&self, other: &Action) -> bool {
        other.event() == Some(self)
    }
}

#[derive(Clone)]
pub(crate) struct Action(Arc<dyn AnyEvent>);

impl<E: ActionEvent> From<E> for Action {
    fn from(event: E) -> Self {
        Self(Arc::new(event))
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Action {
    /// The event, if it is of this type.
    pub(super) fn event<E: ActionEvent>(&self) -> Option<&E> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl Command for Action {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.0.trigger(world);
    }
}
