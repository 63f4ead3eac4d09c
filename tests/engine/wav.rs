//! Decoding of WAV variants, and the errors for invalid files.

use std::path::Path;
use std::time::Duration;

use onedraw::engine::{Audio, Music, Play, Sound};

use crate::samples::*;

const FRAME_COUNT: u32 = 400;

/// Asserts that `bytes` decodes to exactly [`FRAME_COUNT`] frames of a 440 Hz sine at `rate`.
#[track_caller]
fn assert_decodes_to_sine(case: &str, bytes: Vec<u8>, rate: u32, tolerance: f32) {
    let file = to_asset(bytes);
    let sound = Sound::open(&file).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!(sound.duration(), Duration::from_secs(FRAME_COUNT.into()) / rate, "{case}");
    let [mut effects, mut music] = [(); 2].map(|()| Audio::default());
    effects.play(&sound);
    music.play_music(&Music::open(&file).unwrap());
    for audio in [&mut effects, &mut music] {
        let error = measure_error(&mix_frames(audio, 1000), &generate_sine(RATE, 440, FRAME_COUNT));
        assert!(error < tolerance, "{case}: the error is {error}");
    }
}

fn encode_sine(encoding: u16, width: usize) -> Vec<u8> {
    encode_samples(encoding, width, &generate_sine(RATE, 440, FRAME_COUNT))
}

#[test]
fn the_stored_cases_decode_as_silence_and_with_a_sine_substituted() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/audio-wav");
    for (name, encoding, width) in [
        ("float64.wav", FLOAT, 8),
        ("odd-length-chunk.wav", PCM, 2),
        ("pcm32-fmt-18-bytes.wav", PCM, 4),
        ("unknown-data-length.wav", PCM, 2),
    ] {
        let mut audio = Audio::default();
        audio.play(&Sound::open(directory.join(name)).unwrap());
        assert_eq!(mix_frames(&mut audio, 1000), [[0.0; 2]; 1000], "{name}");

        let mut bytes = std::fs::read(directory.join(name)).unwrap();
        let data = encode_samples(encoding, width, &generate_sine(44_100, 440, FRAME_COUNT));
        bytes.splice(bytes.len() - data.len().., data);
        assert_decodes_to_sine(name, bytes, 44_100, 1e-4);
    }
}

#[test]
fn every_sample_format_decodes_with_any_length_of_fmt_chunk() {
    const GUID_TAIL: &[u8] = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    for (encoding, bit_depth, tolerance) in [
        (PCM, 8_u16, 0.008),
        (PCM, 12, 1e-4),
        (PCM, 16, 1e-4),
        (PCM, 20, 1e-6),
        (PCM, 24, 1e-6),
        (PCM, 32, 1e-6),
        (FLOAT, 32, 1e-6),
        (FLOAT, 64, 1e-6),
    ] {
        let width = bit_depth.div_ceil(8);
        let basic = encode_format(encoding, RATE, 1, bit_depth);
        let mut formats = vec![basic.clone()];
        formats.extend(
            [0, 2, 22, 32].map(|size| [&basic, &[size, 0][..], &vec![0; size.into()]].concat()),
        );
        for valid_bits in [0, bit_depth - 4, bit_depth] {
            let extension = [22, valid_bits, 0, 0, encoding].map(u16::to_le_bytes);
            let header = encode_format(0xfffe, RATE, 1, 8 * width);
            formats.push([&header, extension.as_flattened(), GUID_TAIL].concat());
        }
        let data = encode_chunk(b"data", &encode_sine(encoding, width.into()));
        for format in formats {
            let bytes = encode_riff(&[&encode_chunk(b"fmt ", &format), &data]);
            assert_decodes_to_sine(&format!("{format:?}"), bytes, RATE, tolerance);
        }
    }
}

#[test]
fn a_24_bit_sample_decodes_from_the_low_end_of_32_bits() {
    let mut format = encode_format(PCM, RATE, 1, 32);
    format[14] = 24;
    let data: Vec<_> = encode_sine(PCM, 3).chunks(3).flat_map(|low| [low, &[0]].concat()).collect();
    let bytes = encode_riff(&[&encode_chunk(b"fmt ", &format), &encode_chunk(b"data", &data)]);
    assert_decodes_to_sine("S24_LE", bytes, RATE, 1e-6);
}

