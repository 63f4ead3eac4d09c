//! Invalid input returns a typed error or draws nothing, and never panics.

use std::time::Duration;

use onedraw::{
    Align, Atlas, AtlasLimits, Batch, BitmapFont, Camera, Color, Error, Fit, Frame, Gradient, Grid,
    NineSlice, Pixels, Place, Rect, Sprite, Stats, TextStyle, Tile, TileLayer, TileMap, Transform,
    View,
};

use crate::art::{GREEN, RED, add_solid, create_atlas, create_rects_image, generate_noise};
use crate::outline_text::BarFont;
use crate::support::{RenderFixture, TestImage};

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const EXTREME: [f32; 7] = [0.0, -1.0, 1e-42, 1e-20, 1e20, f32::MAX, f32::MIN];

#[test]
fn bad_images_grids_and_limits_are_typed_errors() {
    for [width, height] in [[0, 1], [1, 0], [u32::MAX, u32::MAX]] {
        assert!(matches!(Pixels::new(width, height, &[]), Err(Error::BadSize { .. })));
    }
    for actual in [0, 15, 17] {
        let error = Pixels::new(2, 2, &vec![0; actual]).unwrap_err();
        assert_eq!(error, Error::BufferLength { size: [2, 2], expected: 16, actual });
    }
    let (mut atlas, image) = (Atlas::default(), generate_noise([4, 4], 1));
    for region in [[0, 0, 0, 1], [3, 0, 2, 1], [u32::MAX, 0, 2, 1], [0, 1, 1, u32::MAX]] {
        assert!(matches!(image.as_pixels().crop(region), Err(Error::RegionOutside { .. })));
    }
    for grid in [0, 5, u32::MAX]
        .into_iter()
        .flat_map(|count| [Grid::cells(count, 1), Grid::cell_size(1, count)])
    {
        for grid in [grid, grid.margin(u32::MAX), grid.margin(u32::MAX).spacing(u32::MAX)] {
            let error = atlas.add_grid(image.as_pixels(), grid).unwrap_err();
            assert_eq!(error, Error::GridMismatch { sheet: [4, 4] }, "{grid:?}");
        }
    }
    for (page_size, max_pages) in [([0, 8], 1), ([8, 12], 1), ([1 << 16, 8], 1), ([8, 8], 0)] {
        let error = Atlas::new(AtlasLimits { page_size, max_pages }).unwrap_err();
        assert_eq!(error, Error::BadAtlasLimits { page_size, max_pages });
    }
    let font = BitmapFont::from_sheet(&mut atlas, image.as_pixels(), Grid::cells(2, 1), 'a'..='c');
    assert_eq!(font.unwrap_err(), Error::TooFewGlyphs { cells: 2, characters: 3 });
    let sprite = add_solid(&mut atlas, [4, 2], RED);
    let error = atlas.replace(sprite, image.as_pixels()).unwrap_err();
    assert_eq!(error, Error::SizeMismatch { sprite: [4, 2], given: [4, 4] });
    for borders in [[2, 0, 2, 0], [u32::MAX; 4]] {
        assert!(matches!(NineSlice::new(sprite, borders), Err(Error::RegionOutside { .. })));
    }
}

