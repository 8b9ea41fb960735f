//! The changes that an editor can make, each written the way that the file already writes such things.

use super::area::{Area, covers, ordered, overlap, point, without};
use crate::level::{
    Cell, GhostEntry, Goal, Level, LevelFile, MAX_SIDE, Point, Rectangle, Size, Terrain,
};

/// An area in more pieces than this would shred a file's rectangles, so they become part of its map.
const MOST_PIECES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Paints around the start, exits and ghosts.
    Paint(Area, Terrain),
    /// Leaves bare floor, but for the start and the last exit.
    Erase(Area),
    Start(Cell),
    Exit(Cell),
    /// Puts a haunt or a stalker on a cell, in place of any that is there.
    Ghost(Cell, GhostEntry),
    /// Sets the route of the patrol with this index in the level, or of a new one.
    Patrol(Option<usize>, Vec<Cell>),
    /// Adds or cuts columns on the right and rows at the bottom.
    Resize(usize, usize),
    Name(String),
    Author(String),
    Hint(String),
    Goal(Goal),
    Jumps(i64),
    Life(Option<i64>),
}

fn place(ghost: &GhostEntry) -> Option<Point> {
    match ghost {
        GhostEntry::Haunt { at, .. } | GhostEntry::Stalker { at, .. } => *at,
        GhostEntry::Patrol { route } => route.first().copied(),
    }
}

fn is_patrol(ghost: &GhostEntry) -> bool {
    matches!(ghost, GhostEntry::Patrol { .. })
}

/// A click can be on a board that has just been made smaller.
fn on_board(level: &Level, cell: Cell) -> Result<(), String> {
    if level.size().contains(cell) { Ok(()) } else { Err(format!("{cell} is off the board")) }
}

impl Edit {
    /// `level` is what `file` compiles to. The result may not be valid.
    pub(super) fn applied(&self, file: &LevelFile, level: &Level) -> Result<LevelFile, String> {
        if let Self::Paint(Area::Rectangle(a, b), _) | Self::Erase(Area::Rectangle(a, b)) = self {
            on_board(level, *a).and(on_board(level, *b))?;
        }
        if let Self::Start(cell)
        | Self::Exit(cell)
        | Self::Ghost(cell, _)
        | Self::Paint(Area::Region(cell), _)
        | Self::Erase(Area::Region(cell)) = self
        {
            on_board(level, *cell)?;
        }
        let mut canvas = Canvas { file: file.clone(), level };
        let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        match self {
            Self::Paint(area, terrain) => canvas.paint(&area.rectangles(level), *terrain),
            Self::Erase(area) => canvas.erase(&area.rectangles(level))?,
            Self::Start(cell) => canvas.move_start(*cell),
            Self::Exit(cell) => canvas.add_exit(*cell),
            Self::Ghost(cell, ghost) => canvas.put_ghost(*cell, ghost),
            Self::Patrol(index, route) => canvas.set_patrol(*index, route),
            Self::Resize(width, height) => canvas.resize(*width, *height)?,
            Self::Name(name) => canvas.file.name = text(name),
            Self::Author(author) => canvas.file.author = text(author),
            Self::Hint(hint) => canvas.file.hint = text(hint),
            Self::Goal(goal) => canvas.file.goal = *goal,
            Self::Jumps(jumps) => canvas.file.jumps = *jumps,
            Self::Life(life) => canvas.file.life = *life,
        }
        Ok(canvas.file)
    }
}

/// A file in the middle of an edit, beside the level that it was. Its rows are ASCII and trimmed.
struct Canvas<'a> {
    file: LevelFile,
    level: &'a Level,
}

