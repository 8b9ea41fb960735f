//! Every speed and memory figure of `docs/performance.md`, printed as Markdown tables.
//!
//! `cargo bench --no-default-features [-- FILTER]` runs the workloads whose names contain FILTER.

mod boards;
mod designed;
mod designer;
mod detours;
mod flat;
mod hard;
mod judges;
mod jump_points;
mod library;
mod movingai;
mod process;
mod race;
mod routing;
mod stalkers;
mod workloads;

/// The words that a workload's name must contain.
struct Filter(Vec<String>);

impl Filter {
    fn takes(&self, name: &str) -> bool {
        self.0.iter().all(|word| name.contains(word))
    }
}

fn main() {
    let filter = Filter(std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect());
    routing::run(&filter);
    stalkers::run(&filter);
    designer::run(&filter);
    process::run(&filter);
}
