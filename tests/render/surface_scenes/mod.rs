//! Seeded random scenes of lights, meshes and animated groups, drawn by GL and by the reference.

mod animated;
mod generator;
mod meshes;

use fastrand::Rng;
use onedraw::{Batch, Color, View};

use crate::art::create_atlas;
use crate::reference::Reference;
use crate::support::{Format, RenderFixture};
use generator::{Recorder, SceneAssets, SceneGenerator, chain};

const SIZE: [u32; 2] = [88, 64];

/// Checks the scene of each seed, with occlusion culling for every other seed. Every fifth has no
/// dual-source blending, and so takes the split-draw path.
fn check_scenes(
    seeds: std::ops::Range<u64>,
    generate: impl Fn(&mut SceneGenerator<'_>) -> Recorder,
) {
    let mut fixtures: Vec<RenderFixture> = RenderFixture::each(SIZE).collect();
    let (mut batch, mut wide_range_sum, mut drawn_count) = (Batch::default(), 0.0, 0);
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        let mut atlas = create_atlas([[8, 16], [16, 8], [32, 32], [512, 512]][rng.usize(..4)], 256);
        let assets = SceneAssets::new(&mut rng, &mut atlas);
        let background = if rng.bool() { Color::rgb(40, 90, 60) } else { Color::TRANSPARENT };
        let (view, for_texture) = (View::new(SIZE), rng.u8(..4) == 0);

        let mut generator = SceneGenerator::new(rng, &assets, atlas);
        let record = generate(&mut generator);
        // Earlier frames bake tiles and cache shadow maps.
        for _ in 0..seed % 3 * 2 {
            record(&mut batch.begin(&mut generator.atlas, view));
        }
        let mut frame =
            batch.begin(&mut generator.atlas, if for_texture { view.for_texture() } else { view });
        record(&mut frame);
        assert_eq!(frame.first_rejection(), None, "seed {seed}");
        let mut reference = Reference::new(SIZE, background, &[]);
        generator.surfaces.iter().for_each(|surface| reference.paint_surface(surface));
        wide_range_sum += reference.wide_range_fraction();

        for fixture in &mut fixtures {
            fixture.retarget(SIZE, if seed % 5 == 0 { Format::TwoBuffers } else { Format::Rgba8 });
            fixture.renderer.set_skips_hidden(seed % 2 == 0);
            fixture.clear(background);
            fixture.draw(&frame);
            let actual =
                if for_texture { fixture.read().flip_vertically() } else { fixture.read() };
            drawn_count += actual.pixels.len() - actual.count(background);
            reference.assert_matches(&actual, &format!("seed {seed} on {:?}", fixture.api));
        }
    }
    let scene_count = seeds.count();
    let drawn_fraction =
        drawn_count as f64 / (scene_count * fixtures.len()) as f64 / f64::from(SIZE[0] * SIZE[1]);
    let wide_range_fraction = wide_range_sum / scene_count as f64;
    assert!(drawn_fraction > 0.1, "only {drawn_fraction} of the pixels were drawn");
    assert!(
        wide_range_fraction < 0.25 * drawn_fraction,
        "{wide_range_fraction} of the pixels have a wide allowed range, and {drawn_fraction} were drawn"
    );
}

#[test]
fn lights_and_shadows_on_a_plain_floor_match_the_reference() {
    check_scenes(0..60, |scene| {
        scene.add_camera(|scene| scene.add_lighting(SceneGenerator::add_floor))
    });
}

#[test]
fn lit_sprites_match_the_reference() {
    check_scenes(100..130, |scene| {
        scene.add_lighting(|scene| chain((0..6).map(|_| scene.add_sprite())))
    });
}

#[test]
fn lit_tiles_match_the_reference() {
    check_scenes(150..180, |scene| scene.add_lighting(SceneGenerator::add_tiles));
}

#[test]
fn meshes_and_strips_match_the_reference() {
    check_scenes(200..260, |scene| chain([scene.add_mesh(), scene.add_strip()]));
}

#[test]
fn animated_groups_match_the_reference() {
    check_scenes(300..380, |scene| scene.add_animated_group());
}

#[test]
fn mixed_and_nested_scenes_match_the_reference() {
    check_scenes(1000..1040, |scene| {
        let lit = scene.add_lighting(|scene| chain((0..3).map(|_| scene.add_random_item(2))));
        chain([lit, scene.add_random_item(2)])
    });
}
