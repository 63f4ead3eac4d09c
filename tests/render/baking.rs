//! Tile baking: baked chunks must match the same tiles drawn individually.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{
    Animation, Atlas, Batch, Camera, Color, Effect, Filter, Frame, Grid, Pixels, Sprite, Tile,
    TileLayer, TileMap, View,
};

use crate::art::{BLUE, MAGENTA, RED, add_image, add_solid, create_atlas, generate_noise, to_flip};
use crate::support::{Format, RenderFixture, TestImage};

const SIZE: [u32; 2] = [300, 170];
const CELL: u32 = 12;
/// Enough frames to bake every visible chunk.
const WARM_UP_FRAMES: usize = 10;

/// Creates a three-layer map. Its tiles are three opaque, two translucent, one undersized, one
/// linearly filtered and one animated.
fn create_map(atlas: &mut Atlas, rng: &mut Rng) -> (TileMap, Vec<Sprite>) {
    let mut sprites: Vec<_> = (0..5)
        .map(|index| {
            let mut image = generate_noise([CELL; 2], index);
            for pixel in image.pixels.iter_mut().filter(|_| index >= 3) {
                pixel[3] = [0, 255, rng.u8(..)][rng.usize(..3)];
            }
            add_image(atlas, &image)
        })
        .collect();
    sprites.push(add_image(atlas, &generate_noise([5, 7], 5)));
    sprites
        .push(atlas.add(generate_noise([CELL; 2], 6).as_pixels().filter(Filter::Linear)).unwrap());
    let mut map = TileMap::new([CELL; 2], sprites.clone()).unwrap();
    map.add_tile(Animation::looping([sprites[0], sprites[1]]));
    for (size, fill_percent, common_indices) in
        [([90, 50], 98, 0..3), ([90, 40], 60, 0..5), ([70, 50], 20, 3..5)]
    {
        let layer = TileLayer::from_fn(size, |_| {
            let index =
                if rng.u8(..100) == 0 { rng.u32(5..8) } else { rng.u32(common_indices.clone()) };
            let tile = Tile::new(index).flipped(to_flip([(); 3].map(|()| rng.bool())));
            if rng.u8(..100) < fill_percent { tile } else { Tile::EMPTY }
        });
        map.layers.push(layer.unwrap());
    }
    (map, sprites)
}

/// Draws each frame with tile baking enabled and disabled, and compares the images.
struct BakingFixture {
    fixture: RenderFixture,
    batch: Batch,
    effect: Option<Effect>,
    is_sharp: bool,
}

impl BakingFixture {
    fn each() -> impl Iterator<Item = Self> {
        RenderFixture::each(SIZE).map(|fixture| Self {
            fixture,
            batch: Batch::default(),
            effect: None,
            is_sharp: false,
        })
    }

