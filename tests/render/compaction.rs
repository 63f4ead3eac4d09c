//! The atlas stays near the size of a fresh packing, and moving sprites changes no pixel.

use fastrand::Rng;
use onedraw::{Atlas, Batch, Color, Frame, Group, NineSlice, Place, Sprite, TextStyle, View};

use crate::art::{RED, add_image, add_solid, create_atlas, generate_noise};
use crate::outline_text::BarFont;
use crate::support::{RenderFixture, TestImage};

#[test]
fn repeated_replacement_stays_within_one_and_a_half_times_a_fresh_packing() {
    let (mut atlas, mut rng, image) =
        (Atlas::default(), Rng::with_seed(1), generate_noise([128; 2], 1));
    let add_sized = |atlas: &mut Atlas, [width, height]: [u32; 2]| {
        atlas.add(image.as_pixels().crop([0, 0, width, height]).unwrap()).unwrap()
    };
    let mut live: Vec<Sprite> = Vec::new();
    let mut max_page_count = 0;
    for step in 1..=22_000 {
        if live.len() == 2000 {
            atlas.remove(live.swap_remove(rng.usize(..2000))).unwrap();
        }
        live.push(add_sized(&mut atlas, [(); 2].map(|()| rng.u32(4..=128))));
        max_page_count = max_page_count.max(atlas.pages().len());
        if step % 5000 == 0 {
            let mut fresh = Atlas::default();
            for sprite in &live {
                add_sized(&mut fresh, sprite.size().map(|side| side as u32));
            }
            let fresh_count = fresh.pages().len();
            assert!(2 * max_page_count <= 3 * fresh_count, "{max_page_count} and {fresh_count}");
        }
    }
}

#[test]
fn compaction_leaves_parts_split_sprites_and_groups_unchanged() {
    for mut fixture in RenderFixture::each([96, 48]) {
        let mut atlas = create_atlas([32, 32], 64);
        let mut padding = Vec::new();
        let sprites = [[9, 9], [12, 7], [40, 5], [8, 8]].map(|size| {
            padding.extend([(); 8].map(|()| add_solid(&mut atlas, [15, 15], RED)));
            add_image(&mut atlas, &generate_noise(size, size[0].into()))
        });
        let create_flashed_item =
            |sprite, x: f32| (sprite, Place::at([x, 30.0]).flash(RED.faded(0.3)));
        let group = Group::new(
            &mut atlas,
            [create_flashed_item(sprites[1], 0.0), create_flashed_item(sprites[2], 20.0)],
        );
        let record = |frame: &mut Frame<'_>| {
            frame.sprite(sprites[0], [0.0, 0.0]);
            frame.sprite_part(sprites[1], [2, 1, 8, 5], [12.0, 0.0]);
            frame.sprite(sprites[2], [24.0, 0.0]);
            frame.nine_slice(
                &NineSlice::new(sprites[3], [2; 4]).unwrap(),
                [0.0, 12.0, 40.0, 12.0],
                Color::WHITE,
            );
            frame.group(group.as_ref().unwrap());
            frame.fill([90.0, 0.0, 4.0, 4.0], RED);
        };
        let expected = fixture.paint(&mut atlas, record);

        padding.into_iter().for_each(|sprite| atlas.remove(sprite).unwrap());
        assert!(atlas.pages().len() > 4);
        fixture.paint(&mut atlas, record).assert_same(&expected, "after compaction");
        assert_eq!(fixture.stats.pages, 1);
    }
}

#[test]
fn a_full_but_fragmented_atlas_compacts_to_fit_an_image() {
    let mut atlas = create_atlas([32, 32], 3);
    let image = TestImage::filled([8, 8], RED);
    let sprites: Vec<_> = std::iter::from_fn(|| atlas.add(image.as_pixels()).ok()).collect();
    for &sprite in sprites.iter().step_by(2) {
        atlas.remove(sprite).unwrap();
    }
    add_solid(&mut atlas, [32, 32], RED);
    assert!(sprites.iter().skip(1).step_by(2).all(|&sprite| atlas.contains(sprite)));
}

#[test]
fn images_just_over_half_a_page_pack_densely_and_draw_exactly() {
    let image = generate_noise([129, 129], 2);
    let mut atlas = create_atlas([256; 2], 64);
    let sprites: Vec<_> = std::iter::from_fn(|| atlas.add(image.as_pixels()).ok()).collect();
    assert!(sprites.len() * 129 * 129 * 4 >= 64 * 256 * 256 * 3, "{} images", sprites.len());
    for mut fixture in RenderFixture::each(image.size) {
        for &sprite in sprites.iter().step_by(17) {
            let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
            actual.assert_same(&image, "split image");
        }
    }
}

#[test]
fn a_single_fragmented_page_is_compacted_too() {
    let mut atlas = create_atlas([64, 64], 1);
    let image = TestImage::filled([8, 8], RED);
    let sprites: Vec<_> = std::iter::from_fn(|| atlas.add(image.as_pixels()).ok()).collect();
    sprites.iter().step_by(2).for_each(|&sprite| atlas.remove(sprite).unwrap());
    add_solid(&mut atlas, [24, 24], RED);
}

#[test]
fn a_full_atlas_evicts_idle_glyphs_for_an_image() {
    let (mut atlas, mut batch, font) =
        (create_atlas([64, 64], 1), Batch::default(), BarFont::new());
    let view = View::new([640, 480]);
    batch.begin(&mut atlas, view).text(&font, "abcdefgh", TextStyle::default().size(24.0));
    let image = TestImage::filled([63, 63], RED);
    assert!(atlas.add(image.as_pixels()).is_err());
    (0..10).for_each(|_| _ = batch.begin(&mut atlas, view));
    add_image(&mut atlas, &image);
}
