//! Lights, shadows and normal maps. `surface_scenes` compares them with the reference.

use std::f32::consts::TAU;
use std::time::Duration;

use fastrand::Rng;
use onedraw::math::Vec2;
use onedraw::{
    AnimatedGroup, Atlas, Batch, Camera, Color, Error, Filter, Flip, Frame, Grid, Light, Lighting,
    Material, Motion, NineSlice, Occluders, Place, Shape, Spawn, Tile, TileLayer, TileMap, View,
};

use crate::art::{RED, add_image, add_solid, create_atlas, generate_noise, random_between};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [64, 64];
const GREY: Color = Color::rgb(100, 100, 100);
/// A normal that leans to the right.
const FACING_RIGHT: Color = Color::rgb(220, 128, 216);

fn draw_lit_floor(frame: &mut Frame<'_>, lighting: Lighting<'_>) {
    frame.with_lighting(lighting, |frame| frame.fill_view(Color::WHITE));
}

/// The sides of a regular polygon.
fn create_ring(
    center: [f32; 2],
    radius: f32,
    side_count: u32,
) -> impl Iterator<Item = [[f32; 2]; 2]> {
    let to_corner = move |index: u32| {
        let angle = (index % side_count) as f32 / side_count as f32 * TAU + TAU / 8.0;
        (Vec2::from(center) + Vec2::<f32>::from_angle(angle) * radius).into()
    };
    (0..side_count).map(move |index| [index, index + 1].map(to_corner))
}

#[test]
fn white_ambient_light_and_unlit_draws_change_no_pixel() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise(SIZE, 1));
    let lights = [Light::point([30.0, 30.0], 50.0, RED)];
    for mut fixture in RenderFixture::each(SIZE) {
        let draw = |frame: &mut Frame<'_>| frame.sprite(sprite, [0.0; 2]);
        let expected = fixture.paint(&mut atlas, draw);
        let ambient = fixture
            .paint(&mut atlas, |frame| frame.with_lighting(Lighting::new(Color::WHITE, &[]), draw));
        ambient.assert_same(&expected, "white ambient light");
        let unlit = fixture.paint(&mut atlas, |frame| {
            frame.with_lighting(Lighting::new(GREY, &lights), |frame| frame.unlit(draw));
        });
        unlit.assert_same(&expected, "unlit");
    }
}

#[test]
fn shapes_masks_materials_and_mipmaps_are_multiplied_by_the_light() {
    let mut atlas = create_atlas([32, 32], 256);
    let small = add_image(&mut atlas, &generate_noise([9, 9], 1));
    let mipmapped =
        atlas.add(generate_noise([90, 70], 2).as_pixels().filter(Filter::Mipmap)).unwrap();
    atlas
        .set_normal_map(mipmapped, TestImage::filled([90, 70], [128, 128, 255, 255]).as_pixels())
        .unwrap();
    let outline = Material::outline(RED, 2.0);
    let particle = Spawn::new([30.0, 40.0]).velocity([9.0, 0.0]).spin(1.0);
    let mut builder = AnimatedGroup::builder(&mut atlas);
    builder.add(&small.into(), Motion::endless(), [particle]).unwrap();
    let particles = builder.build();
    let draw = |frame: &mut Frame<'_>| {
        frame.fill_view(GREY);
        frame.sprite(mipmapped, Place::at([5.0, 2.0]).scale(0.4).rotation(0.3));
        frame.circle([45.0, 20.0], 12.0, RED.faded(0.7));
        frame.with_mask(Shape::circle([15.0, 45.0], 12.0).blur(3.0), |frame| {
            frame.sprite(small, Place::at([0.0, 30.0]).scale(3.0))
        });
        frame.with_material(&outline, |frame| {
            frame.animated_group(&particles, Duration::from_secs(2))
        });
    };
    let lights = [Light::point([30.0, 9.0], 70.0, Color::rgb(200, 150, 90))];
    let walls = Occluders::new(create_ring([32.0; 2], 7.0, 5)).unwrap();
    let lighting = Lighting::new(Color::rgb(30, 40, 50), &lights).occluders(&walls);
    for mut fixture in RenderFixture::each(SIZE) {
        let unlit = fixture.paint(&mut atlas, draw);
        let light = fixture.paint(&mut atlas, |frame| draw_lit_floor(frame, lighting));
        let expected = TestImage::from_fn(SIZE, |pixel| {
            [0, 1, 2, 3].map(|channel| {
                (f32::from(unlit[pixel][channel]) * f32::from(light[pixel][channel]) / 255.0)
                    .round() as u8
            })
        });
        fixture
            .paint(&mut atlas, |frame| frame.with_lighting(lighting, draw))
            .assert_close(&expected, 2, "lit");
    }
}

