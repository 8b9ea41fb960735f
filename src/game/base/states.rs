//! The modes of the window. Whatever belongs to one is removed when it ends.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_computed_state::<LevelOpen>()
        .add_computed_state::<GameShown>()
        .add_sub_state::<Purpose>()
        .add_computed_state::<Editing>()
        .add_observer(|show: On<ShowScreen>, mut next: ResMut<NextState<Screen>>| next.set(show.0));
}

/// What the window is showing.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Title,
    /// The list of levels.
    Menu,
    /// The player is in control of the open level.
    Play,
    /// The solver is, or a replay.
    Watch,
    Lab,
    Edit,
}

impl Screen {
    pub(crate) const ALL: [Self; 6] =
        [Self::Title, Self::Menu, Self::Play, Self::Watch, Self::Lab, Self::Edit];
    /// Those that show a game on the open level.
    pub(crate) const GAMES: [Self; 2] = [Self::Play, Self::Watch];
}

#[derive(Event, Clone, Copy, PartialEq)]
pub(crate) struct ShowScreen(pub(crate) Screen);

/// There is a session: in Play, Watch and the lab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LevelOpen;

impl ComputedStates for LevelOpen {
    type SourceStates = Screen;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Screen) -> Option<Self> {
        matches!(screen, Screen::Play | Screen::Watch | Screen::Lab).then_some(Self)
    }
}

/// Play or Watch, which share a board and a sidebar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameShown;

impl ComputedStates for GameShown {
    type SourceStates = Screen;
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute(screen: Screen) -> Option<Self> {
        Screen::GAMES.contains(&screen).then_some(Self)
    }
}

/// Why the level is open.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(LevelOpen = LevelOpen)]
pub(crate) enum Purpose {
    /// Progress is kept.
    #[default]
    Real,
    /// It is the editor's draft, and the way out leads back there.
    Playtest,
}

/// There is a draft: in the editor and through its playtests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Editing;

impl ComputedStates for Editing {
    type SourceStates = (Screen, Option<Purpose>);
    const ALLOW_SAME_STATE_TRANSITIONS: bool = false;

    fn compute((screen, purpose): Self::SourceStates) -> Option<Self> {
        (screen == Screen::Edit || purpose == Some(Purpose::Playtest)).then_some(Self)
    }
}

/// For `OnExit` of the state that a resource belongs to.
pub(crate) fn remove_resource<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}

/// The same, for a resource that always exists.
pub(crate) fn reset_resource<R: Resource + Default>(mut commands: Commands) {
    commands.insert_resource(R::default());
}
