//! Decoding and encoding image files.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{Image, check_size};
use crate::formats::{Asset, Cause, Error, Result, aseprite, other_formats};

const SUPPORTED_FORMATS: &str = "PNG, JPEG, GIF, WebP, BMP, TGA, QOI or Aseprite";

/// Whether decoding applies a file's EXIF orientation tag.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum ExifOrientation {
    Apply,
    Ignore,
}

impl Image {
    /// Reads a PNG, JPEG, GIF, WebP, BMP, TGA, QOI or Aseprite file, by path or from a
    /// [`Source`](crate::formats::Source), and applies its EXIF orientation. An animated file
    /// yields its first frame, and [`Sheet::load`](crate::formats::Sheet::load) reads all of them.
    ///
    /// The format is detected from the contents, except that TGA, which has no signature, needs
    /// the extension `.tga`.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`Image::decode`].
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        Self::open_with(&file.into(), ExifOrientation::Apply)
    }

    /// Decodes the bytes of a file named `name`, as [`Image::open`] does.
    ///
    /// # Errors
    /// If the data is corrupt, is in an unsupported format, or exceeds [`Image::MAX_PIXELS`].
    pub fn decode(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        Self::decode_with(name.as_ref(), bytes, ExifOrientation::Apply)
    }

    /// Writes a PNG, regardless of the extension of `path`.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        // Encodes to memory, because `BufWriter` discards the error of its final flush.
        fs::write(path, self.encode_png(path)?).map_err(|cause| Error::new(path, cause))
    }

    /// `path` is used only in an error.
    pub(crate) fn encode_png(&self, path: &Path) -> Result<Vec<u8>> {
        let mut png = Cursor::new(Vec::new());
        self.0.write_to(&mut png, ImageFormat::Png).map_err(|cause| Error::new(path, cause))?;
        Ok(png.into_inner())
    }

    pub(in crate::formats) fn open_with(file: &Asset, exif: ExifOrientation) -> Result<Self> {
        decode(file.path(), &file.bytes()?, exif).map_err(|cause| file.error(cause))
    }

    pub(in crate::formats) fn decode_with(
        name: &Path,
        bytes: &[u8],
        exif: ExifOrientation,
    ) -> Result<Self> {
        decode(name, bytes, exif).map_err(|cause| Error::new(name, cause))
    }
}

/// Detects a format by its signature, or TGA by the extension of `name`.
pub(in crate::formats) fn detect_format(name: &Path, bytes: &[u8]) -> Option<ImageFormat> {
    let tga = || ImageFormat::from_path(name).ok().filter(|&format| format == ImageFormat::Tga);
    image::guess_format(bytes).ok().or_else(tga)
}

pub(super) fn decode(name: &Path, bytes: &[u8], exif: ExifOrientation) -> Result<Image, Cause> {
    if aseprite::has_signature(bytes) {
        return aseprite::decode_first_frame(bytes);
    }
    let format = match detect_format(name, bytes) {
        Some(ImageFormat::Jpeg) if !has_jpeg_end_marker(bytes) => {
            Err(Cause::malformed("the file is truncated"))
        }
        Some(format) if format.reading_enabled() => Ok(format),
        Some(format) => {
            let name = format!("{format:?}").to_uppercase();
            Err(Cause::Unsupported(format!("the {name} image format")))
        }
        None => Err(other_formats::name_by_signature(bytes).unwrap_or_else(|| {
            Cause::malformed(format!("not an image: expected {SUPPORTED_FORMATS}"))
        })),
    }?;
    // `ImageReader::decode` rejects images over 512 MiB. `check_size` replaces that limit.
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation =
        (exif == ExifOrientation::Apply).then(|| decoder.orientation()).transpose()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if let Some(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(Image(image.into_rgba8()))
}

/// Detects truncation, which the JPEG decoder fills with grey and does not report.
fn has_jpeg_end_marker(bytes: &[u8]) -> bool {
    // Skips the header segments, because an embedded thumbnail has its own end marker.
    let mut rest = &bytes[2..];
    while let [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One bit per pixel, which is fast to encode at any size.
    fn encode_black_png(width: u32, height: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_depth(png::BitDepth::One);
        encoder.set_compression(png::Compression::Fastest);
        let rows = vec![0; (width.div_ceil(8) * height) as usize];
        encoder.write_header().unwrap().write_image_data(&rows).unwrap();
        bytes
    }

    #[test]
    fn an_image_wider_than_any_texture_decodes() {
        let image = Image::decode("wide.png", &encode_black_png(70_000, 2)).unwrap();
        assert_eq!(image.size(), [70_000, 2]);
        assert_eq!(image.rgba()[..4], [0, 0, 0, 255]);
    }

    #[test]
    fn the_size_limit_is_16384_squared() {
        assert!(check_size(16384, 16384).is_ok());
        assert!(Image::blank([0, 1]).is_err() && Image::blank([1 << 25, 1]).is_err());
        let error = Image::decode("large.png", &encode_black_png(16384, 16385)).unwrap_err();
        assert!(matches!(error.cause, Cause::ImageSize { width: 16384, height: 16385 }), "{error}");
    }

    #[test]
    fn a_truncated_file_is_an_error_that_names_it() {
        let png = encode_black_png(40, 40);
        // The last 16 bytes are a checksum and the end marker, which hold no pixels.
        for length in 0..png.len() - 16 {
            let error = Image::decode("truncated.png", &png[..length]).unwrap_err();
            assert!(error.to_string().starts_with("truncated.png: "), "{error}");
        }
    }

    #[test]
    fn an_unsupported_format_is_named() {
        let error = Image::decode("a.png", b"II*\0").unwrap_err().to_string();
        assert_eq!(error, "a.png: the TIFF image format is not supported");
    }
}
