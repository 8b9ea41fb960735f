//! Tells the tests whether the cases with known answers are beside the project, so that those
//! which need them show as ignored when they are not.

use std::path::Path;

const ANSWERS: &str = "../shared/cases/levels/answers.tsv";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(shared_cases)");
    // Watching a path that does not exist would rebuild the game on every run.
    if Path::new(ANSWERS).is_file() {
        println!("cargo::rustc-cfg=shared_cases");
        println!("cargo::rerun-if-changed={ANSWERS}");
    } else {
        println!("cargo::rerun-if-changed=build.rs");
    }
}
