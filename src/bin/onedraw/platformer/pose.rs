//! The fox's animation states.

use onedraw::rules::platformer::Player;
use serde::{Deserialize, Serialize};

/// One frame of the fox. Ghost files store it, so append new variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    Idle(u8),
    Walking(u8),
    Running(u8),
    WallSliding(u8),
    Rising,
    Floating,
    Falling,
    Hurt,
    Skidding,
    Celebrating,
}

impl Pose {
    /// The number of frames in the walk cycle and in the run cycle.
    pub const STRIDE_FRAME_COUNT: u8 = 6;

    /// The pose of `player`. `ticks` drives the animations that do not depend on `stride_frame`.
    pub fn from_player(player: &Player, stride_frame: u8, ticks: u32) -> Self {
        let velocity = player.own_velocity();
        match velocity.y {
            _ if player.is_stunned() => Self::Hurt,
            _ if player.is_wall_sliding() => Self::WallSliding((ticks / 6 % 2) as u8),
            _ if !player.is_grounded() && velocity.y.abs() < 150 => Self::Floating,
            ..0 => Self::Rising,
            1.. => Self::Falling,
            0 if is_skidding(player) => Self::Skidding,
            0 if player.is_running() => Self::Running(stride_frame),
            0 if velocity.x != 0 => Self::Walking(stride_frame),
            0 => Self::idle_at(ticks),
        }
    }

    /// The frame of the idle animation, which includes a blink.
    pub fn idle_at(ticks: u32) -> Self {
        let frame = (ticks / 10 % 20) as u8;
        Self::Idle(if frame == 16 { 4 } else { frame % 4 })
    }

    /// The frame of a walk at a constant speed.
    pub fn walking_at(ticks: u32) -> Self {
        Self::Walking((ticks / 4 % u32::from(Self::STRIDE_FRAME_COUNT)) as u8)
    }
}

pub fn is_skidding(player: &Player) -> bool {
    player.is_grounded() && player.own_velocity().x * player.facing() < 0
}
