//! `ghostwood check`, as a designer and a script use it.

use std::fs;

use serde_json::{Value, json};

use crate::program::{ghostwood, project};

const OPEN: &str = "size: (60, 60), start: (0, 0), exits: [(59, 59)]";

/// The exit status, and the JSON of the one level.
fn check(fields: &str, flags: &[&str]) -> (i32, Value) {
    let run = ghostwood(&[&["check", "-", "--json"], flags].concat(), format!("Level({fields})"));
    (run.status, run.json()["levels"][0].take())
}

#[test]
fn the_text_shows_the_analysis_and_places_a_false_intent() {
    let level = r#"Level(
    jumps: 0,
    map: ["@^>#^", "...#1"],
    legend: {'1': Stalker()},
    intent: (par: (turns: 4), needs: [Wait]),
)"#;
    let expected = "\
-: FAILED
  par: 4 turns, 0 damage (goal: least damage)
  front (turns/damage): 2/1, 4/0
  optimal routes: 1
  makes no difference:
    - the stalker at (4, 1)
    - the danger at (4, 0)
error: the level is meant to need a wait, but par can be made without one: D R R U
 --> standard input:5:39
  |
5 |     intent: (par: (turns: 4), needs: [Wait]),
  |                                       ^
  |
  = help: mend the level, or change its `intent`

0 passed
1 failed: -
";
    let run = ghostwood(&["check", "-"], level);
    assert_eq!((run.status, &*run.out, &*run.err), (1, expected, ""));
}

#[test]
fn the_json_has_every_documented_key() {
    let expected = json!({
        "path": "-", "name": "standard input", "result": "passed", "status": "solved",
        "turns": 2, "damage": 0, "front": [{"turns": 2, "damage": 0}], "optimal_routes": 2,
        "idle": [{"kind": "jumps", "message": "the jump", "at": null}], "left_out": [], "errors": [],
    });
    assert_eq!(check(r#"jumps: 1, map: ["@.", ".>"]"#, &[]), (0, expected));
}

#[test]
fn each_false_intent_says_what_is_so() {
    for (map, intent, words) in [
        ("@.>", "par: (turns: 3)", "par of 3 turns, 0 damage, but its par is 2 turns, 0 damage"),
        ("@^>", "par: (turns: 2)", "but its par is 2 turns, 1 damage"),
        ("@#>", "par: (turns: 2)", "but there is no escape"),
        ("@.>", "impossible: true", "but there is an escape in 2 turns, 0 damage: R R"),
        ("@.>", "needs: [Jump]", "but it gives no jumps"),
        ("@.>", "needs: [Key('b')]", "need key b, but that key is not on the board"),
        ("@a>A", "needs: [Key('a')]", "but par is 2 turns, 0 damage without it too"),
        ("@.>", "needs: [Ghost(9, 9)]", "ghost at (9, 9), but no ghost starts there"),
        ("@#>G", "impossible: true, needs: [Ghost(3, 0)]", "no escape without it either"),
    ] {
        let (status, level) = check(&format!(r#"map: ["{map}"], intent: ({intent})"#), &[]);
        assert_eq!((status, level["errors"].as_array().unwrap().len()), (1, 1), "{level}");
        assert!(level["errors"][0]["message"].as_str().unwrap().contains(words), "{level}");
    }
}

#[test]
fn no_escape_fails_unless_it_is_meant() {
    let (status, level) = check(r#"map: ["@.>G"]"#, &[]);
    assert_eq!((status, &level["reasons"][0]["kind"]), (1, &json!("mist_wins")));
    let meant = r#"map: ["@.>G"], intent: (impossible: true, needs: [Ghost(3, 0)])"#;
    let (status, level) = check(meant, &[]);
    assert_eq!((status, &level["status"]), (0, &json!("no_escape")));
}

#[test]
fn the_count_is_exact_until_it_saturates() {
    let (_, level) = check("size: (34, 34), start: (0, 0), exits: [(33, 33)]", &[]);
    assert_eq!(level["optimal_routes"], 7_219_428_434_016_265_740_u64, "66 choose 33");
    assert_eq!(check(OPEN, &[]).1["optimal_routes"], u64::MAX);
    assert!(ghostwood(&["check", "-"], format!("({OPEN})")).out.contains("routes: over 10^19"));
}

#[test]
fn what_the_budget_does_not_cover_is_neither_true_nor_false() {
    let (status, level) = check(OPEN, &["--max-states", "8000"]);
    assert_eq!((status, &level["optimal_routes"]), (0, &Value::Null));
    assert_eq!(level["left_out"], json!(["the number of optimal routes"]));

    let watch = fs::read_to_string(project("levels/night-watch.ron")).unwrap();
    for (states, status) in [("1", "gave_up"), ("60", "solved")] {
        let run = ghostwood(&["check", "-", "--json", "--max-states", states], &watch);
        let level = &run.json()["levels"][0];
        assert_eq!((run.status, &level["status"]), (3, &json!(status)), "{level}");
        assert_eq!((&level["errors"], &level["idle"]), (&json!([]), &json!([])));
        assert!(level["left_out"].to_string().contains("should need a wait"), "{level}");
    }
}

#[test]
fn the_manual_tells_the_truth() {
    let page = fs::read_to_string(project("docs/command-line.md")).unwrap();
    assert!(page.contains(&ghostwood(&["check", "pay-early"], "").out));
    let page = fs::read_to_string(project("docs/level-format.md")).unwrap();
    let example = page.split("```").find(|it| it.starts_with("ron") && it.contains("intent:"));
    let run = ghostwood(&["check", "-"], &example.unwrap()["ron".len()..]);
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn only_so_many_ghosts_are_examined() {
    let (_, level) = check(&format!(r#"map: ["@>_{}"]"#, "G".repeat(1001)), &[]);
    assert_eq!(level["left_out"], json!(["whether each ghost makes a difference"]));
    assert_eq!(level["idle"][999]["message"], "the haunt at (1002, 0)");
}

#[test]
fn folders_are_searched_in_order_and_one_bad_level_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_str().unwrap();
    ghostwood(&["check", root], "").refused("no `.ron` file");
    ghostwood(&["check", "leap", "nowhere.ron"], "").refused("no file or built-in level");

    fs::create_dir_all(folder.path().join("b")).unwrap();
    let good = r#"(map: ["@>"])"#;
    let files = [
        ("c.RON", good),
        ("b/숲.ron", "(\n\u{1b}"),
        ("a.ron", good),
        (".d.ron", ""),
        ("e.txt", ""),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = ghostwood(&["check", "leap", root, "leap", "--json"], "");
    let json = run.json();
    let levels = json["levels"].as_array().unwrap();
    let names =
        levels.iter().map(|it| it["path"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap());
    assert_eq!(names.collect::<Vec<_>>(), ["leap", "a.ron", "숲.ron", "c.RON"]);
    assert_eq!((run.status, &json["passed"], &json["failed"]), (1, &json!(3), &json!(1)));
    assert_eq!(
        (&levels[2]["status"], &levels[2]["errors"][0]["line"]),
        (&json!("invalid"), &json!(2))
    );
    let text = ghostwood(&["check", root], "").out;
    assert!(text.contains("숲.ron:2:1") && !text.contains('\u{1b}'), "{text}");
}