impl Canvas<'_> {
    fn glyph(&self, cell: Cell) -> Option<char> {
        let rows = self.file.map.as_ref()?;
        Some(rows[usize::from(cell.y)].as_bytes()[usize::from(cell.x)].into())
    }

    /// Does nothing to a file with no map.
    fn rewrite_glyphs(
        &mut self,
        (min, max): Rectangle,
        mut change: impl FnMut(char, Point) -> char,
    ) {
        let rows = self.file.map.iter_mut().flatten().zip(0..).skip(min.1 as usize);
        for (row, y) in rows.take_while(|&(_, y)| y <= max.1) {
            let columns = min.0 as usize..=max.0 as usize;
            let glyphs = row[columns.clone()].chars().zip(min.0..);
            let changed: String = glyphs.map(|(glyph, x)| change(glyph, (x, y))).collect();
            row.replace_range(columns, &changed);
        }
    }

    fn set_glyph(&mut self, cell: Cell, glyph: char) {
        self.rewrite_glyphs((point(cell), point(cell)), |_, _| glyph);
    }

    fn ensure_map(&mut self) {
        if self.file.size.take().is_some() {
            let Size { width, height } = self.level.size();
            self.file.map = Some(vec![".".repeat(width.into()); height.into()]);
        }
    }

    /// Moves the rectangles into the map. Any under a start, exit or ghost stay, cut to that cell.
    fn flatten(&mut self) {
        self.ensure_map();
        let level = self.level;
        let (mut danger, mut death) = (Vec::new(), Vec::new());
        let last = (i64::from(level.size().width) - 1, i64::from(level.size().height) - 1);
        self.rewrite_glyphs(((0, 0), last), |glyph, at| {
            let terrain = level.terrain(Cell::new(at.0 as u16, at.1 as u16));
            match terrain {
                _ if is_terrain(glyph) => return terrain.glyph(),
                Terrain::Danger => danger.push((at, at)),
                Terrain::Death => death.push((at, at)),
                _ => {}
            }
            glyph
        });
        (self.file.danger, self.file.death) = (danger, death);
    }

    fn paint(&mut self, pieces: &[Rectangle], terrain: Terrain) {
        let cells = |&((x0, y0), (x1, y1)): &Rectangle| {
            (y0..=y1).flat_map(move |y| (x0..=x1).map(move |x| Cell::new(x as u16, y as u16)))
        };
        if pieces.iter().flat_map(cells).all(|cell| self.level.terrain(cell) == terrain) {
            return;
        }
        if pieces.len() > MOST_PIECES {
            self.flatten();
        } else if !matches!(terrain, Terrain::Floor | Terrain::Danger | Terrain::Death) {
            self.ensure_map();
        }
        let listed = self.file.ghosts.iter().filter(|ghost| !is_patrol(ghost)).filter_map(place);
        let spared: std::collections::HashSet<Point> =
            listed.chain(self.file.start).chain(self.file.exits.iter().copied()).collect();
        for &piece in pieces {
            self.file.danger = without(&self.file.danger, piece);
            self.file.death = without(&self.file.death, piece);
            match (&self.file.map, terrain) {
                (None, Terrain::Danger) => self.file.danger.push(piece),
                (None, Terrain::Death) => self.file.death.push(piece),
                _ => self.rewrite_glyphs(piece, |glyph, at| {
                    let bare =
                        is_terrain(glyph) && (terrain == Terrain::Floor || !spared.contains(&at));
                    if bare { terrain.glyph() } else { glyph }
                }),
            }
        }
    }

    fn clear_ground(&mut self, cell: Cell) {
        self.paint(&[(point(cell), point(cell))], Terrain::Floor);
    }

    /// Clears what would keep the player off a cell.
    fn make_walkable(&mut self, cell: Cell) {
        if !self.level.terrain(cell).admits_player(|_| false) {
            self.clear_ground(cell);
        }
    }

    fn remove_ghosts(&mut self, piece: Rectangle) {
        self.file.ghosts.retain(|ghost| !place(ghost).is_some_and(|at| covers(piece, at)));
        self.rewrite_glyphs(piece, |glyph, _| if is_ghost(glyph) { '.' } else { glyph });
    }

    fn erase(&mut self, pieces: &[Rectangle]) -> Result<(), String> {
        let before = self.file.clone();
        let erased = |&exit: &Cell| pieces.iter().any(|&piece| covers(piece, point(exit)));
        let last_exit = self.level.exits().iter().all(erased).then(|| point(self.level.exits()[0]));
        self.paint(pieces, Terrain::Floor);
        for &piece in pieces {
            self.remove_ghosts(piece);
            self.file.exits.retain(|&at| Some(at) == last_exit || !covers(piece, at));
            self.rewrite_glyphs(piece, |glyph, at| {
                if glyph == '>' && Some(at) != last_exit { '.' } else { glyph }
            });
        }
        if last_exit.is_some() && self.file == before {
            return Err("a level needs an exit: place another before erasing this one".to_owned());
        }
        Ok(())
    }

    fn move_start(&mut self, cell: Cell) {
        if cell == self.level.start() {
            return;
        }
        self.make_walkable(cell);
        self.remove_ghosts((point(cell), point(cell)));
        if self.file.start.is_none() {
            self.set_glyph(self.level.start(), '.');
        }
        if self.file.start.is_none() && self.glyph(cell) == Some('.') {
            self.set_glyph(cell, '@');
        } else {
            self.file.start = Some(point(cell));
        }
    }

    fn add_exit(&mut self, cell: Cell) {
        self.make_walkable(cell);
        match self.glyph(cell) {
            _ if self.level.is_exit(cell) => {}
            Some('.') => self.set_glyph(cell, '>'),
            _ => self.file.exits.push(point(cell)),
        }
    }

    fn put_ghost(&mut self, cell: Cell, ghost: &GhostEntry) {
        let mut listed = ghost.clone();
        let (GhostEntry::Haunt { at, through_walls }
        | GhostEntry::Stalker { at, through_walls, .. }) = &mut listed
        else {
            return;
        };
        *at = Some(point(cell));
        if !self.level.terrain(cell).admits_ghost(*through_walls) {
            self.clear_ground(cell);
        }
        if self.glyph(cell).is_some_and(is_ghost) {
            self.set_glyph(cell, '.');
        }
        let default_haunt = ('G', GhostEntry::Haunt { at: None, through_walls: true });
        let glyph = self
            .file
            .legend
            .iter()
            .chain([&default_haunt])
            .find(|(_, entry)| entry == ghost)
            .map(|entry| entry.0);
        let here = |other: &GhostEntry| !is_patrol(other) && place(other) == Some(point(cell));
        match (self.file.ghosts.iter().position(here), glyph) {
            (Some(index), _) => self.file.ghosts[index] = listed,
            (None, Some(glyph)) if self.glyph(cell) == Some('.') => self.set_glyph(cell, glyph),
            (None, _) => self.file.ghosts.push(listed),
        }
    }

    fn set_patrol(&mut self, index: Option<usize>, route: &[Cell]) {
        let patrol = GhostEntry::Patrol { route: route.iter().copied().map(point).collect() };
        let mut patrols = self.file.ghosts.iter_mut().filter(|ghost| is_patrol(ghost));
        match index.and_then(|index| patrols.nth(index)) {
            Some(old) => *old = patrol,
            None => self.file.ghosts.push(patrol),
        }
    }

    fn resize(&mut self, width: usize, height: usize) -> Result<(), String> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("the limit is 1 to {MAX_SIDE} cells a side"));
        }
        let board = ((0, 0), (width as i64 - 1, height as i64 - 1));
        let stays = |cell: &Cell| covers(board, point(*cell));
        if !stays(&self.level.start()) {
            return Err("that would cut off the start: move it first".to_owned());
        }
        if !self.level.exits().iter().any(stays) {
            return Err("that would cut off the last exit: place another first".to_owned());
        }
        let file = &mut self.file;
        file.size = file.size.map(|_| (width as i64, height as i64));
        if let Some(rows) = &mut file.map {
            rows.resize(height, String::new());
            for row in rows {
                *row = row.chars().chain(std::iter::repeat('.')).take(width).collect();
            }
        }
        for rectangles in [&mut file.danger, &mut file.death] {
            let clipped = |&whole: &Rectangle| {
                overlap(whole, board).map(|part| if part == ordered(whole) { whole } else { part })
            };
            *rectangles = rectangles.iter().filter_map(clipped).collect();
        }
        file.exits.retain(|&at| covers(board, at));
        file.ghosts.retain(|ghost| place(ghost).is_some_and(|at| covers(board, at)));
        for ghost in &mut file.ghosts {
            if let GhostEntry::Patrol { route } = ghost {
                for (x, y) in route {
                    (*x, *y) = (board.1.0.min(*x), board.1.1.min(*y));
                }
            }
        }
        Ok(())
    }
}

fn is_ghost(glyph: char) -> bool {
    matches!(glyph, 'G' | '1'..='9')
}

fn is_terrain(glyph: char) -> bool {
    !is_ghost(glyph) && !matches!(glyph, '@' | '>')
}
