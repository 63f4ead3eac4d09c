//! Collision shapes as polygons and polylines.

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use super::body::Edge;
use crate::Transform;
use crate::formats::map::{Object, Shape};
use crate::math::{Bounds, Vec2};

/// The greatest distance in pixels between a curve and its polygon, unless that would take more
/// than [`MAX_EDGES_PER_QUADRANT`].
const CURVE_TOLERANCE: f64 = 0.1;
const MAX_EDGES_PER_QUADRANT: f64 = 16.0;

/// A polygon or polyline whose points are shared with the shape that it comes from.
#[derive(Clone, Debug)]
pub(super) struct Path {
    points: Arc<[[f64; 2]]>,
    pub is_closed: bool,
    transform: Transform,
}

impl Path {
    pub fn from_polygon(points: impl Into<Arc<[[f64; 2]]>>) -> Self {
        Self { points: points.into(), is_closed: true, transform: Transform::IDENTITY }
    }

    /// The outline of `object`, or `None` if it is a point, text or a tile. `projection` maps
    /// object positions to pixels, and the object's rotation applies after it, as in Tiled.
    pub fn from_object(object: &Object, projection: Transform) -> Option<Self> {
        let size = Vec2::from(object.size);
        let (min, max) = (size.min(Vec2::splat(0.0)), size.max(Vec2::splat(0.0)));
        let bounds = Bounds { min, max }.translate(-Vec2::from(object.anchor) * size);
        let half_size = bounds.size() / 2.0;
        let path = match &object.shape {
            Shape::Polygon(points) => Self::from_polygon(points.clone()),
            Shape::Polyline(points) => {
                Self { is_closed: false, ..Self::from_polygon(points.clone()) }
            }
            Shape::Point | Shape::Text(_) | Shape::Tile(_) => return None,
            // Old versions of Tiled store a point as a rectangle of no size.
            _ if object.size == [0.0; 2] => return None,
            // A rectangle of no width or no height is a thin wall.
            _ if bounds.is_empty() => Self {
                is_closed: false,
                ..Self::from_polygon([bounds.min.into(), bounds.max.into()])
            },
            Shape::Rectangle => Self::from_polygon(bounds.corners().map(Into::into)),
            Shape::Ellipse => Self::from_polygon(round_corners(bounds, half_size)),
            Shape::Capsule => {
                Self::from_polygon(round_corners(bounds, Vec2::splat(half_size.x.min(half_size.y))))
            }
        };
        let x_axis = Vec2::<f64>::from_angle(object.rotation);
        let translation = projection.apply(object.position).into();
        let linear_part = Transform { translation: Vec2::splat(0.0), ..projection };
        let transform = Transform { x_axis, y_axis: x_axis.perp(), translation } * linear_part;
        (path.points.len() > 1).then_some(Self { transform, ..path })
    }

    /// This path with `transform` applied after its own.
    pub fn transform_by(&self, transform: Transform) -> PathView<'_> {
        PathView { path: self, transform: transform * self.transform }
    }
}

/// A [`Path`] at one position in the world.
#[derive(Clone, Copy)]
pub(super) struct PathView<'a> {
    pub path: &'a Path,
    transform: Transform,
}

impl PathView<'_> {
    pub fn to_path(self) -> Path {
        Path { transform: self.transform, ..self.path.clone() }
    }

    pub fn iter_edges(self) -> impl Iterator<Item = Edge> {
        let mut points = self.iter_points();
        let first = points.next().unwrap_or_default();
        let ends = points.chain(self.path.is_closed.then_some(first));
        ends.scan(first, |start, end| Some([std::mem::replace(start, end), end]))
    }

    pub fn compute_bounds(self) -> Bounds {
        self.iter_points()
            .map(|point| Bounds::from_points([point]))
            .fold(Bounds::EMPTY, Bounds::union)
    }

    /// Whether it is closed and contains `point`, by the even-odd rule.
    pub fn contains(self, point: Vec2<f64>) -> bool {
        let crosses_ray = |&[a, b]: &Edge| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.path.is_closed && self.iter_edges().filter(crosses_ray).count() % 2 == 1
    }

    /// Whether its points run clockwise on screen, by the shoelace formula.
    pub fn is_clockwise(self) -> bool {
        let origin = self.transform.translation;
        self.iter_edges().map(|[a, b]| (a - origin).perp().dot(b - origin)).sum::<f64>() > 0.0
    }

    fn iter_points(self) -> impl Iterator<Item = Vec2<f64>> {
        self.path.points.iter().map(move |&point| self.transform.apply(point).into())
    }
}

/// A polygon inscribed in `bounds` with elliptical corners of `radii`.
fn round_corners(bounds: Bounds, radii: Vec2<f64>) -> Vec<[f64; 2]> {
    let max_angle = 2.0 * (1.0 - CURVE_TOLERANCE / radii.x.max(radii.y)).max(0.0).acos();
    let edge_count = (FRAC_PI_2 / max_angle).ceil().min(MAX_EDGES_PER_QUADRANT) as u32;
    let centers = Bounds { min: bounds.min + radii, max: bounds.max - radii }.corners();
    let mut points = Vec::new();
    for (center, quadrant) in centers.into_iter().zip(0..) {
        // An ellipse's quadrants share their ends.
        let has_straight_side = centers[(quadrant as usize + 1) % 4] != center;
        points.extend((0..edge_count + u32::from(has_straight_side)).map(|step| {
            let turns = f64::from(quadrant) + f64::from(step) / f64::from(edge_count);
            (center + Vec2::<f64>::from_angle(PI + turns * FRAC_PI_2) * radii).to_array()
        }));
    }
    points
}
