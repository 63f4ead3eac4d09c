//! Overlap, sweep and slide queries, and outlines.

use onedraw::Tile;
use onedraw::engine::Assets;
use onedraw::formats::map::{Body, Collider, LoadedMap};

use crate::common::*;

const SHAPES: &[Collider] = &[Collider::Shapes(0)];
const CELLS: &[Collider] = &[Collider::Cells(0)];

/// Tile 1 is solid, tile 2 is solid in a 2x4 rectangle at its top left, tile 3 is a slope, tile 4
/// has no shapes, and tile 5 has a shape three cells to its right.
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="8" tileheight="8">
 <image source="art/ground.png"/>
 <tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>
 <tile id="1"><objectgroup><object name="post" width="2" height="4"/></objectgroup></tile>
 <tile id="2"><objectgroup><object><polygon points="0,8 8,8 8,0"/></object></objectgroup></tile>
 <tile id="4"><objectgroup><object x="24" width="8" height="8"/></objectgroup></tile>
</tileset>"#;

fn load_map(size: [u32; 2], attributes: &str, layers: &str) -> LoadedMap {
    let file = create_map_file(format_tmx(size, attributes, &format!("{TILESET}{layers}")));
    LoadedMap::load(&mut create_atlas(64), file).unwrap()
}

fn load_cells(size: [u32; 2], cells: &str) -> LoadedMap {
    load_map(size, "", &format_layer("", cells))
}

fn load_objects(objects: &str) -> LoadedMap {
    load_map([1, 1], "", &format!("<objectgroup>{objects}</objectgroup>"))
}

fn compute_sorted_outlines(map: &LoadedMap, colliders: &[Collider]) -> Vec<[[i32; 2]; 2]> {
    let to_integers = |point: [f32; 2]| {
        assert_eq!(point.map(f32::round), point);
        point.map(|value| value as i32)
    };
    let segments = map.compute_outlines(colliders).into_iter();
    let mut segments: Vec<_> = segments.map(|segment| segment.map(to_integers)).collect();
    segments.sort_unstable();
    segments
}

fn list_edges(corners: &[[i32; 2]]) -> Vec<[[i32; 2]; 2]> {
    let ends = corners.iter().cycle().skip(1);
    let mut edges: Vec<_> = corners.iter().zip(ends).map(|(&start, &end)| [start, end]).collect();
    edges.sort_unstable();
    edges
}

fn list_rectangle_edges([left, top, right, bottom]: [i32; 4]) -> Vec<[[i32; 2]; 2]> {
    list_edges(&[[left, top], [right, top], [right, bottom], [left, bottom]])
}

#[track_caller]
fn assert_near(actual: [f64; 2], expected: [f64; 2]) {
    let error = (actual[0] - expected[0]).hypot(actual[1] - expected[1]);
    assert!(error < 1e-6, "{actual:?} is not {expected:?}");
}

#[test]
fn outlines_have_no_interior_edges_and_merge_collinear_ones() {
    let map = load_cells([3, 2], "0,3,1, 3,1,1");
    assert_eq!(
        compute_sorted_outlines(&map, SHAPES),
        list_edges(&[[16, 0], [24, 0], [24, 16], [0, 16]])
    );
    let steps = [[8, 0], [24, 0], [24, 16], [0, 16], [0, 8], [8, 8]];
    assert_eq!(compute_sorted_outlines(&map, CELLS), list_edges(&steps));
    let twice = [Collider::Cells(0), Collider::Cells(0)];
    assert_eq!(compute_sorted_outlines(&map, &twice), list_edges(&steps));
    // An edge that is only partly shared.
    let corners = [[0, 0], [10, 0], [10, 4], [8, 4], [8, 8], [0, 8]];
    assert_eq!(compute_sorted_outlines(&load_cells([2, 1], "1,2"), SHAPES), list_edges(&corners));
}

