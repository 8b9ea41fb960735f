//! Levels, judges' inputs and moves as people type and paste them.

use crate::program::{ghostwood, saved_forms};

fn turns(level: impl AsRef<[u8]>) -> serde_json::Value {
    ghostwood(&["solve", "-", "--json"], level).json()["turns"].clone()
}

#[test]
fn a_level_may_be_a_bare_map_one_string_or_a_judges_input() {
    assert_eq!(turns("+-+-+\n|@|>|\n+ + +\n|. .|\n+-+-+\n"), 3);
    for text in [
        "@..\n.#>\n",
        "Level(map: \"\n  @..\n  .#>\n\")",
        "Try this:\n```ron\nLevel(map: [\"@..>\"])\n```\nGood luck!\n",
        "```\n@..>\n```\n",
        "0\n3 2\n0 0 0\n0 1 0\n",
        "0 3 2 0 0 0 0 1 0\n",
        "Sample Input 1 Copy\n1 4\nN..D\nSample Output 1\nYes\n",
        "\n입력예제1\n복사\n1 4\nN..D\n출력예제1\nYes\n",
    ] {
        for form in saved_forms(text) {
            assert_eq!(turns(&form), 3, "{:?}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
fn an_error_keeps_its_line_and_column_in_each_form() {
    for (text, place) in [
        ("\n  @..\n  .?>\n", ":3:4"),
        ("Level(map: \"\n  @..\n  .?>\n\")", ":3:4"),
        ("See:\n```\n@.?>\n```\n", ":3:3"),
        ("Input\n1 3\nN?D\n", ":3:2"),
        ("Level(\n  name: \"x\"\n  // why\n  map: [\"@>\"],\n)", ":2:12"),
    ] {
        ghostwood(&["solve", "-"], text).refused(place);
    }
}

#[test]
fn what_is_wrong_is_named() {
    for (text, words) in [
        (r#"{"name": "x", "map": ["@.>"]}"#, r#"in RON it is: Level(name: "x", map: ["@.>"])"#),
        (r#"Level(goal: fewest-turns, map: ["@>"])"#, "did you mean `FewestTurns`?"),
        ("2 2\n01\n00\n", "fits `boj2206` and `boj1261`"),
    ] {
        ghostwood(&["solve", "-"], text).refused(words);
    }
    for (format, text, words) in [
        ("boj1600", "1\n2 3\n0 0 0\n0 0 0\n", "the width comes first, then the height: `3 2`"),
        ("softeer7726", "3 1\nN.D\n", "the count of rows comes first"),
        ("softeer7726", "2\n1 2\nND\n1 2\nDN\n", "a count of cases"),
        ("boj1600", "１\n1 1\n0\n", "full-width"),
        ("boj1600", "1 3\nJ.F\n", "this fits `boj4179`"),
        ("boj3055", "Input 1\n1 2\nSD\nOutput 1\n1\nInput 2\n1 2\nDS\n", "a second sample"),
    ] {
        ghostwood(&["judge", format], text).refused(words);
    }
}

#[test]
fn format_chooses_among_judges() {
    let solve = |format| ghostwood(&["solve", "-", "--format", format], "2 2\n01\n00\n").out;
    assert!(
        solve("boj2206").starts_with("Baekjoon 2206") && solve("boj1261").contains("least damage")
    );
}

#[test]
fn a_zone_that_is_split_over_lines_is_read_with_a_warning() {
    let run = ghostwood(&["judge", "boj1584"], "1\n0 0 500\n500\n0\n");
    assert!(run.out == "1000\n" && run.err.contains("line 2 has three numbers"), "{run:?}");
}

#[test]
fn moves_are_read_however_they_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.ron");
    std::fs::write(&path, r#"Level(jumps: 1, map: ["@....", "....>"])"#).unwrap();
    let verify = |moves, input| ghostwood(&["verify", path.to_str().unwrap(), moves], input);
    for moves in ["r jrd r", "R,JRD, R", "RjrdR"] {
        assert_eq!((verify(moves, "").status, verify("-", moves).status), (0, 0), "{moves}");
    }
    assert_eq!(verify("-", "YES\n5\nRRRRD\n").status, 0);
    verify("RJR", "").refused("`RJR` is not a move");
    ghostwood(&["verify", "-", "-"], "@>").refused("cannot both");
}

#[test]
fn a_link_may_come_after_other_words() {
    let link = ghostwood(&["share", "-", "--link", "https://example.org/"], "@..>").out;
    let message = format!("Can you beat this? {link}");
    assert_eq!(turns(&message), 3);
    assert_eq!(ghostwood(&["solve", &message], "").status, 0);
}
