//! The shapes of the `shapes` scene.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::math::Vec2;

/// The shape of an actor, about its centre. Lengths are in pixels.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say what the fields are")]
pub enum Figure {
    Circle { radius: f32 },
    RoundedRect { size: [f32; 2], radius: f32 },
    Line { to_end: [f32; 2], thickness: f32 },
}

impl Figure {
    /// Any of the three, from 8 to 48 pixels across.
    pub(super) fn generate(rng: &mut Rng) -> Self {
        let [width, height] = [(); 2].map(|()| f32::from(rng.u8(8..=48)));
        match rng.u8(..3) {
            0 => Self::Circle { radius: width / 2.0 },
            1 => Self::RoundedRect { size: [width, height], radius: width.min(height) / 4.0 },
            _ => Self::Line {
                to_end: (Vec2::<f32>::from_angle(rng.f32() * TAU) * (width / 2.0)).into(),
                thickness: f32::from(rng.u8(3..=8)),
            },
        }
    }
}
