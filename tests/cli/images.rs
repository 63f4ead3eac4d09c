//! `onedraw render` with image files.

use std::fs;

use image::{Rgba, RgbaImage};

use super::{TestDirectory, opaque_noise, render};

#[test]
fn render_is_exact_across_pages() {
    let image = opaque_noise(131, 77);
    for options in ["", "--page-size 16", "--page-size 128"] {
        assert!(render(&image, options) == image, "{options}");
    }
}

#[test]
fn render_is_exact_past_the_gl_limit() {
    for image in [opaque_noise(40_001, 3), opaque_noise(3, 40_001)] {
        assert!(render(&image, "") == image, "{:?}", image.dimensions());
    }
}

#[test]
fn render_scales_with_the_nearest_filter() {
    // Large enough to be rendered in several parts. No scale puts a pixel's center on a texel's
    // edge.
    let image = opaque_noise(1035, 1050);
    for (numerator, denominator) in [(3, 1), (5, 3), (1, 3), (1, 15)] {
        let texel = |pixel| (2 * pixel + 1) * denominator / (2 * numerator);
        let [width, height] =
            [image.width(), image.height()].map(|side| side * numerator / denominator);
        let expected = RgbaImage::from_fn(width, height, |x, y| image[(texel(x), texel(y))]);
        let options =
            format!("--page-size 256 --scale {}", f64::from(numerator) / f64::from(denominator));
        assert!(render(&image, &options) == expected, "{options}");
    }
}

#[test]
fn render_averages_pixels_with_the_linear_and_mipmap_filters() {
    // Large enough to be rendered in several parts, and for small pages to hold only part of it.
    let image = opaque_noise(1200, 64);
    for (filter, factor) in [("linear", 2), ("mipmap", 8)] {
        let options =
            format!("--page-size 64 --filter {filter} --scale {}", 1.0 / f64::from(factor));
        for (x, y, pixel) in render(&image, &options).enumerate_pixels() {
            let block = (0..factor * factor)
                .map(|index| (x * factor + index % factor, y * factor + index / factor));
            let mean = block.map(|position| u32::from(image[position][0])).sum::<u32>()
                / (factor * factor);
            assert!(
                mean.abs_diff(pixel[0].into()) <= 2,
                "{options}: {pixel:?} at {x},{y}, expected {mean}"
            );
        }
    }
}

#[test]
fn render_writes_straight_alpha() {
    let image = RgbaImage::from_fn(256, 1, |x, _| Rgba([255, 0, 255, x as u8]));
    let mut expected = image.clone();
    expected[(0, 0)] = Rgba([0; 4]);
    assert_eq!(render(&image, ""), expected);
}

#[test]
fn an_invalid_file_is_a_one_line_error() {
    let directory = TestDirectory::with_image(&opaque_noise(600, 600));
    let png = fs::read(directory.0.path().join("in.png")).unwrap();
    for (name, bytes) in [("empty.png", &[][..]), ("text.png", b"text"), ("cut.png", &png[..999])] {
        fs::write(directory.0.path().join(name), bytes).unwrap();
        directory.assert_failure(&format!("render {name} -o out.png"), 1, name);
    }
    directory.assert_failure("render missing.png -o out.png", 1, "missing.png");
    directory.assert_failure("render in.png -o nowhere/out.png", 1, "nowhere/out.png");
    directory.assert_failure("render in.png -o out.png --scale 1e9", 1, "smaller --scale");
    directory.assert_failure("render in.png -o out.png --page-size 4", 1, "in.png");
    directory.assert_failure("render in.png -o out.png --page-size 1048576", 1, "in.png");
    directory.assert_failure(
        "--headless --frames 1 --stats --screenshot nowhere/out.png",
        1,
        "nowhere/out.png",
    );
}
