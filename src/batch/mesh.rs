//! Indexed triangle meshes. Triangles that share an edge are paired into vertex quads.

use super::sprites::to_source;
use super::vertex_quad::{Polygon, Vertex};
use super::{Color, Frame};
use crate::atlas::SpriteFlags;
use crate::encoding::{BlendMode, QuadKind, SourceRef};
use crate::math::{Bounds, Vec2};
use crate::{Error, Sprite};

/// One vertex of a [mesh](Frame::mesh).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// Where it is.
    pub position: [f32; 2],
    /// The point of the image that it shows, from (0, 0) at the top left to (1, 1) at the bottom right.
    /// Beyond those the image's edge continues.
    pub uv: [f32; 2],
    /// Multiplies the image.
    pub color: Color,
}

impl MeshVertex {
    /// A white vertex.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, uv: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into(), uv: uv.into(), color: Color::WHITE }
    }

    /// Sets [`color`](field@Self::color).
    #[inline]
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// Maps texture coordinates to the texels that the atlas stores of a sprite.
#[derive(Clone, Copy)]
pub(super) struct MeshTexture {
    size: Vec2<f32>,
    trimmed_position: Vec2<f32>,
    /// For a padded sprite, the texels that are not margin. It is unbounded on a side with none.
    content_bounds: Option<Bounds>,
}

impl MeshTexture {
    #[inline]
    pub fn to_texel(self, uv: Vec2<f32>) -> Vec2<f32> {
        uv * self.size - self.trimmed_position
    }
}

