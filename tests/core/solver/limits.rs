//! Budgets and cancelling hold in every search, and long patrol periods do no harm.

use std::ops::ControlFlow;

use ghostwood::level::{GhostEntry, Level, LevelFile};
use ghostwood::rules::Score;
use ghostwood::solver::{self, Limit, Observer, Progress, Query, Verdict};

/// A level for each kind of search, on which it has tens of thousands of states to go through.
fn long_searches() -> impl Iterator<Item = Level> {
    let danger = "size: (300, 300), start: (0, 0), danger: [((250, 0), (260, 299))]";
    let thick_danger = "size: (300, 300), start: (0, 0), danger: [((1, 0), (299, 299))]";
    let barrier = "size: (1000, 1000), start: (0, 0), death: [((0, 900), (990, 903))]";
    let bar = |n: u32| format!("(({}, {y}), ({}, {y}))", n % 2, 298 + n % 2, y = 2 * n + 1);
    let bars: Vec<_> = (0..149).map(bar).collect();
    let corridor = &format!("size: (300, 300), start: (0, 0), death: [{}]", bars.join(","));
    let levels = [
        (thick_danger, "exits: [(299, 299)]"),
        (danger, "exits: [(299, 0), (299, 299)]"),
        (danger, "exits: [(299, 299)], jumps: 1"),
        (danger, "exits: [(299, 299)], ghosts: [Stalker(at: (200, 200))]"),
        (barrier, "exits: [(0, 999)]"),
        (barrier, "exits: [(0, 999), (1, 999)]"),
        (barrier, "exits: [(0, 999)], jumps: 9"),
        (corridor, "exits: [(299, 299)]"),
        (corridor, "exits: [(299, 299)], jumps: 2"),
    ];
    levels
        .map(|(board, rules)| Level::from_ron(&format!("Level({board}, {rules})")).unwrap())
        .into_iter()
}

#[derive(Default)]
struct Watcher {
    reports: Vec<Progress>,
    cancel_at: Option<usize>,
}

impl Observer for Watcher {
    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        self.reports.push(progress);
        if Some(self.reports.len()) == self.cancel_at {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

#[test]
fn a_spent_budget_is_giving_up() {
    for level in long_searches() {
        let (mut few_states, mut few_bytes) = (Query::new(&level), Query::new(&level));
        few_states.budget.states = 5000;
        few_bytes.budget.bytes = 50_000;
        for (query, limit) in [(few_states, Limit::States), (few_bytes, Limit::Memory)] {
            let mut watcher = Watcher::default();
            assert_eq!(solver::solve(&level, &query, &mut watcher), Verdict::GaveUp(limit));
            assert_eq!(solver::front(&level, &query, &mut watcher), Verdict::GaveUp(limit));
            let within =
                |p: &Progress| p.states <= query.budget.states && p.bytes <= query.budget.bytes;
            assert!(watcher.reports.iter().all(within));
        }
    }
}

#[test]
fn a_cancelled_search_stops_at_once() {
    for (level, reports) in long_searches().flat_map(|level| [(level.clone(), 1), (level, 10)]) {
        let mut watcher = Watcher { cancel_at: Some(reports), ..Watcher::default() };
        let verdict = solver::solve(&level, &Query::new(&level), &mut watcher);
        assert_eq!(verdict, Verdict::GaveUp(Limit::Cancelled));
        assert_eq!(watcher.reports.len(), reports);
        assert!(watcher.reports.is_sorted_by_key(|progress| progress.states));
    }
}

#[test]
fn explain_claims_nothing_that_it_could_not_solve() {
    let level = Level::from_ron(r#"Level(life: 1, map: ["@^^^>"])"#).unwrap();
    let mut query = Query::new(&level);
    let mut watcher = Watcher { cancel_at: Some(1), ..Watcher::default() };
    assert_eq!(solver::explain(&level, &query, &mut watcher), []);
    assert_eq!(watcher.reports.len(), 1);
    query.budget.states = 2;
    assert_eq!(solver::explain(&level, &query, &mut ()), []);
}

const PRIMES: [i64; 18] = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67];

/// A corridor along the top, crossed by patrols whose common period is beyond 64 bits. Each steps
/// into it just as a player who never waits would pass.
fn gauntlet() -> LevelFile {
    let mut file = LevelFile::default();
    (file.size, file.start, file.exits) = (Some((80, 70)), Some((0, 0)), vec![(79, 0)]);
    file.death = vec![((0, 1), (79, 69))];
    for (waits, reach) in (0..).zip(PRIMES) {
        let x = 3 * waits + 3;
        let phase = (x + 2 * waits) % (2 * reach);
        let route = if phase <= reach {
            vec![(x, phase), (x, 0), (x, reach)]
        } else {
            vec![(x, 2 * reach - phase), (x, reach), (x, 0)]
        };
        file.ghosts.push(GhostEntry::Patrol { route });
    }
    file
}

#[test]
fn a_period_beyond_64_bits_does_not_wrap() {
    let level = gauntlet().compile().unwrap();
    assert!(PRIMES.iter().try_fold(2_u64, |period, &p| period.checked_mul(p as u64)).is_none());
    // On this corridor the earliest safe arrival at each cell can be worked out turn by turn.
    let (mut safe, mut turns) = (vec![0_u16], 0);
    while !safe.contains(&79) {
        let clear = |x: &u16| {
            let mut cells =
                level.patrols().iter().flat_map(|p| [p.position(turns), p.position(turns + 1)]);
            cells.all(|cell| (cell.x, cell.y) != (*x, 0))
        };
        safe = (0..80)
            .filter(|x: &u16| safe.iter().any(|s| s.abs_diff(*x) <= 1))
            .filter(clear)
            .collect();
        turns += 1;
    }
    assert!(turns > 100);
    let Verdict::Solved(route) = solver::solve(&level, &Query::new(&level), &mut ()) else {
        panic!()
    };
    assert_eq!(route.score, Score { turns, damage: 0 });
}

#[test]
fn no_escape_is_proved_without_outlasting_the_period() {
    let blocks: [fn(&mut LevelFile); 4] = [
        |file| file.death.push(((70, 0), (70, 0))),
        |file| file.ghosts.push(GhostEntry::Patrol { route: vec![(70, 0)] }),
        |file| file.ghosts.push(GhostEntry::Patrol { route: vec![(70, 0), (75, 0)] }),
        |file| (file.life, file.danger) = (Some(2), vec![((70, 0), (71, 0))]),
    ];
    for block in blocks {
        let mut file = gauntlet();
        block(&mut file);
        let level = file.compile().unwrap();
        let mut query = Query::new(&level);
        query.budget.states = 2_000_000;
        assert_eq!(solver::solve(&level, &query, &mut ()), Verdict::Impossible);
        assert_eq!(solver::front(&level, &query, &mut ()), Verdict::Impossible);
    }
}
