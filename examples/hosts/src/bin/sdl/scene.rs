//! The host's own rendering. It sets its GL state once, so it depends on onedraw restoring that
//! state.

use std::ffi::CStr;
use std::ptr::null;

const VERTEX: &CStr = c"#version 330 core
uniform vec4 rect;
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((rect.xy + uv * rect.zw) / vec2(240, -160) + vec2(-1, 1), 0, 1);
}";

/// The alpha of `fill_color` is its blend factor over the texture.
const FRAGMENT: &CStr = c"#version 330 core
uniform sampler2D image;
uniform vec4 fill_color;
in vec2 uv;
out vec4 color;
void main() {
    color = vec4(mix(texture(image, uv).rgb, fill_color.rgb, fill_color.a), 1);
}";

const TEXELS: [[u8; 3]; 4] = [[40, 70, 140], [60, 140, 160], [110, 70, 150], [200, 190, 150]];

pub struct Scene {
    pub texture: u32,
    rect: i32,
    fill_color: i32,
}

impl Scene {
    /// # Safety
    /// A context must be current and its functions loaded, here and when drawing.
    pub unsafe fn new() -> Self {
        let (mut vertex_array, mut texture) = (0, 0);
        // SAFETY: the caller guarantees that the context is current, and each pointer is valid.
        unsafe {
            let program = gl::CreateProgram();
            for (stage, source) in [(gl::VERTEX_SHADER, VERTEX), (gl::FRAGMENT_SHADER, FRAGMENT)] {
                let shader = gl::CreateShader(stage);
                gl::ShaderSource(shader, 1, &source.as_ptr(), null());
                gl::CompileShader(shader);
                gl::AttachShader(program, shader);
            }
            gl::LinkProgram(program);
            gl::UseProgram(program);
            gl::GenVertexArrays(1, &mut vertex_array);
            gl::BindVertexArray(vertex_array);

            let locate = |name: &CStr| gl::GetUniformLocation(program, name.as_ptr());
            gl::Uniform1i(locate(c"image"), 1);
            gl::ActiveTexture(gl::TEXTURE1);
            gl::GenTextures(1, &mut texture);
            gl::BindTexture(gl::TEXTURE_2D, texture);
            gl::PixelStorei(gl::UNPACK_ALIGNMENT, 1);
            let (storage, texels) = (gl::RGB8 as i32, TEXELS.as_ptr().cast());
            gl::TexImage2D(gl::TEXTURE_2D, 0, storage, 2, 2, 0, gl::RGB, gl::UNSIGNED_BYTE, texels);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR as i32);
            Self { texture, rect: locate(c"rect"), fill_color: locate(c"fill_color") }
        }
    }

    pub unsafe fn draw_backdrop(&self) {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.draw_quad([0.0, 0.0, 480.0, 320.0], [0.0; 4]) }
    }

    /// A square over the HUD's corner, for the host to draw after onedraw has.
    pub unsafe fn draw_badge(&self) {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.draw_quad([140.0, 40.0, 40.0, 40.0], [1.0, 0.6, 0.0, 1.0]) }
    }

    unsafe fn draw_quad(&self, rect: [f32; 4], fill_color: [f32; 4]) {
        // SAFETY: the context is current, and each array is one `vec4`.
        unsafe {
            gl::Uniform4fv(self.rect, 1, rect.as_ptr());
            gl::Uniform4fv(self.fill_color, 1, fill_color.as_ptr());
            gl::DrawArrays(gl::TRIANGLE_STRIP, 0, 4);
        }
    }
}