impl Frame<'_> {
    /// Draws triangles over a sprite, or in plain colours if `sprite` is `None`. Each three `indices`
    /// into `vertices` are one triangle, in either winding. Later triangles paint over earlier ones.
    ///
    /// The mesh is rejected whole if an index is out of range, if the indices do not divide into threes,
    /// or if a vertex is not finite.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, MeshVertex, Pixels, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// # let grass = atlas.add(Pixels::new(1, 1, &[255; 4])?)?;
    /// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// let leaning = [
    ///     MeshVertex::new([30.0, 0.0], [0.0, 0.0]),
    ///     MeshVertex::new([94.0, 0.0], [1.0, 0.0]),
    ///     MeshVertex::new([0.0, 64.0], [0.0, 1.0]),
    ///     MeshVertex::new([64.0, 64.0], [1.0, 1.0]),
    /// ];
    /// frame.mesh(grass, &leaning, &[0_u16, 1, 2, 2, 1, 3]);
    /// # Ok::<(), onedraw::Error>(())
    /// ```
    ///
    /// # Performance
    /// It uploads 96 bytes for each triangle in view, or for two consecutive ones that share an edge.
    #[doc(alias = "draw_triangles", alias = "geometry")]
    pub fn mesh<I: Copy + Into<u32>>(
        &mut self,
        sprite: impl Into<Option<Sprite>>,
        vertices: &[MeshVertex],
        indices: &[I],
    ) {
        let (triangles, remainder) = indices.as_chunks::<3>();
        if !remainder.is_empty() {
            return self.reject(Error::IndexCount { actual: indices.len() });
        }
        if let Some(index) = indices.iter().map(|&index| index.into()).max()
            && index as usize >= vertices.len()
        {
            return self.reject(Error::VertexIndex { index, vertex_count: vertices.len() });
        }
        let floats = vertices.iter().flat_map(|vertex| [vertex.position, vertex.uv]).flatten();
        if !self.validate_finite("vertex", floats) {
            return;
        }
        self.with_mesh_texture(sprite.into(), |frame, texture| {
            let mut triangles =
                triangles.iter().map(|triangle| triangle.map(Into::into)).peekable();
            while let Some(triangle @ [a, b, c]) = triangles.next() {
                let pair = triangles.next_if_map(|next| pair_triangles(triangle, next).ok_or(next));
                let corners = pair.unwrap_or([a, b, c, c]).map(|index| {
                    let MeshVertex { position, uv, color } = vertices[index as usize];
                    let (position, texel) =
                        (frame.scope.to_local(position), texture.to_texel(uv.into()));
                    Vertex { position, texel, color: color.to_rgba8() }
                });
                frame.push_mesh_quad(corners, texture);
            }
        });
    }

    /// Runs `record` if `sprite` is valid, and makes the vertex quads that it records share one source.
    pub(super) fn with_mesh_texture(
        &mut self,
        sprite: Option<Sprite>,
        record: impl FnOnce(&mut Self, MeshTexture),
    ) {
        let sprite = sprite.unwrap_or(self.atlas.white_sprite());
        if !self.validate_sprite(sprite) {
            return;
        }
        let Some(source) = self.get_mesh_source(sprite) else { return };
        let first_instance = self.batch.instances.len();
        record(self, self.compute_mesh_texture(sprite));
        for quad in &mut self.batch.instances[first_instance..] {
            quad.source = source.with_kind(QuadKind::VERTICES);
        }
    }

    /// Records the triangles `a, b, d` and `d, b, c`, without what would show a sprite's margins.
    #[inline]
    pub(super) fn push_mesh_quad(&mut self, corners: [Vertex; 4], texture: MeshTexture) {
        let is_inside = |bounds: Bounds, vertex: &Vertex| {
            bounds.min.all_le(vertex.texel.cast()) & vertex.texel.cast::<f64>().all_le(bounds.max)
        };
        match texture.content_bounds {
            Some(bounds) if !corners.iter().all(|vertex| is_inside(bounds, vertex)) => {
                self.push_trimmed_mesh_quad(corners, bounds);
            }
            _ => self.push_vertex_quad(corners, BlendMode::NORMAL, None),
        }
    }

    #[inline(never)]
    fn push_trimmed_mesh_quad(&mut self, [a, b, c, d]: [Vertex; 4], texel_bounds: Bounds) {
        for triangle in [[a, b, d], [b, c, d]] {
            for corners in Polygon::from_triangle(triangle).clip_texels(texel_bounds).to_fan() {
                self.push_vertex_quad(corners, BlendMode::NORMAL, None);
            }
        }
    }

    fn get_mesh_source(&mut self, sprite: Sprite) -> Option<SourceRef> {
        match sprite.flags().contains(SpriteFlags::SPLIT) {
            true => self.push_image_source(sprite, self.atlas.trimmed_rect(sprite), 0),
            false => Some(to_source(sprite)),
        }
    }

    fn compute_mesh_texture(&self, sprite: Sprite) -> MeshTexture {
        let (rect, size) = (self.atlas.trimmed_rect(sprite), Vec2::from(sprite.pixel_size()));
        let content_bounds = sprite.flags().contains(SpriteFlags::PADDED).then(|| {
            let has_leading_margin = rect.position().map(|margin| margin > 0);
            let has_trailing_margin = Vec2::new(rect.right() < size.x, rect.bottom() < size.y);
            Bounds {
                min: Vec2::select(has_leading_margin, Vec2::splat(0.0), Bounds::UNBOUNDED.min),
                max: Vec2::select(
                    has_trailing_margin,
                    Vec2::from(rect.size()).cast(),
                    Bounds::UNBOUNDED.max,
                ),
            }
        });
        MeshTexture { size: size.cast(), trimmed_position: rect.position().cast(), content_bounds }
    }
}

/// If the triangles share an edge, returns the corners of the quad that has it as its diagonal.
#[inline]
fn pair_triangles(first: [u32; 3], second: [u32; 3]) -> Option<[u32; 4]> {
    let to_rotations = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]].into_iter();
    to_rotations(first).find_map(|[a, b, d]| {
        let [c, ..] =
            to_rotations(second).find(|&[_, p, q]| [p, q] == [d, b] || [p, q] == [b, d])?;
        Some([a, b, c, d])
    })
}
