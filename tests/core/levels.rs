//! The built-in levels: the folder and the list stay in step, and each is what it says it is.

use std::fs;

use crate::program::{ghostwood, project};

/// In the order of play. Ids are never renamed.
const IDS: &str = "
    first-steps thin-hedge black-water three-shortcuts leap save-it stepping-stones so-near
    cold-breath bound-haunt salt-line stopper pay-early night-watch lost-key carousel clockwork
    turnkey lure twins hound one-step-away moat witching-hour heart-of-the-wood first-come
    spent-too-soon dead-heat cheap-but-late briar-keep forty-ditches moonrise lost-race";

#[test]
fn the_folder_and_the_list_agree() {
    let mut ids: Vec<&str> = IDS.split_whitespace().collect();
    let list = ghostwood(&["levels"], "").out;
    assert_eq!(list.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(), ids);

    let files = fs::read_dir(project("levels")).unwrap().map(|entry| entry.unwrap().path());
    let mut stems: Vec<_> = files.map(|path| path.file_stem().unwrap().to_owned()).collect();
    stems.sort();
    ids.sort_unstable();
    assert_eq!(stems, ids);
}

#[test]
fn each_has_a_name_a_hint_and_its_par_in_writing() {
    for id in IDS.split_whitespace() {
        let text = fs::read_to_string(project(&format!("levels/{id}.ron"))).unwrap();
        let level = ghostwood::level::Level::from_ron(&text).unwrap();
        assert_eq!(level.name().to_lowercase().replace(' ', "-"), id);
        assert_eq!(level.author(), Some("Ghostwood"), "{id}");
        assert!(level.hint().is_some(), "{id}");
        assert!(text.contains("intent: (par:") || text.contains("intent: (impossible:"), "{id}");
    }
}

#[test]
fn each_passes_check_in_full_with_no_spare_jump_key_or_life() {
    let run = ghostwood(&["check", "--json", project("levels").to_str().unwrap()], "");
    assert_eq!(run.status, 0, "{}", run.out);
    for level in run.json()["levels"].as_array().unwrap() {
        assert_eq!(level["left_out"], serde_json::json!([]), "{level}");
        let mut idle =
            level["idle"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap());
        assert!(idle.all(|kind| ["ghost", "danger", "wards"].contains(&kind)), "{level}");
        if ["Thin Hedge", "Three Shortcuts", "Pay Early"].contains(&level["name"].as_str().unwrap())
        {
            assert_eq!(level["front"].as_array().unwrap().len(), 3, "{level}");
        }
    }
}
