//! The command line: arguments in, text or JSON out.

mod args;
mod board;
mod check;
mod compare;
mod generate;
mod judge;
mod levels;
mod progress;
mod solve;
mod verify;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::level::LoadError;
use args::{Arguments, Command};

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let status = execute(Arguments::parse()).and_then(Report::print).unwrap_or_else(|failure| {
        tell(failure.0);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn execute(arguments: Arguments) -> Result<Report, Failure> {
    match arguments.command {
        None => window::open(window::Screen::Menu, arguments.limits.budget()),
        Some(Command::Play(it)) => window::open(window::Screen::Play(it.level), it.limits.budget()),
        Some(Command::Watch(it)) => {
            window::open(window::Screen::Watch(it.level), it.limits.budget())
        }
        Some(Command::Edit(it)) => window::open(window::Screen::Edit(it.level), it.limits.budget()),
        Some(Command::Solve(it)) => solve::run(&it),
        Some(Command::Verify(it)) => verify::run(&it),
        Some(Command::Check(it)) => check::run(&it),
        Some(Command::Compare(it)) => compare::run(&it),
        Some(Command::Generate(it)) => generate::run(&it),
        Some(Command::Levels) => Ok(levels::list()),
        Some(Command::Judge(it)) => judge::judge(&it),
        Some(Command::Import(it)) => judge::import(&it),
        Some(Command::Scen(it)) => judge::scen(&it),
    }
}

/// The exit statuses, which scripts rely on.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    NoEscape = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// A command's result, for standard output.
struct Report {
    text: String,
    status: Status,
}

impl Report {
    fn done(text: String) -> Self {
        Self { text, status: Status::Done }
    }

    fn json(value: &impl serde::Serialize, status: Status) -> Result<Self, Failure> {
        Ok(Self { text: serde_json::to_string(value).map_err(Failure::new)? + "\n", status })
    }

    fn print(self) -> Result<Status, Failure> {
        let mut out = io::stdout().lock();
        match out.write_all(self.text.as_bytes()).and_then(|()| out.flush()) {
            // A reader such as `head` may leave early, and that changes nothing about the result.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::new(format!("cannot write the result: {error}")))
            }
            _ => Ok(self.status),
        }
    }
}

/// Bad input or usage, worded for standard error.
struct Failure(String);

impl Failure {
    fn new(message: impl Display) -> Self {
        Self(format!("error: {message}"))
    }

    fn with_help(self, help: impl Display) -> Self {
        Self(format!("{}\n  = help: {help}", self.0))
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self(rendered(&error))
    }
}

/// With its quoted lines trimmed to fit the terminal, if there is one.
fn rendered(error: &LoadError) -> String {
    let terminal = terminal_size::terminal_size_of(io::stderr());
    terminal.map_or_else(|| error.to_string(), |(width, _)| error.render(width.0.into()))
}
