//! The state that applies to a run of draws: cameras, transforms, clips and effect parameters.

use super::{Camera, Color, Frame, Rect, Transform, View};
use crate::encoding::{BlendMode, ScopeShading, is_integer_ratio};
use crate::math::{Bounds, Vec2};

/// [`crate::encoding`] defines the canvas and the other terms.
#[derive(Clone, Copy, Debug)]
pub(super) struct DrawState {
    /// From the caller's coordinates to the canvas.
    pub to_canvas: Transform,
    /// Its columns are what the camera's x and y each contribute to the canvas translation.
    /// Parallax undoes a fraction of that.
    camera_scroll: Transform,
    /// The part of the canvas that the view shows at `z`.
    pub view_bounds: Bounds,
    /// The intersection of all clips' bounding boxes on the canvas.
    pub clip_bounds: Bounds,
    /// What both leave visible, in the caller's coordinates. Opening a scope derives it.
    pub visible: Bounds,
    /// The aux index of the innermost mask or clip that is not axis-aligned, or 0.
    pub clip_chain: u32,
    /// Whether a clip may cover a pixel partly.
    pub has_mask: bool,
    /// Whether scopes have a [`TexelGrid`](crate::encoding::TexelGrid).
    pub has_texel_grid: bool,
    pub z: f32,
    pub effect_params: [f32; 4],
    pub shading: ScopeShading,
    /// How far outside the visible bounds a quad is still recorded, for a material's margin.
    pub cull_margin: f32,
    /// The mode of the innermost [`Frame::with_blend`].
    pub blend: BlendMode,
}

impl DrawState {
    /// A state under which nothing is culled.
    pub const UNBOUNDED: Self = Self {
        to_canvas: Transform::IDENTITY,
        camera_scroll: Transform::from_scale(Vec2::splat(0.0)),
        view_bounds: Bounds::UNBOUNDED,
        clip_bounds: Bounds::UNBOUNDED,
        visible: Bounds::UNBOUNDED,
        clip_chain: 0,
        has_mask: false,
        has_texel_grid: false,
        z: 0.0,
        effect_params: [0.0; 4],
        shading: ScopeShading::NONE,
        cull_margin: 0.0,
        blend: BlendMode::NORMAL,
    };

    pub fn from_view(view: &View) -> Self {
        Self {
            to_canvas: view.logical_to_canvas(),
            view_bounds: view.visible_canvas_bounds(0.0),
            ..Self::UNBOUNDED
        }
    }

    /// `world_to_logical` is the transform of a camera at `position`.
    pub fn apply_camera(&mut self, world_to_logical: Transform, position: Vec2<f64>) {
        self.to_canvas = self.to_canvas * world_to_logical;
        self.camera_scroll = self.to_canvas * Transform::from_scale(position);
    }

    /// Undoes the fraction `1 - factors` of the camera's scrolling.
    pub fn apply_parallax(&mut self, factors: [f32; 2]) {
        let factors = Vec2::from(factors).cast::<f64>();
        self.to_canvas.translation += self.camera_scroll.apply_to_vector(-factors + 1.0);
        self.camera_scroll = self.camera_scroll * Transform::from_scale(factors);
    }

    #[inline]
    pub fn is_clipped(&self) -> bool {
        self.clip_bounds != Bounds::UNBOUNDED
    }
}

/// Each `with_` method applies to what `draw` records, and nests within the others.
impl Frame<'_> {
    /// Draws a world through a camera.
    pub fn with_camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_camera(camera);
        self.draw_and_restore(saved, draw)
    }

    /// Draws in translated, rotated or scaled coordinates.
    #[inline]
    pub fn with_transform<R>(
        &mut self,
        transform: Transform,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let saved = self.enter_transform(transform);
        self.draw_and_restore(saved, draw)
    }

    /// Draws scenery that scrolls at a fraction of the camera's speed: 0 stands still, and 1 moves
    /// with the world. All fractions line up where the camera's position is zero.
    pub fn with_parallax<R>(
        &mut self,
        factors: impl Into<[f32; 2]>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let saved = self.enter_parallax(factors.into());
        self.draw_and_restore(saved, draw)
    }

    /// Shows only what falls inside `rect`, which is in the current coordinates and rotates with
    /// them.
    #[inline]
    #[doc(alias = "scissor")]
    pub fn with_clip<R>(&mut self, rect: impl Into<Rect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_clip(rect.into());
        self.draw_and_restore(saved, draw)
    }

    /// Draws at height `z` in a [projected](View::projected) view. It does not change paint order.
    pub fn with_z<R>(&mut self, z: f32, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_z(z);
        self.draw_and_restore(saved, draw)
    }

    /// The least and the greatest corner of the axis-aligned box around all that is visible, in the
    /// current coordinates, for culling of your own. `None` if nothing is visible, and unbounded
    /// where a projected view sees the horizon.
    pub fn visible_bounds(&self) -> Option<[[f64; 2]; 2]> {
        let visible = self.visible();
        (!visible.is_empty()).then_some([visible.min.into(), visible.max.into()])
    }

    /// The centre of the view in the current coordinates, ignoring clips. `None` if the transform is
    /// singular or a projected view sees the horizon.
    pub fn view_center(&self) -> Option<[f64; 2]> {
        let Bounds { min, max } = self.batch.state.view_bounds;
        let center = self.to_canvas().inverse()?.apply_to_point(min.zip_with(max, f64::midpoint));
        center.is_finite().then_some(center.into())
    }

    /// Fills the whole view within the current clips, whatever the transform. It draws nothing
    /// where a projected view sees the horizon.
    pub fn fill_view(&mut self, color: Color) {
        let bounds = self.batch.state.view_bounds;
        let Vec2 { x: width, y: height } = bounds.size().cast::<f32>();
        if (width + height).is_finite() {
            self.with_state(
                |frame| frame.batch.state.to_canvas = Transform::from_translation(bounds.min),
                |frame| frame.fill([0.0, 0.0, width, height], color),
            );
        }
    }

    /// From the current coordinates to the canvas.
    #[inline]
    pub(crate) fn to_canvas(&self) -> Transform {
        self.batch.state.to_canvas
    }

    /// The bounding box of what is visible, in the current coordinates.
    #[inline]
    pub(crate) fn visible(&self) -> Bounds {
        self.batch.state.visible
    }

    /// Whether the sharp filter may blend texels that `to_local` maps to the current coordinates.
    #[inline]
    pub(super) fn smooths(&self, to_local: Transform) -> bool {
        let has_even_texels = || match (self.to_canvas() * to_local).axes_to_f32() {
            [[x, 0.0], [0.0, y]] | [[0.0, y], [x, 0.0]] => {
                is_integer_ratio(x) && is_integer_ratio(y)
            }
            _ => false,
        };
        self.view().is_sharp() && (self.view().is_projected() || !has_even_texels())
    }

    /// The scale from the current coordinates to window pixels at `point`, along the axis that is
    /// stretched most.
    pub(super) fn pixels_per_unit(&self, point: impl Into<[f32; 2]>) -> f64 {
        let DrawState { to_canvas, z, .. } = self.batch.state;
        let on_canvas = to_canvas.apply_to_point(Vec2::from(point.into()).cast());
        (self.view().canvas_to_pixels_jacobian(on_canvas, z) * to_canvas).max_axis_length()
    }

    /// Runs `draw` in a new scope, after `apply` has changed the state, and then restores both.
    #[inline]
    pub(super) fn with_state<R>(
        &mut self,
        apply: impl FnOnce(&mut Self),
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let saved = self.enter_state(apply);
        self.draw_and_restore(saved, draw)
    }
}
