//! The host's own rendering. It sets its GL state once, so it depends on onedraw restoring that
//! state.

use std::sync::Arc;

use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Quat, Vec3};
use onedraw::glow::{self, HasContext};
use onedraw_hosts::{Result, SIZE};

/// Six faces of a cube from -1 to 1, each lit by the axis that it faces along.
const VERTEX: &str = "#version 330 core
uniform mat4 matrix;
flat out float light;
const vec2 CORNERS[6] = vec2[](
    vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
void main() {
    int axis = gl_VertexID / 12;
    float side = gl_VertexID % 12 < 6 ? 1.0 : -1.0;
    vec3 position = vec3(CORNERS[gl_VertexID % 6] * vec2(side, 1), side);
    gl_Position = matrix * vec4(axis == 0 ? position : axis == 1 ? position.yzx : position.zxy, 1);
    light = 1.0 - 0.2 * float(axis);
}";

const FRAGMENT: &str = "#version 330 core
uniform vec3 fill_color;
flat in float light;
out vec4 color;
void main() {
    color = vec4(fill_color * light, 1);
}";

pub struct World {
    /// The camera's orbit angle around the cube, in radians.
    pub yaw: f32,
    gl: Arc<glow::Context>,
    matrix: Option<glow::UniformLocation>,
    fill_color: Option<glow::UniformLocation>,
}

impl World {
    /// # Safety
    /// The context must be current, here and when drawing.
    pub unsafe fn new(gl: Arc<glow::Context>) -> Result<Self> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe {
            let program = gl.create_program()?;
            for (stage, source) in
                [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)]
            {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            gl.use_program(Some(program));
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.enable(glow::DEPTH_TEST);
            gl.enable(glow::CULL_FACE);
            gl.clear_color(0.6, 0.8, 1.0, 1.0);
            let [matrix, fill_color] =
                ["matrix", "fill_color"].map(|name| gl.get_uniform_location(program, name));
            Ok(Self { yaw: 0.4, gl, matrix, fill_color })
        }
    }

    pub fn view_projection(&self) -> Mat4 {
        let eye = Quat::from_rotation_y(self.yaw) * Vec3::new(0.0, 3.2, 8.0);
        opengl::perspective(0.7, SIZE[0] as f32 / SIZE[1] as f32, 0.1, 50.0)
            * view::look_at_mat4(eye, Vec3::Y, Vec3::Y)
    }

    pub unsafe fn draw(&self) {
        let ground = create_box_matrix([0.0, -0.1, 0.0], [4.0, 0.1, 3.0]);
        let cube = create_box_matrix([0.0, 1.0, 0.0], [1.0; 3]);
        // SAFETY: the caller guarantees that the context is current.
        unsafe {
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            self.draw_box(self.view_projection() * cube, [0.6, 0.2, 1.0]);
            self.draw_box(self.view_projection() * ground, [1.0, 1.0, 0.8]);
        }
    }

    /// A square over the HUD's corner, for the host to draw after onedraw has.
    pub unsafe fn draw_badge(&self) {
        let [width, height] = SIZE.map(|side| side as f32);
        let pixels = opengl::orthographic(0.0, width, -height, 0.0, 0.0, 100.0);
        let badge = create_box_matrix([160.0, -60.0, -2.0], [20.0, 20.0, 1.0]);
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.draw_box(pixels * badge, [1.0, 0.6, 0.0]) }
    }

    unsafe fn draw_box(&self, matrix: Mat4, fill_color: [f32; 3]) {
        // SAFETY: the context is current, with the program in use.
        unsafe {
            self.gl.uniform_matrix_4_f32_slice(self.matrix.as_ref(), false, matrix.as_ref());
            self.gl.uniform_3_f32_slice(self.fill_color.as_ref(), &fill_color);
            self.gl.draw_arrays(glow::TRIANGLES, 0, 36);
        }
    }
}

fn create_box_matrix(center: [f32; 3], half_size: [f32; 3]) -> Mat4 {
    Mat4::from_translation(center.into()) * Mat4::from_scale(half_size.into())
}
