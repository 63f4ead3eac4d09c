//! The buffers that frames are recorded into.

use std::any::Any;
use std::sync::Arc;

use super::draw_state::DrawState;
use super::lights::LightBuffers;
use super::material::MaterialScopeCache;
use super::offscreen::OffscreenPasses;
use super::path::PathBuffers;
use super::scope::Scope;
use super::sort::SortBuffers;
use super::text::TextCache;
use super::tiles::{TileBaker, TileBuffers};
use super::{Frame, View};
use crate::encoding::{
    AuxData, DrawList, EffectData, MaterialCode, QuadInstance, ShaderFeatures, StaticBatchData,
    Style,
};
use crate::shrink::FrameVec;
use crate::{Atlas, Error, Result};

/// The memory that frames are recorded into. Keep one, and a steady frame allocates nothing. Memory
/// that a peak needed is freed 120 frames after it.
///
/// Recording needs no GL context, so it can happen on any thread.
///
/// ```
/// use onedraw::{Atlas, Batch, Color, Pixels, Place, View};
///
/// let mut atlas = Atlas::default();
/// let dot = atlas.add(Pixels::new(1, 1, &[255, 0, 0, 255])?)?;
/// let mut batch = Batch::default();
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.fill([0.0, 0.0, 640.0, 480.0], Color::BLACK);
/// frame.sprite(dot, Place::centered([320.0, 240.0]).scale(8.0));
/// assert_eq!(frame.len(), 2);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[doc(alias = "SpriteBatch", alias = "CommandBuffer")]
pub struct Batch {
    pub(super) instances: FrameVec<QuadInstance>,
    pub(super) aux_data: AuxData,
    pub(super) static_batches: Vec<Arc<StaticBatchData>>,
    pub(super) features: ShaderFeatures,
    /// In ascending order of id.
    pub(super) materials: Vec<Arc<MaterialCode>>,
    pub(super) material_scopes: MaterialScopeCache,
    /// Kept between frames for its allocations. It applies only if `has_effect`.
    pub(super) effect: Option<EffectData>,
    pub(super) has_effect: bool,
    pub(super) offscreen: OffscreenPasses,
    pub(super) view: View,
    pub(super) state: DrawState,
    pub(super) culled_count: usize,
    pub(super) rejected_count: usize,
    pub(super) first_rejection: Option<Error>,
    pub(super) nine_slice_count: usize,
    /// Counts the frames that any batch has begun with the atlas.
    pub(super) frame_number: u64,
    /// The atlas's id and removal count, for as long as they match this recording.
    pub(super) atlas_state: Option<(u64, u64)>,
    pub(super) sort_buffers: SortBuffers,
    pub(super) light_buffers: Option<Box<LightBuffers>>,
    /// Allocated by the first text that needs it.
    pub(super) text_cache: Option<Box<TextCache>>,
    pub(super) tile_buffers: TileBuffers,
    pub(super) path_buffers: PathBuffers,
    /// Whether [`Frame::with_antialiasing`] has switched it off.
    pub(super) is_aliased: bool,
    pub(super) tile_baker: Option<Box<dyn TileBaker>>,
    pub(super) bakes_tiles: bool,
}

impl Batch {
    /// [`Batch::default`] supplies the baking pass as `tile_baker`.
    pub(crate) fn new(tile_baker: Option<Box<dyn TileBaker>>) -> Self {
        Self {
            instances: FrameVec::default(),
            aux_data: AuxData::default(),
            static_batches: Vec::new(),
            features: ShaderFeatures::empty(),
            materials: Vec::new(),
            material_scopes: MaterialScopeCache::default(),
            effect: None,
            has_effect: false,
            offscreen: OffscreenPasses::default(),
            view: View::new([0, 0]),
            state: DrawState::UNBOUNDED,
            culled_count: 0,
            rejected_count: 0,
            first_rejection: None,
            nine_slice_count: 0,
            frame_number: 0,
            atlas_state: None,
            sort_buffers: SortBuffers::default(),
            light_buffers: None,
            text_cache: None,
            tile_buffers: TileBuffers::default(),
            path_buffers: PathBuffers::default(),
            is_aliased: false,
            tile_baker,
            bakes_tiles: true,
        }
    }

    /// Starts a frame, discarding the previous one.
    pub fn begin<'a>(&'a mut self, atlas: &'a mut Atlas, view: View) -> Frame<'a> {
        self.frame_number = atlas.begin_frame();
        self.begin_pass(atlas, view)
    }

