//! Per-pixel tile lookup, which draws a layer with very many cells in view as one quad.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{
    Animation, Atlas, Batch, Blend, Camera, Color, Effect, Error, Filter, Frame, Grid, Light,
    Lighting, Tile, TileLayer, TileMap,
};

use crate::art::{MAGENTA, RED, add_image, create_atlas, generate_noise, to_flip};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [330, 250];
const CELL: [u32; 2] = [12, 10];

/// Its pages are too small for baked chunks.
fn create_unbaking_atlas() -> Atlas {
    create_atlas([128; 2], 256)
}

/// Two layers of tiles that are square, translucent, padded, linearly filtered and animated.
fn create_map(atlas: &mut Atlas, rng: &mut Rng) -> TileMap {
    let translucent = TestImage::from_fn([10; 2], |_| [(); 4].map(|()| rng.u8(..)));
    let [square, small, padded] =
        [[10, 10], [5, 7], [6, 4]].map(|size| add_image(atlas, &generate_noise(size, rng.u64(..))));
    let linear = atlas.add(generate_noise([9, 10], 1).as_pixels().filter(Filter::Linear));
    let padded = atlas.pad(padded, [1, 2, 3, 0]).unwrap();
    let sprites = [square, linear.unwrap(), add_image(atlas, &translucent), small, padded];
    let mut map = TileMap::new(CELL, sprites).unwrap();
    map.add_tile(Animation::looping([square, small]));
    for (size, first_index) in [([380, 300], 0), ([300, 330], 2)] {
        let layer = TileLayer::from_fn(size, |_| match rng.u8(..4) {
            0 => Tile::EMPTY,
            _ => Tile::new(rng.u32(first_index..6)).flipped(to_flip([(); 3].map(|()| rng.bool()))),
        });
        map.layers.push(layer.unwrap());
    }
    map
}

#[test]
fn lookup_matches_separate_tiles() {
    let (mut atlas, mut rng) = (create_unbaking_atlas(), Rng::with_seed(1));
    let mut map = create_map(&mut atlas, &mut rng);
    let source =
        "vec4 effect(Fragment f) { return vec4(f.texel_position / 12.0, f.color.b, 0.8); }";
    let effect = Effect::new(source);
    let lights = [Light::point([60.0, 40.0], 90.0, Color::WHITE)];
    for mut fixture in RenderFixture::each(SIZE) {
        for (round, zoom) in [0.085, 1.0 / 12.0, 0.0625, 0.05, 0.031, 0.07].into_iter().enumerate()
        {
            map.layers[1].tint = if round == 1 { RED.faded(0.6) } else { Color::WHITE };
            map.layers[1].blend = if round == 2 { Blend::Screen } else { Blend::Normal };
            let view = if round % 3 == 0 { fixture.view().sharp() } else { fixture.view() };
            let camera =
                Camera::scrolled_to([(); 2].map(|()| rng.f64() * 200.0 - 100.0)).zoom(zoom);
            let now = Animation::DEFAULT_FRAME_TIME * round as u32;
            let record =
                |frame: &mut Frame<'_>| frame.with_camera(camera, |world| world.tiles(&map, now));
            let [looked_up, separate] = [true, false].map(|is_enabled| {
                let mut batch = Batch::default();
                batch.set_composes_tiles(is_enabled);
                let mut frame = batch.begin(&mut atlas, view);
                match round {
                    3 => frame.with_clip([7.3, 4.5, 170.0, 200.25], record),
                    4 => frame.with_lighting(Lighting::new(Color::hex(0x404060), &lights), record),
                    _ => record(&mut frame),
                }
                fixture.clear(MAGENTA);
                fixture.try_draw(&frame, (round == 5).then_some(&effect)).unwrap();
                (fixture.read(), frame.len())
            });
            assert!(looked_up.1 == 2 && separate.1 > 100_000, "round {round}: {looked_up:?}");
            // Bilinear weights have eight bits, and may round apart.
            looked_up.0.assert_close(&separate.0, 2, &format!("round {round}"));
        }
    }
}

