//! Reads Aseprite and TexturePacker JSON, which share one schema with different optional fields.

mod numbering;
mod schema;

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;

use self::schema::{Entries, Frame, Meta, Root, Texture};
use super::builder::SheetBuilder;
use super::frame::FrameDescriptor;
use super::slice::{SliceDescriptor, center_to_borders};
use super::tag::TagDescriptor;
use super::{Sheet, SliceKey};
use crate::formats::packed_region::{PackedRegion, Rotation};
use crate::formats::pages::open_page;
use crate::formats::{Asset, Cause, Result, WarningCause};
use crate::math::Vec2;

pub(super) fn read(file: &Asset) -> Result<SheetBuilder> {
    let mut builder = SheetBuilder::new(file);
    let mut root: Root = file.read_json()?;
    add_textures(&mut builder, file, &mut root)?;

    // Every file of a multipack lists all the others, so no recursion is needed.
    let mut visited = HashSet::from([file.path().to_owned()]);
    let packs = root.meta.related_multi_packs.iter().map(|name| file.resolve(name));
    for pack in packs.filter(|pack| visited.insert(pack.path().to_owned())) {
        let result = pack.read_json().and_then(|mut r| add_textures(&mut builder, &pack, &mut r));
        result.map_err(|cause| file.error(cause).at("related_multi_packs"))?;
    }

    add_tags_and_slices(&mut builder, root.meta)?;
    if let Some(animations) = root.animations {
        add_animations(&mut builder, file, animations)?;
    }
    Ok(builder)
}

fn add_textures(builder: &mut SheetBuilder, file: &Asset, root: &mut Root) -> Result<()> {
    let image = root.meta.image.take();
    let main_texture = root.frames.take().map(|frames| Texture { image, frames, scale: None });
    let textures: Vec<_> = main_texture.into_iter().chain(root.textures.drain(..)).collect();
    let is_only_page = textures.len() == 1;
    for Texture { image, mut frames, scale } in textures {
        numbering::restore_order(&mut frames.0);
        let scale = scale.as_ref().or(root.meta.scale.as_ref());
        let scale = scale.map_or(Ok(1.0), parse_scale).unwrap_or_else(|cause| {
            builder.warnings.push(file, "scale", cause);
            1.0
        });
        let image = open_page(file, &image.unwrap_or_default(), is_only_page);
        let page_index = image.and_then(|image| builder.pages.push(image));
        let page_index = page_index.map_err(|cause| file.error(cause).at("image"))?;
        for (key, mut frame) in frames.0 {
            let name = key.or(frame.filename.take());
            let name = name.unwrap_or_else(|| builder.frames().len().to_string());
            let region = convert_region(&frame, page_index)
                .map_err(|cause| file.error(cause).at(format_args!("frame {name:?}")))?;
            if let Some(key) = find_nine_slice(&frame, builder.frames().len(), region.size.into()) {
                builder.slices.push(SliceDescriptor::new(name.clone(), [key]));
            }
            let duration = frame.duration.map(|time| Duration::from_millis(time.0.into()));
            let duration = duration.unwrap_or(Sheet::DEFAULT_FRAME_TIME);
            let pivot = frame.pivot.or(frame.anchor).map_or([0.0; 2], |point| [point.x, point.y]);
            builder.add_frame(file, FrameDescriptor { name, region, duration, pivot, scale })?;
        }
    }
    Ok(())
}

/// Exporters write the scale as a number or as a string.
fn parse_scale(value: &Value) -> Result<f32, WarningCause> {
    let scale = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let scale = scale.map(|scale| scale as f32).filter(|scale| scale.is_normal() && *scale > 0.0);
    scale.ok_or_else(|| WarningCause::InvalidScale { value: format!("{:.40}", value.to_string()) })
}

