//! Sprites under a host's 3D projection.

use onedraw::engine::Api;
use onedraw::glow::{self, HasContext};
use onedraw::{Atlas, Batch, Color, Frame, Place, View};

use crate::host_state::set_upper_left_clip_origin;
use crate::scene::{attach_depth_and_stencil, create_pattern, has_extension};
use crate::support::{RenderFixture, TestImage};

const SIDE: u32 = 64;
const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);

/// A camera facing +z, with y down. At z = 1, one unit is one pixel. Depth is 1 - 0.5 / z.
#[rustfmt::skip]
const PERSPECTIVE: [f32; 16] = [
    1.0 / 32.0, 0.0, 0.0, 0.0,
    0.0, -1.0 / 32.0, 0.0, 0.0,
    0.0, 0.0, 1.0, 1.0,
    0.0, 0.0, -1.0, 0.0,
];

fn create_view() -> View {
    View::projected([SIDE; 2], PERSPECTIVE)
}

#[test]
fn sprites_shrink_with_distance_and_are_clipped_behind_the_camera() {
    let (mut atlas, source) = (Atlas::default(), create_pattern([6, 5]));
    let sprite = atlas.add(source.as_pixels()).unwrap();
    for mut fixture in RenderFixture::each([SIDE; 2]) {
        for (z, texel_size) in [(1.0, 4), (2.0, 2), (4.0, 1), (-1.0, 0)] {
            let actual = fixture.render(&mut atlas, create_view(), Color::BLACK, |frame| {
                frame.with_z(z, |frame| frame.sprite(sprite, Place::at([4.0, -24.0]).scale(4.0)));
            });
            let expected = TestImage::from_fn([SIDE; 2], |[x, y]| {
                let from =
                    |pixel: u32, start: u32| pixel.checked_sub(start)?.checked_div(texel_size);
                match [from(x, 32 + texel_size), from(y, 32 - 6 * texel_size)] {
                    [Some(u @ 0..6), Some(v @ 0..5)] => source[[u, v]],
                    _ => Color::BLACK.into(),
                }
            });
            actual.assert_same(&expected, &format!("z = {z}"));
        }
    }
}

#[test]
fn depth_testing_is_opt_in_uses_the_hosts_function_and_writes_no_depth() {
    // The near fill is drawn first: if it wrote depth, it would occlude the far fill.
    let record = |frame: &mut Frame<'_>| {
        for (z, color) in [(1.0, RED), (4.0, GREEN)] {
            frame.with_z(z, |frame| frame.fill([-999.0, -999.0, 2000.0, 2000.0], color));
        }
    };
    let create_split_image = |left: Color, right: Color| {
        TestImage::from_fn([SIDE; 2], |[x, _]| if x < SIDE / 2 { left } else { right }.into())
    };
    for mut fixture in RenderFixture::each([SIDE; 2]) {
        attach_depth_and_stencil(&fixture);
        // SAFETY: `gl` makes the context current.
        unsafe {
            // Simulate host geometry at z = 2 in the left half.
            let gl = fixture.gl();
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, 0, SIDE as i32 / 2, SIDE as i32);
            gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[0.75]);
            gl.disable(glow::SCISSOR_TEST);
        }
        for (depth_function, view, expected) in [
            (glow::LESS, create_view(), create_split_image(GREEN, GREEN)),
            (glow::LESS, create_view().depth_tested(), create_split_image(RED, GREEN)),
            (glow::GREATER, create_view().depth_tested(), create_split_image(GREEN, Color::BLACK)),
        ] {
            // SAFETY: `gl` makes the context current.
            unsafe { fixture.gl().depth_func(depth_function) };
            let actual = fixture.render(&mut Atlas::default(), view, Color::BLACK, record);
            actual.assert_same(&expected, &format!("function {depth_function:x}"));
        }
    }
}

#[test]
fn sprites_flip_vertically_under_clip_control() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut frame = batch.begin(&mut atlas, create_view());
    frame.with_z(2.0, |frame| frame.fill([0.0, 8.0, 20.0, 30.0], RED));
    let mut fixture = RenderFixture::new(Api::Gl, [SIDE; 2]);
    assert!(has_extension(&fixture, "GL_ARB_clip_control"), "this needs clip control");

    fixture.draw(&frame);
    let lower_left_origin = fixture.read();
    assert_eq!(lower_left_origin.count(RED), 10 * 15);
    set_upper_left_clip_origin(&fixture);
    fixture.clear(Color::TRANSPARENT);
    fixture.draw(&frame);
    fixture.read().assert_same(&lower_left_origin.flip_vertically(), "upper left origin");
}
