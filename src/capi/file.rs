//! Files and images.

use std::ffi::{c_char, c_void};

use bytemuck::Zeroable;

use super::arguments::{CText, Out, Unchecked, copy_or_zero, filter_nonzero, read_array, require};
use super::atlas::{od_filter, od_pixels, od_sprite};
use super::context::{Context, od_context};
use super::error::{Error, Result, od_result, report};
use super::handle::{od_image, od_source};
use crate::Filter;
use crate::formats::{Asset, Image, Source, Warning};

/// The options that loaders share. Each takes `NULL` for the defaults.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_load_options {
    /// Where paths are looked up. The default is the disk.
    pub source: od_source,
    /// The filter of the sprites.
    pub filter: Unchecked<od_filter>,
}

/// A file in memory.
#[repr(C)]
pub struct od_embedded_file {
    pub path: CText,
    /// It is not copied, so it must stay valid and unchanged until the context is destroyed.
    pub data: *const c_void,
    pub size: usize,
}

impl Context {
    pub fn find_asset(&self, source: od_source, path: &str) -> Result<Asset> {
        let source = self.objects.sources.get_optional(source)?;
        Ok(source.map_or_else(|| path.into(), |source| source.asset(path)))
    }

    pub fn read_load_arguments(
        &self,
        path: CText,
        options: Option<&od_load_options>,
    ) -> Result<(Asset, Filter)> {
        let od_load_options { source, filter } = copy_or_zero(options);
        Ok((self.find_asset(source, path.read("path")?)?, filter.read("filter")?.into()))
    }

    pub fn set_load_warnings(&mut self, warnings: &[Warning]) {
        self.load_warnings = warnings.iter().map(|warning| format!("{warning}\n")).collect();
        self.load_warnings.push('\0');
    }
}

/// Opens a directory or a zip archive. Lookup in it ignores case if no file matches exactly.
#[unsafe(no_mangle)]
pub extern "C" fn od_open_source(
    context: od_context,
    path: CText,
    out: Out<od_source>,
) -> od_result {
    context.output(out, |context| context.objects.sources.insert(Source::open(path.read("path")?)?))
}

/// Opens a copy of a zip archive in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_zip_source(
    context: od_context,
    data: *const c_void,
    size: usize,
    out: Out<od_source>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `data` an array of `size` bytes.
        let bytes = unsafe { read_array::<u8>(data.cast(), size, "data") }?;
        context.objects.sources.insert(Source::zip("memory.zip", bytes.to_vec())?)
    })
}

/// Creates a source of files that are compiled into the program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_embedded_source(
    context: od_context,
    files: *const od_embedded_file,
    count: usize,
    out: Out<od_source>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `files` an array of `count`. Each file's `data` outlives the
        // context, which owns every clone of the source.
        let files: Result<Vec<_>> = unsafe {
            let files = read_array(files, count, "files")?.iter();
            files
                .map(|file| {
                    Ok((file.path.read("path")?, read_array(file.data.cast(), file.size, "data")?))
                })
                .collect()
        };
        context.objects.sources.insert(Source::embedded(files?))
    })
}

/// Creates a source that has the files of `top`, and those of `base` that `top` lacks.
#[unsafe(no_mangle)]
pub extern "C" fn od_overlay_sources(
    context: od_context,
    top: od_source,
    base: od_source,
    out: Out<od_source>,
) -> od_result {
    context.output(out, |context| {
        let sources = &mut context.objects.sources;
        sources.insert(sources.get(top)?.clone().over(sources.get(base)?.clone()))
    })
}

/// Frees a source. What was loaded from it stays valid.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_source(context: od_context, source: od_source) -> od_result {
    context.run(|context| context.objects.sources.destroy(source))
}

/// Gets the defects that the last sheet, map or bitmap font loaded with, one per line, or "". The
/// string is valid until the next such load.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_load_warnings(context: od_context, out: Out<*const c_char>) -> od_result {
    context.output(out, |context| Ok(context.load_warnings.as_ptr().cast()))
}

/// Reads a PNG, JPEG, GIF, WebP, BMP, TGA, QOI or Aseprite file, and adds it to the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_sprite(
    context: od_context,
    path: CText,
    options: Option<&od_load_options>,
    out: Out<od_sprite>,
) -> od_result {
    context.output(out, |context| {
        let (asset, filter) = context.read_load_arguments(path, options)?;
        let image = Image::open(&asset)?;
        let sprite = context.recorder.edit_atlas(|atlas| {
            atlas.add(image.pixels().filter(filter)).map_err(|error| asset.error(error))
        })?;
        Ok(sprite.into())
    })
}

/// Reads an image file without adding it to the atlas, for `od_add_grid` or `od_set_normal_map`.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_image(
    context: od_context,
    path: CText,
    options: Option<&od_load_options>,
    out: Out<od_image>,
) -> od_result {
    context.output(out, |context| {
        let (asset, _) = context.read_load_arguments(path, options)?;
        context.objects.images.insert(Image::open(asset)?)
    })
}

/// Decodes an image file in memory. `name` appears in errors, and must end in ".tga" for a TGA file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_decode_image(
    context: od_context,
    name: CText,
    data: *const c_void,
    size: usize,
    out: Out<od_image>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `data` an array of `size` bytes.
        let bytes = unsafe { read_array(data.cast(), size, "data") }?;
        context.objects.images.insert(Image::decode(name.read("name")?, bytes)?)
    })
}

/// Gets a view of an image's pixels, with `OD_FILTER_NEAREST`. It is valid until the image is freed.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_image_pixels(
    context: od_context,
    image: od_image,
    out: Out<od_pixels>,
) -> od_result {
    context.output(out, |context| {
        let image = context.objects.images.get(image)?;
        let (rgba, size) = (image.rgba().as_ptr().cast(), image.size().into());
        Ok(od_pixels { rgba, size, ..od_pixels::zeroed() })
    })
}

/// Frees an image. Sprites that were added from it stay.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_image(context: od_context, image: od_image) -> od_result {
    context.run(|context| context.objects.images.destroy(image))
}

/// Writes pixels to a PNG file. `pixels->crop` must be zero.
#[unsafe(no_mangle)]
pub extern "C" fn od_save_png(path: CText, pixels: Option<&od_pixels>) -> od_result {
    report(|| {
        let (path, pixels) = (path.read("path")?, require(pixels, "pixels")?);
        if filter_nonzero(pixels.crop).is_some() {
            return Err(Error::InvalidArgument("`crop` must be zero"));
        }
        let (size, rgba) = (pixels.size.into(), pixels.read_bytes()?);
        let image = match pixels.is_premultiplied {
            true => Image::from_premultiplied(size, rgba)?,
            false => Image::from_rgba(size, rgba.to_vec())?,
        };
        Ok(image.save(path)?)
    })
}
