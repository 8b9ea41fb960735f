//! Each search is exact where docs/lab.md says that it is, and gives up honestly.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{built_in, levels, traced};
use crate::lab::{Algorithm, Case, Standing, Trace, Variant, optimum};
use crate::level::{Goal, Level, Tile};
use crate::solver::{Budget, Limit, Observer, Progress, Verdict};

/// Whether the search must find the number that the goal puts first, and whether the whole score.
fn promise(algorithm: Algorithm, level: &Level) -> (bool, bool) {
    let safe = !level.contents().has(Tile::DANGER);
    let race = level.goal() == Goal::FewestTurns;
    let ghosts = level.haunts().len() + level.stalkers().len() + level.patrols().len();
    let exact = match algorithm {
        Algorithm::Bfs | Algorithm::PlainBfs => return (safe || race, safe),
        Algorithm::ZeroOneBfs => return (true, safe),
        Algorithm::Dijkstra | Algorithm::AStar | Algorithm::MultiLabel => true,
        Algorithm::ForgetsJumps => level.jumps() == 0,
        Algorithm::TieWins => ghosts == 0,
        Algorithm::ForgetsLife => !race || safe || level.life().is_none(),
        Algorithm::ForgetsKeys
        | Algorithm::WallsStopGhosts
        | Algorithm::OneGhost
        | Algorithm::UnreachedIsZero
        | Algorithm::UnsortedCorners
        | Algorithm::StartIsExit
        | Algorithm::SwappedSides => !algorithm.applies(level, None),
        Algorithm::OneLabel if race => safe || level.life().is_none(),
        Algorithm::OneLabel => safe || level.haunts().is_empty(),
    };
    (exact, exact)
}

#[test]
fn each_search_keeps_its_promise_on_every_mix_of_rules() {
    let mut fooled = HashSet::new();
    for (seed, level) in levels(2560, 7) {
        let best = optimum(&level, Budget::default(), &mut ());
        let case = Case { level: &level, judge: None, optimum: &best };
        let variants = Algorithm::ALL.map(|it| (it, Variant::all(it, &level, None)));
        for (algorithm, variants) in variants {
            let answer =
                case.run(variants[seed as usize % variants.len()], Budget::default(), &mut ());
            let (number, score) = promise(algorithm, &level);
            let allowed = match answer.standing {
                Standing::Optimal => answer.claim == best.clone().map(|route| route.score),
                Standing::RightNumber { .. } => !score,
                Standing::MissedEscape => !number && algorithm != Algorithm::TieWins,
                Standing::Refused { .. } => {
                    use Algorithm::{OneGhost, TieWins, UnsortedCorners, WallsStopGhosts};
                    !number
                        && [TieWins, WallsStopGhosts, OneGhost, UnsortedCorners]
                            .contains(&algorithm)
                }
                Standing::Worse { .. } | Standing::NoWayOut | Standing::Miscounted(_) => !number,
                Standing::Lucky | Standing::GaveUp | Standing::Unjudged => false,
            };
            assert!(allowed, "seed {seed}, {algorithm:?}: {answer:?}");
            fooled.extend((answer.standing != Standing::Optimal).then_some(algorithm));
        }
    }
    // These two are made in reading a judge's input.
    fooled.extend([Algorithm::UnsortedCorners, Algorithm::SwappedSides]);
    assert!(Algorithm::ALL.iter().all(|it| !it.is_mistake() || fooled.contains(it)), "{fooled:?}");
}

#[test]
fn mistakes_are_named_as_mistakes() {
    for algorithm in Algorithm::ALL {
        assert_eq!(algorithm.id().starts_with("mistake-"), algorithm.is_mistake());
        assert_eq!(algorithm.title().starts_with("Mistake: "), algorithm.is_mistake());
    }
}

#[test]
fn a_search_that_is_stopped_gives_up() {
    struct Impatient;
    impl Observer for Impatient {
        fn progress(&mut self, _: Progress) -> ControlFlow<()> {
            ControlFlow::Break(())
        }
    }
    let (level, plenty) = (built_in("cheap-but-late"), Budget::default());
    let best = optimum(&level, plenty, &mut ());
    for algorithm in Algorithm::ALL {
        let claim = |budget, observer: &mut dyn Observer| {
            let answer = Case { level: &level, judge: None, optimum: &best }.run(
                Variant::plain(algorithm),
                budget,
                observer,
            );
            assert_eq!(answer.standing, Standing::GaveUp);
            answer.claim
        };
        assert_eq!(claim(Budget { states: 3, ..plenty }, &mut ()), Verdict::GaveUp(Limit::States));
        assert_eq!(claim(Budget { bytes: 8, ..plenty }, &mut ()), Verdict::GaveUp(Limit::Memory));
        assert_eq!(claim(plenty, &mut Impatient), Verdict::GaveUp(Limit::Cancelled));
    }
}

#[test]
fn a_full_recording_keeps_its_first_steps_and_the_true_answer() {
    let level = built_in("pay-early");
    for algorithm in Algorithm::ALL {
        let whole = traced(&level, algorithm);
        for bytes in [0, 1200] {
            let part = Trace::within(bytes, &level, algorithm, Budget::default(), &mut ());
            assert!(part.is_cut_short() && !whole.is_cut_short(), "{algorithm:?}");
            assert_eq!(part.steps() > 0, bytes > 0);
            assert_eq!(part.answer(), whole.answer());
            let (last, same) = (part.at(usize::MAX), whole.at(part.steps()));
            assert_eq!((last.queue(9), last.children()), (same.queue(9), same.children()));
            assert_eq!(last.counters(), same.counters());
            assert_eq!(last.sentence().contains("the recording is full"), bytes > 0);
        }
    }
}

#[test]
fn a_trace_is_of_the_first_order_of_moves_that_goes_wrong() {
    let level = Level::from_ron(r#"Level(map: ["@^.", "..>"])"#).unwrap();
    let trace = traced(&level.into(), Algorithm::PlainBfs);
    assert!(trace.answer().standing.is_wrong());
    assert_eq!(trace.variant(), Some("tries R L D U first"));
}
