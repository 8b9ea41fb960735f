//! The mouse, from the window's own events through the engine's picking.

use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::ui_widgets::{ScrollArea, ScrollbarThumb};
use bevy::window::WindowEvent;

use super::*;

const FIELD: &str = r#"jumps: 1, map: ["@....", ".....", "....>"]"#;

impl Game {
    fn window_event(&mut self, event: impl FnOnce(Entity) -> WindowEvent) {
        let world = self.app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        world.write_message(event(window));
        self.frames(2);
    }

    pub(in crate::game) fn point_at(&mut self, position: Vec2) {
        let world = self.app.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().set_cursor_position(Some(position));
        self.window_event(|window| CursorMoved { window, position, delta: None }.into());
    }

    /// Presses at the first point, and lets go at the last.
    fn drag(&mut self, button: MouseButton, points: &[Vec2]) {
        self.point_at(points[0]);
        self.window_event(|window| {
            MouseButtonInput { button, state: ButtonState::Pressed, window }.into()
        });
        for &point in &points[1..] {
            self.point_at(point);
        }
        self.window_event(|window| {
            MouseButtonInput { button, state: ButtonState::Released, window }.into()
        });
    }

    pub(in crate::game) fn click_on(&mut self, label: &str) {
        self.frames(2);
        let place = self.place_of(label);
        self.drag(MouseButton::Left, &[place]);
    }

    fn turn_wheel(&mut self, y: f32) {
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        self.window_event(|window| MouseWheel { unit, x: 0.0, y, window, phase }.into());
    }

    fn scrolled(&mut self) -> f32 {
        let world = self.app.world_mut();
        world.query_filtered::<&ScrollPosition, With<ScrollArea>>().single(world).unwrap().y
    }
}

#[test]
fn a_shaky_click_goes_to_a_cell_but_a_drag_or_a_right_click_does_not() {
    let mut game = Game::playing(FIELD);
    let (landing, beside) = (game.middle_of(2.0, 1.0), game.middle_of(3.0, 1.0));
    game.drag(MouseButton::Left, &[landing, landing + 3.0]);
    game.drag(MouseButton::Left, &[beside, beside + 25.0]);
    game.drag(MouseButton::Right, &[beside]);
    assert_eq!(game.moves(), "JRD");
    game.sees("(3, 1)  Floor");
}

#[test]
fn controls_are_clicked_and_a_dialog_shields_what_is_under_it() {
    let mut game = Game::playing(FIELD);
    game.click_on("Wait");
    let beside = game.middle_of(0.0, 1.0);
    game.click_on("Menu");
    game.drag(MouseButton::Left, &[beside]);
    assert_eq!(game.moves(), "W");
    game.click_on("Levels");
    game.sees("First Steps");
    game.press("Home");
    game.click_on("First Steps");
    assert_eq!(game.session().level.name(), "First Steps");
}

#[test]
fn the_wheel_zooms_a_board_and_a_drag_pans_it() {
    let mut game = Game::playing("size: (40, 40), start: (0, 0), exits: [(39, 39)]");
    let (middle, before) = (game.view().area().center(), game.view().scale());
    game.point_at(middle);
    game.turn_wheel(5.0);
    assert!(game.view().scale() > 2.0 * before);
    let cell = game.view().cell_at(middle);
    game.drag(MouseButton::Left, &[middle, middle + 60.0, middle + 120.0]);
    assert_eq!((game.view().cell_at(middle + 120.0), game.moves()), (cell, String::new()));
}

#[test]
fn in_the_editor_the_left_button_paints_the_right_erases_and_the_middle_does_neither() {
    let mut game = Game::playing(FIELD);
    game.press("e");
    game.frames(3);
    let [top, middle, bottom] = [0.0, 1.0, 2.0].map(|y| game.middle_of(2.0, y));
    game.drag(MouseButton::Left, &[top, bottom]);
    game.drag(MouseButton::Right, &[middle]);
    game.drag(MouseButton::Middle, &[middle, bottom]);
    assert_eq!(game.rows(), "@.#.. ..... ..#.>");
    game.press("z z");
    assert_eq!(game.rows(), "@.... ..... ....>");
}

#[test]
fn a_drag_along_the_timeline_scrubs() {
    let mut game = Game::playing("size: (40, 1), start: (0, 0), exits: [(39, 0)]");
    game.press("Tab Space");
    game.sees("Turn 0 of 39");
    game.frames(2);
    let reading = game.place_of("Turn 0 of 39");
    game.drag(MouseButton::Left, &[reading.with_x(300.0), reading]);
    game.sees("Turn 39 of 39");
}

#[test]
fn a_panel_scrolls_by_its_thumb_and_by_the_wheel_over_that() {
    let mut game = Game::menu();
    game.sees("First Steps");
    game.frames(3);
    let world = game.app.world_mut();
    let mut thumbs = world.query_filtered::<&UiGlobalTransform, With<ScrollbarThumb>>();
    let thumb = thumbs.single(world).unwrap().translation;
    game.drag(MouseButton::Left, &[thumb, thumb + Vec2::Y * 20.0, thumb + Vec2::Y * 100.0]);
    let dragged = game.scrolled();
    assert!(dragged > 100.0, "{dragged}");
    game.turn_wheel(2.0);
    assert!(game.scrolled() < dragged);
    assert_eq!(game.screen(), Screen::Menu);
}

#[test]
fn the_second_half_of_a_double_click_makes_no_move() {
    let mut game = Game::playing(FIELD);
    game.press("Escape");
    game.frames(3);
    let place = game.place_of("Resume");
    game.drag(MouseButton::Left, &[place]);
    game.drag(MouseButton::Left, &[place]);
    assert_eq!(game.moves(), "");
    game.drag(MouseButton::Left, &[place]);
    assert_ne!(game.moves(), "");
}

#[test]
fn the_bars_arrows_can_be_clicked() {
    let mut game = Game::playing(FIELD);
    game.click_on("→");
    game.click_on("↓");
    assert_eq!(game.moves(), "R D");
}

#[test]
fn a_new_card_is_scrolled_into_view() {
    let hint = "word ".repeat(80);
    let mut game = Game::playing(&format!(r#"hint: "{hint}", map: ["@.>"]"#));
    game.app.world_mut().resource_mut::<crate::game::base::Settings>().text_percent = 150;
    game.frames(4);
    game.press("h");
    game.sees("Show the next move");
    game.frames(4);
    assert!(game.place_of("Show the next move").y < game.view().area().max.y);
}

#[test]
fn a_fence_is_dragged_along_edges_clicked_away_and_stops_a_playtest() {
    let mut game = Game::playing(FIELD);
    game.press("e Shift+f");
    game.frames(3);
    let [top, bottom, edge] = [-0.45, 1.5, 1.0].map(|y| game.middle_of(0.5, y));
    game.drag(MouseButton::Left, &[top, bottom]);
    game.point_at(edge);
    game.sees("Fenced on the");
    game.drag(MouseButton::Left, &[edge]);
    game.press("Ctrl+s");
    assert!(game.read("level.ron").contains(r#""|@|. . . .|", "+ + + + + +", "|. . . . .|""#));
    game.press("F5 Right");
    game.sees("A fence is in the way.");
}
