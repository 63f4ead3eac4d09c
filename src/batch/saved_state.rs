//! Opening a scope with a changed [`DrawState`], and restoring the state when it closes.

use super::draw_state::DrawState;
use super::scope::Scope;
use super::suspend::SavedScope;
use super::{Camera, Frame, Rect, Transform};
use crate::Error;
use crate::encoding::{ClipFlags, ClipNode, QuadInstance, ShaderFeatures};
use crate::math::Bounds;

/// Each `enter_` method is the first half of the `with_` method of the same name.
impl Frame<'_> {
    #[inline]
    pub(crate) fn enter_camera(&mut self, camera: Camera) -> SavedState {
        let world_to_logical = camera.world_to_logical(self.view().logical_size());
        self.enter_state(|frame| {
            frame.batch.state.apply_camera(world_to_logical, camera.position.into())
        })
    }

    #[inline]
    pub(crate) fn enter_transform(&mut self, transform: Transform) -> SavedTransform {
        let to_canvas = self.to_canvas();
        let outer = self.enter_scope(|frame| frame.batch.state.to_canvas = to_canvas * transform);
        SavedTransform { outer, to_canvas }
    }

    #[inline]
    pub(crate) fn enter_parallax(&mut self, factors: [f32; 2]) -> SavedState {
        self.enter_state(|frame| frame.batch.state.apply_parallax(factors))
    }

    #[inline]
    pub(crate) fn enter_clip(&mut self, rect: Rect) -> SavedClip {
        let DrawState { clip_bounds, clip_chain, .. } = self.batch.state;
        let outer = self.enter_scope(|frame| frame.apply_clip(rect));
        SavedClip { outer, clip_bounds, clip_chain }
    }

    #[inline]
    fn apply_clip(&mut self, rect: Rect) {
        let is_finite = self.validate_finite("clip rectangle", rect.to_array());
        let batch = &mut *self.batch;
        let from_unit_square = batch.state.to_canvas.translate(rect.position()).scale(rect.size());
        let bounds = from_unit_square.apply_to_bounds(Bounds::UNIT_SQUARE);
        batch.state.clip_bounds = batch.state.clip_bounds.intersection(bounds);
        batch.features |= ShaderFeatures::CLIP;
        if is_finite && from_unit_square.keeps_rectangles_axis_aligned() {
            return;
        }
        let Some(to_unit_square) = from_unit_square.inverse() else {
            batch.state.clip_bounds = Bounds::EMPTY;
            return;
        };
        batch.state.clip_chain = batch.aux_data.push(ClipNode {
            axes: to_unit_square.axes_to_f32(),
            translation: to_unit_square.translation.cast().into(),
            flags: ClipFlags::empty(),
            next: batch.state.clip_chain,
        });
        batch.features |= ShaderFeatures::CLIP_CHAIN;
    }

    #[inline]
    pub(crate) fn enter_z(&mut self, z: f32) -> SavedState {
        let view_bounds = match self.validate_finite("z", [z]) {
            true => self.view().visible_canvas_bounds(z),
            false => Bounds::EMPTY,
        };
        self.enter_state(|frame| {
            (frame.batch.state.z, frame.batch.state.view_bounds) = (z, view_bounds)
        })
    }

    /// Opens a scope in which everything is culled.
    pub(crate) fn enter_empty_clip(&mut self) -> SavedState {
        self.enter_state(|frame| frame.batch.state.clip_bounds = Bounds::EMPTY)
    }

    #[inline(always)]
    pub(super) fn enter_state(&mut self, apply: impl FnOnce(&mut Self)) -> SavedState {
        let state = self.batch.state;
        SavedState { outer: self.enter_scope(apply), state }
    }

    /// Opens a scope after `apply` has changed the state. The caller saves what `apply` changes,
    /// because copying the whole state is slower.
    #[inline(always)]
    fn enter_scope(&mut self, apply: impl FnOnce(&mut Self)) -> OuterScope {
        let outer = OuterScope {
            scope: self.scope,
            visible: self.visible(),
            instance_count: self.batch.instances.len(),
            aux_length: self.batch.aux_data.texels().len(),
        };
        let outer_to_canvas = self.to_canvas();
        apply(self);
        self.scope = Scope::open(&mut self.batch.state, None, &mut self.batch.aux_data);
        if self.visible().is_empty() && !self.to_canvas().is_finite() && outer_to_canvas.is_finite()
        {
            self.reject(Error::NotFinite { parameter: "camera or transform" });
        }
        outer
    }
}

/// The scope outside an open one, and the lengths of the buffers when that was opened.
struct OuterScope {
    scope: Scope,
    visible: Bounds,
    instance_count: usize,
    aux_length: usize,
}

impl SavedScope for OuterScope {
    /// It must run before the state is restored.
    #[inline(always)]
    fn restore(&self, frame: &mut Frame<'_>) {
        let batch = &mut *frame.batch;
        if batch.instances.len() == self.instance_count {
            // Everything was culled, so no instance refers to this scope.
            batch.aux_data.truncate(self.aux_length);
        } else if !batch.state.to_canvas.is_diagonal() && batch.state.is_clipped() {
            batch.features |= ShaderFeatures::ROTATED_UNDER_CLIP;
        }
        (batch.state.visible, frame.scope) = (self.visible, self.scope);
    }
}

pub(crate) struct SavedState {
    outer: OuterScope,
    state: DrawState,
}

impl SavedScope for SavedState {
    #[inline(always)]
    fn restore(&self, frame: &mut Frame<'_>) {
        self.outer.restore(frame);
        frame.batch.state = self.state;
    }
}

pub(crate) struct SavedTransform {
    outer: OuterScope,
    to_canvas: Transform,
}

impl SavedScope for SavedTransform {
    #[inline(always)]
    fn restore(&self, frame: &mut Frame<'_>) {
        self.outer.restore(frame);
        frame.batch.state.to_canvas = self.to_canvas;
    }
}

pub(crate) struct SavedClip {
    outer: OuterScope,
    clip_bounds: Bounds,
    clip_chain: u32,
}

impl SavedScope for SavedClip {
    #[inline]
    fn restore(&self, frame: &mut Frame<'_>) {
        self.outer.restore(frame);
        let batch = &mut *frame.batch;
        (batch.state.clip_bounds, batch.state.clip_chain) = (self.clip_bounds, self.clip_chain);
        // Only the outermost clip scans, so that each instance is visited once.
        let instances = batch.instances[self.outer.instance_count..].iter();
        if !batch.state.is_clipped()
            && instances.map(QuadInstance::may_be_rotated).fold(false, |any, is| any | is)
        {
            batch.features |= ShaderFeatures::ROTATED_UNDER_CLIP;
        }
    }
}
