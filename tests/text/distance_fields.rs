//! BMFonts whose pages are signed distance fields.

use std::path::Path;

use onedraw::{Atlas, BitmapFont, Color, TextStyle, Transform, View};

use crate::support::{RenderFixture, TestImage};

/// Loads a font of size 16 whose `A` is a 16x16 field with a range of 4 texels.
fn load_font(
    atlas: &mut Atlas,
    field: &str,
    to_pixel: impl Fn([u8; 2]) -> [u8; 4],
) -> onedraw::formats::Result<BitmapFont> {
    // The distances to the vertical and the horizontal sides of a centred square of 8 texels.
    let encode =
        |texel: u32| ((0.5 + (4.0 - (texel as f32 - 7.5).abs()) / 4.0) * 255.0).round() as u8;
    let page = TestImage::from_fn([16, 16], |position| to_pixel(position.map(encode)));
    let directory = tempfile::tempdir().unwrap();
    save_png(&page, &directory.path().join("a.png"));
    let descriptor = format!(
        "info size=16\ncommon lineHeight=16 base=16\npage id=0 file=\"a.png\"\ndistanceField {field}\n\
         char id=65 x=0 y=0 width=16 height=16 xoffset=0 yoffset=0 xadvance=16"
    );
    std::fs::write(directory.path().join("a.fnt"), descriptor).unwrap();
    BitmapFont::load(atlas, directory.path().join("a.fnt"))
}

fn save_png(image: &TestImage, path: &Path) {
    let mut encoder =
        png::Encoder::new(std::fs::File::create(path).unwrap(), image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(image.pixels.as_flattened()).unwrap();
}

#[test]
fn each_page_layout_has_sharp_edges_at_any_scale() {
    let mut atlas = Atlas::default();
    let sdf = "fieldType=sdf distanceRange=4";
    let fonts = [
        load_font(&mut atlas, sdf, |[x, y]| [255, 255, 255, x.min(y)]),
        load_font(&mut atlas, sdf, |[x, y]| [x.min(y), 0, 0, 255]),
        // Its alpha, which an MTSDF uses for another distance, must not be premultiplied.
        load_font(&mut atlas, "fieldType=mtsdf distanceRange=4", |[x, y]| [x, y, 0, 7]),
    ]
    .map(Result::unwrap);
    for mut fixture in RenderFixture::each([160, 160]) {
        for (font, is_multichannel) in fonts.iter().zip([false, false, true]) {
            for size in [16_u32, 48, 160] {
                let style = TextStyle::default().size(size as f32);
                let actual = fixture.paint(&mut atlas, |frame| frame.text(font, "A", style));
                let square = [size / 4, size / 4, size / 2, size / 2].map(|length| length as f32);
                let expected = fixture.paint(&mut atlas, |frame| frame.fill(square, Color::WHITE));
                // A single channel rounds corners, within a texel.
                let is_near_edge = |pixel: u32| {
                    [size / 4, size * 3 / 4].iter().any(|edge| edge.abs_diff(pixel) <= size / 16)
                };
                let get_tolerance = |[x, y]: [u32; 2]| {
                    if !is_multichannel && is_near_edge(x) && is_near_edge(y) { 255 } else { 24 }
                };
                actual.assert_within(&expected, get_tolerance, &format!("size {size}"));
            }
        }
        let view = View::new([160, 160]).sharp();
        let rotated = fixture.render(&mut atlas, view, Color::BLACK, |frame| {
            frame.with_transform(Transform::at([80.0, -20.0]).rotate(0.7), |frame| {
                frame.text(&fonts[2], "A", TextStyle::default().size(128.0));
            });
        });
        let area: f32 = rotated.pixels.iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum();
        let edge_count = rotated.pixels.iter().filter(|pixel| (1..255).contains(&pixel[0])).count();
        assert!(
            (area - 4096.0).abs() < 40.0 && (128..400).contains(&edge_count),
            "{area}, {edge_count}"
        );
    }
}

#[test]
fn an_invalid_field_is_an_error_that_names_the_file() {
    for (field, cause) in [
        ("fieldType=x distanceRange=4", "fieldType=x"),
        ("fieldType=sdf distanceRange=0", "distanceRange=0"),
    ] {
        let error = load_font(&mut Atlas::default(), field, |_| [0; 4]).unwrap_err().to_string();
        assert!(error.contains("a.fnt") && error.contains(cause), "{error}");
    }
}
