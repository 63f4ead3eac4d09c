//! The index buffer, which makes two triangles of every four vertices, and its vertex array.

use std::ops::Range;

use glow::HasContext;

use super::capabilities::Capabilities;
use super::storage::capacities_to_try;
use crate::shrink::ShrinkPolicy;
use crate::{Error, Result};

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

pub(super) struct IndexBuffer {
    /// The vertex shader reads no attribute from it, but pulls its data by `gl_VertexID`.
    vertex_array: glow::VertexArray,
    buffer: glow::Buffer,
    quad_capacity: usize,
    shrink_policy: ShrinkPolicy,
}

impl IndexBuffer {
    pub unsafe fn new(gl: &glow::Context) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            Ok(Self {
                vertex_array: gl.create_vertex_array().map_err(Error::GlObject)?,
                buffer: gl.create_buffer().map_err(Error::GlObject)?,
                quad_capacity: 0,
                shrink_policy: ShrinkPolicy::default(),
            })
        }
    }

    /// Binds indices for at least `quad_count` quads, and returns the bytes uploaded.
    pub unsafe fn reserve_and_bind(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        quad_count: usize,
    ) -> Result<usize> {
        let new_capacity = self.shrink_policy.find_new_capacity(
            quad_count,
            self.quad_capacity,
            size_of_val(&QUAD_INDICES),
        );
        // SAFETY: the context is current.
        unsafe {
            gl.bind_vertex_array(Some(self.vertex_array));
            match new_capacity {
                Some(min_quad_count) => self.reallocate(gl, capabilities, min_quad_count),
                None => Ok(0),
            }
        }
    }

    /// Draws two triangles for each of `quads`, which this buffer must be bound for.
    pub unsafe fn draw_triangles(&self, gl: &glow::Context, quads: Range<usize>) {
        let index_count = (quads.len() * QUAD_INDICES.len()) as i32;
        let offset = (quads.start * size_of_val(&QUAD_INDICES)) as i32;
        // SAFETY: the context is current, and the bound buffer has this many indices.
        unsafe { gl.draw_elements(glow::TRIANGLES, index_count, glow::UNSIGNED_INT, offset) }
    }

    unsafe fn reallocate(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        min_quad_count: usize,
    ) -> Result<usize> {
        // A failure leaves the buffer's contents undefined.
        self.quad_capacity = 0;
        // SAFETY: the context is current. The buffer's binding is part of our own vertex array.
        unsafe {
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.buffer));
            if capabilities.is_compatibility_profile {
                self.enable_first_attribute(gl);
            }
            for quad_count in capacities_to_try(min_quad_count, capabilities.max_quads()) {
                let to_indices = |quad: u32| QUAD_INDICES.map(|corner| quad * 4 + corner);
                let indices: Vec<_> = (0..quad_count as u32).map(to_indices).collect();
                let bytes: &[u8] = bytemuck::cast_slice(&indices);
                gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
                let size =
                    gl.get_buffer_parameter_i32(glow::ELEMENT_ARRAY_BUFFER, glow::BUFFER_SIZE);
                if size as usize == bytes.len() {
                    self.quad_capacity = quad_count;
                    return Ok(bytes.len());
                }
            }
        }
        let bytes = (min_quad_count * size_of_val(&QUAD_INDICES)) as u64;
        Err(Error::GlOutOfMemory { what: "the frame's indices", bytes })
    }

    /// A compatibility profile may emit no vertex unless attribute 0 has an array. Any array works.
    unsafe fn enable_first_attribute(&self, gl: &glow::Context) {
        // SAFETY: the context is current, and the buffer has more than four bytes for each vertex.
        unsafe {
            let host_buffer = gl.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.vertex_attrib_pointer_f32(0, 1, glow::FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(0);
            gl.bind_buffer(glow::ARRAY_BUFFER, host_buffer);
        }
    }

    pub unsafe fn delete(&self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns both objects.
        unsafe {
            gl.delete_vertex_array(self.vertex_array);
            gl.delete_buffer(self.buffer);
        }
    }
}
