use std::f64::consts::TAU;
use std::sync::Arc;

use super::{BLOCK_FRAMES, MAX_VOICES, SAMPLE_RATE, Synthesizer};
use crate::music::score::{Score, parse_instruments, parse_score};
use crate::music::tests::render_score;

/// A score of one-second beats, whose only track has the instrument `parameters`.
fn create_score(parameters: &str, bar: &str, order: &str) -> Score {
    let library = parse_instruments(&format!("test {parameters}")).unwrap();
    let text =
        format!("tempo 60\nbeats 1\ntrack a test\nsection s\nchords C\na {bar}\norder {order}");
    parse_score(&text, &library).unwrap()
}

/// The amplitude of the left channel at `frequency` hertz, with a Hann window.
fn measure_amplitude(frames: &[[f32; 2]], frequency: f64) -> f64 {
    let (mut real, mut imaginary, count) = (0.0, 0.0, frames.len() as f64);
    for (index, frame) in frames.iter().enumerate() {
        let sample = f64::from(frame[0]) * (1.0 - (TAU * index as f64 / count).cos());
        let (sine, cosine) = (TAU * frequency * index as f64 / f64::from(SAMPLE_RATE)).sin_cos();
        (real, imaginary) = (real + sample * cosine, imaginary + sample * sine);
    }
    2.0 * real.hypot(imaginary) / count
}

#[test]
fn each_waveform_is_in_tune_and_band_limited() {
    for wave in ["wave=triangle", "wave=saw", "wave=pulse width=0.25", "fm_index=10 fm_sustain=1"] {
        let frames = render_score(create_score(&format!("{wave} sustain=1"), "A6", "s"), 500);
        let harmonics = (1..13).map(|order| measure_amplitude(&frames, 1760.0 * f64::from(order)));
        let strongest_harmonic = harmonics.fold(0.0, f64::max);
        assert!(strongest_harmonic > 0.02, "{wave}: {strongest_harmonic}");
        // These harmonics alias to below 8 kHz. Those of a naive saw are 28 dB down.
        for order in 23..28 {
            let alias = measure_amplitude(&frames, 48_000.0 - 1760.0 * f64::from(order));
            assert!(alias < strongest_harmonic / 500.0, "{wave}, harmonic {order}: {alias}");
        }
    }
}

#[test]
fn each_filter_passes_only_its_band() {
    for (kind, expected) in [
        ("low", [true, true, false]),
        ("band", [false, true, false]),
        ("high", [false, true, true]),
    ] {
        let is_passed = [("A1", 55.0), ("A4", 440.0), ("A7", 3520.0)].map(|(pitch, frequency)| {
            let parameters =
                format!("filter={kind} cutoff=340 resonance=1 sustain=1 volume=0 pan=-1");
            measure_amplitude(&render_score(create_score(&parameters, pitch, "s"), 400), frequency)
                > 0.6
        });
        assert_eq!(is_passed, expected, "{kind}");
    }
}

#[test]
fn a_loop_equals_the_score_written_twice() {
    let parameters = "wave=saw sustain=1 release=2 gate=1 echo=0.5 reverb=0.5 spread=0.5";
    let [looped, repeated] =
        ["s", "s s"].map(|order| render_score(create_score(parameters, "C4E4G4", order), 2000));
    assert!(looped == repeated);
    assert!(looped[..48_000] != looped[48_000..], "the tails should cross the loop point");
}

#[test]
fn notes_start_and_end_without_a_click() {
    let parameters = "sustain=1 volume=0 pan=-1 attack=0.003 release=0.02";
    let frames = render_score(create_score(parameters, "A2.C3.", "s"), 1100);
    let steps = frames.array_windows().map(|[first, second]| (second[0] - first[0]).abs());
    // The steepest slope of C3 itself is 0.017 per sample.
    assert!((0.015..0.03).contains(&steps.fold(0.0, f32::max)));
    assert!(frames[450 * BLOCK_FRAMES][0].abs() < 1e-4);
}

#[test]
fn output_does_not_depend_on_the_slice_length() {
    let create = || create_score("wave=pulse noise=0.3 echo=0.5 reverb=0.5", "135*", "s");
    let (expected, mut synthesizer) =
        (render_score(create(), 1200), Synthesizer::new(Arc::new(create())));
    let mut frames = vec![[0.0; 2]; expected.len()];
    frames.chunks_mut(37).for_each(|chunk| synthesizer.render_frames(chunk));
    assert!(frames == expected);
}

#[test]
fn excess_notes_replace_voices_without_allocating() {
    let score = create_score("sustain=1 release=10", "********", "s");
    let (mut synthesizer, mut frames) = (Synthesizer::new(Arc::new(score)), vec![[0.0; 2]; 96_000]);
    assert_eq!(
        allocation_counter::measure(|| synthesizer.render_frames(&mut frames)).count_total,
        0
    );
    assert_eq!(synthesizer.voices.len(), MAX_VOICES);
}
