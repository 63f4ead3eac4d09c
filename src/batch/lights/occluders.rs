//! Line segments that cast shadows, in a spatial index.

use std::sync::Arc;

use crate::id::generate_id;
use crate::math::{Bounds, Bvh, Vec2};
use crate::{Error, Result};

/// The two ends of a line segment.
pub(super) type Segment = [[f32; 2]; 2];

/// Line segments that cast shadows and do not move, such as a level's walls. They block light from
/// either side, and may cross.
///
/// They are indexed once, so a light visits only those near it. Clones share their segments.
///
/// ```
/// # use onedraw::Occluders;
/// let walls = Occluders::new([[[0.0, 0.0], [320.0, 0.0]], [[320.0, 0.0], [320.0, 200.0]]])?;
/// assert_eq!(walls.segments().len(), 2);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "ShadowCasters")]
pub struct Occluders(Arc<OccluderData>);

#[derive(Default)]
struct OccluderData {
    /// Unique to these segments, or 0 for none.
    id: u64,
    segments: Vec<Segment>,
    index: Bvh,
}

impl Occluders {
    /// Indexes `segments`, each given by its two ends.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn new(segments: impl IntoIterator<Item = [impl Into<[f32; 2]>; 2]>) -> Result<Self> {
        let segments: Vec<Segment> =
            segments.into_iter().map(|ends| ends.map(Into::into)).collect();
        if !segments.as_flattened().as_flattened().iter().all(|value| value.is_finite()) {
            return Err(Error::NotFinite { parameter: "occluder" });
        }
        let index = Bvh::new(segments.iter().map(|&segment| compute_bounds(segment)));
        Ok(Self(Arc::new(OccluderData { id: generate_id(), segments, index })))
    }

    /// The segments, in the order that they were given.
    pub fn segments(&self) -> &[[[f32; 2]; 2]] {
        &self.0.segments
    }

    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    /// Calls `visit` with each segment whose bounding box overlaps `bounds`.
    pub(super) fn for_each_near(&self, bounds: Bounds, mut visit: impl FnMut(Segment)) {
        self.0.index.for_each_overlap(bounds, |index| visit(self.0.segments[index]));
    }
}

impl std::fmt::Debug for Occluders {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Occluders").field("segments", &self.0.segments.len()).finish()
    }
}

/// The box has an area even if the segment is horizontal or vertical.
pub(super) fn compute_bounds(segment: Segment) -> Bounds {
    let Bounds { min, max } = Bounds::from_points(segment.map(|end| Vec2::from(end).cast()));
    Bounds { min, max: max.map(f64::next_up) }
}
