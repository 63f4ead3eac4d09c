//! Trigonometry and interpolation on integers. Angles are in tenths of a degree, clockwise from
//! the x axis.

use crate::rules::Vector;

pub(super) const TURN: i32 = 3600;
pub(super) const DOWN: i32 = TURN / 4;
pub(super) const UP: i32 = -DOWN;

/// `amplitude * sin(angle)` by Bhaskara I's approximation, within 0.2% of `amplitude`.
pub(super) fn scale_by_sine(amplitude: i32, angle: i32) -> i32 {
    const HALF_TURN: i64 = TURN as i64 / 2;
    let angle = i64::from(angle.rem_euclid(TURN));
    let sign = if angle < HALF_TURN { 1 } else { -1 };
    let parabola = angle % HALF_TURN * (HALF_TURN - angle % HALF_TURN);
    let numerator = sign * 16 * parabola * i64::from(amplitude);
    let denominator = 5 * HALF_TURN * HALF_TURN - 4 * parabola;
    // Rounds to nearest, because a bomb's velocity has only about seven bits.
    ((numerator + numerator.signum() * denominator / 2) / denominator) as i32
}

/// The phase angle at `tick` of a cycle that lasts `period` ticks.
pub(super) fn compute_phase(tick: i32, period: i32) -> i32 {
    tick.rem_euclid(period) * TURN / period
}

/// A sine wave that starts at zero and lasts `period` ticks.
pub(super) fn oscillate(amplitude: i32, tick: i32, period: i32) -> i32 {
    scale_by_sine(amplitude, compute_phase(tick, period))
}

pub(super) fn from_polar(length: i32, angle: i32) -> Vector {
    Vector::new(scale_by_sine(length, angle + DOWN), scale_by_sine(length, angle))
}

pub(super) fn rotate(vector: Vector, angle: i32) -> Vector {
    from_polar(vector.x, angle) + from_polar(vector.y, angle + DOWN)
}

pub(super) fn compute_length_squared(vector: Vector) -> i64 {
    i64::from(vector.x).pow(2) + i64::from(vector.y).pow(2)
}

pub(super) fn is_within(offset: Vector, radius: i32) -> bool {
    compute_length_squared(offset) < i64::from(radius).pow(2)
}

/// `direction` scaled to `length`. The zero vector is taken to point down.
pub(super) fn set_length(direction: Vector, length: i32) -> Vector {
    match compute_length_squared(direction).isqrt() {
        0 => Vector::new(0, length),
        norm => direction.map(|component| (i64::from(component) * i64::from(length) / norm) as i32),
    }
}

/// The point `step / step_count` of the way from `from` to `to`. `step` is clamped.
pub(super) fn interpolate(from: Vector, to: Vector, step: i32, step_count: i32) -> Vector {
    let step = i64::from(step.clamp(0, step_count));
    from + (to - from).map(|offset| (i64::from(offset) * step / i64::from(step_count)) as i32)
}

/// A quadratic Bézier curve, by de Casteljau's algorithm.
pub(super) fn sample_bezier(points: [Vector; 3], step: i32, step_count: i32) -> Vector {
    let blend = |from, to| interpolate(from, to, step, step_count);
    blend(blend(points[0], points[1]), blend(points[1], points[2]))
}

/// As [`interpolate`], with a quadratic ease-out.
pub(super) fn ease_out(from: Vector, to: Vector, step: i32, step_count: i32) -> Vector {
    sample_bezier([from, to, to], step, step_count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_is_within_its_error_bound_at_every_angle() {
        for angle in -TURN..2 * TURN {
            let expected = 1e6 * (f64::from(angle) / 10.0).to_radians().sin();
            let actual = scale_by_sine(1_000_000, angle);
            assert!((f64::from(actual) - expected).abs() < 2000.0, "angle {angle}: {actual}");
        }
    }
}
