//! Many sprites, large images and full atlases.

use onedraw::{Atlas, Batch, Color, Error, Grid, Place, Sprite};

use crate::art::{RED, add_image, add_solid, create_atlas, generate_noise};
use crate::support::{Format, RenderFixture, TestImage};

#[test]
fn every_one_of_a_million_sprites_appears() {
    let mut atlas = Atlas::default();
    let dot = add_solid(&mut atlas, [1, 1], Color::WHITE);
    let index_to_color = |index: u32| Color::hex(index + 1);
    for mut fixture in RenderFixture::each([1, 1]) {
        for count in [16_385_u32, 65_537, 1_000_000] {
            let size = [1000, count.div_ceil(1000)];
            fixture.retarget(size, Format::Rgba8);
            let actual = fixture.paint(&mut atlas, |frame| {
                for index in 0..count {
                    let position = [index % 1000, index / 1000].map(|value| value as f32);
                    frame.sprite(dot, Place::at(position).tint(index_to_color(index)));
                }
            });
            let expected = TestImage::from_fn(size, |[x, y]| match y * 1000 + x {
                index if index < count => index_to_color(index).into(),
                _ => Color::BLACK.into(),
            });
            actual.assert_same(&expected, &format!("{count} sprites"));
        }
    }
}

#[test]
fn a_tall_strip_fits_ten_narrow_pages_and_draws_exactly() {
    let strip = generate_noise([40, 2120], 1);
    for mut fixture in RenderFixture::each(strip.size) {
        let mut atlas = create_atlas([64, 256], 10);
        let whole = add_image(&mut atlas, &strip);
        fixture
            .paint(&mut atlas, |frame| frame.sprite(whole, [0.0, 0.0]))
            .assert_same(&strip, "whole");
        let parts = fixture.paint(&mut atlas, |frame| {
            for top in (0..2120).step_by(40) {
                frame.sprite_part(whole, [0, top, 40, 40], [0.0, top as f32]);
            }
        });
        parts.assert_same(&strip, "parts");

        let mut atlas = create_atlas([64, 256], 10);
        let tiles = atlas.add_grid(strip.as_pixels(), Grid::cells(1, 53)).unwrap();
        paint_grid(&mut fixture, &mut atlas, &tiles).assert_same(&strip, "tiles");
    }
}

/// Draws equally sized `sprites` as a row-major grid that is as wide as the target.
fn paint_grid(fixture: &mut RenderFixture, atlas: &mut Atlas, sprites: &[Sprite]) -> TestImage {
    let [width, height] = sprites[0].size();
    let columns = fixture.target.size[0] as usize / width as usize;
    fixture.paint(atlas, |frame| {
        for (index, &sprite) in sprites.iter().enumerate() {
            frame.sprite(
                sprite,
                [(index % columns) as f32 * width, (index / columns) as f32 * height],
            );
        }
    })
}

#[test]
fn an_image_wider_than_the_texture_limit_is_one_sprite() {
    for mut fixture in RenderFixture::each([1, 1]) {
        let rows = fixture.renderer.limits().page_size[0] / 1000 + 60;
        let wrapped = generate_noise([1000, rows], 2);
        let line = TestImage { size: [1000 * rows, 1], ..wrapped.clone() };
        let mut atlas = Atlas::default();
        let sprite = add_image(&mut atlas, &line);
        fixture.retarget(wrapped.size, Format::Rgba8);
        let actual = fixture.paint(&mut atlas, |frame| {
            frame.sprites(sprite, (0..rows).map(|row| [row as f32 * -1000.0, row as f32]));
        });
        actual.assert_same(&wrapped, "wrapped into rows");
    }
}

#[test]
fn thousands_of_tiles_on_hundreds_of_pages_draw_exactly() {
    let sheet = generate_noise([320, 200], 3);
    let mut atlas = create_atlas([16, 16], 256);
    let tiles = atlas.add_grid(sheet.as_pixels(), Grid::cell_size(4, 4)).unwrap();
    assert!(tiles.len() == 4000 && atlas.pages().len() > 250);
    for mut fixture in RenderFixture::each(sheet.size) {
        paint_grid(&mut fixture, &mut atlas, &tiles).assert_same(&sheet, "tiles");
    }
}

#[test]
fn sizes_within_a_few_pixels_of_a_page_draw_exactly() {
    for mut fixture in RenderFixture::each([1, 1]) {
        let mut atlas = create_atlas([16, 8], 256);
        for width in (14..=18).chain(29..=33) {
            for height in (6..=10).chain([14, 15]) {
                let image = generate_noise([width, height], (width * height).into());
                let sprite = add_image(&mut atlas, &image);
                fixture.retarget(image.size, Format::Rgba8);
                let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
                actual.assert_same(&image, &format!("{width}x{height}"));
            }
        }
    }
}

#[test]
fn the_atlas_may_grow_while_a_frame_is_recorded() {
    let sheet = generate_noise([64, 8], 4);
    for mut fixture in RenderFixture::each(sheet.size) {
        let mut atlas = create_atlas([8, 8], 16);
        fixture.paint(&mut atlas, |frame| frame.fill([0.0, 0.0, 9.0, 9.0], RED));
        let actual = fixture.paint(&mut atlas, |frame| {
            for left in (0..64).step_by(8) {
                let sprite = frame.add(sheet.as_pixels().crop([left, 0, 8, 8]).unwrap()).unwrap();
                frame.sprite(sprite, [left as f32, 0.0]);
            }
        });
        actual.assert_same(&sheet, "grown");
    }
}

#[test]
fn a_full_atlas_returns_an_error_and_keeps_its_sprites() {
    let (image, large) = (generate_noise([12, 12], 5), generate_noise([40, 40], 6));
    let mut atlas = create_atlas([16, 16], 4);
    let old = add_image(&mut atlas, &image);
    let get_fill_fractions =
        |atlas: &Atlas| atlas.pages().map(|page| page.fill()).collect::<Vec<_>>();
    let before = get_fill_fractions(&atlas);
    assert_eq!(
        atlas.add(large.as_pixels()),
        Err(Error::AtlasFull { size: [40, 40], max_pages: 4 })
    );
    let cells = atlas.add_grid(large.as_pixels(), Grid::cells(4, 4));
    assert_eq!(cells, Err(Error::AtlasFull { size: [10, 10], max_pages: 4 }));
    assert_eq!(get_fill_fractions(&atlas), before);
    let new = add_image(&mut atlas, &image);
    for mut fixture in RenderFixture::each(image.size) {
        for sprite in [old, new] {
            fixture
                .paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]))
                .assert_same(&image, "after AtlasFull");
        }
    }
}

#[test]
fn an_atlas_past_the_contexts_limits_is_a_typed_error() {
    for mut fixture in RenderFixture::each([1, 1]) {
        let limits = fixture.renderer.limits();
        let mut oversized_atlas = create_atlas([4, 4], limits.max_pages + 1);
        for _ in 0..limits.max_pages {
            add_solid(&mut oversized_atlas, [4, 4], RED);
        }
        let mut batch = Batch::default();
        let mut frame = batch.begin(&mut oversized_atlas, fixture.view());
        frame.fill([0.0, 0.0, 1.0, 1.0], RED);
        let error = fixture.try_draw(&frame, None).unwrap_err();
        assert!(
            matches!(error, Error::GlLimit { limit, .. } if limit == limits.max_pages as usize)
        );
        let after =
            fixture.paint(&mut Atlas::default(), |frame| frame.fill([0.0, 0.0, 1.0, 1.0], RED));
        assert_eq!(after.count(RED), 1);
    }
}
