//! Bursts of sparks, which the GPU animates.

use std::f32::consts::TAU;
use std::time::Duration;

use fastrand::Rng;
use onedraw::math::Vec2;
use onedraw::{AnimatedGroup, Atlas, Color, Motion, Place, Result, Spawn};

use super::art::{Art, ParticleShape};
use super::emitters::CONFETTI;

const SPARKS_PER_BURST: usize = 160;

/// The parameters of a series of bursts, centered on the origin.
pub struct Fireworks {
    pub burst_count: u32,
    pub burst_interval: Duration,
    /// The size of the rectangle in which the bursts start.
    pub area: [f32; 2],
    pub spark_lifetime: Duration,
}

impl Fireworks {
    pub fn build(self, art: &Art, atlas: &mut Atlas) -> Result<AnimatedGroup> {
        let (mut builder, mut rng) = (AnimatedGroup::builder(atlas), Rng::with_seed(2));
        let spark = art.particle_sprite(ParticleShape::Twinkle).into();
        for (index, color) in (0..self.burst_count).zip(CONFETTI.into_iter().cycle()) {
            let motion = Motion::once(self.spark_lifetime)
                .acceleration([0.0, 70.0])
                .drag(2.4)
                .scales([1.0, 0.2]);
            let motion = motion.colors([Color::WHITE, color, color.faded(0.7), color.faded(0.0)]);
            let params = Place::centered(self.area.map(|side| side * (rng.f32() - 0.5)));
            let spawns = (0..SPARKS_PER_BURST).map(|_| {
                // The projection of a sphere, which is densest at its rim.
                let speed = 260.0 * (1.0 - rng.f32().powi(2)).sqrt();
                Spawn::new(params.size([14.0; 2]).additive())
                    .velocity(Vec2::<f32>::from_angle(TAU * rng.f32()) * speed)
                    .delay(self.burst_interval * index)
            });
            builder.add(&spark, motion, spawns)?;
        }
        Ok(builder.build())
    }
}