    /// Returns the recorded quad counts as `[baked, unbaked]`.
    #[track_caller]
    fn assert_matches_unbaked(
        &mut self,
        atlas: &mut Atlas,
        record: impl Fn(&mut Frame<'_>),
    ) -> [usize; 2] {
        let mut unbaked = Batch::default();
        unbaked.set_composes_tiles(false);
        let view = if self.is_sharp { self.fixture.view().sharp() } else { self.fixture.view() };
        let [baked, unbaked] = [&mut self.batch, &mut unbaked].map(|batch| {
            let mut frame = batch.begin(atlas, view);
            record(&mut frame);
            self.fixture.clear(MAGENTA);
            self.fixture.try_draw(&frame, self.effect.as_ref()).unwrap();
            (self.fixture.read(), frame.len())
        });
        baked.0.assert_close(&unbaked.0, 2, "baked");
        [baked.1, unbaked.1]
    }

    #[track_caller]
    fn warm_up_and_assert_baked(&mut self, atlas: &mut Atlas, record: impl Fn(&mut Frame<'_>)) {
        (0..WARM_UP_FRAMES).for_each(|_| record(&mut self.batch.begin(atlas, self.fixture.view())));
        let [baked, unbaked] = self.assert_matches_unbaked(atlas, record);
        assert!(baked * 3 < unbaked, "{baked} quads baked, {unbaked} unbaked");
    }
}

fn create_recorder(map: &TileMap, camera: Camera, tick: u64) -> impl Fn(&mut Frame<'_>) {
    let now = Duration::from_millis(tick * 200);
    move |frame| frame.with_camera(camera, |frame| frame.tiles(map, now))
}

#[test]
fn scrolling_and_edits_take_effect_in_the_same_frame() {
    for mut baking in BakingFixture::each() {
        let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
        let (mut map, sprites) = create_map(&mut atlas, &mut rng);
        let mut baked_frame_count = 0;
        for tick in 0..150 {
            match rng.u8(..40) {
                0 => {
                    atlas.replace(sprites[1], generate_noise([CELL; 2], tick).as_pixels()).unwrap()
                }
                1 => map.set_tile(rng.u32(..3), sprites[rng.usize(..5)]).unwrap(),
                2 => map.layers.swap(1, 2),
                3 => map.layers[1].visible ^= true,
                4 => map.layers[2].tint = [Color::WHITE, RED, RED.faded(0.5)][rng.usize(..3)],
                5 => map = map.clone(),
                6 if tick > 120 => drop(atlas.remove(sprites[4])),
                7..20 => {
                    let cell = [rng.u32(..70), rng.u32(..40)];
                    map.layers[rng.usize(..3)].set(cell, Tile::new(rng.u32(..8))).unwrap();
                }
                _ => {}
            }
            let position = [tick as f64 * 5.25 - 60.0, tick as f64 * 2.5 - 20.0];
            let camera = Camera::scrolled_to(position).zoom([1.0, 0.5, 2.0][tick as usize / 50]);
            let [baked, unbaked] =
                baking.assert_matches_unbaked(&mut atlas, create_recorder(&map, camera, tick));
            baked_frame_count += usize::from(baked < unbaked);
        }
        assert!(baked_frame_count > 75, "{baked_frame_count}");
    }
}

#[test]
fn baked_tiles_match_at_any_zoom_with_either_filter() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(7));
    let (map, _) = create_map(&mut atlas, &mut rng);
    let zooms = [0.3, 1.0 / 3.0, 0.5, 0.625, 1.0, 1.37, 1.5, 3.0, 4.7];
    for mut baking in BakingFixture::each() {
        for (zoom, is_sharp) in zooms.into_iter().flat_map(|zoom| [(zoom, false), (zoom, true)]) {
            baking.is_sharp = is_sharp;
            let mut baked_frame_count = 0;
            for tick in 0..16 {
                // Half of the positions put texel edges on or beside pixel centres.
                let offset = |rng: &mut Rng| match tick % 2 {
                    0 => rng.f64() * 9.0,
                    _ => f64::from(rng.u16(..)) / 256.0 % 9.0 / f64::from(zoom),
                };
                let position = [200.0 + offset(&mut rng), 200.0 + offset(&mut rng)];
                let record = create_recorder(&map, Camera::centered_on(position).zoom(zoom), 0);
                let [baked, unbaked] =
                    baking.assert_matches_unbaked(&mut atlas, |frame| match tick % 4 {
                        3 => frame.with_clip([20.3, 11.5, 250.0, 140.25], &record),
                        _ => record(frame),
                    });
                baked_frame_count += usize::from(baked < unbaked);
            }
            assert!(baked_frame_count > 10, "zoom {zoom}, sharp {is_sharp}: {baked_frame_count}");
        }
    }
}

#[test]
fn an_opaque_map_at_a_fractional_zoom_shows_the_exact_texels_in_a_large_view() {
    let (mut atlas, sheet) = (Atlas::default(), generate_noise([CELL * 40; 2], 8));
    let tiles = atlas.add_grid(sheet.as_pixels(), Grid::cell_size(CELL, CELL)).unwrap();
    let mut map = TileMap::new([CELL; 2], tiles).unwrap();
    map.layers.push(TileLayer::from_fn([4000, 40], |[x, y]| Tile::new(y * 40 + x % 40)).unwrap());
    for mut fixture in RenderFixture::each([1920, 24]) {
        for (zoom, left) in [(1.37_f32, 0.0), (0.21, 30_000.4), (11.3, 777.7)] {
            let mut batch = Batch::default();
            let record = create_recorder(&map, Camera::scrolled_to([left, 3.3]).zoom(zoom), 0);
            let [unbaked, .., baked] = [(); 12].map(|()| {
                let mut frame = batch.begin(&mut atlas, fixture.view());
                record(&mut frame);
                fixture.draw(&frame);
                fixture.read()
            });
            baked.assert_same(&unbaked, &format!("zoom {zoom}"));
            // A pixel shows the texel at 1/128 pixel past its centre, unless that is near an edge.
            let to_texel = |pixel: u32, start: f64| {
                start + (f64::from(pixel) + 0.5 + 1.0 / 128.0) / f64::from(zoom)
            };
            let position = |[x, y]: [u32; 2]| [to_texel(x, left), to_texel(y, 3.3)];
            let expected = TestImage::from_fn(baked.size, |pixel| {
                sheet[position(pixel).map(|value| value as u32 % (CELL * 40))]
            });
            let is_near_edge = |value: f64| (value - value.round()).abs() < 1e-3;
            let tolerance =
                |pixel| if position(pixel).into_iter().any(is_near_edge) { 255 } else { 0 };
            baked.assert_within(&expected, tolerance, &format!("zoom {zoom}"));
        }
    }
}