#[test]
fn any_zoom_shows_the_exact_texels_and_streams_at_most_one_cell_per_pixel() {
    // With this many tiles, a cell needs 32 bits in the first layer.
    let (mut atlas, sheet) = (create_unbaking_atlas(), generate_noise([300, 200], 2));
    let tiles = atlas.add_grid(sheet.as_pixels(), Grid::cell_size(3, 2)).unwrap();
    let mut map = TileMap::new([3, 2], tiles).unwrap();
    let mut rng = Rng::with_seed(3);
    for indices in [0..10_000, 9000..10_000] {
        let layer = TileLayer::from_fn([1500, 1200], |_| Tile::new(rng.u32(indices.clone())));
        map.layers.push(layer.unwrap());
    }
    for mut fixture in RenderFixture::each(SIZE) {
        for (zoom, layer) in
            [0.41_f32, 0.11, 0.013, 0.002].into_iter().zip(map.layers.iter().cycle())
        {
            let corner = [(); 2].map(|()| (rng.f64() - 0.5) * 6.0 / f64::from(zoom));
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.with_camera(Camera::scrolled_to(corner).zoom(zoom), |world| {
                    world.tile_layer(&map, layer, Duration::ZERO);
                });
            });
            assert_eq!(fixture.stats.sprites, 1);
            let data_bytes = fixture.stats.bytes_uploaded - fixture.stats.atlas_bytes_uploaded;
            assert!(data_bytes < 4 * actual.pixels.len() + 48 * 10_100, "{data_bytes}");

            // A pixel shows the texel at 1/128 pixel past its centre, unless that is near an edge.
            let to_texel = |pixel: [u32; 2]| {
                [0, 1].map(|axis| {
                    corner[axis] + (f64::from(pixel[axis]) + 0.5 + 1.0 / 128.0) / f64::from(zoom)
                })
            };
            let expected = TestImage::from_fn(SIZE, |pixel| {
                let [x, y] = to_texel(pixel).map(|value| value.floor() as i32);
                let index = layer.at([x.div_euclid(3), y.div_euclid(2)]).index();
                index.map_or(Color::BLACK.into(), |index| {
                    sheet[[index % 100 * 3 + x as u32 % 3, index / 100 * 2 + y as u32 % 2]]
                })
            });
            let is_near_edge = |value: f64| (value - value.round()).abs() < 1e-4;
            let tolerance =
                |pixel| if to_texel(pixel).into_iter().any(is_near_edge) { 255 } else { 0 };
            actual.assert_within(&expected, tolerance, &format!("zoom {zoom}"));
            assert!(actual.count(Color::BLACK) < actual.pixels.len());
        }
    }
}

#[test]
fn a_removed_or_unknown_tile_is_still_rejected() {
    let (mut atlas, mut rng) = (create_unbaking_atlas(), Rng::with_seed(4));
    let mut map = create_map(&mut atlas, &mut rng);
    let find_rejection = |atlas: &mut Atlas, map: &TileMap| {
        let mut batch = Batch::default();
        let mut frame = batch.begin(atlas, onedraw::View::new(SIZE));
        frame.with_camera(Camera::default().zoom(0.05), |world| world.tiles(map, Duration::ZERO));
        frame.first_rejection().cloned()
    };
    assert_eq!(find_rejection(&mut atlas, &map), None);
    map.layers[1].set([9, 9], Tile::new(6)).unwrap();
    assert_eq!(find_rejection(&mut atlas, &map), Some(Error::UnknownTile { index: 6, count: 6 }));
    atlas.remove(map.tile(1).unwrap().frame(Duration::ZERO)).unwrap();
    assert_eq!(find_rejection(&mut atlas, &map), Some(Error::UnknownSprite));
}
