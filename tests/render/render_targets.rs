//! Drawing into render targets, and drawing those as sprites.

use onedraw::engine::Canvas;
use onedraw::{Atlas, Batch, Blend, Color, Error, Filter, Frame, Group, Place, Sprite, View};

use crate::art::{
    BLUE, GREEN, RED, add_image, add_solid, create_atlas, create_rects_image, generate_noise,
};
use crate::support::{APIS, Format, RenderFixture, TestImage};

const SIZE: [u32; 2] = [40, 30];

fn draw_content(frame: &mut Frame<'_>, sprite: Sprite) {
    frame.sprite(sprite, Place::at([3.0, 2.0]).scale(2.0));
    frame.sprite(sprite, Place::centered([25.0, 18.0]).rotation(0.5).additive());
    frame.fill([0.0, 9.0, 40.0, 4.0], Color::rgb(250, 120, 0).blend(Blend::Multiply));
}

#[test]
fn a_target_shows_what_a_direct_draw_does_even_when_split_and_nested() {
    for page_side in [16, 64] {
        let mut atlas = create_atlas([page_side; 2], 256);
        let sprite = add_image(&mut atlas, &generate_noise([11, 9], 1));
        let [inner, outer] = [(); 2].map(|()| atlas.add_target(SIZE, Filter::Nearest).unwrap());
        for mut fixture in RenderFixture::each(SIZE) {
            let expected = fixture.paint(&mut atlas, |frame| draw_content(frame, sprite));
            for format in [Format::Rgba8, Format::Multisampled] {
                fixture.retarget(SIZE, format);
                fixture.expected_call_count = Some(3);
                let actual = fixture.paint(&mut atlas, |frame| {
                    frame.draw_to(outer, RED, |pass| {
                        pass.sprite(sprite, [0.0; 2]);
                        pass.draw_to(inner, Color::BLACK, |pass| draw_content(pass, sprite));
                        pass.sprite(inner, [0.0; 2]);
                    });
                    frame.sprite(outer, [0.0; 2]);
                });
                actual.assert_same(&expected, &format!("pages of {page_side}, {format:?}"));
            }
        }
    }
}

#[test]
fn a_target_keeps_its_pixels_while_the_atlas_grows_and_compacts() {
    for mut fixture in RenderFixture::each([8, 8]) {
        let mut atlas = create_atlas([16, 16], 256);
        let mut fillers: Vec<_> = (0..20).map(|_| add_solid(&mut atlas, [9, 9], GREEN)).collect();
        let target = atlas.add_target([8, 8], Filter::Nearest).unwrap();
        let show = |frame: &mut Frame<'_>| frame.sprite(target, [0.0; 2]);
        assert_eq!(fixture.paint(&mut atlas, show).count(Color::BLACK), 64);
        let rects = [[1, 2, 3, 1], [5, 5, 2, 3]];
        for rect in rects {
            fixture.expected_call_count = Some(1);
            fixture.paint(&mut atlas, |frame| {
                frame.draw_to(target, None, |pass| pass.fill(rect.map(|value| value as f32), RED));
            });
        }
        let expected = create_rects_image([8, 8], RED, &rects);
        fillers.extend((0..40).map(|_| add_solid(&mut atlas, [9, 9], GREEN)));
        fixture.paint(&mut atlas, show).assert_same(&expected, "grown");
        fillers.into_iter().for_each(|filler| atlas.remove(filler).unwrap());
        fixture.paint(&mut atlas, show).assert_same(&expected, "compacted");
        assert_eq!(atlas.pages().len(), 1);

        atlas.remove(target).unwrap();
        let successor = atlas.add_target([8, 8], Filter::Nearest).unwrap();
        let actual = fixture.paint(&mut atlas, |frame| frame.sprite(successor, [0.0; 2]));
        assert_eq!(actual.count(Color::BLACK), 64);
    }
}

#[test]
fn a_canvas_draws_several_targets_with_an_erased_hole() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let [fog, plain] = [(); 2].map(|()| atlas.add_target([2, 1], Filter::Nearest).unwrap());
    for api in APIS {
        let mut canvas = Canvas::headless([4, 1], api).unwrap();
        for _ in 0..2 {
            canvas.clear(GREEN);
            let mut frame = batch.begin(&mut atlas, View::new([4, 1]));
            frame
                .draw_to(fog, RED, |pass| pass.fill([1.0, 0.0, 1.0, 1.0], RED.blend(Blend::Erase)));
            frame.draw_to(plain, BLUE, |_| {});
            frame.sprite(fog, [0.0; 2]);
            frame.sprite(plain, [2.0, 0.0]);
            assert_eq!(canvas.draw(&frame).unwrap().draw_calls, 2);
            assert_eq!(
                canvas.read_pixels(),
                [RED, GREEN, BLUE, BLUE].map(<[u8; 4]>::from).concat()
            );
        }
    }
}

#[test]
fn hazards_and_wrong_handles_are_rejected() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let plain = add_solid(&mut atlas, [1, 1], RED);
    let [target, other, stale] =
        [(); 3].map(|()| atlas.add_target([4, 4], Filter::Linear).unwrap());
    atlas.remove(stale).unwrap();
    let group = Group::new(&mut atlas, [(target, [0.0; 2])]).unwrap();
    let unreachable = |_: &mut Frame<'_>| panic!("a rejected pass was recorded");
    type Record<'a> = &'a dyn Fn(&mut Frame<'_>);
    let cases: [(Record<'_>, Error); 7] = [
        (&|frame| frame.draw_to(plain, None, unreachable), Error::NotATarget),
        (&|frame| frame.draw_to(stale, None, unreachable), Error::UnknownSprite),
        (
            &|frame| frame.draw_to(target, None, |pass| pass.sprite(target, [0.0; 2])),
            Error::TargetInUse,
        ),
        (&|frame| frame.draw_to(target, None, |pass| pass.group(&group)), Error::TargetInUse),
        (
            &|frame| frame.draw_to(target, None, |pass| pass.draw_to(target, None, unreachable)),
            Error::TargetInUse,
        ),
        (
            &|frame| {
                frame.sprite(target, [0.0; 2]);
                frame.draw_to(target, None, unreachable);
            },
            Error::TargetInUse,
        ),
        (
            &|frame| {
                frame.sprite(target, [0.0; 2]);
                frame.draw_to(other, None, |pass| pass.draw_to(target, None, unreachable));
            },
            Error::TargetInUse,
        ),
    ];
    for (record, expected) in cases {
        let mut frame = batch.begin(&mut atlas, View::new([4, 4]));
        record(&mut frame);
        assert_eq!(frame.first_rejection(), Some(&expected));
    }
    let pixels = TestImage::filled([4, 4], RED);
    assert_eq!(atlas.replace(target, pixels.as_pixels()), Err(Error::PixelsNotHeld));
    assert!(matches!(atlas.add_target([0, 4], Filter::Linear), Err(Error::BadSize { .. })));
}

#[test]
fn a_steady_frame_with_passes_allocates_nothing() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let target = atlas.add_target(SIZE, Filter::Linear).unwrap();
    let mut bloom = onedraw::Bloom::new(&mut atlas, SIZE).unwrap();
    let mut record = || {
        let mut frame = batch.begin(&mut atlas, View::new(SIZE));
        frame.draw_to(target, RED, |pass| pass.fill_view(GREEN));
        let glow = bloom.apply(&mut frame, target, 0.5, 3.0);
        frame.sprite(glow, [0.0; 2]);
    };
    (0..3).for_each(|_| record());
    assert_eq!(allocation_counter::measure(record).count_total, 0);
}
