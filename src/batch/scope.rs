//! A scope: one [`DrawState`] as the shader has it, and the culling tests under it.

use super::draw_state::DrawState;
use crate::encoding::{
    AuxData, QuadInstance, ScopeData, ScopeIndex, ScopeLinks, ScopeShading, TexelGrid, read_aux,
    texel_count,
};
use crate::math::{Bounds, Vec2};

/// The guard band's least radius, in canvas units. At this distance `f32` resolves 1/32 pixel.
/// Larger geometry is clipped on the CPU, because GL would clip it too imprecisely.
const GUARD_BAND_RADIUS: f64 = (1 << 18) as f64;
/// The guard band is also at least this many times the view, which matters in a projected view.
const GUARD_BAND_VIEW_FACTOR: f64 = 64.0;

/// GLSL need not support infinities.
const GLSL_RANGE: Bounds = Bounds { min: Vec2::splat(-1e30), max: Vec2::splat(1e30) };

/// Keeps the origin stable against rounding errors at integer and half-integer camera positions.
const ORIGIN_ROUNDING_OFFSET: f64 = -0.2;
/// Adding and subtracting this rounds to an integer. `f64::round` is a call on baseline x86-64.
const ROUNDING_MAGIC: f64 = (3_u64 << 51) as f64;

/// What recording one quad needs. It is small enough to stay in registers through a loop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    /// An integer point near the view's corner. Instances are relative to it, which keeps them
    /// precise far from the world's origin, and keeps the corners of adjacent tiles exactly equal.
    pub origin: Vec2<f32>,
    /// The visible bounds, relative to `origin`.
    visible_min: Vec2<f32>,
    visible_max: Vec2<f32>,
    /// The guard band's radius in this scope's units.
    pub max_radius: f32,
    pub index: ScopeIndex,
}

impl Scope {
    /// Updates `state.visible` and appends the scope to `aux_data`. Without an `origin`, it chooses
    /// one near the view's corner.
    #[inline]
    pub fn open(state: &mut DrawState, origin: Option<Vec2<f32>>, aux_data: &mut AuxData) -> Self {
        let from_canvas = state.to_canvas.inverse();
        state.visible = from_canvas.map_or(Bounds::EMPTY, |from_canvas| {
            from_canvas.apply_to_bounds(state.view_bounds.intersection(state.clip_bounds))
        });
        let view_corner = from_canvas
            .map_or(Vec2::splat(0.0), |inverse| inverse.translation + ORIGIN_ROUNDING_OFFSET);
        let origin =
            origin.unwrap_or_else(|| (view_corner + ROUNDING_MAGIC - ROUNDING_MAGIC).cast());

        let to_canvas = state.to_canvas.pre_translate(origin.cast());
        let to_f32 = |corner: Vec2<f64>| GLSL_RANGE.clamp(corner).cast().into();
        let has_shading = state.shading != ScopeShading::NONE;
        let index = aux_data.push_scope(ScopeData {
            axes: to_canvas.axes_to_f32(),
            translation: to_canvas.translation.cast().into(),
            z: state.z,
            links: ScopeLinks::new(state.clip_chain, state.has_texel_grid)
                .with_shading(has_shading),
            clip_rect: [state.clip_bounds.min, state.clip_bounds.max].map(to_f32),
            effect_params: state.effect_params,
        });

        if state.has_texel_grid {
            let scale = Vec2::new(to_canvas.x_axis.x, to_canvas.y_axis.y);
            aux_data.push(TexelGrid::new(scale, to_canvas.translation, state.view_bounds.max));
        }
        if has_shading {
            aux_data.push(state.shading);
        }

        let view_size = state.view_bounds.size();
        let guard_radius =
            GUARD_BAND_RADIUS.max(GUARD_BAND_VIEW_FACTOR * (view_size.x + view_size.y));
        let [visible_min, visible_max] = compute_cull_bounds(state, origin);
        Self {
            origin,
            visible_min,
            visible_max,
            // Under a singular transform everything is culled, whatever its size.
            max_radius: from_canvas
                .map_or(f32::INFINITY, |_| (guard_radius / to_canvas.max_element()) as f32),
            index,
        }
    }

    /// Appends a copy of this scope with the shading and effect parameters of `state`. It is several
    /// times faster than [`open`](Self::open).
    #[inline]
    pub fn reshade(self, state: &DrawState, aux_data: &mut AuxData) -> Self {
        let aux_index = self.index.aux_index();
        let data: ScopeData = *read_aux(aux_data.texels(), aux_index);
        let has_shading = state.shading != ScopeShading::NONE;
        let links = data.links.with_shading(has_shading);
        let index =
            aux_data.push_scope(ScopeData { links, effect_params: state.effect_params, ..data });
        if state.has_texel_grid {
            let grid_index = aux_index + texel_count::<ScopeData>() as u32;
            aux_data.push::<TexelGrid>(*read_aux(aux_data.texels(), grid_index));
        }
        if has_shading {
            aux_data.push(state.shading);
        }
        let [visible_min, visible_max] = compute_cull_bounds(state, self.origin);
        Self { index, visible_min, visible_max, ..self }
    }

    /// Conservative culling test: it uses the bounding radius, so `rotation` is not evaluated.
    /// Returns `false` if `position` or `size` is NaN.
    #[inline(always)]
    pub fn may_be_visible(&self, quad: &QuadInstance) -> bool {
        let (position, radius) = (Vec2::from(quad.position), quad.bounding_radius());
        self.visible_min.all_lt(position + radius) & (position - radius).all_lt(self.visible_max)
    }

    /// Whether GL can rasterise `quad` precisely. Returns `false` if `size` or `rotation` is not
    /// finite.
    #[inline(always)]
    pub fn is_within_guard_band(&self, quad: &QuadInstance) -> bool {
        // The product is 0, or NaN if the rotation is not finite.
        quad.bounding_radius() + quad.rotation * 0.0 < self.max_radius
    }

    /// The visible bounds, relative to `origin`.
    #[inline]
    pub fn visible_bounds(&self) -> Bounds {
        Bounds { min: self.visible_min.cast(), max: self.visible_max.cast() }
    }

    /// A caller's point, relative to `origin`.
    #[inline]
    pub fn to_local(self, point: impl Into<[f32; 2]>) -> Vec2<f64> {
        Vec2::from(point.into()).cast::<f64>() - self.origin.cast::<f64>()
    }
}

/// The least and the greatest corner of what is recorded under `state`, relative to `origin`.
#[inline]
fn compute_cull_bounds(state: &DrawState, origin: Vec2<f32>) -> [Vec2<f32>; 2] {
    let visible = state.visible.translate(-origin.cast::<f64>());
    [visible.min.cast::<f32>() - state.cull_margin, visible.max.cast::<f32>() + state.cull_margin]
}
