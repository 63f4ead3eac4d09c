//! One linked shader variant, and its uniforms.

use glow::{HasContext, UniformLocation};

use super::capabilities::Capabilities;
use super::shader_source::{ShaderKey, build_sources, restore_material_names};
use super::stream::StreamLayout;
use super::{HostTexture, TextureUnit};
use crate::encoding::{EffectData, UniformValue, ViewParams, get_glsl_type};
use crate::{Error, Result};

/// `None` for a uniform that this variant does not have. GL ignores writes to it.
type Location = Option<UniformLocation>;

struct Locations {
    stream_layout: Location,
    projection: Location,
    snaps_to_subpixels: Location,
    inverse_page_size: Location,
    window_y_sign: Location,
    viewport: Location,
    is_sharp: Location,
    host_has_straight_alpha: Location,
    host_is_bottom_row_first: Location,
    host_is_srgb: Location,
}

/// The inputs of the uniforms that rarely change.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ViewUniforms {
    pub view: ViewParams,
    /// A fallback variant may have the sharp filter although the frame does not.
    pub is_sharp: bool,
    pub page_size: [u32; 2],
    /// Whether the host has set `glClipControl` to an upper-left origin.
    pub has_upper_left_origin: bool,
}

/// One of an effect's uniforms that the linker kept.
struct ActiveUniform {
    name: String,
    gl_type: u32,
    array_length: usize,
    location: Location,
}

pub(super) struct Program {
    program: glow::Program,
    locations: Locations,
    effect_uniforms: Vec<ActiveUniform>,
    /// The values last set, so that a steady frame sets none.
    view_uniforms: Option<ViewUniforms>,
    stream_layout: Option<StreamLayout>,
}

impl Program {
    pub unsafe fn new(
        gl: &glow::Context,
        capabilities: &Capabilities,
        key: ShaderKey<'_>,
    ) -> Result<Self> {
        // SAFETY: the context is current, and the program is linked and in use before it is set up.
        unsafe {
            let program =
                link(gl, &build_sources(capabilities, key)).map_err(|error| match error {
                    Error::Shader { log } => {
                        Error::Shader { log: restore_material_names(log, key) }
                    }
                    other => other,
                })?;
            let locate = |name: &str| gl.get_uniform_location(program, name);
            let effect_uniforms: Vec<_> = (0..gl.get_active_uniforms(program))
                .filter_map(|index| gl.get_active_uniform(program, index))
                .filter(|uniform| !uniform.name.starts_with("od_"))
                .map(|uniform| ActiveUniform {
                    name: uniform.name.trim_end_matches("[0]").to_owned(),
                    gl_type: uniform.utype,
                    array_length: uniform.size as usize,
                    location: locate(&uniform.name),
                })
                .collect();
            // It would read the pages' unit as another sampler type, which makes the draw fail.
            if let Some(sampler) =
                effect_uniforms.iter().find(|uniform| is_sampler(uniform.gl_type))
            {
                gl.delete_program(program);
                let log = format!("an effect cannot have a sampler: {}", sampler.name);
                return Err(Error::Shader { log });
            }
            gl.use_program(Some(program));
            for (name, unit) in [
                ("od_pages", TextureUnit::PAGES),
                ("od_retained_data", TextureUnit::RETAINED),
                ("od_stream_data", TextureUnit::STREAM),
                ("od_host_texture", TextureUnit::HOST_TEXTURE),
            ] {
                gl.uniform_1_i32(locate(name).as_ref(), unit.index as i32);
            }
            let locations = Locations {
                stream_layout: locate("od_stream_layout"),
                projection: locate("od_projection"),
                snaps_to_subpixels: locate("od_snaps_to_subpixels"),
                inverse_page_size: locate("od_inverse_page_size"),
                is_sharp: locate("od_is_sharp"),
                viewport: locate("od_viewport"),
                window_y_sign: locate("od_window_y_sign"),
                host_has_straight_alpha: locate("od_host_has_straight_alpha"),
                host_is_bottom_row_first: locate("od_host_is_bottom_row_first"),
                host_is_srgb: locate("od_host_is_srgb"),
            };
            Ok(Self {
                program,
                locations,
                effect_uniforms,
                view_uniforms: None,
                stream_layout: None,
            })
        }
    }

    /// Makes this program current, and sets the uniforms of `effect`.
    pub unsafe fn bind(&self, gl: &glow::Context, effect: Option<&EffectData>) -> Result<()> {
        // SAFETY: the context is current, and owns the program.
        unsafe {
            gl.use_program(Some(self.program));
            let Some(effect) = effect else { return Ok(()) };
            effect.uniforms.iter().try_for_each(|value| self.set_effect_uniform(gl, effect, value))
        }
    }

    /// This program must be current, as for the other setters.
    pub unsafe fn set_view(&mut self, gl: &glow::Context, uniforms: ViewUniforms) {
        if self.view_uniforms.replace(uniforms) == Some(uniforms) {
            return;
        }
        let (locations, ViewUniforms { view, page_size, .. }) = (&self.locations, uniforms);
        let [page_width, page_height] = page_size.map(|side| side as f32);
        let y_sign = if view.is_top_row_first { 1.0 } else { -1.0 };
        // SAFETY: the context is current, and the locations are those of the program in use.
        unsafe {
            gl.uniform_matrix_4_f32_slice(
                locations.projection.as_ref(),
                false,
                &uniforms.to_projection(),
            );
            gl.uniform_1_i32(
                locations.snaps_to_subpixels.as_ref(),
                view.projection.is_none().into(),
            );
            gl.uniform_2_f32(
                locations.inverse_page_size.as_ref(),
                page_width.recip(),
                page_height.recip(),
            );
            gl.uniform_4_f32_slice(
                locations.viewport.as_ref(),
                &view.viewport.map(|value| value as f32),
            );
            gl.uniform_1_i32(locations.is_sharp.as_ref(), uniforms.is_sharp.into());
            gl.uniform_1_f32(locations.window_y_sign.as_ref(), y_sign);
        }
    }

