//! Reads libGDX and Spine `.atlas` files, in the `xy` syntax and in the newer `bounds` syntax.

use std::str::FromStr;

use super::builder::{Sequences, SheetBuilder};
use super::frame::FrameDescriptor;
use super::slice::SliceDescriptor;
use super::{Sheet, SliceKey};
use crate::formats::packed_region::{PackedRegion, Rotation};
use crate::formats::pages::open_page;
use crate::formats::syntax::quote_excerpt;
use crate::formats::{Asset, Cause, Error, Image, Result};
use crate::math::Vec2;

/// A page or a region: a name on a line of its own, and the `key: values` lines after it.
struct Block<'a> {
    file: &'a Asset,
    name: &'a str,
    line_number: usize,
    is_page: bool,
    /// Keys and values, with their line numbers.
    entries: Vec<(&'a str, &'a str, usize)>,
}

/// Whether a region's position is among the first lines of `text`. The format has no signature.
pub(in crate::formats) fn has_signature(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    !text.trim_start().starts_with(['{', '<'])
        && lines.take(32).filter_map(split_entry).any(|(key, _)| is_position_key(key))
}

pub(super) fn read(file: &Asset, text: &str) -> Result<SheetBuilder> {
    let blocks = split_blocks(file, text)?;
    let mut sequences = Sequences::new();
    for (frame_index, region) in blocks.iter().filter(|block| !block.is_page).enumerate() {
        if let Some(number) = region.get_index()? {
            sequences.entry(region.name).or_default().push((number, frame_index));
        }
    }
    let is_only_page = blocks.iter().filter(|block| block.is_page).count() == 1;
    let (mut builder, mut page) = (SheetBuilder::new(file), None);
    for block in &blocks {
        if block.is_page {
            page = Some(block.add_page(&mut builder, is_only_page)?);
            continue;
        }
        let (page_index, scale) = page.ok_or_else(|| block.malformed("the region has no page"))?;
        // The packer takes the index from the end of the image's file name.
        let name = match block.get_index()? {
            Some(index) if sequences[block.name].len() > 1 => format!("{}_{index}", block.name),
            _ => block.name.to_owned(),
        };
        let region = block.read_region(page_index)?;
        if let Some(key) = block.read_nine_patch(builder.frames().len(), region.size.into())? {
            builder.slices.push(SliceDescriptor::new(name.clone(), [key]));
        }
        let (duration, pivot) = (Sheet::DEFAULT_FRAME_TIME, [0.0; 2]);
        builder.add_frame(file, FrameDescriptor { name, region, duration, pivot, scale })?;
    }
    builder.add_sequences(sequences)?;
    Ok(builder)
}

