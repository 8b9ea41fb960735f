//! The screens, and the ways between them.

mod choices;
mod controls;
mod editor;
mod guide;
mod lab;
mod level;
mod menu;
mod navigation;
mod news;
mod sheets;
mod sidebar;
mod title;
mod transport;
mod window_title;

use bevy::prelude::*;

pub(super) use menu::{MenuAction, Select};
pub(super) use navigation::ScreenAction;
pub(super) use sheets::{Alert, Refusal, Sheet, SheetAction, Sheets};

use super::editor::Editor;
use super::lab::Lab;
use super::session::Session;
use super::{Phase, Screen};

pub(super) fn plugin(app: &mut App) {
    let screens = (
        title::show_title.run_if(in_state(Screen::Title)),
        menu::show_menu.run_if(in_state(Screen::Menu)),
        level::show_level.run_if(resource_exists::<Session>),
        lab::show_lab.run_if(resource_exists::<Lab>.and_then(resource_exists::<Session>)),
        editor::show_editor.run_if(resource_exists::<Editor>),
    );
    let in_order =
        (screens, sheets::show_sheet, window_title::measure_frames, window_title::set_title);
    app.init_resource::<window_title::FrameMeter>()
        .add_plugins((menu::plugin, sheets::plugin))
        .add_observer(navigation::act)
        .add_systems(Update, in_order.chain().in_set(Phase::Describe));
}
