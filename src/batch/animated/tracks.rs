//! Interns the data that animated sprites share: motions, and frames under one layout.

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use super::to_milliseconds;
use crate::atlas::SpriteFlags;
use crate::batch::frame::check_finite;
use crate::batch::sprites::{to_source, trim_quad};
use crate::encoding::{AnimationFrame, AnimationTrack, MotionData, SourceRef, Texel, texel_count};
use crate::math::Vec2;
use crate::{Animation, Error, Frame, Place, Playback, Result, Sprite};

/// An [`Animation`] as a plain loop in milliseconds.
#[derive(Default)]
pub(super) struct Timeline {
    /// Each with the time at which it ends.
    pub frames: Vec<(Sprite, u32)>,
    period: u32,
}

impl Timeline {
    pub fn load(&mut self, animation: &Animation) -> Result<()> {
        let (frame_count, playback) = (animation.frames().len(), animation.playback());
        let return_count =
            if playback == Playback::PingPong { frame_count.saturating_sub(2) } else { 0 };
        let returning = animation.frames().rev().skip(1).take(return_count);
        self.frames.clear();
        // Rounding the running total keeps the error from accumulating.
        let (mut elapsed, mut end_time) = (std::time::Duration::ZERO, 0);
        for (sprite, duration) in animation.frames().chain(returning) {
            elapsed = elapsed.saturating_add(duration);
            end_time = to_milliseconds("length of the animation", elapsed)?;
            self.frames.push((sprite, end_time));
        }
        self.period = if playback == Playback::Once { u32::MAX } else { end_time.max(1) };
        if playback != Playback::Once && end_time == 0 {
            self.frames.truncate(1);
        }
        Ok(())
    }
}

/// An [`AnimationTrack`] in the aux data.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub aux_index: u32,
    /// Bounds the distance from the anchor to a corner of any frame, along each of the sprite's axes.
    pub reach: Vec2<f32>,
}

#[derive(Default)]
pub(super) struct TrackTable {
    motions: FxHashMap<[Texel; texel_count::<MotionData>()], u32>,
    tracks: FxHashMap<Vec<u32>, Track>,
    /// Scratch space for a key of `tracks`.
    key: Vec<u32>,
}

impl TrackTable {
    /// Returns the track that plays `timeline` with the anchor, flip and flash of `layout`, which is a
    /// [`Place::to_layout`]. It appends the track to the aux data of `frame` if it is new.
    pub fn intern(
        &mut self,
        frame: &mut Frame<'_>,
        timeline: &Timeline,
        motion: MotionData,
        layout: Place,
    ) -> Result<Track> {
        let motion_entry = self.motions.entry(bytemuck::cast(motion));
        let motion = *motion_entry.or_insert_with(|| frame.batch.aux_data.push(motion));
        self.key.clear();
        self.key.extend([motion, timeline.period, layout.flash_color()]);
        // Layouts that agree on one image agree on all.
        let sample = layout.to_quad(SourceRef::from_slot(0), Vec2::splat(2.0), Vec2::splat(0.0));
        check_finite("anchor", sample.position)?;
        self.key.extend(bytemuck::cast::<_, [u32; 8]>(sample));
        self.key.extend(timeline.frames.iter().flat_map(|&(sprite, end)| [sprite.slot(), end]));
        if let Some(&track) = self.tracks.get(&self.key) {
            return Ok(track);
        }

        let frames: Vec<_> = (timeline.frames.iter())
            .map(|&(sprite, end_time)| {
                Ok(AnimationFrame { end_time, ..encode_frame(frame, sprite, layout)? })
            })
            .collect::<Result<_>>()?;
        let reaches = frames
            .iter()
            .map(|frame| (Vec2::from(frame.anchor).abs() + 1.0) * Vec2::from(frame.size));
        let (frame_count, period) = (frames.len() as u32, timeline.period);
        let track = Track {
            aux_index: frame.batch.aux_data.push(AnimationTrack {
                motion,
                frame_count,
                period,
                first_spawn: 0,
            }),
            reach: reaches.fold(Vec2::splat(0.0), Vec2::<f32>::max),
        };
        frame.batch.aux_data.push_all(&frames);
        self.tracks.insert(self.key.clone(), track);
        Ok(track)
    }

    /// Tells every track that the spawns will follow `aux_data`.
    pub fn link_spawns(&self, aux_data: &mut [Texel]) {
        let first_spawn = aux_data.len() as u32;
        for track in self.tracks.values() {
            let texel = &mut aux_data[track.aux_index as usize];
            bytemuck::cast_mut::<_, AnimationTrack>(texel).first_spawn = first_spawn;
        }
    }
}

/// [`Sprite::NONE`] gives a frame of no size.
fn encode_frame(frame: &mut Frame<'_>, sprite: Sprite, layout: Place) -> Result<AnimationFrame> {
    if !frame.validate_sprite(sprite) {
        return Ok(AnimationFrame::zeroed());
    }
    let trimmed_rect = frame.atlas.trimmed_rect(sprite);
    let quad = layout.to_quad(to_source(sprite), sprite.extent(), Vec2::splat(0.0));
    let quad = trim_quad(quad, sprite.extent().cast(), trimmed_rect);
    let source = match (layout.flash_color(), sprite.flags().contains(SpriteFlags::SPLIT)) {
        (0, false) => Some(quad.source),
        (flash, _) => frame.push_image_source(sprite, trimmed_rect, flash),
    };
    let take_rejection = || frame.batch.first_rejection.take().unwrap_or(Error::UnknownSprite);
    Ok(AnimationFrame {
        anchor: (-Vec2::from(quad.position) / Vec2::from(quad.size)).into(),
        size: quad.size,
        source: source.ok_or_else(take_rejection)?,
        ..AnimationFrame::zeroed()
    })
}
