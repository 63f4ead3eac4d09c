//! Integrated loudness, as ITU-R BS.1770 defines it for stereo at 48 kHz.

/// The numerator and denominator of each K-weighting biquad: a high shelf, then a high-pass.
const K_WEIGHTING: [([f64; 3], [f64; 2]); 2] = [
    (
        [1.535_124_859_587, -2.691_696_189_406, 1.198_392_810_853],
        [-1.690_659_293_182, 0.732_480_774_216],
    ),
    ([1.0, -2.0, 1.0], [-1.990_047_454_834, 0.990_072_250_366]),
];
/// 100 ms. A gating block is four hops.
const HOP_FRAMES: usize = 4800;

/// Returns the gated loudness of `frames` in LUFS.
pub fn measure_loudness(frames: &[[f32; 2]]) -> f64 {
    let mut states = [[[0.0; 2]; 2]; 2];
    let hop_powers = Vec::from_iter(frames.as_chunks::<HOP_FRAMES>().0.iter().map(|hop| {
        let mut energy = 0.0;
        for frame in hop {
            for (&sample, channel_states) in frame.iter().zip(&mut states) {
                energy += apply_k_weighting(sample.into(), channel_states).powi(2);
            }
        }
        energy / HOP_FRAMES as f64
    }));
    let mut powers = Vec::from_iter(hop_powers.windows(4).map(compute_mean));
    powers.retain(|&power| convert_to_lufs(power) > -70.0);
    let relative_gate = compute_mean(&powers) / 10.0;
    powers.retain(|&power| power > relative_gate);
    convert_to_lufs(compute_mean(&powers))
}

fn apply_k_weighting(sample: f64, states: &mut [[f64; 2]; 2]) -> f64 {
    K_WEIGHTING.iter().zip(states).fold(sample, |input, (([b0, b1, b2], [a1, a2]), state)| {
        let output = b0 * input + state[0];
        *state = [b1 * input - a1 * output + state[1], b2 * input - a2 * output];
        output
    })
}

fn compute_mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn convert_to_lufs(power: f64) -> f64 {
    10.0 * power.log10() - 0.691
}
