//! Animation on the GPU.

use std::time::Duration;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::animation::od_playback;
use super::arguments::{Out, Unchecked, read_array, read_seconds};
use super::atlas::od_sprite;
use super::context::{Context, od_context};
use super::error::{Error, Result, od_result};
use super::handle::{od_animated_group, od_animation};
use super::sprite::od_draw_params;
use super::value::{od_color, od_rect, od_vec2};
use crate::{AnimatedGroup, Motion, Spawn};

/// What a sprite does at the edges of a motion's area.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[allow(dead_code, reason = "only C creates its values")]
pub enum od_edge_mode {
    /// The area is ignored.
    None,
    /// It enters at the opposite edge.
    Wrap,
    /// Its path is reflected.
    Bounce,
}

/// How sprites move and change with their age. Times are rounded to milliseconds.
#[repr(C)]
pub struct od_motion {
    /// By default sprites live for ever, and their scale and colour stay at the first key.
    pub lifetime: f64,
    /// What follows the lifetime. After `OD_PLAYBACK_ONCE` a sprite disappears.
    pub playback: Unchecked<od_playback>,
    /// In units per second squared.
    pub acceleration: od_vec2,
    /// Velocity decays as `exp(-drag * age)`.
    pub drag: f32,
    /// With a period, `amplitude * sin(2 * pi * age / period)` is added to the position.
    pub period: f64,
    pub amplitude: od_vec2,
    /// Adds a clockwise ellipse whose radii are `amplitude` instead.
    pub is_orbit: bool,
    pub edge_mode: Unchecked<od_edge_mode>,
    pub area: od_rect,
    /// Factors on the scale, evenly spaced over the lifetime. The first `scale_count` apply.
    pub scales: [f32; 4],
    pub scale_count: usize,
    /// Factors on the tint, evenly spaced over the lifetime. The first `color_count` apply.
    pub colors: [od_color; 4],
    pub color_count: usize,
}

/// Passes the first `count` of four `keys` to a method that takes an array of 1 to 4.
macro_rules! apply_keys {
    ($motion:ident.$method:ident, $keys:expr, $count:expr, $parameter:literal) => {
        match ($keys, $count) {
            (_, 0) => $motion,
            ([a, ..], 1) => $motion.$method([a]),
            ([a, b, ..], 2) => $motion.$method([a, b]),
            ([a, b, c, _], 3) => $motion.$method([a, b, c]),
            (keys, 4) => $motion.$method(keys),
            (_, index) => {
                return Err(Error::IndexOutOfRange { parameter: $parameter, index, count: 5 });
            }
        }
    };
}

impl od_motion {
    fn read(&self) -> Result<Motion> {
        let lifetime = read_seconds(self.lifetime, "lifetime")?;
        let motion = match self.playback.read("playback")? {
            _ if lifetime.is_zero() => Motion::endless(),
            od_playback::Loop => Motion::looping(lifetime),
            od_playback::Once => Motion::once(lifetime),
            od_playback::PingPong => Motion::ping_pong(lifetime),
        };
        let motion = motion.acceleration(self.acceleration).drag(self.drag);
        let motion = match read_seconds(self.period, "period")? {
            Duration::ZERO => motion,
            period if self.is_orbit => motion.orbit(self.amplitude, period),
            period => motion.oscillate(self.amplitude, period),
        };
        let motion = match self.edge_mode.read("edge_mode")? {
            od_edge_mode::None => motion,
            od_edge_mode::Wrap => motion.wrap(self.area),
            od_edge_mode::Bounce => motion.bounce(self.area),
        };
        let motion = apply_keys!(motion.scales, self.scales, self.scale_count, "scale_count");
        Ok(apply_keys!(motion.colors, self.colors.map(Into::into), self.color_count, "color_count"))
    }
}

/// The initial state of one animated sprite.
#[repr(C)]
pub struct od_spawn {
    pub params: od_draw_params,
    /// In units per second.
    pub velocity: od_vec2,
    /// In radians per second.
    pub spin: f32,
    /// Hides it until this time, when it starts.
    pub delay: f64,
    /// Starts it this long before time 0, which spreads a loop over its phases.
    pub initial_age: f64,
}

impl od_spawn {
    fn read(&self) -> Result<Spawn> {
        Ok(Spawn::new(self.params.read()?)
            .velocity(self.velocity)
            .spin(self.spin)
            .delay(read_seconds(self.delay, "delay")?)
            .initial_age(read_seconds(self.initial_age, "initial_age")?))
    }
}

/// Sprites that share an image and a motion. Set one of `sprite` and `animation`.
#[repr(C)]
pub struct od_emitter {
    pub sprite: od_sprite,
    pub animation: od_animation,
    pub motion: od_motion,
    pub spawns: *const od_spawn,
    pub spawn_count: usize,
}

/// Creates up to 5,500,000 animated sprites, in paint order. A frame spends no time on each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_animated_group(
    context: od_context,
    emitters: *const od_emitter,
    count: usize,
    out: Out<od_animated_group>,
) -> od_result {
    context.output(out, |Context { recorder, objects, .. }| {
        let group = recorder.edit_atlas(|atlas| {
            let mut builder = AnimatedGroup::builder(atlas);
            // SAFETY: the contract makes `emitters` an array of `count`.
            for emitter in unsafe { read_array(emitters, count, "emitters") }? {
                let animation = objects.animations.select(emitter.sprite, emitter.animation)?;
                // SAFETY: the contract makes `spawns` an array of `spawn_count`.
                let spawns = unsafe { read_array(emitter.spawns, emitter.spawn_count, "spawns") }?;
                let mut result = Ok(());
                let spawns = spawns.iter().map(od_spawn::read);
                let spawns =
                    spawns.map_while(|spawn| spawn.map_err(|error| result = Err(error)).ok());
                builder.add(&animation, emitter.motion.read()?, spawns)?;
                result?;
            }
            Ok::<_, Error>(builder.build())
        })?;
        objects.animated_groups.insert(group)
    })
}

/// Frees an animated group. Its sprites stay in the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_animated_group(
    context: od_context,
    group: od_animated_group,
) -> od_result {
    context.run(|context| context.objects.animated_groups.destroy(group))
}

/// Gets the time at which the group's last sprite disappears, or `INFINITY` if it never does.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_animated_group_duration(
    context: od_context,
    group: od_animated_group,
    out: Out<f64>,
) -> od_result {
    context.output(out, |context| {
        let duration = context.objects.animated_groups.get(group)?.duration();
        Ok(duration.map_or(f64::INFINITY, |duration| duration.as_secs_f64()))
    })
}

/// Draws an animated group as it is at `time` after its start.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_animated_group(
    context: od_context,
    group: od_animated_group,
    time: f64,
) -> od_result {
    context.draw(|frame, objects| {
        frame.animated_group(objects.animated_groups.get(group)?, read_seconds(time, "time")?);
        Ok(())
    })
}
