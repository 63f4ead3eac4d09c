//! Overlap, sweep and slide queries against a map's collision shapes, and their outlines.

mod body;
mod index;
mod outline;
mod path;
mod sweep;

pub use self::body::Body;
use self::body::Probe;
pub(super) use self::index::{LayerIndex, TileShapeTable};
use self::outline::OutlineBuilder;
use self::sweep::{is_near, remove_inward_component};
use super::{LoadedMap, Object};
use crate::Tile;
use crate::math::{Bounds, Vec2};

/// What is solid in one layer, which is given by its index in [`Map::layers`](super::Map::layers).
///
/// The layer's offset applies. Its parallax does not, and hidden layers and objects are solid too.
/// A layer that does not exist, or is of another kind, has nothing solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Collider {
    /// In a tile layer, the [collision shapes](super::TileInfo::collision) of each cell's tile. In
    /// an object layer, those of each tile object, and every rectangle, ellipse, capsule, polygon
    /// and polyline.
    Shapes(usize),
    /// The whole of each cell that is not empty. An [`IntGrid`](super::IntGrid) takes precedence
    /// over the layer's tiles.
    Cells(usize),
    /// The whole of each cell that has one value in an [`IntGrid`](super::IntGrid).
    IntGrid {
        /// The index of the layer.
        layer: usize,
        /// The value that is solid.
        value: u32,
    },
}

impl Collider {
    fn get_layer_index(self) -> usize {
        match self {
            Self::Shapes(index) | Self::Cells(index) | Self::IntGrid { layer: index, .. } => index,
        }
    }
}

/// The source of a shape that a query found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Obstacle<'a> {
    /// The index of its layer.
    pub layer_index: usize,
    /// The column and row of its cell, or `None` in an object layer.
    pub cell: Option<[i32; 2]>,
    /// The tile of its cell or tile object, or else [`Tile::EMPTY`].
    pub tile: Tile,
    /// The object of an object layer, or the collision shape of a cell's tile.
    pub object: Option<&'a Object>,
}

/// The result of [`LoadedMap::sweep`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The fraction of the motion after which the body touches the obstacle, from 0 to 1.
    #[doc(alias = "time_of_impact")]
    pub fraction: f64,
    /// The unit vector out of the obstacle's surface.
    pub normal: [f64; 2],
    /// What the body hit.
    pub obstacle: Obstacle<'a>,
}

/// The result of [`LoadedMap::slide`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    /// The body's centre after the motion.
    pub center: [f64; 2],
    normals: [[f64; 2]; 4],
    normal_count: usize,
}

impl Slide {
    fn stopped_at(center: [f64; 2]) -> Self {
        Self { center, normals: Default::default(), normal_count: 0 }
    }

    /// The normal of each surface that the body hit, in order. A floor's is `[0.0, -1.0]`.
    pub fn normals(&self) -> &[[f64; 2]] {
        &self.normals[..self.normal_count]
    }

    /// Removes from `velocity` its components into those surfaces.
    pub fn clip_velocity(&self, velocity: impl Into<[f64; 2]>) -> [f64; 2] {
        let normals = self.normals().iter().copied();
        normals.fold(velocity.into().into(), remove_inward_component).into()
    }
}

/// Collision queries. Each visits only the cells and objects near the body's path, and allocates
/// nothing after the first. A body or motion that is not finite overlaps nothing and does not move.
impl LoadedMap {
    /// Whether `body` overlaps any shape of `colliders`. Touching is not overlapping.
    pub fn overlaps(&self, colliders: &[Collider], body: Body) -> bool {
        let mut overlaps = false;
        self.for_each_overlap(colliders, body, |_| overlaps = true);
        overlaps
    }

    /// Calls `visit` for each shape of `colliders` that `body` overlaps.
    pub fn for_each_overlap<'a>(
        &'a self,
        colliders: &[Collider],
        body: Body,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        let Some(probe) = Probe::new(body) else { return };
        let bounds = probe.get_bounds();
        for &collider in colliders {
            self.state.for_each_shape(collider, bounds, |shape, get_obstacle| {
                let mut edges = shape.iter_edges().filter(|&edge| is_near(edge, bounds));
                if edges.any(|edge| probe.measure_distance(edge).value < 0.0)
                    || shape.contains(probe.center)
                {
                    visit(get_obstacle());
                }
            });
        }
    }

    /// The first shape that `body` hits when it moves by `motion`. The whole path is tested, so no
    /// speed passes through a thin wall.
    ///
    /// A shape that contains the body's centre is ignored, so that the body can leave it.
    #[doc(alias("raycast", "shape_cast"))]
    pub fn sweep(
        &self,
        colliders: &[Collider],
        body: Body,
        motion: impl Into<[f64; 2]>,
    ) -> Option<Hit<'_>> {
        let motion =
            Some(Vec2::from(motion.into())).filter(|motion| motion.length().is_finite())?;
        self.state.sweep(colliders, Probe::new(body)?, motion)
    }

    /// Moves `body` by `motion`, sliding along what it [hits](Self::sweep). A body that starts
    /// partly inside a shape is first pushed out of it.
    ///
    /// ```no_run
    /// # use onedraw::formats::map::{Body, Collider, LoadedMap};
    /// # fn update(level: &LoadedMap, position: &mut [f64; 2], velocity: &mut [f64; 2]) -> Option<()> {
    /// let walls = [Collider::Shapes(level.map().layer_index("walls")?)];
    /// let slide = level.slide(&walls, Body::rectangle(*position, [12.0, 16.0]), *velocity);
    /// (*position, *velocity) = (slide.center, slide.clip_velocity(*velocity));
    /// let is_on_floor = slide.normals().iter().any(|normal| normal[1] < -0.7);
    /// # None }
    /// ```
    #[doc(alias = "move_and_slide")]
    pub fn slide(&self, colliders: &[Collider], body: Body, motion: impl Into<[f64; 2]>) -> Slide {
        let motion = Vec2::from(motion.into());
        match Probe::new(body) {
            Some(probe) if motion.length().is_finite() => {
                self.state.slide(colliders, probe, motion)
            }
            _ => Slide::stopped_at(body.center),
        }
    }

    /// The outlines of `colliders` as line segments in world pixels, such as for casting shadows.
    ///
    /// Edges between adjacent shapes are removed, and collinear ones are merged. Segments run
    /// clockwise around a solid. Call it once after loading, and again after an edit.
    #[doc(alias = "occluders")]
    pub fn compute_outlines(&self, colliders: &[Collider]) -> Vec<[[f32; 2]; 2]> {
        self.compute_outlines_in(colliders, [[f64::MIN; 2], [f64::MAX; 2]])
    }

    /// As [`compute_outlines`](Self::compute_outlines), for only the shapes near `area`, which is a
    /// top left and a bottom right corner. It suits a large map.
    pub fn compute_outlines_in(
        &self,
        colliders: &[Collider],
        area: [[f64; 2]; 2],
    ) -> Vec<[[f32; 2]; 2]> {
        let (mut builder, [min, max]) = (OutlineBuilder::default(), area.map(Vec2::from));
        for &collider in colliders.iter().filter(|_| min.all_le(max)) {
            self.state
                .for_each_shape(collider, Bounds { min, max }, |shape, _| builder.add_shape(shape));
        }
        builder.build()
    }
}
