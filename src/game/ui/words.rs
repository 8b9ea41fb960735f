//! Small turns of phrase that many screens need.

/// A count with its noun: "1 turn", "12,000 turns".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// "3 minutes ago".
pub(crate) fn ago(seconds: u64) -> String {
    format!("{} ago", indicatif::HumanDuration(std::time::Duration::from_secs(seconds)))
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A fragment with a capital and a full stop.
pub(crate) fn sentence(fragment: &str) -> String {
    capitalised(fragment.trim_end_matches('.')) + "."
}

/// Cuts long text from a level file, which would push everything else off the screen.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
