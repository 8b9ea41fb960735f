//! One moment of a level, described once for the window and for pictures: all but the ground.

mod badges;
mod cast;
mod crowding;
mod effects;
mod props;

pub(crate) use cast::Cast;
#[cfg(feature = "game")]
pub(crate) use props::fence_mark;
#[cfg(not(target_family = "wasm"))]
pub(super) use props::mist_puff;

use super::{Mark, Moment, Spot, Tag};
use crate::level::{Cell, Level};

/// With more of a kind than this, props are not lit, enlarged or drawn from afar.
pub(super) const MOST_PROMINENT: usize = 16;

/// Something that lasts from one moment to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PieceId {
    Player,
    /// By its number in [`Level::ghosts`].
    Ghost(usize),
    /// What stands on a cell's terrain: a key or a door.
    Prop(Cell),
    Exit(Cell),
    #[cfg(feature = "game")]
    Mist(Cell),
}

/// How the board is being looked at.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    pub(crate) cell_pixels: f32,
    /// The side of a character or an exit, in cells. It is over 1 where cells are too small.
    pub(crate) figure: f32,
    /// Whether each cell has a tile.
    pub(crate) is_close: bool,
    /// The top left and bottom right of what is seen.
    pub(crate) visible: (Spot, Spot),
    pub(crate) tags_exits: bool,
    /// Seconds that drive idle motion. A picture has none, as it would bloat a GIF.
    pub(crate) idle: Option<f32>,
}

impl Viewport {
    /// From -1 to 1 and back, or 0 in a picture.
    fn wave(&self, pace: f32, phase: f32) -> f32 {
        self.idle.map_or(0.0, |seconds| (seconds * pace + phase).sin())
    }
}

pub(crate) struct Scene<'a> {
    level: &'a Level,
    moment: &'a Moment,
    view: Viewport,
    pub(crate) pieces: Vec<(PieceId, Mark)>,
    /// Light, lines and sparks.
    pub(crate) overlays: Vec<Mark>,
    pub(crate) tags: Vec<Tag>,
}

impl<'a> Scene<'a> {
    /// An empty one. The caller adds the cells that it can see, and the cast.
    pub(crate) fn new(level: &'a Level, moment: &'a Moment, view: Viewport) -> Self {
        Self { level, moment, view, pieces: Vec::new(), overlays: Vec::new(), tags: Vec::new() }
    }

    fn add_piece(&mut self, id: PieceId, mark: Mark) {
        if mark.opacity > 0.0 {
            self.pieces.push((id, mark));
        }
    }

    fn add(&mut self, mark: Mark) {
        if mark.opacity > 0.0 {
            self.overlays.push(mark);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::colours;
    use crate::rules::{Playthrough, parse_moves};

    const VIEW: Viewport = Viewport {
        cell_pixels: 60.0,
        figure: 1.0,
        is_close: true,
        visible: ((0.0, 0.0), (300.0, 300.0)),
        tags_exits: true,
        idle: None,
    };

    fn pieces(fields: &str, moves: &str, view: Viewport) -> Vec<(PieceId, Mark)> {
        let level = Level::from_ron(&format!("Level({fields})")).unwrap();
        let game = Playthrough::new(&level).extended(&level, &parse_moves(moves).unwrap());
        let moment = Moment::at(&game, game.turns() as f64, 0.0);
        let mut scene = Scene::new(&level, &moment, view);
        level.size().cells().for_each(|cell| scene.add_props(cell));
        scene.add_cast(&mut Cast::new(&level));
        scene.pieces
    }

    #[test]
    fn a_key_and_its_door_go_when_it_is_taken_and_danger_tints_the_player() {
        let ids = |moves| {
            let pieces = pieces(r#"map: ["@aA^>"]"#, moves, VIEW);
            pieces.into_iter().map(|(id, _)| id).collect::<Vec<_>>()
        };
        let [key, door] = [1, 2].map(|x| PieceId::Prop(Cell::new(x, 0)));
        let exit = PieceId::Exit(Cell::new(4, 0));
        assert_eq!(ids("W"), [key, door, exit, PieceId::Player]);
        assert_eq!(ids("R"), [exit, PieceId::Player]);
        assert_eq!(pieces(r#"map: ["@^>"]"#, "R", VIEW)[1].1.tint, colours::THORN);
    }

    #[test]
    fn pieces_on_one_cell_are_drawn_apart() {
        let fields =
            r#"map: ["@.a"], exits: [(2, 0)], ghosts: [Haunt(at: (2, 0)), Stalker(at: (2, 0))]"#;
        let pieces = pieces(fields, "", VIEW);
        assert_eq!(pieces.len(), 5);
        for (index, (id, a)) in pieces.iter().enumerate() {
            for (other, b) in &pieces[..index] {
                assert!((a.at.0 - b.at.0).hypot(a.at.1 - b.at.1) > 0.3, "{id:?} hides {other:?}");
            }
        }
    }

    #[test]
    fn of_a_crowd_only_the_nearest_are_drawn_and_none_from_afar() {
        let crowd = format!(r#"map: ["@>..{}"]"#, "G".repeat(290));
        let ghosts = |view| {
            let pieces = pieces(&crowd, "", view).into_iter();
            pieces.filter_map(|(id, mark)| {
                matches!(id, PieceId::Ghost(_)).then_some(mark.at.0 as u16)
            })
        };
        assert_eq!((ghosts(VIEW).count(), ghosts(VIEW).max()), (200, Some(203)));
        assert_eq!(ghosts(Viewport { is_close: false, ..VIEW }).count(), 0);
    }
}