#[test]
fn no_light_leaks_out_of_a_closed_room_and_none_is_lost_inside() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    for mut fixture in RenderFixture::each(SIZE) {
        for side_count in [4, 5, 8, 33, 3000] {
            let walls = Occluders::new(create_ring([32.0; 2], 20.0, side_count)).unwrap();
            // From the first two, rays through pixel centres meet the room's corners.
            for position in
                [[32.0; 2], [32.5; 2], [(); 2].map(|()| random_between(&mut rng, 23.0, 41.0))]
            {
                let lights = [Light::point(position, 300.0, Color::WHITE)];
                let lighting = Lighting::new(Color::BLACK, &lights);
                let [open, closed] = [lighting, lighting.occluders(&walls)].map(|lighting| {
                    fixture.paint(&mut atlas, |frame| draw_lit_floor(frame, lighting))
                });
                for (pixel, color) in closed.enumerate() {
                    match (Vec2::from(pixel).cast::<f32>() - 31.5).length() {
                        ..13.0 => assert!(
                            color[0].abs_diff(open[pixel][0]) <= 1,
                            "{pixel:?} of {side_count}"
                        ),
                        21.5.. => assert_eq!(color, [0, 0, 0, 255], "{pixel:?} of {side_count}"),
                        _ => {}
                    }
                }
            }
        }
    }
}

#[test]
fn a_draw_without_shadows_is_lit_as_if_there_were_no_occluders() {
    let (mut atlas, lights) = (Atlas::default(), [Light::point([32.0; 2], 50.0, RED)]);
    let (open, walls) =
        (Lighting::new(GREY, &lights), Occluders::new(create_ring([32.0; 2], 9.0, 4)).unwrap());
    let fill = |frame: &mut Frame<'_>| frame.without_shadows(|frame| frame.fill_view(Color::WHITE));
    for mut fixture in RenderFixture::each(SIZE) {
        let expected = fixture.paint(&mut atlas, |frame| draw_lit_floor(frame, open));
        let actual =
            fixture.paint(&mut atlas, |frame| frame.with_lighting(open.occluders(&walls), fill));
        actual.assert_same(&expected, "lit");
        assert_eq!(fixture.paint(&mut atlas, fill).count(Color::WHITE), 64 * 64);
    }
}

#[test]
fn softness_widens_the_edge_of_a_shadow() {
    let mut atlas = Atlas::default();
    let wall = Occluders::new([[[10.0, 32.3], [10.0, 90.0]]]).unwrap();
    let lights = [Light::point([0.0, 32.3], 1e4, Color::WHITE)];
    for mut fixture in RenderFixture::each(SIZE) {
        let edge_widths = [0.0, 0.2].map(|angle| {
            let lighting =
                Lighting::new(Color::BLACK, &lights).occluders(&wall).shadow_softness(angle);
            let image = fixture.paint(&mut atlas, |frame| draw_lit_floor(frame, lighting));
            (0..64).filter(|&y| (1..255).contains(&image[[50, y]][0])).count()
        });
        assert!(matches!(edge_widths, [1, 10..=12]), "{edge_widths:?}");
    }
}

#[test]
fn cached_shadows_follow_each_change_of_the_lights_and_the_occluders() {
    let (mut atlas, mut batch, mut rng) = (Atlas::default(), Batch::default(), Rng::with_seed(2));
    let mut lights = [[10.0, 10.0], [50.0, 20.0], [30.0, 55.0]]
        .map(|position| Light::point(position, 20.0, GREY));
    let (mut walls, mut door) = (Occluders::default(), Vec::new());
    for mut fixture in RenderFixture::each(SIZE) {
        for tick in 0..60 {
            let position = [(); 2].map(|()| random_between(&mut rng, 0.0, 64.0));
            match rng.u8(..6) {
                0 => lights[rng.usize(..3)].position = position,
                1 => lights[rng.usize(..3)].radius = random_between(&mut rng, 10.0, 70.0),
                2 => walls = Occluders::new(create_ring(position, 9.0, 5)).unwrap(),
                3 => door = create_ring(position, 4.0, 3).take(rng.usize(..3)).collect(),
                4 => rng.shuffle(&mut lights),
                _ => {}
            }
            let lighting =
                Lighting::new(Color::BLACK, &lights).occluders(&walls).moving_occluders(&door);
            let expected = fixture.paint(&mut atlas, |frame| draw_lit_floor(frame, lighting));
            let mut frame = batch.begin(&mut atlas, fixture.view());
            (0..2).for_each(|_| draw_lit_floor(&mut frame, lighting));
            fixture.draw(&frame);
            fixture.read().assert_same(&expected, &format!("tick {tick}"));
        }
    }
}

