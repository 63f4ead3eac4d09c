//! Streamed and retained data over many draws.

use fastrand::Rng;
use onedraw::{Atlas, Batch, Color, Error, Group, View};

use crate::art::{RED, add_solid};
use crate::support::{RenderFixture, TestImage, spy};

#[test]
fn each_of_many_queued_frames_draws_its_own_instances() {
    const FRAME_COUNT: u32 = 200;
    let get_color = |frame_index: u32| Color::rgb(frame_index as u8, 99, 255 - frame_index as u8);
    for mut fixture in RenderFixture::each([64, FRAME_COUNT]) {
        let (mut atlas, mut batch, mut rng) =
            (Atlas::default(), Batch::default(), Rng::with_seed(1));
        for frame_index in 0..FRAME_COUNT {
            let view = View::new([64, 1]).at_viewport([0, (FRAME_COUNT - 1 - frame_index) as i32]);
            let mut frame = batch.begin(&mut atlas, view);
            // Sizes from a small fraction of a ring segment to more than one.
            for index in 0..64 << rng.u32(..if frame_index < 100 { 7 } else { 9 }) {
                frame.fill([(index % 64) as f32, 0.0, 1.0, 1.0], get_color(frame_index));
            }
            fixture.draw(&frame);
        }
        let expected = TestImage::from_fn([64, FRAME_COUNT], |[_, y]| get_color(y).into());
        fixture.read().assert_same(&expected, "one row per frame");
    }
}

#[test]
fn the_groups_of_several_draws_stay_uploaded() {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [1, 1], RED);
    let groups = [(); 5].map(|()| Group::new(&mut atlas, [(sprite, [0.0; 2]); 500]).unwrap());
    for mut fixture in RenderFixture::each([4, 4]) {
        let [.., last_round_bytes] = [(); 4].map(|()| {
            let draw = |group| {
                (fixture.paint(&mut atlas, |frame| frame.group(group)), fixture.traffic.bytes).1
            };
            groups.iter().map(draw).sum::<usize>()
        });
        assert!(last_round_bytes < 2000, "{last_round_bytes}");
    }
}

#[test]
fn a_group_that_gl_cannot_allocate_does_not_fail_later_frames() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let sprite = add_solid(&mut atlas, [1, 1], RED);
    let group = Group::new(&mut atlas, std::iter::repeat_n((sprite, [0.0; 2]), 200_000)).unwrap();
    spy::LARGEST_ALLOCATION.set(5 << 20);
    for mut fixture in RenderFixture::each([4, 4]) {
        let mut frame = batch.begin(&mut atlas, fixture.view());
        frame.group(&group);
        assert!(matches!(fixture.try_draw(&frame, None), Err(Error::GlOutOfMemory { .. })));
        assert_eq!(fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0; 2])).count(RED), 1);
    }
}