#[test]
fn stale_and_foreign_handles_are_rejected_by_every_call() {
    let mut atlas = Atlas::default();
    let stale = add_solid(&mut atlas, [4, 4], RED);
    atlas.remove(stale).unwrap();
    let slot_successor = add_solid(&mut atlas, [4, 4], RED);
    let mut other = create_atlas([4, 4], 99);
    let foreign = [[4, 4], [9, 9], [3, 3]].map(|size| add_solid(&mut other, size, RED));
    for mut fixture in RenderFixture::each([8, 8]) {
        for sprite in foreign.into_iter().chain([stale]) {
            assert_eq!(atlas.remove(sprite), Err(Error::UnknownSprite));
            assert_eq!(
                atlas.replace(sprite, generate_noise([4, 4], 1).as_pixels()),
                Err(Error::UnknownSprite)
            );
            let mut map = TileMap::new([4, 4], [sprite]).unwrap();
            map.layers.push(TileLayer::from_fn([1, 1], |_| Tile::new(0)).unwrap());
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.sprite(Sprite::NONE, [0.0, 0.0]);
                frame.sprite(sprite, [0.0, 0.0]);
                frame.sprite_part(sprite, [0, 0, 1, 1], [0.0, 0.0]);
                frame.nine_slice(
                    &NineSlice::new(sprite, [1; 4]).unwrap(),
                    [0.0, 0.0, 8.0, 8.0],
                    RED,
                );
                frame.repeat(sprite, [0.0, 0.0, 8.0, 8.0], [0.0; 2], RED);
                frame.tiles(&map, Duration::ZERO);
                frame.sprite(slot_successor, [4.0, 4.0]);
                assert_eq!(frame.first_rejection(), Some(&Error::UnknownSprite));
            });
            actual.assert_same(
                &create_rects_image([8, 8], RED, &[[4; 4]]),
                "only the sprite that reuses the slot",
            );
            assert_eq!(fixture.stats.rejected, 5);
        }
    }
}

#[test]
fn a_region_outside_its_sprite_is_rejected() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let sprite = add_solid(&mut atlas, [4, 4], RED);
    for part in [[1, 0, 4, 4], [u32::MAX, 0, 2, 2], [0, 0, u32::MAX, u32::MAX]] {
        let mut frame = batch.begin(&mut atlas, View::new([8, 8]));
        frame.sprite_part(sprite, part, [0.0, 0.0]);
        assert!(frame.is_empty());
        assert!(matches!(frame.first_rejection(), Some(Error::RegionOutside { .. })));
    }
}

