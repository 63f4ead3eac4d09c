//! Fits, scale factors, conversions and the sharp filter.

use fastrand::Rng;
use onedraw::{Atlas, Batch, Camera, Color, Fit, Place, Transform, View};

use crate::art::{
    GREEN, RED, add_image, create_atlas, create_rects_image, generate_noise, get_pixel_centre,
    random_between,
};
use crate::support::{RenderFixture, TestImage};

#[test]
fn each_fit_gives_its_area_and_draws_nothing_outside_it() {
    for mut fixture in RenderFixture::each([51, 30]) {
        for (logical, fit, area, corner) in [
            ([12, 12], Fit::Integer, [13, 3, 24, 24], [13.0, 3.0]),
            ([60, 60], Fit::Integer, [10, 0, 30, 30], [10.0, 0.0]),
            ([12, 12], Fit::Contain, [10, 0, 30, 30], [10.0, 0.0]),
            ([17, 3], Fit::Contain, [0, 10, 51, 9], [0.0, 10.0]),
            ([12, 12], Fit::Cover, [0, 0, 51, 30], [0.0, -11.0]),
            ([12, 12], Fit::Stretch, [0, 0, 51, 30], [0.0, 0.0]),
        ] {
            let view = View::fitted([51, 30], logical, fit);
            assert_eq!(view.logical_to_window([0.0; 2]), Some(corner));
            let [width, height] = view.logical_size();
            for rect in [[0.0, 0.0, width, height], [-99.0, -99.0, 999.0, 999.0]] {
                let actual = fixture
                    .render(&mut Atlas::default(), view, Color::BLACK, |f| f.fill(rect, RED));
                actual
                    .assert_same(&create_rects_image([51, 30], RED, &[area]), &format!("{fit:?}"));
            }
        }
    }
}

#[test]
fn fills_clips_and_mouse_coordinates_agree_at_every_scale_factor() {
    let button = onedraw::Rect::new(3.0, 5.0, 11.0, 6.0);
    let mut atlas = Atlas::default();
    for mut fixture in RenderFixture::each([40, 30]) {
        for factor in [1.0, 1.25, 1.5, 2.0, 1.0] {
            let view = View::scaled([40, 30], factor);
            let under_mouse = TestImage::from_fn([40, 30], |position| {
                let mouse =
                    view.window_to_logical(get_pixel_centre(position)).unwrap().map(|n| n as f32);
                if button.contains(mouse) { RED } else { Color::BLACK }.into()
            });
            let filled =
                fixture.render(&mut atlas, view, Color::BLACK, |frame| frame.fill(button, RED));
            filled.assert_same(&under_mouse, &format!("a fill at {factor}"));
            let clipped = fixture.render(&mut atlas, view, Color::BLACK, |frame| {
                frame.with_clip(button, |frame| frame.fill([0.0, 0.0, 40.0, 30.0], RED));
            });
            clipped.assert_same(&under_mouse, &format!("a clip at {factor}"));
        }
    }
}

/// A ground plane in perspective: w increases with y.
#[rustfmt::skip]
const PERSPECTIVE: [f32; 16] = [
    0.05, 0.0, 0.0, 0.0,
    0.0, 0.06, 0.0, 0.01,
    0.0, 0.02, 0.0, 0.0,
    -1.0, -1.0, 0.0, 1.0,
];

