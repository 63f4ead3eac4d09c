//! SDL3's renderer, on its OpenGL back end. Its batches grow as needed.

use anyhow::Result;
use sdl3::pixels::{Color, PixelFormat};
use sdl3::rect::Rect;
use sdl3::render::{BlendMode, FPoint, FRect, ScaleMode, Texture, Vertex, WindowCanvas};

use super::fan::FanTables;
use super::peer::{Peer, Quad};
use super::textures::Textures;
use crate::egl;
use crate::platform::Platform;
use crate::worker::Harness;
use onedraw::benchmark::{Figure, SCENE_SIZE};
use onedraw::math::Vec2;

pub fn init_video(platform: Platform) -> Result<sdl3::VideoSubsystem> {
    let set_hint = |name, value: &str| {
        sdl3::hint::set_with_priority(name, value, &sdl3::hint::Hint::Override);
    };
    match platform {
        Platform::Window => set_hint("SDL_VIDEO_DRIVER", "x11"),
        Platform::Egl { device_index } => {
            set_hint("SDL_VIDEO_DRIVER", "offscreen");
            set_hint("SDL_HINT_EGL_DEVICE", &device_index.to_string());
            // SDL would otherwise require libGL, although it loads every function through EGL.
            set_hint("SDL_OPENGL_LIBRARY", egl::LIBRARY_NAME);
        }
    }
    Ok(sdl3::init()?.video()?)
}

pub fn run(textures: Textures, mut harness: Harness) -> Result<()> {
    let window = init_video(harness.platform())?
        .window("SDL3", SCENE_SIZE[0], SCENE_SIZE[1])
        .opengl()
        .build()?;
    let canvas = sdl3::render::create_renderer(window, Some(c"opengl"))?;
    let creator = canvas.texture_creator();
    let mut sdl =
        Sdl { canvas, textures: Vec::new(), fan_tables: FanTables::new(), fan: Vec::new() };
    for image in &textures.images {
        let [width, height] = image.size;
        let mut texture = creator.create_texture_static(PixelFormat::ABGR8888, width, height)?;
        texture.update(None, &image.rgba, width as usize * 4)?;
        texture.set_scale_mode(ScaleMode::Nearest);
        texture.set_blend_mode(BlendMode::Blend);
        sdl.textures.push(CachedTexture { texture, tint: [255; 4], is_additive: false });
    }

    sdl.canvas.set_draw_color(Color::BLACK);
    let draw = |scene: &_| {
        sdl.canvas.clear();
        textures.draw_scene(scene, &mut sdl);
        // SAFETY: nothing else uses the renderer's context.
        unsafe { sdl.canvas.flush_renderer() };
        Ok(())
    };
    // SAFETY: the renderer's context is the only one, and SDL made it current.
    unsafe { harness.run(draw) }
}

/// A texture with a copy of its SDL state, so that redundant state changes are skipped.
struct CachedTexture<'a> {
    texture: Texture<'a>,
    tint: [u8; 4],
    is_additive: bool,
}

struct Sdl<'a> {
    canvas: WindowCanvas,
    textures: Vec<CachedTexture<'a>>,
    fan_tables: FanTables,
    /// Reused for each shape. SDL has no call for any of the three.
    fan: Vec<Vertex>,
}

impl Peer for Sdl<'_> {
    #[inline]
    fn draw_quad(&mut self, quad: Quad) {
        let CachedTexture { texture, tint, is_additive } = &mut self.textures[quad.texture];
        if std::mem::replace(tint, quad.tint) != quad.tint {
            texture.set_color_mod(quad.tint[0], quad.tint[1], quad.tint[2]);
        }
        if std::mem::replace(is_additive, quad.is_additive) != quad.is_additive {
            texture.set_blend_mode(if quad.is_additive {
                BlendMode::Add
            } else {
                BlendMode::Blend
            });
        }
        let [source, destination] =
            [quad.source, quad.destination].map(|[x, y, w, h]| FRect::new(x, y, w, h));
        let degrees = quad.rotation.to_degrees().into();
        let result = match quad.rotation {
            0.0 => self.canvas.copy(texture, source, destination),
            _ => self.canvas.copy_ex(texture, source, destination, degrees, None, false, false),
        };
        result.expect("the texture belongs to this renderer");
    }

    #[inline]
    fn draw_figure(&mut self, figure: Figure, center: Vec2<f32>, [r, g, b, a]: [u8; 4]) {
        let (color, tex_coord) = (Color::RGBA(r, g, b, a).into(), FPoint::new(0.0, 0.0));
        let to_vertex =
            |Vec2 { x, y }: Vec2<f32>| Vertex { position: FPoint::new(x, y), color, tex_coord };
        let Self { canvas, fan_tables, fan, .. } = self;
        fan.clear();
        match figure {
            Figure::Circle { radius } => {
                let size = Vec2::splat(2.0 * radius);
                fan.extend(fan_tables.iter_rounded_rect(center, size, radius).map(to_vertex));
            }
            Figure::RoundedRect { size, radius } => {
                fan.extend(
                    fan_tables.iter_rounded_rect(center, size.into(), radius).map(to_vertex),
                );
            }
            Figure::Line { to_end, thickness } => {
                let along = Vec2::<f32>::from(to_end);
                let across = along.perp() * (thickness / 2.0 / along.length());
                let offsets = [along + across, along - across, -along - across, across - along];
                fan.extend(offsets.map(|offset| to_vertex(center + offset)));
            }
        }
        let indices = fan_tables.get_indices(fan.len());
        canvas.render_geometry(fan, None, indices).expect("the indices are in range");
    }

    fn set_clip(&mut self, rect: Option<[f32; 4]>) {
        self.canvas.set_clip_rect(
            rect.map(|[x, y, w, h]| Rect::new(x as i32, y as i32, w as u32, h as u32)),
        );
    }
}

/// Opens a window of the scene's size, and makes its OpenGL 3.3 core context current.
pub fn open_gl_window() -> Result<(sdl3::video::GLContext, sdl3::video::Window)> {
    let video = init_video(Platform::Window)?;
    video.gl_attr().set_context_profile(sdl3::video::GLProfile::Core);
    video.gl_attr().set_context_version(3, 3);
    let window = video.window("onedraw", SCENE_SIZE[0], SCENE_SIZE[1]).opengl().build()?;
    Ok((window.gl_create_context()?, window))
}
