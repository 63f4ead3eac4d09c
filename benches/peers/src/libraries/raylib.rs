//! raylib, through its C calls, so that no wrapper is timed.

use std::ffi::c_void;

use anyhow::Result;
use raylib_sys::{self as ffi, BlendMode, Color, Rectangle, Texture2D, Vector2};

use super::peer::{Peer, Quad};
use super::textures::Textures;
use crate::egl::PbufferContext;
use crate::platform::Platform;
use crate::worker::Harness;
use onedraw::benchmark::{Figure, Image, SCENE_SIZE};
use onedraw::math::Vec2;

/// Raised from 8,192, so that no scene fills a batch.
const BATCH_QUADS: i32 = 1 << 17;
const BLACK: Color = Color { r: 0, g: 0, b: 0, a: 255 };

pub fn run(textures: Textures, mut harness: Harness) -> Result<()> {
    let [width, height] = SCENE_SIZE.map(u32::cast_signed);
    let get_proc_address = harness.get_proc_address as *mut c_void;
    let _pbuffer_context;
    // SAFETY: rlgl is initialised first, on a context that stays current on this thread.
    unsafe {
        ffi::SetTraceLogLevel(ffi::TraceLogLevel::LOG_NONE as i32);
        match harness.platform() {
            Platform::Window => {
                ffi::InitWindow(width, height, c"raylib".as_ptr());
                anyhow::ensure!(ffi::IsWindowReady(), "raylib cannot open a window");
                // GLFW loads the same functions from libGLX, where apitrace cannot intercept them.
                ffi::rlLoadExtensions(get_proc_address);
            }
            Platform::Egl { device_index } => {
                _pbuffer_context = PbufferContext::new(device_index, 0)?;
                ffi::rlLoadExtensions(get_proc_address);
                ffi::rlglInit(width, height);
            }
        }
        ffi::rlSetRenderBatchActive(Box::into_raw(Box::new(ffi::rlLoadRenderBatch(
            1,
            BATCH_QUADS,
        ))));
        // Each quad increments z, and the default depth range clips all after the 20,000th.
        ffi::rlMatrixMode(ffi::RL_PROJECTION as i32);
        ffi::rlLoadIdentity();
        ffi::rlOrtho(0.0, SCENE_SIZE[0].into(), SCENE_SIZE[1].into(), 0.0, -100.0, 100.0);
        ffi::rlMatrixMode(ffi::RL_MODELVIEW as i32);
        let loaded = textures.images.iter().map(|image| load_texture(image)).collect();
        let mut raylib = Raylib { textures: loaded, is_additive: false };
        harness.run(|scene| {
            ffi::ClearBackground(BLACK);
            textures.draw_scene(scene, &mut raylib);
            ffi::rlDrawRenderBatchActive();
            Ok(())
        })
    }
}

/// # Safety
/// rlgl must be initialised.
unsafe fn load_texture(image: &Image) -> Texture2D {
    // SAFETY: raylib only reads the pixels, whose length matches `size`.
    unsafe {
        ffi::LoadTextureFromImage(ffi::Image {
            data: image.rgba.as_ptr().cast_mut().cast(),
            width: image.size[0] as i32,
            height: image.size[1] as i32,
            mipmaps: 1,
            format: ffi::PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32,
        })
    }
}

/// Created only after rlgl is initialised.
struct Raylib {
    textures: Vec<Texture2D>,
    is_additive: bool,
}

impl Peer for Raylib {
    #[inline]
    fn draw_quad(&mut self, quad: Quad) {
        let rectangle = |[x, y, width, height]: [f32; 4]| Rectangle { x, y, width, height };
        let ([x, y, width, height], [r, g, b, a]) = (quad.destination, quad.tint);
        let origin = Vector2 { x: width / 2.0, y: height / 2.0 };
        // SAFETY: rlgl is initialised, and it loaded the texture.
        unsafe {
            if quad.is_additive != self.is_additive {
                self.is_additive = quad.is_additive;
                let mode = if quad.is_additive {
                    BlendMode::BLEND_ADDITIVE
                } else {
                    BlendMode::BLEND_ALPHA
                };
                ffi::BeginBlendMode(mode as i32);
            }
            ffi::DrawTexturePro(
                self.textures[quad.texture],
                rectangle(quad.source),
                rectangle([x + origin.x, y + origin.y, width, height]),
                origin,
                quad.rotation.to_degrees(),
                Color { r, g, b, a },
            );
        }
    }

    #[inline]
    fn draw_figure(&mut self, figure: Figure, Vec2 { x, y }: Vec2<f32>, [r, g, b, a]: [u8; 4]) {
        let color = Color { r, g, b, a };
        // SAFETY: rlgl is initialised.
        unsafe {
            match figure {
                Figure::Circle { radius } => ffi::DrawCircleV(Vector2 { x, y }, radius, color),
                Figure::RoundedRect { size: [width, height], radius } => {
                    let rect = Rectangle { x: x - width / 2.0, y: y - height / 2.0, width, height };
                    // With a segment count of 0, raylib chooses one for the radius.
                    ffi::DrawRectangleRounded(rect, 2.0 * radius / width.min(height), 0, color);
                }
                Figure::Line { to_end: [dx, dy], thickness } => {
                    let [from, to] =
                        [-1.0, 1.0].map(|sign| Vector2 { x: x + sign * dx, y: y + sign * dy });
                    ffi::DrawLineEx(from, to, thickness, color);
                }
            }
        }
    }

    fn set_clip(&mut self, rect: Option<[f32; 4]>) {
        // SAFETY: rlgl is initialised.
        unsafe {
            match rect.map(|rect| rect.map(|value| value as i32)) {
                // The body of `BeginScissorMode`, which takes the height from raylib's window.
                Some([x, y, width, height]) => {
                    ffi::rlDrawRenderBatchActive();
                    ffi::rlEnableScissorTest();
                    ffi::rlScissor(x, SCENE_SIZE[1].cast_signed() - y - height, width, height);
                }
                None => ffi::EndScissorMode(),
            }
        }
    }
}