/// A slice key that covers `frame`, if it has nine-slice borders.
fn find_nine_slice(frame: &Frame, frame_index: usize, size: [u32; 2]) -> Option<SliceKey> {
    let borders = frame.borders.map(|b| [b.left, b.top, b.right, b.bottom].map(|width| width.0));
    let borders = borders.or(frame.center.map(|c| center_to_borders(c.position(), c.size(), size)));
    borders.map(|borders| SliceKey::from_nine_patch(frame_index, size, borders))
}

fn convert_region(frame: &Frame, page_index: usize) -> Result<PackedRegion, Cause> {
    if frame.triangles.is_some() {
        // The rectangles of such frames overlap, so each would include parts of its neighbours.
        return Err(Cause::Unsupported("polygon packing".into()));
    }
    let packed_size = Vec2::from(frame.frame.size());
    let trim = frame.sprite_source_size;
    let trimmed_size = trim.map_or(packed_size, |rect| rect.size().into());
    let size = frame.source_size.map_or(trimmed_size, |size| Vec2::new(size.w.0, size.h.0));
    // Some packers write an offset for untrimmed frames, which engines ignore.
    let is_untrimmed = frame.trimmed != Some(true.into()) && trimmed_size == size;
    let offset = trim.filter(|_| !is_untrimmed).map_or([0; 2], |rect| rect.position());
    // Aseprite's inner padding enlarges the packed rectangle equally on every side.
    let excess = packed_size.zip_with(trimmed_size, u32::saturating_sub);
    let padding = if excess.x == excess.y { excess.x / 2 } else { 0 };
    Ok(PackedRegion {
        page_index,
        position: Vec2::from(frame.frame.position()).cast(),
        stored_size: if frame.rotated { packed_size.yx() } else { packed_size },
        rotation: Rotation::clockwise_if(frame.rotated),
        offset: Vec2::from(offset).cast::<i64>() - i64::from(padding),
        size,
    })
}

fn add_tags_and_slices(builder: &mut SheetBuilder, meta: Meta) -> Result<()> {
    let names = builder.frames().iter().map(|frame| frame.name.as_str());
    let frame_numbers = numbering::infer_frame_numbers(names, &meta);
    for schema::Tag { name, from, to, direction, repeat } in meta.tags {
        let tag = TagDescriptor { name, direction, repeat_count: repeat.map_or(0, |n| n.0) };
        builder.add_range_tag(tag, from.0..=to.0, &frame_numbers)?;
    }
    for mut slice in meta.slices {
        // Keys on omitted frames move to the next frame, where the latest must take precedence.
        slice.keys.sort_by_key(|key| key.frame.0);
        let keys = slice.keys.iter().map(|key| convert_slice_key(key, &frame_numbers));
        builder.slices.push(SliceDescriptor::new(slice.name, keys));
    }
    Ok(())
}

fn add_animations(
    builder: &mut SheetBuilder,
    file: &Asset,
    animations: Entries<Vec<String>>,
) -> Result<()> {
    let indices_by_name = builder.index_frames_by_name();
    for (name, frame_names) in animations.0 {
        let (name, mut frame_indices) = (name.unwrap_or_default(), Vec::new());
        for frame_name in frame_names {
            match indices_by_name.get(&frame_name) {
                Some(&index) => frame_indices.push(index),
                None => {
                    let cause = WarningCause::MissingAnimationFrame { name: frame_name };
                    builder.warnings.push(file, format_args!("animation {name:?}"), cause);
                }
            }
        }
        builder.add_tag(TagDescriptor::looping(name), frame_indices)?;
    }
    Ok(())
}

fn convert_slice_key(key: &schema::SliceKey, frame_numbers: &[u64]) -> SliceKey {
    let size = key.bounds.size();
    SliceKey {
        frame: frame_numbers.partition_point(|&number| number < key.frame.0),
        position: key.bounds.position(),
        size,
        borders: key.center.map(|center| center_to_borders(center.position(), center.size(), size)),
        padding: None,
        pivot: key.pivot.map(|point| [point.x.0, point.y.0]),
    }
}
