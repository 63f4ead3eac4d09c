//! Scopes and sorting.

use super::arguments::{Unchecked, apply_default, copy_or_zero, require};
use super::atlas::od_sprite;
use super::context::od_context;
use super::error::od_result;
use super::frame::od_camera;
use super::handle::od_path;
use super::path::od_stroke;
use super::shape::od_shape;
use super::sprite::od_draw_params;
use super::value::{od_blend, od_color, od_dvec2, od_rect, od_vec2};
use crate::{Mask, Transform};

/// Scales, then rotates, then translates.
#[repr(C)]
pub struct od_transform {
    pub position: od_vec2,
    /// The default is {1, 1}.
    pub scale: od_vec2,
    pub rotation: f32,
    /// Makes a zero `scale` mean zero.
    pub disable_defaults: bool,
}

/// Any affine transform: the images of the two axes and of the origin.
#[repr(C)]
pub struct od_matrix {
    pub x_axis: od_dvec2,
    pub y_axis: od_dvec2,
    pub translation: od_dvec2,
}

/// Closes the innermost scope. Every `od_push_` function opens one, which applies to the draws up to
/// its pop. A push with an invalid argument opens one too, which hides them, so always pop.
#[unsafe(no_mangle)]
pub extern "C" fn od_pop_scope(context: od_context) -> od_result {
    context.run(|context| context.recorder.pop_scope())
}

/// Draws a world through a camera.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_camera(context: od_context, camera: Option<&od_camera>) -> od_result {
    context.push(|frame, _| Ok(frame.enter_camera(require(camera, "camera")?.into())))
}

/// Draws in scaled, rotated or translated coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_transform(
    context: od_context,
    transform: Option<&od_transform>,
) -> od_result {
    context.push(|frame, _| {
        let &od_transform { position, scale, rotation, disable_defaults } =
            require(transform, "transform")?;
        let scale = apply_default(scale, od_vec2 { x: 1.0, y: 1.0 }, disable_defaults);
        Ok(frame.enter_transform(Transform::at(position).rotate(rotation).scale(scale)))
    })
}

/// Draws under any affine transform.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_matrix(context: od_context, matrix: Option<&od_matrix>) -> od_result {
    context.push(|frame, _| {
        let &od_matrix { x_axis, y_axis, translation } = require(matrix, "matrix")?;
        let columns = [x_axis, y_axis, translation].map(Into::into);
        Ok(frame.enter_transform(Transform::from_columns(columns)))
    })
}

/// Scrolls at a fraction of the camera's speed: 0 is fixed to the view, and 1 moves with the world.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_parallax(context: od_context, factors: od_vec2) -> od_result {
    context.push(|frame, _| Ok(frame.enter_parallax(factors.into())))
}

/// Shows only what is inside `rect`, which is in the current coordinates and rotates with them.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_clip(context: od_context, rect: od_rect) -> od_result {
    context.push(|frame, _| Ok(frame.enter_clip(rect.into())))
}

/// Draws at height `z` in a view that has a projection. It does not change the paint order.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_z(context: od_context, z: f32) -> od_result {
    context.push(|frame, _| Ok(frame.enter_z(z)))
}

/// Applies `blend` to all that would be drawn with `OD_BLEND_NORMAL`, such as shapes and text.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_blend(context: od_context, blend: Unchecked<od_blend>) -> od_result {
    context.push(|frame, _| Ok(frame.enter_blend(blend.read("blend")?.into())))
}

/// Switches the anti-aliasing of shapes, paths and masks, which is on by default.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_antialiasing(context: od_context, is_enabled: bool) -> od_result {
    context.push(|frame, _| Ok(frame.enter_antialiasing(is_enabled)))
}

/// Multiplies the opacity of each draw by the coverage of a shape, or by its complement.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_shape_mask(
    context: od_context,
    shape: Option<&od_shape>,
    is_inverted: bool,
) -> od_result {
    context.push(|frame, _| {
        let mask = require(shape, "shape")?.read()?.into();
        Ok(frame.enter_mask(invert_if(mask, is_inverted)))
    })
}

/// Masks by the alpha of a sprite, where `od_draw_sprite` would draw it. `params` may be `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_sprite_mask(
    context: od_context,
    sprite: od_sprite,
    params: Option<&od_draw_params>,
    is_inverted: bool,
) -> od_result {
    context.push(|frame, _| {
        let mask = Mask::sprite(sprite.into(), copy_or_zero(params).read()?);
        Ok(frame.enter_mask(invert_if(mask, is_inverted)))
    })
}

/// Masks by the stroke of a path, or by its fill if `stroke` is `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_path_mask(
    context: od_context,
    path: od_path,
    stroke: Option<&od_stroke>,
    is_inverted: bool,
) -> od_result {
    context.push(|frame, objects| {
        let path = objects.paths.get(path)?;
        let mask = match stroke {
            Some(stroke) => Mask::stroke(path, stroke.read()?),
            None => path.into(),
        };
        Ok(frame.enter_mask(invert_if(mask, is_inverted)))
    })
}

fn invert_if(mask: Mask<'_>, is_inverted: bool) -> Mask<'_> {
    if is_inverted { mask.inverted() } else { mask }
}

/// Draws into a sprite from `od_add_render_target`, in one more draw call before the frame's own. A
/// unit is a pixel, and no enclosing scope applies. With a `NULL` colour the target keeps its pixels.
/// It fails if the frame has already drawn `target`.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_render_target(
    context: od_context,
    target: od_sprite,
    clear_color: Option<&od_color>,
) -> od_result {
    let clear_color = clear_color.map(|&color| color.into());
    context.run(|context| context.recorder.push_pass(target.into(), clear_color))
}

/// Paints the draws of this scope in the order of their keys, from `od_set_sort_key`. Draws with
/// equal keys keep their call order, and those before the first key are painted first.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_sort(context: od_context) -> od_result {
    context.push(|frame, _| Ok(frame.enter_sorted()))
}

/// Sets the key of the draws that follow. Lower layers are painted first, and within a layer a lower
/// `y`. The innermost scope must be from `od_push_sort`, as for each `od_sort_` function.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_sort_key(context: od_context, sort_layer: i32, y: f32) -> od_result {
    context.run(|context| {
        context.recorder.record_sorted(|sorter| {
            sorter.at(sort_layer, y);
            Ok(())
        })
    })
}
