//! How the sprites of an animated group change with time.

use std::time::Duration;

use bytemuck::Zeroable;

use super::{MAX_MILLISECONDS, to_milliseconds};
use crate::batch::frame::check_finite;
use crate::encoding::{MAX_KEY_COUNT, MotionData, MotionFlags};
use crate::math::{Bounds, Vec2};
use crate::{Color, Error, Rect, Result};

/// How sprites in an [`AnimatedGroup`](super::AnimatedGroup) move and change with their age. Many
/// sprites share one, and each has its own [`Spawn`](super::Spawn).
///
/// Durations are rounded to whole milliseconds, and may be up to twelve days.
///
/// ```
/// # use std::time::Duration;
/// # use onedraw::{Color, Motion};
/// let smoke = Motion::looping(Duration::from_secs(3))
///     .acceleration([12.0, -30.0])
///     .drag(0.8)
///     .scales([0.5, 3.0])
///     .colors([Color::WHITE, Color::WHITE.faded(0.0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    /// All but the durations, which [`encode`](Self::encode) validates.
    data: MotionData,
    lifetime: Option<Duration>,
    oscillation_period: Option<Duration>,
}

impl Motion {
    /// Sprites that live for ever. Their scale and colour stay at the first key.
    pub fn endless() -> Self {
        Self { data: MotionData::zeroed(), lifetime: None, oscillation_period: None }
    }

    /// Sprites that disappear after `lifetime`.
    pub fn once(lifetime: Duration) -> Self {
        Self { lifetime: Some(lifetime), ..Self::endless() }
    }

    /// Sprites that restart after `lifetime`, and so do their frames and oscillation.
    pub fn looping(lifetime: Duration) -> Self {
        Self::once(lifetime).with_flags(MotionFlags::LOOPS)
    }

    /// Sprites that run forwards for `duration`, then backwards for as long, and repeat. Their frames
    /// and oscillation keep running forwards.
    pub fn ping_pong(duration: Duration) -> Self {
        Self::once(duration).with_flags(MotionFlags::REVERSES)
    }

    /// A constant acceleration, in units per second squared.
    #[doc(alias = "gravity")]
    pub fn acceleration(mut self, acceleration: impl Into<[f32; 2]>) -> Self {
        self.data.acceleration = acceleration.into();
        self
    }

    /// Linear drag: velocity decays as `exp(-drag * seconds)`. It must not be negative.
    #[doc(alias = "damping")]
    pub fn drag(mut self, drag: f32) -> Self {
        self.data.drag = drag;
        self
    }

    /// Adds `amplitude * sin(τ * age / period)` to the position. It replaces an orbit.
    #[doc(alias = "sway", alias = "bob")]
    pub fn oscillate(mut self, amplitude: impl Into<[f32; 2]>, period: Duration) -> Self {
        self.data.oscillation_axes = [[0.0; 2], amplitude.into()];
        Self { oscillation_period: Some(period), ..self }
    }

    /// Adds a clockwise ellipse with these `radii` to the position, starting on the x axis. It
    /// replaces an oscillation.
    pub fn orbit(mut self, radii: impl Into<[f32; 2]>, period: Duration) -> Self {
        let [x, y] = radii.into();
        self.data.oscillation_axes = [[x, 0.0], [0.0, y]];
        Self { oscillation_period: Some(period), ..self }
    }

    /// Makes a sprite whose anchor leaves `area` enter at the opposite edge, as rain does.
    pub fn wrap(self, area: impl Into<Rect>) -> Self {
        self.with_area(area.into(), MotionFlags::WRAPS)
    }

    /// Reflects the path of each sprite's anchor at the edges of `area`.
    pub fn bounce(self, area: impl Into<Rect>) -> Self {
        self.with_area(area.into(), MotionFlags::BOUNCES)
    }

    /// One to four factors on the scale, evenly spaced over the lifetime and interpolated linearly.
    pub fn scales<const N: usize>(mut self, keys: [f32; N]) -> Self {
        (self.data.scales, self.data.scale_count) = pad_keys(keys);
        self
    }

