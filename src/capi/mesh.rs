//! Meshes and strips.

use super::arguments::{convert_into, filter_nonzero, read_array, require};
use super::atlas::od_sprite;
use super::context::od_context;
use super::error::{Error, od_result};
use super::value::{od_color, od_vec2};
use crate::{MeshVertex, StripMapping, StripPoint};

/// One vertex of a mesh.
#[repr(C)]
pub struct od_vertex {
    pub position: od_vec2,
    /// From {0, 0} at the sprite's top left to {1, 1} at its bottom right.
    pub uv: od_vec2,
    /// Multiplies the sprite. It has no default.
    pub color: od_color,
}

/// Indexed triangles in either winding. Set one of `indices16` and `indices32`.
#[repr(C)]
pub struct od_mesh {
    /// By default the mesh has only its vertex colours.
    pub sprite: od_sprite,
    pub vertices: *const od_vertex,
    pub vertex_count: usize,
    pub indices16: *const u16,
    pub indices32: *const u32,
    /// A multiple of 3.
    pub index_count: usize,
}

/// One point on the centre line of a strip.
#[repr(C)]
pub struct od_strip_point {
    pub position: od_vec2,
    pub width: f32,
    /// Multiplies the sprite. It has no default.
    pub color: od_color,
}

/// A ribbon, such as a trail or a rope. The sprite's x axis runs along it.
#[repr(C)]
pub struct od_strip {
    /// By default the strip has only the colours of its points.
    pub sprite: od_sprite,
    pub points: *const od_strip_point,
    pub point_count: usize,
    /// The distance that one copy of the sprite covers. By default one copy covers the whole strip.
    pub repeat_length: f32,
    /// How far into a copy the strip starts. It needs `repeat_length`.
    pub repeat_offset: f32,
}

/// Draws a mesh. Later triangles paint over earlier ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_mesh(context: od_context, mesh: Option<&od_mesh>) -> od_result {
    context.draw(|frame, objects| {
        let mesh = require(mesh, "mesh")?;
        // SAFETY: the contract makes `vertices` an array of `vertex_count`.
        let vertices = unsafe { read_array(mesh.vertices, mesh.vertex_count, "vertices") }?;
        let vertices = convert_into(&mut objects.buffers.vertices, vertices, |vertex| {
            MeshVertex::new(vertex.position, vertex.uv).color(vertex.color.into())
        });
        let (sprite, count) = (mesh.sprite.to_optional(), mesh.index_count);
        // SAFETY: the contract makes the indices that are not null an array of `index_count`.
        unsafe {
            match (mesh.indices16, mesh.indices32) {
                (indices, other) if other.is_null() => {
                    frame.mesh(sprite, vertices, read_array(indices, count, "indices16")?);
                }
                (other, indices) if other.is_null() => {
                    frame.mesh(sprite, vertices, read_array(indices, count, "indices32")?);
                }
                _ => return Err(Error::InvalidArgument("set one of `indices16` and `indices32`")),
            }
        }
        Ok(())
    })
}

/// Draws a strip, with mitred joins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_strip(context: od_context, strip: Option<&od_strip>) -> od_result {
    context.draw(|frame, _| {
        let strip = require(strip, "strip")?;
        // SAFETY: the contract makes `points` an array of `point_count`.
        let points = unsafe { read_array(strip.points, strip.point_count, "points") }?.iter();
        let points = points
            .map(|point| StripPoint::new(point.position, point.width).color(point.color.into()));
        let mapping = match filter_nonzero(strip.repeat_length) {
            Some(length) => StripMapping::Repeat { length, offset: strip.repeat_offset },
            None => StripMapping::Stretch,
        };
        frame.strip(strip.sprite.to_optional(), points, mapping);
        Ok(())
    })
}
