//! The input that all games share.

use std::ops::{BitAnd, BitOr};

use serde::{Deserialize, Serialize};

/// The buttons held during one tick: player one's in the low byte, and player two's in the high
/// byte. The constants and the axes refer to player one.
///
/// ```
/// # use onedraw::rules::Buttons;
/// let held = Buttons::LEFT | Buttons::FIRE.when(false);
/// assert_eq!((held.horizontal_axis(), held.contains(Buttons::FIRE)), (-1, false));
///
/// let both = Buttons::from_players([held, Buttons::FIRE]);
/// assert_eq!([both.get_player(0), both.get_player(1)], [Buttons::LEFT, Buttons::FIRE]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons(pub(super) u16);

impl Buttons {
    /// No buttons.
    pub const NONE: Self = Self(0);
    /// Left.
    pub const LEFT: Self = Self(1);
    /// Right.
    pub const RIGHT: Self = Self(2);
    /// Up.
    pub const UP: Self = Self(4);
    /// Down.
    pub const DOWN: Self = Self(8);
    /// The action button: fire or jump.
    pub const FIRE: Self = Self(16);
    /// The run button.
    pub const RUN: Self = Self(32);
    /// Every button of both players.
    pub(super) const ALL: Self = Self::from_players([Self(63); 2]);

    /// Combines the input of two players, each given as player one's.
    pub const fn from_players([first, second]: [Self; 2]) -> Self {
        Self(u16::from_le_bytes([first.0 as u8, second.0 as u8]))
    }

    /// The input of the player at `index`, as player one's.
    ///
    /// # Panics
    /// If `index` is greater than 1.
    #[must_use]
    pub const fn get_player(self, index: usize) -> Self {
        Self(self.0.to_le_bytes()[index] as u16)
    }

    /// `self` if `condition` is true, otherwise `NONE`.
    #[must_use]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// `self` with all of `other` held. It is `|` for constants.
    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// `self` with all of `other` released.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// `LEFT` if `axis` is negative, `RIGHT` if it is positive, otherwise `NONE`.
    pub fn from_horizontal_axis(axis: i32) -> Self {
        Self::LEFT.when(axis < 0) | Self::RIGHT.when(axis > 0)
    }

    /// The bit mask, as stored in a replay.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether all of `other` are held.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// -1 for left, 1 for right, and 0 for both or neither.
    pub const fn horizontal_axis(self) -> i32 {
        self.contains(Self::RIGHT) as i32 - self.contains(Self::LEFT) as i32
    }

    /// -1 for up, 1 for down, and 0 for both or neither.
    pub const fn vertical_axis(self) -> i32 {
        self.contains(Self::DOWN) as i32 - self.contains(Self::UP) as i32
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cfg(test)]
impl Buttons {
    /// Endless random input: random button combinations, each held for a random duration.
    pub(super) fn generate_random(seed: u64) -> impl Iterator<Item = Self> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let generate_run =
            move || std::iter::repeat_n(Self(rng.u16(..) & Self::ALL.0), rng.usize(2..90));
        std::iter::repeat_with(generate_run).flatten()
    }
}
