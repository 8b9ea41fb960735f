//! `share`, `unpack`, and share codes wherever a level goes.

use std::fs;

use base64::Engine;
use ghostwood::level::Level;

use crate::program::{ghostwood, project, saved_forms};

/// Never edit this file: it stands for the codes that users have.
const VERSION_1: &str = include_str!("fixtures/share-code-version-1.txt");
const ESCAPE: &str = "R R W R R R R";

fn share(arguments: &[&str]) -> String {
    let run = ghostwood(&[&["share"], arguments].concat(), "");
    assert_eq!((run.status, run.out.lines().count(), &*run.err), (0, 1, ""));
    run.out.trim_end().to_owned()
}

fn replay_of(code: &str) -> Option<String> {
    let text = ghostwood(&["unpack", code], "").out;
    text.lines().next().unwrap().strip_prefix("// Replay: ").map(str::to_owned)
}

#[test]
fn a_code_of_version_1_opens_whole() {
    let level = Level::from_path(project("tests/core/fixtures/version-1.ron")).unwrap();
    let fixture = project("tests/core/fixtures/share-code-version-1.txt");
    assert_eq!(Level::from_path(fixture).unwrap(), level);
    assert_eq!(Level::from_ron(&ghostwood(&["unpack", VERSION_1], "").out).unwrap(), level);
    assert_eq!(replay_of(VERSION_1).unwrap(), "JRD R R R R R JRU R");
    assert_eq!(ghostwood(&["verify", VERSION_1, "--json"], "").json()["outcome"], "escaped");
}

#[test]
fn a_code_or_link_is_a_level_as_an_argument_a_file_or_standard_input() {
    let expected = ghostwood(&["solve", "night-watch"], "");
    let (code, folder) = (share(&["night-watch"]), tempfile::tempdir().unwrap());
    let link = share(&["night-watch", "--link", "https://example.org/wood/#old"]);
    assert_eq!(link, format!("https://example.org/wood/#{code}"));
    let file = folder.path().join("message.txt");
    for text in [code, link] {
        fs::write(&file, &text).unwrap();
        assert_eq!(ghostwood(&["solve", &text], ""), expected);
        assert_eq!(ghostwood(&["solve", file.to_str().unwrap()], ""), expected);
        for bytes in saved_forms(&format!("{text}\n")) {
            assert_eq!(ghostwood(&["solve", "-"], bytes), expected);
        }
    }
}

#[test]
fn a_code_keeps_its_replay_until_other_moves_are_asked_for() {
    let caught = share(&["night-watch", "--moves", "R R R"]);
    assert_eq!(
        ghostwood(&["verify", &caught], ""),
        ghostwood(&["verify", "night-watch", "R R R"], "")
    );
    assert_eq!(ghostwood(&["verify", &caught, ESCAPE], "").status, 0);
    assert_eq!(share(&[&caught]), caught);
    assert_eq!(replay_of(&share(&[&caught, "--optimal"])).unwrap(), ESCAPE);
    assert_eq!(replay_of(&share(&[&caught, "--moves", ""])), None);
    ghostwood(&["verify", &share(&["night-watch"])], "").refused("no moves to verify");
}

#[test]
fn no_code_is_printed_for_moves_that_cannot_be_had() {
    ghostwood(&["share", "night-watch", "--moves", "R U"], "").refused("move 2 (U) is illegal");
    ghostwood(&["share", "leap", "--moves", "R", "--optimal"], "").refused("cannot be used with");
    ghostwood(&["share", "leap", "--link", "example.org"], "").refused("such as https://");
    for (level, limit, status, words) in
        [("lost-race", "100000", 1, "no escape"), ("hound", "3", 3, "gave up")]
    {
        let run = ghostwood(&["share", level, "--optimal", "--max-states", limit], "");
        assert!(run.status == status && run.out.is_empty() && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn what_is_not_a_whole_code_is_refused() {
    ghostwood(&["unpack", "leap"], "").refused("is a level, not a share code");
    ghostwood(&["unpack", "hello"], "").refused("is not a share code");
    ghostwood(&["unpack", &VERSION_1[..90]], "").refused("copy the whole code again");

    let packed = miniz_oxide::deflate::compress_to_vec_zlib(b"R U\n(map:[\"@.>\"])", 6);
    let code = format!("gw1-{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    for command in ["unpack", "verify", "share"] {
        ghostwood(&[command, &code], "").refused("the replay is damaged: move 2");
    }
}

#[test]
fn no_report_names_a_level_by_its_whole_code() {
    let code = VERSION_1.trim();
    let (cut, headless) = (&code[..code.len() - 9], &code[9..]);
    for argument in [code, cut, headless] {
        for command in [&["check"][..], &["check", "--json"], &["solve"], &["unpack"]] {
            let run = ghostwood(&[command, &[argument]].concat(), "");
            assert!(!format!("{run:?}").contains(&code[20..60]), "{run:?}");
        }
    }
    let name = format!("share code …{}: ok", &code[code.len() - 8..]);
    assert!(ghostwood(&["check", code], "").out.starts_with(&name));
}
