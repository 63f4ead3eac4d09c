//! One context's GL objects, and the one draw call.

use std::mem;
use std::sync::Arc;

use glow::HasContext;

use super::blend;
use super::capabilities::Capabilities;
use super::framebuffer::{Properties, Property};
use super::host_state::HostState;
use super::index_buffer::IndexBuffer;
use super::page_array::PageArray;
use super::platform::{self, Context, Framebuffers};
use super::program::ViewUniforms;
use super::program_cache::{Fallback, ProgramCache};
use super::retained::RetainedData;
use super::shader_source::ShaderKey;
use super::state::FixedState;
use super::storage::sampler_parameters;
use super::stream::Stream;
use super::targets::{self, Targets};
use super::{HostTexture, TextureUnit, check_limit};
use crate::atlas::{AtlasDelta, AtlasVersion, TargetInfo};
use crate::encoding::{DrawList, EffectData, MaterialCode, ShaderFeatures};
use crate::{AtlasLimits, Error, Result};

/// What executing a draw list sent to GL.
pub(crate) struct DrawCounts {
    pub draw_calls: u32,
    pub page_bytes: usize,
    /// All other bytes.
    pub data_bytes: usize,
}

/// What stays valid while nothing else changes the context's state.
struct OwnedContext {
    host_state: HostState,
    properties: Properties,
    framebuffers: Framebuffers,
}

pub(crate) struct Device {
    pub restores_state: bool,
    pub host_texture: Option<HostTexture>,
    /// Whether a linked shader variant with more features is preferred to linking another.
    pub uses_fallback_shaders: bool,
    gl: Context,
    capabilities: Capabilities,
    owned: Option<OwnedContext>,
    /// Samples the pages in a frame that filters nothing, which is faster. It also makes the host's
    /// texture complete, whether or not that has the mipmaps that its own filter requires.
    nearest_sampler: glow::Sampler,
    /// The state of the atlas that `pages` and `retained` hold.
    atlas_version: Option<AtlasVersion>,
    pages: PageArray,
    retained: RetainedData,
    stream: Stream,
    indices: IndexBuffer,
    programs: ProgramCache,
    targets: Targets,
}

