//! notan's `draw` API. Its batches grow as needed, and it clips with stencil masks.

use anyhow::{Error, Result};
use notan::draw::{CreateDraw, DrawConfig, DrawExtension, DrawImages, DrawShapes, DrawTransform};
use notan::prelude::*;
use notan::text::TextExtension;
use notan_glow::GlowBackend;

use super::peer::{Peer, Quad};
use super::textures::Textures;
use crate::egl::PbufferContext;
use crate::platform::Platform;
use crate::worker::Harness;
use onedraw::benchmark::{Figure, SCENE_SIZE};
use onedraw::math::Vec2;

const STENCIL_BITS: u8 = 8;

pub fn run(textures: Textures, mut harness: Harness) -> Result<()> {
    match harness.platform() {
        Platform::Window => notan::init_with(move |app: &mut App, gfx: &mut Graphics| {
            // SAFETY: notan's context is current in its callbacks.
            unsafe { run_with_graphics(gfx, &textures, &mut harness) }.expect("the worker failed");
            app.exit();
        })
        .add_config(WindowConfig::new().set_size(SCENE_SIZE[0], SCENE_SIZE[1]))
        .add_config(DrawConfig)
        .build()
        .map_err(Error::msg),
        Platform::Egl { device_index } => {
            let _context = PbufferContext::new(device_index, STENCIL_BITS)?;
            let mut gfx = create_graphics(&harness).map_err(Error::msg)?;
            // SAFETY: `_context` is current.
            unsafe { run_with_graphics(&mut gfx, &textures, &mut harness) }
        }
    }
}

/// Sets up the same back end and extensions as a windowed app with `DrawConfig` has.
fn create_graphics(harness: &Harness) -> Result<Graphics, String> {
    let backend = GlowBackend::new(|name| harness.load_function(name))?;
    let mut gfx = Graphics::new(Box::new(backend))?;
    gfx.set_size(SCENE_SIZE[0], SCENE_SIZE[1]);
    let (text, draw) = (TextExtension::new(&mut gfx)?, DrawExtension::new(&mut gfx)?);
    gfx.add_extension(text);
    gfx.add_extension(draw);
    Ok(gfx)
}

/// # Safety
/// The context of `gfx` must be current.
unsafe fn run_with_graphics(
    gfx: &mut Graphics,
    textures: &Textures,
    harness: &mut Harness,
) -> Result<()> {
    let loaded = textures.images.iter().map(|image| {
        let texture = gfx.create_texture().from_bytes(&image.rgba, image.size[0], image.size[1]);
        texture.with_filter(TextureFilter::Nearest, TextureFilter::Nearest).build()
    });
    let loaded: Vec<_> = loaded.collect::<Result<_, _>>().map_err(Error::msg)?;
    let draw = |scene: &_| {
        let mut peer = Notan { list: gfx.create_draw(), textures: &loaded };
        peer.list.clear(Color::BLACK);
        textures.draw_scene(scene, &mut peer);
        gfx.render(&peer.list);
        Ok(())
    };
    // SAFETY: the caller keeps the context current.
    unsafe { harness.run(draw) }
}

struct Notan<'a> {
    list: notan::draw::Draw,
    textures: &'a [Texture],
}

impl Peer for Notan<'_> {
    #[inline]
    fn draw_quad(&mut self, quad: Quad) {
        let ([u, v, source_width, source_height], [x, y, width, height]) =
            (quad.source, quad.destination);
        let mut image = self.list.image(&self.textures[quad.texture]);
        image
            .crop((u, v), (source_width, source_height))
            .position(x, y)
            .size(width, height)
            .color(quad.tint.into());
        if quad.is_additive {
            image.blend_mode(BlendMode::new(BlendFactor::SourceAlpha, BlendFactor::One));
        }
        if quad.rotation != 0.0 {
            image.rotate_from((x + width / 2.0, y + height / 2.0), quad.rotation);
        }
    }

    #[inline]
    fn draw_figure(&mut self, figure: Figure, Vec2 { x, y }: Vec2<f32>, color: [u8; 4]) {
        let color = Color::from(color);
        match figure {
            Figure::Circle { radius } => {
                self.list.circle(radius).position(x, y).color(color);
            }
            Figure::RoundedRect { size: [width, height], radius } => {
                let position = (x - width / 2.0, y - height / 2.0);
                self.list.rect(position, (width, height)).corner_radius(radius).color(color);
            }
            Figure::Line { to_end: [dx, dy], thickness } => {
                self.list.line((x - dx, y - dy), (x + dx, y + dy)).width(thickness).color(color);
            }
        }
    }

    fn set_clip(&mut self, rect: Option<[f32; 4]>) {
        self.list.mask(None);
        if let Some([x, y, width, height]) = rect {
            let mut mask = notan::draw::Draw::new(SCENE_SIZE[0], SCENE_SIZE[1]);
            mask.rect((x, y), (width, height));
            self.list.mask(Some(&mask));
        }
    }
}
