//! The fixed-function state that a draw or an upload depends on, as a value.

use glow::HasContext;

use super::blend::{self, BlendFactors};
use super::capabilities::Capabilities;

/// From the compatibility profile, which glow leaves out.
const ALPHA_TEST: u32 = 0x0bc0;
const POLYGON_STIPPLE: u32 = 0x0b42;

/// The bits of the toggles that are visited first. All others are disabled during a draw.
const BLEND_BIT: u32 = 1;
const DEPTH_TEST_BIT: u32 = 2;
const SCISSOR_TEST_BIT: u32 = 4;
const POINT_SIZE_BIT: u32 = 8;

/// Visits each `glEnable` capability ("toggle") that this context has, with its bit.
#[inline]
fn visit_toggles(capabilities: &Capabilities, mut visit: impl FnMut(u32, u32)) {
    let mut bit = 1;
    let mut group = |exists: bool, toggles: &[u32]| {
        for &toggle in toggles {
            if exists {
                visit(toggle, bit);
            }
            bit <<= 1;
        }
    };
    let everywhere = [
        glow::STENCIL_TEST,
        glow::CULL_FACE,
        glow::RASTERIZER_DISCARD,
        glow::DITHER,
        glow::POLYGON_OFFSET_FILL,
        glow::SAMPLE_ALPHA_TO_COVERAGE,
        glow::SAMPLE_COVERAGE,
    ];
    let on_desktop = [
        glow::FRAMEBUFFER_SRGB,
        glow::COLOR_LOGIC_OP,
        glow::PRIMITIVE_RESTART,
        glow::POLYGON_SMOOTH,
        glow::SAMPLE_ALPHA_TO_ONE,
        glow::DEPTH_CLAMP,
    ];
    let planes: [u32; 8] = std::array::from_fn(|plane| glow::CLIP_DISTANCE0 + plane as u32);
    group(true, &[glow::BLEND, glow::DEPTH_TEST, glow::SCISSOR_TEST]);
    group(capabilities.is_desktop, &[glow::PROGRAM_POINT_SIZE]);
    group(true, &everywhere);
    group(capabilities.is_desktop, &on_desktop);
    group(capabilities.has_sample_mask, &[glow::SAMPLE_MASK]);
    group(capabilities.has_clip_distances, &planes);
    group(capabilities.is_compatibility_profile, &[ALPHA_TEST, POLYGON_STIPPLE]);
}

