//! The paths of platforms and bees.

use crate::rules::Vector;

/// The duration of the acceleration and of the deceleration.
const RAMP_TICKS: i64 = 24;
const PAUSE_TICKS: i64 = 24;

/// A polyline that is traversed back and forth, or in a loop if it is closed.
///
/// The position is a closed-form function of time, so inactive entities need no updates.
#[derive(Clone, Debug)]
pub struct Route {
    points: Vec<Vector>,
    /// The cumulative length at each point.
    distances: Vec<i64>,
    pub(super) speed: i32,
}

impl Route {
    /// `points` must not be empty, and `speed` must be positive.
    pub(super) fn new(mut points: Vec<Vector>, speed: i32) -> Self {
        points.dedup();
        let mut distances = vec![0];
        for (index, pair) in points.windows(2).enumerate() {
            let Vector { x, y } = pair[1] - pair[0];
            distances.push(distances[index] + (i64::from(x).pow(2) + i64::from(y).pow(2)).isqrt());
        }
        Self { points, distances, speed }
    }

    /// The vertices. A stationary entity's route has one.
    pub fn points(&self) -> &[Vector] {
        &self.points
    }

    pub(super) fn length(&self) -> i64 {
        self.distances[self.distances.len() - 1]
    }

    pub(super) fn position_at(&self, tick: u32) -> Vector {
        if let [point] = self.points[..] {
            return point;
        }
        let distance = self.distance_at(tick.into());
        let end =
            self.distances.partition_point(|&point_distance| point_distance < distance).max(1);
        let (from, segment) = (self.points[end - 1], self.points[end] - self.points[end - 1]);
        let [before, after] = [self.distances[end - 1], self.distances[end]];
        let interpolate =
            |component: i32| (i64::from(component) * (distance - before) / (after - before)) as i32;
        from + Vector { x: interpolate(segment.x), y: interpolate(segment.y) }
    }

    fn distance_at(&self, tick: i64) -> i64 {
        let (length, speed) = (self.length(), i64::from(self.speed));
        if self.points.first() == self.points.last() {
            return tick * speed % length;
        }
        let cruise_ticks = (length / speed).max(RAMP_TICKS);
        let one_way_ticks = PAUSE_TICKS + RAMP_TICKS + cruise_ticks;
        let moving_ticks = (tick % one_way_ticks - PAUSE_TICKS).max(0);
        // Trapezoidal velocity profile: the unnormalized distance after accelerating and then
        // cruising.
        let ramp_distance = |ticks: i64| ticks.max(0).pow(2) - (ticks - RAMP_TICKS).max(0).pow(2);
        let outbound_distance = length
            * (ramp_distance(moving_ticks) - ramp_distance(moving_ticks - cruise_ticks))
            / (2 * RAMP_TICKS * cruise_ticks);
        if tick / one_way_ticks % 2 == 0 { outbound_distance } else { length - outbound_distance }
    }
}
