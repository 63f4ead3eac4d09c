//! Textured strips along a path, for ropes and trails.

use super::mesh::MeshTexture;
use super::tiles::MAX_REPEATS;
use super::vertex_quad::Vertex;
use super::{Color, Frame};
use crate::math::Vec2;
use crate::{Error, Sprite};

/// The greatest length of a miter, in half widths. At a sharper corner the strip narrows.
const MITER_LIMIT: f64 = 2.0;

/// One point on the centre line of a [strip](Frame::strip).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StripPoint {
    /// Where it is.
    pub position: [f32; 2],
    /// The strip's full width there.
    pub width: f32,
    /// Multiplies the image.
    pub color: Color,
}

impl StripPoint {
    /// A white point.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, width: f32) -> Self {
        Self { position: position.into(), width, color: Color::WHITE }
    }

    /// Sets [`color`](field@Self::color).
    #[inline]
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// How the image's x axis is laid along a [strip](Frame::strip).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum StripMapping {
    /// One copy covers the whole strip, as for a trail.
    #[default]
    Stretch,
    /// Copies follow each other, as for a rope or a chain.
    Repeat {
        /// The distance along the strip that one copy covers. It must be above 0.
        length: f32,
        /// How far into a copy the strip starts, as a distance. Changing it scrolls the image.
        offset: f32,
    },
}

/// The strip's left and right edge at one distance along it.
#[derive(Clone, Copy)]
struct CrossSection {
    edges: [Vertex; 2],
    /// In copies of the image.
    u: f64,
}

impl Frame<'_> {
    /// Draws a ribbon through `points`, with a sprite or in plain colours. The image's x axis runs along
    /// it, and its top is on the left of the direction of travel. Joins are mitred, so the pieces
    /// neither overlap nor leave gaps unless a bend is tighter than the strip is wide.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, Pixels, StripMapping, StripPoint, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// # let hemp = atlas.add(Pixels::new(1, 1, &[255; 4])?)?;
    /// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// let knots = [[20.0, 20.0], [90.0, 60.0], [160.0, 20.0]];
    /// let points = knots.map(|position| StripPoint::new(position, 6.0));
    /// frame.strip(hemp, points, StripMapping::Repeat { length: 12.0, offset: 0.0 });
    /// # Ok::<(), onedraw::Error>(())
    /// ```
    ///
    /// # Performance
    /// It uploads 96 bytes for each segment in view, and for each further copy of the image.
    #[doc(alias = "rope", alias = "trail", alias = "ribbon")]
    pub fn strip(
        &mut self,
        sprite: impl Into<Option<Sprite>>,
        points: impl IntoIterator<Item = StripPoint, IntoIter: Clone>,
        mapping: StripMapping,
    ) {
        let points = points.into_iter();
        let to_floats = |StripPoint { position: [x, y], width, .. }| [x, y, width];
        if !self.validate_finite("strip point", points.clone().flat_map(to_floats)) {
            return;
        }
        let scope = self.scope;
        let mut path = points.map(move |point| (scope.to_local(point.position), point)).peekable();
        let positions = path.clone().map(|(position, _)| position);
        let steps = positions.clone().zip(positions.skip(1));
        let total_length = steps.map(|(from, to)| (to - from).length()).sum();
        let Some((copy_length, mut u)) = self.resolve_mapping(mapping, total_length) else {
            return;
        };

        self.with_mesh_texture(sprite.into(), |frame, texture| {
            let (mut previous, mut incoming) = (None, None);
            while let Some((position, point)) = path.next() {
                while path.next_if(|next| next.0 == position).is_some() {}
                let step = path.peek().map(|next| next.0 - position);
                let outgoing = step.map(|step| step / step.length());
                let Some(after) = outgoing.or(incoming) else { return };
                let before = incoming.unwrap_or(after);
                let offset = compute_miter(before, after) * (f64::from(point.width) / 2.0);
                let edges = [position + offset, position - offset].map(|position| Vertex {
                    position,
                    texel: Vec2::splat(0.0),
                    color: point.color.to_rgba8(),
                });
                let section = CrossSection { edges, u };
                if let Some(previous) = previous.replace(section) {
                    frame.push_strip_segment(previous, section, texture);
                }
                u += step.map_or(0.0, |step| step.length() / copy_length);
                // Rounding must not start a second copy.
                u = if mapping == StripMapping::Stretch { u.min(1.0) } else { u };
                incoming = outgoing;
            }
        });
    }

    /// Returns the length of one copy and the initial `u`, or rejects the mapping.
    fn resolve_mapping(&mut self, mapping: StripMapping, total_length: f64) -> Option<(f64, f64)> {
        let StripMapping::Repeat { length, offset } = mapping else {
            return Some((total_length, 0.0));
        };
        if !self.validate_finite("repeat length or offset", [length, offset]) {
            return None;
        }
        let length = f64::from(length);
        if length <= 0.0 {
            self.reject(Error::OutOfRange { parameter: "repeat length", range: "above 0" });
        } else if total_length / length > MAX_REPEATS as f64 {
            self.reject(Error::TooManyRepeats { limit: MAX_REPEATS });
        } else {
            return Some((length, (f64::from(offset) / length).rem_euclid(1.0)));
        }
        None
    }

    /// Records one quad for each copy of the image between two cross-sections.
    fn push_strip_segment(&mut self, start: CrossSection, end: CrossSection, texture: MeshTexture) {
        let mut from = start;
        while from.u < end.u {
            let copy_start = f64::from(from.u as u32);
            let to = match copy_start + 1.0 {
                u if u < end.u => {
                    let fraction = (u - start.u) / (end.u - start.u);
                    let edges =
                        [0, 1].map(|side| start.edges[side].lerp(end.edges[side], fraction));
                    CrossSection { edges, u }
                }
                _ => end,
            };
            let to_vertex = |section: &CrossSection, side: usize| Vertex {
                texel: texture.to_texel(Vec2::new((section.u - copy_start) as f32, side as f32)),
                ..section.edges[side]
            };
            let corners =
                [to_vertex(&from, 0), to_vertex(&to, 0), to_vertex(&to, 1), to_vertex(&from, 1)];
            self.push_mesh_quad(corners, texture);
            from = to;
        }
    }
}

/// From a point to the left edge, in half widths, between two unit directions.
fn compute_miter(before: Vec2<f64>, after: Vec2<f64>) -> Vec2<f64> {
    let bisector = -(before + after).perp();
    // The miter is 2 / length long.
    match bisector.length() {
        length if length < 1e-9 => -before.perp(),
        length => bisector * ((2.0 / length).min(MITER_LIMIT) / length),
    }
}
