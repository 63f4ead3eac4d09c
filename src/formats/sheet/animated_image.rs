//! Reads an animated GIF, PNG or WebP as a sheet. A still image is a sheet of one frame.

use super::Sheet;
use super::builder::SheetBuilder;
use super::frame::FrameDescriptor;
use super::tag::TagDescriptor;
use crate::formats::image::AnimationDecoder;
use crate::formats::packed_region::PackedRegion;
use crate::formats::{Asset, Cause, Result};
use crate::math::Vec2;

pub(super) fn read(file: &Asset, bytes: &[u8]) -> Result<SheetBuilder> {
    let decoder = AnimationDecoder::new(file.path(), bytes).map_err(|cause| file.error(cause))?;
    let (mut builder, repeat_count) = (SheetBuilder::new(file), decoder.repeat_count);
    for (index, frame) in decoder.frames.enumerate() {
        let frame = frame.and_then(|(image, duration)| {
            Cause::check_limit(index as u64 + 1, Sheet::MAX_TAGGED_FRAMES, "frames")?;
            let size = image.size().into();
            let region = PackedRegion::new(builder.pages.push(image)?, Vec2::splat(0), size);
            // Browsers also use 100 ms for a frame with no delay.
            let duration = if duration.is_zero() { Sheet::DEFAULT_FRAME_TIME } else { duration };
            Ok(FrameDescriptor {
                name: index.to_string(),
                region,
                duration,
                pivot: [0.0; 2],
                scale: 1.0,
            })
        });
        builder.add_frame(
            file,
            frame.map_err(|cause| file.error(cause).at(format_args!("frame {index}")))?,
        )?;
    }
    let frame_count = builder.frames().len();
    // Encoders write 65,535 repeats to mean that there is no end.
    let is_endless = repeat_count >= u16::MAX.into()
        || frame_count as u64 * u64::from(repeat_count) > Sheet::MAX_TAGGED_FRAMES;
    let tag = TagDescriptor::looping(Sheet::IMAGE_TAG.to_owned());
    let tag = if is_endless { tag } else { TagDescriptor { repeat_count, ..tag } };
    builder.add_tag(tag, (0..frame_count).collect())?;
    Ok(builder)
}