#[test]
fn two_views_and_two_tilesets_draw_in_one_frame() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(2));
    let (map, sprites) = create_map(&mut atlas, &mut rng);
    let other_tiles = TileMap::new([CELL; 2], sprites.iter().rev().copied()).unwrap();
    for mut baking in BakingFixture::each() {
        baking.warm_up_and_assert_baked(&mut atlas, |frame| {
            for (left, scroll) in [(0.0, 0.0), (150.0, 400.0)] {
                let camera = Camera::scrolled_to([scroll, 9.0]);
                frame.with_clip([left, 0.0, 150.0, 170.0], create_recorder(&map, camera, 0));
            }
        });
        for _ in 0..WARM_UP_FRAMES {
            baking.assert_matches_unbaked(&mut atlas, |frame| {
                frame.tile_layer(&map, &map.layers[0], Duration::ZERO);
                frame.with_clip([0.0, 0.0, 99.0, 99.0], |frame| {
                    frame.tile_layer(&other_tiles, &map.layers[0], Duration::ZERO);
                });
            });
        }
    }
}

#[test]
fn an_effect_and_an_srgb_target_match_unbaked_tiles() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(3));
    let (map, _) = create_map(&mut atlas, &mut rng);
    let record = create_recorder(&map, Camera::scrolled_to([200.0, 190.0]), 0);
    for mut baking in BakingFixture::each() {
        baking.fixture.retarget(SIZE, Format::Srgb);
        baking.warm_up_and_assert_baked(&mut atlas, &record);
        let source =
            "vec4 effect(Fragment f) { return vec4(f.texel_position / 12.0, f.color.bg); }";
        baking.effect = Some(Effect::new(source));
        baking.warm_up_and_assert_baked(&mut atlas, &record);
    }
}

#[test]
fn unbaked_tiles_in_a_baked_chunk_leave_no_seam() {
    let mut atlas = Atlas::default();
    let [red, blue] = [RED, BLUE].map(|color| add_solid(&mut atlas, [CELL; 2], color));
    let mut map = TileMap::new([CELL; 2], [red.into(), Animation::looping([blue, blue])]).unwrap();
    let tile_at = |[x, y]: [u32; 2]| Tile::new((x % 7 == 3 && y % 5 == 2).into());
    map.layers.push(TileLayer::from_fn([200, 200], tile_at).unwrap());
    let (mut batch, mut rng) = (Batch::default(), Rng::with_seed(4));
    for format in [Format::Rgba8, Format::Multisampled] {
        let mut fixture = RenderFixture::each(SIZE).next().unwrap();
        fixture.retarget(SIZE, format);
        for _ in 0..60 {
            let camera = Camera::scrolled_to([(); 2].map(|()| 200.0 + rng.f64() * 9.0));
            let mut frame = batch.begin(&mut atlas, fixture.view());
            create_recorder(&map, camera.zoom(0.7 + rng.f32() * 0.2), 0)(&mut frame);
            fixture.clear(Color::rgb(0, 255, 0));
            fixture.draw(&frame);
            assert!(fixture.read().pixels.iter().all(|pixel| pixel[1] == 0));
        }
        assert!(fixture.stats.sprites < 200, "{:?}", fixture.stats);
    }
}

#[test]
fn chunks_can_be_evicted_in_the_middle_of_a_frame() {
    for mut baking in BakingFixture::each() {
        let (mut atlas, mut rng) = (create_atlas([1024; 2], 4), Rng::with_seed(5));
        let (map, _) = create_map(&mut atlas, &mut rng);
        let record = create_recorder(&map, Camera::default().zoom(0.25), 0);
        baking.warm_up_and_assert_baked(&mut atlas, &record);
        let before = baking.fixture.read();

        let mut frame = baking.batch.begin(&mut atlas, baking.fixture.view());
        record(&mut frame);
        let page = vec![255; 1024 * 1024 * 4];
        for _ in 0..3 {
            frame.add(Pixels::new(1024, 1024, &page).unwrap()).unwrap();
        }
        baking.fixture.clear(MAGENTA);
        baking.fixture.draw(&frame);
        baking.fixture.read().assert_close(&before, 2, "after eviction");
        baking.assert_matches_unbaked(&mut atlas, &record);
    }
}

