//! Image decoding and file type detection.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, RgbaImage};
use onedraw::formats::{Image, Kind};

use crate::aseprite::writer;
use crate::common::{BLUE, CLEAR, RED, create_zip, encode_png, to_test_image};
use crate::support::TestImage;

/// 32x16, red on the left and blue on the right, with an Exif orientation.
pub fn encode_jpeg(orientation: u8) -> Vec<u8> {
    let rgb: Vec<_> =
        (0..512).flat_map(|at| if at % 32 < 16 { [255, 0, 0] } else { [0, 0, 255] }).collect();
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    let entry = [0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0];
    // The last two bytes imitate a thumbnail's end marker.
    encoder
        .set_exif_metadata([&b"II*\0\x08\0\0\0\x01\0"[..], &entry, b"\0\0\0\0\xff\xd9"].concat())
        .unwrap();
    encoder.write_image(&rgb, 32, 16, ExtendedColorType::Rgb8).unwrap();
    bytes
}

#[test]
fn a_jpeg_is_oriented_by_exif_and_detected_by_contents() {
    for (orientation, size, axis) in [(1, [32, 16], 0), (6, [16, 32], 1)] {
        let image = Image::open(create_zip(&[("A.PNG", &encode_jpeg(orientation))]).asset("a.png"))
            .unwrap();
        let expected = TestImage::from_fn(size, |at| if at[axis] < 16 { RED } else { BLUE });
        to_test_image(&image).assert_close(&expected, 4, "JPEG");
    }
}

#[test]
fn a_truncated_jpeg_is_an_error() {
    let original = encode_jpeg(1);
    assert!(
        (0..original.len()).all(|length| Image::decode("truncated", &original[..length]).is_err())
    );
    assert!(Image::decode("with a tail", &[&original[..], b"tail"].concat()).is_ok());
}

#[test]
fn a_colour_key_clears_only_that_colour() {
    let file = encode_png(&TestImage { size: [3, 1], pixels: vec![RED, [254, 0, 0, 255], BLUE] });
    let keyed = Image::decode("a", &file).unwrap().with_color_key([255, 0, 0]);
    assert_eq!(to_test_image(&keyed).pixels, [CLEAR, [254, 0, 0, 255], BLUE]);
}

#[test]
fn the_kind_is_detected_from_the_contents() {
    let kind = |bytes: &[u8]| Kind::of(create_zip(&[("file", bytes)]).asset("file"));
    for (bytes, expected) in [
        (&encode_jpeg(1)[..], Kind::Image),
        (b"\xef\xbb\xbf {\"meta\": {\"layers\": []}, \"frames\": {}}", Kind::Sheet),
        (b"\0\0\0\0\xe0\xa5", Kind::Sheet),
        (br#"{"layers": [{"frames": 1}], "type": "map"}"#, Kind::Map),
        (b"<?xml version=\"1.0\"?>\n<!-- <font> -->\n<map>", Kind::Map),
        (b"<font>", Kind::BitmapFont),
        (b"info face=a", Kind::BitmapFont),
        (b"BMF\x03", Kind::BitmapFont),
        (b"OTTO", Kind::TrueTypeFont),
    ] {
        assert_eq!(kind(bytes).unwrap(), expected);
    }
    for (bytes, evidence) in [
        (&b""[..], "is empty"),
        (b"<html/>", "the XML root is <html>"),
        (b"<tileset/>", "a Tiled tileset without its map is not supported"),
        (b"8BPS", "a Photoshop document is not supported"),
        (br#"{"ogmoVersion": "3", "layers": []}"#, "an Ogmo Editor file is not supported"),
        (b"<map width=", "not closed"),
        (b"PK\x03\x04", "found a zip archive"),
        (b"// notes", "the file starts with \"// notes\""),
        (b"{}", "neither frames nor layers"),
    ] {
        let error = kind(bytes).unwrap_err().to_string();
        assert!(error.contains(evidence), "{error}");
    }
    assert_eq!(kind(b"{\n\"frames\": [").unwrap_err().place.unwrap(), "line 2, column 11");
}

#[test]
fn every_lossless_format_decodes_and_rejects_truncation() {
    let pixels = [RED, BLUE, CLEAR, BLUE, RED, RED].repeat(8);
    let original = RgbaImage::from_raw(6, 8, pixels.concat()).unwrap();
    for extension in ["bmp", "gif", "qoi", "TGA", "webp"] {
        let mut bytes = Cursor::new(Vec::new());
        original.write_to(&mut bytes, ImageFormat::from_extension(extension).unwrap()).unwrap();
        let (name, bytes) = (format!("a.{extension}"), bytes.into_inner());
        let file = create_zip(&[(&name, &bytes)]).asset(&name);
        assert_eq!(Kind::of(&file).unwrap(), Kind::Image);
        assert_eq!(to_test_image(&Image::open(file).unwrap()).pixels, pixels, "{name}");
        assert!((0..bytes.len() / 2).all(|end| Image::decode(&name, &bytes[..end]).is_err()));
    }
}

#[test]
fn an_aseprite_file_decodes_as_its_first_frame_on_the_whole_canvas() {
    let first = vec![writer::encode_default_layer(), writer::encode_pixel_cel(0, 1, RED)];
    let file =
        writer::encode_file([3, 1], 32, &[first, vec![writer::encode_pixel_cel(0, 0, BLUE)]]);
    assert_eq!(to_test_image(&Image::decode("a", &file).unwrap()).pixels, [CLEAR, RED, CLEAR]);
    assert!(Image::decode("a", &writer::encode_file([3, 1], 32, &[])).is_err());
}
