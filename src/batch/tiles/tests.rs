//! Compares what is recorded with a brute-force listing of every cell, on every grid.

use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::encoding::{ScopeData, read_aux};
use crate::math::Vec2;
use crate::{Atlas, Batch, Camera, Flip, Pixels, Sprite, View};

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
const ORDERS: [PaintOrder; 4] =
    [PaintOrder::RightDown, PaintOrder::RightUp, PaintOrder::LeftDown, PaintOrder::LeftUp];

fn all_grids() -> impl Iterator<Item = TileGrid> {
    let orientations = (ORDERS.into_iter().map(Orientation::Orthogonal))
        .chain([Orientation::Isometric { rows: 9 }])
        .chain(STAGGERS.map(Orientation::Staggered))
        .chain(STAGGERS.map(|stagger| Orientation::Hexagonal { stagger, side: 4 }));
    orientations.map(|orientation| TileGrid::new([16, 12], orientation).unwrap())
}

fn add_sprite(atlas: &mut Atlas, [width, height]: [u32; 2]) -> Sprite {
    let rgba = vec![255; (width * height * 4) as usize];
    atlas.add(Pixels::new(width, height, &rgba).unwrap()).unwrap()
}

/// Each quad's left, top, right and bottom in the view, in paint order.
fn record_quads(atlas: &mut Atlas, map: &TileMap, camera: Camera) -> Vec<[f64; 4]> {
    let mut batch = Batch::default();
    let mut frame = batch.begin(atlas, View::new([100, 80]));
    frame.with_camera(camera, |world| world.tiles(map, Duration::ZERO));
    assert!(frame.first_rejection().is_none());
    let list = frame.batch().draw_list(frame.atlas());
    let boxes = list.instances.iter().map(|quad| {
        let scope: &ScopeData = read_aux(list.aux_data, quad.style.scope().aux_index());
        let [position, size, translation] = [quad.position, quad.size, scope.translation]
            .map(|pair| Vec2::from(pair).cast::<f64>());
        let min = position + translation - quad.style.anchor().cast::<f64>() * size;
        [min.x, min.y, min.x + size.x, min.y + size.y]
    });
    boxes.collect()
}

fn is_visible([left, top, right, bottom]: &[f64; 4]) -> bool {
    *right > 0.0 && *bottom > 0.0 && *left < 100.0 && *top < 80.0
}

#[test]
fn every_tile_in_view_is_drawn_once_and_in_order() {
    let (mut rng, mut atlas, mut compared_count) = (Rng::with_seed(1), Atlas::default(), 0);
    let sizes = [[16, 12], [40, 70], [6, 4]];
    let sprites = sizes.map(|size| add_sprite(&mut atlas, size));
    for (grid, round) in all_grids().flat_map(|grid| (0..60).map(move |round| (grid, round))) {
        let mut map = TileMap::on_grid(grid, [Sprite::NONE; 0]);
        let offset = if round % 2 == 0 { [0.0; 2] } else { [-21.0, 30.0] };
        for sprite in sprites {
            map.add_fitted_tile(sprite, TileFit { offset, ..TileFit::default() });
        }
        let (is_endless, repeats) = (round % 3 == 1, round % 3 == 2);
        let size = [rng.u32(1..30), rng.u32(1..30)];
        let mut layer =
            if is_endless { TileLayer::endless() } else { TileLayer::new(size).unwrap() };
        let start = if is_endless { -20 } else { 0 };
        for _ in 0..size[0] * size[1] {
            let flip = Flip::DIAGONAL.when(rng.bool());
            let tile = Tile::new(rng.u32(..=round / 6 % 3)).flipped(flip);
            layer.put(size.map(|side| rng.i32(start..side as i32)), tile).unwrap();
        }
        layer.repeat = [0; 2].map(|_| repeats && rng.bool());
        let scroll = [0; 2].map(|_| f64::from(rng.i32(-100..200)));

        let mut expected = Vec::new();
        for cell in (-50..60).flat_map(|row| (-50..60).map(move |column| [column, row])) {
            let wrapped = |axis: usize| match layer.repeat[axis] {
                true => i32::rem_euclid(cell[axis], size[axis] as i32),
                false => cell[axis],
            };
            let (tile, [x, y]) = (layer.at([wrapped(0), wrapped(1)]), grid.center_of(cell));
            let Some(index) = tile.index() else { continue };
            let [width, height] =
                tile.flip().orient(sizes[index as usize].into()).map(f64::from).into();
            let left = x - 8.0 + f64::from(offset[0]) - scroll[0];
            let bottom = y + 6.0 + f64::from(offset[1]) - scroll[1];
            let order = match grid.orientation() {
                Orientation::Orthogonal(PaintOrder::RightUp) => [-y, x],
                Orientation::Orthogonal(PaintOrder::LeftDown) => [y, -x],
                Orientation::Orthogonal(PaintOrder::LeftUp) => [-y, -x],
                _ => [y, x],
            };
            expected
                .push((order.map(|key| key as i64), [left, bottom - height, left + width, bottom]));
        }
        expected.sort_by_key(|(order, _)| *order);
        let expected: Vec<_> =
            expected.into_iter().map(|(_, quad)| quad).filter(is_visible).collect();

        map.layers.push(layer);
        let mut actual = record_quads(&mut atlas, &map, Camera::scrolled_to(scroll));
        actual.retain(is_visible);
        assert_eq!(actual, expected, "{grid:?}, round {round}");
        compared_count += actual.len();
    }
    assert!(compared_count > 10_000, "{compared_count}");
}

