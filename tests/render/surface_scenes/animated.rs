//! Random animated groups. The reference integrates their motion numerically.

use std::f64::consts::TAU;
use std::time::Duration;

use onedraw::math::Vec2;
use onedraw::{AnimatedGroup, Animation, Color, Motion, Playback, Spawn};

use super::generator::{Pose, Recorder, SceneGenerator, random_color};

const PLAYBACKS: [Playback; 3] = [Playback::Once, Playback::Loop, Playback::PingPong];
const AREA: [f32; 4] = [8.0, 5.0, 70.0, 50.0];

/// The parameters of a `Motion`.
struct MotionModel {
    /// `None` if it is endless.
    playback: Option<Playback>,
    lifetime: Duration,
    acceleration: [f32; 2],
    drag: f32,
    /// The amplitude or the radii, the period, and whether it is an orbit.
    oscillation: Option<([f32; 2], Duration, bool)>,
    /// Whether it bounces in `AREA`, or else wraps.
    bounces: Option<bool>,
    scales: Option<[f32; 3]>,
    colors: Option<[Color; 4]>,
}

impl MotionModel {
    fn to_motion(&self) -> Motion {
        let mut motion = match self.playback {
            None => Motion::endless(),
            Some(Playback::Once) => Motion::once(self.lifetime),
            Some(Playback::Loop) => Motion::looping(self.lifetime),
            Some(Playback::PingPong) => Motion::ping_pong(self.lifetime),
        };
        motion = motion.acceleration(self.acceleration).drag(self.drag);
        motion = self.oscillation.map_or(motion, |(size, period, is_orbit)| {
            if is_orbit { motion.orbit(size, period) } else { motion.oscillate(size, period) }
        });
        motion = self.bounces.map_or(motion, |bounces| {
            if bounces { motion.bounce(AREA) } else { motion.wrap(AREA) }
        });
        motion = self.scales.map_or(motion, |keys| motion.scales(keys));
        self.colors.map_or(motion, |keys| motion.colors(keys))
    }

    /// Returns the pose and the time in the frame animation, or `None` once the sprite is gone.
    fn evaluate(
        &self,
        mut pose: Pose,
        velocity: [f32; 2],
        spin: f32,
        elapsed: Duration,
    ) -> Option<(Pose, Duration)> {
        let wrap =
            |period: Duration| Duration::from_nanos_u128(elapsed.as_nanos() % period.as_nanos());
        let (age, clock) = match self.playback {
            Some(Playback::Once) if elapsed >= self.lifetime => return None,
            Some(Playback::Loop) => (wrap(self.lifetime), wrap(self.lifetime)),
            Some(Playback::PingPong) => {
                (self.lifetime - wrap(2 * self.lifetime).abs_diff(self.lifetime), elapsed)
            }
            _ => (elapsed, elapsed),
        };
        let mut position = Vec2::from(pose.position) + self.integrate(velocity, age.as_secs_f64());
        if let Some(bounces) = self.bounces {
            let [x, y, width, height] = AREA.map(f64::from);
            let confine = |offset: f64, side: f64| match bounces {
                true => side - (offset.rem_euclid(2.0 * side) - side).abs(),
                false => offset.rem_euclid(side),
            };
            position =
                Vec2::new(x + confine(position.x - x, width), y + confine(position.y - y, height));
        }
        if let Some((size, period, is_orbit)) = self.oscillation {
            let (sine, cosine) = (TAU * clock.div_duration_f64(period)).sin_cos();
            position += Vec2::from(size).cast::<f64>()
                * Vec2::new(if is_orbit { cosine } else { sine }, sine);
        }
        pose.position = position.into();
        pose.rotation += spin * age.as_secs_f32();

        let progress = self.playback.map_or(0.0, |_| age.div_duration_f32(self.lifetime));
        if let Some(keys) = self.scales {
            pose.scale = pose.scale.map(|scale| scale * interpolate(&keys, progress));
        }
        if let Some(keys) = self.colors {
            let tint = <[u8; 4]>::from(pose.tint);
            pose.tint = Color::from([0, 1, 2, 3].map(|channel| {
                let keys = keys.map(|key| f32::from(<[u8; 4]>::from(key)[channel]) / 255.0);
                (f32::from(tint[channel]) * interpolate(&keys, progress)).round() as u8
            }));
        }
        Some((pose, clock))
    }

