//! The game's systems in an app with no window and no renderer, driven by key presses in manual time.

mod choosing;
mod designing;
mod editing;
mod help;
mod playing;
mod remembering;
mod searching;
mod sharing;
mod touching;
mod unproved;
mod viewing;
mod watching;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;

use super::Screen;
use super::board::{Board, Marks, Trails, View};
use super::files::Folders;
use super::input::{Action, Inputs};
use super::launch::{Launch, add_game, engine};
use super::session::Session;
use crate::level::{Cell, Level, Source};
use crate::picture::Art;
use crate::rules::{self, format_moves};
use crate::solver::Budget;

const FRAME: Duration = Duration::from_millis(50);

struct Game {
    app: App,
    folder: tempfile::TempDir,
}

impl Game {
    fn launch(budget: Budget, launch: impl FnOnce(PathBuf) -> Launch) -> Self {
        Self::launch_in(tempfile::tempdir().unwrap(), budget, launch)
    }

    fn launch_in(
        folder: tempfile::TempDir,
        budget: Budget,
        launch: impl FnOnce(PathBuf) -> Launch,
    ) -> Self {
        let no_renderer = WgpuSettings { backends: None, ..default() };
        let plugins = engine()
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::log::LogPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let folders =
            Folders { nearby: folder.path().join("levels"), data: folder.path().join("data") };
        add_game(&mut app, launch(folder.path().join("level.ron")), budget, folders);
        app.finish();
        app.cleanup();
        let mut game = Self { app, folder };
        game.frames(3);
        game
    }

    fn menu() -> Self {
        let mut game = Self::launch(Budget::default(), |_| Launch::Menu);
        game.press("Down Enter");
        game
    }

    fn with_budget(budget: Budget, fields: &str) -> Self {
        Self::launch(budget, |path| {
            std::fs::write(&path, format!("Level({fields})")).unwrap();
            let level = Level::from_path(&path).unwrap();
            Launch::Play(Source::File(path), level)
        })
    }

    /// Plays the file `level.ron`, which has these fields.
    fn playing(fields: &str) -> Self {
        Self::with_budget(Budget::default(), fields)
    }

    fn save(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    /// For what other threads do. The deadline only keeps a failing test from hanging.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_mins(1);
        while !done(self) {
            assert!(
                Instant::now() < deadline,
                "gave up waiting; the screen says:\n{}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(3));
            self.app.update();
        }
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        self.until(|game| game.text().contains(text));
    }

    fn key_event(&mut self, name: &str, state: ButtonState, repeat: bool) {
        use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
        let (code, logical_key) = match name {
            "Ctrl" => ("ControlLeft".to_owned(), Key::Control),
            "Shift" => ("ShiftLeft".to_owned(), Key::Shift),
            "Up" | "Down" | "Left" | "Right" => {
                (format!("Arrow{name}"), Key::Unidentified(NativeKey::Unidentified))
            }
            _ => match name.as_bytes() {
                [b'0'..=b'9'] => (format!("Digit{name}"), Key::Character(name.into())),
                [b'a'..=b'z'] => {
                    (format!("Key{}", name.to_uppercase()), Key::Character(name.into()))
                }
                [_] => ("IntlRo".to_owned(), Key::Character(name.into())),
                _ => (name.to_owned(), Key::Unidentified(NativeKey::Unidentified)),
            },
        };
        let key_code =
            KeyCode::from_reflect(&DynamicEnum::new(code, DynamicVariant::Unit)).unwrap();
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let window = Entity::PLACEHOLDER;
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat,
            window,
        });
    }

    /// Presses keys and chords such as `Right Ctrl+z`, all within one frame.
    fn press(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            let keys: Vec<&str> =
                if chord == "+" { vec![chord] } else { chord.split('+').collect() };
            for key in &keys {
                self.key_event(key, ButtonState::Pressed, false);
            }
            for key in keys.iter().rev() {
                self.key_event(key, ButtonState::Released, false);
            }
        }
        self.frames(1);
    }

    fn drop_file(&mut self, name: &str) {
        let (window, path_buf) = (Entity::PLACEHOLDER, self.folder.path().join(name));
        self.app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        self.frames(2);
    }

    /// Does what a click does.
    fn act(&mut self, action: impl Into<Action>) {
        self.app.world_mut().resource_mut::<Inputs>().push(action);
        self.frames(1);
    }

    fn screen(&self) -> Screen {
        *self.app.world().resource::<State<Screen>>().get()
    }

    fn session(&self) -> &Session {
        self.app.world().resource()
    }

    fn state(&self) -> rules::State {
        *self.session().state()
    }

    fn moves(&self) -> String {
        let history = &self.session().history;
        format_moves(&history.game().moves()[..history.turn()])
    }

    fn on_board<C: Component>(&mut self) -> &C {
        let world = self.app.world_mut();
        world.query_filtered::<&C, With<Board>>().single(world).unwrap()
    }

    fn shown(&mut self) -> rules::State {
        *self.on_board::<Board>().moment.nearest()
    }

    fn view(&mut self) -> View {
        self.on_board::<View>().clone()
    }

    fn count<C: Component>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&C>().iter(world).count()
    }

    /// Where the entities with a component are drawn.
    fn cells_of<C: Component>(&mut self) -> Vec<(u16, u16)> {
        let world = self.app.world_mut();
        let mut places = world.query_filtered::<&Transform, With<C>>();
        sorted(places.iter(world).map(|place| place.translation.truncate() * Vec2::new(1.0, -1.0)))
    }

    fn marked(&mut self, art: Art) -> Vec<(u16, u16)> {
        let marks = self.on_board::<Marks>().shown.0.iter();
        sorted(marks.filter(|mark| mark.art == Some(art)).map(|mark| mark.at))
    }

    fn tags(&mut self) -> Vec<String> {
        self.on_board::<Marks>().shown.1.iter().map(|tag| tag.text.clone()).collect()
    }

    fn trails(&mut self) -> Vec<Vec<(u16, u16)>> {
        let trails = self.on_board::<Trails>().shown.iter();
        trails.map(|trail| trail.cells().map(|Cell { x, y }| (x, y)).collect()).collect()
    }

    /// Every piece of text in the interface, one to a line.
    fn text(&mut self) -> String {
        let world = self.app.world_mut();
        world
            .query::<&Text>()
            .iter(world)
            .map(|text| text.0.as_str())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn sorted(points: impl Iterator<Item = Vec2>) -> Vec<(u16, u16)> {
    let mut cells: Vec<_> = points.map(|at| (at.x as u16, at.y as u16)).collect();
    cells.sort_unstable();
    cells
}
