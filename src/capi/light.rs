//! Lights and shadows.

use bytemuck::{Pod, Zeroable};

use super::arguments::{Out, apply_default, convert_into, filter_nonzero, read_array, require};
use super::context::od_context;
use super::error::od_result;
use super::handle::od_occluders;
use super::value::{od_color, od_vec2};
use crate::{Light, Lighting, Occluders};

/// A point or spot light. At distance d its brightness is `intensity * (1 - (d / radius)^2)^2`.
#[repr(C)]
pub struct od_light {
    pub position: od_vec2,
    pub radius: f32,
    /// Its alpha scales the brightness. The default is white.
    pub color: od_color,
    /// Above 1 it overexposes, and below 0 it darkens. The default is 1.
    pub intensity: f32,
    /// The distance above the plane, for normal maps. The default is a third of the radius.
    pub height: f32,
    /// The axis of the cone.
    pub direction: f32,
    /// The full angle of the cone. By default it shines in every direction.
    pub cone_angle: f32,
    /// The outer fraction of the cone over which it fades. The default is 0.3.
    pub penumbra: f32,
    pub disable_shadows: bool,
    /// Makes a zero `color`, `intensity`, `height` or `penumbra` mean zero.
    pub disable_defaults: bool,
}

fn convert_light(light: &od_light) -> Light {
    let &od_light { position, radius, disable_defaults, .. } = light;
    let color = apply_default(light.color, od_color::WHITE, disable_defaults).into();
    let default = match filter_nonzero(light.cone_angle) {
        Some(cone_angle) => Light::spot(position, radius, color, light.direction, cone_angle),
        None => Light::point(position, radius, color),
    };
    default
        .intensity(apply_default(light.intensity, default.intensity, disable_defaults))
        .height(apply_default(light.height, default.height, disable_defaults))
        .penumbra(apply_default(light.penumbra, default.penumbra, disable_defaults))
        .casts_shadows(!light.disable_shadows)
}

/// A line segment that blocks light from either side.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct od_segment {
    pub from: od_vec2,
    pub to: od_vec2,
}

/// The lights and occluders of a scope, in the current coordinates.
#[repr(C)]
pub struct od_lighting {
    /// The light that reaches everywhere. By default there is none.
    pub ambient: od_color,
    /// Up to 4,096 may be in view.
    pub lights: *const od_light,
    pub light_count: usize,
    /// Optional.
    pub occluders: od_occluders,
    /// Segments that may change in each frame, such as doors. They are not indexed.
    pub moving_occluders: *const od_segment,
    pub moving_occluder_count: usize,
    /// Blurs the edges of shadows over this angle.
    pub shadow_softness: f32,
    /// Lets light travel this far past an occluder, so that the face of a wall is lit.
    pub shadow_bias: f32,
}

/// Indexes segments that do not move, so that a light visits only those near it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_occluders(
    context: od_context,
    segments: *const od_segment,
    count: usize,
    out: Out<od_occluders>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `segments` an array of `count`.
        let segments = unsafe { read_array(segments, count, "segments") }?.iter();
        let occluders = Occluders::new(segments.map(|segment| [segment.from, segment.to]))?;
        context.objects.occluders.insert(occluders)
    })
}

/// Frees occluders.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_occluders(context: od_context, occluders: od_occluders) -> od_result {
    context.run(|context| context.objects.occluders.destroy(occluders))
}

/// Multiplies each draw with `OD_BLEND_NORMAL` by the light that reaches it. It replaces the lighting
/// of an enclosing scope.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_push_lighting(
    context: od_context,
    lighting: Option<&od_lighting>,
) -> od_result {
    context.push(|frame, objects| {
        let desc = require(lighting, "lighting")?;
        // SAFETY: the contract makes each an array of its count.
        let (lights, segments) = unsafe {
            (
                read_array(desc.lights, desc.light_count, "lights")?,
                read_array(desc.moving_occluders, desc.moving_occluder_count, "moving_occluders")?,
            )
        };
        let lights = convert_into(&mut objects.buffers.lights, lights, convert_light);
        let mut lighting = Lighting::new(desc.ambient.into(), lights)
            .moving_occluders(bytemuck::cast_slice(segments))
            .shadow_softness(desc.shadow_softness)
            .shadow_bias(desc.shadow_bias);
        if let Some(occluders) = objects.occluders.get_optional(desc.occluders)? {
            lighting = lighting.occluders(occluders);
        }
        Ok(frame.enter_lighting(lighting))
    })
}

/// Exempts draws from the enclosing lighting.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_unlit(context: od_context) -> od_result {
    context.push(|frame, _| Ok(frame.enter_unlit()))
}

/// Lights draws as if there were no occluders.
#[unsafe(no_mangle)]
pub extern "C" fn od_push_without_shadows(context: od_context) -> od_result {
    context.push(|frame, _| Ok(frame.enter_without_shadows()))
}