    /// The displacement, by the midpoint method.
    fn integrate(&self, velocity: [f32; 2], seconds: f64) -> Vec2<f64> {
        const STEP_COUNT: u32 = 4000;
        let step = seconds / f64::from(STEP_COUNT);
        let accelerate = |velocity: Vec2<f64>| {
            Vec2::from(self.acceleration).cast::<f64>() - velocity * f64::from(self.drag)
        };
        let (mut displacement, mut velocity) =
            (Vec2::splat(0.0), Vec2::from(velocity).cast::<f64>());
        for _ in 0..STEP_COUNT {
            let midpoint_velocity = velocity + accelerate(velocity) * (step / 2.0);
            displacement += midpoint_velocity * step;
            velocity += accelerate(midpoint_velocity) * step;
        }
        displacement
    }
}

fn interpolate(keys: &[f32], progress: f32) -> f32 {
    let position = progress * (keys.len() - 1) as f32;
    let index = (position as usize).min(keys.len() - 2);
    keys[index] + (keys[index + 1] - keys[index]) * (position - index as f32)
}

impl SceneGenerator<'_> {
    pub fn add_animated_group(&mut self) -> Recorder {
        let now = Duration::from_micros(self.rng.u64(..3_000_000));
        let mut atlas = std::mem::take(&mut self.atlas);
        let mut builder = AnimatedGroup::builder(&mut atlas);
        for _ in 0..3 {
            let images: Vec<_> = (0..self.rng.u8(1..7)).map(|_| self.random_image()).collect();
            let playback = PLAYBACKS[self.rng.usize(..3)];
            let animation = Animation::new(
                playback,
                images.iter().map(|image| (image.sprite, self.random_duration(0, 400))),
            );
            let model = self.random_motion();
            let mut spawns = Vec::new();
            for _ in 0..self.rng.u8(..5) {
                let (pose, velocity) = (self.random_pose(), self.random_pair(-20.0, 20.0));
                let spin = if self.rng.bool() { 0.0 } else { self.random_number(-3.0, 3.0) };
                let [delay, initial_age] = [(); 2].map(|()| self.random_duration(0, 1000));
                spawns.push(
                    Spawn::new(pose.to_place())
                        .velocity(velocity)
                        .spin(spin)
                        .delay(delay)
                        .initial_age(initial_age),
                );
                let elapsed = (now + initial_age).checked_sub(delay);
                if let Some((pose, clock)) =
                    elapsed.and_then(|elapsed| model.evaluate(pose, velocity, spin, elapsed))
                {
                    self.push_sprite(images[animation.frame_index(clock)], pose);
                }
            }
            builder.add(&animation, model.to_motion(), spawns).unwrap();
        }
        let group = builder.build();
        self.atlas = atlas;
        Box::new(move |frame| frame.animated_group(&group, now))
    }

    fn random_motion(&mut self) -> MotionModel {
        MotionModel {
            playback: PLAYBACKS.get(self.rng.usize(..4)).copied(),
            lifetime: self.random_duration(300, 3000),
            acceleration: if self.rng.bool() { [0.0; 2] } else { self.random_pair(-15.0, 15.0) },
            drag: [0.0, self.random_number(0.0, 0.3), self.random_number(0.0, 4.0)]
                [self.rng.usize(..3)],
            oscillation: self.rng.bool().then(|| {
                (self.random_pair(-12.0, 12.0), self.random_duration(200, 2000), self.rng.bool())
            }),
            bounces: self.rng.bool().then(|| self.rng.bool()),
            scales: self.rng.bool().then(|| [(); 3].map(|()| self.random_number(0.5, 1.5))),
            colors: self.rng.bool().then(|| [(); 4].map(|()| random_color(&mut self.rng))),
        }
    }

    fn random_duration(&mut self, min_milliseconds: u64, max_milliseconds: u64) -> Duration {
        Duration::from_millis(self.rng.u64(min_milliseconds..max_milliseconds))
    }
}