fn split_blocks<'a>(file: &'a Asset, text: &'a str) -> Result<Vec<Block<'a>>> {
    let (mut blocks, mut follows_blank_line) = (Vec::<Block<'a>>::new(), true);
    for (line, line_number) in text.lines().map(str::trim).zip(1..) {
        match (split_entry(line), blocks.last_mut()) {
            _ if line.is_empty() => follows_blank_line = true,
            (Some((key, values)), Some(block)) => {
                // A page follows a blank line, but so may a region after an edit.
                block.is_page &= !is_position_key(key);
                block.entries.push((key, values, line_number));
                follows_blank_line = false;
            }
            // Header entries, which carry nothing.
            (Some(_), None) => {}
            (None, _) => {
                Cause::check_limit(blocks.len() as u64 + 1, Sheet::MAX_TAGGED_FRAMES, "regions")
                    .map_err(|cause| file.error(cause))?;
                let is_page = std::mem::take(&mut follows_blank_line);
                blocks.push(Block { file, name: line, line_number, is_page, entries: Vec::new() });
            }
        }
    }
    Ok(blocks)
}

/// Returns `None` for a name, including a path that starts with a drive letter.
fn split_entry(line: &str) -> Option<(&str, &str)> {
    let (key, values) = line.split_once(':')?;
    (!values.starts_with(['/', '\\'])).then(|| (key.trim_end(), values.trim_start()))
}

fn is_position_key(key: &str) -> bool {
    matches!(key, "xy" | "bounds")
}

impl Block<'_> {
    /// Returns the page's index and scale.
    fn add_page(&self, builder: &mut SheetBuilder, is_only_page: bool) -> Result<(usize, f32)> {
        let is_premultiplied = self.get_values("pma")? == Some([true]);
        let image =
            open_page(self.file, self.name, is_only_page).and_then(
                |image| match is_premultiplied {
                    true => Image::from_premultiplied(image.size(), image.rgba()),
                    false => Ok(image),
                },
            );
        let index = image.and_then(|image| builder.pages.push(image));
        let [scale]: [f32; 1] = self.get_values("scale")?.unwrap_or([1.0]);
        if !scale.is_normal() || scale < 0.0 {
            return Err(self.malformed("scale is not a positive number"));
        }
        Ok((index.map_err(|cause| self.error_at(self.line_number, cause))?, scale))
    }

    fn read_region(&self, page_index: usize) -> Result<PackedRegion> {
        let bounds = self.get_values::<u32, 4>("bounds")?;
        let position = bounds.map(|[x, y, ..]| [x, y]).or(self.get_values("xy")?);
        let trimmed_size =
            bounds.map(|[.., width, height]| [width, height]).or(self.get_values("size")?);
        let (Some(position), Some(trimmed_size)) = (position, trimmed_size) else {
            return Err(self.malformed("the region has neither bounds nor xy and size"));
        };
        let offsets = self.get_values::<i32, 4>("offsets")?;
        let [left, bottom] =
            offsets.map(|[x, y, ..]| [x, y]).or(self.get_values("offset")?).unwrap_or_default();
        let size = offsets.map(|[.., width, height]| [width, height].map(i32::unsigned_abs));
        let size = size
            .or(self.get_values("orig")?)
            .filter(|size| *size != [0; 2])
            .unwrap_or(trimmed_size);
        let top = i64::from(size[1]) - i64::from(trimmed_size[1]) - i64::from(bottom);
        let rotation = self.read_rotation()?;
        Ok(PackedRegion {
            page_index,
            position: Vec2::from(position).cast(),
            stored_size: rotation.rotate_size(trimmed_size.into()),
            rotation,
            offset: Vec2::new(left.into(), top),
            size: size.map(|side| side.max(1)).into(),
        })
    }

    fn read_rotation(&self) -> Result<Rotation> {
        match self.find_entry("rotate") {
            None | Some(("false" | "0", _)) => Ok(Rotation::None),
            Some(("true" | "90", _)) => Ok(Rotation::CounterClockwise),
            Some(("180", _)) => Ok(Rotation::HalfTurn),
            Some(("270", _)) => Ok(Rotation::Clockwise),
            Some((angle, line_number)) => {
                let feature = format!("rotate {}", quote_excerpt(angle));
                Err(self.error_at(line_number, Cause::Unsupported(feature)))
            }
        }
    }

    fn read_nine_patch(&self, frame_index: usize, size: [u32; 2]) -> Result<Option<SliceKey>> {
        let reorder = |[left, right, top, bottom]: [i32; 4]| [left, top, right, bottom];
        let Some(split) = self.get_values("split")? else { return Ok(None) };
        let borders = reorder(split).map(|width| width.max(0).unsigned_abs());
        // A padding of -1 stands for the border on that side.
        let padding = self.get_values("pad")?.map(reorder).map(|padding| {
            std::array::from_fn(|side| u32::try_from(padding[side]).unwrap_or(borders[side]))
        });
        Ok(Some(SliceKey { padding, ..SliceKey::from_nine_patch(frame_index, size, borders) }))
    }

    /// The region's number in its animation. The file has -1 for none.
    fn get_index(&self) -> Result<Option<u64>> {
        Ok(self.get_values::<i64, 1>("index")?.and_then(|[index]| index.try_into().ok()))
    }

    fn get_values<T: FromStr, const N: usize>(&self, key: &str) -> Result<Option<[T; N]>> {
        let Some((text, line_number)) = self.find_entry(key) else { return Ok(None) };
        let values = text.split(',').take(N + 1).map(|value| value.trim().parse().ok());
        let values = values.collect::<Option<Vec<T>>>().and_then(|values| values.try_into().ok());
        values.map(Some).ok_or_else(|| {
            let (text, kind) = (quote_excerpt(text), std::any::type_name::<T>());
            self.error_at(
                line_number,
                Cause::malformed(format!("{key} is {text}, which is not {N} of type {kind}")),
            )
        })
    }

    /// The values and the line number of the last entry for `key`.
    fn find_entry(&self, key: &str) -> Option<(&str, usize)> {
        self.entries.iter().rfind(|entry| entry.0 == key).map(|entry| (entry.1, entry.2))
    }

    fn malformed(&self, reason: &str) -> Error {
        self.error_at(self.line_number, Cause::malformed(reason))
    }

    fn error_at(&self, line_number: usize, cause: Cause) -> Error {
        self.file.error(cause).at(format_args!("line {line_number}"))
    }
}
