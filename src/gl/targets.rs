//! The storage of render targets.
//!
//! GL cannot draw into a texture that the draw samples, so each target has a texture of its own, which
//! is copied to the pages after each pass. It also restores the target when the atlas moves it.

use glow::HasContext;

use super::capabilities::Capabilities;
use super::platform::{Context, Framebuffers};
use super::storage::{Texture, TextureFormat};
use super::{TextureUnit, check_limit, page_array};
use crate::atlas::{AtlasDelta, TargetInfo, TargetPiece};
use crate::{Error, Result};

const FORMAT: TextureFormat = TextureFormat { target: glow::TEXTURE_2D, ..page_array::FORMAT };

struct TargetStorage {
    info: TargetInfo,
    texture: Texture,
    framebuffer: glow::Framebuffer,
}

/// The targets that have been drawn to.
#[derive(Default)]
pub(super) struct Targets(Vec<TargetStorage>);

impl Targets {
    /// Binds the framebuffer of `target`, which is transparent if it is new.
    pub unsafe fn bind(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        target: TargetInfo,
    ) -> Result<()> {
        // SAFETY: the context is current, and owns the framebuffer.
        unsafe {
            match self.0.iter().find(|storage| storage.info == target) {
                Some(storage) => gl.bind_framebuffer(glow::FRAMEBUFFER, Some(storage.framebuffer)),
                None => self.0.push(TargetStorage::new(gl, capabilities, target)?),
            }
        }
        Ok(())
    }

    /// Frees the targets that the atlas has lost, and copies those whose pieces `delta` has rewritten.
    /// The pages must be bound.
    pub unsafe fn apply(&mut self, gl: &Context, delta: AtlasDelta<'_>) {
        // SAFETY: the context is current, and owns all storage.
        unsafe {
            let is_removed = |storage: &mut TargetStorage| !delta.targets().contains(&storage.info);
            self.0.extract_if(.., is_removed).for_each(|storage| storage.delete(gl));
            for storage in self.0.iter().filter(|storage| delta.has_changed(storage.info)) {
                let host_framebuffers = Framebuffers::query(gl);
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(storage.framebuffer));
                copy_to_pages(gl, delta.list_pieces(storage.info));
                host_framebuffers.restore(gl);
            }
        }
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns all storage.
        self.0.drain(..).for_each(|storage| unsafe { storage.delete(gl) });
    }
}

impl TargetStorage {
    /// It leaves the framebuffer bound. The scissor test must be off.
    unsafe fn new(
        gl: &glow::Context,
        capabilities: &Capabilities,
        info: TargetInfo,
    ) -> Result<Self> {
        let [width, height] = info.size.map(|side| side as usize);
        let limit = capabilities.max_texture_size as usize;
        check_limit("pixels per side of a render target", width.max(height), limit)?;
        // SAFETY: the context is current, and the size is within its limit. Each draw binds this unit
        // again.
        unsafe {
            let framebuffer = gl.create_framebuffer().map_err(Error::GlObject)?;
            let mut storage = Self { info, texture: Texture::default(), framebuffer };
            TextureUnit::RETAINED.activate(gl);
            let result = storage.texture.reallocate(gl, capabilities, &FORMAT, [width, height, 1]);
            if result != Ok(true) {
                storage.delete(gl);
                result?;
                let bytes = 4 * width as u64 * height as u64;
                return Err(Error::GlOutOfMemory { what: "a render target", bytes });
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            storage.texture.attach(gl);
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0; 4]);
            Ok(storage)
        }
    }

    unsafe fn delete(mut self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns both objects.
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            self.texture.delete(gl);
        }
    }
}

/// Copies the read framebuffer to `pieces` of the pages, which must be bound to the active unit.
pub(super) unsafe fn copy_to_pages(gl: &glow::Context, pieces: impl Iterator<Item = TargetPiece>) {
    for TargetPiece { source, page, region } in pieces {
        let [x, y, page, source_x, source_y, width, height] =
            [region.x, region.y, page, source[0], source[1], region.width, region.height]
                .map(|value| value as i32);
        let target = TextureUnit::PAGES.target;
        // SAFETY: the context is current, and both rectangles are inside their images.
        unsafe {
            gl.copy_tex_sub_image_3d(target, 0, x, y, page, source_x, source_y, width, height)
        };
    }
}
