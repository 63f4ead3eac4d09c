//! Adjacent quads have no gaps or overlaps, and neighbouring atlas texels do not bleed.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{
    Atlas, Camera, Color, Filter, Fit, Frame, Grid, NineSlice, Place, Tile, TileLayer, TileMap,
    View,
};

use crate::art::{
    FILTERS, GREEN, MAGENTA, add_image, create_atlas, create_rects_image, generate_noise,
    random_between, to_flip,
};
use crate::support::{Format, RenderFixture, TestImage};

#[test]
fn neighbouring_texels_do_not_bleed_into_a_sprite() {
    let sheet = TestImage::from_fn([12, 12], |position| {
        if position.iter().all(|value| (4..8).contains(value)) { GREEN } else { MAGENTA }.into()
    });
    for mut fixture in RenderFixture::each([1, 1]) {
        for (filter, format) in with_formats(FILTERS) {
            let (mut atlas, pixels) = (Atlas::default(), sheet.as_pixels().filter(filter));
            let whole = atlas.add(pixels).unwrap();
            let cell = atlas.add_grid(pixels, Grid::cells(3, 3)).unwrap()[4];
            fixture.retarget([8 * 24, 8 * 24], format);
            for view in [fixture.view(), fixture.view().sharp()] {
                let actual = fixture.render(&mut atlas, view, Color::BLACK, |frame| {
                    for (scale, rotation) in [(1.0, 0.0), (4.0, 0.0), (0.3, 0.0), (2.7, 0.6)] {
                        for step in 0..64_u8 {
                            let position =
                                [step % 8, step / 8].map(|n| 12.0 + f32::from(n) * 24.125);
                            let draw_params = Place::centered(position)
                                .scale(scale)
                                .rotation(rotation)
                                .additive();
                            frame.sprite(cell, draw_params);
                            frame.sprite_part(whole, [4, 4, 4, 4], draw_params);
                        }
                    }
                });
                let green =
                    TestImage::from_fn(actual.size, |position| [0, actual[position][1], 0, 255]);
                actual.assert_same(&green, &format!("{filter:?} on {format:?}"));
                assert!(actual.count(GREEN) >= 64 * 15 * 15);
            }
        }
    }
}

fn with_formats<T: Copy>(cases: [T; 2]) -> impl Iterator<Item = (T, Format)> {
    cases.into_iter().flat_map(|case| [(case, Format::Rgba8), (case, Format::Multisampled)])
}

#[test]
fn texels_are_equal_in_size_at_integer_scales_and_any_offset() {
    let image = generate_noise([11, 9], 1);
    for mut fixture in RenderFixture::each([48, 40]) {
        for page_size in [8, 64] {
            let mut atlas = create_atlas([page_size; 2], 16);
            let sprite = add_image(&mut atlas, &image);
            for (scale, eighths) in (1..=4).flat_map(|scale| (0..8).map(move |n| (scale, n))) {
                let draw_params = Place::at([eighths as f32 / 8.0; 2]).scale(scale as f32);
                // A pixel whose centre is on the top or the left edge is inside.
                let start = u32::from(eighths > 4);
                let expected = TestImage::from_fn([48, 40], |position| {
                    let [x, y] = position.map(|value| value.wrapping_sub(start) / scale);
                    if x < 11 && y < 9 { image[[x, y]] } else { Color::BLACK.into() }
                });
                let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, draw_params));
                actual.assert_same(&expected, &format!("{draw_params:?} on pages of {page_size}"));
            }
        }
    }
}

/// Asserts that the draw function from `prepare` covers every pixel exactly once. That function
/// must fill a square of 400 units around the origin with the given image.
fn assert_seamless<D: Fn(&mut Frame<'_>)>(prepare: impl Fn(&mut Atlas, &TestImage, Filter) -> D) {
    // A translucent colour reveals overlaps as well as gaps.
    let green = Color::rgba(0, 255, 0, 128);
    let mut rng = Rng::with_seed(7);
    for mut fixture in RenderFixture::each([1, 1]) {
        for (filter, format) in with_formats(FILTERS) {
            let mut atlas = create_atlas([16, 16], 256);
            let draw = prepare(&mut atlas, &TestImage::filled([50, 50], green), filter);
            for step in 0..24_u8 {
                let window = [rng.u32(60..100) | 1, rng.u32(40..80)];
                let position = [(); 2].map(|()| match step % 2 {
                    0 => f64::from(rng.i8(-40..40)) / 2.0,
                    _ => rng.f64() * 40.0 - 20.0,
                });
                let zoom = [1.0, 1.5, random_between(&mut rng, 0.6, 5.0)][usize::from(step % 3)];
                let rotation = if step % 4 == 3 { rng.f32() * 7.0 } else { 0.0 };
                let camera = Camera::centered_on(position).zoom(zoom).rotation(rotation);
                fixture.retarget(window, format);
                let view = if step < 16 {
                    fixture.view()
                } else {
                    View::fitted(window, [64, 48], Fit::Cover)
                };
                let actual = fixture
                    .render(&mut atlas, view, MAGENTA, |frame| frame.with_camera(camera, &draw));
                let case = format!("{camera:?}, {filter:?} on {format:?}");
                actual.assert_close(&TestImage::filled(window, [127, 128, 127, 255]), 1, &case);
            }
        }
    }
}

