//! From a [`Level`] back to a [`LevelFile`].

use super::{Cell, FORMAT_VERSION, GhostEntry, Level, LevelFile, Point};

const FLOOR: u8 = b'.';
/// Stands for a haunt that walls stop.
const WALLED_HAUNT: u8 = b'1';

fn point(cell: Cell) -> Point {
    (cell.x.into(), cell.y.into())
}

impl Level {
    /// A file that compiles to an equal level.
    pub(crate) fn to_file(&self) -> LevelFile {
        let board = self.outline.as_deref().map_or_else(|| self.drawn(), LevelFile::clone);
        LevelFile {
            version: Some(FORMAT_VERSION.into()),
            name: Some(self.name.clone()),
            author: self.author.clone(),
            hint: self.hint.clone(),
            goal: self.goal,
            jumps: self.jumps.into(),
            life: self.life.map(i64::from),
            intent: self.intent.clone(),
            ..board
        }
    }

    /// The board as a map. Whatever does not stand alone on floor is listed by its coordinates.
    fn drawn(&self) -> LevelFile {
        let mut glyphs: Vec<u8> = self.tiles.iter().map(|it| it.terrain().glyph() as u8).collect();
        let mut draw = |cell: Cell, glyph: u8| {
            let under = &mut glyphs[self.size.index(cell)];
            let free = *under == FLOOR;
            if free {
                *under = glyph;
            }
            free
        };
        let mut file = LevelFile {
            start: (!draw(self.start, b'@')).then(|| point(self.start)),
            exits: self.exits.iter().filter(|&&at| !draw(at, b'>')).map(|&at| point(at)).collect(),
            ..LevelFile::default()
        };
        for haunt in &self.haunts {
            let through_walls = haunt.through_walls;
            if !draw(haunt.at, if through_walls { b'G' } else { WALLED_HAUNT }) {
                file.ghosts.push(GhostEntry::Haunt { at: Some(point(haunt.at)), through_walls });
            } else if !through_walls && file.legend.is_empty() {
                let entry = GhostEntry::Haunt { at: None, through_walls };
                file.legend.push((WALLED_HAUNT.into(), entry));
            }
        }
        file.ghosts.extend(self.stalkers.iter().map(|stalker| GhostEntry::Stalker {
            at: Some(point(stalker.at)),
            speed: stalker.speed.into(),
            through_walls: stalker.through_walls,
            first: stalker.first,
        }));
        file.ghosts.extend(self.patrols.iter().map(|patrol| GhostEntry::Patrol {
            route: patrol.waypoints().iter().copied().map(point).collect(),
        }));
        let rows = glyphs.chunks(self.size.width.into());
        file.map = Some(rows.map(|row| String::from_utf8_lossy(row).into_owned()).collect());
        file
    }
}
