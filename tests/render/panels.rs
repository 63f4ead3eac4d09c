//! Nine-slice panels and repeating fills.

use fastrand::Rng;
use onedraw::{
    Atlas, Batch, Camera, Color, Effect, Error, Filter, Frame, NineSlice, Transform, View,
};

use crate::art::{RED, add_image, add_solid, create_atlas, generate_noise};
use crate::support::{RenderFixture, TestImage};

#[test]
fn a_panel_keeps_its_corners_and_stretches_the_rest() {
    let image = generate_noise([9, 8], 1);
    // Each case is a border scale, and the source column and row for each output column and row.
    let cases: [(f32, &[u32], &[u32]); 3] = [
        (1.0, &[0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8], &[0, 1, 2, 3, 4, 4, 4, 5, 5, 5, 6, 7]),
        (
            2.0,
            &[0, 0, 1, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8],
            &[0, 0, 1, 1, 2, 2, 3, 3, 6, 6, 7, 7],
        ),
        (3.0, &[0, 1, 5, 6, 7, 8], &[0, 1, 2, 3, 6, 7]),
    ];
    for mut fixture in RenderFixture::each([16, 16]) {
        for (page_size, (scale, columns, rows)) in
            [4, 64].into_iter().flat_map(|n| cases.map(|c| (n, c)))
        {
            let mut atlas = create_atlas([page_size; 2], 64);
            let panel = NineSlice::new(add_image(&mut atlas, &image), [2, 4, 4, 2]).unwrap();
            let rect = [0.0, 0.0, columns.len() as f32, rows.len() as f32];
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.nine_slice(&panel.border_scale(scale), rect, Color::WHITE);
            });
            let expected = TestImage::from_fn([16, 16], |[x, y]| {
                let texel = columns.get(x as usize).zip(rows.get(y as usize));
                texel.map_or(Color::BLACK.into(), |(&x, &y)| image[[x, y]])
            });
            actual.assert_same(&expected, &format!("scale {scale} on pages of {page_size}"));
        }
    }
}

/// Draws twelve clipped panels with random positive or negative sizes, some mirrored or transposed.
fn draw_random_panels(frame: &mut Frame<'_>, panel: NineSlice, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let mut random_eighths =
        |range: std::ops::Range<i32>| rng.i32(range.start * 8..range.end * 8) as f32 / 8.0;
    for index in 0..12 {
        let rect = [
            random_eighths(0..60),
            random_eighths(0..60),
            random_eighths(-50..50),
            random_eighths(-50..50),
        ];
        let clip = [
            random_eighths(0..20),
            random_eighths(0..20),
            random_eighths(20..50),
            random_eighths(20..50),
        ];
        let transform = match (index + seed) % 6 {
            0 => Transform::at([64.0, 0.0]).scale([-1.0, 2.0]),
            1 if seed.is_multiple_of(2) => {
                Transform::from_columns([[0.0, 1.0], [1.0, 0.0], [0.0; 2]])
            }
            _ => Transform::IDENTITY,
        };
        let panel = panel.border_scale([1.0, 2.0, 0.5][index as usize % 3]);
        frame.with_clip(clip, |frame| {
            frame.with_transform(transform, |frame| frame.nine_slice(&panel, rect, RED.faded(0.8)));
        });
    }
}

#[test]
fn single_quad_panels_match_nine_quad_panels() {
    let (mut atlas, mut batch, image) =
        (Atlas::default(), Batch::default(), generate_noise([9, 8], 3));
    let panel = NineSlice::new(add_image(&mut atlas, &image), [2, 4, 4, 2]).unwrap();
    let filtered = atlas.add(image.as_pixels().filter(Filter::Linear)).unwrap();
    let texel_effect = Effect::new(
        "vec4 effect(Fragment f) { return vec4(floor(f.texel_position) / 8.0, f.color.r, 1.0); }",
    );
    for mut fixture in RenderFixture::each([64, 64]) {
        for seed in 0..30 {
            let [(nine_quad_image, nine_quad_count), (single_quad_image, single_quad_count)] =
                [0, 100].map(|earlier_panels| {
                    let mut frame = batch.begin(&mut atlas, fixture.view());
                    for _ in 0..earlier_panels {
                        frame.nine_slice(&panel, [900.0, 0.0, 20.0, 20.0], RED);
                    }
                    draw_random_panels(&mut frame, panel, seed);
                    if seed % 3 == 1 {
                        frame.sprite(filtered, [0.0, 0.0]);
                    }
                    fixture.clear(Color::BLACK);
                    fixture.try_draw(&frame, (seed % 3 == 2).then_some(&texel_effect)).unwrap();
                    (fixture.read(), frame.len())
                });
            single_quad_image.assert_same(&nine_quad_image, &format!("seed {seed}"));
            assert!(
                single_quad_count < nine_quad_count,
                "seed {seed}: {single_quad_count} quads, expected fewer than {nine_quad_count}"
            );
        }
    }
}

#[test]
fn a_repeating_fill_scrolls_and_stops_at_its_edges() {
    let image = generate_noise([7, 5], 2);
    for mut fixture in RenderFixture::each([40, 30]) {
        for (page_size, offset) in [(64, [0, 0]), (64, [3, -2]), (4, [-7_000_001, 5_000_003])] {
            let mut atlas = create_atlas([page_size; 2], 64);
            let sprite = add_image(&mut atlas, &image);
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.repeat(
                    sprite,
                    [4.0, 3.0, 31.0, 22.0],
                    offset.map(|n| n as f32),
                    Color::WHITE,
                );
            });
            let expected = TestImage::from_fn([40, 30], |[x, y]| {
                let [x, y] = [x as i32 - 4, y as i32 - 3];
                let texel = [(x - offset[0]).rem_euclid(7), (y - offset[1]).rem_euclid(5)];
                let is_inside = (0..31).contains(&x) && (0..22).contains(&y);
                if is_inside { image[texel.map(|n| n as u32)] } else { Color::BLACK.into() }
            });
            actual.assert_same(&expected, &format!("offset {offset:?}"));
        }
    }
}

#[test]
fn a_huge_repeating_fill_records_only_visible_quads() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let sprite = add_solid(&mut atlas, [8, 8], RED);
    let mut frame = batch.begin(&mut atlas, View::new([64, 64]));
    let huge_rect = [-8e6, -8e6, 16e6, 16e6];
    frame.repeat(sprite, huge_rect, [0.0; 2], RED);
    frame.with_camera(Camera::default().zoom(1e-5), |far| {
        far.repeat(sprite, huge_rect, [0.0; 2], RED)
    });
    assert_eq!(frame.len(), 64);
    assert!(matches!(frame.first_rejection(), Some(Error::TooManyRepeats { .. })));
}
