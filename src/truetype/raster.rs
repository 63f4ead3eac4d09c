//! Rasterises glyph outlines to coverage.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use harfrust::{Font, GlyphId};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};

use crate::Coverage;

/// Sixteen em squares at the maximum rasterised size. Only a corrupt glyph is larger.
const MAX_PIXELS: f32 = 4096.0 * 4096.0;

/// `scale` is in pixels per design unit.
pub(super) fn rasterize(font: &Font, glyph: GlyphId, scale: f32) -> Option<Coverage> {
    let mut outline = Outline { scale, ..Outline::default() };
    draw_outline(font, glyph, &mut outline)?;
    outline.close();

    let points = || outline.lines.iter().flatten();
    let extent = |of: fn(&Point) -> f32| {
        let start = points().map(of).reduce(f32::min)?.floor();
        Some([start, points().map(of).reduce(f32::max)?.ceil() - start])
    };
    let ([left, width], [top, height]) = (extent(|point| point.x)?, extent(|point| point.y)?);
    if !(1.0..=MAX_PIXELS).contains(&(width * height)) {
        return None;
    }

    let mut rasterizer = Rasterizer::new(width as usize, height as usize);
    for line in &outline.lines {
        let [from, to] = line.map(|at| point(at.x - left, at.y - top));
        rasterizer.draw_line(from, to);
    }
    let mut alpha = Vec::with_capacity((width * height) as usize);
    rasterizer.for_each_pixel(|_, fraction| alpha.push((fraction * 255.0 + 0.5) as u8));
    Some(Coverage { size: [width as u32, height as u32], offset: [left as i32, top as i32], alpha })
}

/// Draws a glyph in design units, with y up. Returns `None` if its outline is missing or malformed.
pub(super) fn draw_outline(font: &Font, glyph: GlyphId, sink: &mut dyn PathSink) -> Option<()> {
    let outline = font.outline_glyphs().get(glyph)?;
    outline.draw(&DrawOptions::new(), DrawMemory::Scratch, sink).ok().map(drop)
}

/// A flattened outline, in pixels with y down.
#[derive(Default)]
struct Outline {
    scale: f32,
    start: Point,
    pen: Point,
    lines: Vec<[Point; 2]>,
}

impl Outline {
    fn to_pixels(&self, [x, y]: [f32; 2]) -> Point {
        point(x * self.scale, -y * self.scale)
    }

    fn add_line(&mut self, to: Point) {
        self.lines.push([self.pen, to]);
        self.pen = to;
    }

    /// Uniform subdivision by de Casteljau's algorithm. The rasteriser's own flattening is too
    /// coarse for small glyphs.
    fn flatten_cubic(&mut self, controls: [Point; 3]) {
        let (from, [a, b, to]) = (self.pen, controls);
        let length: f32 = [[from, a], [a, b], [b, to]]
            .map(|[p, q]| ((p.x - q.x).powi(2) + (p.y - q.y).powi(2)).sqrt())
            .into_iter()
            .sum();
        // The chord error is inversely proportional to `count` squared. This keeps it near 1/20
        // pixel.
        let count = (2.0 * length.sqrt()).min(64.0) as u32 + 1;
        for step in 1..count {
            let t = step as f32 / count as f32;
            let mix = |p, q| lerp(p, q, t);
            let middle = mix(a, b);
            self.add_line(mix(mix(mix(from, a), middle), mix(middle, mix(b, to))));
        }
        self.add_line(to);
    }
}

fn lerp(from: Point, to: Point, fraction: f32) -> Point {
    point(from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction)
}

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.to_pixels([x, y]);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add_line(self.to_pixels([x, y]));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, to) = (self.to_pixels([control_x, control_y]), self.to_pixels([x, y]));
        self.flatten_cubic([lerp(self.pen, control, 2.0 / 3.0), lerp(to, control, 2.0 / 3.0), to]);
    }

    fn curve_to(&mut self, a_x: f32, a_y: f32, b_x: f32, b_y: f32, x: f32, y: f32) {
        self.flatten_cubic([[a_x, a_y], [b_x, b_y], [x, y]].map(|point| self.to_pixels(point)));
    }

    fn close(&mut self) {
        if self.pen != self.start {
            self.add_line(self.start);
        }
    }
}
