//! Animation frame selection by elapsed time.

use std::time::Duration;

use onedraw::{Animation, Atlas, Playback, Sprite};

use crate::art::{RED, add_solid};

fn create_sprites<const N: usize>() -> [Sprite; N] {
    let mut atlas = Atlas::default();
    [(); N].map(|()| add_solid(&mut atlas, [1, 1], RED))
}

/// Returns one digit per step: the index in `frames` of the displayed sprite. Asserts that the
/// sprite is the same at the start and the end of the step.
fn sample_frame_indices(
    animation: &Animation,
    frames: &[Sprite],
    step_ms: u64,
    steps: u32,
) -> String {
    let step = Duration::from_millis(step_ms);
    let indices = (0..steps).map(|index| {
        let sprite = animation.frame(step * index);
        assert_eq!(animation.frame(step * (index + 1) - Duration::from_nanos(1)), sprite);
        frames.iter().position(|&frame| frame == sprite).unwrap().to_string()
    });
    indices.collect()
}

#[test]
fn every_playback_mode_defaults_to_half_a_second_per_frame() {
    let frames = create_sprites::<3>();
    for (animation, expected) in [
        (Animation::once(frames), "012222222"),
        (Animation::looping(frames), "012012012"),
        (Animation::ping_pong(frames), "012101210"),
        (Animation::once(frames).reversed(), "210000000"),
        (Animation::looping(frames).reversed(), "210210210"),
        (Animation::ping_pong(frames).reversed(), "210121012"),
        (Animation::ping_pong(frames[..2].to_vec()), "010101010"),
        (Animation::ping_pong([frames[0]]), "000000000"),
    ] {
        assert_eq!(sample_frame_indices(&animation, &frames, 500, 9), expected);
    }
}

#[test]
fn per_frame_durations_apply_forwards_and_in_reverse() {
    let frames = create_sprites::<5>();
    let create_animation = |playback| {
        Animation::new(
            playback,
            frames.into_iter().zip([20, 10, 0, 30, 10].map(Duration::from_millis)),
        )
    };
    assert_eq!(
        sample_frame_indices(&create_animation(Playback::Loop), &frames, 10, 9),
        "001333400"
    );
    assert_eq!(
        sample_frame_indices(&create_animation(Playback::Loop).reversed(), &frames, 10, 9),
        "433310043"
    );
    assert_eq!(
        sample_frame_indices(&create_animation(Playback::PingPong), &frames, 10, 14),
        "00133343331001"
    );
}

#[test]
fn frame_index_does_not_drift_over_an_hour() {
    let animation = Animation::looping(create_sprites::<7>()).frame_time(Duration::from_millis(70));
    for rate in [30, 60, 144, 240] {
        for tick in (0..=3600 * rate).step_by(11) {
            let expected = u64::from(tick) * 1000 / (u64::from(rate) * 70) % 7;
            assert_eq!(
                animation.frame_index(Duration::from_secs(tick.into()) / rate) as u64,
                expected
            );
        }
    }
}

#[test]
fn only_playback_once_finishes() {
    let (frames, end) = (create_sprites::<2>(), Duration::from_secs(1));
    assert!(!Animation::once(frames).is_finished(end - Duration::from_nanos(1)));
    assert!(Animation::once(frames).is_finished(end));
    assert!(!Animation::looping(frames).is_finished(Duration::MAX));
}

#[test]
fn empty_animations_and_extreme_durations_return_valid_frames() {
    let (frames, times) = (create_sprites::<3>(), [Duration::ZERO, Duration::MAX]);
    for playback in [Playback::Once, Playback::Loop, Playback::PingPong] {
        for (time, elapsed) in
            times.into_iter().flat_map(|time| times.map(|elapsed| (time, elapsed)))
        {
            let empty = Animation::new(playback, []);
            assert_eq!((empty.frame(elapsed), empty.frame_index(elapsed)), (Sprite::NONE, 0));
            let animation = Animation::new(playback, frames.map(|frame| (frame, time))).reversed();
            assert!(frames.contains(&animation.frame(elapsed)));
        }
    }
}