    /// Starts a recording within the atlas's current frame, which `frame_number` must name.
    pub(super) fn begin_pass<'a>(&'a mut self, atlas: &'a mut Atlas, view: View) -> Frame<'a> {
        self.instances.begin_frame();
        self.aux_data.begin_frame();
        self.sort_buffers.begin_frame();
        self.text_cache.iter_mut().for_each(|cache| cache.begin_frame());
        self.tile_buffers.begin_frame();
        self.path_buffers.begin_frame();
        self.is_aliased = false;
        self.static_batches.clear();
        self.materials.clear();
        self.material_scopes.clear();
        self.has_effect = false;
        self.offscreen.begin_frame(self.frame_number);
        if let Some(buffers) = &mut self.light_buffers {
            buffers.begin_frame();
        }
        if let Some(baker) = &mut self.tile_baker {
            baker.begin_frame(atlas);
        }
        self.view = view;
        self.features = ShaderFeatures::empty();
        self.features.set(ShaderFeatures::SHARP_FILTER, view.is_sharp());
        (self.culled_count, self.rejected_count, self.nine_slice_count) = (0, 0, 0);
        self.first_rejection = None;
        self.atlas_state = Some((atlas.id(), atlas.removal_count()));
        self.open_frame(atlas)
    }

    /// Reopens the frame last begun, to add to it or to draw it, for instance on another thread.
    ///
    /// # Errors
    /// [`Error::StaleRecording`] if no frame was begun with this atlas, or if it has since lost
    /// sprites, by [`Atlas::remove`] or because another batch or a full atlas evicted idle glyphs.
    pub fn resume<'a>(&'a mut self, atlas: &'a mut Atlas) -> Result<Frame<'a>> {
        if self.atlas_state != Some((atlas.id(), atlas.removal_count())) {
            return Err(Error::StaleRecording);
        }
        Ok(self.open_frame(atlas))
    }

    /// Switches tile baking, which is on by default: static tiles that stay in view are composited
    /// into a few large images. A map then draws in a fraction of the time, and looks the same.
    ///
    /// The images take four bytes for each of the map's pixels around the view, up to 96 MiB, in
    /// the atlas and again in GL. The atlas evicts them if it needs the space. Where they would take
    /// more, the shader looks up each pixel's tile instead, which this switches too.
    #[doc(alias = "set_tile_baking", alias = "bake")]
    pub fn set_composes_tiles(&mut self, composes_tiles: bool) {
        self.bakes_tiles = composes_tiles;
    }

    /// What has been recorded from `atlas`, before any pass that runs at draw time.
    pub(crate) fn draw_list(&self, atlas: &Atlas) -> DrawList<'_> {
        let mut features = self.features;
        if features.contains(ShaderFeatures::IMAGES) && atlas.has_split_any() {
            features |= ShaderFeatures::SPLIT_IMAGES;
        }
        DrawList {
            instances: &self.instances,
            aux_data: self.aux_data.texels(),
            static_batches: &self.static_batches,
            features,
            materials: &self.materials,
            effect: self.effect.as_ref().filter(|_| self.has_effect),
            view: self.view.to_params(),
        }
    }

    pub(crate) fn tile_baker(&self) -> Option<&dyn Any> {
        self.tile_baker.as_deref().map(|baker| baker as &dyn Any)
    }

    fn open_frame<'a>(&'a mut self, atlas: &'a mut Atlas) -> Frame<'a> {
        self.state = DrawState::from_view(&self.view);
        let scope = Scope::open(&mut self.state, None, &mut self.aux_data);
        Frame::new(self, atlas, scope)
    }

    /// Records `quad` or counts it as culled. Returns `false`, having done neither, if the quad
    /// needs the slow path because it is not finite or exceeds the guard band.
    #[inline(always)]
    pub(super) fn try_push(&mut self, scope: &Scope, quad: QuadInstance) -> bool {
        if !scope.is_within_guard_band(&quad) {
            return false;
        }
        if scope.may_be_visible(&quad) {
            self.push(scope, quad);
            return true;
        }
        let is_culled = (quad.position[0] + quad.position[1]).is_finite();
        self.culled_count += usize::from(is_culled);
        is_culled
    }

    #[inline(always)]
    pub(super) fn push(&mut self, scope: &Scope, quad: QuadInstance) {
        let style = self.prepare_style(scope, quad.style);
        self.instances.push(QuadInstance { style, ..quad });
    }

    /// Returns `style` in `scope`, and sets the shader feature that its blend mode needs.
    #[inline(always)]
    pub(super) fn prepare_style(&mut self, scope: &Scope, style: Style) -> Style {
        // The compiler removes this test wherever it knows the mode.
        if style.blend().needs_dual_source() {
            self.features |= ShaderFeatures::DUAL_SOURCE;
        }
        style.with_scope(scope.index)
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("quads", &self.instances.len()).finish_non_exhaustive()
    }
}