#[test]
fn lights_far_from_the_origin_match_those_at_the_origin() {
    let mut atlas = Atlas::default();
    for mut fixture in RenderFixture::each(SIZE) {
        let [near, far] = [0.0, 1_000_000.0].map(|offset: f32| {
            let lights = [Light::point([offset + 9.25; 2], 40.0, Color::WHITE)];
            let walls =
                Occluders::new([[[offset + 20.0, offset + 4.5], [offset + 14.0, offset + 19.0]]])
                    .unwrap();
            let lighting = Lighting::new(Color::BLACK, &lights).occluders(&walls);
            let camera = Camera::scrolled_to([f64::from(offset) + 0.3; 2]).zoom(1.7);
            fixture.paint(&mut atlas, |frame| {
                frame.with_camera(camera, |world| draw_lit_floor(world, lighting))
            })
        });
        assert!((1000..3000).contains(&near.count(Color::BLACK)));
        far.assert_close(&near, 1, "far from the origin");
    }
}

#[test]
fn a_projected_view_is_lit_as_a_flat_one_is() {
    let mut atlas = Atlas::default();
    let (lights, walls) = (
        [Light::point([20.0; 2], 50.0, RED)],
        Occluders::new(create_ring([36.0; 2], 6.0, 5)).unwrap(),
    );
    let lighting = Lighting::new(GREY, &lights).occluders(&walls);
    let matrix = [
        [1.0 / 32.0, 0.0, 0.0, 0.0],
        [0.0, -1.0 / 32.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
        [-1.0, 1.0, 0.0, 1.0],
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        let [flat, projected] =
            [View::new(SIZE), View::projected(SIZE, matrix.as_flattened().try_into().unwrap())]
                .map(|view| {
                    fixture.render(&mut atlas, view, Color::BLACK, |frame| {
                        draw_lit_floor(frame, lighting)
                    })
                });
        projected.assert_close(&flat, 3, "projected");
    }
}

#[test]
fn a_normal_map_faces_the_light_on_sprites_and_panels() {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [9, 9], GREY);
    atlas.set_normal_map(sprite, TestImage::filled([9, 9], FACING_RIGHT).as_pixels()).unwrap();
    let panel = NineSlice::new(sprite, [3; 4]).unwrap();
    let lights = [Light::point([500.0, 32.0], 1e5, Color::WHITE).height(500.0)];
    for mut fixture in RenderFixture::each(SIZE) {
        let image = fixture.paint(&mut atlas, |frame| {
            frame.with_lighting(Lighting::new(Color::BLACK, &lights), |frame| {
                frame.sprite(sprite, [0.0, 0.0]);
                frame.sprite(sprite, Place::at([0.0, 10.0]).flip(Flip::X));
                // A frame's later panels are one quad each.
                (0..40)
                    .for_each(|_| frame.nine_slice(&panel, [0.0, 20.0, 20.0, 20.0], Color::WHITE));
            });
        });
        let [towards, away, panel_corner, panel_center] =
            [[4, 4], [4, 14], [1, 21], [9, 30]].map(|pixel| image[pixel][0]);
        assert!(towards > 135 && away < 5, "{towards} towards the light, {away} away from it");
        assert!(panel_corner > 135 && panel_center > 135);
    }
}

#[test]
fn a_normal_map_applies_to_tiles_that_were_baked() {
    for mut fixture in RenderFixture::each(SIZE) {
        let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
        let tiles =
            atlas.add_grid(TestImage::filled([8, 4], GREY).as_pixels(), Grid::cells(2, 1)).unwrap();
        let mut map = TileMap::new([4, 4], tiles.clone()).unwrap();
        map.layers.push(TileLayer::from_fn([16, 16], |[x, _]| Tile::new(x % 2)).unwrap());
        let lights = [Light::point([-500.0, 32.0], 1e5, Color::WHITE).height(100.0)];
        let mut draw = |atlas: &mut Atlas| {
            let mut frame = batch.begin(atlas, fixture.view());
            frame.with_lighting(Lighting::new(Color::BLACK, &lights), |frame| {
                frame.tiles(&map, Duration::ZERO)
            });
            fixture.draw(&frame);
            (frame.len(), fixture.read().count(Color::BLACK))
        };
        assert_eq!([(); 5].map(|()| draw(&mut atlas))[4], (1, 0));
        atlas
            .set_grid_normal_maps(
                &tiles,
                TestImage::filled([8, 4], FACING_RIGHT).as_pixels(),
                Grid::cells(2, 1),
            )
            .unwrap();
        assert_eq!([(); 5].map(|()| draw(&mut atlas).1), [64 * 64; 5]);
    }
}