    pub unsafe fn set_stream_layout(&mut self, gl: &glow::Context, layout: StreamLayout) {
        if self.stream_layout.replace(layout) != Some(layout) {
            let StreamLayout { aux_offset, instance_offset, range_offset, range_count } = layout;
            let values =
                [aux_offset, instance_offset, range_offset, range_count].map(|value| value as i32);
            // SAFETY: the context is current, and the location is that of the program in use.
            unsafe { gl.uniform_4_i32_slice(self.locations.stream_layout.as_ref(), &values) };
        }
    }

    pub unsafe fn set_host_texture(&self, gl: &glow::Context, texture: &HostTexture) {
        for (location, value) in [
            (&self.locations.host_has_straight_alpha, texture.has_straight_alpha),
            (&self.locations.host_is_bottom_row_first, texture.is_bottom_row_first),
            (&self.locations.host_is_srgb, texture.is_srgb),
        ] {
            // SAFETY: the context is current, and the location is that of the program in use.
            unsafe { gl.uniform_1_i32(location.as_ref(), value.into()) };
        }
    }

    pub unsafe fn delete(self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns the program.
        unsafe { gl.delete_program(self.program) }
    }

    unsafe fn set_effect_uniform(
        &self,
        gl: &glow::Context,
        effect: &EffectData,
        value: &UniformValue,
    ) -> Result<()> {
        let UniformValue { name, component_count, floats } = value;
        let glsl_type = get_glsl_type(*component_count);
        let gl_type = match component_count {
            1 => glow::FLOAT,
            2 => glow::FLOAT_VEC2,
            3 => glow::FLOAT_VEC3,
            4 => glow::FLOAT_VEC4,
            16 => glow::FLOAT_MAT4,
            _ => glow::NONE,
        };
        let uniform = match self.effect_uniforms.iter().find(|uniform| uniform.name == *name) {
            Some(uniform) if uniform.gl_type == gl_type => uniform,
            // The compiler removes a uniform that does not affect the output.
            None if effect.contains_identifier(name) => return Ok(()),
            _ => return Err(Error::Uniform { name: name.clone(), glsl_type }),
        };
        let location = uniform.location.as_ref();
        let floats = &floats[..floats.len().min(uniform.array_length * component_count)];
        // SAFETY: the context is current, this program is in use, and the type was checked.
        unsafe {
            match component_count {
                _ if floats.is_empty() => {}
                1 => gl.uniform_1_f32_slice(location, floats),
                2 => gl.uniform_2_f32_slice(location, floats),
                3 => gl.uniform_3_f32_slice(location, floats),
                4 => gl.uniform_4_f32_slice(location, floats),
                _ => gl.uniform_matrix_4_f32_slice(location, false, floats),
            }
        }
        Ok(())
    }
}

impl ViewUniforms {
    /// The column-major matrix from the canvas to clip space.
    fn to_projection(self) -> [f32; 16] {
        let [_, _, width, height] = self.view.viewport.map(|value| value as f32);
        #[rustfmt::skip]
        let mut matrix = self.view.projection.unwrap_or([
            2.0 / width, 0.0, 0.0, 0.0,
            0.0, -2.0 / height, 0.0, 0.0,
            0.0, 0.0, 0.0, 0.0,
            -1.0, 1.0, 0.0, 1.0,
        ]);
        // A host's own matrix already accounts for its clip control.
        if self.view.is_top_row_first
            != (self.has_upper_left_origin && self.view.projection.is_none())
        {
            matrix.iter_mut().skip(1).step_by(4).for_each(|y| *y = -*y);
        }
        matrix
    }
}

/// The ranges are GL's enum values for the float samplers, the array, multisample and integer ones.
fn is_sampler(gl_type: u32) -> bool {
    matches!(
        gl_type,
        glow::SAMPLER_1D..=glow::SAMPLER_2D_RECT_SHADOW
            | glow::SAMPLER_1D_ARRAY..=glow::SAMPLER_CUBE_SHADOW
            | glow::SAMPLER_2D_MULTISAMPLE..=glow::UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY
            | glow::INT_SAMPLER_1D..=glow::UNSIGNED_INT_SAMPLER_BUFFER
    )
}

unsafe fn link(gl: &glow::Context, sources: &[(u32, String)]) -> Result<glow::Program> {
    let to_error = |log: String| Err(Error::Shader { log: log.trim_end().to_owned() });
    // SAFETY: the context is current, and no object is used after it is freed.
    unsafe {
        let program = gl.create_program().map_err(Error::GlObject)?;
        let build = || {
            for (stage, source) in sources {
                let shader = gl.create_shader(*stage).map_err(Error::GlObject)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                let log =
                    (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                // Once attached, it lives as long as the program does.
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
                log.map_or(Ok(()), to_error)?;
            }
            gl.link_program(program);
            if gl.get_program_link_status(program) {
                Ok(())
            } else {
                to_error(gl.get_program_info_log(program))
            }
        };
        build().map(|()| program).inspect_err(|_| gl.delete_program(program))
    }
}
