//! A sheet's frames, animations and slices, laid out in rows.

use std::time::Duration;

use onedraw::formats::{Result, Sheet, SheetFrame, Slice, Tag};
use onedraw::math::Vec2;
use onedraw::{Animation, Frame, Rect, Region};

use super::SheetLayout;

pub struct SheetPreview {
    items: Vec<PreviewItem>,
    size: [u32; 2],
    gap: u32,
}

pub struct PreviewItem {
    pub name: String,
    animation: Animation,
    /// Its position in the layout, and the bounding size of its frames.
    region: Region,
}

impl SheetPreview {
    /// Shows the frame, tag or slice named `name`, or else the frame with that index.
    pub fn single(sheet: &Sheet, name: &str) -> Result<Self> {
        let item = sheet.frame(name).map(PreviewItem::from_frame).or_else(|no_such_frame| {
            let frame_by_index = || sheet.frames().get(name.parse::<usize>().ok()?);
            (sheet.tag(name).ok().map(PreviewItem::from_tag))
                .or_else(|| sheet.slice(name).ok().map(PreviewItem::from_slice))
                .or_else(|| frame_by_index().map(PreviewItem::from_frame))
                .ok_or(no_such_frame)
        });
        Ok(Self::arrange([vec![item?]], 0))
    }

    pub fn overview(sheet: &Sheet, layout: SheetLayout) -> Self {
        let frames = || sheet.frames().iter().map(PreviewItem::from_frame).collect::<Vec<_>>();
        let all_frames = || PreviewItem::new("all frames", sheet.whole_animation());
        match layout {
            SheetLayout::Frames => Self::arrange([frames()], 0),
            SheetLayout::Animation => Self::arrange([vec![all_frames()]], 0),
            SheetLayout::Overview => {
                let frames = frames();
                let mut animations: Vec<_> =
                    sheet.tags().iter().map(PreviewItem::from_tag).collect();
                // Frames of different sizes are unrelated sprites, not an animation.
                let is_uniform = frames.iter().all(|frame| frame.region == frames[0].region);
                if animations.is_empty() && is_uniform && frames.len() > 1 {
                    animations.push(all_frames());
                }
                let slices = sheet.slices().iter().map(PreviewItem::from_slice).collect();
                let heights = frames.iter().map(|frame| u64::from(frame.region.height));
                let gap = (heights.sum::<u64>() / frames.len() as u64).div_ceil(3) as u32;
                Self::arrange([animations, frames, slices], gap)
            }
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The gap between items, in pixels.
    pub fn gap(&self) -> u32 {
        self.gap
    }

    pub fn items(&self) -> &[PreviewItem] {
        &self.items
    }

    pub fn draw(&self, frame: &mut Frame<'_>, now: Duration) {
        for item in &self.items {
            frame.sprite(item.animation.frame(now), item.rect().position());
        }
    }

    /// Shelf packing into an approximate square. Each group starts a new row.
    fn arrange<const N: usize>(mut groups: [Vec<PreviewItem>; N], gap: u32) -> Self {
        let padded_size = |item: &PreviewItem| item.region.size().map(|side| side + gap);
        let areas =
            groups.iter().flatten().map(|item| Region::whole(padded_size(item)).area() as f64);
        let row_width = areas.sum::<f64>().sqrt() as u32;
        let (mut size, mut bottom) = ([1, 1], 0_u32);
        for group in &mut groups {
            let [mut x, mut y] = [0, bottom];
            for item in group {
                if x >= row_width {
                    [x, y] = [0, bottom];
                }
                (item.region.x, item.region.y) = (x, y);
                let [width, height] = padded_size(item);
                x = x.saturating_add(width);
                bottom = bottom.max(y.saturating_add(height));
                size = [size[0].max(x - gap), size[1].max(bottom - gap)];
            }
        }
        Self { items: groups.into_iter().flatten().collect(), size, gap }
    }
}

impl PreviewItem {
    pub fn rect(&self) -> Rect {
        let Region { x, y, width, height } = self.region;
        [x, y, width, height].map(|value| value as f32).into()
    }

    fn from_frame(frame: &SheetFrame) -> Self {
        Self::new(&frame.name, frame.sprite.into())
    }

    fn from_tag(tag: &Tag) -> Self {
        Self::new(&tag.name, tag.animation.clone())
    }

    fn from_slice(slice: &Slice) -> Self {
        Self::new(&slice.name, slice.sprite.into())
    }

    fn new(name: &str, animation: Animation) -> Self {
        let sizes = animation.frames().map(|(sprite, _)| Vec2::from(sprite.size()).cast::<u32>());
        let size = sizes.fold(Vec2::splat(1_u32), |a, b| a.max(b)).into();
        Self { name: name.to_owned(), animation, region: Region::whole(size) }
    }
}
