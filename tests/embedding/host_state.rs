//! GL state that a host may leave set, most of which would corrupt an upload or a draw.

use onedraw::engine::Api;
use onedraw::glow::{self, HasContext};

use crate::scene::{has_extension, is_version_at_least, load_function};
use crate::support::RenderFixture;

// GL enums that glow does not define.
const ALPHA_TEST: u32 = 0x0bc0;
const POLYGON_STIPPLE: u32 = 0x0b42;
const MULTIPLY: u32 = 0x9294;

pub type HostStateCase = (&'static str, fn(&RenderFixture, &glow::Context));

macro_rules! cases {
    ($fixture:ident, $gl:ident; $($name:literal => $body:expr,)*) => {
        [$(($name, (|$fixture: &RenderFixture, $gl: &glow::Context| {
            let _ = ($fixture, $gl);
            // SAFETY: the context is current, and each call passes what GL expects.
            #[allow(unused_unsafe, reason = "one case is a safe call")]
            unsafe { $body };
        }) as fn(&RenderFixture, &glow::Context))),*]
    };
}

/// Returns the cases that the fixture's context supports.
pub fn list_supported_cases(fixture: &RenderFixture) -> Vec<HostStateCase> {
    let mut all = Vec::from(COMMON_CASES);
    let mut add = |is_supported: bool, cases: &[HostStateCase]| {
        all.extend(cases.iter().filter(|_| is_supported))
    };
    add(fixture.api == Api::Gl, &DESKTOP_CASES);
    add(is_compatibility_profile(fixture), &COMPATIBILITY_CASES);
    add(
        is_version_at_least(fixture, (3, 2), (3, 1)),
        &cases! { fixture, gl;
            "sample mask" => {
                gl.enable(glow::SAMPLE_MASK);
                load_function::<extern "system" fn(u32, u32)>(fixture, c"glSampleMaski")(0, 1);
            },
        },
    );
    add(
        fixture.api == Api::Gl || has_extension(fixture, "GL_EXT_clip_cull_distance"),
        &cases! { fixture, gl;
            "clip distances" => (0..8).for_each(|plane| gl.enable(glow::CLIP_DISTANCE0 + plane)),
        },
    );
    add(
        has_extension(fixture, "GL_ARB_clip_control")
            || has_extension(fixture, "GL_EXT_clip_control"),
        &cases! { fixture, gl;
            "clip control" => set_upper_left_clip_origin(fixture),
        },
    );
    add(
        is_version_at_least(fixture, (4, 0), (3, 2)),
        &cases! { fixture, gl;
            "blending of another draw buffer" => {
                gl.enable_draw_buffer(glow::BLEND, 1);
                gl.blend_func_draw_buffer(1, glow::DST_COLOR, glow::SRC_COLOR);
                gl.blend_equation_draw_buffer(1, glow::MAX);
                gl.color_mask_draw_buffer(1, false, false, true, false);
            },
        },
    );
    add(
        has_extension(fixture, "GL_KHR_blend_equation_advanced"),
        &cases! { fixture, gl;
            "advanced blend equation" => gl.blend_equation(MULTIPLY),
        },
    );
    add(
        has_extension(fixture, "GL_ARB_viewport_array"),
        &cases! { fixture, gl;
            "several viewports" => {
                let set: extern "system" fn(u32, f32, f32, f32, f32) =
                    load_function(fixture, c"glViewportIndexedf");
                set(0, 0.5, 1.25, 9.5, 7.0);
                set(1, 3.0, 4.0, 5.0, 6.0);
                gl.enable_draw_buffer(glow::SCISSOR_TEST, 0);
                gl.disable_draw_buffer(glow::SCISSOR_TEST, 1);
            },
        },
    );
    all
}

pub fn is_compatibility_profile(fixture: &RenderFixture) -> bool {
    has_extension(fixture, "GL_ARB_compatibility")
}

pub fn set_upper_left_clip_origin(fixture: &RenderFixture) {
    // SAFETY: this is the function's type, and `load_function` makes the context current.
    let control: extern "system" fn(u32, u32) = unsafe { load_function(fixture, c"glClipControl") };
    control(glow::UPPER_LEFT, glow::ZERO_TO_ONE);
}

const COMMON_CASES: [HostStateCase; 22] = cases! { fixture, gl;
    "sampler objects" => for unit in 0..4 {
        // The default filter requires mipmaps, so any texture without them samples as black.
        gl.bind_sampler(unit, gl.create_sampler().ok());
    },
    "textures" => for unit in 0..4 {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
        gl.bind_texture(glow::TEXTURE_2D_ARRAY, gl.create_texture().ok());
    },
    "program" => gl.use_program(Some(create_program(fixture))),
    "vertex array and buffers" => {
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, gl.create_buffer().ok());
        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        gl.bind_buffer_base(glow::UNIFORM_BUFFER, 0, gl.create_buffer().ok());
        gl.enable_vertex_attrib_array(0);
    },
    "unpack buffer" => gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, gl.create_buffer().ok()),
    "row length" => gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 3),
    "image height and skipped images" => {
        gl.pixel_store_i32(glow::UNPACK_IMAGE_HEIGHT, 1);
        gl.pixel_store_i32(glow::UNPACK_SKIP_IMAGES, 1);
    },
    "skipped pixels" => gl.pixel_store_i32(glow::UNPACK_SKIP_PIXELS, 1),
    "skipped rows" => gl.pixel_store_i32(glow::UNPACK_SKIP_ROWS, 1),
    "alignment" => gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8),
    "depth test" => {
        gl.enable(glow::DEPTH_TEST);
        gl.depth_func(glow::NEVER);
    },
    "stencil test" => {
        gl.enable(glow::STENCIL_TEST);
        gl.stencil_func(glow::NEVER, 0, 0);
    },
    "culling" => {
        gl.enable(glow::CULL_FACE);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.front_face(glow::CW);
    },
    "scissor test" => {
        gl.enable(glow::SCISSOR_TEST);
        gl.scissor(1, 1, 2, 2);
    },
    "viewport" => gl.viewport(3, 4, 5, 6),
    "colour mask" => gl.color_mask(false, true, false, false),
    "blend factors" => {
        gl.enable(glow::BLEND);
        gl.blend_func_separate(glow::DST_COLOR, glow::ONE, glow::ZERO, glow::SRC_ALPHA);
    },
    "blend equations" => gl.blend_equation_separate(glow::MIN, glow::FUNC_SUBTRACT),
    "rasteriser discard" => gl.enable(glow::RASTERIZER_DISCARD),
    "alpha to coverage" => gl.enable(glow::SAMPLE_ALPHA_TO_COVERAGE),
    "sample coverage" => {
        gl.enable(glow::SAMPLE_COVERAGE);
        gl.sample_coverage(0.25, false);
    },
    "polygon offset" => {
        gl.enable(glow::POLYGON_OFFSET_FILL);
        gl.polygon_offset(1e6, 1e9);
    },
};

