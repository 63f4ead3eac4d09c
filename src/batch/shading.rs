//! State that changes how a run of draws is shaded or blended, but not where it is.

use super::scope::Scope;
use super::suspend::SavedScope;
use super::{Blend, Frame};
use crate::encoding::{BlendMode, ScopeShading, ShaderFeatures};

impl Frame<'_> {
    /// Passes four numbers to the frame's [`Effect`](crate::Effect) and to any
    /// [`Material`](crate::Material), which otherwise get zeros.
    #[inline]
    pub fn with_params<R>(&mut self, params: [f32; 4], draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_params(params);
        self.draw_and_restore(saved, draw)
    }

    /// Applies `blend` to all that `draw` records with [`Blend::Normal`], such as tiles, panels and
    /// groups, which have no blend parameter.
    pub fn with_blend<R>(&mut self, blend: Blend, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_blend(blend);
        self.draw_and_restore(saved, draw)
    }

    /// Whether drawing a composite of several images equals drawing each in turn.
    pub(super) fn is_source_over(&self) -> bool {
        let state = &self.batch.state;
        state.blend == BlendMode::NORMAL && !state.has_mask && !self.has_material()
    }

    pub(super) fn has_material(&self) -> bool {
        self.batch.state.shading.material != 0
    }

    #[inline]
    pub(crate) fn enter_params(&mut self, params: [f32; 4]) -> SavedShading {
        self.enter_shading(|frame| frame.batch.state.effect_params = params)
    }

    #[inline]
    pub(crate) fn enter_blend(&mut self, blend: Blend) -> SavedBlend {
        let (blend, outer_blend) = (blend.to_mode(), self.batch.state.blend);
        self.batch.state.blend = blend.or(outer_blend);
        SavedBlend { blend, outer_blend, first_instance: self.batch.instances.len() }
    }

    /// As [`enter_state`](Self::enter_state), for an `apply` that changes only the state's
    /// `shading` and `effect_params`.
    #[inline(always)]
    pub(super) fn enter_shading(&mut self, apply: impl FnOnce(&mut Self)) -> SavedShading {
        let state = &self.batch.state;
        let saved = SavedShading {
            shading: state.shading,
            effect_params: state.effect_params,
            scope: self.scope,
            instance_count: self.batch.instances.len(),
            aux_length: self.batch.aux_data.texels().len(),
        };
        apply(self);
        self.scope = self.scope.reshade(&self.batch.state, &mut self.batch.aux_data);
        saved
    }
}

/// The shading outside a scope, and the lengths of the buffers when it was opened.
pub(crate) struct SavedShading {
    shading: ScopeShading,
    effect_params: [f32; 4],
    scope: Scope,
    instance_count: usize,
    aux_length: usize,
}

impl SavedScope for SavedShading {
    #[inline(always)]
    fn restore(&self, frame: &mut Frame<'_>) {
        let batch = &mut *frame.batch;
        if batch.instances.len() == self.instance_count {
            batch.aux_data.truncate(self.aux_length);
        }
        batch.state.shading = self.shading;
        batch.state.effect_params = self.effect_params;
        frame.scope = self.scope;
    }
}

/// A blend scope, whose mode is applied to its instances when it is closed.
pub(crate) struct SavedBlend {
    blend: BlendMode,
    outer_blend: BlendMode,
    first_instance: usize,
}

impl SavedScope for SavedBlend {
    #[inline]
    fn restore(&self, frame: &mut Frame<'_>) {
        if self.blend == BlendMode::NORMAL {
            return;
        }
        let batch = &mut *frame.batch;
        batch.state.blend = self.outer_blend;
        for quad in &mut batch.instances[self.first_instance..] {
            quad.style = quad.style.with_blend(quad.style.blend().or(self.blend));
        }
        if self.blend.needs_dual_source() && batch.instances.len() > self.first_instance {
            batch.features |= ShaderFeatures::DUAL_SOURCE;
        }
    }
}
