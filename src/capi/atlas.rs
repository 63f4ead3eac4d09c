//! The atlas.

use std::ffi::c_void;

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::arguments::{Out, Unchecked, convert_enum, filter_nonzero, read_array, require};
use super::context::{od_atlas_limits, od_context};
use super::error::{Error, Result, od_result, report};
use super::value::{od_insets, od_region, od_size};
use crate::{Atlas, Filter, Grid, Page, Pixels, Sprite};

/// A handle to an image in the atlas. Its fields are read-only. A zero sprite draws nothing, and
/// that is no error.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_sprite {
    pub id: u64,
    /// In pixels.
    pub width: f32,
    pub height: f32,
}

impl od_sprite {
    /// Only free slots have generation 0, and the atlas relies on no handle having it.
    #[inline(always)]
    pub fn has_generation(self) -> bool {
        self.id >> 32 != 0
    }

    pub fn to_optional(self) -> Option<Sprite> {
        (self.id != 0).then(|| self.into())
    }
}

impl From<od_sprite> for Sprite {
    #[inline(always)]
    fn from(sprite: od_sprite) -> Self {
        // This names no slot in any atlas.
        const INVALID: Sprite = Sprite::from_id(u64::MAX, [1.0; 2]);
        match sprite.id {
            _ if sprite.has_generation() => Self::from_id(sprite.id, [sprite.width, sprite.height]),
            0 => Self::NONE,
            _ => INVALID,
        }
    }
}

impl From<Sprite> for od_sprite {
    fn from(sprite: Sprite) -> Self {
        let [width, height] = sprite.size();
        Self { id: sprite.to_id(), width, height }
    }
}

/// How an image is sampled when it is scaled or rotated.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_filter {
    /// Hard-edged texels, for pixel art.
    Nearest,
    /// Bilinear.
    Linear,
    /// Trilinear, for an image that is drawn smaller than its size.
    Mipmap,
}

convert_enum!(od_filter => Filter: Nearest, Linear, Mipmap);

/// A view of RGBA pixels: one byte per channel, top row first, with no padding between rows.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_pixels {
    /// `4 * size.width * size.height` bytes.
    pub rgba: *const c_void,
    pub size: od_size,
    /// The part to use. The default is the whole image.
    pub crop: od_region,
    pub filter: Unchecked<od_filter>,
    /// Whether the colours are already multiplied by alpha.
    pub is_premultiplied: bool,
}

impl od_pixels {
    pub fn read_bytes(&self) -> Result<&[u8]> {
        let pixel_count = (self.size.width as usize).saturating_mul(self.size.height as usize);
        // SAFETY: the contract makes `rgba` that many pixels.
        Ok(unsafe { read_array::<[u8; 4]>(self.rgba.cast(), pixel_count, "rgba") }?.as_flattened())
    }

    pub fn read(&self) -> Result<Pixels<'_>> {
        let mut pixels = Pixels::new(self.size.width, self.size.height, self.read_bytes()?)?
            .filter(self.filter.read("filter")?.into());
        if let Some(region) = filter_nonzero(self.crop) {
            pixels = pixels.crop(region)?;
        }
        Ok(if self.is_premultiplied { pixels.premultiplied() } else { pixels })
    }
}

/// How a sheet is divided into cells, which are numbered row by row. Set either `cell_size`, or
/// `columns` and `rows`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct od_grid {
    /// As many cells of this size as fit.
    pub cell_size: od_size,
    /// These must divide the sheet evenly.
    pub columns: u32,
    pub rows: u32,
    /// The pixels between the sheet's edge and its outermost cells.
    pub margin: u32,
    /// The pixels between adjacent cells.
    pub spacing: u32,
}

pub fn read_grid(grid: Option<&od_grid>) -> Result<Grid> {
    let &od_grid { cell_size, columns, rows, margin, spacing } = require(grid, "grid")?;
    let layout = match (filter_nonzero(cell_size), filter_nonzero([columns, rows])) {
        (Some(size), None) => Grid::cell_size(size.width, size.height),
        (None, Some(_)) => Grid::cells(columns, rows),
        _ => return Err(Error::InvalidArgument("set either `cell_size`, or `columns` and `rows`")),
    };
    Ok(layout.margin(margin).spacing(spacing))
}

/// The state of an atlas.
#[repr(C)]
pub struct od_atlas_info {
    pub limits: od_atlas_limits,
    /// The pages in use.
    pub page_count: usize,
}

/// Copies an image into the atlas. One that is larger than a page is split, and is still one sprite.
#[unsafe(no_mangle)]
pub extern "C" fn od_add_sprite(
    context: od_context,
    pixels: Option<&od_pixels>,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |context| {
        let pixels = require(pixels, "pixels")?.read()?;
        Ok(context.recorder.edit_atlas(|atlas| atlas.add(pixels))?.into())
    })
}

/// Adds all `count` images, or none, and writes `count` sprites to `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_add_sprites(
    context: od_context,
    images: *const od_pixels,
    count: usize,
    out: Out<od_sprite>,
) -> od_result {
    // SAFETY: the contract makes `images` and `out` arrays of `count`.
    context.run(|context| unsafe {
        let images = read_array(images, count, "images")?.iter().map(od_pixels::read);
        out.fill_array(count, count, || {
            let sprites = context.recorder.edit_atlas(|atlas| atlas.add_all(images))?;
            Ok(sprites.into_iter().map(Into::into))
        })
    })
}

/// Gets the number of cells that `grid` cuts from a sheet of `sheet_size`.
#[unsafe(no_mangle)]
pub extern "C" fn od_count_grid_cells(
    grid: Option<&od_grid>,
    sheet_size: od_size,
    out: Out<usize>,
) -> od_result {
    report(|| out.fill(|| Ok(read_grid(grid)?.regions(sheet_size.into())?.len())))
}