impl Device {
    /// The part that the platforms' constructors share. It changes no GL state.
    pub(super) unsafe fn from_context(gl: Context, capabilities: Capabilities) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let nearest_sampler = gl.create_sampler().map_err(Error::GlObject)?;
            for (parameter, value) in sampler_parameters(glow::NEAREST) {
                gl.sampler_parameter_i32(nearest_sampler, parameter, value as i32);
            }
            Ok(Self {
                restores_state: true,
                host_texture: None,
                uses_fallback_shaders: false,
                owned: None,
                capabilities,
                nearest_sampler,
                atlas_version: None,
                pages: PageArray::default(),
                retained: RetainedData::default(),
                stream: Stream::new(&capabilities),
                indices: IndexBuffer::new(&gl)?,
                programs: ProgramCache::default(),
                targets: Targets::default(),
                gl,
            })
        }
    }

    pub fn atlas_limits(&self) -> AtlasLimits {
        AtlasLimits::clamp_to(self.capabilities.max_texture_size, self.capabilities.max_layers)
    }

    /// The version that the next [`AtlasDelta`] must start from.
    pub fn atlas_version(&self) -> Option<AtlasVersion> {
        self.atlas_version
    }

    /// The pages that the array texture has layers for.
    pub fn page_capacity(&self) -> u32 {
        self.pages.layer_count() as u32
    }

    /// The steps per pixel to which the vertex shader snaps corners.
    pub fn subpixel_count(&self) -> u32 {
        self.capabilities.subpixel_count
    }

    /// The largest point primitive that it can draw, in pixels.
    pub fn max_point_side(&self) -> f32 {
        self.capabilities.max_point_side
    }

    /// Fails if the view or the number of quads exceeds a limit of the context.
    pub fn check_limits(&self, list: &DrawList<'_>) -> Result<()> {
        self.capabilities.check_viewport(list.view.viewport)?;
        check_limit("quads in a frame", list.quad_count(), self.capabilities.max_quads())
    }

    pub fn check_context(&self) -> Result<()> {
        if platform::is_context_lost(&self.gl) { Err(Error::ContextLost) } else { Ok(()) }
    }

    pub unsafe fn query(&self, property: Property) -> bool {
        match &self.owned {
            Some(owned) => owned.properties.get(property),
            // SAFETY: the context is current.
            None => unsafe { property.query(&self.gl, &self.capabilities) },
        }
    }

    /// While it owns the context, the device keeps its state set and queries nothing.
    pub unsafe fn set_owns_context(&mut self, owns_context: bool) {
        let (gl, capabilities) = (&self.gl, &self.capabilities);
        // SAFETY: the context is current.
        unsafe {
            if let Some(owned) = self.owned.take() {
                owned.host_state.leave(gl, capabilities);
            }
            if owns_context && !platform::is_context_lost(gl) {
                let (state, units) =
                    (FixedState::FOR_UPLOAD, TextureUnit::list(capabilities, true));
                self.owned = Some(OwnedContext {
                    properties: Properties::query(gl, capabilities),
                    framebuffers: Framebuffers::query(gl),
                    host_state: HostState::enter(
                        gl,
                        capabilities,
                        state,
                        units,
                        self.restores_state,
                    ),
                });
            }
        }
    }

    /// Applies `delta`, and returns the bytes uploaded to the pages.
    pub unsafe fn upload(&mut self, delta: AtlasDelta<'_>) -> Result<usize> {
        // SAFETY: the context is current.
        unsafe { self.with_own_state(FixedState::FOR_UPLOAD, false, |device| device.apply(delta)) }
    }

    /// Links user code and sets the uniforms of `effect`, for the errors alone.
    pub unsafe fn check_user_code(
        &mut self,
        materials: &[Arc<MaterialCode>],
        effect: Option<&EffectData>,
    ) -> Result<()> {
        let mut features = ShaderFeatures::empty();
        features.set(ShaderFeatures::MATERIALS | ShaderFeatures::IMAGES, !materials.is_empty());
        let key = ShaderKey { features, materials, effect };
        let bind = |Self { gl, capabilities, programs, .. }: &mut Self| {
            // SAFETY: the context is current.
            unsafe { programs.bind(gl, capabilities, key, Fallback::MoreMaterials) }.map(drop)
        };
        // SAFETY: the context is current.
        unsafe { self.with_own_state(FixedState::FOR_UPLOAD, false, bind) }
    }

    /// Runs `draw` with `target` as the framebuffer, after clearing that to the premultiplied
    /// `clear_color`, and then copies it to the pages. The device must be up to date with `atlas`.
    pub unsafe fn with_target<R>(
        &mut self,
        atlas: AtlasDelta<'_>,
        target: TargetInfo,
        clear_color: Option<[f32; 4]>,
        draw: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        // SAFETY: the context is current. Both closures run with the target bound and no scissor test.
        unsafe {
            let (framebuffers, properties) = match &mut self.owned {
                Some(owned) => {
                    let offscreen = owned.properties.to_offscreen(&self.capabilities);
                    (
                        owned.framebuffers.clone(),
                        Some(mem::replace(&mut owned.properties, offscreen)),
                    )
                }
                None => (Framebuffers::query(&self.gl), None),
            };
            let bind = |device: &mut Self| {
                device.targets.bind(&device.gl, &device.capabilities, target)?;
                if let Some(color) = &clear_color {
                    device.gl.clear_buffer_f32_slice(glow::COLOR, 0, color);
                }
                Ok(())
            };
            let copy = |device: &mut Self| {
                device.pages.bind(&device.gl);
                targets::copy_to_pages(&device.gl, atlas.list_pieces(target));
                Ok(())
            };
            let result = self.with_own_state(FixedState::FOR_UPLOAD, false, bind).and_then(|()| {
                let output = draw(self)?;
                self.with_own_state(FixedState::FOR_UPLOAD, false, copy).map(|()| output)
            });
            framebuffers.restore(&self.gl);
            if let Some((owned, properties)) = self.owned.as_mut().zip(properties) {
                owned.properties = properties;
            }
            result
        }
    }

    /// Applies `delta`, and draws `list` in one call. After an error nothing is drawn.
    pub unsafe fn execute(
        &mut self,
        list: &DrawList<'_>,
        delta: AtlasDelta<'_>,
    ) -> Result<DrawCounts> {
        self.check_limits(list)?;
        let uses_host_texture = list.features.contains(ShaderFeatures::HOST_TEXTURE);
        let needs_dual_source = list.features.contains(ShaderFeatures::DUAL_SOURCE);
        // SAFETY: the context is current, and `state` is what `draw` requires.
        unsafe {
            let is_split = needs_dual_source && !self.query(Property::HasDualSource);
            let state = FixedState::for_drawing(list.view.viewport, list.view.is_depth_tested)
                .with_point_size(list.features.contains(ShaderFeatures::POINTS))
                .with_scissor_test(list.view.is_scissored && self.query(Property::HasScissorTest))
                .with_blend_factors(match needs_dual_source && !is_split {
                    true => blend::DUAL_SOURCE,
                    false => blend::PREMULTIPLIED,
                });
            self.with_own_state(state, uses_host_texture, |device| {
                let page_bytes = device.apply(delta)?;
                let data_bytes = device.bind_draw_list(list, delta.limits().page_size, is_split)?;
                let draw_calls = device.draw(list, state, is_split);
                Ok(DrawCounts { draw_calls, page_bytes, data_bytes })
            })
        }
    }

    pub unsafe fn delete(&mut self) {
        // SAFETY: the context is current, and the caller uses nothing after this.
        unsafe {
            self.set_owns_context(false);
            let gl = &*self.gl;
            self.pages.delete(gl);
            self.retained.delete(gl);
            self.stream.delete(gl);
            self.indices.delete(gl);
            self.programs.delete(gl);
            self.targets.delete(gl);
            gl.delete_sampler(self.nearest_sampler);
        }
    }

    /// Runs `work` in `state`, and then restores the host's state.
    unsafe fn with_own_state<R>(
        &mut self,
        state: FixedState,
        uses_host_texture: bool,
        work: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        self.check_context()?;
        let units = TextureUnit::list(&self.capabilities, uses_host_texture);
        // SAFETY: the context is current.
        unsafe {
            if let Some(owned) = &mut self.owned {
                owned.host_state.update(&self.gl, &self.capabilities, state);
                return work(self);
            }
            let host_state =
                HostState::enter(&self.gl, &self.capabilities, state, units, self.restores_state);
            let result = work(self);
            host_state.leave(&self.gl, &self.capabilities);
            result
        }
    }

    /// Also binds the pages. It returns the bytes uploaded to them.
    unsafe fn apply(&mut self, delta: AtlasDelta<'_>) -> Result<usize> {
        // SAFETY: the context is current.
        let (byte_count, applied) =
            unsafe { self.pages.update(&self.gl, &self.capabilities, delta) }?;
        // SAFETY: the context is current, and the pages are bound.
        unsafe { self.targets.apply(&self.gl, applied) };
        self.retained.apply(delta);
        self.atlas_version = Some(delta.version());
        Ok(byte_count)
    }

    /// Uploads and binds all that a draw of `list` reads besides the pages, and returns the bytes
    /// uploaded. If `is_split`, the shader has one output.
    unsafe fn bind_draw_list(
        &mut self,
        list: &DrawList<'_>,
        page_size: [u32; 2],
        is_split: bool,
    ) -> Result<usize> {
        // SAFETY: the context is current. The uploads give the shader an instance for each quad.
        unsafe {
            let has_upper_left_origin = self.query(Property::HasUpperLeftOrigin);
            let (gl, capabilities, quad_count) = (&self.gl, &self.capabilities, list.quad_count());
            let page_sampler =
                (!list.features.needs_bilinear_sampler()).then_some(self.nearest_sampler);
            gl.bind_sampler(TextureUnit::PAGES.index, page_sampler);
            let retained_bytes = self.retained.update(gl, capabilities, list.static_batches)?;
            let (layout, stream_bytes) =
                self.stream.upload(gl, capabilities, list, &self.retained)?;
            let draws_points = list.features.contains(ShaderFeatures::POINTS);
            let index_bytes = self.indices.reserve_and_bind(
                gl,
                capabilities,
                if draws_points { 0 } else { quad_count },
            )?;

            let except =
                if is_split { ShaderFeatures::DUAL_SOURCE } else { ShaderFeatures::empty() };
            let key = ShaderKey {
                features: list.features - except,
                materials: list.materials,
                effect: list.effect,
            };
            let fallback = match self.uses_fallback_shaders {
                true => Fallback::MoreFeatures { except },
                false => Fallback::MoreMaterials,
            };
            let program = self.programs.bind(gl, capabilities, key, fallback)?;
            program.set_view(
                gl,
                ViewUniforms {
                    view: list.view,
                    is_sharp: list.features.contains(ShaderFeatures::SHARP_FILTER),
                    page_size,
                    has_upper_left_origin,
                },
            );
            program.set_stream_layout(gl, layout);
            if list.features.contains(ShaderFeatures::HOST_TEXTURE) {
                let texture = self.host_texture.as_ref().ok_or(Error::NoHostTexture)?;
                TextureUnit::HOST_TEXTURE.activate(gl);
                platform::bind_raw_texture(gl, &texture.texture);
                gl.bind_sampler(TextureUnit::HOST_TEXTURE.index, Some(self.nearest_sampler));
                program.set_host_texture(gl, texture);
            }
            Ok(retained_bytes + stream_bytes + index_bytes)
        }
    }

    /// Draws the bound `list` in `state`, and returns the number of calls: one, unless `is_split`.
    unsafe fn draw(&self, list: &DrawList<'_>, state: FixedState, is_split: bool) -> u32 {
        let (gl, capabilities) = (&self.gl, &self.capabilities);
        // SAFETY: the context is current, and the bound data has an instance for each quad.
        unsafe {
            if !is_split {
                match list.features.contains(ShaderFeatures::POINTS) {
                    true => gl.draw_arrays(glow::POINTS, 0, list.quad_count() as i32),
                    false => self.indices.draw_triangles(gl, 0..list.quad_count()),
                }
                return 1;
            }
            let (mut current, mut call_count) = (state, 0);
            for (quads, factors) in blend::split_into_runs(list) {
                let next = state.with_blend_factors(factors);
                next.apply(gl, capabilities, Some(&mem::replace(&mut current, next)));
                self.indices.draw_triangles(gl, quads);
                call_count += 1;
            }
            state.apply(gl, capabilities, Some(&current));
            call_count
        }
    }
}

impl std::fmt::Debug for Device {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.capabilities.fmt(f)
    }
}
