//! Selecting the levels of a run.

/// The levels that a run covers. It is encoded in
/// [`RunConfig::level`](crate::rules::RunConfig::level).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelSelection {
    /// The level with this zero-based index, all later levels, and the ending.
    StartingAt(u32),
    /// Only the level with this index.
    Single(u32),
    /// As [`Self::StartingAt`], with no life limit and no time limit. It is never ranked.
    Relaxed(u32),
}

impl LevelSelection {
    const SINGLE_LEVEL_OFFSET: u32 = 1 << 8;
    const RELAXED_OFFSET: u32 = 1 << 9;

    /// The index of the first level.
    pub fn first_level(self) -> u32 {
        let (Self::StartingAt(level) | Self::Single(level) | Self::Relaxed(level)) = self;
        level
    }

    /// Whether the run's score may enter a high-score table.
    pub fn is_ranked(self) -> bool {
        !matches!(self, Self::Relaxed(_))
    }
}

impl From<u32> for LevelSelection {
    fn from(encoded: u32) -> Self {
        match encoded {
            Self::RELAXED_OFFSET.. => Self::Relaxed(encoded - Self::RELAXED_OFFSET),
            Self::SINGLE_LEVEL_OFFSET.. => Self::Single(encoded - Self::SINGLE_LEVEL_OFFSET),
            _ => Self::StartingAt(encoded),
        }
    }
}

impl From<LevelSelection> for u32 {
    fn from(selection: LevelSelection) -> Self {
        match selection {
            LevelSelection::StartingAt(level) => level,
            LevelSelection::Relaxed(level) => level.saturating_add(LevelSelection::RELAXED_OFFSET),
            LevelSelection::Single(level) => {
                level.saturating_add(LevelSelection::SINGLE_LEVEL_OFFSET)
            }
        }
    }
}
