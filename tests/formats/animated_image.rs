//! Animated GIF, PNG and WebP files.

use std::time::Duration;

use onedraw::formats::{Image, Sheet};
use onedraw::{Atlas, Playback};

use crate::common::*;
use crate::support::TestImage;

/// Two red pixels for 30 ms, and then the right one turns green, with no delay.
fn encode_apng(play_count: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, play_count).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.set_frame_delay(3, 100).unwrap();
    writer.write_image_data([RED, RED].as_flattened()).unwrap();
    writer.set_frame_delay(0, 100).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    writer.set_frame_position(1, 0).unwrap();
    writer.write_image_data(&GREEN).unwrap();
    writer.finish().unwrap();
    bytes
}

/// The same animation, without end.
fn encode_gif() -> Vec<u8> {
    let mut bytes = Vec::new();
    let frames = [([RED, RED], 30), ([RED, GREEN], 0)].map(|(pixels, milliseconds)| {
        let image = image::RgbaImage::from_raw(2, 1, pixels.concat()).unwrap();
        image::Frame::from_parts(image, 0, 0, image::Delay::from_numer_denom_ms(milliseconds, 1))
    });
    image::codecs::gif::GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    bytes
}

#[test]
fn frames_are_composited_and_keep_their_times() {
    let mut renderer = SpriteRenderer::new();
    for (bytes, playback, length) in [
        (encode_apng(0), Playback::Loop, 2),
        (encode_apng(3), Playback::Once, 6),
        (encode_gif(), Playback::Loop, 2),
    ] {
        let file = create_zip(&[("image", &bytes)]).asset("image");
        assert!(Image::is_animated(&file).unwrap());
        let sheet = Sheet::load(&mut renderer.atlas, file).unwrap();
        let animation = sheet.animation(Sheet::IMAGE_TAG).unwrap();
        assert_eq!((animation.playback(), animation.frames().count()), (playback, length));
        for (time, expected) in [(29, RED), (30, GREEN), (129, GREEN), (130, RED)] {
            let sprite = animation.frame(Duration::from_millis(time));
            assert_eq!(renderer.render_sprite(sprite).pixels, [RED, expected], "{time} ms");
        }
    }
}

#[test]
fn a_still_image_is_one_frame() {
    let png = encode_png(&TestImage { size: [1, 1], pixels: vec![RED] });
    let file = create_zip(&[("image", &png)]).asset("image");
    assert!(!Image::is_animated(&file).unwrap());
    assert_eq!(Sheet::load(&mut Atlas::default(), file).unwrap().frames().len(), 1);
}

#[test]
fn a_truncated_animation_is_an_error_that_names_the_frame() {
    let bytes = encode_apng(0);
    let file = create_zip(&[("image", &bytes[..bytes.len() - 30])]).asset("image");
    let error = Sheet::load(&mut Atlas::default(), file).unwrap_err();
    assert_eq!(error.place.as_deref(), Some("frame 1"), "{error}");
}

#[test]
#[ignore = "needs the third-party corpus"]
fn corpus_animations_have_all_their_frames() {
    let files = list_corpus_files(&[".gif", ".webp", ".png"]);
    for (path, features) in files.iter().filter(|(_, features)| features.contains(" frames")) {
        let sheet = Sheet::load(&mut Atlas::default(), path).unwrap();
        let expected = features.split(' ').nth(1).unwrap().parse();
        assert_eq!(Ok(sheet.frames().len()), expected, "{path:?}");
    }
}
