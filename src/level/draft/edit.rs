//! The changes that an editor can make.

use super::area::{Area, Block};
use super::canvas::Canvas;
use super::clip::Clip;
use super::fences::move_fences;
use super::parts::Part;
use super::splice::{Lines, Splice};
use super::symmetry::Symmetry;
use crate::level::{Cell, Fence, GhostEntry, Goal, Intent, Terrain};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(any(test, target_family = "wasm"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Edit {
    /// Paints around the start, exits and ghosts.
    Paint(Area, Terrain),
    /// Leaves bare floor, but for the start and the last exit.
    Erase(Area),
    /// Erases, and takes the needs of its ghosts too.
    Cut(Block),
    /// Puts a fence up, or takes it down. The first makes a `map` a `maze`.
    Fence(Fence, bool),
    Start(Cell),
    Exit(Cell),
    /// Puts a haunt or a stalker on a cell, in place of any that is there.
    Ghost(Cell, GhostEntry),
    /// Sets the route of the patrol with this index in the level, or of a new one.
    Patrol(Option<usize>, Vec<Cell>),
    /// Adds or cuts columns on the right and rows at the bottom.
    Resize(usize, usize),
    Splice(Splice),
    /// Mirrors or turns the whole level.
    Turn(Symmetry),
    /// Mirrors or turns a block, and puts its top left on this cell.
    Move(Block, Symmetry, Cell),
    Drag(Part, Cell),
    Remove(Part),
    /// Gives a haunt or a stalker the options of this one.
    Options(Part, GhostEntry),
    Name(String),
    Author(String),
    Hint(String),
    Clue(String),
    Goal(Goal),
    Jumps(i64),
    Life(Option<i64>),
    // No worker is sent these. Serde numbers variants rightly only if the skipped ones are last.
    #[cfg_attr(any(test, target_family = "wasm"), serde(skip))]
    Intent(Intent),
    /// With its top left on this cell. The board grows to hold it.
    #[cfg_attr(any(test, target_family = "wasm"), serde(skip))]
    Paste(Box<Clip>, Cell),
}

impl Edit {
    /// The cells that must be on the board. A click can be on one that has just been made smaller.
    fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::Paint(Area::Rectangle(a, b), _) | Self::Erase(Area::Rectangle(a, b)) => {
                vec![a, b]
            }
            Self::Start(cell)
            | Self::Exit(cell)
            | Self::Ghost(cell, _)
            | Self::Paste(_, cell)
            | Self::Paint(Area::Region(cell), _)
            | Self::Erase(Area::Region(cell)) => vec![cell],
            Self::Cut(block) | Self::Move(block, ..) => vec![block.last()],
            Self::Fence(fence, _) => fence.cells().into(),
            Self::Drag(part, to) => vec![part.cell, to],
            Self::Remove(part) | Self::Options(part, _) => vec![part.cell],
            _ => Vec::new(),
        }
    }

    /// The result may not be valid.
    pub(super) fn apply(&self, canvas: &mut Canvas) -> Result<(), String> {
        let level = canvas.level;
        if let Some(cell) = self.cells().into_iter().find(|&cell| !level.size().contains(cell)) {
            return Err(format!("{cell} is off the board"));
        }
        let version = canvas.file.least_version();
        let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        match self {
            Self::Paint(area, terrain) => canvas.paint(&area.rectangles(level), *terrain),
            Self::Erase(area) => canvas.erase(&area.rectangles(level))?,
            Self::Cut(block) => canvas.cut(*block)?,
            Self::Fence(fence, true) => canvas.add_fences([*fence]),
            Self::Fence(fence, false) => {
                move_fences(&mut canvas.file, |it| (it != *fence).then_some(it));
            }
            Self::Start(cell) => canvas.move_start(*cell),
            Self::Exit(cell) => canvas.add_exit(*cell),
            Self::Ghost(cell, ghost) => canvas.put_ghost(*cell, ghost),
            Self::Patrol(index, route) => canvas.set_patrol(*index, route),
            Self::Resize(width, height) => {
                canvas.set_count(Lines::Columns, *width)?;
                canvas.set_count(Lines::Rows, *height)?;
            }
            Self::Splice(splice) => canvas.splice(*splice)?,
            Self::Turn(symmetry) => symmetry.apply(&mut canvas.file, &mut canvas.sources),
            Self::Move(block, symmetry, to) => canvas.move_block(*block, *symmetry, *to)?,
            Self::Paste(clip, at) => canvas.paste(clip, *at)?,
            Self::Drag(part, to) => canvas.drag(*part, *to)?,
            Self::Remove(part) => canvas.remove(*part)?,
            Self::Options(part, ghost) => canvas.set_options(*part, ghost)?,
            Self::Name(name) => canvas.file.name = text(name),
            Self::Author(author) => canvas.file.author = text(author),
            Self::Hint(hint) => canvas.file.hint = text(hint),
            Self::Clue(clue) => canvas.file.clue = text(clue),
            Self::Goal(goal) => canvas.file.goal = *goal,
            Self::Jumps(jumps) => canvas.file.jumps = *jumps,
            Self::Life(life) => canvas.file.life = *life,
            Self::Intent(intent) => canvas.file.intent = intent.clone(),
        }
        if canvas.file.least_version() != version {
            canvas.file.version = Some(canvas.file.least_version());
        }
        Ok(())
    }
}
