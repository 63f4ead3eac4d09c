//! `.aseprite` files.

pub mod writer;

use onedraw::Atlas;
use onedraw::formats::Sheet;

use self::writer::*;
use crate::common::{BLUE, CLEAR, GREEN, RED, SpriteRenderer, WHITE, create_zip};
use crate::support::TestImage;

/// The pixels of each frame.
fn render_frames(bytes: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let mut renderer = SpriteRenderer::new();
    let sheet = Sheet::load(&mut renderer.atlas, create_zip(&[("a", bytes)]).asset("a")).unwrap();
    sheet.frames().iter().map(|frame| renderer.render_sprite(frame.sprite).pixels).collect()
}

/// A file with a tileset, a group, a tilemap, a linked cel, a tag and a slice.
pub fn create_sample() -> Vec<u8> {
    let first = vec![
        encode_tileset([RED, GREEN, BLUE, WHITE]),
        encode_layer([VISIBLE, GROUP, 0], 0, 200),
        encode_layer([VISIBLE, TILEMAP, 1], 0, 255),
        encode_layer([VISIBLE, IMAGE, 0], 1, 255),
        encode_tile_cel(1, &[1, 1 | FLIP_X]),
        encode_cel([2, -1, 1, 0], [2, 2], &[200; 16]),
        encode_tag("run", [0, 2], 3, 2),
        encode_slice("panel", [0, 0, 4, 3, 1, 1, 2, 1, 2, 3]),
    ];
    encode_file([4, 3], 32, &[first, vec![encode_link(1, 0), encode_pixel_cel(2, 3, RED)], vec![]])
}

#[test]
fn names_durations_tags_and_slices_match_an_export() {
    let source = create_zip(&[("hero.ase", &create_sample())]);
    let sheet = Sheet::load(&mut Atlas::default(), source.asset("hero.ase")).unwrap();
    let last = sheet.frame("hero 2.ase").unwrap();
    assert_eq!((last.duration.as_millis(), last.sprite.size()), (30, [4.0, 3.0]));
    assert_eq!(sheet.tag("run").unwrap().frames, [2, 1, 0, 1, 2]);
    let key = sheet.slice("panel").unwrap().keys[0];
    assert_eq!((key.borders, key.pivot), (Some([1; 4]), Some([2, 3])));
    assert!(sheet.nine_slice("panel").is_ok());
}

#[test]
fn hidden_and_reference_layers_are_skipped() {
    let kinds = [[0, IMAGE, 0], [0, GROUP, 0], [VISIBLE, IMAGE, 1], [65, IMAGE, 0], [51, IMAGE, 0]];
    let mut chunks = kinds.map(|kind| encode_layer(kind, 0, 255)).to_vec();
    chunks.extend([
        encode_pixel_cel(0, 0, RED),
        encode_pixel_cel(2, 1, RED),
        encode_pixel_cel(3, 2, RED),
        encode_pixel_cel(4, 3, RED),
    ]);
    assert_eq!(render_frames(&encode_file([4, 1], 32, &[chunks])), [[CLEAR, CLEAR, CLEAR, RED]]);
}

#[test]
fn cels_are_clipped_linked_and_ordered_by_z_index() {
    let overhanging = encode_cel([0, -1, 0, 0], [4, 1], [WHITE, RED, GREEN, WHITE].as_flattened());
    let first = vec![
        encode_default_layer(),
        encode_default_layer(),
        overhanging,
        encode_pixel_cel(1, 1, BLUE),
    ];
    let second = vec![encode_link(0, 0), encode_cel([1, 0, 0, -1], [1, 1], &BLUE)];
    let frames = render_frames(&encode_file(
        [2, 1],
        32,
        &[first, second, vec![encode_pixel_cel(0, 9, RED)]],
    ));
    assert_eq!(frames, [[RED, BLUE], [RED, GREEN], [CLEAR; 2]]);
}

