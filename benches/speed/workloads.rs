//! Every generated workload, in two groups that are never averaged together.

use ghostwood::level::LevelFile;

use crate::boards::{self, Problem, SHAPES, Shape};
use crate::detours;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// The solver has to search.
    Hard,
    /// A short cut settles it: an open board, a route that meets the bound, or one straight wall.
    BestCase,
}

pub const GROUPS: [(&str, Group); 2] = [("hard", Group::Hard), ("best-case", Group::BestCase)];

pub struct Workload {
    pub name: String,
    pub family: &'static str,
    pub problem: Problem,
    pub make: Box<dyn Fn() -> LevelFile>,
    /// Which of the tables `routing` and `judge` have it.
    pub is_routed: bool,
    pub is_judged: bool,
}

const FAMILIES: [&str; 4] = ["Zones", "Jumps", "Haunts", "Haunts that walls stop"];

/// Each family's workloads stand together.
pub fn of(group: Group) -> impl Iterator<Item = Workload> {
    let mut all = shaped(group);
    if group == Group::Hard {
        all.extend(with_detours());
    }
    all.sort_by_key(|it| FAMILIES.iter().position(|&family| family == it.family));
    all.into_iter()
}

fn workload(name: String, problem: Problem, make: impl Fn() -> LevelFile + 'static) -> Workload {
    let family = FAMILIES[match problem {
        Problem::Zones => 0,
        Problem::Jumps => 1,
        Problem::Haunts(_) => 2,
        Problem::Monsters => 3,
    }];
    // In the judges' table the haunts appear once, so that they do not outweigh the other problems.
    let is_judged = !matches!(problem, Problem::Haunts(0 | 1));
    Workload { name, family, problem, make: Box::new(make), is_routed: true, is_judged }
}

/// Each problem on each shape of board.
fn shaped(group: Group) -> Vec<Workload> {
    let mut workloads = Vec::new();
    for (title, problem) in [
        ("100 zones", Problem::Zones),
        ("30 jumps", Problem::Jumps),
        ("0 haunts", Problem::Haunts(0)),
        ("1 haunt", Problem::Haunts(1)),
        ("100,000 haunts", Problem::Haunts(100_000)),
    ] {
        for (name, shape) in SHAPES {
            let is_hard = matches!(
                (problem, shape),
                (Problem::Zones, Shape::Maze)
                    | (Problem::Haunts(_), Shape::Cluttered | Shape::Maze)
            );
            if is_hard == (group == Group::Hard) {
                let make = move || boards::generate(problem, shape);
                workloads.push(workload(format!("{title}, {name}"), problem, make));
            }
        }
    }
    workloads
}

fn with_detours() -> Vec<Workload> {
    let mut workloads = vec![
        workload("100 zones, bands".into(), Problem::Zones, detours::bands),
        workload("100 zones, mostly danger".into(), Problem::Zones, detours::mostly_danger),
    ];
    // These are much alike, so only the first and the last count towards the mean of `routing`.
    for count in [2, 4, 6] {
        for (name, shape) in [("open", Shape::Open), ("cluttered", Shape::Cluttered)] {
            let name = format!("30 jumps, {count} barriers, {name}");
            let is_routed = matches!((count, shape), (2, Shape::Open) | (6, Shape::Cluttered));
            let it = workload(name, Problem::Jumps, move || detours::barriers(count, shape));
            workloads.push(Workload { is_routed, ..it });
        }
    }
    workloads.push(workload("3 jumps, maze".into(), Problem::Jumps, || detours::jump_maze(3)));
    for (name, shape) in [("cluttered", Shape::Cluttered), ("maze", Shape::Maze)] {
        let name = format!("1 walled haunt, one exit, {name}");
        workloads.push(workload(name, Problem::Monsters, move || detours::one_exit(shape)));
    }
    let name = "6 walled haunts, border exits, cluttered".into();
    workloads.push(workload(name, Problem::Monsters, detours::border_exits));
    workloads
}
