//! A pack as it is written.

use ron::error::Error;
use serde::Deserialize;
use serde::de::Deserializer;

use super::MOST_LEVELS;
use crate::level::locate::{self, Tokens};
use crate::level::{Diagnostic, FieldPath, limits, load, syntax};

/// Packs came with this version of the format.
const VERSION: i64 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
pub(crate) struct PackFile {
    pub(crate) version: Option<i64>,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    /// Paths from the pack file's folder.
    #[serde(deserialize_with = "limited")]
    pub(crate) levels: Vec<String>,
}

fn limited<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let mut count = limits::counter(MOST_LEVELS, "levels", "levels a pack");
    limits::list(input, |_| count())
}

/// Whether a text begins as a pack does.
pub(crate) fn is_pack_text(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    tokens.skip_attributes().and_then(|()| tokens.next()).is_some_and(|it| it.text == "Pack")
}

impl PackFile {
    pub(crate) fn new(name: Option<String>, author: Option<String>, levels: Vec<String>) -> Self {
        Self { version: Some(VERSION), name, author, levels }
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Diagnostic> {
        const FORM: &str = r#"a pack is written `Pack(levels: ["first.ron", "second.ron"])`"#;
        let text = &load::plain_spaces(text.to_owned());
        if let Some(version) = locate::stated_version(text).filter(|&it| it > VERSION) {
            let message =
                format!("this pack has format version {version}, and needs a newer Ghostwood");
            let help = format!("this Ghostwood reads packs up to version {VERSION}");
            let offset = locate::offset_of(text, &FieldPath::of("version"));
            return Err(Diagnostic::at(text, offset, message, Some(help)));
        }
        if Tokens::new(text).next().is_none() {
            let mut empty = Diagnostic::whole_file("the file is empty");
            empty.help = Some(FORM.to_owned());
            return Err(empty);
        }
        load::options().from_str(text).map_err(|error| {
            let end = locate::offset_at(text, error.span.end.line, error.span.end.col);
            let mut diagnostic = syntax::explain(text, end, &error.code);
            if matches!(
                error.code,
                Error::MissingStructField { .. }
                    | Error::ExpectedNamedStructLike(_)
                    | Error::ExpectedDifferentStructName { .. }
            ) {
                diagnostic.help = Some(FORM.to_owned());
            }
            diagnostic
        })
    }

    /// It reads back as an equal `PackFile`.
    pub(crate) fn to_ron(&self) -> String {
        // Rust's `Debug` text for a string is also RON.
        let levels =
            self.levels.iter().flat_map(|path| ["        ".to_owned(), format!("{path:?},\n")]);
        let fields = [
            ("version", self.version.map(|it| it.to_string())),
            ("name", self.name.as_ref().map(|it| format!("{it:?}"))),
            ("author", self.author.as_ref().map(|it| format!("{it:?}"))),
            ("levels", Some(format!("[\n{}    ]", levels.collect::<String>()))),
        ];
        let line = |(name, value): (_, Option<_>)| Some(format!("    {name}: {},\n", value?));
        format!("Pack(\n{})\n", fields.into_iter().filter_map(line).collect::<String>())
    }
}
