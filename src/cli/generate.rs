//! `ghostwood generate`.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::{Failure, Report, Status, check, levels, progress, tell};
use crate::design::{self, GenerateError, Generated, Mechanic, Request};
use crate::level::Size;
use crate::solver::{Observer, Progress};
use crate::storage;

#[derive(Args)]
pub(super) struct Generate {
    /// The same seed and options always give the same level [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Width and height, each from 4 to 24
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "11x7")]
    size: Size,
    /// What the level must need, separated by commas [default: the seed chooses]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    mechanics: Vec<Mechanic>,
    /// From 1 to 10
    #[arg(long, value_name = "N", default_value_t = Request::default().difficulty)]
    difficulty: u8,
    /// How many levels to make, from consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// Write each level to a new file in this folder, and print the paths
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl ValueEnum for Mechanic {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

fn size(text: &str) -> Result<Size, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let size = number(width).zip(number(height)).map(|(width, height)| Size { width, height });
    size.ok_or("write a width and a height, such as 11x7")
}

/// Why one level of a batch is missing.
enum Miss {
    Search(u64, GenerateError),
    Write(Failure),
}

pub(super) fn run(args: &Generate) -> Result<Report, Failure> {
    let first = Request {
        // Short enough to read out.
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000),
        size: args.size,
        mechanics: args.mechanics.clone(),
        difficulty: args.difficulty,
    };
    first.validate().map_err(Failure::new)?;
    if let Some(folder) = &args.output {
        std::fs::create_dir_all(folder).map_err(|error| Failure::cannot_write(folder, error))?;
    }
    let bar = check::progress_bar(args.count as usize);
    progress::catch_interrupts();
    let make = |number: u32| {
        let seed = first.seed.wrapping_add(number.into());
        let made = design::generate(&Request { seed, ..first.clone() }, &mut UntilInterrupted);
        bar.inc(1);
        let made = made.map_err(|error| Miss::Search(seed, error))?;
        bar.set_message(format!("{}, difficulty {}", made.level.name(), made.difficulty));
        match &args.output {
            Some(folder) => save(folder, seed, &made).map_err(Miss::Write),
            None => Ok(made.text),
        }
    };
    let results: Vec<_> = (0..args.count).into_par_iter().with_max_len(1).map(make).collect();
    bar.finish_and_clear();
    Ok(report(results, if args.output.is_some() { "" } else { "\n" }))
}

/// Whatever was made is kept, even if others were not.
fn report(results: Vec<Result<String, Miss>>, separator: &str) -> Report {
    let (mut made, mut status, mut cancelled) = (Vec::new(), Status::Done, false);
    let count = results.len();
    for result in results {
        match result {
            Ok(text) => made.push(text),
            Err(Miss::Search(_, GenerateError::Cancelled)) => cancelled = true,
            Err(Miss::Search(seed, error)) => {
                tell(Failure::new(format!("with seed {seed}, {error}")).0);
            }
            Err(Miss::Write(failure)) => {
                tell(failure.0);
                status = Status::BadInput;
            }
        }
    }
    if cancelled {
        tell(format!("cancelled after {} of {count}", made.len()));
    }
    if made.len() < count && matches!(status, Status::Done) {
        status = Status::GaveUp;
    }
    Report { text: made.join(separator), status }
}

/// Gives the line to print. The seed in the name keeps the threads of a batch apart.
fn save(folder: &Path, seed: u64, made: &Generated) -> Result<String, Failure> {
    let stem = format!("{seed}-{}", made.level.name().to_lowercase().replace(' ', "-"));
    let path = storage::unused_path(folder, &stem, "ron", |_| false);
    storage::write_atomically(&path, made.text.as_bytes())
        .map_err(|error| Failure::cannot_write(&path, error))?;
    Ok(levels::shown(&path) + "\n")
}

struct UntilInterrupted;

impl Observer for UntilInterrupted {
    fn progress(&mut self, _: Progress) -> ControlFlow<()> {
        progress::unless_interrupted()
    }
}
