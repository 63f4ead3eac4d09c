//! The moving shape of a query, and its exact tests against one edge.

use crate::math::{Bounds, Vec2};

/// The penetration in pixels below which shapes only touch. It lets a body slide along a row of
/// cells without catching on the edges between them.
pub(super) const TOLERANCE: f64 = 1.0 / 1024.0;

/// A line segment.
pub(super) type Edge = [Vec2<f64>; 2];

/// An axis-aligned box with rounded corners, in world pixels: a rectangle, circle, capsule or
/// point.
#[doc(alias("hitbox", "aabb"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its centre.
    pub center: [f64; 2],
    /// Its width and height.
    pub size: [f64; 2],
    /// The radius of its corners, which is limited to half of its shorter side.
    pub corner_radius: f64,
}

impl Body {
    /// A rectangle of `size` about `center`.
    pub fn rectangle(center: impl Into<[f64; 2]>, size: impl Into<[f64; 2]>) -> Self {
        Self { center: center.into(), size: size.into(), corner_radius: 0.0 }
    }

    /// A circle, which slides around corners.
    pub fn circle(center: impl Into<[f64; 2]>, radius: f64) -> Self {
        Self::capsule(center, [2.0 * radius; 2])
    }

    /// A rectangle whose shorter sides are half circles.
    pub fn capsule(center: impl Into<[f64; 2]>, size: impl Into<[f64; 2]>) -> Self {
        Self { corner_radius: f64::INFINITY, ..Self::rectangle(center, size) }
    }

    /// A point. Sweeping one casts a ray.
    pub fn point(position: impl Into<[f64; 2]>) -> Self {
        Self::rectangle(position, [0.0; 2])
    }
}

/// A [`Body`] that is shrunk by [`TOLERANCE`], as the Minkowski sum of a box and a disc.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub center: Vec2<f64>,
    half_size: Vec2<f64>,
    radius: f64,
}

/// The signed distance to an edge, or the time of impact with it, and the direction away from it.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub value: f64,
    pub normal: Vec2<f64>,
}

/// A side of the Minkowski sum of an edge and a probe's box, relative to the probe's centre.
#[derive(Clone, Copy)]
struct Face {
    start: Vec2<f64>,
    direction: Vec2<f64>,
    length: f64,
}

impl Probe {
    /// Returns `None` if the centre or the size of `body` is not finite.
    pub fn new(body: Body) -> Option<Self> {
        let (center, size) = (Vec2::from(body.center), Vec2::from(body.size));
        let half_size = (size.abs() / 2.0 - TOLERANCE).max(Vec2::splat(TOLERANCE));
        let radius = (body.corner_radius - TOLERANCE).max(0.0).min(half_size.x).min(half_size.y);
        let probe = Self { center, half_size: half_size - radius, radius };
        (center.is_finite() && size.is_finite()).then_some(probe)
    }

    /// Its bounding box along `motion`, from fraction `start` to fraction `end`.
    pub fn get_swept_bounds(&self, motion: Vec2<f64>, [start, end]: [f64; 2]) -> Bounds {
        let centers = [start, end].map(|fraction| self.center + motion * fraction);
        let Bounds { min, max } = Bounds::from_finite_points(centers);
        let extent = self.half_size + self.radius + TOLERANCE;
        Bounds { min: min - extent, max: max + extent }
    }

    pub fn get_bounds(&self) -> Bounds {
        self.get_swept_bounds(Vec2::splat(0.0), [0.0; 2])
    }

    /// How far the body extends beyond this probe in the direction `normal`.
    pub fn get_margin(&self, normal: Vec2<f64>) -> f64 {
        TOLERANCE * if self.radius > 0.0 { 1.0 } else { normal.x.abs() + normal.y.abs() }
    }

    /// The signed distance to `edge`, which is negative if they overlap.
    pub fn measure_distance(&self, edge: Edge) -> Contact {
        self.measure_distance_to_faces(&self.compute_faces(edge))
    }

