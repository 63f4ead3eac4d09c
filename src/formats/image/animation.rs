//! Decoding the frames of animated GIF, PNG and WebP files.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{ImageDecoder, ImageFormat, Limits};

use super::codec::decode;
use super::{ExifOrientation, Image, check_size, detect_format};
use crate::formats::{Asset, Cause, Result};

/// The composited frames of an image file, which are decoded on demand.
pub(in crate::formats) struct AnimationDecoder<'a> {
    /// The number of passes, or 0 to loop.
    pub repeat_count: u32,
    pub frames: Box<dyn Iterator<Item = Result<(Image, Duration), Cause>> + 'a>,
}

impl<'a> AnimationDecoder<'a> {
    /// A still image gives one frame of no duration.
    pub fn new(name: &'a Path, bytes: &'a [u8]) -> Result<Self, Cause> {
        match detect_format(name, bytes) {
            Some(ImageFormat::Gif) => {
                let decoder =
                    Self::from_codec(check_decoder(GifDecoder::new(Cursor::new(bytes))?)?);
                // A GIF counts the repeats after the first pass.
                let repeat_count = decoder.repeat_count + u32::from(decoder.repeat_count > 0);
                return Ok(Self { repeat_count, ..decoder });
            }
            Some(ImageFormat::Png) => {
                let decoder = check_decoder(PngDecoder::new(Cursor::new(bytes))?)?;
                if decoder.is_apng()? {
                    return Ok(Self::from_codec(decoder.apng()?));
                }
            }
            Some(ImageFormat::WebP) => {
                let decoder = check_decoder(WebPDecoder::new(Cursor::new(bytes))?)?;
                if decoder.has_animation() {
                    return Ok(Self::from_codec(decoder));
                }
            }
            _ => {}
        }
        let decode_still = || Ok((decode(name, bytes, ExifOrientation::Apply)?, Duration::ZERO));
        Ok(Self { repeat_count: 0, frames: Box::new(std::iter::once_with(decode_still)) })
    }

    fn from_codec(decoder: impl image::AnimationDecoder<'a>) -> Self {
        let repeat_count = match decoder.loop_count() {
            LoopCount::Infinite => 0,
            LoopCount::Finite(count) => count.get(),
        };
        let frames = decoder.into_frames().map(|frame| {
            let frame = frame?;
            let duration = frame.delay().into();
            Ok((Image(frame.into_buffer()), duration))
        });
        Self { repeat_count, frames: Box::new(frames) }
    }
}

impl Image {
    /// Whether a file is a GIF, PNG or WebP of more than one frame, which
    /// [`Sheet::load`](crate::formats::Sheet::load) reads as an animation.
    ///
    /// # Errors
    /// If the file cannot be read, or its header is corrupt.
    pub fn is_animated(file: impl Into<Asset>) -> Result<bool> {
        let file = file.into();
        let bytes = file.bytes()?;
        let decoder =
            AnimationDecoder::new(file.path(), &bytes).map_err(|cause| file.error(cause))?;
        let mut frames = decoder.frames;
        // The size hint spares a still image from being decoded.
        Ok(frames.size_hint().1 != Some(1) && frames.nth(1).is_some_and(|frame| frame.is_ok()))
    }
}

/// Checks the canvas size, and limits what a frame that is larger than the canvas may allocate.
fn check_decoder<D: ImageDecoder>(mut decoder: D) -> Result<D, Cause> {
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(4 * 4 * Image::MAX_PIXELS);
    decoder.set_limits(limits)?;
    Ok(decoder)
}
