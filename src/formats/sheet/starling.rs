//! Reads the `TextureAtlas` XML of Starling and Sparrow, which Kenney's packs and Adobe Animate use.

use std::collections::HashMap;

use super::Sheet;
use super::builder::{Sequences, SheetBuilder};
use super::frame::FrameDescriptor;
use crate::formats::packed_region::{PackedRegion, Rotation};
use crate::formats::pages::open_page;
use crate::formats::syntax::{self, Element, ElementCounter, ParseResult};
use crate::formats::{Asset, Cause, Result};
use crate::math::Vec2;

pub(in crate::formats) const ROOT_NAME: &str = "TextureAtlas";

pub(super) fn read(file: &Asset, text: &str) -> Result<SheetBuilder> {
    let to_error = |error: syntax::ParseError| error.into_file_error(text, file);
    let root = syntax::xml::parse(text, &mut ElementCounter::default()).map_err(to_error)?;
    let scale = read_root(&root).map_err(to_error)?;
    let mut builder = SheetBuilder::new(file);
    let page = open_page(file, root.get_str("imagePath").unwrap_or_default(), true);
    page.and_then(|page| builder.pages.push(page))
        .map_err(|cause| file.error(cause).at("imagePath"))?;

    let (mut sequences, mut pivots) = (Sequences::new(), HashMap::new());
    for (index, element) in root.children_named("SubTexture").enumerate() {
        let name = element.get_str("name").unwrap_or_default();
        let (prefix, number) = split_frame_number(name);
        if let Some(number) = number {
            sequences.entry(prefix).or_default().push((number, index));
        }
        let region = read_region(element).map_err(to_error)?;
        // Animate writes a pivot only on the frames of an animation where it changes.
        let pivot: &mut [f64; 2] = pivots.entry(prefix).or_default();
        *pivot = element.get_pair_or(["pivotX", "pivotY"], *pivot).map_err(to_error)?;
        let pivot = (Vec2::from(*pivot) / region.size.cast::<f64>()).cast().into();
        let (name, duration) = (name.to_owned(), Sheet::DEFAULT_FRAME_TIME);
        builder.add_frame(file, FrameDescriptor { name, region, duration, pivot, scale })?;
    }
    sequences.retain(|prefix, frames| !prefix.is_empty() && frames.len() > 1);
    builder.add_sequences(sequences)?;
    Ok(builder)
}

/// Validates the root, and returns the sheet's scale.
fn read_root(root: &Element<'_>) -> ParseResult<f32> {
    if root.name != ROOT_NAME {
        return Err(root.malformed(format!("expected <{ROOT_NAME}>, found <{:.40}>", root.name)));
    } else if let Some(sprite) = root.find_child("sprite") {
        return Err(sprite.error(Cause::Unsupported("TexturePacker's generic XML".into())));
    }
    let scale = Some(root.get_or::<f64>("scale", 1.0)? as f32);
    let scale = scale.filter(|scale| scale.is_normal() && *scale > 0.0);
    scale.ok_or_else(|| root.malformed("scale is not a positive number"))
}

fn read_region(element: &Element<'_>) -> ParseResult<PackedRegion> {
    // Some exporters write fractions.
    let round = |pair: [f64; 2]| Vec2::from(pair).map(|value| value.round() as i32).cast::<i64>();
    let stored_size = round(element.require_pair(["width", "height"])?);
    let frame_size = round(element.get_pair_or(["frameWidth", "frameHeight"], [0.0; 2])?);
    if !stored_size.min(frame_size).all(|side| side >= 0) {
        return Err(element.malformed("a width or height is negative"));
    }
    let rotation = Rotation::clockwise_if(element.get_or("rotated", false)?);
    let (offset, size) = match frame_size.all(|side| side > 0) {
        true => (-round(element.get_pair_or(["frameX", "frameY"], [0.0; 2])?), frame_size.cast()),
        false => (Vec2::splat(0), rotation.rotate_size(stored_size.cast()).max(Vec2::splat(1))),
    };
    let position = round(element.require_pair(["x", "y"])?);
    Ok(PackedRegion {
        page_index: 0,
        position,
        stored_size: stored_size.cast(),
        rotation,
        offset,
        size,
    })
}

/// Splits a name such as `walk_07.png` into `walk` and 7.
fn split_frame_number(name: &str) -> (&str, Option<u64>) {
    let is_extension = |text: &str| text.starts_with(char::is_alphabetic) && text.len() <= 4;
    let stem =
        name.rsplit_once('.').filter(|parts| is_extension(parts.1)).map_or(name, |parts| parts.0);
    let prefix = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    (prefix.trim_end_matches(['_', '-', ' ', '/', '.']), stem[prefix.len()..].parse().ok())
}