#[test]
fn a_point_drawn_at_the_mouses_world_position_is_under_the_mouse() {
    let (window, mut rng) = ([61, 47], Rng::with_seed(1));
    let fits = [Fit::Integer, Fit::Contain, Fit::Cover, Fit::Stretch];
    let views = fits.map(|fit| View::fitted(window, [24, 20], fit));
    for mut fixture in RenderFixture::each(window) {
        for view in views.into_iter().chain([View::projected(window, PERSPECTIVE)]).cycle().take(30)
        {
            let position = [(); 2].map(|()| rng.f64() * 2e4 - 1e4);
            let camera = Camera::centered_on(position)
                .zoom(random_between(&mut rng, 0.5, 3.0))
                .rotation(rng.f32() * 7.0);
            let pixel = [rng.u32(10..50), rng.u32(5..40)];
            let in_world = view.window_to_world(&camera, get_pixel_centre(pixel)).unwrap();
            let round_trip = view.world_to_window(&camera, in_world).unwrap();
            assert!(
                (0..2).all(|axis| (round_trip[axis] - get_pixel_centre(pixel)[axis]).abs() < 1e-6)
            );

            let actual = fixture.render(&mut Atlas::default(), view, Color::BLACK, |frame| {
                frame.with_camera(camera, |world| {
                    world.with_antialiasing(false, |world| {
                        world.circle(in_world.map(|n| n as f32), 0.2 / camera.zoom, RED);
                    });
                });
            });
            actual.assert_same(
                &create_rects_image(window, RED, &[[pixel[0], pixel[1], 1, 1]]),
                "the dot",
            );
        }
    }
}

#[test]
fn projected_conversions_return_none_beyond_the_horizon_or_behind_the_camera() {
    let view = View::projected([100, 100], PERSPECTIVE);
    assert_eq!(view.window_to_logical([50.0, -400.0]), None);
    assert_eq!(view.logical_to_window([0.0, -200.0]), None);
}

#[test]
fn a_view_can_be_a_part_of_its_framebuffer() {
    for mut fixture in RenderFixture::each([16, 16]) {
        let view = View::fitted([8, 5], [8, 4], Fit::Integer).at_viewport([3, 2]);
        for (view, top) in [(view, 9), (view.for_texture(), 13)] {
            let actual = fixture.render(&mut Atlas::default(), view, Color::BLACK, |frame| {
                frame.fill([-9.0, -9.0, 99.0, 10.0], GREEN);
            });
            actual.assert_same(
                &create_rects_image([16, 16], GREEN, &[[3, top, 8, 1]]),
                "the top row",
            );
        }
    }
}

#[test]
fn visible_bounds_follow_cameras_transforms_and_clips() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut frame = batch.begin(&mut atlas, View::new([64, 32]));
    frame.with_camera(Camera::centered_on([100.0, 0.0]).zoom(2.0), |world| {
        assert_eq!(world.visible_bounds(), Some([[84.0, -8.0], [116.0, 8.0]]));
        world.with_clip([0.0, 0.0, 90.0, 90.0], |world| {
            let moved = world.with_transform(Transform::at([4.0, 0.0]), |f| f.visible_bounds());
            assert_eq!(moved, Some([[80.0, 0.0], [86.0, 8.0]]));
            assert_eq!(world.with_clip([95.0, 0.0, 9.0, 9.0], |f| f.visible_bounds()), None);
        });
    });
}

#[test]
fn the_sharp_filter_averages_the_texels_under_each_pixel() {
    let image = generate_noise([12, 12], 1);
    for mut fixture in RenderFixture::each([12, 12]) {
        for (page_size, scale) in [(64, 1.0), (64, 3.0), (64, 1.25), (64, 2.75), (4, 1.75)] {
            let mut atlas = create_atlas([page_size; 2], 64);
            let sprite = add_image(&mut atlas, &image);
            let actual =
                fixture.render(&mut atlas, fixture.view().sharp(), Color::BLACK, |frame| {
                    frame.sprite(sprite, Place::at([0.0; 2]).scale(scale));
                });
            // Texels meet only at quarters of a pixel, so sixteen samples are exact.
            let expected = TestImage::from_fn([12, 12], |[x, y]| {
                let texel = |quarter: u32| (quarter as f32 / (4.0 * scale)) as u32;
                let samples = (0..16).map(|n| image[[texel(x * 4 + n % 4), texel(y * 4 + n / 4)]]);
                let sum = |channel: usize| {
                    samples.clone().map(|rgba| u32::from(rgba[channel])).sum::<u32>()
                };
                [0, 1, 2, 3].map(|channel| ((sum(channel) + 8) / 16) as u8)
            });
            let tolerance = if scale.fract() == 0.0 { 0 } else { 2 };
            actual.assert_close(&expected, tolerance, &format!("scale {scale}"));
        }
    }
}