#[test]
fn a_map_has_no_seams() {
    assert_seamless(|atlas, image, filter| {
        let tiles = atlas.add_grid(image.as_pixels().filter(filter), Grid::cells(10, 10)).unwrap();
        let (mut map, mut rng) = (TileMap::new([5, 5], tiles).unwrap(), Rng::with_seed(1));
        let tile = |_| Tile::new(rng.u32(..100)).flipped(to_flip([(); 3].map(|()| rng.bool())));
        map.layers.push(TileLayer::from_fn([80, 80], tile).unwrap());
        map.layers[0].offset = [-200.3; 2];
        move |frame| frame.tiles(&map, Duration::ZERO)
    });
}

#[test]
fn a_map_of_split_tiles_has_no_seams() {
    assert_seamless(|atlas, image, filter| {
        let tiles = atlas.add_grid(image.as_pixels().filter(filter), Grid::cells(2, 2)).unwrap();
        let mut map = TileMap::new([25, 25], tiles).unwrap();
        map.layers.push(TileLayer::from_fn([2, 2], |[x, y]| Tile::new(x + 2 * y)).unwrap());
        map.layers[0].repeat = [true; 2];
        move |frame| frame.tiles(&map, Duration::ZERO)
    });
}

#[test]
fn a_split_image_has_no_seams() {
    assert_seamless(|atlas, image, filter| {
        let sprite = atlas.add(image.as_pixels().filter(filter)).unwrap();
        move |frame| frame.sprite(sprite, Place::centered([0.3, 0.0]).scale(8.1))
    });
}

#[test]
fn a_repeating_fill_has_no_seams() {
    assert_seamless(|atlas, image, filter| {
        let sprite =
            atlas.add(image.as_pixels().crop([0, 0, 7, 3]).unwrap().filter(filter)).unwrap();
        move |frame| frame.repeat(sprite, [-200.1, -200.0, 400.0, 400.0], [0.3, 0.5], Color::WHITE)
    });
}

#[test]
fn a_panel_has_no_seams() {
    assert_seamless(|atlas, image, filter| {
        let sprite = atlas.add(image.as_pixels().filter(filter)).unwrap();
        let panel = NineSlice::new(sprite, [20; 4]).unwrap().border_scale(9.7);
        move |frame| frame.nine_slice(&panel, [-200.1, -200.0, 400.3, 400.7], Color::WHITE)
    });
}

#[test]
fn filtering_is_continuous_across_the_regions_of_a_split_image() {
    let image = generate_noise([30, 21], 2);
    for mut fixture in RenderFixture::each([120, 90]) {
        let [split, whole] = [8, 64].map(|page_size| {
            let mut atlas = create_atlas([page_size; 2], 64);
            let sprite = atlas.add(image.as_pixels().filter(Filter::Linear)).unwrap();
            fixture
                .paint(&mut atlas, |frame| frame.sprite(sprite, Place::at([0.25, 1.0]).scale(3.75)))
        });
        split.assert_close(&whole, 2, "split against whole");
    }
}

#[test]
fn a_fill_far_larger_than_the_view_keeps_its_edge() {
    for mut fixture in RenderFixture::each([16, 16]) {
        for extent in [1e3, 1e5, 1e6] {
            let actual = fixture.paint(&mut Atlas::default(), |frame| {
                frame.fill([5.0, -extent, extent, 2.0 * extent], GREEN);
            });
            actual.assert_same(
                &create_rects_image([16, 16], GREEN, &[[5, 0, 11, 16]]),
                &format!("{extent}"),
            );
        }
    }
}