#[test]
fn group_opacity_applies_to_the_flattened_group() {
    let inside = encode_layer([VISIBLE, IMAGE, 1], 0, 255);
    let group = encode_layer([VISIBLE, GROUP, 0], 0, 51);
    let chunks = vec![
        group,
        inside.clone(),
        inside,
        encode_pixel_cel(1, 0, RED),
        encode_pixel_cel(2, 0, BLUE),
    ];
    assert_eq!(render_frames(&encode_file([1, 1], 32, &[chunks])), [[[0, 0, 51, 51]]]);
}

#[test]
fn palettes_change_between_frames_and_only_a_background_draws_the_transparent_index() {
    let frames = |flags| {
        let colors = encode_palette(0, &[[RED, GREEN, BLUE]; 100].concat());
        let pixels = encode_cel([0; 4], [2, 1], &[1, TRANSPARENT_INDEX]);
        let first = vec![colors, encode_layer([flags, IMAGE, 0], 0, 255), pixels];
        render_frames(&encode_file(
            [2, 1],
            8,
            &[first, vec![encode_palette(1, &[WHITE]), encode_link(0, 0)]],
        ))
    };
    assert_eq!(frames(VISIBLE), [[GREEN, CLEAR], [WHITE, CLEAR]]);
    assert_eq!(frames(VISIBLE | 8)[0], [GREEN, BLUE]);
}

#[test]
fn grey_files_have_alpha() {
    let chunks = vec![encode_default_layer(), encode_cel([0; 4], [2, 1], &[90, 255, 255, 51])];
    assert_eq!(render_frames(&encode_file([2, 1], 16, &[chunks])), [[[90, 90, 90, 255], [51; 4]]]);
}

#[test]
fn tiles_flip() {
    for (cell, expected) in [
        (0, [CLEAR; 4]),
        (1, [RED, GREEN, BLUE, WHITE]),
        (1 | FLIP_X, [GREEN, RED, WHITE, BLUE]),
        (1 | FLIP_Y, [BLUE, WHITE, RED, GREEN]),
        (1 | FLIP_DIAGONAL, [RED, BLUE, GREEN, WHITE]),
    ] {
        let tiles = encode_tileset([RED, GREEN, BLUE, WHITE]);
        let chunks =
            vec![tiles, encode_layer([VISIBLE, TILEMAP, 0], 0, 255), encode_tile_cel(0, &[cell])];
        assert_eq!(render_frames(&encode_file([2, 2], 32, &[chunks])), [expected]);
    }
}

#[test]
fn each_blend_mode_matches_its_formula() {
    // For 0.8, 0.4, 0.2 under 0.2, 0.4, 0.6, in the order of the modes' numbers.
    let expected = [
        [51, 102, 153],
        [41, 41, 31],
        [214, 163, 173],
        [173, 82, 61],
        [51, 102, 51],
        [204, 102, 153],
        [255, 170, 128],
        [0, 0, 0],
        [82, 82, 92],
        [180, 90, 64],
        [153, 0, 102],
        [173, 122, 143],
        [65, 142, 218],
        [178, 110, 76],
        [86, 137, 188],
        [169, 67, 16],
        [255, 204, 204],
        [153, 0, 0],
        [255, 255, 85],
    ];
    let mut chunks =
        vec![encode_default_layer(), encode_cel([0; 4], [19, 1], &[204, 102, 51, 255].repeat(19))];
    for mode in 0..19 {
        chunks.extend([
            encode_layer([VISIBLE, IMAGE, 0], mode, 255),
            encode_pixel_cel(mode + 1, mode, [51, 102, 153, 255]),
        ]);
    }
    let actual = TestImage {
        size: [19, 1],
        pixels: render_frames(&encode_file([19, 1], 32, &[chunks])).remove(0),
    };
    let pixels = expected.map(|[red, green, blue]| [red, green, blue, 255]).to_vec();
    actual.assert_close(&TestImage { size: [19, 1], pixels }, 1, "the column is the mode");
}
