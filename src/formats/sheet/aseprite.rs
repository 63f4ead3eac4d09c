//! Reads an `.aseprite` file as a sheet.

use std::time::Duration;

use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};

use super::SliceKey;
use super::builder::SheetBuilder;
use super::frame::FrameDescriptor;
use super::slice::{SliceDescriptor, center_to_borders};
use super::tag::{Direction, TagDescriptor};
use crate::formats::aseprite::{Compositor, Document, plan_frames};
use crate::formats::packed_region::PackedRegion;
use crate::formats::{Asset, Cause, Result};
use crate::math::Vec2;

pub(super) fn read(file: &Asset, bytes: &[u8]) -> Result<SheetBuilder> {
    let document = Document::parse(bytes)
        .map_err(|(offset, cause)| file.error(cause).at(format_args!("byte {offset}")))?;
    let frame_error =
        |(index, cause): (usize, Cause)| file.error(cause).at(format_args!("frame {index}"));
    let plans = plan_frames(&document, &document.frames).map_err(frame_error)?;

    let (mut builder, mut compositor) = (SheetBuilder::new(file), Compositor::new(&document));
    for (index, (frame, plan)) in document.frames.iter().zip(plans).enumerate() {
        let bounds = plan.bounds;
        let page_index = match bounds.area() {
            0 => Ok(0),
            _ => compositor.composite(frame, &plan).and_then(|page| builder.pages.push(page)),
        };
        let page_index = page_index.map_err(|cause| frame_error((index, cause)))?;
        let region = PackedRegion {
            offset: Vec2::new(bounds.x, bounds.y).cast(),
            size: document.size.into(),
            ..PackedRegion::new(page_index, Vec2::splat(0), bounds.size().into())
        };
        let name = format_frame_name(file, index, document.frames.len());
        let duration = Duration::from_millis(frame.milliseconds.into());
        let frame = FrameDescriptor { name, region, duration, pivot: [0.0; 2], scale: 1.0 };
        builder.add_frame(file, frame)?;
    }
    let frame_numbers: Vec<_> = (0..document.frames.len() as u64).collect();
    for tag in &document.tags {
        let range = (*tag.frames.start()).into()..=(*tag.frames.end()).into();
        builder.add_range_tag(convert_tag(tag), range, &frame_numbers)?;
    }
    builder.slices = document.slices.iter().map(convert_slice).collect();
    Ok(builder)
}

/// Matches Aseprite's JSON export, so that a game can use either file.
fn format_frame_name(file: &Asset, index: usize, frame_count: usize) -> String {
    let name = file.path().file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    if frame_count == 1 { name.to_string() } else { format!("{stem} {index}{extension}") }
}

fn convert_tag(tag: &Tag<'_>) -> TagDescriptor {
    let direction = match tag.animation_direction {
        AnimationDirection::Reverse => Direction::Reverse,
        AnimationDirection::PingPong => Direction::Pingpong,
        AnimationDirection::PingPongReverse => Direction::PingpongReverse,
        // Aseprite also plays an unknown direction forward.
        AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
    };
    TagDescriptor { name: tag.name.into(), direction, repeat_count: tag.animation_repeat.into() }
}

fn convert_slice(slice: &SliceChunk<'_>) -> SliceDescriptor {
    let keys = slice.slice_keys.iter().map(|key| {
        let size = [key.width, key.height];
        let center = key.nine_patch.as_ref();
        SliceKey {
            frame: key.frame_number as usize,
            position: [key.x, key.y],
            size,
            borders: center.map(|c| center_to_borders([c.x, c.y], [c.width, c.height], size)),
            padding: None,
            pivot: key.pivot.as_ref().map(|pivot| [pivot.x, pivot.y]),
        }
    });
    SliceDescriptor::new(slice.name.into(), keys)
}
