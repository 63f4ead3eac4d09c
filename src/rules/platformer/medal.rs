//! The awards for a level's clear time.

/// An award for a clear time. A better medal compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// The longest time that earns a medal.
    Bronze,
    /// The middle time.
    Silver,
    /// The shortest time.
    Gold,
}
