//! Times each feature on its own, with no GL: `cargo bench`, or `cargo bench -- NAME` for some.

use std::time::Duration;

use divan::{Bencher, black_box};
use fastrand::Rng;
use onedraw::{Atlas, Batch, Frame, Pixels, Sprite, View};

const SCREEN: [u32; 2] = [1280, 720];
const COUNTS: [usize; 3] = [100, 10_000, 1_000_000];

fn main() {
    divan::main();
}

fn add_image(atlas: &mut Atlas, [width, height]: [u32; 2]) -> Sprite {
    let rgba = vec![200; (width * height * 4) as usize];
    atlas.add(Pixels::new(width, height, &rgba).unwrap()).unwrap()
}

fn generate_points(count: usize) -> Vec<[f32; 2]> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| SCREEN.map(|side| rng.f32() * side as f32)).collect()
}

/// Times the recording of one frame, after warm-up. `count` is the item count per frame.
fn bench_frames(
    bencher: Bencher,
    mut atlas: Atlas,
    count: usize,
    mut draw: impl FnMut(&mut Frame<'_>),
) {
    let mut batch = Batch::default();
    let mut frame = || {
        let mut frame = batch.begin(&mut atlas, View::new(SCREEN));
        draw(&mut frame);
        assert_eq!(frame.first_rejection(), None);
        black_box(frame.len())
    };
    for _ in 0..12 {
        frame();
    }
    bencher.counter(count).bench_local(frame);
}

/// Times frames that call `draw` at each of `count` random points, with a sprite of `size`.
fn bench_at_points(
    bencher: Bencher,
    count: usize,
    size: [u32; 2],
    draw: impl Fn(&mut Frame<'_>, Sprite, [f32; 2]),
) {
    let (mut atlas, points) = (Atlas::default(), generate_points(count));
    let sprite = add_image(&mut atlas, size);
    bench_frames(bencher, atlas, count, |frame| {
        points.iter().for_each(|&position| draw(frame, sprite, position))
    });
}

#[divan::bench_group(max_time = 1)]
mod packing {
    use super::*;

    #[divan::bench(args = [1_000, 10_000, 100_000])]
    fn small_images(bencher: Bencher, count: usize) {
        let (rgba, mut rng) = ([200; 32 * 32 * 4], Rng::with_seed(1));
        let sheet = Pixels::new(32, 32, &rgba).unwrap();
        let images: Vec<_> =
            (0..count).map(|_| sheet.crop([0, 0, rng.u32(8..=32), rng.u32(8..=32)])).collect();
        bencher
            .counter(count)
            .with_inputs(Atlas::default)
            .bench_local_refs(|atlas| atlas.add_all(images.iter().cloned()).unwrap());
    }

    #[divan::bench(args = [1_000, 8_000])]
    fn one_large_image(bencher: Bencher, side: u32) {
        let rgba = vec![200; (side * side * 4) as usize];
        let pixels = Pixels::new(side, side, &rgba).unwrap();
        let bencher = bencher.counter(side * side).with_inputs(Atlas::default);
        bencher.bench_local_refs(|atlas| atlas.add(pixels).unwrap());
    }
}

#[divan::bench_group(max_time = 1)]
mod recording {
    use onedraw::{Color, Group, NineSlice, Place, Transform};

    use super::*;

    #[divan::bench(args = COUNTS)]
    fn sprites(bencher: Bencher, count: usize) {
        bench_at_points(bencher, count, [16; 2], |frame, sprite, position| {
            frame.sprite(sprite, position)
        });
    }

    #[divan::bench(args = COUNTS)]
    fn sprites_in_bulk(bencher: Bencher, count: usize) {
        let (mut atlas, points) = (Atlas::default(), generate_points(count));
        let sprite = add_image(&mut atlas, [16; 2]);
        bench_frames(bencher, atlas, count, |frame| frame.sprites(sprite, points.iter().copied()));
    }

    #[divan::bench(args = COUNTS)]
    fn a_retained_group(bencher: Bencher, count: usize) {
        let mut atlas = Atlas::default();
        let sprite = add_image(&mut atlas, [16; 2]);
        let group = Group::new(
            &mut atlas,
            generate_points(count).into_iter().map(|position| (sprite, position)),
        );
        bench_frames(bencher, atlas, count, |frame| frame.group(group.as_ref().unwrap()));
    }

    #[divan::bench]
    fn parts(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [64; 2], |frame, sprite, position| {
            frame.sprite_part(sprite, [8, 8, 16, 16], position);
        });
    }

    #[divan::bench]
    fn flashes(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [16; 2], |frame, sprite, position| {
            frame.sprite(sprite, Place::at(position).flash(Color::WHITE));
        });
    }

    #[divan::bench]
    fn trimmed_sprites(bencher: Bencher) {
        let (mut atlas, points) = (Atlas::default(), generate_points(10_000));
        let sprite = add_image(&mut atlas, [16; 2]);
        let sprite = atlas.pad(sprite, [3; 4]).unwrap();
        bench_frames(bencher, atlas, 10_000, |frame| {
            points.iter().for_each(|&position| frame.sprite(sprite, position))
        });
    }

    #[divan::bench(args = [2_000, 8_000])]
    fn split_sprites(bencher: Bencher, side: u32) {
        bench_at_points(bencher, 100, [side; 2], |frame, sprite, position| {
            frame.sprite(sprite, position)
        });
    }

    #[divan::bench]
    fn panels(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [12; 2], |frame, sprite, [x, y]| {
            let panel = NineSlice::new(sprite, [3; 4]).unwrap();
            frame.nine_slice(&panel, [x, y, 60.0, 20.0], Color::WHITE);
        });
    }

    #[divan::bench]
    fn a_clip_each(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [16; 2], |frame, sprite, [x, y]| {
            frame.with_clip([x, y, 9.0, 9.0], |frame| frame.sprite(sprite, [x, y]));
        });
    }

    #[divan::bench]
    fn a_transform_each(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [16; 2], |frame, sprite, position| {
            frame.with_transform(Transform::at(position), |frame| frame.sprite(sprite, [0.0; 2]));
        });
    }

    #[divan::bench]
    fn fills(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [1; 2], |frame, _, [x, y]| {
            frame.fill([x, y, 9.0, 9.0], Color::WHITE);
        });
    }

    #[divan::bench]
    fn lines(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [1; 2], |frame, _, [x, y]| {
            frame.line([x, y], [x + 30.0, y + 9.0], 2.0, Color::WHITE);
        });
    }

    #[divan::bench]
    fn rounded_rects(bencher: Bencher) {
        bench_at_points(bencher, 10_000, [1; 2], |frame, _, [x, y]| {
            frame.rounded_rect([x, y, 30.0, 20.0], 5.0, Color::WHITE);
        });
    }

    #[divan::bench]
    fn triangles(bencher: Bencher) {
        bench_at_points(bencher, 1000, [1; 2], |frame, _, [x, y]| {
            frame.polygon(&[[x, y], [x + 30.0, y + 9.0], [x + 5.0, y + 28.0]], Color::WHITE);
        });
    }

    #[divan::bench]
    fn polylines_of_ten_points(bencher: Bencher) {
        bench_at_points(bencher, 1000, [1; 2], |frame, _, [x, y]| {
            let points: [_; 10] =
                std::array::from_fn(|index| [x + 10.0 * index as f32, y + [0.0, 9.0][index % 2]]);
            frame.polyline(&points, 2.0, Color::WHITE);
        });
    }

    #[divan::bench(args = [4.0, 100.0])]
    fn circles(bencher: Bencher, radius: f32) {
        bench_at_points(bencher, 10_000, [1; 2], |frame, _, position| {
            frame.circle(position, radius, Color::WHITE)
        });
    }
}

