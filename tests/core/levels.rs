//! The built-in levels: the folder, the list and each par stay in step.

use std::fs;

use ghostwood::level::{Level, LevelFile};
use ghostwood::solver::{self, Query, Verdict};

use crate::program::{ghostwood, project};

/// Each id in the order of play, with the turns and damage of its par. Ids are never renamed.
const PARS: &[(&str, Option<(u32, u32)>)] = &[
    ("first-steps", Some((12, 0))),
    ("thin-hedge", Some((24, 1))),
    ("black-water", Some((20, 3))),
    ("three-shortcuts", Some((22, 2))),
    ("leap", Some((10, 0))),
    ("save-it", Some((24, 0))),
    ("stepping-stones", Some((14, 0))),
    ("so-near", Some((6, 0))),
    ("cold-breath", Some((5, 0))),
    ("bound-haunt", Some((10, 0))),
    ("salt-line", Some((14, 0))),
    ("stopper", Some((20, 0))),
    ("pay-early", Some((19, 2))),
    ("night-watch", Some((7, 0))),
    ("lost-key", Some((20, 0))),
    ("carousel", Some((16, 0))),
    ("clockwork", Some((16, 7))),
    ("turnkey", Some((36, 0))),
    ("lure", Some((16, 0))),
    ("twins", Some((24, 0))),
    ("hound", Some((26, 0))),
    ("one-step-away", Some((17, 0))),
    ("moat", Some((18, 1))),
    ("witching-hour", Some((10, 1))),
    ("heart-of-the-wood", Some((20, 1))),
    ("briar-keep", Some((4104, 20))),
    ("forty-ditches", Some((350, 0))),
    ("moonrise", Some((1380, 0))),
    ("lost-race", None),
];

/// These are too big to solve again for each thing that could be taken out of them.
const FULL_SIZE: [&str; 3] = ["briar-keep", "forty-ditches", "moonrise"];

fn load(id: &str) -> Level {
    Level::from_path(project(&format!("levels/{id}.ron"))).unwrap()
}

fn par(level: &Level) -> Option<(u32, u32)> {
    match solver::solve(level, &Query::new(level), &mut ()) {
        Verdict::Solved(route) => Some((route.score.turns, route.score.damage)),
        Verdict::Impossible => None,
        Verdict::GaveUp(limit) => panic!("gave up on {} at {limit:?}", level.name()),
    }
}

#[test]
fn the_folder_and_the_list_agree() {
    let mut ids: Vec<&str> = PARS.iter().map(|&(id, _)| id).collect();
    let list = ghostwood(&["levels"], "").out;
    assert_eq!(list.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(), ids);

    let files = fs::read_dir(project("levels")).unwrap().map(|entry| entry.unwrap().path());
    let mut stems: Vec<_> = files.map(|path| path.file_stem().unwrap().to_owned()).collect();
    stems.sort();
    ids.sort_unstable();
    assert_eq!(stems, ids);
}

#[test]
fn each_has_its_par_a_name_and_a_hint() {
    for &(id, expected) in PARS {
        let level = load(id);
        assert_eq!(par(&level), expected, "{id}");
        assert_eq!(level.name().to_lowercase().replace(' ', "-"), id);
        assert_eq!(level.author(), Some("Ghostwood"), "{id}");
        assert!(level.hint().is_some(), "{id}");
    }
}

#[test]
fn each_needs_its_ghosts_jumps_life_and_doors() {
    for &(id, expected) in PARS.iter().filter(|(id, _)| !FULL_SIZE.contains(id)) {
        let text = fs::read_to_string(project(&format!("levels/{id}.ron"))).unwrap();
        let options = ron::Options::default();
        let options = options.with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let file: LevelFile = options.from_str(&text).unwrap();
        let must_matter = |what: &str, change: &dyn Fn(&mut LevelFile)| {
            let mut changed = file.clone();
            change(&mut changed);
            if changed != file {
                assert_ne!(par(&changed.compile().unwrap()), expected, "{id} without {what}");
            }
        };
        must_matter("its patrols", &|file| file.ghosts.clear());
        must_matter("one jump", &|file| file.jumps = (file.jumps - 1).max(0));
        must_matter("its life limit", &|file| file.life = None);
        for glyph in ["G", "1", "2", "_", "A", "B"] {
            must_matter(glyph, &|file| {
                file.map.iter_mut().flatten().for_each(|row| *row = row.replace(glyph, "."));
            });
        }
    }
}

#[test]
fn some_offer_three_trade_offs() {
    for id in ["thin-hedge", "three-shortcuts", "pay-early"] {
        let level = load(id);
        let front = solver::front(&level, &Query::new(&level), &mut ());
        assert!(matches!(front, Verdict::Solved(routes) if routes.len() == 3), "{id}");
    }
}
