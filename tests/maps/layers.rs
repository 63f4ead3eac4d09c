//! Blend modes, y-sorting, text objects, oblique grids and content bounds.

use std::time::Duration;

use onedraw::engine::PixelFont;
use onedraw::formats::map::{Body, Collider, LoadedMap, Map};
use onedraw::{Align, Atlas, Blend, Color, TextStyle, Transform};

use crate::common::*;

const NOW: Duration = Duration::ZERO;

fn load_map(size: [u32; 2], attributes: &str, layers: &str) -> (Atlas, LoadedMap) {
    let file =
        create_color_project("a.tmx", format_color_map(size, attributes, layers)).asset("a.tmx");
    let mut atlas = Atlas::default();
    let map = LoadedMap::load(&mut atlas, file).unwrap();
    (atlas, map)
}

#[test]
fn layers_blend_by_their_mode_and_an_unsupported_one_warns() {
    let yellow = [255, 255, 0, 255];
    for (mode, expected) in [
        ("multiply", [0, 0, 0, 255]),
        ("screen", yellow),
        ("add", yellow),
        ("overlay", [0, 255, 0, 255]),
    ] {
        let object =
            format!(r#"<objectgroup mode="{mode}"><object gid="2" x="2" y="2"/></objectgroup>"#);
        let layers =
            format_layer("", "1,1") + &format_layer(&format!("mode='{mode}'"), "2,0") + &object;
        let (mut atlas, map) = load_map([2, 1], "", &layers);
        assert_eq!(
            render_frame(&mut atlas, [4, 2], |frame| frame.map(&map, NOW)).pixels,
            [expected; 8]
        );
        let warning = r#"a.tmx: layer "ground": blend mode "overlay" is not supported; ignored it"#;
        let first_warning = format_warnings(map.warnings()).into_iter().next();
        assert_eq!(first_warning.as_deref(), (mode == "overlay").then_some(warning));
    }
    let (mut atlas, mut map) =
        load_map([1, 1], "", &(format_layer("", "1") + &format_layer("", "2")));
    *map.blend_mut(1).unwrap() = Blend::Additive;
    assert_eq!(render_frame(&mut atlas, [1, 1], |frame| frame.map(&map, NOW)).pixels, [yellow]);
}

#[test]
fn tiles_and_objects_sort_by_y_with_sprites_including_the_layer_offset() {
    let layers = format_layer(r#"offsety="1""#, "1")
        + r#"<objectgroup><object gid="2" x="2" y="4"/></objectgroup>"#;
    let (mut atlas, map) = load_map([1, 1], "", &layers);
    for (y, expected) in [(2.5, "RRGG"), (3.5, "WWGG"), (4.5, "WWWW")] {
        let image = render_frame(&mut atlas, [4, 4], |frame| {
            frame.sorted(|sorter| {
                sorter.at(0, y).fill([0.0, 0.0, 4.0, 4.0], Color::WHITE);
                (0..3).for_each(|index| sorter.map_layer(0, &map, index, NOW));
            });
        });
        assert_eq!(format_pixels(&image)[2], expected, "y = {y}");
    }
}

#[test]
fn text_objects_are_laid_out_in_their_boxes() {
    let text = r##"<objectgroup offsetx="3"><object x="2" y="4" width="30" height="30">
        <text pixelsize="8" color="#ff0000" wrap="1" halign="right" valign="bottom" underline="1">one two</text>
        </object><object visible="0"><text>hidden</text></object></objectgroup>"##;
    let ((mut atlas, map), font) = (load_map([1, 1], "", text), PixelFont::default());
    let actual = render_frame(&mut atlas, [40, 40], |frame| frame.map_text(&map, .., |_| &font));
    let expected = render_frame(&mut atlas, [40, 40], |frame| {
        let red = Color::rgb(255, 0, 0);
        frame.text(&font, "one\ntwo", TextStyle::at([35.0, 14.0]).color(red).align(Align::Right));
        [23.0, 33.0].into_iter().for_each(|y| frame.fill([17.0, y, 18.0, 1.0], red));
    });
    assert_eq!(format_pixels(&actual), format_pixels(&expected));
}

#[test]
fn an_oblique_map_shears_positions_but_not_images() {
    let attributes = r#"orientation="oblique" skewx="1" skewy="-1""#;
    let layers =
        format_layer("", "1,2, 3,0") + r#"<objectgroup><object x="2" y="4"/></objectgroup>"#;
    let (mut atlas, map) = load_map([2, 2], attributes, &layers);
    let image = render_map(&mut create_fixture(), &mut atlas, &map, NOW);
    assert_eq!(format_pixels(&image), ["......", "...GG.", ".RRGG.", ".RR...", "..BB..", "..BB.."]);
    let grid = map.map().grid;
    assert_eq!((grid.center_of([1, 1]), grid.cell_at([4.5, 1.5])), ([4.5, 1.5], [1, 1]));
    assert_eq!(map.map().project([2.0, 4.0]), [4.0, 3.0]);
    let is_solid = |cell| map.overlaps(&[Collider::Cells(0)], Body::point(grid.center_of(cell)));
    assert_eq!([[0, 0], [1, 0], [0, 1], [1, 1]].map(is_solid), [true, true, true, false]);
    assert_eq!(map.compute_outlines(&[Collider::Cells(0)]).len(), 6);

    let flat = format_color_map([1, 1], r#"orientation="oblique" skewx="2" skewy="2""#, "");
    let error = Map::open(create_map_file(flat)).unwrap_err().to_string();
    assert!(error.ends_with("skewx and skewy flatten the grid to a line"), "{error}");
}

#[test]
fn a_small_view_of_an_oblique_map_shows_the_same_tiles() {
    let cells: Vec<_> = (0..400).map(|index| (index * index % 7 % 3 + 1).to_string()).collect();
    let attributes = r#"orientation="oblique" skewx="3" skewy="1" renderorder="left-up""#;
    let (mut atlas, map) = load_map([20, 20], attributes, &format_layer("", &cells.join(",")));
    let whole = render_frame(&mut atlas, [100, 60], |frame| frame.map(&map, NOW));
    let part = render_frame(&mut atlas, [9, 7], |frame| {
        frame.with_transform(Transform::at([-45.0, -27.0]), |frame| frame.map(&map, NOW));
    });
    let rows = format_pixels(&whole).into_iter().skip(27).take(7);
    assert_eq!(format_pixels(&part), rows.map(|row| row[45..54].to_owned()).collect::<Vec<_>>());
}

#[test]
fn content_bounds_ignore_the_offsets_of_backdrops() {
    let layers =
        format_layer(r#"offsetx="3""#, "1") + r#"<imagelayer offsety="900" parallaxy="0"/>"#;
    let (_, map) = load_map([1, 1], "", &layers);
    assert_eq!(
        (map.map().content_bounds().size, map.map().picture_bounds().size),
        ([5, 2], [5, 902])
    );
}
