//! The GPU particle systems. Each is uploaded once, and drawn at any position and age.

use std::f32::consts::TAU;
use std::time::Duration;

use fastrand::Rng;
use onedraw::{AnimatedGroup, Atlas, Color, Motion, Place, Result, Spawn, Sprite};

use super::art::Art;
use crate::arcade::ui::{CYAN, GOLD};
use crate::invaders::effects::FLAME;

/// The lifetime of the sparks that stream from the last boss.
const SWARM_LIFETIME: Duration = Duration::from_secs(4);

pub struct Bursts {
    pub small_explosion: AnimatedGroup,
    pub large_explosion: AnimatedGroup,
    pub fireworks: [AnimatedGroup; 3],
    /// A steady stream. Its sparks are small, dim and cool, so that none is taken for a bomb.
    pub swarm: AnimatedGroup,
}

/// Sparks that fly out from the origin in random directions.
struct Burst {
    count: usize,
    /// The minimum and maximum, in pixels per second.
    speed: [f32; 2],
    size: f32,
    motion: Motion,
    /// Each spark starts at a random age up to this.
    max_initial_age: Duration,
}

impl Bursts {
    pub fn new(atlas: &mut Atlas, art: &Art) -> Result<Self> {
        let Art { star, square, .. } = *art;
        let create_burst = |count, speed, size, millis, color: Color| Burst {
            count,
            speed,
            size,
            motion: Motion::once(Duration::from_millis(millis))
                .drag(2400.0 / millis as f32)
                .acceleration([0.0, 40.0])
                .scales([1.0, 0.8, 0.4])
                .colors([Color::WHITE, color, color, color.faded(0.0)]),
            max_initial_age: Duration::ZERO,
        };
        let swarm_color = Color::hex(0x5880ff);
        let swarm = Burst {
            count: 1000,
            speed: [50.0, 190.0],
            size: 2.0,
            motion: Motion::looping(SWARM_LIFETIME)
                .orbit([14.0; 2], Duration::from_secs(2))
                .colors([CYAN, swarm_color, swarm_color, swarm_color.faded(0.0)]),
            max_initial_age: SWARM_LIFETIME,
        };
        let [gold, cyan, green] = [GOLD, CYAN, Color::hex(0x7ddc4f)]
            .map(|color| create_burst(90, [150.0, 210.0], 12.0, 1500, color).build(atlas, star));
        Ok(Self {
            small_explosion: create_burst(18, [60.0, 330.0], 4.0, 500, GOLD)
                .build(atlas, square)?,
            large_explosion: create_burst(320, [40.0, 700.0], 5.0, 1400, FLAME)
                .build(atlas, square)?,
            fireworks: [gold?, cyan?, green?],
            swarm: swarm.build(atlas, square)?,
        })
    }
}

impl Burst {
    fn build(self, atlas: &mut Atlas, sprite: Sprite) -> Result<AnimatedGroup> {
        let (mut rng, [min_speed, max_speed]) = (Rng::with_seed(1), self.speed);
        let spawns = (0..self.count).map(|_| {
            let (sine, cosine) = (rng.f32() * TAU).sin_cos();
            let speed = min_speed + (max_speed - min_speed) * rng.f32();
            Spawn::new(Place::centered([0.0; 2]).size([self.size; 2]).additive())
                .velocity([cosine * speed, sine * speed])
                .initial_age(self.max_initial_age.mul_f32(rng.f32()))
        });
        let mut builder = AnimatedGroup::builder(atlas);
        builder.add(&sprite.into(), self.motion, spawns)?;
        Ok(builder.build())
    }
}
