//! Continuous collision detection, and sliding.

use super::body::{Contact, Edge, Probe};
use super::{Collider, Hit, Obstacle, Slide};
use crate::formats::map::loaded::MapState;
use crate::math::{Bounds, Vec2};

/// A long motion is searched in steps of this many cells, so that a diagonal one does not visit its
/// whole bounding box.
const CELLS_PER_STEP: f64 = 4.0;
/// Longer motions take longer steps.
const MAX_STEPS: f64 = 4096.0;
const MAX_DEPENETRATION_PASSES: usize = 4;

impl MapState {
    pub(super) fn sweep(
        &self,
        colliders: &[Collider],
        probe: Probe,
        motion: Vec2<f64>,
    ) -> Option<Hit<'_>> {
        let mut first: Option<(Contact, Obstacle<'_>)> = None;
        let get_limit =
            |first: &Option<(Contact, _)>| first.as_ref().map_or(1.0, |hit| hit.0.value);
        for &collider in colliders {
            for step in self.split_motion(collider, probe, motion) {
                if step[0] > get_limit(&first) {
                    break;
                }
                let bounds = probe.get_swept_bounds(motion, step);
                self.for_each_shape(collider, bounds, |shape, get_obstacle| {
                    let edges = shape.iter_edges().filter(|&edge| is_near(edge, bounds));
                    let impacts = edges.filter_map(|edge| probe.find_impact(edge, motion));
                    if let Some(impact) = impacts.min_by(|a, b| a.value.total_cmp(&b.value))
                        && impact.value < get_limit(&first)
                        && !shape.contains(probe.center)
                    {
                        first = Some((impact, get_obstacle()));
                    }
                });
            }
        }
        first.map(|(Contact { value, normal }, obstacle)| {
            // The body is larger than the probe, so it touches earlier.
            let fraction = (value + probe.get_margin(normal) / motion.dot(normal)).max(0.0);
            Hit { fraction, normal: normal.into(), obstacle }
        })
    }

    pub(super) fn slide(
        &self,
        colliders: &[Collider],
        mut probe: Probe,
        motion: Vec2<f64>,
    ) -> Slide {
        for _ in 0..MAX_DEPENETRATION_PASSES {
            let Some(push) = self.find_depenetration(colliders, probe) else { break };
            probe.center +=
                push * self.sweep(colliders, probe, push).map_or(1.0, |hit| hit.fraction);
        }
        let (mut slide, mut remaining) = (Slide::stopped_at(probe.center.into()), motion);
        // Continuing against `motion` would make a body oscillate in a corner.
        while remaining.dot(motion) > 0.0 && slide.normal_count < slide.normals.len() {
            let Some(hit) = self.sweep(colliders, probe, remaining) else {
                probe.center += remaining;
                break;
            };
            probe.center += remaining * hit.fraction;
            remaining = remove_inward_component(remaining * (1.0 - hit.fraction), hit.normal);
            slide.normals[slide.normal_count] = hit.normal;
            slide.normal_count += 1;
        }
        Slide { center: probe.center.into(), ..slide }
    }

    /// The shortest motion that ends the deepest overlap with an edge.
    fn find_depenetration(&self, colliders: &[Collider], probe: Probe) -> Option<Vec2<f64>> {
        let bounds = probe.get_bounds();
        let mut deepest = Contact { value: 0.0, normal: Vec2::splat(0.0) };
        for &collider in colliders {
            self.for_each_shape(collider, bounds, |shape, _| {
                for edge in shape.iter_edges().filter(|&edge| is_near(edge, bounds)) {
                    let contact = probe.measure_distance(edge);
                    if contact.value < deepest.value && !shape.contains(probe.center) {
                        deepest = contact;
                    }
                }
            });
        }
        (deepest.value < 0.0)
            .then(|| deepest.normal * (probe.get_margin(deepest.normal) - deepest.value))
    }

    /// Consecutive ranges of fractions of `motion`, which cover its part within `collider`'s bounds.
    fn split_motion(
        &self,
        collider: Collider,
        probe: Probe,
        motion: Vec2<f64>,
    ) -> impl Iterator<Item = [f64; 2]> {
        let (body, cell_size) = (probe.get_bounds(), Vec2::from(self.map.grid.cell_size()));
        let step_length = (cell_size.cast::<f64>() * CELLS_PER_STEP).max(body.size()).length();
        let [mut start, mut end] = [0.0_f64, 1.0];
        if motion.length() > step_length {
            let bounds = self.get_collider_bounds(collider);
            let [near, far] =
                [bounds.min - body.max, bounds.max - body.min].map(|gap| gap / motion);
            for axis in (0..2).filter(|&axis| motion[axis] != 0.0) {
                start = start.max(near[axis].min(far[axis]));
                end = end.min(near[axis].max(far[axis]));
            }
        }
        let step_count = ((end - start) * motion.length() / step_length).ceil().min(MAX_STEPS);
        let get_fraction = move |step: u32| start + (end - start) * f64::from(step) / step_count;
        (0..step_count as u32).map(move |step| [step, step + 1].map(get_fraction))
    }
}

pub(super) fn remove_inward_component(vector: Vec2<f64>, normal: [f64; 2]) -> Vec2<f64> {
    let normal = Vec2::from(normal);
    vector - normal * vector.dot(normal).min(0.0)
}

/// Whether the bounding box of the edge touches `bounds`.
pub(super) fn is_near([a, b]: Edge, bounds: Bounds) -> bool {
    a.min(b).all_le(bounds.max) && bounds.min.all_le(a.max(b))
}