#[divan::bench_group(max_time = 1)]
mod lights {
    use onedraw::{Color, Light, Lighting, Occluders};

    use super::*;

    const LIGHT_COUNTS: [usize; 2] = [100, 1_000];

    /// A level of 8,192 units a side, with a box of 32 in each square of 128: 16,384 segments.
    fn create_occluders() -> Occluders {
        let mut rng = Rng::with_seed(1);
        let boxes = (0..64 * 64).flat_map(|index| {
            let [left, top] =
                [index % 64, index / 64].map(|cell| (cell - 32) as f32 * 128.0 + rng.f32() * 90.0);
            let [right, bottom] = [left + 32.0, top + 32.0];
            let [a, b, c, d] = [[left, top], [right, top], [right, bottom], [left, bottom]];
            [[a, b], [b, c], [c, d], [d, a]]
        });
        Occluders::new(boxes).unwrap()
    }

    /// Lights of radius 150 that move by `step` in each frame, back and forth.
    fn bench_lights(bencher: Bencher, count: usize, occluders: Option<&Occluders>, mut step: f32) {
        let to_light = |position| Light::point(position, 150.0, Color::WHITE);
        let mut lights: Vec<_> = generate_points(count).into_iter().map(to_light).collect();
        bench_frames(bencher, Atlas::default(), count, |frame| {
            step = -step;
            lights.iter_mut().for_each(|light| light.position[0] += step);
            let lighting = Lighting::new(Color::BLACK, &lights);
            let lighting = occluders.map_or(lighting, |occluders| lighting.occluders(occluders));
            frame.with_lighting(lighting, |frame| frame.fill_view(Color::WHITE));
        });
    }

