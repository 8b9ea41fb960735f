//! The commands that open the game.

use std::path::PathBuf;

use super::{Failure, Report, levels};
use crate::solver::Budget;

/// Where the game opens.
pub(super) enum Opening {
    Menu,
    Play(PathBuf),
    Watch(PathBuf),
    Edit(PathBuf),
}

/// Loads the level first, so that a bad one is reported in the terminal.
#[cfg(feature = "game")]
pub(super) fn open(opening: Opening, budget: Budget) -> Result<Report, Failure> {
    use crate::game::{Launch, Original};
    use crate::level::Source;
    use crate::rules::Playthrough;

    let launch = match opening {
        Opening::Menu => Launch::Menu,
        Opening::Edit(path) => Launch::Edit(Original::load(&Source::from_argument(&path))?),
        Opening::Play(path) => {
            levels::load(&path).map(|(from, level)| Launch::Play(from, level))?
        }
        Opening::Watch(path) => {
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
pub(super) fn open(opening: Opening, _: Budget) -> Result<Report, Failure> {
    match opening {
        Opening::Edit(path) if !path.exists() => {}
        Opening::Play(path) | Opening::Watch(path) | Opening::Edit(path) => {
            levels::load(&path)?;
        }
        Opening::Menu => {}
    }
    Err(Failure::new("this build of Ghostwood has no window")
        .with_help("build it without `--no-default-features`, or use `ghostwood solve LEVEL`"))
}
