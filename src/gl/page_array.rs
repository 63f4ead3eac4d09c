//! The atlas's pages, as the layers of one array texture.

use glow::{HasContext, PixelUnpackData};

use super::capabilities::Capabilities;
use super::storage::{Texture, TextureFormat, capacities_to_try};
use super::{TextureUnit, check_limit};
use crate::atlas::{AtlasDelta, HOST_PAGE, SlotUpdate};
use crate::shrink::ShrinkPolicy;
use crate::{Error, Region, Result};

pub(super) const FORMAT: TextureFormat = TextureFormat {
    target: glow::TEXTURE_2D_ARRAY,
    filter: glow::LINEAR,
    internal_format: glow::RGBA8,
    pixel_format: glow::RGBA,
    pixel_type: glow::UNSIGNED_BYTE,
};

#[derive(Default)]
pub(super) struct PageArray {
    texture: Texture,
    layer_count: usize,
    shrink_policy: ShrinkPolicy,
}

impl PageArray {
    pub unsafe fn bind(&self, gl: &glow::Context) {
        // SAFETY: the context is current.
        unsafe {
            TextureUnit::PAGES.activate(gl);
            self.texture.bind(gl, &FORMAT);
        }
    }

    pub fn layer_count(&self) -> usize {
        self.layer_count
    }

    /// Binds the texture, applies `delta`, and returns the bytes uploaded and the delta that was
    /// applied, which is full after a reallocation. An error changes nothing.
    pub unsafe fn update<'a>(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        delta: AtlasDelta<'a>,
    ) -> Result<(usize, AtlasDelta<'a>)> {
        let (page_count, page_bytes) =
            (delta.page_count(), 4 * Region::whole(delta.limits().page_size).area());
        let shrunk_count =
            (self.shrink_policy.update(page_count, self.layer_count, page_bytes as usize))
                .filter(|_| delta.has_all_texels());
        let must_reallocate = delta.is_full() || page_count > self.layer_count;
        let mut delta = if must_reallocate { delta.to_full() } else { delta };
        if page_updates(delta).any(|update| update.texels.is_empty() && !update.is_target) {
            return Err(Error::PixelsNotHeld);
        }
        // SAFETY: the context is current, and the bound texture has a layer for every page.
        unsafe {
            self.bind(gl);
            if must_reallocate && !self.reallocate(gl, capabilities, delta, page_count)? {
                let bytes = page_bytes * page_count as u64;
                return Err(Error::GlOutOfMemory { what: "the atlas's pages", bytes });
            }
            if let Some(layer_count) = shrunk_count.filter(|_| !must_reallocate)
                && self.reallocate(gl, capabilities, delta, layer_count)?
            {
                delta = delta.to_full();
            }
            Ok((page_updates(delta).map(|update| upload(gl, &update)).sum(), delta))
        }
    }

    /// Returns whether GL had the memory for at least `min_layer_count` layers.
    unsafe fn reallocate(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        delta: AtlasDelta<'_>,
        min_layer_count: usize,
    ) -> Result<bool> {
        let limits = delta.limits();
        let [width, height] = limits.page_size.map(|side| side as usize);
        check_limit(
            "pixels per side of a page",
            width.max(height),
            capabilities.max_texture_size as usize,
        )?;
        check_limit("atlas pages", min_layer_count, capabilities.max_layers as usize)?;
        for layer_count in capacities_to_try(
            min_layer_count,
            limits.max_pages.min(capabilities.max_layers) as usize,
        ) {
            // SAFETY: the context is current, and the size is within its limits.
            if unsafe {
                self.texture.reallocate(gl, capabilities, &FORMAT, [width, height, layer_count])
            }? {
                self.layer_count = layer_count;
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current.
        unsafe { self.texture.delete(gl) }
    }
}

fn page_updates(delta: AtlasDelta<'_>) -> impl Iterator<Item = SlotUpdate<'_>> {
    delta.updates().filter(|update| update.page != HOST_PAGE)
}

/// Returns the bytes uploaded. A render target becomes transparent.
unsafe fn upload(
    gl: &glow::Context,
    &SlotUpdate { page, region, texels, is_target, .. }: &SlotUpdate<'_>,
) -> usize {
    let zeros = is_target.then(|| vec![0; 4 * region.area() as usize]);
    let bytes = zeros.as_deref().unwrap_or(texels.as_flattened());
    // SAFETY: the context is current and unpacks tight rows, and the texels fill the region.
    unsafe {
        gl.tex_sub_image_3d(
            FORMAT.target,
            0,
            region.x as i32,
            region.y as i32,
            page as i32,
            region.width as i32,
            region.height as i32,
            1,
            FORMAT.pixel_format,
            FORMAT.pixel_type,
            PixelUnpackData::Slice(Some(bytes)),
        );
    }
    bytes.len()
}
