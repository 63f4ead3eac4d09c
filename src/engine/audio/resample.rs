//! Sample interpolation, for resampling.

/// Adds to `mixed` the Catmull-Rom interpolation at `t` between the middle two `neighbors`. Linear
/// interpolation would attenuate high frequencies and alias audibly.
#[inline]
pub(super) fn add_interpolated(
    mixed: &mut [f32; 2],
    neighbors: [[f32; 2]; 4],
    t: f32,
    gains: [f32; 2],
) {
    for channel in 0..2 {
        let [a, b, c, d] = neighbors.map(|frame| frame[channel]);
        let curve = c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a));
        mixed[channel] += (b + 0.5 * t * curve) * gains[channel];
    }
}
