//! The player and the ghosts.

use rustc_hash::FxHashSet;

use super::crowding::{Stance, stances};
use super::{PieceId, Scene, Viewport};
use crate::level::{AnyGhost, Cell, Level};
use crate::picture::haunts::HauntTracker;
use crate::picture::pose::Pose;
use crate::picture::{Art, Depth, GhostLook, Mark, Moment, centre, colours};
use crate::rules::{Outcome, State};

/// In a larger crowd, only this many of the nearest are drawn, and none from afar: the mist shows the rest.
const MOST_HAUNTS: usize = 200;
/// Hundreds of long routes would cost more than they show.
const MOST_ROUTE_LEGS: usize = 2000;

/// What has to be remembered of the characters from one moment to the next.
pub(crate) struct Cast {
    /// With none, each haunt is drawn where its mist began.
    tracker: Option<HauntTracker>,
    /// Each haunt that is drawn, by index, with the cells that it goes from and to.
    haunts: Vec<(usize, [Cell; 2])>,
    /// The turn and the cells in sight that those were chosen for.
    placed_for: Option<(State, State, Option<[u32; 4]>)>,
    facing_left: FxHashSet<PieceId>,
}

impl Cast {
    pub(crate) fn new(level: &Level) -> Self {
        Self { tracker: Some(HauntTracker::new(level)), ..Self::with_still_haunts() }
    }

    /// For where following each haunt through its mist would take too long.
    pub(in crate::picture) fn with_still_haunts() -> Self {
        Self {
            tracker: None,
            haunts: Vec::new(),
            placed_for: None,
            facing_left: FxHashSet::default(),
        }
    }

    /// How many haunts are drawn at most.
    pub(in crate::picture) fn most_haunts(level: &Level, is_close: bool) -> usize {
        match level.haunts().len() {
            few @ ..=MOST_HAUNTS => few,
            _ if is_close => MOST_HAUNTS,
            _ => 0,
        }
    }

    fn place_haunts(&mut self, level: &Level, moment: &Moment, view: &Viewport) {
        let ((left, top), (right, bottom)) = view.visible;
        let in_sight = view.is_close.then(|| [left, top, right, bottom].map(|edge| edge as u32));
        let wanted = Some((moment.before, moment.after, in_sight));
        if std::mem::replace(&mut self.placed_for, wanted) == wanted {
            return;
        }
        let (haunts, most) = (level.haunts(), Self::most_haunts(level, view.is_close));
        let reach = moment.after.ghost_turns() as f32 + 1.0;
        let may_be_seen = |&index: &usize| {
            let (x, y) = centre(haunts[index].at);
            let near = (left - reach..=right + reach).contains(&x)
                && (top - reach..=bottom + reach).contains(&y);
            near || haunts.len() == most
        };
        let mut drawn: Vec<usize> =
            if most == 0 { Vec::new() } else { (0..haunts.len()).filter(may_be_seen).collect() };
        if drawn.len() > most {
            drawn.select_nth_unstable_by_key(most, |&it| {
                haunts[it].at.distance(moment.after.player())
            });
            drawn.truncate(most);
        }
        let place = |index: usize| match &mut self.tracker {
            Some(tracker) => {
                (index, [&moment.before, &moment.after].map(|it| tracker.cell(level, index, it)))
            }
            None => (index, [haunts[index].at; 2]),
        };
        self.haunts = drawn.into_iter().map(place).collect();
    }
}

