//! Random meshes and strips.

use onedraw::math::Vec2;
use onedraw::{Color, MeshVertex, Sprite, StripMapping, StripPoint};

use super::generator::{Recorder, SceneGenerator, random_color};

impl SceneGenerator<'_> {
    /// Adds a jittered grid, whose triangles come in random order and winding.
    pub fn add_mesh(&mut self) -> Recorder {
        let image = if self.rng.u8(..6) == 0 { &self.assets.white } else { self.random_image() };
        let (side, corner) = (self.rng.u16(2..5), Vec2::from(self.random_pair(-10.0, 25.0)));
        let mut create_vertex = |index: u16| {
            let cell = Vec2::new(index % side, index / side).map(f32::from);
            let [position, uv] = [(); 2]
                .map(|()| (cell + Vec2::from(self.random_pair(-0.15, 0.15))) / f32::from(side - 1));
            let color = if self.rng.bool() { Color::WHITE } else { random_color(&mut self.rng) };
            MeshVertex::new(corner + position * 55.0, uv).color(color)
        };
        let vertices: Vec<_> = (0..side * side).map(&mut create_vertex).collect();
        let cells = (0..side * (side - 1)).filter(|index| index % side != side - 1);
        let mut triangles: Vec<_> = cells
            .flat_map(|first| {
                [[first, first + 1, first + side], [first + side, first + 1, first + side + 1]]
            })
            .collect();
        triangles.iter_mut().for_each(|triangle| self.rng.shuffle(triangle));
        if self.rng.bool() {
            self.rng.shuffle(&mut triangles);
        }

        for triangle in &triangles {
            let corners = triangle.map(|index| vertices[usize::from(index)]);
            self.push_triangle(
                image,
                corners.map(|vertex| {
                    (vertex.position.map(f64::from), vertex.uv.map(f64::from), vertex.color)
                }),
            );
        }
        let sprite = Some(image.sprite).filter(|&sprite| sprite != Sprite::NONE);
        Box::new(move |frame| frame.mesh(sprite, &vertices, triangles.as_flattened()))
    }

    /// Adds a gently bending strip of one colour.
    pub fn add_strip(&mut self) -> Recorder {
        let (image, color) = (self.random_image(), random_color(&mut self.rng));
        let (mut position, mut heading) =
            (Vec2::from(self.random_pair(0.0, 30.0)), self.random_number(-0.3, 1.5));
        let points: Vec<_> = (0..self.rng.u8(2..6))
            .map(|_| {
                heading += self.random_number(-0.6, 0.6);
                position += Vec2::<f32>::from_angle(heading) * self.random_number(14.0, 25.0);
                StripPoint::new(position, self.random_number(10.0, 16.0)).color(color)
            })
            .collect();
        let centers: Vec<_> =
            points.iter().map(|point| Vec2::from(point.position).cast::<f64>()).collect();
        let steps: Vec<_> = centers.array_windows().map(|&[from, to]| to - from).collect();
        let (length, offset) = (self.random_number(15.0, 40.0), self.random_number(-50.0, 50.0));
        let (mapping, copy_length, mut distance) = match self.rng.bool() {
            true => (StripMapping::Stretch, steps.iter().map(|step| step.length()).sum(), 0.0),
            false => {
                (StripMapping::Repeat { length, offset }, f64::from(length), f64::from(offset))
            }
        };

        // The left edge is where the offset lines of the two adjacent segments intersect.
        let find_edges = |index: usize| {
            let [before, after] = [index.saturating_sub(1), index.min(steps.len() - 1)]
                .map(|index| -steps[index].perp() / steps[index].length());
            let offset =
                (before + after) / (1.0 + before.dot(after)) * f64::from(points[index].width / 2.0);
            [centers[index] + offset, centers[index] - offset]
        };
        for (index, step) in steps.iter().enumerate() {
            let [start, end] =
                [distance, distance + step.length()].map(|distance| distance / copy_length);
            let [start_edges, end_edges] = [index, index + 1].map(find_edges);
            distance += step.length();
            for copy in (start.floor() as i32..(end - 1e-9).ceil() as i32).map(f64::from) {
                let to_corner = |(u, side): (f64, usize)| {
                    let position = start_edges[side]
                        + (end_edges[side] - start_edges[side]) * ((u - start) / (end - start));
                    (position.into(), [u - copy, side as f64], color)
                };
                let (from, to) = (start.max(copy), end.min(copy + 1.0));
                self.push_triangle(image, [(from, 0), (to, 0), (from, 1)].map(to_corner));
                self.push_triangle(image, [(from, 1), (to, 0), (to, 1)].map(to_corner));
            }
        }
        let sprite = image.sprite;
        Box::new(move |frame| frame.strip(sprite, points.iter().copied(), mapping))
    }
}
