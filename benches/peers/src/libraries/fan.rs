//! Triangle fans, for the shapes that a peer has no call for.

use std::f32::consts::FRAC_PI_2;

use onedraw::math::Vec2;

/// A circle gets 20 sides, as macroquad's own does.
const CORNER_SEGMENT_COUNT: usize = 5;
const MAX_VERTEX_COUNT: u16 = 4 * (CORNER_SEGMENT_COUNT as u16 + 1);

/// The tables that a program would compute once.
pub struct FanTables {
    /// The unit vectors along the bottom right corner.
    directions: [Vec2<f32>; CORNER_SEGMENT_COUNT + 1],
    indices: Vec<u16>,
}

impl FanTables {
    pub fn new() -> Self {
        let step = FRAC_PI_2 / CORNER_SEGMENT_COUNT as f32;
        Self {
            directions: std::array::from_fn(|index| Vec2::<f32>::from_angle(index as f32 * step)),
            indices: (2..MAX_VERTEX_COUNT).flat_map(|index| [0, index - 1, index]).collect(),
        }
    }

    /// The indices of a fan of `vertex_count` vertices.
    pub fn get_indices(&self, vertex_count: usize) -> &[u16] {
        &self.indices[..3 * (vertex_count - 2)]
    }

    /// The vertices of a rounded rectangle, which may be a circle.
    pub fn iter_rounded_rect(
        &self,
        center: Vec2<f32>,
        size: Vec2<f32>,
        radius: f32,
    ) -> impl Iterator<Item = Vec2<f32>> {
        let to_corner = size / 2.0 - radius;
        // The corners of a circle share their ends.
        let directions = &self.directions[usize::from(to_corner == Vec2::splat(0.0))..];
        [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].into_iter().flat_map(move |turn| {
            let turn = Vec2::<f32>::from(turn);
            let corner = center + Vec2::splat(1.0_f32).rotate(turn) * to_corner;
            directions.iter().map(move |direction| corner + direction.rotate(turn) * radius)
        })
    }
}