    /// The fraction of `motion`, which may exceed 1, at which it meets `edge`. An edge that it
    /// already overlaps blocks only motion that would deepen the overlap.
    pub fn find_impact(&self, edge: Edge, motion: Vec2<f64>) -> Option<Contact> {
        let faces = self.compute_faces(edge);
        let Contact { value: distance, normal } = self.measure_distance_to_faces(&faces);
        // The distance to a convex set is convex, so it never falls after it has stopped falling.
        if motion.dot(normal) >= -1e-9 * motion.length() {
            return None;
        } else if distance <= 0.0 {
            return Some(Contact { value: 0.0, normal });
        }
        let impacts = faces.iter().flat_map(|face| {
            [face.cast_ray(motion, self.radius), cast_ray_at_disc(motion, face.start, self.radius)]
        });
        impacts.flatten().min_by(|a, b| a.value.total_cmp(&b.value))
    }

    fn measure_distance_to_faces(&self, faces: &[Face; 6]) -> Contact {
        let planes = faces.iter().map(|face| {
            let normal = face.get_normal();
            Contact { value: -face.start.dot(normal), normal }
        });
        let mut contact = planes.max_by(|a, b| a.value.total_cmp(&b.value)).expect("six faces");
        if contact.value > 0.0 {
            let points = faces.iter().map(Face::find_nearest_point);
            let nearest = points.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).expect("six faces");
            // Next to a face, its own normal is more precise than the direction from it.
            if nearest.length() > contact.value + 1e-9 {
                contact = Contact { value: nearest.length(), normal: -nearest / nearest.length() };
            }
        }
        Contact { value: contact.value - self.radius, ..contact }
    }

    /// The sum is a zonotope: its three generators, sorted by angle, and then their negations.
    fn compute_faces(&self, [a, b]: Edge) -> [Face; 6] {
        let [top, bottom] = if (a.y, a.x) <= (b.y, b.x) { [a, b] } else { [b, a] };
        let length = (bottom - top).length();
        let along =
            (if length > 0.0 { (bottom - top) / length } else { Vec2::new(1.0, 0.0) }, length);
        let right = (Vec2::new(1.0, 0.0), 2.0 * self.half_size.x);
        let down = (Vec2::new(0.0, 1.0), 2.0 * self.half_size.y);
        let generators = if along.0.x >= 0.0 { [right, along, down] } else { [right, down, along] };
        let mut next_start = top - self.center - self.half_size;
        std::array::from_fn(|index| {
            let (direction, length) = generators[index % 3];
            let direction = if index < 3 { direction } else { -direction };
            let start = next_start;
            next_start += direction * length;
            Face { start, direction, length }
        })
    }
}

impl Face {
    fn get_normal(&self) -> Vec2<f64> {
        -self.direction.perp()
    }

    fn find_nearest_point(&self) -> Vec2<f64> {
        self.start + self.direction * (-self.start.dot(self.direction)).max(0.0).min(self.length)
    }

    /// Intersects a ray from the origin with this face, moved outwards by `offset`.
    fn cast_ray(&self, motion: Vec2<f64>, offset: f64) -> Option<Contact> {
        // Faces overlap by this much, so that rounding leaves no gap at a corner.
        const OVERLAP: f64 = TOLERANCE / 16.0;
        let normal = self.get_normal();
        let (distance, speed) = (-self.start.dot(normal) - offset, -motion.dot(normal));
        let value = distance.max(0.0) / speed;
        let along = (motion * value - self.start).dot(self.direction);
        let is_on_face = self.length > 0.0 && (-OVERLAP..=self.length + OVERLAP).contains(&along);
        (speed > 0.0 && distance > -OVERLAP && is_on_face).then_some(Contact { value, normal })
    }
}

/// Intersects a ray from the origin, which is outside the disc, with the disc.
fn cast_ray_at_disc(motion: Vec2<f64>, center: Vec2<f64>, radius: f64) -> Option<Contact> {
    let speed = motion.length();
    let (along, across) = (center.dot(motion) / speed, center.dot(motion.perp()) / speed);
    (along > 0.0 && across.abs() < radius).then(|| {
        let value = (along - (radius * radius - across * across).sqrt()).max(0.0) / speed;
        let offset = motion * value - center;
        Contact { value, normal: offset / offset.length() }
    })
}