/// The last is in desktop GL only.
const UNPACK_PARAMETERS: [u32; 7] = [
    glow::UNPACK_ALIGNMENT,
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_IMAGE_HEIGHT,
    glow::UNPACK_SKIP_PIXELS,
    glow::UNPACK_SKIP_ROWS,
    glow::UNPACK_SKIP_IMAGES,
    glow::UNPACK_SWAP_BYTES,
];
/// The value of each that uploads need.
const DEFAULT_UNPACKING: [i32; UNPACK_PARAMETERS.len()] = [4, 0, 0, 0, 0, 0, 0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FixedState {
    /// A bit for each toggle of [`visit_toggles`].
    enabled_toggles: u32,
    blend_factors: BlendFactors,
    blend_equations: [u32; 2],
    color_mask: [bool; 4],
    writes_depth: bool,
    /// For front faces and for back faces.
    polygon_modes: [i32; 2],
    viewport: [f32; 4],
    unpacking: [i32; UNPACK_PARAMETERS.len()],
}

fn unpack_parameters(capabilities: &Capabilities) -> impl Iterator<Item = (usize, u32)> {
    let count = UNPACK_PARAMETERS.len() - usize::from(!capabilities.is_desktop);
    UNPACK_PARAMETERS.into_iter().take(count).enumerate()
}

impl FixedState {
    /// For calls that draw nothing, where only the unpack parameters matter.
    pub const FOR_UPLOAD: Self = Self::for_drawing([0, 0, 1, 1], false);

    /// Premultiplied-alpha blending, with every other fixed-function stage disabled.
    pub const fn for_drawing([x, y, width, height]: [i32; 4], depth_tested: bool) -> Self {
        Self {
            enabled_toggles: BLEND_BIT | if depth_tested { DEPTH_TEST_BIT } else { 0 },
            blend_factors: blend::PREMULTIPLIED,
            blend_equations: [glow::FUNC_ADD; 2],
            color_mask: [true; 4],
            writes_depth: false,
            polygon_modes: [glow::FILL as i32; 2],
            viewport: [x as f32, y as f32, width as f32, height as f32],
            unpacking: DEFAULT_UNPACKING,
        }
    }

    /// Lets the vertex shader set the size of points, if `is_enabled`. ES always does.
    pub const fn with_point_size(self, is_enabled: bool) -> Self {
        self.with_toggle(POINT_SIZE_BIT, is_enabled)
    }

    pub const fn with_scissor_test(self, is_enabled: bool) -> Self {
        self.with_toggle(SCISSOR_TEST_BIT, is_enabled)
    }

    pub const fn with_blend_factors(self, blend_factors: BlendFactors) -> Self {
        Self { blend_factors, ..self }
    }

    const fn with_toggle(self, bit: u32, is_enabled: bool) -> Self {
        Self { enabled_toggles: self.enabled_toggles | if is_enabled { bit } else { 0 }, ..self }
    }

    pub unsafe fn query(gl: &glow::Context, capabilities: &Capabilities) -> Self {
        let mut state = Self { enabled_toggles: 0, ..Self::FOR_UPLOAD };
        // SAFETY: the context is current, and each buffer has space for every value of its parameter.
        unsafe {
            let query_enum = |parameter| gl.get_parameter_i32(parameter) as u32;
            visit_toggles(capabilities, |toggle, bit| {
                state.enabled_toggles |= if gl.is_enabled(toggle) { bit } else { 0 };
            });
            state.blend_factors = [
                glow::BLEND_SRC_RGB,
                glow::BLEND_DST_RGB,
                glow::BLEND_SRC_ALPHA,
                glow::BLEND_DST_ALPHA,
            ]
            .map(query_enum);
            state.blend_equations =
                [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA].map(query_enum);
            state.color_mask = gl.get_parameter_bool_array(glow::COLOR_WRITEMASK);
            state.writes_depth = gl.get_parameter_bool(glow::DEPTH_WRITEMASK);
            if capabilities.has_viewport_array {
                gl.get_parameter_f32_slice(glow::VIEWPORT, &mut state.viewport);
            } else {
                let mut viewport = [0; 4];
                gl.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
                state.viewport = viewport.map(|value| value as f32);
            }
            if capabilities.is_desktop {
                // Some core profiles give one value for both faces.
                let mut modes = [0; 2];
                gl.get_parameter_i32_slice(glow::POLYGON_MODE, &mut modes);
                state.polygon_modes = if modes[1] == 0 { [modes[0]; 2] } else { modes };
            }
            for (index, parameter) in unpack_parameters(capabilities) {
                state.unpacking[index] = gl.get_parameter_i32(parameter);
            }
        }
        state
    }

    /// Sets what differs from `current`, or everything if that is not known.
    ///
    /// Where it can, it leaves the settings of draw buffers and viewports after the first alone.
    pub unsafe fn apply(
        &self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        current: Option<&Self>,
    ) {
        macro_rules! differs {
            ($($field:tt)+) => { current.is_none_or(|current| current.$($field)+ != self.$($field)+) };
        }
        let changed =
            current.map_or(u32::MAX, |current| current.enabled_toggles ^ self.enabled_toggles);
        // SAFETY: the context is current, and each call is made only in versions that have it.
        unsafe {
            visit_toggles(capabilities, |toggle, bit| {
                if changed & bit != 0 {
                    set_toggle(gl, capabilities, toggle, self.enabled_toggles & bit != 0);
                }
            });
            if differs!(blend_factors) {
                let [a, b, c, d] = self.blend_factors;
                if capabilities.has_indexed_blend {
                    gl.blend_func_separate_draw_buffer(0, a, b, c, d);
                } else {
                    gl.blend_func_separate(a, b, c, d);
                }
            }
            if differs!(blend_equations) {
                // The separate calls reject the advanced equations, such as GL_MULTIPLY.
                let [color, alpha] = self.blend_equations;
                match (color == alpha, capabilities.has_indexed_blend) {
                    (true, true) => gl.blend_equation_draw_buffer(0, color),
                    (true, false) => gl.blend_equation(color),
                    (false, true) => gl.blend_equation_separate_draw_buffer(0, color, alpha),
                    (false, false) => gl.blend_equation_separate(color, alpha),
                }
            }
            if differs!(color_mask) {
                let [red, green, blue, alpha] = self.color_mask;
                if capabilities.has_indexed_enable {
                    gl.color_mask_draw_buffer(0, red, green, blue, alpha);
                } else {
                    gl.color_mask(red, green, blue, alpha);
                }
            }
            if differs!(writes_depth) {
                gl.depth_mask(self.writes_depth);
            }
            if capabilities.is_desktop && differs!(polygon_modes) {
                let [front, back] = self.polygon_modes.map(i32::cast_unsigned);
                gl.polygon_mode(glow::FRONT_AND_BACK, front);
                if back != front {
                    gl.polygon_mode(glow::BACK, back);
                }
            }
            if differs!(viewport) {
                if capabilities.has_viewport_array {
                    // Mesa clamps the caller's array in place, so it must not become a constant.
                    let writable = std::hint::black_box([self.viewport]);
                    gl.viewport_f32_slice(0, 1, &writable);
                } else {
                    let [x, y, width, height] = self.viewport.map(|value| value as i32);
                    gl.viewport(x, y, width, height);
                }
            }
            for (index, parameter) in unpack_parameters(capabilities) {
                if differs!(unpacking[index]) {
                    gl.pixel_store_i32(parameter, self.unpacking[index]);
                }
            }
        }
    }
}

unsafe fn set_toggle(
    gl: &glow::Context,
    capabilities: &Capabilities,
    toggle: u32,
    is_enabled: bool,
) {
    let is_indexed = match toggle {
        glow::BLEND => capabilities.has_indexed_enable,
        glow::SCISSOR_TEST => capabilities.has_viewport_array,
        _ => false,
    };
    // SAFETY: the context is current, and has this toggle.
    unsafe {
        match (is_enabled, is_indexed) {
            (true, true) => gl.enable_draw_buffer(toggle, 0),
            (false, true) => gl.disable_draw_buffer(toggle, 0),
            (true, false) => gl.enable(toggle),
            (false, false) => gl.disable(toggle),
        }
    }
}