impl Scene<'_> {
    /// Adds all that is not tied to the cells in sight.
    pub(crate) fn add_cast(&mut self, cast: &mut Cast) {
        let Self { level, moment, view, .. } = *self;
        self.add_far_exits();
        self.add_ghost_routes();

        let art = if moment.has_fallen() { Art::PlayerFallen } else { Art::Player };
        let player = self.posed(cast, PieceId::Player, art, moment.player());
        // Ghosts stand before the player, unless they are so enlarged as to hide them.
        let depth = if view.figure > 1.0 { Depth::Ghost } else { Depth::Player };
        let tint = colours::mix(colours::WHITE, colours::THORN, moment.hurt());
        self.add_piece(PieceId::Player, Mark { depth, lift: 1.0, tint, ..player });

        if !self.level.is_exit(moment.nearest().player()) {
            self.add_ground_badge(moment.nearest().player());
        }

        cast.place_haunts(level, moment, &view);
        let walking = level.walking_ghosts().enumerate().map(|(number, ghost)| {
            (number, ghost, ghost.steps(level, &moment.before, &moment.after))
        });
        let first = level.walking_ghosts().count();
        let haunts = cast.haunts.iter().map(|&(index, path)| {
            (first + index, AnyGhost::Haunt(&level.haunts()[index]), path.to_vec())
        });
        let ghosts: Vec<_> = walking.chain(haunts).collect();
        let before = stances(level, &ghosts.iter().map(|(.., path)| path[0]).collect::<Vec<_>>());
        let after = stances(
            level,
            &ghosts.iter().map(|(.., path)| path[path.len() - 1]).collect::<Vec<_>>(),
        );
        for (index, (number, ghost, path)) in ghosts.into_iter().enumerate() {
            let stance = before[index].towards(after[index], moment.progress);
            self.add_ghost(cast, number, ghost, &path, stance);
        }
        self.add_effects();
    }

    fn posed(&self, cast: &mut Cast, id: PieceId, art: Art, pose: Pose) -> Mark {
        let mirrored = pose.faces_left.unwrap_or_else(|| cast.facing_left.contains(&id));
        if mirrored {
            cast.facing_left.insert(id);
        } else {
            cast.facing_left.remove(&id);
        }
        // Lower rows stand in front.
        let lift = pose.at.1 / 4096.0;
        let mark =
            Mark { size: pose.size, mirrored, lift, ..Mark::new(art, Depth::Ghost, pose.at) };
        mark.scaled(self.view.figure).turned(pose.lean)
    }

    fn add_ghost(
        &mut self,
        cast: &mut Cast,
        number: usize,
        ghost: AnyGhost,
        path: &[Cell],
        stance: Stance,
    ) {
        let (look, id) = (GhostLook::of(ghost), PieceId::Ghost(number));
        let mut pose = self.moment.ghost(path, look.gait);
        pose.at = (pose.at.0 + stance.shift.0, pose.at.1 + stance.shift.1);
        let mut mark = self.posed(cast, id, look.art, pose).scaled(stance.scale);
        mark.at.1 += look.sway.0 * self.view.wave(look.sway.1, number as f32 * 1.7);
        self.add_piece(id, mark);
        if let Some((axis, speed)) = look.habits.filter(|_| self.view.is_close) {
            self.add_habits(pose.at, stance.scale * self.view.figure, axis, speed);
        }
        let cell = if self.moment.progress < 0.5 { path[0] } else { path[path.len() - 1] };
        self.add_ground_badge(cell);
    }

    /// The fixed routes, and which way each ghost goes next if the player waits.
    fn add_ghost_routes(&mut self) {
        let Self { level, moment, view, .. } = *self;
        let ((left, top), (right, bottom)) = view.visible;
        let seen = |(x, y): (f32, f32)| (x.clamp(left, right), y.clamp(top, bottom));
        let width = (1.7 / view.cell_pixels).max(0.045);
        // In a GIF the arrows would flicker on every turn.
        let is_resting =
            moment.progress >= 1.0 && (view.idle.is_some() || moment.rest.is_infinite());
        let mut drawn = FxHashSet::default();
        for ghost in level.walking_ghosts() {
            let GhostLook { route, colour, .. } = GhostLook::of(ghost);
            for (&from, &to) in route.iter().zip(route.iter().cycle().skip(1)) {
                let (start, end) = (centre(from), centre(to));
                let is_in_line = from.x == to.x && (left..right).contains(&start.0)
                    || from.y == to.y && (top..bottom).contains(&start.1);
                let leg =
                    ((from.x.min(to.x), from.y.min(to.y)), (from.x.max(to.x), from.y.max(to.y)));
                if is_in_line && drawn.len() < MOST_ROUTE_LEGS {
                    if drawn.insert(leg) && seen(start) != seen(end) {
                        let line = Mark::line(Depth::Light, seen(start), seen(end), width);
                        self.add(line.tinted(colour).faded(0.45));
                    }
                    self.add(
                        Mark::new(Art::Dot, Depth::Light, end).scaled(3.2 * width).tinted(colour),
                    );
                }
            }
            if is_resting && view.is_close && moment.after.outcome() == Outcome::Playing {
                let mut from = centre(ghost.position(&moment.after));
                for to in ghost.next_steps(level, &moment.after).into_iter().map(centre) {
                    let arrow = Mark::arrow(Depth::Guide, from, to, 0.7)
                        .scaled((9.0 / view.cell_pixels).clamp(0.26, 0.5));
                    self.add(arrow.scaled(1.3).tinted(colours::NIGHT).faded(0.8));
                    self.add(Mark { lift: 0.5, ..arrow.tinted(colour) });
                    from = to;
                }
            }
        }
    }
}
