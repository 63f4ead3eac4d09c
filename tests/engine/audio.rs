//! The mixer's output.

use onedraw::engine::{Audio, Music, Play, Sound};

use crate::samples::{
    LIMITER_DELAY, RATE, encode_wav, generate_sine, measure_error, mix_frames, to_asset,
};

fn create_constant_sound(level: f32) -> Sound {
    Sound::from_samples(RATE, [level; 4800])
}

fn mix_last_frame(audio: &mut Audio, frames: usize) -> [f32; 2] {
    mix_frames(audio, frames)[frames - 1]
}

fn measure_largest_step(samples: &[[f32; 2]]) -> f32 {
    samples.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

#[test]
fn quiet_effects_overlap_exactly_and_then_end() {
    let (mut audio, sound) = (Audio::default(), create_constant_sound(0.25));
    audio.play(&sound);
    let mut output = mix_frames(&mut audio, 1000);
    audio.play(&sound);
    output.extend(mix_frames(&mut audio, 6000));
    let expected = [
        (LIMITER_DELAY, 0.0),
        (1000, 0.25),
        (3800, 0.5),
        (1000, 0.25),
        (1200 - LIMITER_DELAY, 0.0),
    ];
    assert_eq!(output, expected.map(|(frames, level)| vec![[level; 2]; frames]).concat());
    assert!(!audio.is_playing(&sound));
}

#[test]
fn effects_and_music_each_have_a_volume() {
    let mut audio = Audio::default();
    audio.play_with(&create_constant_sound(0.5), Play::default().looping());
    audio.play_music(&Music::open(to_asset(encode_wav(RATE, 1, 16, &[0.25; 100]))).unwrap());
    for (effects, music, level) in
        [(1.0, 1.0, 0.75), (0.5, 1.0, 0.375), (1.0, 0.0, 0.5), (f32::NAN, 7.0, 0.25)]
    {
        audio.set_effects_volume(effects);
        audio.set_music_volume(music);
        let output = mix_frames(&mut audio, 2000);
        assert_eq!(output[1999], [level; 2]);
        assert!(
            measure_largest_step(&output[LIMITER_DELAY + 2..]) < 0.002,
            "a change of volume clicks"
        );
    }
}

#[test]
fn a_game_that_starts_muted_is_silent_from_the_first_sample() {
    let mut audio = Audio::default();
    audio.set_effects_volume(0.0);
    audio.play(&create_constant_sound(0.5));
    assert_eq!(mix_frames(&mut audio, 500), [[0.0; 2]; 500]);
}

#[test]
fn volume_pan_and_speed_apply_to_one_effect() {
    let mut audio = Audio::default();
    audio.play_with(&create_constant_sound(0.5), Play::default().volume(0.5).pan(-0.5).speed(2.0));
    assert_eq!(mix_last_frame(&mut audio, 2400), [0.25, 0.125]);
    assert_eq!(mix_last_frame(&mut audio, 2 * LIMITER_DELAY), [0.0; 2]);
}

#[test]
fn no_sum_of_effects_clips() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (mut audio, mut peak) = (Audio::default(), 0.0_f32);
    for _ in 0..600 {
        let noise: Vec<_> = (0..rng.usize(1..2000)).map(|_| rng.f32() * 2.0 - 1.0).collect();
        let sound = Sound::from_samples(rng.u32(8000..96_000), noise);
        for _ in 0..rng.choice([0, 0, 1, 1, 2, 100]).unwrap() {
            audio.play_with(&sound, Play::default().volume(rng.f32() * 2.0).pan(rng.f32()));
        }
        let output = mix_frames(&mut audio, rng.usize(1..5000));
        peak = output.as_flattened().iter().fold(peak, |peak, sample| peak.max(sample.abs()));
    }
    assert!((0.9..0.9501).contains(&peak), "{peak}");
}