#[test]
fn chunk_order_metadata_and_placeholder_lengths_do_not_affect_the_samples() {
    let samples = encode_sine(PCM, 2);
    let format = encode_chunk(b"fmt ", &encode_format(PCM, RATE, 1, 16));
    let data = encode_chunk(b"data", &samples);
    let list = encode_chunk(b"LIST", b"INFOISFT\xff\0\0\0abc");
    let fact = encode_chunk(b"fact", &[0; 8]);
    let set_lengths = |riff_length: u32, data_length: u32| {
        let [riff, data] = [riff_length, data_length].map(u32::to_le_bytes);
        [b"RIFF", &riff[..], b"WAVE", &format, b"data", &data, &samples].concat()
    };
    let lengths = [0, samples.len() as u64, FRAME_COUNT.into(), 0].map(u64::to_le_bytes);
    let ds64 = encode_chunk(b"ds64", &lengths.as_flattened()[..28]);
    let rf64 = [b"RF64\xff\xff\xff\xffWAVE", &*ds64, &set_lengths(0, u32::MAX)[12..], &list];
    for (case, bytes) in [
        ("data first", encode_riff(&[&data, &format])),
        ("metadata", encode_riff(&[&list, &format, &fact, &data, &list])),
        ("no pad byte", encode_riff(&[&format, &list[..list.len() - 1], &data])),
        ("trailing tag", [&encode_riff(&[&format, &data]), &b"TAG"[..]].concat()),
        ("wrong RIFF length", set_lengths(12, samples.len() as u32)),
        ("ffmpeg pipe", set_lengths(u32::MAX, u32::MAX)),
        ("sox pipe", set_lengths(0x7fff_f024, 0x7fff_f000)),
        ("not finalised", set_lengths(36, 0)),
        ("RF64", rf64.concat()),
    ] {
        assert_decodes_to_sine(case, bytes, RATE, 1e-4);
    }
    let empty = encode_riff(&[&format, &encode_chunk(b"data", &[]), &list]);
    assert_eq!(Sound::open(to_asset(empty)).unwrap().duration(), Duration::ZERO);
}

#[test]
fn resampling_keeps_pitch_and_level() {
    for (rate, bits, tolerance) in
        [(11_025, 8, 0.012), (22_050, 16, 1e-3), (44_100, 24, 1e-4), (96_000, 32, 1e-5)]
    {
        let left_only: Vec<_> =
            generate_sine(rate, 440, rate / 10).iter().flat_map(|&left| [left, 0.0]).collect();
        let mut audio = Audio::default();
        audio.play(&Sound::open(to_asset(encode_wav(rate, 2, bits, &left_only))).unwrap());
        let output = mix_frames(&mut audio, 5000);
        assert!(
            measure_error(&output, &generate_sine(RATE, 440, 4790)) < tolerance,
            "{rate} Hz, {bits} bits"
        );
        assert!(output.iter().all(|frame| frame[1] == 0.0));
    }
}

#[test]
fn empty_files_and_non_finite_samples_play_as_silence() {
    for samples in [&[][..], &[f32::NAN, f32::INFINITY]] {
        let (mut audio, file) = (Audio::default(), to_asset(encode_wav(8000, 1, 32, samples)));
        audio.play_with(&Sound::open(&file).unwrap(), Play::default().looping());
        audio.play_music(&Music::open(&file).unwrap());
        audio.play(&Sound::from_samples(RATE, [0.5; 4800]));
        assert_eq!(mix_frames(&mut audio, 1000)[999], [0.5; 2]);
    }
}

#[test]
fn an_invalid_file_is_rejected_with_its_cause() {
    let valid = encode_wav(8000, 1, 16, &[0.5; 100]);
    let patch = |offset: usize, bytes: &[u8]| {
        [&valid[..offset], bytes, &valid[offset + bytes.len()..]].concat()
    };
    for (bytes, cause) in [
        (Vec::new(), "not a WAV, Ogg Vorbis, MP3 or FLAC file"),
        (b"ID3 and so on".to_vec(), "not a WAV, Ogg Vorbis, MP3 or FLAC file"),
        (include_bytes!("../../assets/font.png").to_vec(), "not a WAV, Ogg Vorbis, MP3 or FLAC"),
        (b"OggS".repeat(20), "a damaged Ogg file: corrupt or truncated page at byte 0"),
        (b"fLaC".repeat(20), "a damaged FLAC file"),
        (valid[..100].to_vec(), "a damaged WAV file: the data chunk has 56 of its 200 bytes"),
        (valid[..30].to_vec(), "a damaged WAV file: the fmt chunk is too short"),
        (valid[..36].to_vec(), "a damaged WAV file: no data chunk"),
        (patch(8, b"AVI "), "a damaged WAV file: the RIFF form type is not WAVE"),
        (patch(20, &[0x31]), "WAV encoding 0x0031 is not supported"),
        (patch(22, &[0]), "sound in 0 channels is not supported"),
        (patch(24, &[0; 8]), "a sample rate of 0 Hz is not supported"),
        (patch(34, &[0]), "a WAV bit depth of 0 is not supported"),
        (encode_wav(8000, 6, 16, &[0.0; 6]), "sound in 6 channels is not supported"),
    ] {
        let file = to_asset(bytes);
        for error in [Sound::open(&file).unwrap_err(), Music::open(&file).unwrap_err()] {
            assert!(error.to_string().starts_with(&format!("noise: {cause}")), "{error}");
        }
    }
}

#[test]
fn only_an_effect_has_a_length_limit() {
    let format = encode_chunk(b"fmt ", &encode_format(PCM, RATE, 1, 8));
    let data = encode_chunk(b"data", &vec![128; Sound::MAX_FRAMES as usize + 1]);
    let file = to_asset(encode_riff(&[&format, &data]));
    let error = Sound::open(&file).unwrap_err().to_string();
    assert_eq!(error, "noise: more than the limit of 16777216 samples in an effect");
    Music::open(&file).unwrap();
}
