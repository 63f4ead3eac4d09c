//! The initial state of one animated sprite.

use std::time::Duration;

use super::to_milliseconds;
use crate::batch::frame::check_finite;
use crate::encoding::SpawnData;
use crate::{Place, Result};

/// The initial state of one sprite in an [`AnimatedGroup`](super::AnimatedGroup). A [`Place`] or a
/// point converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "Particle")]
pub struct Spawn {
    pub(super) place: Place,
    velocity: [f32; 2],
    spin: f32,
    delay: Duration,
    initial_age: Duration,
}

impl Spawn {
    /// A sprite at rest that starts at time zero, as [`Frame::sprite`](crate::Frame::sprite) would
    /// draw it.
    pub fn new(place: impl Into<Place>) -> Self {
        let (delay, initial_age) = (Duration::ZERO, Duration::ZERO);
        Self { place: place.into(), velocity: [0.0; 2], spin: 0.0, delay, initial_age }
    }

    /// Its initial velocity, in units per second.
    pub fn velocity(self, velocity: impl Into<[f32; 2]>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Its constant angular velocity about its anchor, in radians per second clockwise.
    #[doc(alias = "angular_velocity")]
    pub const fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Hides it until the group's time reaches `delay`, when it starts.
    pub const fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Starts it this long before time zero, which spreads a crowd or a loop over its phases.
    #[doc(alias = "phase", alias = "prewarm")]
    pub const fn initial_age(self, initial_age: Duration) -> Self {
        Self { initial_age, ..self }
    }

    pub(super) fn encode(&self) -> Result<SpawnData> {
        let Self { velocity, spin, delay, initial_age, .. } = *self;
        check_finite("velocity or spin", [velocity[0], velocity[1], spin])?;
        let start_time = to_milliseconds("delay", delay)?.cast_signed()
            - to_milliseconds("initial age", initial_age)?.cast_signed();
        Ok(SpawnData { velocity, spin, start_time })
    }
}

impl From<Place> for Spawn {
    fn from(place: Place) -> Self {
        Self::new(place)
    }
}

impl From<[f32; 2]> for Spawn {
    fn from(position: [f32; 2]) -> Self {
        Self::new(position)
    }
}
