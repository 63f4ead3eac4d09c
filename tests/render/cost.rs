//! Per-frame cost in uploaded bytes, quads and heap allocations.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{
    Animation, Atlas, Batch, BitmapFont, Camera, Color, Effect, Filter, Frame, Grid, NineSlice,
    Place, TextStyle, Tile, TileLayer, TileMap, Transform, View,
};

use crate::art::{
    RED, add_image, add_solid, create_atlas, generate_noise, random_between, to_flip,
};
use crate::outline_text::BarFont;
use crate::support::RenderFixture;

#[test]
fn only_changed_regions_are_uploaded() {
    for mut fixture in RenderFixture::each([8, 8]) {
        let mut atlas = Atlas::default();
        let sprites =
            atlas.add_grid(generate_noise([200, 200], 1).as_pixels(), Grid::cells(20, 20)).unwrap();
        let mut measure_uploads = |atlas: &mut Atlas| {
            fixture.paint(atlas, |frame| frame.sprite(sprites[0], [0.0, 0.0]));
            (fixture.traffic.page_bytes, fixture.traffic.bytes - fixture.traffic.page_bytes)
        };
        assert_eq!(measure_uploads(&mut atlas).0, (200 * 200 + 1) * 4);
        let (page_bytes, steady_bytes) = measure_uploads(&mut atlas);
        assert!(page_bytes == 0 && steady_bytes <= 256, "{page_bytes} and {steady_bytes} bytes");

        add_image(&mut atlas, &generate_noise([7, 3], 2));
        assert_eq!(measure_uploads(&mut atlas), (7 * 3 * 4, steady_bytes + 32));
        for seed in 0..1000 {
            atlas.replace(sprites[5], generate_noise([10, 10], seed).as_pixels()).unwrap();
        }
        assert_eq!(measure_uploads(&mut atlas).0, 10 * 10 * 4);
        let temporary = add_image(&mut atlas, &generate_noise([50, 50], 3));
        atlas.remove(temporary).unwrap();
        assert_eq!(measure_uploads(&mut atlas), (0, steady_bytes));
    }
}

fn random_draw_params(rng: &mut Rng) -> Place {
    Place::at([(); 2].map(|()| random_between(rng, 0.0, 64.0)))
        .anchor([(); 2].map(|()| f32::from(rng.u8(..5)) / 4.0))
        .scale(random_between(rng, 0.5, 2.0))
        .rotation(rng.f32() * 7.0)
        .flip(to_flip([(); 3].map(|()| rng.bool())))
        .tint(Color::rgba(rng.u8(..), 255, 255, rng.u8(..)))
}

#[test]
fn a_plain_sprite_uploads_at_most_32_bytes() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    let sprite = add_solid(&mut atlas, [4, 4], RED);
    for mut fixture in RenderFixture::each([64, 64]) {
        let [_, many, one] = [5001, 5001, 1].map(|count| {
            fixture.paint(&mut atlas, |frame| {
                frame.sprite(sprite, [0.0, 0.0]);
                (1..count)
                    .for_each(|_| frame.sprite(sprite, random_draw_params(&mut rng).additive()));
            });
            (fixture.stats.sprites, fixture.traffic.bytes)
        });
        assert!(many.0 > 4900 && many.1 - one.1 <= 32 * (many.0 - 1), "{many:?} against {one:?}");
    }
}

