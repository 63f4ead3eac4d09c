//! Precision with moving cameras and cameras far from the origin.

use std::time::Duration;

use onedraw::{
    Atlas, BitmapFont, Camera, Color, Filter, Grid, NineSlice, Place, Tile, TileLayer, TileMap,
};

use crate::art::{GREEN, RED, add_image, add_solid, create_atlas, generate_noise};
use crate::support::RenderFixture;

#[test]
fn a_followed_sprite_does_not_jitter_and_the_background_scrolls_monotonically() {
    let mut atlas = Atlas::default();
    let player = add_image(&mut atlas, &generate_noise([5, 5], 1));
    let marker = add_solid(&mut atlas, [1, 1], RED);
    for mut fixture in RenderFixture::each([161, 20]) {
        for (start, zoom) in [(0.0, 1.0), (-7.0, 2.0), (5000.0, 1.0), (300.0, 1.5)] {
            let (mut first_player_pixels, mut last_marker_x) = (None, usize::MAX);
            for tick in 0..100 {
                let x = start + 0.37 * f64::from(tick);
                let camera = Camera::centered_on([x, 0.0]).zoom(zoom);
                let actual = fixture.paint(&mut atlas, |frame| {
                    frame.with_camera(camera, |world| {
                        world.sprite(player, [x as f32, 0.0]);
                        world.sprite(marker, Place::at([start as f32, -20.0]).size([1.0, 19.0]));
                    });
                });
                let (above, below) = actual.pixels.split_at(161 * 10);
                assert!(
                    *first_player_pixels.get_or_insert(below.to_vec()) == below,
                    "tick {tick} at {x}"
                );
                let marker = above.iter().position(|&pixel| Color::from(pixel) == RED).unwrap();
                assert!(marker <= last_marker_x, "tick {tick} at {x}");
                last_marker_x = marker;
            }
        }
    }
}

#[test]
fn a_scene_a_million_pixels_from_the_origin_renders_identically() {
    let (mut atlas, image) = (create_atlas([16, 16], 64), generate_noise([24, 24], 3));
    let split = add_image(&mut atlas, &image);
    let cells =
        atlas.add_grid(image.as_pixels().filter(Filter::Linear), Grid::cells(3, 3)).unwrap();
    let font = BitmapFont::from_sheet(&mut atlas, image.as_pixels(), Grid::cells(3, 3), 'a'..='i');
    let (font, panel) = (font.unwrap(), NineSlice::new(cells[0], [2; 4]).unwrap());
    let mut map = TileMap::new([8, 8], cells.clone()).unwrap();
    map.layers.push(TileLayer::from_fn([9, 4], |[x, y]| Tile::new((x + y) % 9)).unwrap());

    for mut fixture in RenderFixture::each([128, 96]) {
        for (zoom, rotation) in [(1.0, 0.0), (1.7, 0.0), (1.3, 0.4)] {
            let [near, far, far_negative] = [0.0, 1e6, -1e6].map(|origin: f32| {
                let to_world = |x: f32, y: f32| [origin + x, origin + y];
                let position = [f64::from(origin) + 40.123, f64::from(origin) + 30.456];
                map.layers[0].offset = [origin.into(); 2];
                fixture.paint(&mut atlas, |frame| {
                    frame.with_camera(
                        Camera::centered_on(position).zoom(zoom).rotation(rotation),
                        |world| {
                            world.tiles(&map, Duration::ZERO);
                            world.sprite(
                                split,
                                Place::centered(to_world(20.25, 40.5)).rotation(0.3),
                            );
                            world.sprite(
                                cells[1],
                                Place::at(to_world(60.0, 40.0)).anchor([0.3, 0.9]).scale(1.9),
                            );
                            world.text(&font, "abc\nhi", to_world(30.5, 8.0));
                            world.nine_slice(
                                &panel,
                                [origin + 5.0, origin + 5.0, 20.5, 12.0],
                                Color::WHITE,
                            );
                            world.repeat(
                                cells[2],
                                [origin + 40.0, origin + 45.0, 20.5, 12.0],
                                [0.3; 2],
                                RED,
                            );
                            world.with_clip([origin + 50.0, origin + 10.0, 14.0, 30.0], |world| {
                                world.circle(to_world(60.0, 20.0), 7.3, GREEN);
                            });
                            world.line(to_world(0.0, 0.0), to_world(70.0, 55.0), 1.3, RED);
                        },
                    );
                })
            });
            assert!(near.count(GREEN) > 100);
            far.assert_same(&near, &format!("zoom {zoom}"));
            far_negative.assert_same(&near, &format!("zoom {zoom}"));
        }
    }
}