/// A name, valid arguments that draw visible pixels, and the draw function that takes them.
type DrawCase<'a> = (&'a str, &'a [f32], &'a dyn Fn(&mut Frame<'_>, &[f32]));

/// Replaces each argument of each `DrawCase` with each of `values`, and passes the case name, image
/// and stats to `check`. A green marker pixel is drawn last at [0, 0], which no valid case covers.
fn substitute_each_argument(values: &[f32], check: impl Fn(&str, TestImage, Stats)) {
    let mut atlas = create_atlas([16, 16], 256);
    let (small, split) = (add_solid(&mut atlas, [4, 4], RED), add_solid(&mut atlas, [20, 4], RED));
    let sheet = TestImage::filled([4, 4], RED);
    let font = BitmapFont::from_sheet(&mut atlas, sheet.as_pixels(), Grid::cells(1, 1), ['a']);
    let (font, bar_font) = (font.unwrap(), BarFont::new());
    let panel = NineSlice::new(small, [1; 4]).unwrap();

    let to_rect = |args: &[f32]| Rect::new(args[0], args[1], args[2], args[3]);
    let to_points = |args: &[f32]| [[args[0], args[1]], [args[2], args[3]], [args[4], args[5]]];
    let to_draw_params = |args: &[f32]| {
        Place::at([args[0], args[1]])
            .scale_xy([args[2], args[3]])
            .anchor([args[4], args[5]])
            .rotation(args[6])
    };
    let to_style =
        |args: &[f32]| TextStyle::at([args[0], args[1]]).size(args[2]).line_spacing(args[3]);
    let draw_contents = |frame: &mut Frame<'_>| {
        frame.sprite(small, [4.0, 4.0]);
        frame.circle([8.0, 8.0], 3.0, RED);
        frame.text(&bar_font, "a", [4.0, 4.0]);
        frame.repeat(small, [4.0, 4.0, 6.0, 6.0], [0.0; 2], RED);
    };
    let (sprite_args, rect_args) =
        ([8.0, 8.0, 1.0, 1.0, 0.5, 0.5, 0.1], [4.0, 4.0, 8.0, 8.0, 2.0, 2.0]);
    let triangle = [4.0, 4.0, 12.0, 4.0, 8.0, 12.0, 2.0];
    let calls: &[DrawCase<'_>] = &[
        ("sprite", &sprite_args, &|frame, args| frame.sprite(small, to_draw_params(args))),
        ("bulk", &sprite_args, &|frame, args| frame.sprites(small, [to_draw_params(args); 9])),
        ("split sprite", &sprite_args, &|frame, args| frame.sprite(split, to_draw_params(args))),
        ("part", &sprite_args, &|frame, args| {
            frame.sprite_part(small, [1, 1, 2, 2], to_draw_params(args).flash(RED))
        }),
        ("fill", &rect_args[..4], &|frame, args| frame.fill(to_rect(args), RED)),
        ("outline", &rect_args[..5], &|frame, args| frame.outline(to_rect(args), args[4], RED)),
        ("gradient", &rect_args[..4], &|frame, args| {
            frame.gradient(to_rect(args), Gradient::Vertical(RED, RED))
        }),
        ("panel", &rect_args[..5], &|frame, args| {
            frame.nine_slice(&panel.border_scale(args[4]), to_rect(args), RED)
        }),
        ("repeat", &rect_args, &|frame, args| {
            frame.repeat(small, to_rect(args), [args[4], args[5]], RED)
        }),
        ("line", &rect_args[..5], &|frame, args| {
            frame.line([args[0], args[1]], [args[2], args[3]], args[4], RED)
        }),
        ("polyline", &triangle, &|frame, args| frame.polyline(&to_points(args), args[6], RED)),
        ("polygon outline", &triangle, &|frame, args| {
            frame.polygon_outline(&to_points(args), args[6], RED)
        }),
        ("polygon", &triangle[..6], &|frame, args| frame.polygon(&to_points(args), RED)),
        ("shaded", &triangle[..6], &|frame, args| {
            frame.shaded_polygon(&to_points(args).map(|position| (position, RED)))
        }),
        ("circle", &[8.0, 8.0, 4.0], &|frame, args| frame.circle([args[0], args[1]], args[2], RED)),
        ("ring", &[8.0, 8.0, 4.0, 2.0], &|frame, args| {
            frame.circle_outline([args[0], args[1]], args[2], args[3], RED)
        }),
        ("text", &[4.0, 4.0, 4.0, 1.0], &|frame, args| {
            frame.text(&font, "a\t?\na", to_style(args))
        }),
        ("outline text", &[4.0, 4.0, 8.0, 1.0], &|frame, args| {
            frame.text(&bar_font, "a\t?\na", to_style(args))
        }),
        ("clip", &rect_args[..4], &|frame, args| frame.with_clip(to_rect(args), draw_contents)),
        ("z", &[0.0], &|frame, args| frame.with_z(args[0], draw_contents)),
        ("parallax", &[1.0, 1.0], &|frame, args| {
            frame.with_parallax([args[0], args[1]], draw_contents)
        }),
        ("transform", &[1.0, 1.0, 0.1, 1.0, 1.0], &|frame, args| {
            frame.with_transform(
                Transform::at([args[0], args[1]]).rotate(args[2]).scale([args[3], args[4]]),
                draw_contents,
            );
        }),
        ("camera", &[8.0, 8.0, 0.5, 0.5, 1.0, 0.1], &|frame, args| {
            let (position, anchor) = ([args[0].into(), args[1].into()], [args[2], args[3]]);
            frame.with_camera(
                Camera { position, anchor, zoom: args[4], rotation: args[5] },
                draw_contents,
            );
        }),
        ("tiles", &[0.0, 4.0, 1.0, 1.0], &|frame, args| {
            let mut layer = TileLayer::from_fn([2, 2], |_| Tile::new(0)).unwrap();
            (layer.offset, layer.parallax) = ([args[0].into(), args[1].into()], [args[2], args[3]]);
            layer.repeat = [true, false];
            frame.tile_layer(&TileMap::new([4, 4], [small]).unwrap(), &layer, Duration::ZERO);
        }),
    ];
    for mut fixture in RenderFixture::each([16, 16]) {
        for &(name, valid_arguments, call) in calls {
            let actual = fixture.paint(&mut atlas, |frame| call(frame, valid_arguments));
            assert!(actual.count(Color::BLACK) < 256, "{name} draws nothing at all");
            for (index, &value) in (0..valid_arguments.len())
                .flat_map(|index| values.iter().map(move |value| (index, value)))
            {
                let mut arguments = valid_arguments.to_vec();
                arguments[index] = value;
                let actual = fixture.paint(&mut atlas, |frame| {
                    call(frame, &arguments);
                    frame.fill([0.0, 0.0, 1.0, 1.0], GREEN);
                });
                check(&format!("{name} with {arguments:?}"), actual, fixture.stats);
            }
        }
    }
}

