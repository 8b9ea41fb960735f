//! The Drag tool: one ghost, corner or other thing at a time, to move, change or remove.

use super::Editor;
use super::tools::ToolAction;
use crate::level::draft::{Edit, Part, PartKind, Snapshot};
use crate::level::{Cell, GhostEntry, MAX_STALKER_SPEED};

pub(super) struct Chosen {
    pub(super) part: Part,
    /// While it is being dragged: what it was, and the draft, when it was picked up.
    held: Option<(Part, Snapshot)>,
}

impl Chosen {
    fn new(part: Part) -> Self {
        Self { part, held: None }
    }

    pub(super) fn is_held(&self) -> bool {
        self.held.is_some()
    }
}

impl Editor {
    pub(super) fn use_drag(&mut self, action: ToolAction, cursor: Cell) {
        let chosen = self.tools.chosen.as_ref();
        let (part, is_held) = (chosen.map(|it| it.part), chosen.is_some_and(Chosen::is_held));
        match action {
            ToolAction::Press { cell, erasing: true } => {
                let parts = self.draft.parts_at(cell);
                self.remove_part(parts.first().copied());
            }
            ToolAction::Press { cell, .. } => self.pick_up(cell),
            ToolAction::Drag(cell) => self.carry_to(cell),
            ToolAction::Release => self.put_down(),
            ToolAction::Stamp if is_held => self.put_down(),
            ToolAction::Stamp => {
                self.tools.cursor = Some(cursor);
                self.pick_up(cursor);
            }
            ToolAction::Cursor(direction) => {
                let size = self.draft.level().size();
                let cell = size.offset(cursor, direction.delta()).unwrap_or(cursor);
                self.tools.cursor = Some(cell);
                if is_held {
                    self.carry_to(cell);
                } else {
                    self.tools.chosen = self.draft.parts_at(cell).first().copied().map(Chosen::new);
                }
            }
            ToolAction::Choose(part) => self.tools.chosen = Some(Chosen::new(part)),
            ToolAction::NextPart => {
                let parts = self.draft.parts_at(part.map_or(cursor, |part| part.cell));
                let later = parts.iter().skip_while(|&&it| Some(it) != part).skip(1);
                self.tools.chosen = later.chain(&parts).next().copied().map(Chosen::new);
            }
            ToolAction::EraseAtCursor => self.remove_part(part),
            option => self.change_chosen(part, option),
        }
    }

    /// Of several things on a cell, it takes the one that is chosen.
    fn pick_up(&mut self, cell: Cell) {
        let parts = self.draft.parts_at(cell);
        let chosen = self.tools.chosen.take().map(|it| it.part).filter(|it| parts.contains(it));
        let hold = |part| Chosen { part, held: Some((part, self.draft.snapshot())) };
        self.tools.chosen = chosen.or(parts.first().copied()).map(hold);
        self.message = None;
    }

    /// Where it may not go, it stays at the last cell where it could.
    fn carry_to(&mut self, cell: Cell) {
        let held = self.tools.chosen.as_ref().and_then(|chosen| chosen.held.clone());
        let Some((part, base)) = held else { return };
        if cell == part.cell {
            self.put_back();
            self.tools.chosen = Some(Chosen { part, held: Some((part, base)) });
        } else if self.try_edit_over(&base, &Edit::Drag(part, cell)) {
            let now = part.found_again(cell, base.file(), self.draft.file());
            self.tools.chosen = Some(Chosen { part: now, held: Some((part, base)) });
        }
    }

    fn put_down(&mut self) {
        if let Some(chosen) = &mut self.tools.chosen {
            chosen.held = None;
        }
    }

    /// Ends a drag as if it had not been.
    pub(super) fn put_back(&mut self) {
        if let Some((_, base)) = self.tools.chosen.as_mut().and_then(|chosen| chosen.held.take()) {
            self.message = None;
            // It was valid a moment ago.
            self.draft.replace(base.revision().clone()).ok();
        }
    }

    fn remove_part(&mut self, part: Option<Part>) {
        self.put_down();
        if part.is_some_and(|part| self.try_edit(&Edit::Remove(part))) {
            self.tools.chosen = None;
        }
    }

    fn change_chosen(&mut self, part: Option<Part>, option: ToolAction) {
        use GhostEntry::{Haunt, Stalker};
        let before = self.draft.file().clone();
        let Some((part, mut ghost)) = part.and_then(|it| Some((it, it.ghost(&before)?))) else {
            return;
        };
        match (option, &mut ghost) {
            (
                ToolAction::ToggleWalls,
                Haunt { through_walls, .. } | Stalker { through_walls, .. },
            ) => {
                *through_walls ^= true;
            }
            (ToolAction::NextSpeed, Stalker { speed, .. }) => {
                *speed = *speed % i64::from(MAX_STALKER_SPEED) + 1;
            }
            (ToolAction::ToggleAxis, Stalker { first, .. }) => *first = first.other(),
            _ => return,
        }
        self.edit(&Edit::Options(part, ghost));
        self.tools.chosen =
            Some(Chosen::new(part.found_again(part.cell, &before, self.draft.file())));
    }

    pub(super) fn part_name(&self, part: Part) -> String {
        match (part.kind, part.ghost(self.draft.file())) {
            (PartKind::Start, _) => "start".to_owned(),
            (PartKind::Exit, _) => "exit".to_owned(),
            (PartKind::Corner(_), _) => "a patrol's corner".to_owned(),
            (PartKind::Leg(..), _) => "a patrol's route".to_owned(),
            (PartKind::Ground(terrain), _) => terrain.name().to_owned(),
            (_, Some(GhostEntry::Stalker { speed, .. })) => format!("stalker, speed {speed}"),
            (_, Some(GhostEntry::Patrol { .. })) => "the whole patrol".to_owned(),
            (_, Some(GhostEntry::Haunt { .. }) | None) => "haunt".to_owned(),
        }
    }
}
