//! After `Renderer::prepare_shaders`, no mix of features compiles a shader.

use onedraw::{Atlas, Batch, Color, Frame, Place};

use crate::art::{RED, add_image, generate_noise};
use crate::support::{RenderFixture, spy};

#[test]
#[expect(unsafe_code, reason = "prepare_shaders needs a current context")]
fn prepared_shaders_draw_nothing_and_serve_every_later_frame() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([8, 8], 1));
    let draws: [&dyn Fn(&mut Frame<'_>); 5] = [
        &|frame| frame.sprite(sprite, Place::at([9.0, 9.0]).rotation(0.4)),
        &|frame| frame.sprite_part(sprite, [1, 2, 4, 5], [20.0, 3.0]),
        &|frame| frame.fill([2.0, 20.0, 9.0, 5.0], RED),
        &|frame| frame.line([1.0, 30.0], [30.0, 17.0], 2.0, RED),
        &|frame| frame.with_clip([15.0, 15.0, 4.0, 4.0], |frame| frame.sprite(sprite, [12.0; 2])),
    ];
    for (mut prepared, mut unprepared) in
        RenderFixture::each([32, 32]).zip(RenderFixture::each([32, 32]))
    {
        let blank = prepared.paint(&mut atlas, |_| {});
        let mut batch = Batch::default();
        let frame = batch.begin(&mut atlas, prepared.view());
        // SAFETY: `paint` made the context current.
        unsafe { prepared.renderer.prepare_shaders(&frame) }.unwrap();
        prepared.read().assert_same(&blank, "after prepare_shaders");

        for mask in 1..1 << draws.len() {
            let record = |frame: &mut Frame<'_>| {
                frame.sprite(sprite, [0.0; 2]);
                for index in (0..draws.len()).filter(|index| mask >> index & 1 == 1) {
                    draws[index](frame);
                }
            };
            let view = prepared.view();
            let expected = unprepared.render(&mut atlas, view, Color::BLACK, record);
            spy::LINK_COUNT.take();
            let actual = prepared.render(&mut atlas, view, Color::BLACK, record);
            assert_eq!(spy::LINK_COUNT.take(), 0, "mask {mask:#b}");
            actual.assert_same(&expected, &format!("mask {mask:#b}"));
        }
    }
}
