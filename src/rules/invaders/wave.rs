//! The layout and difficulty of each wave.

use super::Kind;
use crate::rules::PIXEL;

pub(super) const COLUMNS: usize = 10;
pub(super) const ROWS: usize = 5;

/// The waves cycle through these. Each letter is the initial of a [`Kind`].
#[rustfmt::skip]
pub(super) const LAYOUTS: [[&[u8; COLUMNS]; ROWS]; 4] = [
    [b"..WWWWWW..",
     b"MMMMMMMMMM",
     b"JJJJJJJJJJ",
     b"BBBBBBBBBB",
     b"BBBBBBBBBB"],

    [b"WWWM..MWWW",
     b"MMMMWWMMMM",
     b"JJJJMMJJJJ",
     b"BBBJJJJBBB",
     b".BBBBBBBB."],

    [b"WMWMWWMWMW",
     b"MJMJMMJMJM",
     b"JMJMJJMJMJ",
     b"BJBJBBJBJB",
     b"B.B.BB.B.B"],

    [b"MMWWWWWWMM",
     b"JMMMWWMMMJ",
     b"JJJMMMMJJJ",
     b"BBJJJJJJBB",
     b"BBBB..BBBB"],
];

/// A zero-based wave index.
///
/// The march speed increases without limit. The other parameters are capped, so that a wave stays
/// survivable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Wave(pub(super) u16);

impl Wave {
    pub(super) fn kind_at(self, column: usize, row: usize) -> Option<Kind> {
        match LAYOUTS[usize::from(self.0) % LAYOUTS.len()][row][column] {
            b'B' => Some(Kind::Beetle),
            b'J' => Some(Kind::Jelly),
            b'M' => Some(Kind::Moth),
            b'W' => Some(Kind::Watcher),
            _ => None,
        }
    }

    /// The initial y of the top row's centre. In the first wave it is just below the saucer.
    pub(super) fn top(self) -> i32 {
        (104 + 6 * self.capped_index(10)) * PIXEL
    }

    pub(super) fn march_speed(self) -> i32 {
        16 + 4 * i32::from(self.0)
    }

    pub(super) fn bomb_speed(self) -> i32 {
        170 + 10 * self.capped_index(20)
    }

    pub(super) fn mean_ticks_between_bombs(self) -> u32 {
        (64 - 4 * self.capped_index(12)) as u32
    }

    fn capped_index(self, limit: u16) -> i32 {
        self.0.min(limit).into()
    }
}
