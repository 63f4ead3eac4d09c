//! Animations.

use std::borrow::Cow;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::arguments::{
    Out, Unchecked, convert_enum, filter_nonzero, read_array, read_seconds, require,
};
use super::atlas::od_sprite;
use super::context::od_context;
use super::error::{Error, Result, od_result};
use super::handle::od_animation;
use super::table::Table;
use crate::{Animation, Playback, Sprite};

/// What an animation does after its last frame.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_playback {
    /// 0 1 2 0 1 2.
    Loop,
    /// Holds the last frame.
    Once,
    /// 0 1 2 1 0 1.
    PingPong,
}

convert_enum!(od_playback => Playback: Loop, Once, PingPong);

/// The frames of an animation.
#[repr(C)]
pub struct od_animation_desc {
    pub sprites: *const od_sprite,
    pub frame_count: usize,
    /// The duration of every frame. The default is 0.5.
    pub frame_duration: f64,
    /// Optional. A duration for each frame, which overrides `frame_duration`.
    pub durations: *const f64,
    pub playback: Unchecked<od_playback>,
    /// Plays from the last frame to the first.
    pub is_reversed: bool,
}

/// The state of an animation at one time.
#[repr(C)]
pub struct od_animation_sample {
    pub sprite: od_sprite,
    pub frame_index: usize,
    /// Whether an `OD_PLAYBACK_ONCE` animation has shown its last frame for its whole duration.
    pub is_finished: bool,
}

impl Table<od_animation> {
    /// The animation of a descriptor that has either `sprite` or `animation`.
    pub fn select(&self, sprite: od_sprite, animation: od_animation) -> Result<Cow<'_, Animation>> {
        match (sprite.to_optional(), self.get_optional(animation)?) {
            (None, Some(animation)) => Ok(Cow::Borrowed(animation)),
            (Some(sprite), None) => Ok(Cow::Owned(sprite.into())),
            _ => Err(Error::InvalidArgument("set one of `sprite` and `animation`")),
        }
    }
}

/// Creates an animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_animation(
    context: od_context,
    desc: Option<&od_animation_desc>,
    out: Out<od_animation>,
) -> od_result {
    context.output(out, |context| {
        let desc = require(desc, "desc")?;
        let duration_count = if desc.durations.is_null() { 0 } else { desc.frame_count };
        // SAFETY: the contract makes each an array of `frame_count`, unless it is null.
        let (sprites, durations) = unsafe {
            (
                read_array(desc.sprites, desc.frame_count, "sprites")?,
                read_array(desc.durations, duration_count, "durations")?,
            )
        };
        let default = filter_nonzero(desc.frame_duration)
            .unwrap_or(Animation::DEFAULT_FRAME_TIME.as_secs_f64());
        let frames = sprites.iter().enumerate().map(|(index, &sprite)| {
            let seconds = durations.get(index).copied().unwrap_or(default);
            Ok((Sprite::from(sprite), read_seconds(seconds, "duration")?))
        });
        let playback = desc.playback.read("playback")?.into();
        let animation = Animation::new(playback, frames.collect::<Result<Vec<_>>>()?);
        let animation = if desc.is_reversed { animation.reversed() } else { animation };
        context.objects.animations.insert(animation)
    })
}

/// Frees an animation. Its sprites stay in the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_animation(context: od_context, animation: od_animation) -> od_result {
    context.run(|context| context.objects.animations.destroy(animation))
}

/// Gets the frame to show when an animation has run for `time`.
#[unsafe(no_mangle)]
pub extern "C" fn od_sample_animation(
    context: od_context,
    animation: od_animation,
    time: f64,
    out: Out<od_animation_sample>,
) -> od_result {
    context.output(out, |context| {
        let animation = context.objects.animations.get(animation)?;
        let time = read_seconds(time, "time")?;
        Ok(od_animation_sample {
            sprite: animation.frame(time).into(),
            frame_index: animation.frame_index(time),
            is_finished: animation.is_finished(time),
        })
    })
}
