//! Validates what a format reader parses, and builds a [`Sheet`] from it.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::frame::FrameDescriptor;
use super::slice::SliceDescriptor;
use super::tag::TagDescriptor;
use super::{Sheet, SheetData};
use crate::formats::pages::Pages;
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Cause, Error, Result, WarningCause};
use crate::reloadable::Reloadable;
use crate::{Atlas, Filter, Sprite};

/// The number and the frame index of each frame of an animation, by the animation's name.
pub(super) type Sequences<'a> = HashMap<&'a str, Vec<(u64, usize)>>;

/// A sheet's contents before they are added to an atlas.
pub(super) struct SheetBuilder {
    file: Asset,
    pub pages: Pages,
    frames: Vec<FrameDescriptor>,
    /// Each tag, with the frame indices of one forward pass.
    tags: Vec<(TagDescriptor, Vec<usize>)>,
    /// The total length of all tags, including repeats.
    tagged_frame_count: u64,
    pub slices: Vec<SliceDescriptor>,
    pub warnings: WarningList,
}

impl SheetBuilder {
    pub fn new(file: &Asset) -> Self {
        let (pages, frames, tags, tagged_frame_count, slices, warnings) = Default::default();
        Self { file: file.clone(), pages, frames, tags, tagged_frame_count, slices, warnings }
    }

    pub fn frames(&self) -> &[FrameDescriptor] {
        &self.frames
    }

    /// Adds a frame that is defined in `file`, clipped to its page.
    pub fn add_frame(&mut self, file: &Asset, mut frame: FrameDescriptor) -> Result<()> {
        let position = format_args!("frame {:?}", frame.name);
        let warning = self.pages.validate(&mut frame.region);
        if let Some(cause) = warning.map_err(|cause| file.error(cause).at(position))? {
            self.warnings.push(file, position, cause);
        }
        self.frames.push(frame);
        Ok(())
    }

    /// Adds a tag of the frames whose numbers are in `range`. `frame_numbers` has the number of
    /// each frame, in ascending order.
    pub fn add_range_tag(
        &mut self,
        tag: TagDescriptor,
        range: RangeInclusive<u32>,
        frame_numbers: &[u64],
    ) -> Result<()> {
        let (from, to) = range.into_inner();
        if from > to {
            let reason = format!("first frame {from} is after last frame {to}");
            return Err(self.tag_error(&tag, Cause::Malformed(reason)));
        }
        let indices = frame_numbers.partition_point(|&number| number < from.into())
            ..frame_numbers.partition_point(|&number| number <= to.into());
        if indices.len() as u64 <= (to - from).into() {
            let cause = WarningCause::IncompleteTag { from, to, frame_count: indices.len() };
            self.warnings.push(&self.file, format_args!("tag {:?}", tag.name), cause);
        }
        self.add_tag(tag, indices.collect())
    }

    /// Adds a tag, unless `frame_indices` is empty.
    pub fn add_tag(&mut self, tag: TagDescriptor, frame_indices: Vec<usize>) -> Result<()> {
        self.tagged_frame_count += frame_indices.len() as u64 * u64::from(tag.repeat_count.max(1));
        Cause::check_limit(self.tagged_frame_count, Sheet::MAX_TAGGED_FRAMES, "frames in all tags")
            .map_err(|cause| self.tag_error(&tag, cause))?;
        if !frame_indices.is_empty() {
            self.tags.push((tag, frame_indices));
        }
        Ok(())
    }

    /// Adds a looping tag for each of `sequences`, with its frames in order of their numbers.
    pub fn add_sequences(&mut self, sequences: Sequences<'_>) -> Result<()> {
        let mut sequences = Vec::from_iter(sequences);
        sequences.sort_unstable_by_key(|(_, frames)| frames[0].1);
        for (name, mut frames) in sequences {
            frames.sort_unstable();
            let indices = frames.into_iter().map(|(_, index)| index).collect();
            self.add_tag(TagDescriptor::looping(name.to_owned()), indices)?;
        }
        Ok(())
    }

    /// Maps each name to the index of the first frame that has it.
    pub fn index_frames_by_name(&self) -> HashMap<String, usize> {
        let frames = self.frames.iter().enumerate().rev();
        frames.map(|(index, frame)| (frame.name.clone(), index)).collect()
    }

    pub fn build(self, atlas: &mut Atlas, filter: Filter) -> Result<Sheet> {
        let frame_indices = self.index_frames_by_name();
        let Self { file, pages, frames, tags, slices, warnings, .. } = self;
        if frames.is_empty() {
            return Err(file.error(Cause::malformed("the sheet has no frames")));
        }
        let slice_regions = slices.iter().map(|slice| {
            let mut region = slice.find_region(&frames);
            let validated = region.as_mut().map(|region| pages.validate(region)).transpose();
            validated
                .map_err(|cause| file.error(cause).at(format_args!("slice {:?}", slice.name)))?;
            Ok(region)
        });
        let slice_regions = slice_regions.collect::<Result<Vec<_>>>()?;

        let regions = frames.iter().map(|frame| frame.region);
        let regions = regions.chain(slice_regions.iter().flatten().copied());
        let sprites = pages.add_to_atlas(atlas, regions, filter).map_err(|e| file.error(e))?;

        let frames = frames.into_iter().map(|frame| {
            let sprite = sprites.by_region[&frame.region];
            frame.build(sprite)
        });
        let frames: Vec<_> = frames.collect();
        let tags = tags.into_iter().map(|(tag, indices)| tag.build(indices, &frames)).collect();
        let slices = slices.into_iter().zip(slice_regions).map(|(slice, region)| {
            slice.build(region.map_or(Sprite::NONE, |region| sprites.by_region[&region]))
        });
        let slices = slices.collect();
        let data =
            SheetData { file, frames, frame_indices, tags, slices, sprites: sprites.all, warnings };
        Ok(Sheet(Reloadable::new(data)))
    }

    fn tag_error(&self, tag: &TagDescriptor, cause: Cause) -> Error {
        self.file.error(cause).at(format_args!("tag {:?}", tag.name))
    }
}
