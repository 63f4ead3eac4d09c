//! Maps of mipmapped tiles that are zoomed far out, against a reference that filters the whole map.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{Atlas, Batch, Camera, Color, Filter, Sprite, Tile, TileLayer, TileMap, View};

use crate::art::{BLUE, RED, create_atlas, get_pixel_centre, to_flip};
use crate::mipmaps::{Sample, premultiply, sample_bilinear, sample_trilinear};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [270, 40];
const CELL: u32 = 12;

fn add_tile(atlas: &mut Atlas, image: &TestImage, filter: Filter) -> Sprite {
    atlas.add(image.as_pixels().filter(filter)).unwrap()
}

fn draw_map(
    fixture: &mut RenderFixture,
    batch: &mut Batch,
    atlas: &mut Atlas,
    map: &TileMap,
    camera: Camera,
) -> TestImage {
    let mut frame = batch.begin(atlas, fixture.view().sharp());
    frame.with_camera(camera, |world| world.tiles(map, Duration::ZERO));
    assert_eq!(frame.first_rejection(), None);
    fixture.clear(Color::TRANSPARENT);
    fixture.draw(&frame);
    fixture.read()
}

/// The pixel at `position` of a layer, whose tiles have `images`.
fn get_layer_pixel(layer: &TileLayer, images: &[TestImage], position: [u32; 2]) -> Sample {
    let tile = layer.get(position.map(|value| value / CELL));
    let Some(image) = tile.index().map(|index| &images[index as usize]) else { return [0.0; 4] };
    let has_flip =
        |index: usize| tile.flip().contains(to_flip(std::array::from_fn(|axis| axis == index)));
    let [width, height] = if has_flip(2) { [image.size[1], image.size[0]] } else { image.size };
    let [x, y] = [position[0] % CELL, (position[1] % CELL + height).wrapping_sub(CELL)];
    if x >= width || y >= height {
        return [0.0; 4];
    }
    let [x, y] =
        [if has_flip(0) { width - 1 - x } else { x }, if has_flip(1) { height - 1 - y } else { y }];
    premultiply(image[if has_flip(2) { [y, x] } else { [x, y] }])
}

/// The mean of `get_pixel` over texel `texel` of a grid whose texels have `side` pixels.
fn average_texel(
    texel: [i64; 2],
    side: f64,
    limit: [u32; 2],
    get_pixel: impl Fn([u32; 2]) -> Sample,
) -> Sample {
    let [columns, rows] = [0, 1].map(|axis| {
        let (start, end) = (texel[axis] as f64 * side, (texel[axis] + 1) as f64 * side);
        let overlap = move |pixel: u32| end.min(f64::from(pixel + 1)) - start.max(pixel.into());
        (start as u32..limit[axis].min(end.ceil() as u32))
            .map(move |pixel| (pixel, overlap(pixel) / side))
    });
    let mut mean = [0.0; 4];
    for ((x, width), (y, height)) in
        rows.flat_map(|row| columns.clone().map(move |column| (column, row)))
    {
        mean.iter_mut()
            .zip(get_pixel([x, y]))
            .for_each(|(sum, value)| *sum += value * width * height);
    }
    mean
}

#[test]
fn an_overview_is_the_trilinearly_filtered_map() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    let mut images: Vec<_> = [[12, 12], [12, 12], [7, 10]]
        .map(|size| {
            let base: [u8; 4] = [(); 4].map(|()| rng.u8(..));
            TestImage::from_fn(size, |[x, y]| {
                [base[0], (x * 20) as u8, (y * 20) as u8, base[3] | 128]
            })
        })
        .into();
    let sprites: Vec<_> =
        images.iter().map(|image| add_tile(&mut atlas, image, Filter::Mipmap)).collect();
    let mut map = TileMap::new([CELL; 2], sprites.clone()).unwrap();
    let layer = TileLayer::from_fn([600, 10], |[x, _]| match rng.u32(..60) < x % 60 {
        true => Tile::new(rng.u32(..3)).flipped(to_flip([(); 3].map(|()| rng.bool()))),
        false => Tile::EMPTY,
    });
    // The layers do not overlap, so compositing them commutes with filtering.
    map.layers = vec![layer.unwrap(), TileLayer::new([500, 12]).unwrap()];
    for (mut fixture, api_index) in RenderFixture::each(SIZE).zip(0..) {
        let mut batch = Batch::default();
        for (zoom, round) in
            [0.6_f32, 0.6, 0.21, 0.21, 0.09, 0.031, 0.031, 0.008].into_iter().zip(0..)
        {
            // Each second round changes what the previous one cached.
            map.layers[1].set([4 + round, 10 + api_index], Tile::new(round % 3)).unwrap();
            map.layers[0].set([12 + round, 1 + api_index], Tile::new(1)).unwrap();
            if round == 3 {
                images[0].pixels.reverse();
                atlas.replace(sprites[0], images[0].as_pixels()).unwrap();
            }
            let corner = [(); 2].map(|()| -(2.0 + rng.f64()) / f64::from(zoom));
            let camera = Camera::scrolled_to(corner).zoom(zoom);
            let actual = draw_map(&mut fixture, &mut batch, &mut atlas, &map, camera);
            assert!(fixture.stats.sprites <= 8, "{:?}", fixture.stats);

            // Levels count from texels of an eighth of a cell.
            let base_side = f64::from(CELL) / 8.0;
            let get_pixel = |position| {
                let [lower, upper] =
                    [0, 1].map(|index| get_layer_pixel(&map.layers[index], &images, position));
                if upper[3] > 0.0 { upper } else { lower }
            };
            let expected = TestImage::from_fn(SIZE, |pixel| {
                let position = [0, 1]
                    .map(|axis| corner[axis] + get_pixel_centre(pixel)[axis] / f64::from(zoom));
                let color = sample_trilinear(1.0 / f64::from(zoom) / base_side, |level| {
                    let side = base_side * f64::from(1 << level);
                    sample_bilinear(position.map(|value| value / side), |texel| {
                        average_texel(texel, side, [600 * CELL, 12 * CELL], get_pixel)
                    })
                });
                color.map(|value| value.round() as u8)
            });
            assert!(expected.count([0; 4]) < expected.pixels.len() - 50);
            actual.assert_close(&expected, 4, &format!("round {round}"));
        }
    }
}

