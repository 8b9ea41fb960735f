//! Levels on which stalkers and patrols decide the answer, and what a search that gives up has found.

#[path = "../../../benches/speed/designed.rs"]
mod designed;

use std::ops::ControlFlow;

use fastrand::Rng;
use ghostwood::level::{Goal, Level};
use ghostwood::rules::{self, Outcome, Score, State};
use ghostwood::solver::{self, Limit, Observer, Progress, Query, Verdict};

use super::exact::check;
use super::random::seeds;
use crate::program::{ghostwood, shared_cases};
use designed::{FAMILIES, Family};

/// About as much as a second's work.
const MODEST_BUDGET: u64 = 2_000_000;

/// Counts states, and cancels once there are too many.
struct Counter {
    states: u64,
    most: u64,
}

impl Observer for Counter {
    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        self.states = progress.states;
        if self.states > self.most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn par_within(level: &Level, states: u64) -> Verdict<Score> {
    let mut query = Query::new(level);
    query.budget.states = states;
    match solver::solve(level, &query, &mut ()) {
        Verdict::Solved(route) => Verdict::Solved(route.score),
        Verdict::Impossible => Verdict::Impossible,
        Verdict::GaveUp(limit) => Verdict::GaveUp(limit),
    }
}

#[test]
fn designed_levels_agree_with_the_exhaustive_search() {
    let (mut long, mut impossible) = (0, 0);
    for seed in seeds(160) {
        let rng = &mut Rng::with_seed(seed);
        let family = FAMILIES[seed as usize % FAMILIES.len()].1;
        let (side, stalkers) = if family == Family::Jumps { (7, 1) } else { (9, rng.usize(..=2)) };
        let file = designed::level(rng, family, side, stalkers, 3);
        let level = file.compile().unwrap();
        impossible += u64::from(check(&file, &level, State::start(&level)).is_empty());
        let mut counter = Counter { states: 0, most: u64::MAX };
        solver::solve(&level, &Query::new(&level), &mut counter);
        long += u64::from(counter.states > 2000);
    }
    assert!(long > 20 && impossible > 20, "{long} need tables, {impossible} have no escape");
}

#[test]
fn full_sized_designs_are_decided_on_a_modest_budget() {
    for (seed, (name, family)) in (0..).zip(FAMILIES) {
        let level = designed::level(&mut Rng::with_seed(seed), family, 20, 2, 8).compile().unwrap();
        assert!(!matches!(par_within(&level, MODEST_BUDGET), Verdict::GaveUp(_)), "{name}");
    }
}

/// Open ground on which patrols with a common period of over a billion turns pace, out of the way.
fn among_many_periods(fields: &str, ghosts: &str) -> Level {
    let lanes = (2..).zip([3, 5, 7, 11, 13, 17, 19, 23, 29]);
    let patrols = lanes.map(|(y, reach)| format!("Patrol(route: [(0, {y}), ({reach}, {y})]),"));
    let ghosts = patrols.collect::<String>() + ghosts;
    Level::from_ron(&format!("Level(start: (0, 0), {fields}, ghosts: [{ghosts}])")).unwrap()
}

#[test]
fn a_harmless_way_that_a_ghost_shuts_is_not_tried_in_every_phase() {
    let board = "size: (32, 32), exits: [(31, 31)], danger: [((31, 30), (31, 30))]";
    let corridor = format!("{board}, death: [((26, 30), (30, 30))]");
    for (fields, ghost) in
        [(board, "Patrol(route: [(30, 31)])"), (&corridor, "Patrol(route: [(27, 31), (30, 31)])")]
    {
        let par = par_within(&among_many_periods(fields, ghost), MODEST_BUDGET);
        assert_eq!(par, Verdict::Solved(Score { turns: 62, damage: 1 }), "{ghost}");
    }
}

#[test]
fn a_player_who_can_outwait_the_mist_on_wards_does_not_do_so_in_every_phase() {
    let row = |floor: usize| format!("\"{}{}\",", ".".repeat(floor), "_".repeat(32 - floor));
    let rows = [row(0).repeat(2), row(32).repeat(11), row(0).repeat(19)].concat();
    // The exit is on a ward, so the mist sets no deadline there. It does at the only gap.
    let fields = format!("map: [{rows}], exits: [(31, 31)], death: [((1, 12), (31, 12))]");
    let par = |ghosts| par_within(&among_many_periods(&fields, ghosts), MODEST_BUDGET);
    assert!(matches!(par("Haunt(at: (13, 12))"), Verdict::Solved(_)));
    // One more patrol holds the player up, and the race is lost.
    let held_up = "Patrol(route: [(1, 11), (1, 10), (0, 10), (0, 11)]), Haunt(at: (13, 12))";
    assert_eq!(par(held_up), Verdict::Impossible);
}

#[test]
fn a_search_that_gives_up_has_a_real_escape_and_never_calls_it_optimal() {
    let mut found = 0;
    for seed in seeds(24) {
        let family = FAMILIES[seed as usize % FAMILIES.len()].1;
        let level = designed::level(&mut Rng::with_seed(seed), family, 16, 2, 6).compile().unwrap();
        let whole = solver::attempt(&level, &Query::new(&level), &mut ());
        assert_eq!(whole.best_known, None);
        let Verdict::Solved(par) = whole.verdict else { continue };
        for states in [2000, 5000, 12_000] {
            let mut query = Query::new(&level);
            query.budget.states = states;
            let attempt = solver::attempt(&level, &query, &mut ());
            let Some(best) = attempt.best_known else { continue };
            assert_eq!(attempt.verdict, Verdict::GaveUp(Limit::States));
            let end = rules::play(&level, &query.from, &best.moves).unwrap();
            assert_eq!((end.outcome(), end.score()), (Outcome::Escaped, best.score));
            assert!(best.score.rank(level.goal()) >= par.score.rank(level.goal()));
            found += 1;
        }
    }
    assert!(found >= 8, "only {found} searches gave up with an escape");
}

#[test]
fn a_cancelled_search_has_looked_for_an_escape_first() {
    let level = Level::from_ron(include_str!("../fixtures/slow-to-prove.ron")).unwrap();
    let mut counter = Counter { states: 0, most: 20_000 };
    let attempt = solver::attempt(&level, &Query::new(&level), &mut counter);
    assert_eq!(attempt.verdict, Verdict::GaveUp(Limit::Cancelled));
    assert!(attempt.best_known.is_some());
}

#[test]
fn a_board_too_big_for_the_budget_has_an_escape_with_no_ghost_at_all() {
    let ron = "Level(size: (300, 300), start: (0, 0), exits: [(299, 150)], jumps: 3, life: 99,
        danger: [((250, 0), (260, 299))])";
    let level = Level::from_ron(ron).unwrap();
    for goal in [Goal::LeastDamage, Goal::FewestTurns] {
        let mut query = Query::new(&level);
        (query.goal, query.budget.states) = (goal, 15_000);
        let attempt = solver::attempt(&level, &query, &mut ());
        assert_eq!(attempt.verdict, Verdict::GaveUp(Limit::States));
        assert!(attempt.best_known.is_some(), "{goal}");
    }
}