    #[divan::bench(args = LIGHT_COUNTS)]
    fn without_shadows(bencher: Bencher, count: usize) {
        bench_lights(bencher, count, None, 1.0);
    }

    #[divan::bench(args = LIGHT_COUNTS)]
    fn still_with_shadows(bencher: Bencher, count: usize) {
        bench_lights(bencher, count, Some(&create_occluders()), 0.0);
    }

    #[divan::bench(args = LIGHT_COUNTS)]
    fn moving_with_shadows(bencher: Bencher, count: usize) {
        bench_lights(bencher, count, Some(&create_occluders()), 1.0);
    }

    #[divan::bench]
    fn an_exemption_each(bencher: Bencher) {
        let (mut atlas, points) = (Atlas::default(), generate_points(10_000));
        let sprite = add_image(&mut atlas, [16; 2]);
        bench_frames(bencher, atlas, points.len(), |frame| {
            frame.with_lighting(Lighting::new(Color::BLACK, &[]), |frame| {
                points
                    .iter()
                    .for_each(|&position| frame.unlit(|frame| frame.sprite(sprite, position)));
            });
        });
    }
}

#[divan::bench_group(max_time = 1)]
mod gpu_animation {
    use onedraw::{AnimatedGroup, Animation, Motion, Spawn};

    use super::*;

    /// Sixteen animations of four images each.
    fn create_animations(atlas: &mut Atlas) -> [Animation; 16] {
        [(); 16].map(|()| Animation::looping([(); 4].map(|()| add_image(atlas, [8; 2]))))
    }

    /// Adds the sprites one at a time, each with another animation than the last.
    fn build_group(
        atlas: &mut Atlas,
        animations: &[Animation],
        points: &[[f32; 2]],
    ) -> AnimatedGroup {
        let (mut builder, motion) =
            (AnimatedGroup::builder(atlas), Motion::endless().bounce([0.0, 0.0, 1280.0, 720.0]));
        for (&position, animation) in points.iter().zip(animations.iter().cycle()) {
            builder.add(animation, motion, [Spawn::new(position).velocity([30.0, 20.0])]).unwrap();
        }
        builder.build()
    }

    #[divan::bench(args = COUNTS)]
    fn recording(bencher: Bencher, count: usize) {
        let mut atlas = Atlas::default();
        let animations = create_animations(&mut atlas);
        let group = build_group(&mut atlas, &animations, &generate_points(count));
        bench_frames(bencher, atlas, count, |frame| {
            frame.animated_group(&group, Duration::from_secs(9))
        });
    }

    #[divan::bench(args = COUNTS)]
    fn building(bencher: Bencher, count: usize) {
        let (mut atlas, points) = (Atlas::default(), generate_points(count));
        let animations = create_animations(&mut atlas);
        bencher.counter(count).bench_local(|| build_group(&mut atlas, &animations, &points));
    }
}

#[divan::bench_group(max_time = 1)]
mod meshes {
    use onedraw::{MeshVertex, StripMapping, StripPoint};

    use super::*;

    /// A grid over an image of `image_side`. The count is of triangles.
    #[divan::bench(args = [64, 2_000])]
    fn a_grid(bencher: Bencher, image_side: u32) {
        const SIDE: u16 = 101;
        let mut atlas = Atlas::default();
        let sprite = add_image(&mut atlas, [image_side; 2]);
        let to_vertex = |index: u16| {
            let cell = [index % SIDE, index / SIDE].map(f32::from);
            MeshVertex::new(cell.map(|step| step * 7.0), cell.map(|step| step / 100.0))
        };
        let vertices: Vec<_> = (0..SIDE * SIDE).map(to_vertex).collect();
        let cells = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE != SIDE - 1);
        let indices: Vec<_> = cells
            .flat_map(|first| [0, 1, SIDE, SIDE, 1, SIDE + 1].map(|offset| first + offset))
            .collect();
        bench_frames(bencher, atlas, indices.len() / 3, |frame| {
            frame.mesh(sprite, &vertices, &indices)
        });
    }

    /// The count is of points.
    #[divan::bench]
    fn a_strip(bencher: Bencher) {
        let mut atlas = Atlas::default();
        let sprite = add_image(&mut atlas, [16; 2]);
        let points: Vec<_> = generate_points(10_000)
            .into_iter()
            .map(|position| StripPoint::new(position, 8.0))
            .collect();
        bench_frames(bencher, atlas, points.len(), |frame| {
            frame.strip(sprite, points.iter().copied(), StripMapping::Stretch)
        });
    }
}

#[divan::bench_group(max_time = 1)]
mod sorting {
    use super::*;

