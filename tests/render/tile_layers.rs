//! The blend modes of tile layers, and tiles that are sorted together with sprites.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{
    Atlas, Batch, Blend, Camera, Color, Frame, Orientation, PaintOrder, Place, Sprite, Stagger,
    Tile, TileGrid, TileLayer, TileMap, TileObject, TileObjects,
};

use crate::art::{add_image, generate_noise};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [120, 90];
const NOW: Duration = Duration::ZERO;

/// The blend equations on premultiplied colours from 0 to 1.
fn blend_pixel(blend: Blend, source: [f64; 4], target: [f64; 4]) -> [f64; 4] {
    let transparency = 1.0 - source[3];
    std::array::from_fn(|channel| {
        let (source, target) = (source[channel], target[channel]);
        match blend {
            Blend::Additive if channel == 3 => target,
            Blend::Additive => (source + target).min(1.0),
            Blend::Multiply => target * (source + transparency),
            Blend::Screen => source + target - source * target,
            Blend::Erase => target * transparency,
            _ => source + target * transparency,
        }
    })
}

#[test]
fn each_layer_blends_by_its_own_mode_baked_or_not() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    let images = [(); 4].map(|()| TestImage::from_fn([8; 2], |_| [(); 4].map(|()| rng.u8(..))));
    let mut map = TileMap::new([8; 2], images.iter().map(|image| add_image(&mut atlas, image)));
    let map = map.as_mut().unwrap();
    map.layers =
        (0..4).map(|_| TileLayer::from_fn([20; 2], |_| Tile::new(rng.u32(..4))).unwrap()).collect();
    let background = Color::rgb(90, 160, 30);
    let modes = [Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen, Blend::Erase];
    for mut fixture in RenderFixture::each(SIZE) {
        let mut batch = Batch::default();
        for round in 0..12 {
            map.layers.iter_mut().for_each(|layer| layer.blend = modes[rng.usize(..5)]);
            let outer_blend = if round % 3 == 0 { modes[rng.usize(..5)] } else { Blend::Normal };
            let expected = TestImage::from_fn(SIZE, |pixel| {
                let to_unit = |color: [u8; 4]| color.map(|channel| f64::from(channel) / 255.0);
                let color = map.layers.iter().fold(to_unit(background.into()), |target, layer| {
                    let index = layer.get(pixel.map(|value| value / 8)).index().unwrap();
                    let [r, g, b, a] =
                        to_unit(images[index as usize][pixel.map(|value| value % 8)]);
                    let blend =
                        if layer.blend == Blend::Normal { outer_blend } else { layer.blend };
                    blend_pixel(blend, [r * a, g * a, b * a, a], target)
                });
                color.map(|channel| (channel * 255.0).round() as u8)
            });
            for tick in 0..20 {
                let mut frame = batch.begin(&mut atlas, fixture.view());
                frame.with_blend(outer_blend, |frame| frame.tiles(map, NOW));
                if tick == 0 || tick == 19 {
                    fixture.clear(background);
                    fixture.draw(&frame);
                    fixture.read().assert_close(&expected, 3, &format!("round {round}"));
                }
            }
            assert!(fixture.stats.sprites <= 4, "not baked: {:?}", fixture.stats);
        }
    }
}

/// A sprite with its sort y and its bottom left corner.
type Draw = (f64, Sprite, [f64; 2]);

fn draw_upright(frame: &mut Frame<'_>, sprite: Sprite, bottom_left: [f64; 2]) {
    frame.sprite(sprite, Place::at(bottom_left.map(|value| value as f32)).anchor([0.0, 1.0]));
}

#[test]
fn tiles_objects_and_sprites_are_painted_by_y() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(2));
    let sprites = [0, 1, 2].map(|seed| add_image(&mut atlas, &generate_noise([16, 30], seed)));
    let (scroll, offset, parallax) = ([200.0, 160.0], [3.0, -7.0], [1.0, 0.75]);
    let shift = [offset[0], offset[1] + scroll[1] * 0.25];
    for mut fixture in RenderFixture::each(SIZE) {
        for (orientation, sort_y_offset) in [
            (Orientation::Orthogonal(PaintOrder::RightDown), 6.0),
            (Orientation::Isometric { rows: 40 }, 0.0),
            (Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 4 }, 0.0),
        ] {
            let grid = TileGrid::new([16, 12], orientation).unwrap();
            let map = TileMap::on_grid(grid, sprites);
            let tile_at = |_| if rng.u8(..3) == 0 { Tile::new(rng.u32(..2)) } else { Tile::EMPTY };
            let mut layer = TileLayer::from_fn([400, 40], tile_at).unwrap();
            (layer.offset, layer.parallax) = (offset, parallax);
            let mut draws: Vec<Draw> = Vec::new();
            for (cell, tile) in layer.tiles() {
                let [x, y] = grid.center_of(cell.map(|index| index as i32));
                let (sprite, y) = (sprites[tile.index().unwrap() as usize], y + shift[1]);
                draws.push((y + sort_y_offset, sprite, [x + shift[0] - 8.0, y + 6.0]));
            }
            draws.sort_by(|a, b| a.2[0].total_cmp(&b.2[0]));

            let points: Vec<_> =
                (0..600).map(|_| [(); 2].map(|()| f64::from(rng.u32(..500)))).collect();
            let (object_points, actor_points) = points.split_at(400);
            let to_object = |&[x, y]: &[f64; 2]| TileObject {
                tile: Tile::new(1),
                position: [x + 8.0, y - 15.0],
                size: [16.0, 30.0],
                anchor: [0.5; 2],
                rotation: 0.0,
                opacity: 1.0,
            };
            let objects = TileObjects::new(&map, object_points.iter().map(to_object));
            draws.extend(object_points.iter().map(|&point| (point[1], sprites[1], point)));
            draws.extend(actor_points.iter().map(|&point| (point[1], sprites[2], point)));
            draws.sort_by(|a, b| a.0.total_cmp(&b.0));

            let camera = Camera::scrolled_to(scroll);
            let expected = fixture.paint(&mut atlas, |frame| {
                frame.with_camera(camera, |world| {
                    draws.iter().for_each(|draw| draw_upright(world, draw.1, draw.2));
                });
            });
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.with_camera(camera, |world| {
                    world.sorted(|sorter| {
                        sorter.tile_layer(0, &map, &layer, NOW);
                        sorter.tile_objects(0, &map, &objects, Color::WHITE, NOW);
                        for &point in actor_points {
                            draw_upright(sorter.at(0, point[1] as f32), sprites[2], point);
                        }
                    });
                });
            });
            actual.assert_same(&expected, &format!("{orientation:?}"));
            let visited_count = fixture.stats.sprites + fixture.stats.culled - actor_points.len();
            assert!((30..200).contains(&visited_count), "{:?}", fixture.stats);
        }
    }
}