#[test]
fn solve_prints_its_best_escape_as_not_proved() {
    let level = include_str!("../fixtures/slow-to-prove.ron");
    for extra in [&[][..], &["--front"], &["--after", "D"]] {
        let run =
            ghostwood(&[&["solve", "-", "--json", "--max-states=9000"], extra].concat(), level);
        let (json, best) = (run.json(), run.json()["best_known"].clone());
        assert_eq!((run.status, json["status"].as_str()), (3, Some("gave_up")));
        let moves: Vec<&str> =
            best["moves"].as_array().unwrap().iter().filter_map(|it| it.as_str()).collect();
        let played = ghostwood(&["verify", "-", &moves.join(" "), "--json"], level).json();
        assert_eq!(played["outcome"], "escaped");
        assert_eq!((&played["turns"], &played["damage"]), (&best["turns"], &best["damage"]));
    }
    let text = ghostwood(&["solve", "-", "--max-states=9000"], level).out;
    assert!(text.contains("Best escape found, not proved optimal") && !text.contains("solved"));
}

#[test]
#[cfg_attr(not(shared_cases), ignore = "needs ../shared/cases")]
fn every_shared_hard_level_is_decided_on_a_modest_budget() {
    let folder = shared_cases("hard");
    let answers = std::fs::read_to_string(folder.join("answers.tsv")).unwrap();
    for line in answers.lines().skip(1) {
        let (name, expected) = line.split_once('\t').unwrap();
        let level = Level::from_path(folder.join(format!("{name}.ron"))).unwrap();
        let found = match par_within(&level, MODEST_BUDGET) {
            Verdict::Solved(par) => format!("solved\t{}\t{}", par.turns, par.damage),
            Verdict::Impossible => "no_escape\t-\t-".to_owned(),
            Verdict::GaveUp(limit) => format!("{limit:?}"),
        };
        assert_eq!(found, expected, "{name}");
    }
}