#[test]
fn the_limiter_attenuates_without_distortion_and_then_releases() {
    let (mut audio, tone) = (Audio::default(), generate_sine(RATE, 100, 9600));
    (0..8).for_each(|_| audio.play(&Sound::from_samples(RATE, tone.clone())));
    let expected: Vec<_> = tone[4800..].iter().map(|sample| sample * 1.9).collect();
    assert!(measure_error(&mix_frames(&mut audio, 24_000)[4800..], &expected) < 1e-4);
    audio.play(&create_constant_sound(0.5));
    assert_eq!(mix_last_frame(&mut audio, 100), [0.5; 2]);
}

#[test]
fn a_loop_is_deduplicated_survives_eviction_and_stops_without_a_click() {
    let (mut audio, looped) = (Audio::default(), create_constant_sound(0.25));
    (0..3).for_each(|_| audio.play_with(&looped, Play::default().looping()));
    (0..1000).for_each(|_| audio.play(&create_constant_sound(0.0)));
    assert_eq!(mix_last_frame(&mut audio, 20_000), [0.25; 2]);
    audio.stop(&looped);
    assert!(!audio.is_playing(&looped));
    let output = mix_frames(&mut audio, 480);
    assert!(output[479] == [0.0; 2] && measure_largest_step(&output) < 0.002);
}

#[test]
fn ticks_advance_effects_with_no_device() {
    let (mut audio, sound) = (Audio::default(), create_constant_sound(0.5));
    audio.play(&sound);
    let ticks = (0..60).take_while(|_| (audio.is_playing(&sound), audio.tick()).0).count();
    assert_eq!(ticks, 6);
}

#[test]
fn music_loops_with_no_gap() {
    let mut audio = Audio::default();
    audio.play_music(
        &Music::open(to_asset(encode_wav(44_100, 1, 16, &generate_sine(44_100, 440, 4410))))
            .unwrap(),
    );
    assert!(
        measure_error(&mix_frames(&mut audio, 50_000), &generate_sine(RATE, 440, 48_000)) < 1e-3
    );
}

#[test]
fn generated_music_pauses_and_restarts() {
    let ramp = Music::from_generator(|| {
        let mut frame_index = 0;
        move |frames: &mut [[f32; 2]]| {
            for frame in frames {
                assert_eq!(*frame, [0.0; 2]);
                *frame = [frame_index as f32 / 96_000.0, -0.25];
                frame_index += 1;
            }
        }
    });
    let assert_position = |[left, right]: [f32; 2], expected_frame_index: f32| {
        assert!((left * 96_000.0 - expected_frame_index).abs() < 200.0, "{left}");
        assert_eq!(right, -0.25);
    };
    let mut audio = Audio::default();
    audio.play_music(&ramp);
    assert_position(mix_last_frame(&mut audio, 10_001), 10_000.0);
    audio.pause_music(true);
    assert_eq!(mix_last_frame(&mut audio, 30_000), [0.0; 2]);
    audio.play_music(&ramp);
    // The generator also ran during the fade-out of 4800 frames.
    assert_position(mix_last_frame(&mut audio, 5000), 19_800.0);
    audio.stop_music();
    audio.play_music(&ramp);
    assert_position(mix_last_frame(&mut audio, 6000), 6000.0);
}

#[test]
fn music_resumes_at_its_position_and_can_be_replaced() {
    let ramp: Vec<_> = (0..48_000).map(|frame| frame as f32 / 96_000.0).collect();
    let [first, second] = [&ramp[..], &[-0.25]]
        .map(|samples| Music::open(to_asset(encode_wav(RATE, 1, 32, samples))).unwrap());
    let mut audio = Audio::default();
    audio.play_music(&first);
    audio.pause_music(true);
    assert_eq!(mix_last_frame(&mut audio, 30_000), [0.0; 2]);
    audio.play_music(&first);
    // The position advanced only while it faded out and in, a sound of a second each.
    assert!((mix_last_frame(&mut audio, 4900)[0] - 0.1).abs() < 0.002);
    audio.play_music(&second);
    assert_eq!((mix_last_frame(&mut audio, 5000), audio.music()), ([-0.25; 2], Some(second)));
    audio.stop_music();
    assert_eq!((mix_last_frame(&mut audio, 5000), audio.music()), ([0.0; 2], None));
}
