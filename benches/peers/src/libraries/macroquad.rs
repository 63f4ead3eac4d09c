//! macroquad. Additive blending takes a material, as in its own examples.

use anyhow::Result;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::fan::FanTables;
use super::peer::{Peer, Quad};
use super::textures::Textures;
use crate::worker::Harness;
use onedraw::benchmark::{Figure, SCENE_SIZE};

/// Raised from 833 to the limit of 16-bit indices.
const BATCH_QUADS: usize = 16_000;
/// Each draw call gets buffers of the full capacity, so scenes with thousands keep the default.
const DEFAULT_BATCH_QUADS: usize = 833;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying vec2 uv;
varying vec4 tint;
uniform mat4 Projection;
void main() {
    uv = texcoord;
    tint = color0 / 255.0;
    gl_Position = Projection * vec4(position, 1.0);
}";
const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
varying vec2 uv;
varying vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv) * tint; }";

pub fn run(textures: Textures, mut harness: Harness) -> Result<()> {
    let scene = &harness.scene;
    let has_few_calls = scene.actor_image_count <= 1 && scene.hud.is_none();
    let quads = if has_few_calls { BATCH_QUADS } else { DEFAULT_BATCH_QUADS };
    let [window_width, window_height] = SCENE_SIZE.map(u32::cast_signed);
    let config = macroquad::conf::Conf {
        miniquad_conf: Conf { window_width, window_height, sample_count: 0, ..Conf::default() },
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity: quads * 4 + 4,
        draw_call_index_capacity: quads * 6 + 6,
        ..Default::default()
    };
    macroquad::Window::from_config(config, async move {
        let mut peer = Macroquad::new(&textures);
        let draw = |scene: &_| {
            clear_background(BLACK);
            textures.draw_scene(scene, &mut peer);
            // SAFETY: no other borrow of macroquad's context is held.
            unsafe { get_internal_gl() }.flush();
            Ok(())
        };
        // SAFETY: macroquad's context is current while it polls this future.
        unsafe { harness.run(draw) }.expect("the worker failed");
    });
    Ok(())
}

struct Macroquad {
    textures: Vec<Texture2D>,
    additive: Material,
    is_additive: bool,
    fan_tables: FanTables,
    /// Reused for each rounded rectangle, for which macroquad has no call.
    fan: Mesh,
}

impl Macroquad {
    fn new(textures: &Textures) -> Self {
        let blend = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::One,
        );
        let pipeline_params = PipelineParams { color_blend: Some(blend), ..Default::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let additive =
            load_material(shader, MaterialParams { pipeline_params, ..Default::default() });
        let textures = textures.images.iter();
        Self {
            textures: textures
                .map(|image| {
                    Texture2D::from_rgba8(image.size[0] as u16, image.size[1] as u16, &image.rgba)
                })
                .collect(),
            additive: additive.expect("the material does not compile"),
            is_additive: false,
            fan_tables: FanTables::new(),
            fan: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
        }
    }
}

impl Peer for Macroquad {
    #[inline]
    fn draw_quad(&mut self, quad: Quad) {
        match (std::mem::replace(&mut self.is_additive, quad.is_additive), quad.is_additive) {
            (false, true) => gl_use_material(&self.additive),
            (true, false) => gl_use_default_material(),
            _ => {}
        }
        let ([u, v, source_width, source_height], [x, y, width, height]) =
            (quad.source, quad.destination);
        let params = DrawTextureParams {
            dest_size: Some(vec2(width, height)),
            source: Some(Rect::new(u, v, source_width, source_height)),
            rotation: quad.rotation,
            ..Default::default()
        };
        draw_texture_ex(&self.textures[quad.texture], x, y, quad.tint.into(), params);
    }

    #[inline]
    fn draw_figure(&mut self, figure: Figure, center: onedraw::math::Vec2<f32>, color: [u8; 4]) {
        let ([x, y], color) = (center.to_array(), Color::from(color));
        match figure {
            Figure::Circle { radius } => draw_circle(x, y, radius, color),
            Figure::RoundedRect { size, radius } => {
                let points = self.fan_tables.iter_rounded_rect(center, size.into(), radius);
                let template = Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, color);
                let Mesh { vertices, indices, .. } = &mut self.fan;
                vertices.clear();
                vertices.extend(
                    points
                        .map(|point| Vertex { position: vec3(point.x, point.y, 0.0), ..template }),
                );
                self.fan_tables.get_indices(vertices.len()).clone_into(indices);
                draw_mesh(&self.fan);
            }
            Figure::Line { to_end: [dx, dy], thickness } => {
                draw_line(x - dx, y - dy, x + dx, y + dy, thickness, color);
            }
        }
    }

    fn set_clip(&mut self, rect: Option<[f32; 4]>) {
        let rect = rect.map(|rect| rect.map(|value| value as i32).into());
        // SAFETY: no other borrow of macroquad's context is held.
        unsafe { get_internal_gl() }.quad_gl.scissor(rect);
    }
}
