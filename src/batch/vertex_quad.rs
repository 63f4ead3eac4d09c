//! Recording convex quadrilaterals, with guard-band clipping for very large ones.

use super::Frame;
use crate::encoding::{
    BlendMode, QuadKind, QuadVertex, ShaderFeatures, SourceRect, Style, VertexQuadInstance,
};
use crate::math::{Bounds, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// Relative to the scope's origin.
    pub position: Vec2<f64>,
    /// From the source's top left.
    pub texel: Vec2<f32>,
    /// RGBA8 with straight alpha.
    pub color: u32,
}

/// What a quad samples. A shape has none, and samples the white texel.
#[derive(Clone, Copy)]
pub(super) struct QuadTexture {
    pub rect: SourceRect,
    /// The position of `rect` in the image being drawn.
    pub texel_offset: Vec2<u32>,
    pub is_unsmoothed: bool,
}

impl Frame<'_> {
    /// Records a convex quadrilateral whose finite `vertices` go around it in either direction. Its
    /// diagonal joins the second vertex to the fourth.
    #[inline]
    pub(super) fn push_vertex_quad(
        &mut self,
        vertices: [Vertex; 4],
        blend: BlendMode,
        texture: Option<QuadTexture>,
    ) {
        let bounds = Bounds::from_finite_points(vertices.map(|vertex| vertex.position));
        let visible = self.scope.visible_bounds();
        if !(visible.min.all_lt(bounds.max) & bounds.min.all_lt(visible.max)) {
            self.batch.culled_count += 1;
        } else if bounds.size().all_lt(Vec2::splat(self.scope.max_radius.into())) {
            self.encode_vertex_quad(vertices, blend, texture);
        } else {
            self.push_clipped_vertex_quad(vertices, blend, texture);
        }
    }

    /// Clips each of the two triangles to a margin around the view, and records what is left.
    #[cold]
    fn push_clipped_vertex_quad(
        &mut self,
        [a, b, c, d]: [Vertex; 4],
        blend: BlendMode,
        texture: Option<QuadTexture>,
    ) {
        let visible = self.scope.visible_bounds();
        let bounds =
            Bounds { min: visible.min - visible.size(), max: visible.max + visible.size() };
        for triangle in [[a, b, d], [b, c, d]] {
            for corners in Polygon::from_triangle(triangle).clip_positions(bounds).to_fan() {
                self.encode_vertex_quad(corners, blend, texture);
            }
        }
    }

    #[inline]
    fn encode_vertex_quad(
        &mut self,
        [a, b, c, d]: [Vertex; 4],
        blend: BlendMode,
        texture: Option<QuadTexture>,
    ) {
        let (source, texel_offset) = match texture {
            Some(QuadTexture { rect, texel_offset, is_unsmoothed }) => {
                (self.push_source_rect(rect).with_unsmoothed(is_unsmoothed), texel_offset)
            }
            None => (super::sprites::to_source(self.atlas.white_sprite()), Vec2::splat(0)),
        };
        let strip = [a, b, d, c];
        let first_vertex = self.batch.aux_data.push(strip.map(|vertex| QuadVertex {
            position: vertex.position.cast().into(),
            texel: vertex.texel.into(),
        }));
        let quad = VertexQuadInstance {
            colors: strip.map(|vertex| vertex.color),
            first_vertex,
            texel_offset: texel_offset.map(|offset| offset as u16).into(),
            source: source.with_kind(QuadKind::VERTICES),
            style: Style::DEFAULT.with_blend(blend),
        };
        self.batch.features |= ShaderFeatures::VERTEX_QUADS;
        self.batch.push(&self.scope, bytemuck::cast(quad));
    }
}

impl Vertex {
    /// Interpolates as the rasteriser does, which is on premultiplied colours.
    pub fn lerp(self, other: Self, fraction: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * fraction;
        let [from, to] = [self, other].map(|vertex| vertex.color.to_le_bytes().map(f64::from));
        let alpha = mix(from[3], to[3]);
        let color = std::array::from_fn(|channel| match channel {
            3 => alpha.round() as u8,
            _ => (mix(from[channel] * from[3], to[channel] * to[3]) / alpha).round() as u8,
        });
        Self {
            position: self.position.zip_with(other.position, mix),
            texel: self.texel.cast().zip_with(other.texel.cast(), mix).cast(),
            color: u32::from_le_bytes(color),
        }
    }
}

/// A triangle after Sutherland-Hodgman clipping. Each of the four edges adds at most one vertex, and
/// the rest of the capacity allows for rounding errors.
#[derive(Clone, Copy)]
pub(super) struct Polygon {
    storage: [Vertex; 16],
    length: usize,
}

impl Polygon {
    pub fn from_triangle(triangle: [Vertex; 3]) -> Self {
        Self { storage: std::array::from_fn(|index| triangle[index % 3]), length: 3 }
    }

    fn vertices(&self) -> &[Vertex] {
        &self.storage[..self.length]
    }

    /// A triangle fan, each triangle as a quad whose last corner repeats.
    pub fn to_fan(self) -> impl Iterator<Item = [Vertex; 4]> {
        (2..self.length).map(move |last| [0, last - 1, last, last].map(|index| self.storage[index]))
    }

    fn clip_positions(self, bounds: Bounds) -> Self {
        list_edges(bounds).fold(self, |polygon, (axis, edge, sign)| {
            let snap = |crossing: &mut Vertex| crossing.position[axis] = edge;
            polygon.clip_to_edge(|vertex| sign * (vertex.position[axis] - edge), snap)
        })
    }

    pub fn clip_texels(self, bounds: Bounds) -> Self {
        list_edges(bounds).fold(self, |polygon, (axis, edge, sign)| {
            let snap = |crossing: &mut Vertex| crossing.texel[axis] = edge as f32;
            polygon.clip_to_edge(|vertex| sign * (f64::from(vertex.texel[axis]) - edge), snap)
        })
    }

    /// Keeps the side on which `distance` is not negative. `snap` puts a new vertex exactly on the edge.
    fn clip_to_edge(self, distance: impl Fn(Vertex) -> f64, snap: impl Fn(&mut Vertex)) -> Self {
        let mut clipped = Self { length: 0, ..self };
        let mut push = |vertex| {
            clipped.storage[clipped.length] = vertex;
            clipped.length += 1;
        };
        for (index, &from) in self.vertices().iter().enumerate() {
            let to = self.storage[(index + 1) % self.length];
            let is_inside = distance(from) >= 0.0;
            if is_inside {
                push(from);
            }
            if is_inside != (distance(to) >= 0.0) {
                // Always from the inside, so that triangles that share this edge get equal vertices.
                let (inside, outside) = if is_inside { (from, to) } else { (to, from) };
                let fraction = distance(inside) / (distance(inside) - distance(outside));
                let mut crossing = inside.lerp(outside, fraction);
                snap(&mut crossing);
                push(crossing);
            }
        }
        clipped
    }
}

/// The axis and the coordinate of each edge, and the sign of the direction that points inside.
fn list_edges(Bounds { min, max }: Bounds) -> impl Iterator<Item = (usize, f64, f64)> {
    [(0, min.x, 1.0), (0, max.x, -1.0), (1, min.y, 1.0), (1, max.y, -1.0)].into_iter()
}