#[test]
fn an_invalid_normal_map_is_an_error_and_takes_no_space() {
    let mut atlas = create_atlas([16, 16], 3);
    let normals = generate_noise([28, 15], 1);
    let (wide, removed) = (add_image(&mut atlas, &normals), add_solid(&mut atlas, [1, 1], RED));
    atlas.remove(removed).unwrap();
    let [pixel, all] = [normals.as_pixels().crop([0, 0, 1, 1]).unwrap(), normals.as_pixels()];
    assert_eq!(atlas.set_normal_map(removed, pixel), Err(Error::UnknownSprite));
    assert_eq!(
        atlas.set_normal_map(wide, pixel),
        Err(Error::SizeMismatch { sprite: [28, 15], given: [1, 1] })
    );
    assert_eq!(
        atlas.set_grid_normal_maps(&[wide], all, Grid::cells(2, 1)),
        Err(Error::GridMismatch { sheet: [28, 15] })
    );
    assert!(matches!(atlas.set_normal_map(wide, all), Err(Error::AtlasFull { .. })));

    // The free page holds one such sprite and map, but only if replaced and removed ones are freed.
    let small = all.crop([0, 0, 5, 15]).unwrap();
    for _ in 0..10 {
        let sprite = atlas.add(small).unwrap();
        (0..3).for_each(|_| atlas.set_normal_map(sprite, small).unwrap());
        atlas.remove(sprite).unwrap();
    }
}

#[test]
fn invalid_lights_and_segments_are_rejected_and_the_rest_still_shine() {
    let mut atlas = Atlas::default();
    let (light, wall) = (Light::point([20.0; 2], 40.0, RED), [[30.0, 0.0], [30.0, 30.0]]);
    let invalid_wall = [[f32::NAN, 0.0], [9.0, 9.0]];
    assert_eq!(
        Occluders::new([invalid_wall]).err(),
        Some(Error::NotFinite { parameter: "occluder" })
    );
    let lights = [
        light.intensity(f32::INFINITY),
        Light::point([f32::NAN, 0.0], 9.0, RED),
        light,
        Light::point([20.0; 2], -9.0, RED),
        Light::point([20.0; 2], 0.0, RED),
        Light::spot([20.0; 2], 30.0, RED, 0.0, 0.0),
    ];
    // The last three have no length, pass through the light, and end at it.
    let walls =
        [invalid_wall, wall, [[9.0; 2]; 2], [[0.0; 2], [40.0; 2]], [[20.0; 2], [20.0, 50.0]]];
    for mut fixture in RenderFixture::each(SIZE) {
        let expected = fixture.paint(&mut atlas, |frame| {
            draw_lit_floor(frame, Lighting::new(GREY, &[light]).moving_occluders(&[wall]))
        });
        let lighting = Lighting::new(GREY, &lights).moving_occluders(&walls).shadow_bias(f32::NAN);
        fixture
            .paint(&mut atlas, |frame| draw_lit_floor(frame, lighting))
            .assert_same(&expected, "with invalid input");
        assert_eq!(fixture.stats.rejected, 4);
    }
}

#[test]
fn lights_past_the_limit_are_rejected_unless_they_are_out_of_view() {
    let mut atlas = Atlas::default();
    let to_light = |index: usize| {
        Light::point([index % 64, index / 64 % 64].map(|cell| cell as f32 + 0.5), 0.9, RED)
            .intensity(2.0)
    };
    let offscreen = std::iter::repeat_n(Light::point([-99.0; 2], 9.0, RED), 5000);
    let lights: Vec<_> = offscreen.chain((0..Lighting::MAX_LIGHTS + 3).map(to_light)).collect();
    for mut fixture in RenderFixture::each(SIZE) {
        let image = fixture.paint(&mut atlas, |frame| {
            draw_lit_floor(frame, Lighting::new(Color::BLACK, &lights));
            assert_eq!(frame.first_rejection(), Some(&Error::TooManyLights { limit: 4096 }));
        });
        assert_eq!((image.count(RED), fixture.stats.rejected), (64 * 64, 3));
    }
}

#[test]
fn a_steady_lit_frame_allocates_nothing() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let walls = Occluders::new(create_ring([32.0; 2], 12.0, 9)).unwrap();
    let mut record = |tick: u32| {
        let lights =
            [0, 1, tick % 3].map(|step| Light::point([step as f32 * 25.0, 9.0], 40.0, RED));
        let mut frame = batch.begin(&mut atlas, View::new(SIZE));
        draw_lit_floor(&mut frame, Lighting::new(GREY, &lights).occluders(&walls));
    };
    (0..6).for_each(&mut record);
    assert_eq!(allocation_counter::measure(|| (0..12).for_each(record)).count_total, 0);
}
