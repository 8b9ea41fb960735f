//! The commands that open the game.

use std::path::{Path, PathBuf};

use super::args::InputFormat;
use super::levels::Named;
use super::{Failure, Report, levels};
use crate::lab::Algorithm;
use crate::solver::Budget;

/// Where the game opens.
pub(super) enum Opening {
    Menu,
    Play(PathBuf),
    Watch(PathBuf),
    Edit(PathBuf),
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "there is no lab to choose in"))]
    Lab(PathBuf, Option<Algorithm>),
}

/// A pack is refused only if none of its levels loads.
fn playable(argument: &Path, format: InputFormat) -> Result<Named, Failure> {
    let named = levels::find_level_or_pack(argument, format)?;
    if let Named::Pack(pack) = &named
        && !pack.levels.iter().any(|source| source.load().is_ok())
    {
        pack.levels[0].load()?;
    }
    Ok(named)
}

/// Loads the level first, so that a bad one is reported in the terminal.
#[cfg(feature = "game")]
pub(super) fn open(
    opening: Opening,
    format: InputFormat,
    budget: Budget,
) -> Result<Report, Failure> {
    use crate::game::{Launch, Original};
    use crate::level::Source;
    use crate::rules::Playthrough;

    let launch = match opening {
        Opening::Menu => Launch::Menu,
        Opening::Edit(path) => Launch::Edit(Original::load(&levels::converted(
            Source::from_argument(&path),
            &path,
            format,
        )?)?),
        Opening::Lab(path, search) => {
            let (source, level) = levels::load(&path, format)?;
            Launch::Lab(source, level, search)
        }
        Opening::Play(path) => match playable(&path, format)? {
            Named::Level(source) => Launch::Play(source.clone(), source.load()?),
            Named::Pack(pack) => Launch::PlayPack(pack),
        },
        Opening::Watch(path) => match playable(&path, format)? {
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
pub(super) fn open(opening: Opening, format: InputFormat, _: Budget) -> Result<Report, Failure> {
    match opening {
        Opening::Edit(path) if !path.exists() => {}
        Opening::Edit(path) | Opening::Lab(path, _) => drop(levels::load(&path, format)?),
        Opening::Play(path) | Opening::Watch(path) => {
            if let Named::Level(source) = playable(&path, format)? {
                source.load()?;
            }
        }
        Opening::Menu => {}
    }
    Err(Failure::new("this build of Ghostwood has no window")
        .with_help("build it without `--no-default-features`, or use `ghostwood solve LEVEL`"))
}
