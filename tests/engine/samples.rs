//! Helpers that generate, encode and compare audio.

use std::f32::consts::TAU;

use onedraw::engine::Audio;
use onedraw::formats::{Asset, Source};

pub const RATE: u32 = Audio::SAMPLE_RATE;
/// The limiter's look-ahead, in frames, by which the output is delayed.
pub const LIMITER_DELAY: usize = 64;
pub const PCM: u16 = 1;
pub const FLOAT: u16 = 3;

pub fn generate_sine(rate: u32, hertz: u32, frame_count: u32) -> Vec<f32> {
    let phase = |frame: u32| (u64::from(frame) * u64::from(hertz) % u64::from(rate)) as f32;
    (0..frame_count).map(|frame| 0.5 * (phase(frame) / rate as f32 * TAU).sin()).collect()
}

/// Little-endian samples of `width` bytes each.
pub fn encode_samples(encoding: u16, width: usize, samples: &[f32]) -> Vec<u8> {
    let encode = |&sample: &f32| match (encoding, width) {
        (FLOAT, 4) => sample.to_le_bytes().to_vec(),
        (FLOAT, _) => f64::from(sample).to_le_bytes().to_vec(),
        (_, 1) => vec![((sample * 128.0) as i32 + 128) as u8],
        _ => ((sample * 2_f32.powi(8 * width as i32 - 1)) as i32).to_le_bytes()[..width].to_vec(),
    };
    samples.iter().flat_map(encode).collect()
}

/// The 16 bytes that start every `fmt ` chunk's body.
pub fn encode_format(encoding: u16, rate: u32, channel_count: u16, bit_depth: u16) -> Vec<u8> {
    let block_length = channel_count * bit_depth.div_ceil(8);
    [
        &encoding.to_le_bytes()[..],
        &channel_count.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block_length)).to_le_bytes(),
        &block_length.to_le_bytes(),
        &bit_depth.to_le_bytes(),
    ]
    .concat()
}

pub fn encode_chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [&id[..], &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

pub fn encode_riff(chunks: &[&[u8]]) -> Vec<u8> {
    encode_chunk(b"RIFF", &[b"WAVE", &*chunks.concat()].concat())
}

/// A `bit_depth` of 32 selects floating point.
pub fn encode_wav(rate: u32, channel_count: u16, bit_depth: u16, samples: &[f32]) -> Vec<u8> {
    let encoding = if bit_depth == 32 { FLOAT } else { PCM };
    let format = encode_format(encoding, rate, channel_count, bit_depth);
    let data = encode_samples(encoding, usize::from(bit_depth / 8), samples);
    encode_riff(&[&encode_chunk(b"fmt ", &format), &encode_chunk(b"data", &data)])
}

/// The asset's name is `noise`.
pub fn to_asset(bytes: Vec<u8>) -> Asset {
    Source::embedded([("noise", &*bytes.leak())]).asset("noise")
}

pub fn mix_frames(audio: &mut Audio, frame_count: usize) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; frame_count];
    // A device may request any number of frames, not only whole blocks.
    frames.chunks_mut(333).for_each(|chunk| audio.mix(chunk));
    frames
}

/// The largest difference of the left channel from `expected`, without its first and last 8 frames.
pub fn measure_error(output: &[[f32; 2]], expected: &[f32]) -> f32 {
    let pairs = output[LIMITER_DELAY..].iter().zip(&expected[..expected.len() - 8]).skip(8);
    pairs.map(|([left, _], expected)| (left - expected).abs()).fold(0.0, f32::max)
}