#[test]
fn chunks_far_apart_cost_nothing_for_the_gap() {
    let mut atlas = Atlas::default();
    let dot = add_sprite(&mut atlas, [16, 12]);
    for grid in all_grids() {
        let mut map = TileMap::on_grid(grid, [dot]);
        let mut layer = TileLayer::endless();
        let cells = [[i32::MIN, i32::MIN], [0, 0], [i32::MAX, i32::MAX], [i32::MAX, -5]];
        let memory = allocation_counter::measure(|| {
            cells.iter().for_each(|&cell| layer.put(cell, Tile::new(0)).unwrap());
            layer.put([500, 500], Tile::EMPTY).unwrap();
        });
        assert!(memory.bytes_max < 10_000, "{memory:?}");
        map.layers.push(layer);
        for cell in cells {
            let camera = Camera::centered_on(grid.center_of(cell));
            assert_eq!(
                record_quads(&mut atlas, &map, camera),
                [[42.0, 34.0, 58.0, 46.0]],
                "{grid:?}"
            );
        }
        assert_eq!(
            record_quads(&mut atlas, &map, Camera::centered_on([0.0; 2]).zoom(1e-10)).len(),
            4
        );
    }
}

#[test]
fn a_frame_visits_what_is_in_view_and_allocates_nothing() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    // A baked chunk would hide which cells were visited.
    batch.set_composes_tiles(false);
    let (small, huge) = (add_sprite(&mut atlas, [16, 12]), add_sprite(&mut atlas, [900, 900]));
    for grid in all_grids() {
        let mut map = TileMap::on_grid(grid, [small, huge]);
        let mut endless = TileLayer::endless();
        (0..300).for_each(|row| endless.write_row([0, row], &[Tile::new(0); 300]));
        map.layers = vec![TileLayer::from_fn([300; 2], |_| Tile::new(0)).unwrap(), endless];
        let mut record = || {
            let mut frame = batch.begin(&mut atlas, View::new([100, 80]));
            let camera = Camera::centered_on(grid.center_of([150; 2]));
            frame.with_camera(camera, |world| world.tiles(&map, Duration::ZERO));
        };
        record();
        assert_eq!(allocation_counter::measure(record).count_total, 0, "{grid:?}");
        let visited = batch.instances.len() + batch.culled_count;
        assert!((80..300).contains(&visited), "{visited} cells on {grid:?}");
    }
}

#[test]
fn a_point_is_in_the_cell_whose_outline_holds_it() {
    let mut rng = Rng::with_seed(2);
    for grid in all_grids() {
        for _ in 0..2000 {
            let point = [0; 2].map(|_| rng.f64() * 400.0 - 200.0);
            let center = grid.center_of(grid.cell_at(point));
            let [x, y] = (Vec2::from(point) - Vec2::from(center)).abs().into();
            let is_within_diagonals = match grid.orientation() {
                Orientation::Orthogonal(_) => true,
                Orientation::Hexagonal {
                    stagger: Stagger::OddRows | Stagger::EvenRows, ..
                } => x / 8.0 + (y - 2.0) / 4.0 <= 1.0,
                Orientation::Hexagonal { .. } => (x - 2.0) / 6.0 + y / 6.0 <= 1.0,
                _ => x / 8.0 + y / 6.0 <= 1.0,
            };
            assert!(x <= 8.0 && y <= 6.0 && is_within_diagonals, "{point:?} on {grid:?}");
        }
    }
}

#[test]
fn a_fit_scales_a_tile_and_its_offset() {
    let mut atlas = Atlas::default();
    let tall = add_sprite(&mut atlas, [4, 8]);
    for (keep_aspect, expected) in [(false, [4.0, 2.0, 20.0, 18.0]), (true, [6.0, 2.0, 14.0, 18.0])]
    {
        let mut map = TileMap::new([16; 2], [Sprite::NONE; 0]).unwrap();
        let fit = TileFit { offset: [1.0; 2], size: Some([16.0; 2]), keep_aspect };
        let tile = map.add_fitted_tile(tall, fit);
        map.layers.push(TileLayer::from_fn([1, 1], |_| tile).unwrap());
        assert_eq!(record_quads(&mut atlas, &map, Camera::default()), [expected]);
    }
}