#[test]
fn bulk_and_individual_draws_match() {
    let (mut atlas, mut rng) = (create_atlas([16, 16], 16), Rng::with_seed(2));
    let images = [([5, 7], Filter::Nearest), ([6, 3], Filter::Linear), ([20, 9], Filter::Nearest)];
    let sprites = images.map(|(size, filter)| {
        atlas.add(generate_noise(size, 1).as_pixels().filter(filter)).unwrap()
    });
    let stale = add_solid(&mut atlas, [2, 2], RED);
    atlas.remove(stale).unwrap();
    let instances: Vec<Place> = (0..301)
        .map(|index| match index % 11 {
            0 => random_draw_params(&mut rng).flash(RED),
            1 => Place::at([f32::NAN, 3.0]),
            2 => Place::at([500.0, 3.0]),
            _ => random_draw_params(&mut rng),
        })
        .collect();
    for mut fixture in RenderFixture::each([64, 64]) {
        for sprite in sprites.into_iter().chain([stale]) {
            let counts = |fixture: &RenderFixture| {
                (fixture.stats.sprites, fixture.stats.culled, fixture.stats.rejected)
            };
            let bulk = fixture.paint(&mut atlas, |frame| frame.sprites(sprite, &instances));
            let bulk_counts = counts(&fixture);
            let single = fixture.paint(&mut atlas, |frame| {
                instances.iter().for_each(|draw_params| frame.sprite(sprite, draw_params))
            });
            bulk.assert_same(&single, "bulk");
            assert_eq!(bulk_counts, counts(&fixture));
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut atlas, image) = (create_atlas([64, 64], 16), generate_noise([80, 16], 1));
    let split = add_image(&mut atlas, &image);
    let cells = atlas.add_grid(image.as_pixels(), Grid::cell_size(8, 8)).unwrap();
    let font = BitmapFont::from_sheet(&mut atlas, image.as_pixels(), Grid::cells(10, 2), 'a'..='t');
    let (font, bar_font) = (font.unwrap(), BarFont::new());
    let panel = NineSlice::new(cells[0], [2; 4]).unwrap();
    let mut map = TileMap::new([8, 8], [Animation::ping_pong(cells.clone())]).unwrap();
    map.layers.push(TileLayer::from_fn([99, 99], |_| Tile::new(0)).unwrap());
    let record = |frame: &mut Frame<'_>, tick: u8| {
        let camera = Camera::scrolled_to([f64::from(tick) * 8.0, 0.0]);
        frame.with_camera(camera, |world| world.tiles(&map, Duration::from_secs(tick.into())));
        frame.sorted(|order| {
            for index in 0..3000 {
                let y = ((index * 7 + usize::from(tick)) % 50) as f32;
                order.at(0, y).sprite(cells[index % 20], Place::at([9.0, y]).flash(RED));
            }
        });
        frame.with_transform(Transform::IDENTITY.rotate(0.2), |frame| {
            frame.with_clip([0.0, 0.0, 50.0, 50.0], |frame| frame.sprite(split, [0.0, 0.0]));
        });
        frame.text(&font, "abc def\nghi é", TextStyle::at([0.0; 2]).wrap(30.0));
        frame.text(&bar_font, "some words", [0.0, 20.0]);
        frame.nine_slice(&panel, [0.0, 0.0, 30.0, 30.0], RED);
        frame.repeat(cells[1], [0.0, 0.0, 30.0, 30.0], [0.0; 2], RED);
        frame.circle([20.0, 20.0], 9.0, RED);
        frame.polygon_outline(&[[0.0, 0.0], [30.0, 5.0], [9.0, 40.0]], 2.0, RED);
    };
    let mut effect =
        Effect::new("uniform float a; vec4 effect(Fragment f) { return f.color * a; }");
    for mut fixture in RenderFixture::each([64, 64]) {
        let mut batch = Batch::default();
        let mut run = |ticks: std::ops::Range<u8>| {
            let allocations = allocation_counter::measure(|| {
                for tick in ticks {
                    let mut frame = batch.begin(&mut atlas, fixture.view());
                    record(&mut frame, tick);
                    effect.set("a", f32::from(tick));
                    fixture.try_draw(&frame, (tick % 2 == 0).then_some(&effect)).unwrap();
                }
            });
            allocations.count_total
        };
        assert!(run(0..2) > 0);
        assert_eq!(run(2..14), 0);
    }
}

#[test]
fn map_cost_depends_on_the_view_and_not_on_the_map_size() {
    let mut atlas = Atlas::default();
    let tile = add_solid(&mut atlas, [16, 16], RED);
    let mut batch = Batch::default();
    let costs = [[60, 60], [2000, 2000], [100_000, 60]].map(|size| {
        let mut map = TileMap::new([16, 16], [tile]).unwrap();
        // Cells far from the camera hold an invalid tile, so visiting one causes a rejection.
        let is_near =
            |[x, y]: [u32; 2]| x.abs_diff(size[0] / 2) < 14 && y.abs_diff(size[1] / 2) < 14;
        map.layers.push(
            TileLayer::from_fn(size, |position| Tile::new((!is_near(position)).into())).unwrap(),
        );
        let camera = Camera::centered_on(size.map(|side| f64::from(side) * 8.0 + 3.0));
        let mut frame = batch.begin(&mut atlas, View::new([320, 240]));
        frame.with_camera(camera, |world| world.tiles(&map, Duration::ZERO));
        (frame.len(), frame.first_rejection().cloned())
    });
    assert_eq!(costs, [(); 3].map(|()| (21 * 16, None)));
}

#[test]
fn offscreen_draws_upload_nothing() {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [4, 4], RED);
    for mut fixture in RenderFixture::each([64, 64]) {
        let [_, alone, with_offscreen] = [0, 0, 100].map(|offscreen_count| {
            fixture.paint(&mut atlas, |frame| {
                frame.sprite(sprite, [0.0, 0.0]);
                for _ in 0..offscreen_count {
                    frame.sprite(sprite, Place::at([-50.0, 9.0]).flash(RED));
                    frame.with_transform(Transform::at([200.0, 0.0]).rotate(0.5), |frame| {
                        frame.with_clip([0.0, 0.0, 9.0, 9.0], |frame| {
                            frame.circle([0.0; 2], 5.0, RED)
                        });
                    });
                }
            });
            assert_eq!((fixture.stats.sprites, fixture.stats.culled), (1, 2 * offscreen_count));
            fixture.traffic.bytes
        });
        assert_eq!(with_offscreen, alone);
    }
}
