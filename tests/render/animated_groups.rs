//! GPU animation (`AnimatedGroup`). `surface_scenes` compares it with the reference.

use std::time::Duration;

use onedraw::engine::Api;
use onedraw::{
    AnimatedGroup, Animation, Atlas, Batch, Camera, Color, Error, Filter, Motion, Place, Spawn,
    Sprite, View,
};

use crate::art::{
    BLUE, GREEN, RED, add_image, add_solid, create_atlas, create_rects_image, generate_noise,
};
use crate::support::RenderFixture;

const SIZE: [u32; 2] = [64, 64];
const SECOND: Duration = Duration::from_secs(1);

fn create_group(
    atlas: &mut Atlas,
    animation: impl Into<Animation>,
    motion: Motion,
    spawns: impl IntoIterator<Item: Into<Spawn>>,
) -> AnimatedGroup {
    let mut builder = AnimatedGroup::builder(atlas);
    builder.add(&animation.into(), motion, spawns).unwrap();
    builder.build()
}

#[test]
fn a_loop_shows_the_same_image_after_weeks() {
    let mut atlas = Atlas::default();
    let frames = [1, 2, 3].map(|seed| add_image(&mut atlas, &generate_noise([9, 9], seed)));
    let animation = Animation::ping_pong(frames).frame_time(Duration::from_millis(70));
    let lifetime = Duration::from_millis(777);
    let motion = Motion::looping(lifetime)
        .acceleration([0.0, 40.0])
        .orbit([5.0, 3.0], SECOND)
        .scales([1.0, 3.0]);
    let spawns = (0..6).map(|index| {
        Spawn::new([index as f32 * 8.0, 9.0])
            .velocity([20.0, 9.0])
            .spin(2.0)
            .initial_age(SECOND * index)
    });
    let group = create_group(&mut atlas, animation, motion, spawns);
    for mut fixture in RenderFixture::each(SIZE) {
        let time = Duration::from_micros(123_456);
        let [first, next, late] =
            [time, time + Duration::from_micros(700), time + lifetime * 2_000_000]
                .map(|time| fixture.paint(&mut atlas, |frame| frame.animated_group(&group, time)));
        assert_ne!(next, first, "a fraction of a millisecond must count");
        late.assert_same(&first, "after 18 days");
    }
}

#[test]
fn endless_motion_stays_smooth_after_weeks() {
    let mut atlas = Atlas::default();
    let dot = add_solid(&mut atlas, [1, 1], RED);
    let spawn = Spawn::new([0.0, 5.0]).velocity([997.0, 0.0]);
    let group =
        create_group(&mut atlas, dot, Motion::endless().wrap([0.0, 0.0, 60.0, 60.0]), [spawn]);
    for mut fixture in RenderFixture::each(SIZE) {
        let columns: Vec<_> = (0..12)
            .map(|step| {
                let time = SECOND * 1_700_000 + SECOND * step * 7 / 997;
                let image = fixture.paint(&mut atlas, |frame| frame.animated_group(&group, time));
                (0..64).find(|&x| image[[x, 5]][0] > 0).unwrap()
            })
            .collect();
        assert!(
            columns.array_windows().all(|[from, to]| (from + 7) % 60 == to % 60),
            "{columns:?}"
        );
    }
}

#[test]
fn frames_change_exactly_when_the_animation_does() {
    let mut atlas = Atlas::default();
    let frames = [RED, GREEN, BLUE].map(|color| add_solid(&mut atlas, [4, 4], color));
    let frames = [frames[0], frames[1], Sprite::NONE, frames[2]];
    for mut fixture in RenderFixture::each([4, 4]) {
        for animation in
            [Animation::once(frames), Animation::looping(frames), Animation::ping_pong(frames)]
        {
            let group = create_group(&mut atlas, animation.clone(), Motion::endless(), [[0.0; 2]]);
            let changes = (1..14).map(|step| Animation::DEFAULT_FRAME_TIME * step);
            for time in changes.flat_map(|time| [time - Duration::from_nanos(1), time]) {
                let expected = fixture
                    .paint(&mut atlas, |frame| frame.sprite(animation.frame(time), [0.0; 2]));
                fixture
                    .paint(&mut atlas, |frame| frame.animated_group(&group, time))
                    .assert_same(&expected, &format!("{time:?}"));
            }
        }
    }
}