    #[divan::bench(args = COUNTS)]
    fn by_layer_and_y(bencher: Bencher, count: usize) {
        let (mut atlas, points) = (Atlas::default(), generate_points(count));
        let sprite = add_image(&mut atlas, [16; 2]);
        bench_frames(bencher, atlas, count, |frame| {
            frame.sorted(|order| {
                points.iter().for_each(|&[x, y]| order.at(x as i32 % 3, y).sprite(sprite, [x, y]));
            });
        });
    }
}

#[divan::bench_group(max_time = 1)]
mod tiles {
    use onedraw::{Camera, Filter, Orientation, PaintOrder, Tile, TileGrid, TileLayer, TileMap};

    use super::*;

    /// Scrolls over a filled layer. If `edits_tile` is set, changes one visible tile per frame.
    fn bench_scrolling(bencher: Bencher, side: u32, orientation: Orientation, edits_tile: bool) {
        let mut atlas = Atlas::default();
        let grid = TileGrid::new([16; 2], orientation).unwrap();
        let mut map = TileMap::on_grid(grid, [(); 2].map(|()| add_image(&mut atlas, [16; 2])));
        map.layers.push(TileLayer::from_fn([side; 2], |_| Tile::new(0)).unwrap());
        let ([x, y], mut tick) = (grid.center_of([side as i32 / 2; 2]), 0);
        bench_frames(bencher, atlas, 1, |frame| {
            tick += 1;
            if edits_tile {
                map.layers[0].set([side / 2; 2], Tile::new(tick % 2)).unwrap();
            }
            let camera = Camera::centered_on([x + f64::from(tick % 200), y]);
            frame.with_camera(camera, |world| world.tiles(&map, Duration::ZERO));
        });
    }

    #[divan::bench(args = [256, 4096])]
    fn orthogonal(bencher: Bencher, side: u32) {
        bench_scrolling(bencher, side, Orientation::Orthogonal(PaintOrder::RightDown), false);
    }

    #[divan::bench(args = [256, 4096])]
    fn with_a_change_each_frame(bencher: Bencher, side: u32) {
        bench_scrolling(bencher, side, Orientation::Orthogonal(PaintOrder::RightDown), true);
    }

    #[divan::bench(args = [256, 4096])]
    fn isometric(bencher: Bencher, side: u32) {
        bench_scrolling(bencher, side, Orientation::Isometric { rows: side }, false);
    }

    /// At 0.8 pixels per cell, which is 1.4 million cells.
    #[divan::bench(args = [Filter::Nearest, Filter::Mipmap])]
    fn zoomed_far_out(bencher: Bencher, filter: Filter) {
        let (mut atlas, mut tick) = (Atlas::default(), 0);
        let tile = atlas.add(Pixels::new(16, 16, &[200; 1024]).unwrap().filter(filter));
        let mut map = TileMap::new([16; 2], [tile.unwrap()]).unwrap();
        map.layers.push(TileLayer::from_fn([4096; 2], |_| Tile::new(0)).unwrap());
        bench_frames(bencher, atlas, 1, |frame| {
            tick += 1;
            let camera = Camera::scrolled_to([f64::from(tick % 1000) * 40.0, 0.0]).zoom(0.05);
            frame.with_camera(camera, |world| world.tiles(&map, Duration::ZERO));
        });
    }
}

#[divan::bench_group(max_time = 1)]
mod text {
    use onedraw::{BitmapFont, Font, Grid, TextStyle, TrueTypeFont};

    use super::*;

    const SENTENCE: &str = "Every frame, however busy, is still only one call to draw. ";
    /// From fonts-dejavu-core, which `scripts/test` installs.
    const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

    fn bench_text(bencher: Bencher, atlas: Atlas, font: &impl Font, is_wrapped: bool) {
        let (text, style) = (SENTENCE.repeat(100), TextStyle::default().size(12.0));
        bench_frames(bencher, atlas, text.len(), |frame| match is_wrapped {
            true => frame.text(font, &text, style.wrap(1200.0)),
            false => (0..100).for_each(|_| frame.text(font, black_box(SENTENCE), style)),
        });
    }

    #[divan::bench(args = [false, true])]
    fn bitmap_wrapped(bencher: Bencher, is_wrapped: bool) {
        let (mut atlas, rgba) = (Atlas::default(), [200; 128 * 48 * 4]);
        let sheet = Pixels::new(128, 48, &rgba).unwrap();
        let font = BitmapFont::from_sheet(&mut atlas, sheet, Grid::cell_size(8, 8), ' '..='~');
        bench_text(bencher, atlas, &font.unwrap(), is_wrapped);
    }

    #[divan::bench(args = [false, true])]
    fn truetype_wrapped(bencher: Bencher, is_wrapped: bool) {
        let font = TrueTypeFont::new(std::fs::read(DEJAVU).expect(DEJAVU)).unwrap();
        bench_text(bencher, Atlas::default(), &font, is_wrapped);
    }
}
