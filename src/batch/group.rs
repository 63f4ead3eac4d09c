//! Static batches: sprites that are recorded once and drawn many times.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::draw_state::DrawState;
use super::scope::Scope;
use super::sprites::to_source;
use super::{Batch, Frame, Place};
use crate::atlas::SpriteFlags;
use crate::encoding::{
    AuxData, QuadInstance, ShaderFeatures, SourceRef, StaticBatchData, Style, Texel,
};
use crate::id::generate_id;
use crate::math::{Bounds, Vec2};
use crate::{Atlas, Error, Result, Sprite};

/// A static batch: sprites that do not change, such as scenery. They are uploaded once, and from
/// then on a frame spends no time on each. Cameras, transforms and clips still apply, and it is still one draw call.
///
/// A group is drawn whole if any of it is in view, so divide a large world into several. Clones share
/// their sprites. It is not clipped on the CPU, so keep each sprite below 100,000 pixels on screen.
///
/// ```
/// # use onedraw::{Atlas, Batch, Camera, Group, Pixels, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// # let tree = atlas.add(Pixels::new(1, 1, &[255; 4])?)?;
/// let forest = Group::new(&mut atlas, (0..5000).map(|step| (tree, [step as f32, 300.0])))?;
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.with_camera(Camera::scrolled_to([900.0, 0.0]), |world| world.group(&forest));
/// assert_eq!(frame.len(), 5000);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "StaticBatch", alias = "retained")]
pub struct Group(Arc<GroupData>);

struct GroupData {
    data: Arc<StaticBatchData>,
    features: ShaderFeatures,
    may_be_rotated: bool,
    /// Why a sprite was left out, which each visible draw of the group reports.
    rejection: Option<Error>,
    /// Each sprite that the instances name, once.
    sprites: Vec<Sprite>,
    /// The point that the instances are relative to.
    origin: Vec2<f32>,
    bounds: Bounds,
}

/// What a [`GroupData`] needs beside its recorded [`Batch`].
pub(super) struct GroupContents {
    pub aux_data: Vec<Texel>,
    pub sprites: FxHashSet<Sprite>,
    pub origin: Vec2<f32>,
    pub bounds: Bounds,
    pub may_be_rotated: bool,
}

impl Group {
    /// Records sprites in paint order, each as [`Frame::sprite`] would draw it.
    ///
    /// # Errors
    /// [`Error::UnknownSprite`].
    pub fn new(
        atlas: &mut Atlas,
        sprites: impl IntoIterator<Item = (Sprite, impl Into<Place>)>,
    ) -> Result<Self> {
        let mut draws =
            sprites.into_iter().map(|(sprite, place)| (sprite, place.into())).peekable();
        let origin = choose_origin(draws.peek().map(|&(_, place)| place));
        let mut batch = Batch::new(None);
        let mut frame = Frame::new(&mut batch, atlas, open_static_scope(origin));
        let (mut sprites, mut bounds) = (FxHashSet::default(), Bounds::EMPTY);
        for (sprite, place) in draws.filter(|(sprite, _)| *sprite != Sprite::NONE) {
            if !frame.atlas.contains(sprite) {
                return Err(Error::UnknownSprite);
            }
            frame.sprite(sprite, place);
            sprites.insert(sprite);
            let quad = place.to_quad(to_source(sprite), sprite.extent(), Vec2::splat(0.0));
            let (center, radius) =
                (Vec2::from(quad.position).cast(), f64::from(quad.bounding_radius()));
            bounds = bounds.union(Bounds::from_points([center - radius, center + radius]));
        }
        let may_be_rotated = batch.instances.iter().any(QuadInstance::may_be_rotated);
        let aux_data = batch.aux_data.texels().to_vec();
        Ok(Self::from_batch(
            batch,
            GroupContents { aux_data, sprites, origin, bounds, may_be_rotated },
        ))
    }

    /// Takes the instances, the shader features and the rejection from `batch`.
    pub(super) fn from_batch(mut batch: Batch, contents: GroupContents) -> Self {
        let GroupContents { aux_data, sprites, origin, bounds, may_be_rotated } = contents;
        let mut instances = std::mem::take(&mut *batch.instances);
        instances.shrink_to_fit();
        Self(Arc::new(GroupData {
            features: batch.features | ShaderFeatures::STATIC_BATCHES,
            may_be_rotated,
            rejection: batch.first_rejection.take(),
            sprites: sprites.into_iter().collect(),
            origin,
            bounds,
            data: Arc::new(StaticBatchData { id: generate_id(), instances, aux_data }),
        }))
    }

    /// Skips the check of each sprite in every draw, for a caller that knows when one has left the
    /// atlas. A frame must still record which render targets it samples.
    pub(super) fn into_prevalidated(mut self) -> Self {
        if let Some(data) = Arc::get_mut(&mut self.0) {
            data.sprites.retain(|sprite| sprite.flags().contains(SpriteFlags::TARGET));
        }
        self
    }

    /// The number of quads: one for each sprite, or for each piece of a split one.
    pub fn len(&self) -> usize {
        self.0.data.instances.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.0.data.instances.is_empty()
    }
}

impl std::fmt::Debug for Group {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Group").field("quads", &self.len()).finish_non_exhaustive()
    }
}

impl Frame<'_> {
    /// Draws a group. It is rejected whole if one of its sprites has left the atlas.
    ///
    /// # Performance
    /// It checks one handle for each different image, and uploads about 128 bytes.
    pub fn group(&mut self, group: &Group) {
        let GroupData { data, features, may_be_rotated, rejection, sprites, origin, bounds } =
            &*group.0;
        if group.is_empty() || bounds.intersection(self.visible()).is_empty() {
            self.batch.culled_count += group.len();
            return;
        }
        if let Err(reason) = sprites.iter().try_for_each(|&sprite| self.require_sprite(sprite)) {
            return self.reject(reason);
        }
        if let Some(reason) = rejection {
            self.reject(reason.clone());
        }
        let batch = &mut *self.batch;
        let scope = Scope::open(&mut batch.state, Some(*origin), &mut batch.aux_data);
        let placeholder = QuadInstance {
            position: [0.0; 2],
            size: [0.0; 2],
            rotation: f32::from(*may_be_rotated),
            tint: 0,
            source: SourceRef::from_static_batch(batch.static_batches.len() as u32),
            style: Style::DEFAULT,
        };
        batch.push(&scope, placeholder);
        batch.static_batches.push(data.clone());
        batch.features |= *features;
    }
}

/// An origin among the sprites keeps a group precise far from the world's origin.
pub(super) fn choose_origin(first: Option<Place>) -> Vec2<f32> {
    let position = first.map_or(Vec2::splat(0.0), |place| place.position());
    position.map(|value| if value.is_finite() { value.floor() } else { 0.0 })
}

/// The scope that a static batch is recorded in, under which nothing is culled.
pub(super) fn open_static_scope(origin: Vec2<f32>) -> Scope {
    Scope::open(&mut { DrawState::UNBOUNDED }, Some(origin), &mut AuxData::default())
}
