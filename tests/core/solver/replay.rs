//! The replay's short cut agrees with playing one turn at a time.

use fastrand::Rng;
use ghostwood::rules::{self, Move, State};

use super::random::{self, Mix, seeds};

#[test]
fn playing_a_sequence_is_stepping_through_it() {
    for seed in seeds(8 * 256) {
        let rng = &mut Rng::with_seed(seed);
        let (file, level) = random::level(rng, Mix(seed as u32 & Mix::ALL), 12);
        let start = State::start(&level);
        let (mut state, mut moves) = (start, Vec::new());
        for _ in 0..60 {
            let mv = Move::ALL[rng.usize(..13)];
            moves.push(mv);
            let played = rules::play(&level, &start, &moves)
                .map_err(|illegal| (illegal.index, illegal.reason, illegal.state));
            let stepped = rules::step(&level, &state, mv)
                .map(|turn| turn.state)
                .map_err(|reason| (moves.len() - 1, reason, state));
            assert_eq!(played, stepped, "{moves:?} in {file:#?}");
            match stepped {
                Ok(next) => state = next,
                Err(_) => moves.truncate(moves.len() - 1),
            }
        }
    }
}