#[test]
fn outlines_of_an_area_omit_distant_shapes() {
    let map = load_cells([6, 1], "1,0,0,0,0,1");
    let segments = map.compute_outlines_in(SHAPES, [[30.0, 0.0], [60.0, 8.0]]);
    assert!(segments.len() == 4 && segments.as_flattened().iter().all(|point| point[0] >= 40.0));
}

#[test]
fn shapes_follow_every_flip_and_the_layer_offset() {
    let rectangles = [
        [0, 0, 2, 4],
        [0, 0, 4, 2],
        [0, 4, 2, 8],
        [0, 6, 4, 8],
        [6, 0, 8, 4],
        [4, 0, 8, 2],
        [6, 4, 8, 8],
        [4, 6, 8, 8],
    ];
    for (flags, [left, top, right, bottom]) in (0_u32..).zip(rectangles) {
        let layer = format_layer(r#"offsetx="100" visible="0""#, &(flags << 29 | 2).to_string());
        let expected = list_rectangle_edges([left + 100, top, right + 100, bottom]);
        assert_eq!(compute_sorted_outlines(&load_map([1, 1], "", &layer), SHAPES), expected);
    }
}

#[test]
fn tile_objects_scale_and_rotate_their_shapes() {
    let map =
        load_objects(r#"<object gid="2" x="50" y="50" width="16" height="24" rotation="90"/>"#);
    assert_eq!(compute_sorted_outlines(&map, SHAPES), list_rectangle_edges([62, 50, 74, 54]));
}

#[test]
fn cells_have_the_shape_of_their_grid() {
    let layer = format_layer("", "1,1,1,1");
    let isometric = load_map([2, 2], r#"orientation="isometric""#, &layer);
    let diamond = list_edges(&[[8, 0], [16, 8], [8, 16], [0, 8]]);
    assert_eq!(compute_sorted_outlines(&isometric, CELLS), diamond);
    let rectangle = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;
    let isometric = load_map([2, 2], r#"orientation="isometric""#, rectangle);
    assert_eq!(compute_sorted_outlines(&isometric, SHAPES), diamond);

    for axis in ["x", "y"] {
        let attributes =
            format!(r#"orientation="hexagonal" hexsidelength="4" staggeraxis="{axis}""#);
        let map = load_map([2, 2], &attributes, &layer);
        assert_eq!(map.compute_outlines(CELLS).len(), 4 * 6 - 2 * 5);
        let mut rng = fastrand::Rng::with_seed(1);
        for point in (0..500).map(|_| [rng.f64() * 30.0 - 5.0, rng.f64() * 30.0 - 5.0]) {
            let is_inside =
                map.map().grid.cell_at(point).iter().all(|index| (0..2).contains(index));
            assert_eq!(map.overlaps(CELLS, Body::point(point)), is_inside, "{point:?}");
        }
    }
}

#[test]
fn an_isometric_tileset_projects_its_shapes() {
    let grid = r#"<grid orientation="isometric" width="8" height="4"/><image "#;
    let tileset = TILESET.replace("<image ", grid).replace(r#"width="2""#, r#"width="4""#);
    let file = create_map_file(format_tmx([1, 1], "", &(tileset + &format_layer("", "2"))));
    let map = LoadedMap::load(&mut create_atlas(64), file).unwrap();
    assert_eq!(
        compute_sorted_outlines(&map, SHAPES),
        list_edges(&[[4, 4], [8, 6], [4, 8], [0, 6]])
    );
}

#[test]
fn overlap_reports_the_cell_and_shape_and_excludes_touching() {
    let map = load_cells([5, 2], "4,2,0,0,0, 5,0,0,0,0");
    let mut found = Vec::new();
    map.for_each_overlap(SHAPES, Body::rectangle([8.0, 2.0], [6.0; 2]), |obstacle| {
        found.push((obstacle.cell, obstacle.tile, obstacle.object.unwrap().name.to_string()));
    });
    assert_eq!(found, [(Some([1, 0]), Tile::new(1), "post".to_owned())]);
    assert!(!map.overlaps(SHAPES, Body::rectangle([12.0, 2.0], [4.0; 2])));
    assert!(map.overlaps(SHAPES, Body::rectangle([11.9, 2.0], [4.0; 2])));
    // Only the circle's bounding box reaches the corner.
    assert!(!map.overlaps(SHAPES, Body::circle([13.0, 7.0], 4.0)));
    assert!(map.overlaps(SHAPES, Body::point([28.0, 12.0])), "a shape outside its tile");
}

#[test]
fn objects_are_solid_in_their_exact_shapes() {
    let map = load_objects(
        r#"<object width="40" height="20"><ellipse/></object>
        <object y="100" width="40" height="20"><capsule/></object>
        <object y="200"><polygon points="0,0 20,15 40,0 40,20 0,20"/></object>
        <object y="300"><polyline points="0,0 40,0 40,20 0,20"/></object>"#,
    );
    for (point, expected) in [
        ([20.0, 10.0], true),
        ([39.8, 10.0], true),
        ([8.0, 1.0], false),
        ([8.0, 101.0], true),
        ([1.0, 101.0], false),
        ([20.0, 210.0], false),
        ([20.0, 218.0], true),
        ([20.0, 310.0], false),
        ([20.0, 300.0], true),
    ] {
        assert_eq!(map.overlaps(SHAPES, Body::point(point)), expected, "{point:?}");
    }
}

#[test]
fn a_body_slides_along_a_floor_without_catching_and_stops_at_a_wall() {
    let map = load_cells([6, 2], "0,0,0,0,0,1, 1,1,1,1,1,1");
    for create_body in [Body::rectangle, Body::capsule] {
        let mut center = [3.0, 5.0];
        for step in 1..60 {
            let slide = map.slide(SHAPES, create_body(center, [4.0, 6.0]), [0.7, 0.3]);
            center = slide.center;
            assert_near(center, [(3.0 + 0.7 * f64::from(step)).min(38.0), 5.0]);
            assert_near(slide.clip_velocity([0.0, 1.0]), [0.0; 2]);
        }
    }
}

#[test]
fn a_body_slides_up_a_slope() {
    let map = load_cells([2, 2], "0,3, 3,1");
    let slide = map.slide(SHAPES, Body::rectangle([-1.0, 15.0], [2.0; 2]), [20.0, 0.0]);
    assert_near(slide.center, [9.0, 5.0]);
    assert_near(slide.normals()[0], [-0.5_f64.sqrt(); 2]);
}

#[test]
fn no_speed_passes_through_a_thin_wall() {
    let map = load_objects(
        r#"<object name="wall" x="1000" y="-50"><polyline points="0,0 0,100"/></object>"#,
    );
    for speed in [1e3, 1e6, 1e12] {
        let hit = map.sweep(SHAPES, Body::circle([0.0; 2], 2.0), [speed, 0.0]).unwrap();
        assert_near([hit.fraction * speed, 0.0], [998.0, 0.0]);
        assert_eq!((hit.normal, &*hit.obstacle.object.unwrap().name), ([-1.0, 0.0], "wall"));
        assert!(map.slide(SHAPES, Body::point([0.0; 2]), [2.0 * speed, 0.0]).center[0] < 1000.0);
    }
}

#[test]
fn a_body_is_pushed_out_of_a_shallow_overlap_and_can_leave_a_deep_one() {
    let map = load_cells([3, 1], "1,1,1");
    let slide = map.slide(SHAPES, Body::rectangle([5.5, -1.5], [4.0; 2]), [10.0, 0.0]);
    assert_near(slide.center, [15.5, -2.0]);
    assert_near(
        map.slide(SHAPES, Body::circle([12.0, 4.0], 2.0), [0.0, -9.0]).center,
        [12.0, -5.0],
    );
}

#[test]
fn random_motion_never_enters_a_shape_or_leaves_an_enclosure() {
    let mut rng = fastrand::Rng::with_seed(15);
    let cells = (0..144).map(|index| match index == 78 || rng.u32(..6) > 0 {
        true => "0".to_owned(),
        false => (rng.u32(..8) << 29 | rng.u32(1..4)).to_string(),
    });
    let layers = format_layer("", &cells.collect::<Vec<_>>().join(","))
        + r#"<objectgroup><object><polyline points="48,-30 130,48 48,130 -30,48 48,-30"/></object>
        <object x="20" y="60" width="15" height="9" rotation="20"><ellipse/></object></objectgroup>"#;
    let (map, solids) =
        (load_map([12, 12], "", &layers), [Collider::Shapes(0), Collider::Shapes(1)]);
    for (size, corner_radius) in
        [([4.0, 6.0], 0.0), ([5.0; 2], 2.5), ([3.0, 7.0], 1.0), ([0.0; 2], 0.0)]
    {
        let mut body = Body { center: [52.0; 2], size, corner_radius };
        let (mut distance, mut hit_count) = (0.0, 0);
        for _ in 0..3000 {
            let scale = [0.002, 3.0, 20.0, 5000.0][rng.usize(..4)];
            let motion = [(); 2].map(|()| (rng.f64() - 0.5) * scale);
            let slide = map.slide(&solids, body, motion);
            let [x, y] = slide.center;
            distance += (x - body.center[0]).hypot(y - body.center[1]);
            hit_count += slide.normals().len();
            body.center = slide.center;
            assert!(!map.overlaps(&solids, body), "{body:?} after {motion:?}");
            assert!((x - 49.0).abs() + (y - 49.0).abs() < 84.0, "{body:?} after {motion:?}");
        }
        assert!(distance > 3000.0 && hit_count > 1000, "{distance} pixels, {hit_count} hits");
    }
}

#[test]
fn queries_work_far_out_on_an_infinite_map_and_allocate_nothing() {
    let chunk = r#"<chunk x="-100000000" y="7" width="1" height="1">1</chunk>"#;
    let mut map = load_map([1, 1], r#"infinite="1""#, &format_layer("", chunk));
    map.cells_mut(0).unwrap().put([100_000_000, 7], Tile::new(0)).unwrap();
    let slide = || map.slide(SHAPES, Body::circle([0.0, 60.0], 2.0), [-1e9, 0.0]).center;
    assert_near(slide(), [-799_999_990.0, 60.0]);
    assert_eq!(allocation_counter::measure(|| _ = slide()).count_total, 0);
}

#[test]
fn invalid_queries_find_nothing_and_do_not_move() {
    let (map, body) = (load_cells([1, 1], "1"), Body::circle([4.0, -9.0], 2.0));
    assert!(!map.overlaps(SHAPES, Body::point([f64::NAN, 4.0])));
    assert!(!map.overlaps(&[Collider::Shapes(9)], Body::point([4.0; 2])));
    for motion in [[f64::NAN, 1.0], [0.0, f64::INFINITY], [0.0; 2]] {
        assert_eq!(map.slide(SHAPES, body, motion).center, body.center);
        assert!(map.sweep(SHAPES, body, motion).is_none());
    }
}

#[test]
fn a_map_from_assets_can_be_edited_without_changing_the_cached_one() {
    let layers =
        format_layer("", "4") + r#"<objectgroup><object width="8" height="8"/></objectgroup>"#;
    let file = create_map_file(format_tmx([1, 1], "", &format!("{TILESET}{layers}")));
    let mut assets = Assets::new(file.source().clone());
    let mut map = assets.editable_map("map.tmx").unwrap();
    let occupancy = measure_occupancy(assets.atlas());
    let query = |map: &LoadedMap| {
        [0, 1].map(|layer| map.overlaps(&[Collider::Shapes(layer)], Body::point([4.0; 2])))
    };
    assert_eq!(query(&map), [false, true]);
    map.cells_mut(0).unwrap().set([0, 0], Tile::new(0)).unwrap();
    map.edit_objects(1, Vec::clear).unwrap();
    assert_eq!(query(&map), [true, false]);
    assert_eq!(query(&assets.editable_map("map.tmx").unwrap()), [false, true]);
    assert_eq!(measure_occupancy(assets.atlas()), occupancy);
}
