//! The parameters of a particle effect.

use std::f32::consts::TAU;

use crate::{Blend, Color, Sprite};

/// The parameters of one kind of particle, in frame units, seconds and radians.
///
/// A two-element field is a vector, a `[min, max]` range to sample, or a `[start, end]` pair to
/// interpolate over the lifetime.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter {
    /// The sprite to draw, or `None` for a solid square.
    pub sprite: Option<Sprite>,
    /// The size of the spawn rectangle, which is centred on the emission position.
    pub area: [f32; 2],
    /// The mean launch angle: 0 is right, and π/2 is down.
    pub direction: f32,
    /// The width of the range of launch angles.
    pub spread: f32,
    /// The initial speed, `[min, max]`.
    pub speed: [f32; 2],
    /// The acceleration vector.
    pub gravity: [f32; 2],
    /// The exponential decay rate of velocity: at 1, speed falls to 1/e in one second.
    pub drag: f32,
    /// The angular velocity, `[min, max]`.
    #[doc(alias = "angular_velocity")]
    pub spin: [f32; 2],
    /// The lifetime, `[min, max]`.
    #[doc(alias = "lifetime")]
    pub life: [f32; 2],
    /// The width, `[start, end]`.
    pub size: [f32; 2],
    /// The colour, `[start, end]`.
    pub color: [Color; 2],
    /// The blend mode.
    pub blend: Blend,
}

impl Emitter {
    /// Small white particles that move in all directions and fade out. Usable in constants:
    /// `Emitter { drag: 1.0, ..Emitter::DEFAULT }`.
    pub const DEFAULT: Self = Self {
        sprite: None,
        area: [0.0; 2],
        direction: 0.0,
        spread: TAU,
        speed: [40.0, 120.0],
        gravity: [0.0; 2],
        drag: 0.0,
        spin: [0.0; 2],
        life: [0.4, 0.8],
        size: [4.0, 4.0],
        color: [Color::WHITE, Color::rgba(255, 255, 255, 0)],
        blend: Blend::Normal,
    };
}

impl Default for Emitter {
    fn default() -> Self {
        Self::DEFAULT
    }
}
