//! Multiply, screen and erase, in one call and on the split path. The seeded scenes mix them with
//! everything else.

use onedraw::engine::Api;
use onedraw::glow::HasContext;
use onedraw::{Atlas, Blend, Color, Frame, Group, Place};

use crate::art::{BLENDS, add_solid};
use crate::support::{Format, RenderFixture, TestImage, child};

const BACKGROUND: Color = Color::rgb(200, 100, 40);
const SOURCE: Color = Color::rgba(255, 51, 0, 204);
/// `SOURCE` over `BACKGROUND` in each of `BLENDS`, premultiplied.
const EXPECTED: [[u8; 4]; 5] = [
    [244, 61, 8, 255],
    [255, 141, 40, 255],
    [200, 36, 8, 255],
    [244, 125, 40, 255],
    [40, 20, 8, 51],
];
/// The runs of `draw_rows`: normal and additive share one, and each row has four.
const SPLIT_CALL_COUNT: usize = 5 * 4;

/// Draws one pixel in each mode by each of five calls, and checks the result.
fn draw_rows(fixture: &mut RenderFixture) {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [1, 1], SOURCE);
    let to_place = |index: usize| Place::at([index as f32, 0.0]).blend(BLENDS[index]);
    let mixed_group = Group::new(&mut atlas, (0..5).map(|index| (sprite, to_place(index))));
    let plain_group = Group::new(&mut atlas, [(sprite, [0.0; 2])]).unwrap();
    let actual = fixture.render(&mut atlas, fixture.view(), BACKGROUND, |frame| {
        frame.group(&mixed_group.unwrap());
        type Draw<'a> = &'a dyn Fn(&mut Frame<'_>, Blend);
        let draws: [Draw<'_>; 4] = [
            &|frame, blend| frame.sprite(sprite, Place::at([0.0; 2]).blend(blend)),
            &|frame, blend| frame.fill([0.0, 0.0, 1.0, 1.0], SOURCE.blend(blend)),
            &|frame, blend| frame.with_blend(blend, |frame| frame.group(&plain_group)),
            &|frame, blend| {
                let rect = [0.0, 0.0, 1.0, 1.0];
                frame.with_blend(blend, |frame| frame.repeat(sprite, rect, [0.0; 2], Color::WHITE));
            },
        ];
        for (draw, row) in draws.into_iter().zip(1_u8..) {
            for (blend, column) in BLENDS.into_iter().zip(0_u8..) {
                let transform = onedraw::Transform::at([column, row].map(f32::from));
                frame.with_transform(transform, |frame| draw(frame, blend));
            }
        }
    });
    actual.assert_close(&TestImage::from_fn([5, 5], |[x, _]| EXPECTED[x as usize]), 1, "modes");
}

#[test]
fn each_mode_follows_its_formula_in_one_call() {
    RenderFixture::each([5, 5]).for_each(|mut fixture| draw_rows(&mut fixture));
}

#[test]
fn a_target_with_two_draw_buffers_gets_one_call_per_run() {
    for mut fixture in RenderFixture::each([1, 1]) {
        fixture.retarget([5, 5], Format::TwoBuffers);
        fixture.expected_call_count = Some(SPLIT_CALL_COUNT);
        draw_rows(&mut fixture);
    }
}

#[test]
fn own_versions_without_the_extension_get_one_call_per_run() {
    if !child::is_child() {
        let variables = [("MESA_EXTENSION_OVERRIDE", "-GL_ARB_blend_func_extended")];
        return child::run_with_environment(&variables, &["own_versions_without_the_extension"]);
    }
    let mut fixture = RenderFixture::new(Api::Gles, [5, 5]);
    if fixture.gl().version().vendor_info.contains("Mesa") {
        fixture.expected_call_count = Some(SPLIT_CALL_COUNT);
    }
    draw_rows(&mut fixture);
}
