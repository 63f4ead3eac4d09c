//! Framebuffers to draw into and read back.

use onedraw::glow::{self, HasContext};

use super::TestImage;

/// How a target stores its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rgba8,
    /// RGBA8 with four samples.
    Multisampled,
    Srgb,
    /// RGBA8, with a second draw buffer that is never read.
    TwoBuffers,
}

/// A framebuffer to draw into. It lives as long as its context, unless deleted.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub framebuffer: glow::Framebuffer,
    pub size: [u32; 2],
    pub format: Format,
    renderbuffers: [Option<glow::Renderbuffer>; 2],
}

impl Target {
    /// Creates a target and leaves it bound.
    pub fn new(gl: &glow::Context, size: [u32; 2], format: Format) -> Self {
        use glow::{COLOR_ATTACHMENT0, COLOR_ATTACHMENT1, FRAMEBUFFER, RENDERBUFFER};
        let (samples, internal_format) = match format {
            Format::Rgba8 | Format::TwoBuffers => (0, glow::RGBA8),
            Format::Multisampled => (4, glow::RGBA8),
            Format::Srgb => (0, glow::SRGB8_ALPHA8),
        };
        let [width, height] = size.map(|side| side as i32);
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            let framebuffer = gl.create_framebuffer().unwrap();
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            let attachments = &[COLOR_ATTACHMENT0, COLOR_ATTACHMENT1]
                [..1 + usize::from(format == Format::TwoBuffers)];
            let renderbuffers = std::array::from_fn(|index| {
                let attachment = *attachments.get(index)?;
                let renderbuffer = gl.create_renderbuffer().ok();
                gl.bind_renderbuffer(RENDERBUFFER, renderbuffer);
                gl.renderbuffer_storage_multisample(
                    RENDERBUFFER,
                    samples,
                    internal_format,
                    width,
                    height,
                );
                gl.framebuffer_renderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, renderbuffer);
                renderbuffer
            });
            gl.draw_buffers(attachments);
            assert_eq!(gl.check_framebuffer_status(FRAMEBUFFER), glow::FRAMEBUFFER_COMPLETE);
            Self { framebuffer, size, format, renderbuffers }
        }
    }

    /// Reads the stored bytes, top row first. Requires the default pack and scissor state, and
    /// leaves this target bound.
    pub fn read(&self, gl: &glow::Context) -> TestImage {
        let [width, height] = self.size.map(|side| side as i32);
        let mut rows = vec![[0; 4]; (width * height) as usize];
        let resolved = Self::new(gl, self.size, Format::Rgba8);
        // SAFETY: the context is current, and the buffer holds the whole target.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            if self.format == Format::Multisampled {
                let (mask, filter) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
                gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, mask, filter);
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(resolved.framebuffer));
            }
            let pack_data = glow::PixelPackData::Slice(Some(rows.as_flattened_mut()));
            gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pack_data);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
        }
        resolved.delete(gl);
        TestImage { size: self.size, pixels: rows }.flip_vertically()
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns the objects.
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            self.renderbuffers.into_iter().flatten().for_each(|name| gl.delete_renderbuffer(name));
        }
    }
}
