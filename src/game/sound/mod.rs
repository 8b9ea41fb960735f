//! Sound effects. Like animation, they follow the game and decide nothing.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub(super) mod speaker;
mod synth;

use crate::rules::{Outcome, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cue {
    Step,
    Wait,
    Jump,
    Hurt,
    Key,
    Escape,
    Loss,
    Undo,
    Refusal,
    /// A menu's selection or a setting has changed.
    Tick,
}

impl Cue {
    const ALL: [Self; 10] = {
        use Cue::{Escape, Hurt, Jump, Key, Loss, Refusal, Step, Tick, Undo, Wait};
        [Step, Wait, Jump, Hurt, Key, Escape, Loss, Undo, Refusal, Tick]
    };

    /// The one sound that best tells how a game got from one state to another.
    fn between(before: &State, after: &State) -> Self {
        match after.outcome() {
            _ if after.score().turns <= before.score().turns => Self::Undo,
            Outcome::Escaped => Self::Escape,
            Outcome::Caught(_) | Outcome::Exhausted => Self::Loss,
            Outcome::Playing if after.score().damage > before.score().damage => Self::Hurt,
            Outcome::Playing if after.keys() != before.keys() => Self::Key,
            Outcome::Playing if after.jumps_left() < before.jumps_left() => Self::Jump,
            Outcome::Playing if after.player() == before.player() => Self::Wait,
            Outcome::Playing => Self::Step,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::rules::{Playthrough, parse_moves};

    #[test]
    fn each_kind_of_turn_has_its_cue() {
        let level = Level::from_ron(r#"Level(jumps: 1, map: ["@.^a...", "......>"])"#).unwrap();
        let game =
            Playthrough::new(&level).extended(&level, &parse_moves("R W R R JRD R").unwrap());
        let cues: Vec<Cue> =
            game.states().windows(2).map(|turn| Cue::between(&turn[0], &turn[1])).collect();
        assert_eq!(cues, [Cue::Step, Cue::Wait, Cue::Hurt, Cue::Key, Cue::Jump, Cue::Escape]);
        assert_eq!(Cue::between(game.last(), &game.states()[5]), Cue::Undo);
    }
}