const DESKTOP_CASES: [HostStateCase; 8] = cases! { fixture, gl;
    "polygon mode" => gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE),
    "polygon smoothing" => gl.enable(glow::POLYGON_SMOOTH),
    "sRGB encoding" => gl.enable(glow::FRAMEBUFFER_SRGB),
    "alpha to one" => gl.enable(glow::SAMPLE_ALPHA_TO_ONE),
    "depth clamp" => gl.enable(glow::DEPTH_CLAMP),
    "swapped bytes" => gl.pixel_store_i32(glow::UNPACK_SWAP_BYTES, 1),
    // The restart index starts as 0, which is the first quad's first corner.
    "primitive restart" => gl.enable(glow::PRIMITIVE_RESTART),
    "logic operation" => {
        gl.enable(glow::COLOR_LOGIC_OP);
        load_function::<extern "system" fn(u32)>(fixture, c"glLogicOp")(glow::XOR);
    },
};

const COMPATIBILITY_CASES: [HostStateCase; 3] = cases! { fixture, gl;
    "alpha test" => {
        gl.enable(ALPHA_TEST);
        load_function::<extern "system" fn(u32, f32)>(fixture, c"glAlphaFunc")(glow::GREATER, 0.5);
    },
    "stipple" => {
        gl.enable(POLYGON_STIPPLE);
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        // Long enough for the rows that other cases skip.
        load_function::<extern "system" fn(&[u8; 1024])>(fixture, c"glPolygonStipple")(&[0x55; 1024]);
    },
    "points for back faces" => gl.polygon_mode(glow::BACK, glow::POINT),
};

pub fn create_program(fixture: &RenderFixture) -> glow::Program {
    let gl = fixture.gl();
    let version = if fixture.api == Api::Gl { "330" } else { "300 es" };
    // SAFETY: `gl` made the context current.
    unsafe {
        let program = gl.create_program().unwrap();
        for stage in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER] {
            let shader = gl.create_shader(stage).unwrap();
            gl.shader_source(shader, &format!("#version {version}\nvoid main() {{}}"));
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        program
    }
}
