//! Seeded random scenes, drawn by GL and by the reference.

mod generator;

use fastrand::Rng;
use onedraw::{Batch, Color, Fit, Material, View};

use crate::art::create_atlas;
use crate::reference::{Affine, ChannelMix, Reference};
use crate::support::{Format, RenderFixture};
use generator::{SceneAssets, SceneGenerator};

/// Returns a view, and the expected `[x, y, width, height]` of its logical area in the window.
fn random_view(rng: &mut Rng, window: [u32; 2]) -> (View, [f32; 4]) {
    let [width, height] = window.map(|side| side as f32);
    let logical = [rng.u32(30..100), rng.u32(24..70)];
    let [scale_x, scale_y] = [width / logical[0] as f32, height / logical[1] as f32];
    let fitted = |fit, scale: f32| {
        let [w, h] = logical.map(|side| (side as f32 * scale).round());
        let area = [((width - w) / 2.0).floor(), ((height - h) / 2.0).floor(), w, h];
        (View::fitted(window, logical, fit), area)
    };
    let (full_window, min_scale) = ([0.0, 0.0, width, height], scale_x.min(scale_y));
    match rng.u8(..7) {
        0 => fitted(Fit::Integer, if min_scale < 1.0 { min_scale } else { min_scale.floor() }),
        1 => fitted(Fit::Contain, min_scale),
        2 => fitted(Fit::Cover, scale_x.max(scale_y)),
        3 => (View::fitted(window, logical, Fit::Stretch), full_window),
        4 => (View::scaled(window, 1.25), full_window),
        _ => (View::new(window), full_window),
    }
}

/// Checks one scene per seed, each with `item_count` items nested at most `depth` deep.
fn check_scenes(
    seeds: std::ops::Range<u64>,
    item_count: usize,
    depth: u32,
    materials: &[(Material, ChannelMix)],
) {
    let mut fixtures: Vec<RenderFixture> = RenderFixture::each([1, 1]).collect();
    let (mut batch, mut wide_range_sum, mut quad_count) = (Batch::default(), 0.0, 0);
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        let mut atlas = create_atlas([8 << rng.u32(..4), 8 << rng.u32(..4)], 256);
        let assets = SceneAssets::new(&mut rng, &mut atlas);
        let window = [rng.u32(70..110), rng.u32(50..80)];
        let (view, area) = random_view(&mut rng, window);
        let background = if rng.bool() { Color::rgb(40, 90, 60) } else { Color::TRANSPARENT };
        let for_texture = rng.u8(..4) == 0;

        let mut frame =
            batch.begin(&mut atlas, if for_texture { view.for_texture() } else { view });
        let mut generator =
            SceneGenerator::new(rng, &assets, Affine::from_rect(area), view.logical_size());
        generator.materials = materials;
        for _ in 0..item_count {
            generator.draw_random_item(&mut frame, depth);
        }
        assert_eq!(frame.first_rejection(), None);
        let reference = Reference::new(window, background, &generator.layers);
        wide_range_sum += reference.wide_range_fraction();
        quad_count += frame.len();

        for fixture in &mut fixtures {
            // With two draw buffers, no context can blend with two sources.
            fixture
                .retarget(window, if seed % 3 == 0 { Format::TwoBuffers } else { Format::Rgba8 });
            fixture.clear(background);
            fixture.draw(&frame);
            let actual =
                if for_texture { fixture.read().flip_vertically() } else { fixture.read() };
            reference.assert_matches(&actual, &format!("seed {seed} on {:?}", fixture.api));
        }
    }
    let scene_count = seeds.count();
    assert!(quad_count > scene_count * item_count, "only {quad_count} quads were in view");
    assert!(
        wide_range_sum < 0.1 * scene_count as f64,
        "too many pixels have a wide allowed range: {wide_range_sum}"
    );
}

/// Few items overlap, and the frames use the shader variants that omit features.
#[test]
fn sparse_scenes_match_the_reference() {
    check_scenes(0..150, 3, 1, &[]);
}

#[test]
fn dense_and_nested_scenes_match_the_reference() {
    check_scenes(1000..1060, 14, 3, &[]);
}

#[test]
fn scenes_with_materials_match_the_reference() {
    let materials = [("gbra", [1, 2, 0, 3]), ("bbga", [2, 2, 1, 3])].map(|(swizzle, sources)| {
        let source = format!(
            "uniform float amount;
            vec4 material(Surface s) {{ return mix(s.color, s.color.{swizzle}, amount); }}"
        );
        let mut material = Material::new(&source).unwrap();
        [0.5, 1.0]
            .map(|amount| (material.set("amount", amount).clone(), ChannelMix { sources, amount }))
    });
    check_scenes(2000..2025, 10, 2, materials.as_flattened());
}
