//! Masks from a sprite's alpha. [`check_figures`](super::figure::check_figures) covers the others.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{Atlas, Batch, Color, Frame, Mask, Place, Shape, Sprite, Tile, TileLayer, TileMap};

use super::SIZE;
use super::space::Space;
use crate::art::{BLUE, FILTERS, RED, add_solid, create_atlas, random_between, to_flip};
use crate::support::{RenderFixture, TestImage};

#[test]
fn a_sprite_masks_by_the_alpha_that_it_would_draw() {
    let rng = &mut Rng::with_seed(1);
    // It is smooth, so that a pixel that rounds to the adjacent texel stays within the tolerance.
    let image = TestImage::from_fn([40, 27], |[x, y]| [255, 255, 255, (4 * x + 3 * y) as u8]);
    for mut fixture in RenderFixture::each(SIZE) {
        // The smaller pages split the sprite.
        for (page_side, filter) in
            [64, 16].into_iter().flat_map(|side| FILTERS.map(|filter| (side, filter)))
        {
            let mut atlas = create_atlas([page_side; 2], 32);
            let sprite = atlas.add(image.as_pixels().filter(filter)).unwrap();
            for index in 0..12 {
                let space = Space::generate(rng);
                let draw_params = Place::centered([0.25, 0.125])
                    .scale(random_between(rng, 0.7, 2.0))
                    .rotation(if index % 2 == 0 { 0.0 } else { rng.f32() * 7.0 })
                    .flip(to_flip([(); 3].map(|()| rng.bool())))
                    .tint(Color::WHITE.faded(0.9));
                let mut paint = |draw: &dyn Fn(&mut Frame<'_>)| {
                    let view = space.create_view();
                    fixture.render(&mut atlas, view, Color::BLACK, |frame| space.apply(frame, draw))
                };
                let expected = paint(&|frame| frame.sprite(sprite, draw_params));
                let mask = Mask::sprite(sprite, draw_params);
                let [masked, inverted] = [mask, mask.inverted()].map(|mask| {
                    paint(&|frame| frame.with_mask(mask, |frame| frame.fill_view(Color::WHITE)))
                });
                // A pixel centre on the sprite's outline may fall on either side.
                let mismatches = (expected.enumerate())
                    .filter(|&(position, pixel)| masked[position][0].abs_diff(pixel[0]) > 7);
                assert!(mismatches.count() <= 4, "{page_side} px pages, {filter:?}, {space:?}");
                assert!(masked.count(Color::BLACK) < masked.pixels.len() - 200);
                let complement = TestImage::from_fn(SIZE, |position| {
                    let level = 255 - masked[position][0];
                    [level, level, level, 255]
                });
                inverted.assert_close(&complement, 1, "inverted");
            }
        }
    }
}

#[test]
fn an_empty_mask_hides_everything_unless_it_is_inverted() {
    let masks = [
        Mask::sprite(Sprite::NONE, [0.0; 2]),
        Shape::circle([9.0; 2], 0.0).into(),
        Shape::circle([900.0; 2], 5.0).into(),
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        for mask in masks {
            for (mask, color) in [(mask, Color::BLACK), (mask.inverted(), RED)] {
                let actual = fixture.paint(&mut Atlas::default(), |frame| {
                    frame.with_mask(mask, |frame| frame.fill_view(RED));
                });
                actual.assert_same(&TestImage::filled(SIZE, color), &format!("{mask:?}"));
                assert_eq!(fixture.stats.rejected, 0);
            }
        }
    }
}

#[test]
fn tile_baking_does_not_change_a_soft_mask() {
    let mut atlas = Atlas::default();
    let tiles = [RED, BLUE].map(|color| add_solid(&mut atlas, [4, 4], color));
    let mut map = TileMap::new([4, 4], tiles).unwrap();
    map.layers
        .extend([0, 1].map(|index| TileLayer::from_fn([64, 64], |_| Tile::new(index)).unwrap()));
    for mut fixture in RenderFixture::each(SIZE) {
        let [baked, unbaked] = [true, false].map(|bakes_tiles| {
            let mut batch = Batch::default();
            batch.set_composes_tiles(bakes_tiles);
            for _ in 0..20 {
                let mut frame = batch.begin(&mut atlas, fixture.view());
                frame.with_mask(Shape::circle([28.0, 24.0], 16.0).blur(8.0), |frame| {
                    frame.tiles(&map, Duration::ZERO);
                });
                fixture.clear(Color::BLACK);
                fixture.draw(&frame);
            }
            fixture.read()
        });
        assert!(unbaked[[44, 24]][0] > 40);
        baked.assert_same(&unbaked, "baked");
    }
}
