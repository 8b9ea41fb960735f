//! `ghostwood share` and `unpack`.

use std::path::PathBuf;

use clap::Args;

use super::args::LEVEL;
use super::colour::{BAD, Stream};
use super::replay::{self, Replay};
use super::{Failure, Report, Status, levels, tell};
use crate::rules::{self, Playthrough};

#[derive(Args)]
pub(super) struct Share {
    #[arg(help = LEVEL)]
    level: PathBuf,
    /// Print a link to the game in a browser at this address, with the code after a #
    #[arg(long, value_name = "URL", value_parser = page)]
    link: Option<String>,
    #[command(flatten)]
    replay: Replay,
}

#[derive(Args)]
pub(super) struct Unpack {
    /// A share code or link, a file that holds one, or - for standard input
    code: PathBuf,
}

/// The address without any code that it has already.
fn page(address: &str) -> Result<String, &'static str> {
    let page = address.trim().split('#').next().unwrap_or_default();
    let place = page.strip_prefix("https://").or(page.strip_prefix("http://")).unwrap_or_default();
    if place.is_empty() || place.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Err(
            "write an address with http:// or https:// and no spaces, such as https://example.org/ghostwood/",
        );
    }
    Ok(page.to_owned())
}

pub(super) fn share(args: &Share) -> Result<Report, Failure> {
    let (level, written) = levels::find(&args.level)?.load_with_text()?;
    let given = args.replay.given(&level, &written)?;
    let mut moves = given.map(|game| game.moves().to_vec()).unwrap_or_default();
    if args.replay.asks_for_optimal() {
        moves = match replay::solve(&level, &args.replay.query(&level)) {
            Ok(Some(route)) => route.moves,
            Ok(None) => {
                let verdict = Stream::Error.paint(BAD, "no escape");
                tell(format_args!("{verdict}, so there are no optimal moves to share"));
                return Ok(Report { text: String::new(), status: Status::NoEscape });
            }
            Err(excuse) => return Ok(Report::gave_up(&excuse)),
        };
    }
    let code = level
        .share_code(&rules::format_moves(&moves))
        .map_err(|error| Failure::new(error).with_help("send the level's file instead"))?;
    let link = args.link.as_ref().map(|page| format!("{page}#")).unwrap_or_default();
    Ok(Report::done(format!("{link}{code}\n")))
}

pub(super) fn unpack(args: &Unpack) -> Result<Report, Failure> {
    const FORM: &str = "a code begins with `gw1-`, and `ghostwood share LEVEL` makes one";
    let name = levels::shown_argument(&args.code);
    let no_code = |what| Failure::new(format!("`{name}` {what}")).with_help(FORM);
    let source = levels::find(&args.code).map_err(|_| no_code("is not a share code or a file"))?;
    let (level, written) = source.load_with_text()?;
    if !written.is_shared() {
        return Err(no_code("is a level, not a share code"));
    }
    let comment = match Playthrough::shared(&level, &written)?.moves() {
        [] => String::new(),
        moves => format!("// Replay: {}\n", rules::format_moves(moves)),
    };
    Ok(Report::done(comment + &level.to_file().to_ron()))
}
