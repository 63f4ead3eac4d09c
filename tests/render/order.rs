//! Paint order, by call and by sorting.

use fastrand::Rng;
use onedraw::{Atlas, Color, Frame};

use crate::art::{BLUE, GREEN, RED};
use crate::support::RenderFixture;

#[test]
fn sorted_draws_are_ordered_by_layer_then_y_then_call_order() {
    const YS: [f32; 8] = [f32::NEG_INFINITY, -1e30, -2.5, -0.0, 0.0, 1e-40, 2.5, f32::INFINITY];
    const LAYERS: [i32; 4] = [i32::MIN, -1, 0, i32::MAX];
    let mut rng = Rng::with_seed(1);
    let mut groups: Vec<(i32, f32, u8)> =
        (0..=255).map(|id| (LAYERS[rng.usize(..4)], YS[rng.usize(..8)], id)).collect();
    // Every two crosses overlap, and the colour of the overlap shows which was drawn last.
    let draw_cross = |frame: &mut Frame<'_>, id: u8| {
        frame.fill([id.into(), 0.0, 1.0, 256.0], Color::rgb(id, 0, 0));
        frame.fill([0.0, id.into(), 256.0, 1.0], Color::rgb(id, 0, 0));
    };
    let calls = groups.clone();
    groups.sort_by(|a, b| (a.0, a.1).partial_cmp(&(b.0, b.1)).unwrap());
    let mut atlas = Atlas::default();
    for mut fixture in RenderFixture::each([256, 256]) {
        let sorted = fixture.paint(&mut atlas, |frame| {
            frame.sorted(|order| {
                calls.iter().for_each(|&(layer, y, id)| draw_cross(order.at(layer, y), id))
            });
        });
        let expected = fixture
            .paint(&mut atlas, |frame| groups.iter().for_each(|group| draw_cross(frame, group.2)));
        sorted.assert_same(&expected, "sorted");
    }
}

#[test]
fn sorting_does_not_reorder_draws_outside_its_scope() {
    let rect_from = |x: f32| [x, 0.0, 9.0, 1.0];
    for mut fixture in RenderFixture::each([5, 1]) {
        let actual = fixture.paint(&mut Atlas::default(), |frame| {
            frame.fill(rect_from(0.0), Color::WHITE);
            frame.sorted(|order| {
                order.at(0, -1e9).sorted(|inner| {
                    inner.layer(9).fill(rect_from(3.0), BLUE);
                    inner.layer(-9).fill(rect_from(2.0), GREEN);
                });
                order.layer(5).fill(rect_from(99.0), RED);
                order.layer(0).fill(rect_from(1.0), RED);
            });
            frame.sorted(|_| {});
            frame.fill(rect_from(4.0), Color::WHITE);
        });
        assert_eq!(
            actual.pixels,
            [Color::WHITE, RED, GREEN, BLUE, Color::WHITE].map(<[u8; 4]>::from)
        );
    }
}
