//! Decoding of files that oggenc, lame, flac and sox encode.

use std::process::Command;

use onedraw::engine::{Audio, Music, Sound};

use crate::samples::{RATE, encode_wav, generate_sine, measure_error, mix_frames, to_asset};

// Shell commands that encode the file `in.wav` to the file `out`.
const VORBIS: &str = "oggenc -Q -q8 --serial 1 -o out in.wav";
const MP3: &str = "lame --quiet -b 256 --tt title --add-id3v2 in.wav out";
const FLAC: &str = "flac --silent -o out in.wav";
const IMA_ADPCM: &str = "sox -D in.wav -e ima-adpcm -t wav out";
const MS_ADPCM: &str = "sox -D in.wav -e ms-adpcm -t wav out";

fn encode(command: &str, samples: &[f32]) -> Vec<u8> {
    let directory = tempfile::TempDir::new().unwrap();
    std::fs::write(directory.path().join("in.wav"), encode_wav(44_100, 1, 16, samples)).unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&directory).output().unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    std::fs::read(directory.path().join("out")).unwrap()
}

fn encode_sine(command: &str, frame_count: u32) -> Vec<u8> {
    encode(command, &generate_sine(44_100, 440, frame_count))
}

#[test]
fn every_codec_has_the_exact_length_and_loops_without_a_gap() {
    for (command, tolerance) in [
        (VORBIS, 0.05),
        (MP3, 0.05),
        (FLAC, 1e-3),
        (IMA_ADPCM, 0.05),
        (MS_ADPCM, 0.05),
        ("flac --silent --ogg -o out in.wav", 1e-3),
        ("sox -D in.wav -e a-law -t wav out", 0.02),
        ("sox -D in.wav -e mu-law -t wav out", 0.02),
        ("sox -D in.wav -B -t wav out", 1e-3),
        ("sox -D in.wav -B -b 24 -c 2 -t wav out", 1e-3),
    ] {
        for tenths in [1, 30] {
            let file = to_asset(encode_sine(command, 4410 * tenths));
            let sound = Sound::open(&file).unwrap_or_else(|error| panic!("{command}: {error}"));
            assert_eq!(sound.duration().as_micros(), u128::from(100_000 * tenths), "{command}");
            let mut audio = Audio::default();
            audio.play_music(&Music::open(&file).unwrap());
            let expected = generate_sine(RATE, 440, 192_000);
            let error = measure_error(&mix_frames(&mut audio, 200_000), &expected);
            assert!(error < tolerance, "{command}, {tenths} tenths of a second: error {error}");
        }
    }
}

#[test]
fn a_variable_bit_rate_mp3_with_no_length_header_is_not_cut_short() {
    // The noise makes the first frames large, so a length estimated from them is too short.
    let mut rng = fastrand::Rng::with_seed(3);
    let mut samples: Vec<_> = (0..22_050).map(|_| rng.f32() - 0.5).collect();
    samples.resize(88_200, 0.0);
    let sound = Sound::open(to_asset(encode("lame --quiet -t -V2 in.wav out", &samples))).unwrap();
    assert!((2000..2100).contains(&sound.duration().as_millis()), "{sound:?}");
}

#[test]
fn chained_ogg_streams_play_in_sequence_and_a_trailing_tag_is_ignored() {
    let second = encode_sine(&VORBIS.replace("--serial 1", "--serial 2"), 8820);
    let bytes = [encode_sine(VORBIS, 4410), second, b"TAG".to_vec()].concat();
    assert_eq!(Sound::open(to_asset(bytes)).unwrap().duration().as_micros(), 300_000);
}

#[test]
fn a_checksum_error_rejects_an_effect_and_shortens_music() {
    for (command, cause) in [(VORBIS, "a damaged Ogg file"), (FLAC, "a damaged FLAC file")] {
        let mut bytes = encode_sine(command, 441_000);
        let index = bytes.len() / 2;
        bytes[index] ^= 1;
        let file = to_asset(bytes);
        let error = Sound::open(&file).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        Music::open(&file).unwrap();
    }
}

/// Returns 40 copies of an encoded sine, each truncated, with a bit flipped, both or neither.
fn generate_damaged_files(command: &str) -> impl Iterator<Item = onedraw::formats::Asset> {
    let (intact, mut rng) = (encode_sine(command, 44_100), fastrand::Rng::with_seed(2));
    (0..40).map(move |_| {
        let mut bytes = intact[..rng.usize(1..=2 * intact.len()).min(intact.len())].to_vec();
        let index = rng.usize(..bytes.len());
        bytes[index] ^= rng.u8(..2);
        to_asset(bytes)
    })
}

#[test]
fn truncation_and_corruption_never_panic() {
    // Only a checksum keeps corrupt data from being decoded, and MP3 cannot detect truncation.
    for (command, expected_rejections, max_peak) in [
        (VORBIS, 10..40, 0.9),
        (FLAC, 10..40, 0.9),
        (MS_ADPCM, 10..40, 0.9501),
        (MP3, 0..10, 0.9501),
    ] {
        let mut rejection_count = 0;
        for file in generate_damaged_files(command) {
            rejection_count += usize::from(Sound::open(&file).is_err());
            if let Ok(music) = Music::open(&file) {
                let mut audio = Audio::default();
                audio.play_music(&music);
                let output = mix_frames(&mut audio, 60_000);
                assert!(output.as_flattened().iter().all(|sample| sample.abs() < max_peak));
            }
        }
        assert!(expected_rejections.contains(&rejection_count), "{command}: {rejection_count}");
    }
}
