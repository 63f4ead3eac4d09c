//! A padded sprite, which is what a trimmed frame becomes, draws as the untrimmed image does.

use std::f32::consts::FRAC_PI_2;

use onedraw::engine::Api;
use onedraw::{Atlas, AtlasLimits, Color, Error, Frame, NineSlice, Place, Sprite};

use crate::common::all_flips;
use crate::support::{RenderFixture, TestImage};

/// The same 12x8 image, stored whole and stored without its margins.
fn add_untrimmed_and_padded(atlas: &mut Atlas) -> [Sprite; 2] {
    let image = TestImage::from_fn([12, 8], |[x, y]| {
        let is_inside = (1..8).contains(&x) && (3..6).contains(&y);
        if is_inside { [x as u8 * 30, y as u8 * 40, 200, 255] } else { [0; 4] }
    });
    let trimmed = atlas.add(image.as_pixels().crop([1, 3, 7, 3]).unwrap()).unwrap();
    [atlas.add(image.as_pixels()).unwrap(), atlas.pad(trimmed, [1, 3, 4, 2]).unwrap()]
}

#[test]
fn a_padded_sprite_matches_the_untrimmed_one_for_all_draw_parameters_and_page_sizes() {
    let mut fixture = RenderFixture::new(Api::Gl, [512, 448]);
    let draw = |frame: &mut Frame<'_>, sprite: Sprite| {
        for (column, flip) in all_flips().enumerate() {
            let at = |row: f32| Place::at([column as f32 * 64.0 + 32.0, row * 64.0 + 32.0]);
            let at = |row| at(row).flip(flip).scale(2.0);
            frame.sprite(sprite, at(0.0));
            frame.sprite(sprite, at(1.0).anchor([0.5, 1.0]).rotation(FRAC_PI_2));
            frame.sprite(sprite, at(2.0).anchor([0.25, 0.75]).scale_xy([-2.0, 3.0]));
            frame.sprite(sprite, at(3.0).size([24.0, 24.0]).flash(Color::WHITE.faded(0.5)));
            frame.sprite_part(sprite, [4, 0, 8, 5], at(4.0).anchor([1.0, 0.5]));
            frame.sprite_part(sprite, [9, 0, 3, 8], at(5.0));
        }
        let panel = NineSlice::new(sprite, [2, 4, 5, 3]).unwrap();
        frame.nine_slice(&panel, [0.0, 400.0, 57.0, 27.0], Color::WHITE);
    };
    for side in [4, 64] {
        let mut atlas = Atlas::new(AtlasLimits { page_size: [side; 2], max_pages: 64 }).unwrap();
        let [untrimmed, padded] = add_untrimmed_and_padded(&mut atlas)
            .map(|sprite| fixture.paint(&mut atlas, |frame| draw(frame, sprite)));
        assert!(untrimmed.count([210, 200, 200, 255]) > 100);
        padded.assert_same(&untrimmed, &format!("pages of {side}"));
    }
}

#[test]
fn a_padded_sprite_uploads_as_many_bytes_as_an_unpadded_one() {
    let (mut fixture, mut atlas) = (RenderFixture::new(Api::Gl, [16, 16]), Atlas::default());
    let sprites = add_untrimmed_and_padded(&mut atlas);
    fixture.paint(&mut atlas, |frame| frame.sprites(sprites[0], [[0.0; 2]; 100]));
    let [untrimmed, padded] = sprites.map(|sprite| {
        fixture.paint(&mut atlas, |frame| frame.sprites(sprite, [[0.0; 2]; 100]));
        fixture.stats.bytes_uploaded
    });
    assert_eq!(padded, untrimmed);
}

#[test]
fn padding_invalidates_the_old_handle() {
    let mut atlas = Atlas::default();
    let [_, old] = add_untrimmed_and_padded(&mut atlas);
    assert!(matches!(atlas.pad(old, [u32::MAX; 4]), Err(Error::BadSize { .. })));
    let new = atlas.pad(old, [1, 2, 3, 4]).unwrap();
    assert_eq!((new.size(), atlas.contains(new)), ([16.0, 14.0], true));
    assert_eq!(atlas.pad(old, [1; 4]), Err(Error::UnknownSprite));
}
