//! Colour, for a stream that wants it: a terminal, unless `NO_COLOR` or `CLICOLOR_FORCE` decides.
//!
//! Text is coloured only when it is wanted, not stripped afterwards, so a pipe gets exactly the
//! bytes that were written.

use std::fmt::Display;
use std::io;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::BrightRed.on_default().bold();
pub(super) const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const HEADING: Style = GOOD;
pub(super) const LITERAL: Style = AnsiColor::Cyan.on_default().bold();

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

impl Stream {
    pub(super) fn is_coloured(self) -> bool {
        static CHOICES: LazyLock<[ColorChoice; 2]> = LazyLock::new(|| {
            [AutoStream::choice(&io::stdout()), AutoStream::choice(&io::stderr())]
        });
        CHOICES[self as usize] != ColorChoice::Never
    }

    pub(super) fn paint(self, style: Style, text: impl Display) -> String {
        let style = if self.is_coloured() { style } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}