    /// One to four factors on the tint, evenly spaced over the lifetime and interpolated linearly,
    /// with straight alpha.
    pub fn colors<const N: usize>(mut self, keys: [Color; N]) -> Self {
        (self.data.colors, self.data.color_count) = pad_keys(keys.map(Color::to_rgba8));
        self
    }

    /// Validates it, and returns it relative to `origin`.
    pub(super) fn encode(&self, origin: Vec2<f32>) -> Result<MotionData> {
        let MotionData { drag, acceleration, oscillation_axes, area, scales, flags, .. } =
            self.data;
        let vectors = [acceleration].into_iter().chain(oscillation_axes).chain(area);
        check_finite("motion", vectors.flatten().chain(scales).chain([drag]))?;
        if drag < 0.0 {
            return Err(Error::OutOfRange { parameter: "drag", range: "0 or more" });
        }
        if flags.intersects(AREA_FLAGS) && !area[1].iter().all(|&side| side > 0.0) {
            return Err(Error::OutOfRange { parameter: "size of the area", range: "above 0" });
        }
        let encode_period = |parameter, period: Option<Duration>| {
            period.map_or(Ok(0), |period| Ok(to_milliseconds(parameter, period)?.max(1)))
        };
        Ok(MotionData {
            lifetime: encode_period("lifetime", self.lifetime)?,
            oscillation_period: encode_period("period", self.oscillation_period)?,
            area: [(Vec2::from(area[0]) - origin).into(), area[1]],
            ..self.data
        })
    }

    fn with_flags(mut self, flags: MotionFlags) -> Self {
        self.data.flags |= flags;
        self
    }

    fn with_area(mut self, area: Rect, flag: MotionFlags) -> Self {
        self.data.area = [area.position(), area.size()];
        self.data.flags -= AREA_FLAGS;
        self.with_flags(flag)
    }
}

const AREA_FLAGS: MotionFlags = MotionFlags::WRAPS.union(MotionFlags::BOUNCES);

impl MotionData {
    /// A box around every position of a sprite that starts at `start` with `velocity`. Drag only
    /// shortens the path, so it is ignored.
    pub(super) fn compute_path_bounds(&self, start: Vec2<f32>, velocity: Vec2<f32>) -> Bounds {
        let to_f64 = |pair: [f32; 2]| Vec2::from(pair).cast::<f64>();
        let Bounds { min, max } = if self.flags.intersects(AREA_FLAGS) {
            let [position, size] = self.area.map(to_f64);
            Bounds { min: position, max: position + size }
        } else {
            let max_age = if self.lifetime == 0 { 3 * MAX_MILLISECONDS } else { self.lifetime };
            let seconds = f64::from(max_age) / 1000.0;
            let (start, coast) = (start.cast::<f64>(), velocity.cast::<f64>() * seconds);
            let fall = to_f64(self.acceleration) * (seconds * seconds / 2.0);
            Bounds::from_points([start, start + coast, start + fall, start + coast + fall])
        };
        let [cosine_reach, sine_reach] = self.oscillation_axes.map(|axis| to_f64(axis).abs());
        Bounds { min: min - cosine_reach - sine_reach, max: max + cosine_reach + sine_reach }
    }

    /// The greatest magnitude of the factor on the scale.
    pub(super) fn compute_max_scale(&self) -> f32 {
        let keys = self.scales[..self.scale_count as usize].iter();
        keys.map(|key| key.abs()).reduce(f32::max).unwrap_or(1.0)
    }

    /// The age at which a sprite disappears, if it does.
    pub(super) fn get_final_age(&self) -> Option<u32> {
        let repeats = self.flags.intersects(MotionFlags::LOOPS | MotionFlags::REVERSES);
        (self.lifetime != 0 && !repeats).then_some(self.lifetime)
    }
}

fn pad_keys<T: Copy + Default, const N: usize>(keys: [T; N]) -> ([T; MAX_KEY_COUNT], u32) {
    const { assert!(N >= 1 && N <= MAX_KEY_COUNT, "a curve has one to four keys") };
    (std::array::from_fn(|index| keys.get(index).copied().unwrap_or_default()), N as u32)
}