#[test]
fn a_non_finite_argument_is_rejected_and_draws_nothing() {
    let expected = create_rects_image([16, 16], GREEN, &[[0, 0, 1, 1]]);
    substitute_each_argument(&NOT_FINITE, |case, actual, stats| {
        actual.assert_same(&expected, case);
        assert!(stats.rejected > 0, "{case} is not counted as rejected");
    });
}

#[test]
fn an_extreme_argument_does_not_affect_later_draws() {
    substitute_each_argument(&EXTREME, |case, actual, _| {
        assert_eq!(actual[[0, 0]], [0, 255, 0, 255], "{case}")
    });
}

#[test]
fn extreme_wrap_widths_and_sort_keys_drop_no_glyph() {
    let (mut atlas, mut batch, bar_font) = (Atlas::default(), Batch::default(), BarFont::new());
    for value in NOT_FINITE.into_iter().chain(EXTREME) {
        let mut frame = batch.begin(&mut atlas, View::new([200, 200]));
        let to_style = TextStyle::default().wrap(value).align(Align::Left);
        frame.sorted(|order| {
            order.at(0, value).text(&bar_font, "ab cd", to_style);
            order.at(0, 0.0).text(&bar_font, "e", to_style);
        });
        assert_eq!(frame.len(), 5, "{value}");
    }
}

#[test]
fn a_degenerate_view_draws_nothing() {
    let mut views = vec![View::new([0, 0]), View::new([8, 0]), View::projected([0, 0], [1.0; 16])];
    for fit in [Fit::Integer, Fit::Contain, Fit::Cover, Fit::Stretch] {
        let sizes = [([0, 0], [8, 8]), ([8, 8], [0, 0]), ([8, 8], [0, 8]), ([0, 0], [0, 0])];
        views.extend(sizes.map(|(window, logical)| View::fitted(window, logical, fit)));
    }
    for value in NOT_FINITE.into_iter().chain([0.0]) {
        views.extend([View::scaled([8, 8], value.into()), View::projected([8, 8], [value; 16])]);
    }
    for mut fixture in RenderFixture::each([8, 8]) {
        for &view in &views {
            let actual = fixture.render(&mut Atlas::default(), view, GREEN, |frame| {
                frame.fill([-9.0, -9.0, 99.0, 99.0], RED);
            });
            actual.assert_same(&TestImage::filled([8, 8], GREEN), &format!("{view:?}"));
            assert_eq!(view.window_to_logical([1.0, 1.0]), None, "{view:?}");
            let in_window = view.logical_to_window([1.0, 1.0]);
            assert!(in_window.into_iter().flatten().all(f64::is_finite), "{view:?}");
        }
        let huge_view = View::fitted([1, u32::MAX], [1, 1], Fit::Contain);
        fixture.render(&mut Atlas::default(), huge_view, GREEN, |frame| {
            frame.fill([0.0, 0.0, 1.0, 1.0], RED)
        });
    }
}
