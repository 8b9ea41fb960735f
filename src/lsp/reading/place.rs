//! What stands at an offset, and what belongs there.

use super::schema::{self, LEGEND_GHOST, Shape, Word};
use super::values::{Item, Items, Value};

/// The innermost brackets around an offset that the schema has something to say about.
pub(in crate::lsp) struct Place<'a> {
    /// `None` outside all brackets.
    pub(in crate::lsp) parent: Option<Value<'a>>,
    pub(in crate::lsp) within: Shape,
    /// The item that the offset is on or at the end of, and how many come before it.
    pub(in crate::lsp) item: Option<Item<'a>>,
    pub(in crate::lsp) index: usize,
    pub(in crate::lsp) previous: Option<Item<'a>>,
}

impl<'a> Place<'a> {
    /// `root` is what the file should be.
    pub(in crate::lsp) fn at(text: &'a str, root: &'static Word, offset: usize) -> Self {
        let choice = Shape::Choice(std::slice::from_ref(root));
        let mut place = Self::among(None, Items::of_file(text), choice, offset);
        while let Some(value) = place.value()
            && value.inside().is_some_and(|inside| (inside.start..=inside.end).contains(&offset))
            && let Some(within) = place.shape_inside(value)
        {
            place = Self::among(Some(value), value.items(), within, offset);
        }
        place
    }

    fn among(parent: Option<Value<'a>>, items: Items<'a>, within: Shape, offset: usize) -> Self {
        let mut place = Self { parent, within, item: None, index: 0, previous: None };
        for item in items.take_while(|item| item.start <= offset) {
            place.pass_item();
            place.item = Some(item);
        }
        let is_over = |item: Item| match item.comma {
            Some(comma) if comma.start < offset => true,
            _ => item.end < offset && item.value.is_some(),
        };
        if place.item.is_some_and(is_over) {
            place.pass_item();
        }
        place
    }

    fn pass_item(&mut self) {
        if let Some(item) = self.item.take() {
            self.previous = Some(item);
            self.index += 1;
        }
    }

    pub(in crate::lsp) fn value(&self) -> Option<Value<'a>> {
        self.item?.value
    }

    /// The field that the item is.
    pub(in crate::lsp) fn field(&self) -> Option<&'static Word> {
        let Shape::Record(fields) = self.within else { return None };
        schema::find(fields, self.item?.key?.text)
    }

    /// What the item's value should be.
    pub(in crate::lsp) fn shape(&self) -> Option<Shape> {
        match self.within {
            Shape::Record(_) => self.field()?.holds,
            Shape::List(inner) | Shape::Tuple(inner) => Some(*inner),
            Shape::Legend => self.item?.key.map(|_| LEGEND_GHOST),
            root => Some(root),
        }
    }

    /// The one of a choice that the item's value names.
    pub(in crate::lsp) fn choice(&self) -> Option<&'static Word> {
        let Shape::Choice(words) = self.shape()? else { return None };
        schema::find(words, self.value()?.name()?)
    }

    fn shape_inside(&self, value: Value) -> Option<Shape> {
        let shape = match self.shape()? {
            // A file may leave out the name before its bracket.
            Shape::Choice([root]) if self.parent.is_none() => root.holds?,
            Shape::Choice(_) => self.choice()?.holds?,
            shape => shape,
        };
        let bracket = match shape {
            Shape::Record(_) | Shape::Tuple(_) => "(",
            Shape::List(_) => "[",
            Shape::Legend => "{",
            _ => return None,
        };
        value.opens_with(bracket).then_some(shape)
    }
}
