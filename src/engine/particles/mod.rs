//! A CPU particle system.

mod emitter;

use std::collections::VecDeque;

pub use self::emitter::Emitter;
use super::{Moment, TICKS_PER_SECOND};
use crate::math::Vec2;
use crate::{Blend, Color, Frame, Place, Sprite};

const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A fixed-capacity pool of particles from any emitters. When it is full, new particles evict the
/// oldest, so it never reallocates.
///
/// It is deterministic: the same calls produce the same particles.
///
/// ```
/// # use onedraw::engine::{Emitter, Particles};
/// const SPARKS: Emitter = Emitter { gravity: [0.0, 300.0], ..Emitter::DEFAULT };
/// let mut particles = Particles::default();
/// particles.burst(&SPARKS, [400.0, 300.0], 30);
/// particles.update(); // once a tick
/// assert_eq!(particles.len(), 30);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "ParticleSystem")]
pub struct Particles {
    pool: VecDeque<Particle>,
    capacity: usize,
    rng: fastrand::Rng,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2<f32>,
    /// In units per tick. `gravity` and `spin` are also per tick.
    velocity: Vec2<f32>,
    gravity: Vec2<f32>,
    /// The factor applied to `velocity` on each tick.
    damping: f32,
    spin: f32,
    /// In ticks.
    age: f32,
    lifetime: f32,
    sprite: Option<Sprite>,
    size: [f32; 2],
    color: [Color; 2],
    blend: Blend,
}

impl Particles {
    /// An empty pool for at most `capacity` particles.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { pool: VecDeque::with_capacity(capacity), capacity, rng: fastrand::Rng::with_seed(1) }
    }

    /// Emits `count` particles at `position`.
    pub fn burst(&mut self, emitter: &Emitter, position: impl Into<[f32; 2]>, count: usize) {
        let origin = Vec2::from(position.into());
        let damping = (-emitter.drag * TICK_SECONDS).exp();
        for _ in 0..count.min(self.capacity) {
            if self.pool.len() == self.capacity {
                self.pool.pop_front();
            }
            let mut sample_range = |[min, max]: [f32; 2]| min + (max - min) * self.rng.f32();
            let (sin, cos) =
                (emitter.direction + sample_range([-0.5, 0.5]) * emitter.spread).sin_cos();
            let speed = sample_range(emitter.speed) * TICK_SECONDS;
            self.pool.push_back(Particle {
                position: origin
                    + Vec2::from(emitter.area).map(|side| sample_range([-0.5, 0.5]) * side),
                velocity: Vec2::new(cos, sin) * speed,
                gravity: Vec2::from(emitter.gravity) * TICK_SECONDS * TICK_SECONDS,
                damping,
                spin: sample_range(emitter.spin) * TICK_SECONDS,
                age: 0.0,
                lifetime: sample_range(emitter.life) / TICK_SECONDS,
                sprite: emitter.sprite,
                size: emitter.size,
                color: emitter.color,
                blend: emitter.blend,
            });
        }
    }

    /// Emits one tick's particles at an average rate of `per_second`. Call it on every tick.
    pub fn stream(&mut self, emitter: &Emitter, position: impl Into<[f32; 2]>, per_second: f32) {
        let count = per_second * TICK_SECONDS + self.rng.f32();
        self.burst(emitter, position, count as usize);
    }

    /// Advances by one tick.
    pub fn update(&mut self) {
        self.pool.retain_mut(|particle| {
            particle.velocity = (particle.velocity + particle.gravity) * particle.damping;
            particle.position += particle.velocity;
            particle.age += 1.0;
            particle.age < particle.lifetime
        });
    }

    /// Draws the particles, oldest first, interpolated between the last two ticks.
    pub fn draw(&self, frame: &mut Frame<'_>, moment: Moment) {
        let white = frame.atlas().white_sprite();
        for particle in &self.pool {
            let age = (particle.age + moment.fraction - 1.0).max(0.0);
            let (lag_ticks, progress) = (particle.age - age, age / particle.lifetime);
            let lerp = |start: f32, end: f32| start + (end - start) * progress;
            let position = (particle.position - particle.velocity * lag_ticks).to_array();
            let [start, end] = particle.color.map(<[u8; 4]>::from);
            let color = [0, 1, 2, 3].map(|i| (lerp(start[i].into(), end[i].into()) + 0.5) as u8);
            let sprite = particle.sprite.unwrap_or(white);
            let scale = lerp(particle.size[0], particle.size[1]) / sprite.size()[0];
            let draw_params = Place::centered(position).scale(scale).rotation(particle.spin * age);
            frame.sprite(sprite, draw_params.tint(color.into()).blend(particle.blend));
        }
    }

    /// The number of live particles.
    pub fn len(&self) -> usize {
        self.pool.len()
    }

    /// Whether there are no live particles.
    pub fn is_empty(&self) -> bool {
        self.pool.is_empty()
    }

    /// Removes all particles.
    pub fn clear(&mut self) {
        self.pool.clear();
    }
}

impl Default for Particles {
    /// A capacity of 2,048.
    fn default() -> Self {
        Self::with_capacity(2048)
    }
}
