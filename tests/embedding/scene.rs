//! The shared test scene, and helpers for the host's GL calls.

use std::ffi::CStr;

use onedraw::glow::{self, HasContext};
use onedraw::{
    Atlas, AtlasLimits, Batch, Blend, Color, Filter, Frame, HostTexture, Material, Place, Sprite,
    TextStyle, TrueTypeFont, View,
};

use crate::support::{RenderFixture, TestImage};

pub const SIZE: [u32; 2] = [64, 48];

/// Returns an opaque image whose pixels are all distinct.
pub fn create_pattern(size: [u32; 2]) -> TestImage {
    TestImage::from_fn(size, |[x, y]| [(3 * x + 20) as u8, (5 * y + 10) as u8, (x * y) as u8, 255])
}

/// A scene with most kinds of draw command, on several atlas pages.
pub struct Scene {
    pub atlas: Atlas,
    pub batch: Batch,
    nearest_sprite: Sprite,
    linear_sprite: Sprite,
    split_sprite: Sprite,
    host_sprite: Sprite,
    target: Sprite,
    font: TrueTypeFont,
}

impl Scene {
    pub fn new() -> Self {
        let mut atlas = Atlas::new(AtlasLimits { page_size: [32; 2], max_pages: 16 }).unwrap();
        Self {
            nearest_sprite: atlas.add(create_pattern([7, 5]).as_pixels()).unwrap(),
            linear_sprite: atlas
                .add(create_pattern([3, 9]).as_pixels().filter(Filter::Linear))
                .unwrap(),
            split_sprite: atlas.add(create_pattern([50, 11]).as_pixels()).unwrap(),
            host_sprite: atlas.add_host_texture([4, 4], Filter::Nearest).unwrap(),
            target: atlas.add_target([40, 6], Filter::Nearest).unwrap(),
            font: TrueTypeFont::open("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").unwrap(),
            atlas,
            batch: Batch::default(),
        }
    }

    /// Creates the host texture that the scene samples, and sets it on the fixture's renderer.
    pub fn set_host_texture(fixture: &mut RenderFixture) {
        let texture = create_texture(fixture, &create_pattern([4, 4]), glow::RGBA8);
        fixture.renderer.set_host_texture(Some(HostTexture::uploaded(texture)));
    }

    pub fn record(&mut self, view: View) -> Frame<'_> {
        let mut frame = self.batch.begin(&mut self.atlas, view);
        frame.sprite(self.nearest_sprite, Place::at([2.0, 2.0]).scale(2.0));
        frame.sprite(self.linear_sprite, Place::at([30.5, 3.25]).scale(2.5).rotation(0.4));
        frame.sprite(self.split_sprite, [5.0, 34.0]);
        frame.sprite(self.host_sprite, Place::at([48.0, 2.0]).scale(3.0));
        frame.fill([6.0, 6.0, 50.0, 32.0], Color::rgba(255, 0, 128, 100));
        frame.with_clip([40.0, 16.0, 20.0, 9.0], |frame| {
            frame.circle([50.0, 24.0], 7.0, Color::rgb(0, 90, 0).additive());
        });
        frame.text(&self.font, "Host", TextStyle::at([2.0, 16.0]).size(14.0));
        frame.fill([0.0, 0.0, 64.0, 8.0], Color::rgb(90, 200, 250).blend(Blend::Multiply));
        let outline = Material::outline(Color::WHITE, 1.0);
        frame.with_material(&outline, |frame| frame.sprite(self.nearest_sprite, [20.0, 4.0]));
        frame
    }

    /// Draws the scene with an offscreen pass before it.
    #[track_caller]
    pub fn draw_with_pass(&mut self, fixture: &mut RenderFixture) {
        let (target, sprite) = (self.target, self.nearest_sprite);
        let mut frame = self.record(fixture.view());
        frame.draw_to(target, Color::rgb(9, 9, 200), |pass| pass.sprite(sprite, [28.0, 1.0]));
        frame.sprite(target, [20.0, 41.0]);
        fixture.expected_call_count = Some(2);
        fixture.draw(&frame);
    }

    /// Draws the scene over black, and reads the target back.
    #[track_caller]
    pub fn render(&mut self, fixture: &mut RenderFixture) -> TestImage {
        fixture.clear(Color::BLACK);
        fixture.draw(&self.record(fixture.view()));
        fixture.read()
    }
}

/// Creates a mipmap-incomplete texture: it has one level, and the default minification filter.
pub fn create_texture(
    fixture: &RenderFixture,
    image: &TestImage,
    internal_format: u32,
) -> glow::Texture {
    let (gl, [width, height]) = (fixture.gl(), image.size.map(|side| side as i32));
    let texels = glow::PixelUnpackData::Slice(Some(image.pixels.as_flattened()));
    // SAFETY: `gl` made the context current, and the image fills the texture.
    unsafe {
        let texture = gl.create_texture().unwrap();
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        let (internal_format, format, kind) =
            (internal_format as i32, glow::RGBA, glow::UNSIGNED_BYTE);
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            internal_format,
            width,
            height,
            0,
            format,
            kind,
            texels,
        );
        gl.bind_texture(glow::TEXTURE_2D, None);
        texture
    }
}

/// Attaches a depth-stencil buffer to the fixture's target, and clears the depth to 1.
pub fn attach_depth_and_stencil(fixture: &RenderFixture) {
    use glow::{DEPTH_STENCIL_ATTACHMENT, DEPTH24_STENCIL8, FRAMEBUFFER, RENDERBUFFER};
    let (gl, [width, height]) = (fixture.gl(), fixture.target.size.map(|side| side as i32));
    // SAFETY: `gl` made the context current.
    unsafe {
        let (samples, renderbuffer) =
            (gl.get_parameter_i32(glow::SAMPLES), gl.create_renderbuffer().ok());
        gl.bind_renderbuffer(RENDERBUFFER, renderbuffer);
        gl.renderbuffer_storage_multisample(RENDERBUFFER, samples, DEPTH24_STENCIL8, width, height);
        gl.framebuffer_renderbuffer(
            FRAMEBUFFER,
            DEPTH_STENCIL_ATTACHMENT,
            RENDERBUFFER,
            renderbuffer,
        );
        gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    }
}

/// Loads a GL function that glow does not expose.
///
/// # Safety
/// `F` must be the function's own type.
pub unsafe fn load_function<F>(fixture: &RenderFixture, name: &CStr) -> F {
    let address = fixture.proc_address(name);
    assert!(!address.is_null(), "{name:?} is missing");
    // SAFETY: the caller guarantees the type.
    unsafe { std::mem::transmute_copy(&address) }
}

pub fn has_extension(fixture: &RenderFixture, extension: &str) -> bool {
    fixture.gl().supported_extensions().contains(extension)
}

/// Whether the context's version is at least `desktop` on desktop GL, or `embedded` on ES.
pub fn is_version_at_least(
    fixture: &RenderFixture,
    desktop: (u32, u32),
    embedded: (u32, u32),
) -> bool {
    let version = fixture.gl().version();
    (version.major, version.minor) >= if version.is_embedded { embedded } else { desktop }
}
