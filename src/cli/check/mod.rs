//! `ghostwood check`.

mod report;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::levels::{shown, shown_argument};
use super::{Failure, Report, args, levels, progress};
use crate::level::Source;
use crate::level::text::printable;
use crate::solver::{Observer, Progress};
use report::{Checked, Summary};

pub(super) fn run(args: &args::Check) -> Result<Report, Failure> {
    let sources = gather(&args.paths)?;
    let budget = args.limits.budget();
    let bar = progress_bar(sources.len());
    progress::catch_interrupts();
    let turn = Mutex::new(());
    let small = budget.bytes / 4 / rayon::current_num_threads() as u64;
    let check = |(path, source): &(String, Source)| {
        bar.set_message(path.clone());
        let checked =
            Checked::new(path, source, budget, &mut MemoryGate { small, turn: &turn, held: None });
        bar.inc(1);
        checked
    };
    let summary = Summary::new(sources.par_iter().with_max_len(1).map(check).collect());
    bar.finish_and_clear();
    if args.json {
        return Report::json(&summary, summary.status());
    }
    Ok(Report { text: summary.to_string(), status: summary.status() })
}

/// Each level once, with the name to show for it: in the order of the arguments, and by name within
/// a folder.
fn gather(arguments: &[PathBuf]) -> Result<Vec<(String, Source)>, Failure> {
    let mut sources = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            let files = level_files(argument)?.into_iter();
            sources.extend(files.map(|path| (path.clone(), Source::File(path))));
        } else {
            sources.push((argument.clone(), levels::find(argument)?));
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|(path, _)| seen.insert(path.clone()));
    Ok(sources.into_iter().map(|(path, source)| (shown_argument(&path), source)).collect())
}

fn level_files(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    // Editors and version control keep their own copies under hidden names.
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(visible) {
        let path = entry.map_err(|error| Failure::new(printable(&error.to_string())))?.into_path();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")) && !path.is_dir() {
            files.push(path);
        }
    }
    if files.is_empty() {
        return Err(Failure::new(format!("there is no `.ron` file in `{}`", shown(folder))));
    }
    Ok(files)
}

/// Draws only on a terminal.
pub(super) fn progress_bar(levels: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {bar:24} {pos}/{len} {wide_msg}");
    let bar = ProgressBar::new(levels as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Lets only one level at a time hold more than a `small` amount of memory; the others wait. Every
/// level still gets the whole budget, so no result depends on the number of threads.
struct MemoryGate<'a> {
    small: u64,
    turn: &'a Mutex<()>,
    held: Option<MutexGuard<'a, ()>>,
}

impl Observer for MemoryGate<'_> {
    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        if progress.bytes > self.small && self.held.is_none() {
            self.held = self.turn.lock().ok();
        }
        progress::unless_interrupted()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_search_keeps_others_out_until_its_level_is_done() {
        let turn = Mutex::new(());
        let mut gate = MemoryGate { small: 100, turn: &turn, held: None };
        for (bytes, free) in [(100, true), (101, false), (200, false), (0, false)] {
            assert!(gate.progress(Progress { states: 0, bytes }).is_continue());
            assert_eq!(turn.try_lock().is_ok(), free, "{bytes}");
        }
        drop(gate);
        assert!(turn.try_lock().is_ok());
    }
}
