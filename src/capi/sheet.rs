//! Sprite sheets.

use std::ffi::c_char;

use super::arguments::{CText, Out, get_element};
use super::atlas::od_sprite;
use super::context::{Context, od_context};
use super::error::od_result;
use super::file::od_load_options;
use super::handle::{od_animation, od_sheet};
use super::table::StringPool;
use super::value::{od_insets, od_rect, od_vec2};
use crate::formats::{Sheet, SheetFrame};

/// The contents of a sheet.
#[repr(C)]
pub struct od_sheet_info {
    pub frame_count: usize,
    pub tag_count: usize,
}

/// One image of a sheet.
#[repr(C)]
pub struct od_sheet_frame {
    /// Valid until the sheet is freed.
    pub name: *const c_char,
    /// Unrotated, and at its untrimmed size.
    pub sprite: od_sprite,
    pub duration: f64,
    /// The pivot, for `od_draw_params.anchor`.
    pub anchor: od_vec2,
    /// Pixels per unit: 2 for @2x art.
    pub pixel_density: f32,
}

fn convert_frame(frame: &SheetFrame, strings: &mut StringPool) -> od_sheet_frame {
    od_sheet_frame {
        name: strings.intern(&frame.name),
        sprite: frame.sprite.into(),
        duration: frame.duration.as_secs_f64(),
        anchor: frame.pivot.into(),
        pixel_density: frame.scale,
    }
}

/// A named rectangle on a frame: an icon, a panel or a hit box. What it lacks is zero.
#[repr(C)]
pub struct od_sheet_slice {
    /// The image under it, on the first frame where it is visible.
    pub sprite: od_sprite,
    /// In the pixels of the untrimmed frame.
    pub rect: od_rect,
    /// For `od_nine_slice.borders`.
    pub borders: od_insets,
    /// The insets of a panel's content.
    pub padding: od_insets,
    /// In pixels from its top left corner.
    pub pivot: od_vec2,
}

/// Loads Aseprite or TexturePacker JSON, an .aseprite file, a libGDX, Spine or Starling atlas, or an
/// animated GIF, PNG or WebP.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_sheet(
    context: od_context,
    path: CText,
    options: Option<&od_load_options>,
    out: Out<od_sheet>,
) -> od_result {
    context.output(out, |context| {
        let (asset, filter) = context.read_load_arguments(path, options)?;
        let sheet =
            context.recorder.edit_atlas(|atlas| Sheet::load_filtered(atlas, asset, filter))?;
        context.set_load_warnings(sheet.warnings());
        context.objects.sheets.insert(sheet)
    })
}

/// Frees a sheet and removes its sprites. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_sheet(context: od_context, sheet: od_sheet) -> od_result {
    context.run(|context| context.unload(|objects| &mut objects.sheets, sheet, Sheet::unload))
}

/// Gets the numbers of frames and tags.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_sheet_info(
    context: od_context,
    sheet: od_sheet,
    out: Out<od_sheet_info>,
) -> od_result {
    context.output(out, |context| {
        let sheet = context.objects.sheets.get(sheet)?;
        Ok(od_sheet_info { frame_count: sheet.frames().len(), tag_count: sheet.tags().len() })
    })
}

/// Gets a frame by its index.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_sheet_frame(
    context: od_context,
    sheet: od_sheet,
    frame_index: usize,
    out: Out<od_sheet_frame>,
) -> od_result {
    context.output(out, |context| {
        let (sheet, strings) = context.objects.sheets.get_with_strings(sheet)?;
        Ok(convert_frame(get_element(sheet.frames(), frame_index, "frame_index")?, strings))
    })
}

/// Gets the first frame of this name.
#[unsafe(no_mangle)]
pub extern "C" fn od_find_sheet_frame(
    context: od_context,
    sheet: od_sheet,
    name: CText,
    out: Out<od_sheet_frame>,
) -> od_result {
    context.output(out, |context| {
        let (sheet, strings) = context.objects.sheets.get_with_strings(sheet)?;
        Ok(convert_frame(sheet.frame(name.read("name")?)?, strings))
    })
}

/// Gets the name of a tag, which is valid until the sheet is freed.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_sheet_tag_name(
    context: od_context,
    sheet: od_sheet,
    tag_index: usize,
    out: Out<*const c_char>,
) -> od_result {
    context.output(out, |context| {
        let (sheet, strings) = context.objects.sheets.get_with_strings(sheet)?;
        Ok(strings.intern(&get_element(sheet.tags(), tag_index, "tag_index")?.name))
    })
}

/// Creates the animation of the first tag of this name, or a loop of every frame if `tag` is `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_sheet_animation(
    context: od_context,
    sheet: od_sheet,
    tag: CText,
    out: Out<od_animation>,
) -> od_result {
    context.output(out, |Context { objects, .. }| {
        let sheet = objects.sheets.get(sheet)?;
        objects.animations.insert(match tag.read_optional("tag")? {
            Some(tag) => sheet.animation(tag)?.clone(),
            None => sheet.whole_animation(),
        })
    })
}

/// Gets the first slice of this name, as it is on the frame at `frame_index`.
#[unsafe(no_mangle)]
pub extern "C" fn od_find_sheet_slice(
    context: od_context,
    sheet: od_sheet,
    name: CText,
    frame_index: usize,
    out: Out<od_sheet_slice>,
) -> od_result {
    context.output(out, |context| {
        let slice = context.objects.sheets.get(sheet)?.slice(name.read("name")?)?;
        let key = slice.key(frame_index);
        let [x, y] = key.map_or([0; 2], |key| key.position).map(|value| value as f32);
        let [width, height] = key.map_or([0; 2], |key| key.size).map(|value| value as f32);
        let pivot = key.and_then(|key| key.pivot).unwrap_or_default();
        Ok(od_sheet_slice {
            sprite: slice.sprite.into(),
            rect: od_rect { x, y, width, height },
            borders: key.and_then(|key| key.borders).unwrap_or_default().into(),
            padding: key.and_then(|key| key.padding).unwrap_or_default().into(),
            pivot: pivot.map(|value| value as f32).into(),
        })
    })
}