/// An opaque black layer under a checkerboard of white and translucent white tiles.
fn create_checkerboard(atlas: &mut Atlas, filter: Filter) -> TileMap {
    let colors = [Color::BLACK, Color::WHITE, Color::WHITE.faded(0.2)];
    let tiles = colors.map(|color| add_tile(atlas, &TestImage::filled([CELL; 2], color), filter));
    let mut map = TileMap::new([CELL; 2], tiles).unwrap();
    map.layers.push(TileLayer::from_fn([1400; 2], |_| Tile::new(0)).unwrap());
    map.layers.push(TileLayer::from_fn([1400; 2], |[x, y]| Tile::new(1 + (x + y) % 2)).unwrap());
    map
}

#[test]
fn tiles_smaller_than_a_pixel_do_not_shimmer_or_leave_seams() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(2));
    let [nearest, mipmapped] =
        [Filter::Nearest, Filter::Mipmap].map(|filter| create_checkerboard(&mut atlas, filter));
    let grey = TestImage::filled(SIZE, [153, 153, 153, 255]);
    for mut fixture in RenderFixture::each(SIZE) {
        let mut batch = Batch::default();
        for round in 0..12 {
            let camera = Camera::centered_on([(); 2].map(|()| 8000.0 + rng.f64() * 300.0));
            let camera = camera.zoom(0.02 + rng.f32() * 0.02);
            let rotated = camera.rotation(rng.f32() * (round % 2) as f32);
            draw_map(&mut fixture, &mut batch, &mut atlas, &mipmapped, rotated).assert_close(
                &grey,
                1,
                "mipmapped",
            );
            if round == 0 {
                let aliased = draw_map(&mut fixture, &mut batch, &mut atlas, &nearest, camera);
                assert!(aliased.count(Color::WHITE) > 1000);
            }
        }
    }
}

#[test]
fn memory_is_bounded_at_any_zoom_and_is_freed() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let map = create_checkerboard(&mut atlas, Filter::Mipmap);
    let sum_page_fill = |atlas: &Atlas| atlas.pages().map(|page| page.fill()).sum::<f32>();
    let initial_fill = sum_page_fill(&atlas);
    let mut record = |atlas: &mut Atlas, zoom: f32| {
        let mut frame = batch.begin(atlas, View::new(SIZE));
        frame.with_camera(Camera::centered_on([8000.0; 2]).zoom(zoom), |world| {
            world.tiles(&map, Duration::ZERO)
        });
    };
    for zoom in (0..24).map(|step| 0.6 * 0.8_f32.powi(step)).chain([1e-30]) {
        record(&mut atlas, zoom);
        assert!((0.05..1.0).contains(&(sum_page_fill(&atlas) - initial_fill)), "zoom {zoom}");
    }
    assert_eq!(allocation_counter::measure(|| record(&mut atlas, 1e-30)).count_total, 0);
    (0..125).for_each(|_| record(&mut atlas, 1e4));
    assert_eq!(sum_page_fill(&atlas), initial_fill);
}

#[test]
fn an_atlas_without_space_for_an_overview_draws_separate_tiles() {
    let mut atlas = create_atlas([256; 2], 2);
    let tiles = [RED, BLUE]
        .map(|color| add_tile(&mut atlas, &TestImage::filled([CELL; 2], color), Filter::Mipmap));
    let mut map = TileMap::new([CELL; 2], tiles).unwrap();
    map.layers.push(TileLayer::from_fn([90, 20], |[x, _]| Tile::new(x / 45)).unwrap());
    let expected = TestImage::from_fn(SIZE, |[x, _]| if x < 135 { RED } else { BLUE }.into());
    for mut fixture in RenderFixture::each(SIZE) {
        let camera = Camera::default().zoom(0.25);
        draw_map(&mut fixture, &mut Batch::default(), &mut atlas, &map, camera)
            .assert_same(&expected, "separate");
    }
}