#[test]
fn baking_resumes_after_an_eviction() {
    for mut baking in BakingFixture::each() {
        let (mut atlas, mut rng) = (create_atlas([1024; 2], 4), Rng::with_seed(5));
        let (map, _) = create_map(&mut atlas, &mut rng);
        let record = create_recorder(&map, Camera::default().zoom(0.25), 0);
        let page = TestImage::filled([1024; 2], RED);
        for _ in 0..3 {
            baking.warm_up_and_assert_baked(&mut atlas, &record);
            let sprites = [(); 3].map(|()| add_image(&mut atlas, &page));
            baking.assert_matches_unbaked(&mut atlas, &record);
            sprites.into_iter().for_each(|sprite| atlas.remove(sprite).unwrap());
        }
    }
}

#[test]
fn a_resumed_frame_shows_replaced_pixels_and_a_dropped_batch_frees_its_chunks() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let tile = add_solid(&mut atlas, [CELL; 2], RED);
    let mut map = TileMap::new([CELL; 2], [tile]).unwrap();
    map.layers.push(TileLayer::from_fn([99, 99], |_| Tile::new(0)).unwrap());
    let sum_page_fill = |atlas: &Atlas| atlas.pages().map(|page| page.fill()).sum::<f32>();
    let initial_fill = sum_page_fill(&atlas);
    (0..WARM_UP_FRAMES)
        .for_each(|_| batch.begin(&mut atlas, View::new(SIZE)).tiles(&map, Duration::ZERO));
    assert!(sum_page_fill(&atlas) > initial_fill);

    let blue = TestImage::filled([CELL; 2], BLUE);
    atlas.replace(tile, blue.as_pixels()).unwrap();
    for mut fixture in RenderFixture::each(SIZE) {
        fixture.draw(&batch.resume(&mut atlas).unwrap());
        fixture.read().assert_same(&TestImage::filled(SIZE, BLUE), "resumed");
    }
    drop(batch);
    Batch::default().begin(&mut atlas, View::new(SIZE));
    assert_eq!(sum_page_fill(&atlas), initial_fill);
}

#[test]
fn scrolling_allocates_nothing_after_two_frames() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(6));
    let (map, _) = create_map(&mut atlas, &mut rng);
    let mut batch = Batch::default();
    let mut scroll = |ticks: std::ops::Range<u64>| {
        let allocations = allocation_counter::measure(|| {
            for tick in ticks {
                let position = [(tick * 7 % 700) as f64 + 1.0, (tick * 3 % 300) as f64 + 1.0];
                let record = create_recorder(&map, Camera::scrolled_to(position), tick);
                record(&mut batch.begin(&mut atlas, View::new(SIZE)));
            }
        });
        allocations.count_total
    };
    assert!(scroll(0..2) > 0);
    assert_eq!(scroll(2..400), 0);
}

#[test]
fn steady_scrolling_bakes_chunks_one_at_a_time_before_they_appear() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(8));
    let sprites = [0, 1, 2].map(|seed| add_image(&mut atlas, &generate_noise([CELL; 2], seed)));
    let mut map = TileMap::new([CELL; 2], sprites).unwrap();
    map.layers.push(TileLayer::from_fn([200; 2], |_| Tile::new(rng.u32(..3))).unwrap());
    for (mut baking, velocity) in BakingFixture::each().zip([[9.5, 4.0], [-3.0, -11.25]]) {
        for tick in 0..100 {
            if tick % 40 == 20 {
                // Some chunks are partly painted now.
                atlas.replace(sprites[0], generate_noise([CELL; 2], tick).as_pixels()).unwrap();
            }
            let position = velocity.map(|speed| 1200.0 + speed * tick as f64);
            let record = create_recorder(&map, Camera::centered_on(position), 0);
            baking.assert_matches_unbaked(&mut atlas, record);
        }
        baking.fixture.retarget([700, 600], Format::Rgba8);
        for tick in 0..80 {
            let position = velocity.map(|speed| 1200.0 - speed * f64::from(tick));
            let mut frame = baking.batch.begin(&mut atlas, baking.fixture.view());
            create_recorder(&map, Camera::centered_on(position), 0)(&mut frame);
            let stats = baking.fixture.draw(&frame);
            // At most one chunk each of the next column, the next row and their corner.
            let is_even = stats.sprites <= 16 && stats.atlas_bytes_uploaded <= 3 * 4 * 256 * 256;
            assert!(tick < 30 || is_even, "tick {tick}: {stats:?}");
        }
    }
}