#[test]
fn a_sprite_at_rest_matches_a_plain_one_under_every_filter() {
    for mut fixture in RenderFixture::each(SIZE) {
        for filter in [Filter::Nearest, Filter::Linear, Filter::Mipmap] {
            let mut atlas = create_atlas([32, 32], 256);
            let sprite = atlas.add(generate_noise([96, 64], 1).as_pixels().filter(filter)).unwrap();
            let place = Place::centered([32.0; 2]).scale(0.25);
            let group = create_group(&mut atlas, sprite, Motion::endless(), [place]);
            let expected = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, place));
            fixture.paint(&mut atlas, |frame| frame.animated_group(&group, SECOND)).assert_close(
                &expected,
                1,
                &format!("{filter:?}"),
            );
        }
    }
}

#[test]
#[ignore = "it takes a gigabyte of memory"]
fn the_largest_group_is_drawn_whole_and_one_more_sprite_is_refused() {
    let mut atlas = Atlas::default();
    let dot = Animation::from(add_solid(&mut atlas, [1, 1], RED));
    let mut builder = AnimatedGroup::builder(&mut atlas);
    let offscreen = std::iter::repeat_n([-9.0; 2], AnimatedGroup::MAX_LEN - 1);
    builder.add(&dot, Motion::endless(), offscreen).unwrap();
    builder.add(&dot, Motion::endless(), [Spawn::new([0.0; 2]).velocity([5.0, 7.0])]).unwrap();
    let result = builder.add(&dot, Motion::endless(), std::iter::repeat([0.0; 2]));
    assert!(matches!(result, Err(Error::OutOfRange { .. })), "{result:?}");
    let group = builder.build();
    let image = RenderFixture::new(Api::Gl, SIZE)
        .paint(&mut atlas, |frame| frame.animated_group(&group, SECOND));
    image.assert_same(&create_rects_image(SIZE, RED, &[[5, 7, 1, 1]]), "the last sprite");
}

#[test]
fn one_group_paints_in_order_at_several_times() {
    let mut atlas = Atlas::default();
    let square = add_solid(&mut atlas, [8, 8], RED);
    let group = create_group(
        &mut atlas,
        square,
        Motion::endless(),
        [Spawn::new([0.0; 2]).velocity([10.0, 0.0])],
    );
    for mut fixture in RenderFixture::each(SIZE) {
        let image = fixture.paint(&mut atlas, |frame| {
            frame.sorted(|order| {
                order.layer(2).animated_group(&group, 3 * SECOND);
                order.layer(0).animated_group(&group, SECOND);
                order.layer(1).fill([0.0, 0.0, 64.0, 4.0], Color::BLACK);
            });
        });
        image.assert_same(
            &create_rects_image(SIZE, RED, &[[10, 4, 8, 4], [30, 0, 8, 8]]),
            "in order",
        );
    }
}

#[test]
fn a_group_far_from_the_origin_matches_one_at_the_origin() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([9, 9], 1));
    for mut fixture in RenderFixture::each(SIZE) {
        let [near, far] = [0.0, 1_000_000.0].map(|offset: f32| {
            let spawns = (0..9).map(|step| {
                Spawn::new([offset + step as f32 * 2.25; 2]).velocity([3.3, step as f32])
            });
            let group = create_group(
                &mut atlas,
                sprite,
                Motion::endless().bounce([offset, offset, 30.0, 30.0]),
                spawns,
            );
            let camera = Camera::scrolled_to([f64::from(offset) + 0.3; 2]).zoom(1.7);
            fixture.paint(&mut atlas, |frame| {
                frame.with_camera(camera, |world| world.animated_group(&group, 7 * SECOND))
            })
        });
        assert!(near.count(Color::BLACK) < 64 * 56);
        far.assert_same(&near, "far from the origin");
    }
}

#[test]
fn a_group_takes_48_bytes_a_sprite_once_and_then_allocates_nothing() {
    const COUNT: usize = 4096;
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let dots = [RED, BLUE].map(|color| Animation::from(add_solid(&mut atlas, [1, 1], color)));
    let mut builder = AnimatedGroup::builder(&mut atlas);
    for index in 0..COUNT {
        let spawn = Spawn::new([(index % 64) as f32, (index / 64) as f32]).velocity([1.0, 0.0]);
        builder
            .add(&dots[index % 2], Motion::endless().wrap([-0.25, -0.25, 64.0, 64.0]), [spawn])
            .unwrap();
    }
    let group = builder.build();
    for mut fixture in RenderFixture::each(SIZE) {
        // This uploads the atlas and the indices.
        fixture.paint(&mut atlas, |frame| {
            (0..COUNT).for_each(|_| frame.fill([0.0, 0.0, 1.0, 1.0], RED))
        });
        let mut draw = |seconds| {
            let mut frame = batch.begin(&mut atlas, fixture.view());
            frame.animated_group(&group, SECOND * seconds);
            fixture.draw(&frame).bytes_uploaded
        };
        assert_eq!(draw(0) / COUNT, 48);
        (1..5).for_each(|seconds| assert!(draw(seconds) < 512));
        assert_eq!(allocation_counter::measure(|| assert!(draw(5) < 512)).count_total, 0);
        let image = fixture.read();
        assert_eq!((image.count(RED), image[[0, 0]]), (COUNT / 2, BLUE.into()));
    }
}

