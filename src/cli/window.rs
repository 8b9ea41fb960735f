//! The commands that open the game.

use std::path::{Path, PathBuf};

use super::levels::Named;
use super::{Failure, Report, levels};
use crate::solver::Budget;

/// Where the game opens.
pub(super) enum Opening {
    Menu,
    Play(PathBuf),
    Watch(PathBuf),
    Edit(PathBuf),
}

/// A pack is refused only if none of its levels loads.
fn playable(argument: &Path) -> Result<Named, Failure> {
    let named = levels::find_level_or_pack(argument)?;
    if let Named::Pack(pack) = &named
        && !pack.levels.iter().any(|source| source.load().is_ok())
    {
        pack.levels[0].load()?;
    }
    Ok(named)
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
        Opening::Play(path) => match playable(&path)? {
            Named::Level(source) => Launch::Play(source.clone(), source.load()?),
            Named::Pack(pack) => Launch::PlayPack(pack),
        },
        Opening::Watch(path) => match playable(&path)? {
            Named::Level(source) => {
                let (level, written) = source.load_with_text()?;
                let replay = Playthrough::shared(&level, &written)?.moves().to_vec();
                Launch::Watch(source, level, replay)
            }
            Named::Pack(pack) => Launch::WatchPack(pack),
        },
    };
    crate::game::run(launch, budget).map_err(Failure::new)?;
    Ok(Report::done(String::new()))
}

/// Still loads the level, so that both builds report a bad one alike.
#[cfg(not(feature = "game"))]
pub(super) fn open(opening: Opening, _: Budget) -> Result<Report, Failure> {
    match opening {
        Opening::Edit(path) if !path.exists() => {}
        Opening::Edit(path) => drop(levels::load(&path)?),
        Opening::Play(path) | Opening::Watch(path) => {
            if let Named::Level(source) = playable(&path)? {
                source.load()?;
            }
        }
        Opening::Menu => {}
    }
    Err(Failure::new("this build of Ghostwood has no window")
        .with_help("build it without `--no-default-features`, or use `ghostwood solve LEVEL`"))
}
