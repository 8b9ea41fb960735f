//! What a cell is made of.

/// One of the six keys, `a` to `f`, and so also the door that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u8);

impl Key {
    /// Every key, from `a` to `f`.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The key's glyph in a map.
    pub fn letter(self) -> char {
        char::from(b'a' + self.0)
    }

    /// The key's place in [`Key::ALL`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What a cell is made of. Starts, exits and ghosts lie on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// Open ground.
    Floor,
    /// Stops the player, and ghosts that do not pass through walls.
    Wall,
    /// Costs 1 damage for each turn that ends on it.
    Danger,
    /// Stops the player, but no ghost.
    Death,
    /// Stops every ghost, but not the player.
    Ward,
    /// Gives the player a key.
    Key(Key),
    /// Lets in a player who holds the key. A wall to ghosts.
    Door(Key),
}

impl Terrain {
    /// The character that stands for this terrain in a map.
    pub fn glyph(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Danger => '^',
            Self::Death => 'X',
            Self::Ward => '_',
            Self::Key(key) => key.letter(),
            Self::Door(key) => key.letter().to_ascii_uppercase(),
        }
    }

    pub(crate) const fn from_glyph(glyph: u8) -> Option<Self> {
        Some(match glyph {
            b'.' => Self::Floor,
            b'#' => Self::Wall,
            b'^' => Self::Danger,
            b'X' => Self::Death,
            b'_' => Self::Ward,
            b'a'..=b'f' => Self::Key(Key(glyph - b'a')),
            b'A'..=b'F' => Self::Door(Key(glyph - b'A')),
            _ => return None,
        })
    }

    /// Whether a haunt or stalker may enter.
    pub(crate) fn admits_ghost(self, through_walls: bool) -> bool {
        match self {
            Self::Ward => false,
            Self::Wall | Self::Door(_) => through_walls,
            _ => true,
        }
    }
}

/// A cell's terrain and exit mark in one byte, since a board has up to 16 million of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile(u8);

impl Tile {
    const KEYS: u8 = 8;
    const DOORS: u8 = 16;
    const EXIT: u8 = 0x80;

    pub(crate) const fn new(terrain: Terrain) -> Self {
        Self(match terrain {
            Terrain::Floor => 0,
            Terrain::Wall => 1,
            Terrain::Danger => 2,
            Terrain::Death => 3,
            Terrain::Ward => 4,
            Terrain::Key(key) => Self::KEYS + key.0,
            Terrain::Door(key) => Self::DOORS + key.0,
        })
    }

    pub(crate) fn terrain(self) -> Terrain {
        match self.0 & !Self::EXIT {
            0 => Terrain::Floor,
            1 => Terrain::Wall,
            2 => Terrain::Danger,
            3 => Terrain::Death,
            4 => Terrain::Ward,
            code if code < Self::DOORS => Terrain::Key(Key(code - Self::KEYS)),
            code => Terrain::Door(Key(code - Self::DOORS)),
        }
    }

    pub(crate) fn is_exit(self) -> bool {
        self.0 & Self::EXIT != 0
    }

    pub(crate) fn with_exit(self) -> Self {
        Self(self.0 | Self::EXIT)
    }
}
