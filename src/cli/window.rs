//! The commands that open the game.

use std::path::PathBuf;

use super::{Failure, Report, levels};
use crate::solver::Budget;

/// Where the game opens.
pub(super) enum Screen {
    Menu,
    Play(PathBuf),
    Watch(PathBuf),
    Edit(PathBuf),
}

/// Loads the level first, so that a bad one is reported in the terminal.
#[cfg(feature = "game")]
pub(super) fn open(screen: Screen, budget: Budget) -> Result<Report, Failure> {
    use crate::game::{Launch, Original};
    use crate::level::Source;
    use crate::rules::Playthrough;

    let launch = match screen {
        Screen::Menu => Launch::Menu,
        Screen::Edit(path) => Launch::Edit(Original::load(&Source::from_argument(&path))?),
        Screen::Play(path) => levels::load(&path).map(|(from, level)| Launch::Play(from, level))?,
        Screen::Watch(path) => {
            let source = levels::find(&path)?;
            let (level, written) = source.load_with_text()?;
            let replay = Playthrough::shared(&level, &written)?.moves().to_vec();
            Launch::Watch(source, level, replay)
        }
    };
    crate::game::run(launch, budget).map_err(Failure::new)?;
    Ok(Report::done(String::new()))
}

/// Still loads the level, so that both builds report a bad one alike.
#[cfg(not(feature = "game"))]
pub(super) fn open(screen: Screen, _: Budget) -> Result<Report, Failure> {
    match screen {
        Screen::Edit(path) if !path.exists() => {}
        Screen::Play(path) | Screen::Watch(path) | Screen::Edit(path) => drop(levels::load(&path)?),
        Screen::Menu => {}
    }
    Err(Failure::new("this build of Ghostwood has no window")
        .with_help("build it without `--no-default-features`, or use `ghostwood solve LEVEL`"))
}
