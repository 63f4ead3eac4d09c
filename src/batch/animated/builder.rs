//! Collects the sprites of an animated group.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::tracks::{Timeline, TrackTable};
use super::{AnimatedGroup, Motion, Spawn};
use crate::batch::frame::check_finite;
use crate::batch::group::{GroupContents, choose_origin, open_static_scope};
use crate::batch::scope::Scope;
use crate::encoding::{MotionData, QuadInstance, QuadKind, ShaderFeatures, SourceRef, SpawnData};
use crate::math::{Bounds, Vec2};
use crate::{Animation, Atlas, Batch, Error, Frame, Group, Place, Result, Sprite};

/// Collects sprites in paint order, from [`AnimatedGroup::builder`].
pub struct AnimatedGroupBuilder<'a> {
    atlas: &'a mut Atlas,
    /// Holds the instances, the shared aux data and the shader features.
    batch: Batch,
    scope: Scope,
    spawns: Vec<SpawnData>,
    sprites: FxHashSet<Sprite>,
    tracks: TrackTable,
    timeline: Timeline,
    summary: Summary,
}

/// What is known of all sprites so far.
#[derive(Clone, Copy)]
struct Summary {
    origin: Vec2<f32>,
    /// Relative to `origin`.
    bounds: Bounds,
    may_be_rotated: bool,
    /// When the last sprite disappears, in milliseconds, or `None` if one never does.
    end_time: Option<u32>,
}

impl<'a> AnimatedGroupBuilder<'a> {
    pub(super) fn new(atlas: &'a mut Atlas) -> Self {
        Self {
            atlas,
            batch: Batch::new(None),
            scope: open_static_scope(Vec2::splat(0.0)),
            spawns: Vec::new(),
            sprites: FxHashSet::default(),
            tracks: TrackTable::default(),
            timeline: Timeline::default(),
            summary: Summary {
                origin: Vec2::splat(0.0),
                bounds: Bounds::EMPTY,
                may_be_rotated: false,
                end_time: Some(0),
            },
        }
    }

    /// Adds a sprite for each of `spawns`, which plays `animation` and follows `motion`. A single
    /// image is `&sprite.into()`. Equal animations and motions are stored once, so sprites of
    /// different kinds may be added in any order.
    ///
    /// # Errors
    /// [`Error::UnknownSprite`], [`Error::NotFinite`], [`Error::OutOfRange`] for an invalid motion or
    /// more than [`AnimatedGroup::MAX_LEN`] sprites, or [`Error::BadSize`] for an image above 65,535
    /// pixels a side. Nothing is added then.
    pub fn add(
        &mut self,
        animation: &Animation,
        motion: Motion,
        spawns: impl IntoIterator<Item: Into<Spawn>>,
    ) -> Result<()> {
        self.timeline.load(animation)?;
        let mut sprites = self.timeline.frames.iter().map(|frame| frame.0);
        if !sprites.all(|sprite| sprite == Sprite::NONE || self.atlas.contains(sprite)) {
            return Err(Error::UnknownSprite);
        }
        if self.timeline.frames.is_empty() {
            return Ok(());
        }
        let (length, summary) = (self.spawns.len(), self.summary);
        self.push_spawns(motion, spawns.into_iter().map(Into::into)).inspect_err(|_| {
            self.spawns.truncate(length);
            self.batch.instances.truncate(length);
            self.summary = summary;
        })?;
        self.sprites.extend(self.timeline.frames.iter().map(|frame| frame.0));
        Ok(())
    }

    /// Finishes the group.
    pub fn build(mut self) -> AnimatedGroup {
        let Summary { origin, bounds, may_be_rotated, end_time } = self.summary;
        let mut aux_data = self.batch.aux_data.texels().to_vec();
        self.tracks.link_spawns(&mut aux_data);
        aux_data.extend_from_slice(bytemuck::cast_slice(&self.spawns));
        self.sprites.remove(&Sprite::NONE);
        self.batch.features |= ShaderFeatures::ANIMATION;
        let (sprites, bounds) = (self.sprites, bounds.translate(origin.cast()));
        let contents = GroupContents { aux_data, sprites, origin, bounds, may_be_rotated };
        AnimatedGroup {
            group: Group::from_batch(self.batch, contents),
            duration: end_time.map(|time| Duration::from_millis(time.into())),
        }
    }

    fn push_spawns(&mut self, motion: Motion, spawns: impl Iterator<Item = Spawn>) -> Result<()> {
        let mut spawns = spawns.peekable();
        if self.spawns.is_empty() {
            self.summary.origin = choose_origin(spawns.peek().map(|spawn| spawn.place));
        }
        let motion = motion.encode(self.summary.origin)?;
        let mut frame = Frame::new(&mut self.batch, self.atlas, self.scope);
        let mut last_track = None;
        for spawn in spawns {
            if self.spawns.len() == AnimatedGroup::MAX_LEN {
                let (parameter, range) = ("number of animated sprites", "at most 5,500,000");
                return Err(Error::OutOfRange { parameter, range });
            }
            let layout = spawn.place.to_layout();
            let track = match last_track {
                Some((last_layout, track)) if last_layout == layout => track,
                _ => self.tracks.intern(&mut frame, &self.timeline, motion, layout)?,
            };
            last_track = Some((layout, track));
            let instance = encode_instance(spawn.place, track.aux_index, self.summary.origin)?;
            let data = spawn.encode()?;
            self.summary.include(&instance, &data, &motion, track.reach);
            frame.batch.push(&self.scope, instance);
            self.spawns.push(data);
        }
        Ok(())
    }
}

impl std::fmt::Debug for AnimatedGroupBuilder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("AnimatedGroupBuilder");
        fields.field("sprites", &self.spawns.len()).finish_non_exhaustive()
    }
}

impl Summary {
    fn include(
        &mut self,
        instance: &QuadInstance,
        spawn: &SpawnData,
        motion: &MotionData,
        reach: Vec2<f32>,
    ) {
        let path = motion.compute_path_bounds(instance.position.into(), spawn.velocity.into());
        let radius =
            f64::from(reach.dot(Vec2::from(instance.size).abs()) * motion.compute_max_scale());
        self.bounds = self.bounds.union(Bounds { min: path.min - radius, max: path.max + radius });
        self.may_be_rotated |= instance.rotation != 0.0 || spawn.spin != 0.0;
        let end_time =
            motion.get_final_age().map(|age| age.saturating_add_signed(spawn.start_time));
        self.end_time = self.end_time.zip(end_time).map(|(latest, time)| latest.max(time));
    }
}

fn encode_instance(place: Place, track_index: u32, origin: Vec2<f32>) -> Result<QuadInstance> {
    let source = SourceRef::from_aux(track_index).with_kind(QuadKind::ANIMATED);
    let instance = place.to_fast_path_quad(source, Vec2::splat(1.0), origin);
    let QuadInstance { position: [x, y], size: [width, height], rotation, .. } = instance;
    check_finite("position, size or rotation", [x, y, width, height, rotation])?;
    Ok(instance)
}