/// Cuts a sheet into sprites, and writes them to `out`, which has space for `capacity`. The sheet
/// needs no padding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_add_grid(
    context: od_context,
    sheet: Option<&od_pixels>,
    grid: Option<&od_grid>,
    out: Out<od_sprite>,
    capacity: usize,
) -> od_result {
    context.run(|context| {
        let (sheet, grid) = (require(sheet, "sheet")?.read()?, read_grid(grid)?);
        let count = grid.regions(sheet.size())?.len();
        let add = || {
            let sprites = context.recorder.edit_atlas(|atlas| atlas.add_grid(sheet, grid))?;
            Ok(sprites.into_iter().map(Into::into))
        };
        // SAFETY: the contract makes `out` an array of `capacity`.
        unsafe { out.fill_array(capacity, count, add) }
    })
}

/// Adds a sprite that is transparent until `od_push_render_target` draws into it.
#[unsafe(no_mangle)]
pub extern "C" fn od_add_render_target(
    context: od_context,
    size: od_size,
    filter: Unchecked<od_filter>,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |context| {
        let filter = filter.read("filter")?.into();
        Ok(context.recorder.edit_atlas(|atlas| atlas.add_target(size.into(), filter))?.into())
    })
}

/// Adds a sprite that shows the texture of `od_set_host_texture`. It takes no space.
#[unsafe(no_mangle)]
pub extern "C" fn od_add_host_texture(
    context: od_context,
    size: od_size,
    filter: Unchecked<od_filter>,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |context| {
        let filter = filter.read("filter")?.into();
        let add = |atlas: &mut Atlas| atlas.add_host_texture(size.into(), filter);
        Ok(context.recorder.edit_atlas(add)?.into())
    })
}

/// Adds transparent margins that take no space. The new handle replaces `sprite`.
#[unsafe(no_mangle)]
pub extern "C" fn od_pad_sprite(
    context: od_context,
    sprite: od_sprite,
    margins: od_insets,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |context| {
        Ok(context.recorder.edit_atlas(|atlas| atlas.pad(sprite.into(), margins.into()))?.into())
    })
}

/// Gives a sprite new pixels of the same size. An open frame shows them in its earlier draws too.
#[unsafe(no_mangle)]
pub extern "C" fn od_replace_sprite(
    context: od_context,
    sprite: od_sprite,
    pixels: Option<&od_pixels>,
) -> od_result {
    context.run(|context| {
        let pixels = require(pixels, "pixels")?.read()?;
        context.recorder.edit_atlas(|atlas| atlas.replace(sprite.into(), pixels))
    })
}

/// Removes a sprite, so that its space is reused. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_remove_sprite(context: od_context, sprite: od_sprite) -> od_result {
    context.run(|context| match sprite.to_optional() {
        Some(sprite) => Ok(context.recorder.borrow_idle_atlas()?.remove(sprite)?),
        None => Ok(()),
    })
}

/// Gets whether `sprite` is in the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn od_has_sprite(
    context: od_context,
    sprite: od_sprite,
    out: Out<bool>,
) -> od_result {
    context.output(out, |context| Ok(context.recorder.atlas().contains(sprite.into())))
}

/// Gives a sprite relief under lights. In `normals`, red points right and green points up.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_normal_map(
    context: od_context,
    sprite: od_sprite,
    normals: Option<&od_pixels>,
) -> od_result {
    context.run(|context| {
        let normals = require(normals, "normals")?.read()?;
        context.recorder.edit_atlas(|atlas| atlas.set_normal_map(sprite.into(), normals))
    })
}

/// `od_set_normal_map` for the sprites from `od_add_grid`, from a sheet with the same layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_set_grid_normal_maps(
    context: od_context,
    sprites: *const od_sprite,
    count: usize,
    sheet: Option<&od_pixels>,
    grid: Option<&od_grid>,
) -> od_result {
    context.run(|context| {
        // SAFETY: the contract makes `sprites` an array of `count`.
        let sprites = unsafe { read_array(sprites, count, "sprites") }?;
        let sprites: Vec<Sprite> = sprites.iter().map(|&sprite| sprite.into()).collect();
        let (sheet, grid) = (require(sheet, "sheet")?.read()?, read_grid(grid)?);
        context.recorder.edit_atlas(|atlas| atlas.set_grid_normal_maps(&sprites, sheet, grid))
    })
}

/// Gets the atlas's limits and page count.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_atlas_info(context: od_context, out: Out<od_atlas_info>) -> od_result {
    context.output(out, |context| {
        let atlas = context.recorder.atlas();
        Ok(od_atlas_info { limits: atlas.limits().into(), page_count: atlas.pages().len() })
    })
}

/// Gets the fraction of a page that is in use, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_page_fill(
    context: od_context,
    page_index: usize,
    out: Out<f32>,
) -> od_result {
    context.output(out, |context| Ok(get_page(context.recorder.atlas(), page_index)?.fill()))
}

/// Copies a page as RGBA with straight alpha to `out`, which has space for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_read_page(
    context: od_context,
    page_index: usize,
    out: Out<u8>,
    capacity: usize,
) -> od_result {
    context.run(|context| {
        let rgba = get_page(context.recorder.atlas(), page_index)?.to_rgba()?;
        // SAFETY: the contract makes `out` an array of `capacity`.
        unsafe { out.fill_array(capacity, rgba.len(), || Ok(rgba)) }
    })
}

fn get_page(atlas: &Atlas, index: usize) -> Result<Page<'_>> {
    let (parameter, count) = ("page_index", atlas.pages().len());
    atlas.pages().nth(index).ok_or(Error::IndexOutOfRange { parameter, index, count })
}
