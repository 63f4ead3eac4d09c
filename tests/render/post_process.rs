//! Blur, bloom and CRT, against their formulas.

use onedraw::{Atlas, Bloom, Blur, Color, Material, Rect};

use crate::art::{add_image, add_solid, create_rects_image, generate_noise};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [24, 20];

/// A two-dimensional Gaussian of `radius / 3`, clamped to the edges.
fn blur_image(image: &TestImage, radius: i32) -> TestImage {
    TestImage::from_fn(image.size, |[x, y]| {
        let (mut sum, mut weight_sum) = ([0.0; 4], 0.0);
        for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)))
        {
            let sigma = f64::from(radius) / 3.0;
            let weight = (-f64::from(dx * dx + dy * dy) / (2.0 * sigma * sigma)).exp();
            let pixel = image[[
                x.saturating_add_signed(dx).min(SIZE[0] - 1),
                y.saturating_add_signed(dy).min(SIZE[1] - 1),
            ]];
            sum = std::array::from_fn(|channel| sum[channel] + weight * f64::from(pixel[channel]));
            weight_sum += weight;
        }
        sum.map(|value| (value / weight_sum).round() as u8)
    })
}

#[test]
fn a_blur_is_a_gaussian_in_two_passes() {
    let (image, mut atlas) = (generate_noise(SIZE, 1), Atlas::default());
    let (source, mut blur) = (add_image(&mut atlas, &image), Blur::new(&mut atlas, SIZE).unwrap());
    for mut fixture in RenderFixture::each(SIZE) {
        for radius in [0, 2, 7] {
            fixture.expected_call_count = Some(3);
            let actual = fixture.paint(&mut atlas, |frame| {
                let blurred = blur.apply(frame, source, radius as f32);
                frame.sprite(blurred, [0.0; 2]);
            });
            let expected = if radius == 0 { image.clone() } else { blur_image(&image, radius) };
            actual.assert_close(&expected, 1, &format!("radius {radius}"));
        }
    }
}

#[test]
fn bloom_adds_a_blur_of_only_the_bright_parts() {
    let bright = create_rects_image(SIZE, Color::rgb(255, 128, 0), &[[4, 5, 3, 3]]);
    let mut image = bright.clone();
    image.pixels[10 * 24 + 18] = [100, 100, 100, 255];
    let mut atlas = Atlas::default();
    let (source, mut bloom) =
        (add_image(&mut atlas, &image), Bloom::new(&mut atlas, SIZE).unwrap());
    let glow = blur_image(&bright, 4);
    let expected = TestImage::from_fn(SIZE, |pixel| {
        std::array::from_fn(|channel| image[pixel][channel].saturating_add(glow[pixel][channel]))
    });
    for mut fixture in RenderFixture::each(SIZE) {
        fixture.expected_call_count = Some(4);
        let actual = fixture.paint(&mut atlas, |frame| {
            let glow = bloom.apply(frame, source, 0.5, 4.0);
            frame.sprite(source, [0.0; 2]);
            frame.sprite(glow, [0.0; 2]);
        });
        actual.assert_close(&expected, 1, "bloom");
    }
}

#[test]
fn each_part_of_the_crt_acts_alone() {
    let mut atlas = Atlas::default();
    let grey = Color::rgb(128, 128, 128);
    let source = add_solid(&mut atlas, [16, 16], grey);
    for mut fixture in RenderFixture::each([64, 64]) {
        let mut render = |enabled: &str| {
            let mut crt = Material::crt();
            for name in ["curvature", "scanlines", "grille", "vignette"] {
                crt.set(name, f32::from(name == enabled));
            }
            fixture.paint(&mut atlas, |frame| {
                frame.with_material(&crt, |frame| {
                    frame.sprite(source, Rect::new(0.0, 0.0, 64.0, 64.0))
                });
            })
        };
        assert_eq!(render("none").count(grey), 64 * 64);
        let curved = render("curvature");
        assert_eq!([curved[[1, 1]], curved[[32, 1]]], [Color::BLACK, grey].map(<[u8; 4]>::from));
        let lines = render("scanlines");
        assert!(lines[[9, 32]][0] + 50 < lines[[9, 33]][0] && lines[[9, 32]] == lines[[40, 36]]);
        let grille = render("grille");
        assert!((0..3).all(|channel| grille[[30 + channel as u32, 9]][channel] == 255));
        let vignette = render("vignette");
        assert!(vignette[[0, 0]][0] < 8 && vignette[[32, 32]][0] == 128);
    }
}