#[test]
fn a_group_is_culled_only_if_it_has_finished_or_cannot_reach_the_view() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let dot = add_solid(&mut atlas, [4, 4], RED);
    let (once, offscreen) = (Motion::once(2 * SECOND), Spawn::new([-100.0, 9.0]));
    let cases = [
        (once, offscreen.velocity([30.0, 0.0]), 0),
        (once, offscreen.velocity([60.0, 0.0]), 1),
        (once.acceleration([60.0, 0.0]), offscreen, 1),
        (once.orbit([110.0, 0.0], SECOND), offscreen, 1),
        (once.scales([1.0, 30.0]), offscreen, 1),
        (once.wrap([0.0, 0.0, 9.0, 9.0]), offscreen, 1),
        (Motion::endless(), offscreen.velocity([0.01, 0.0]), 1),
        (Motion::endless(), offscreen.velocity([-9.0, 0.0]), 0),
        (once, Spawn::new([9.0; 2]).initial_age(SECOND), 0),
    ];
    for (motion, spawn, expected_length) in cases {
        let group = create_group(&mut atlas, dot, motion, [spawn]);
        let mut frame = batch.begin(&mut atlas, View::new(SIZE));
        frame.animated_group(&group, SECOND);
        assert_eq!(frame.len(), expected_length, "{motion:?} {spawn:?}");
    }
    let durations = [once, Motion::looping(SECOND)].map(|motion| {
        create_group(&mut atlas, dot, motion, [offscreen.delay(SECOND), offscreen]).duration()
    });
    assert_eq!(durations, [Some(3 * SECOND), None]);
}

#[test]
fn invalid_sprites_are_errors_and_add_nothing() {
    let mut atlas = Atlas::default();
    let [dot, removed] = [RED, BLUE].map(|color| add_solid(&mut atlas, [4, 4], color));
    let stale = create_group(&mut atlas, removed, Motion::endless(), [[0.0; 2]]);
    atlas.remove(removed).unwrap();
    let (motion, spawn, animation) =
        (Motion::endless(), Spawn::new([0.0; 2]), Animation::from(dot));

    let mut builder = AnimatedGroup::builder(&mut atlas);
    assert_eq!(builder.add(&removed.into(), motion, [spawn]), Err(Error::UnknownSprite));
    let not_finite = [
        (motion.acceleration([f32::NAN, 0.0]), spawn),
        (motion.scales([1.0, f32::INFINITY]), spawn),
        (motion, spawn.spin(f32::NAN)),
        (motion, Spawn::new([f32::INFINITY, 0.0])),
        (motion, Place::at([0.0; 2]).anchor([f32::NAN, 0.0]).into()),
    ];
    for (motion, invalid) in not_finite {
        let result = builder.add(&animation, motion, [spawn.velocity([9.0; 2]), invalid]);
        assert!(matches!(result, Err(Error::NotFinite { .. })), "{result:?}");
    }
    let out_of_range = [
        (motion.drag(-1.0), spawn),
        (motion.wrap([0.0, 0.0, 9.0, 0.0]), spawn),
        (Motion::once(Duration::MAX), spawn),
        (motion, spawn.delay(SECOND * 2_000_000)),
    ];
    for (motion, invalid) in out_of_range {
        let result = builder.add(&animation, motion, [invalid]);
        assert!(matches!(result, Err(Error::OutOfRange { .. })), "{result:?}");
    }
    builder.add(&Animation::default(), motion, [spawn]).unwrap();
    builder.add(&animation, Motion::looping(Duration::ZERO), [[8.0; 2]]).unwrap();
    let group = builder.build();
    assert_eq!(group.len(), 1);

    for mut fixture in RenderFixture::each(SIZE) {
        let image = fixture.paint(&mut atlas, |frame| {
            frame.animated_group(&stale, SECOND);
            frame.animated_group(&group, Duration::MAX);
            assert_eq!(frame.first_rejection(), Some(&Error::UnknownSprite));
        });
        image.assert_same(&create_rects_image(SIZE, RED, &[[8, 8, 4, 4]]), "after errors");
    }
}
