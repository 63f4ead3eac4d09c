//! Sprites of a static batch that the vertex shader animates. The GLSL twin is
//! `shaders/animation.vert`.
//!
//! An instance of [`QuadKind::ANIMATED`](super::QuadKind::ANIMATED) has its initial position, scale,
//! rotation and tint, and its source is the aux index of an [`AnimationTrack`]. With its
//! [`SpawnData`] that is three texels for each sprite. All else is shared.
//!
//! Times are whole milliseconds, so that a loop's phase is an exact remainder however long it runs.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use super::SourceRef;

/// The most keys in a curve.
pub(crate) const MAX_KEY_COUNT: usize = 4;

/// Encodes [`ScopeShading::time`](super::ScopeShading::time): milliseconds modulo 2<sup>31</sup>, and
/// the bits of the fraction of one.
pub(crate) fn encode_time(time: Duration) -> [u32; 2] {
    let fraction = (time.subsec_nanos() % 1_000_000) as f32 / 1e6;
    [time.as_millis() as u32 & u32::MAX >> 1, fraction.to_bits()]
}

/// Aux data: what differs for each sprite, beside its instance.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpawnData {
    /// Per second, as is `spin`.
    pub velocity: [f32; 2],
    pub spin: f32,
    pub start_time: i32,
}

/// Aux data: a motion and a sequence of [`AnimationFrame`]s, which follow it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AnimationTrack {
    /// The aux index of a [`MotionData`].
    pub motion: u32,
    pub frame_count: u32,
    /// The time after which the frames repeat.
    pub period: u32,
    /// The aux index of the [`SpawnData`] of the batch's first instance.
    pub first_spawn: u32,
}

/// Aux data: one image of a track.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AnimationFrame {
    /// As fractions of `size`.
    pub anchor: [f32; 2],
    /// At a scale of 1, without the sprite's transparent margins.
    pub size: [f32; 2],
    pub source: SourceRef,
    pub end_time: u32,
    pub padding: [u32; 2],
}

/// Aux data: the parameters of a motion.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MotionData {
    /// Zero if it is endless.
    pub lifetime: u32,
    pub flags: MotionFlags,
    /// Zero if there is no oscillation.
    pub oscillation_period: u32,
    pub drag: f32,
    pub acceleration: [f32; 2],
    pub scale_count: u32,
    pub color_count: u32,
    /// The offsets that the oscillation's cosine and sine multiply.
    pub oscillation_axes: [[f32; 2]; 2],
    /// The position and size of the rectangle that it wraps or bounces in.
    pub area: [[f32; 2]; 2],
    pub scales: [f32; MAX_KEY_COUNT],
    /// RGBA8 with straight alpha.
    pub colors: [u32; MAX_KEY_COUNT],
}

bitflags::bitflags! {
    /// What a sprite does at the end of its lifetime, and at the edge of its area.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub(crate) struct MotionFlags: u32 {
        const LOOPS = 1;
        const REVERSES = 2;
        const WRAPS = 4;
        const BOUNCES = 8;
    }
}
