//! Shapes.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::arguments::{Unchecked, filter_nonzero, read_array, require};
use super::context::od_context;
use super::error::{Result, od_result};
use super::value::{od_color, od_rect, od_vec2};
use crate::{Frame, Gradient, Shape};

/// The geometry of an `od_shape`, with the fields that it uses.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[allow(dead_code, reason = "only C creates its values")]
pub enum od_shape_kind {
    /// `rect`, and `radius` for its corners.
    Rect,
    /// `center` and `radius`.
    Circle,
    /// `center` and `radii`.
    Ellipse,
    /// All that is within `radius` of the line between `from` and `to`.
    Capsule,
}

/// An anti-aliased shape that is drawn as one quad, or used as a mask.
#[repr(C)]
pub struct od_shape {
    pub kind: Unchecked<od_shape_kind>,
    pub rect: od_rect,
    pub center: od_vec2,
    pub from: od_vec2,
    pub to: od_vec2,
    pub radii: od_vec2,
    pub radius: f32,
    /// About its centre.
    pub rotation: f32,
    /// Keeps only a border of this thickness, inside the edge. By default it is filled.
    pub outline_thickness: f32,
    /// Fades the edge over this distance on each side, for a shadow, a glow or a soft mask.
    pub blur: f32,
    /// It has no default. A mask ignores it.
    pub color: od_color,
}

impl od_shape {
    #[inline]
    pub fn read(&self) -> Result<Shape> {
        let shape = match self.kind.read("kind")? {
            od_shape_kind::Rect => Shape::rounded_rect(self.rect, self.radius),
            od_shape_kind::Circle => Shape::circle(self.center, self.radius),
            od_shape_kind::Ellipse => Shape::ellipse(self.center, self.radii),
            od_shape_kind::Capsule => Shape::capsule(self.from, self.to, self.radius),
        };
        let shape = shape.rotation(self.rotation).blur(self.blur);
        Ok(filter_nonzero(self.outline_thickness)
            .map_or(shape, |thickness| shape.outline(thickness)))
    }
}

impl od_context {
    /// As [`draw`](Self::draw), for a function whose arguments need no validation.
    #[inline]
    fn draw_values(self, body: impl FnOnce(&mut Frame<'_>)) -> od_result {
        self.draw(|frame, _| {
            body(frame);
            Ok(())
        })
    }
}

/// Fills the whole view within the current clips, whatever the transform.
#[unsafe(no_mangle)]
pub extern "C" fn od_fill_view(context: od_context, color: od_color) -> od_result {
    context.draw_values(|frame| frame.fill_view(color.into()))
}

/// Fills a rectangle, without anti-aliasing.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_rect(context: od_context, rect: od_rect, color: od_color) -> od_result {
    context.draw_values(|frame| frame.fill(rect, color))
}

/// Draws a rectangle's border, inside its edges.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_rect_outline(
    context: od_context,
    rect: od_rect,
    thickness: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.outline(rect, thickness, color))
}

/// Fills a rectangle with a gradient from its top edge to its bottom edge.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_vertical_gradient(
    context: od_context,
    rect: od_rect,
    top: od_color,
    bottom: od_color,
) -> od_result {
    context.draw_values(|frame| frame.gradient(rect, Gradient::Vertical(top.into(), bottom.into())))
}

/// Fills a rectangle with a gradient from its left edge to its right edge.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_horizontal_gradient(
    context: od_context,
    rect: od_rect,
    left: od_color,
    right: od_color,
) -> od_result {
    let gradient = Gradient::Horizontal(left.into(), right.into());
    context.draw_values(|frame| frame.gradient(rect, gradient))
}

/// Fills a rectangle whose corners have `radius`.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_rounded_rect(
    context: od_context,
    rect: od_rect,
    radius: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.rounded_rect(rect, radius, color))
}

/// Fills a circle.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_circle(
    context: od_context,
    center: od_vec2,
    radius: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.circle(center, radius, color))
}

/// Draws a circle's border, inside its radius.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_circle_outline(
    context: od_context,
    center: od_vec2,
    radius: f32,
    thickness: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.circle_outline(center, radius, thickness, color))
}

/// Fills an ellipse with a horizontal and a vertical radius.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_ellipse(
    context: od_context,
    center: od_vec2,
    radii: od_vec2,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.ellipse(center, radii, color))
}

/// Fills all that is within `radius` of the line between two points.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_capsule(
    context: od_context,
    from: od_vec2,
    to: od_vec2,
    radius: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.capsule(from, to, radius, color))
}

/// Draws a straight line that ends square at the two points.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_line(
    context: od_context,
    from: od_vec2,
    to: od_vec2,
    thickness: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.line(from, to, thickness, color))
}

/// Fills the sector of a circle between two angles.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_sector(
    context: od_context,
    center: od_vec2,
    radius: f32,
    start_angle: f32,
    end_angle: f32,
    color: od_color,
) -> od_result {
    context.draw_values(|frame| frame.sector(center, radius, start_angle..end_angle, color))
}

/// Draws a shape that may be rotated, outlined or blurred.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_shape(context: od_context, shape: Option<&od_shape>) -> od_result {
    context.draw(|frame, _| {
        let shape = require(shape, "shape")?;
        frame.shape(shape.read()?, shape.color);
        Ok(())
    })
}

/// Draws shapes in order. It stops at an invalid `kind`. Any other invalid shape is skipped and
/// reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_shapes(
    context: od_context,
    shapes: *const od_shape,
    count: usize,
) -> od_result {
    context.draw(|frame, _| {
        // SAFETY: the contract makes `shapes` an array of `count`.
        for shape in unsafe { read_array(shapes, count, "shapes") }? {
            frame.shape(shape.read()?, shape.color);
        }
        Ok(())
    })
}
