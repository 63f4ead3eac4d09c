//! Meshes and strips. `surface_scenes` compares them with the reference.

use fastrand::Rng;
use onedraw::math::Vec2;
use onedraw::{
    Atlas, Batch, Color, Error, Filter, Frame, MeshVertex, Rect, StripMapping, StripPoint, View,
};

use crate::art::{RED, add_image, create_atlas, generate_noise, random_between};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [64, 64];
const QUAD_INDICES: [u8; 6] = [0, 1, 2, 2, 1, 3];
const HALF_WHITE: Color = Color::rgba(255, 255, 255, 128);

fn create_square(side: f32) -> [MeshVertex; 4] {
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|uv| MeshVertex::new(Vec2::from(uv) * side, uv))
}

#[test]
fn a_square_mesh_matches_a_sprite_that_is_whole_split_or_padded() {
    for mut fixture in RenderFixture::each(SIZE) {
        for (page_side, margin) in [(64, 0), (8, 0), (64, 3), (8, 3)] {
            for filter in [Filter::Nearest, Filter::Linear, Filter::Mipmap] {
                let (mut atlas, image) =
                    (create_atlas([page_side; 2], 64), generate_noise([20 - 2 * margin; 2], 1));
                let sprite = atlas.add(image.as_pixels().filter(filter)).unwrap();
                let sprite = atlas.pad(sprite, [margin; 4]).unwrap();
                let expected = fixture.paint(&mut atlas, |frame| {
                    frame.sprite(sprite, Rect::new(0.0, 0.0, 60.0, 60.0))
                });
                let actual = fixture.paint(&mut atlas, |frame| {
                    frame.mesh(sprite, &create_square(60.0), &QUAD_INDICES)
                });
                actual.assert_close(
                    &expected,
                    2,
                    &format!("{filter:?}, margin {margin}, pages of {page_side}"),
                );
                assert!(margin > 0 || fixture.stats.sprites == 1);
            }
        }
    }
}

#[test]
fn shared_edges_cover_each_pixel_once_at_any_size() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    for mut fixture in RenderFixture::each(SIZE) {
        for radius in [200.0, 1e4, 1e9] {
            let center = Vec2::from([(); 2].map(|()| random_between(&mut rng, 9.0, 55.0)));
            let rim = (0..23).map(|step| {
                center
                    + Vec2::<f32>::from_angle(step as f32 * std::f32::consts::TAU / 23.0) * radius
            });
            let vertices: Vec<_> = rim
                .chain([center])
                .map(|position| MeshVertex::new(position, [0.0; 2]).color(HALF_WHITE))
                .collect();
            let indices: Vec<u32> = (0..23).flat_map(|step| [23, step, (step + 1) % 23]).collect();
            let image = fixture.paint(&mut atlas, |frame| frame.mesh(None, &vertices, &indices));
            image.assert_close(
                &TestImage::filled(SIZE, [128, 128, 128, 255]),
                1,
                &format!("radius {radius}"),
            );
        }
    }
}

#[test]
fn a_straight_repeating_strip_matches_a_row_of_sprites() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([5, 4], 1));
    // The repeated point must be skipped.
    let points = [0.0, 7.0, 7.0, 30.0, 64.0].map(|x| StripPoint::new([x, 4.0], 8.0));
    for mut fixture in RenderFixture::each(SIZE) {
        let expected = fixture.paint(&mut atlas, |frame| {
            (-1..7).for_each(|copy| {
                frame.sprite(sprite, Rect::new(copy as f32 * 10.0 + 4.0, 0.0, 10.0, 8.0))
            });
        });
        let mapping = StripMapping::Repeat { length: 10.0, offset: -24.0 };
        fixture
            .paint(&mut atlas, |frame| frame.strip(sprite, points, mapping))
            .assert_same(&expected, "repeating");
    }
}

#[test]
fn a_bent_strip_blends_each_pixel_once_and_fades_across_copies() {
    let mut atlas = Atlas::default();
    let mapping = StripMapping::Repeat { length: 7.0, offset: 0.0 };
    let bent = [[4.0, 8.0], [52.0, 8.0], [52.0, 40.0], [30.0, 55.0]]
        .map(|position| StripPoint::new(position, 8.0).color(HALF_WHITE));
    let fading = [(0.0, Color::WHITE), (64.0, Color::TRANSPARENT)]
        .map(|(x, color)| StripPoint::new([x, 32.0], 64.0).color(color));
    for mut fixture in RenderFixture::each(SIZE) {
        let image = fixture.paint(&mut atlas, |frame| frame.strip(None, bent, mapping));
        let covered_count = image.count([128, 128, 128, 255]);
        assert_eq!(covered_count + image.count(Color::BLACK), 64 * 64);
        // Its centre line is 106.6 long.
        assert!(covered_count.abs_diff(853) < 8, "{covered_count}");

        let expected = TestImage::from_fn(SIZE, |[x, _]| {
            [253 - 4 * x as u8, 253 - 4 * x as u8, 253 - 4 * x as u8, 255]
        });
        fixture
            .paint(&mut atlas, |frame| frame.strip(None, fading, mapping))
            .assert_close(&expected, 2, "fading");
    }
}

#[test]
fn invalid_meshes_and_strips_are_rejected_whole() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let removed = add_image(&mut atlas, &TestImage::filled([2, 2], RED));
    atlas.remove(removed).unwrap();
    let mut check = |expected: Option<Error>, draw: &dyn Fn(&mut Frame<'_>)| {
        let mut frame = batch.begin(&mut atlas, View::new(SIZE));
        draw(&mut frame);
        assert_eq!((frame.len(), frame.first_rejection()), (0, expected.as_ref()));
    };
    let not_finite = |parameter| Some(Error::NotFinite { parameter });
    let square = create_square(9.0);
    check(Some(Error::VertexIndex { index: 4, vertex_count: 4 }), &|frame| {
        frame.mesh(None, &square, &[0_u8, 1, 2, 2, 1, 4])
    });
    check(Some(Error::IndexCount { actual: 5 }), &|frame| {
        frame.mesh(None, &square, &QUAD_INDICES[..5])
    });
    check(Some(Error::UnknownSprite), &|frame| frame.mesh(removed, &square, &QUAD_INDICES));
    check(not_finite("vertex"), &|frame| {
        frame.mesh(
            None,
            &[square[0], square[1], MeshVertex { uv: [f32::NAN; 2], ..square[2] }],
            &QUAD_INDICES[..3],
        );
    });
    check(None, &|frame| frame.mesh(None, &[], &QUAD_INDICES[..0]));

    let [start, end] = [0.0, 9.0].map(|x| StripPoint::new([x, 5.0], 4.0));
    let repeat = |length| StripMapping::Repeat { length, offset: 0.0 };
    check(not_finite("strip point"), &|frame| {
        frame.strip(None, [start, StripPoint { width: f32::NAN, ..end }], repeat(1.0))
    });
    check(not_finite("repeat length or offset"), &|frame| {
        frame.strip(None, [start, end], repeat(f32::NAN))
    });
    check(Some(Error::OutOfRange { parameter: "repeat length", range: "above 0" }), &|frame| {
        frame.strip(None, [start, end], repeat(0.0))
    });
    check(Some(Error::TooManyRepeats { limit: 1 << 22 }), &|frame| {
        frame.strip(None, [start, end], repeat(1e-9))
    });
    check(None, &|frame| frame.strip(None, [start, start], StripMapping::Stretch));
    check(None, &|frame| frame.strip(None, [], StripMapping::Stretch));
}
