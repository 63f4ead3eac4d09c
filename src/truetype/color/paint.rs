//! Paints `COLR` glyphs, of version 0 or 1, with tiny-skia.

use harfrust::{Font, GlyphId};
use read_fonts::model::glyph::color::{Brush, ColorStop, CompositeMode, Extend, PaintSink};
use read_fonts::model::glyph::outline::PathSink;
use read_fonts::types::{BoundingBox, Matrix, Point};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder,
    Pixmap, PixmapPaint, RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use super::Canvas;
use crate::truetype::raster::draw_outline;

pub(super) fn rasterize(font: &Font, glyph: GlyphId, scale: f32) -> Option<Canvas> {
    let glyph = font.color_glyphs().get(glyph)?;
    let Canvas { pixmap, offset, transform } = Canvas::new(glyph.extents().ok()?, scale)?;
    let mut painter = Painter {
        font,
        transform,
        saved_transforms: Vec::new(),
        clips: Vec::new(),
        pixmap,
        saved_layers: Vec::new(),
    };
    glyph.paint(&mut painter).ok()?;
    Some(Canvas { pixmap: painter.pixmap, offset, transform })
}

struct Painter<'a> {
    font: &'a Font,
    transform: Transform,
    saved_transforms: Vec<Transform>,
    /// Each is the intersection of a clip with those before it.
    clips: Vec<Mask>,
    pixmap: Pixmap,
    saved_layers: Vec<Pixmap>,
}

impl Painter<'_> {
    /// An empty `path` clips everything.
    fn push_clip_path(&mut self, path: Option<Path>) {
        let mut mask =
            Mask::new(self.pixmap.width(), self.pixmap.height()).expect("a pixmap is not empty");
        match (path, self.clips.last()) {
            (Some(path), Some(outer)) => {
                mask.clone_from(outer);
                mask.intersect_path(&path, FillRule::Winding, true, self.transform);
            }
            (Some(path), None) => mask.fill_path(&path, FillRule::Winding, true, self.transform),
            (None, _) => {}
        }
        self.clips.push(mask);
    }

    /// A colour of the first palette. The index 0xffff, which means the text's colour, gives white.
    fn get_color(&self, palette_index: u16, alpha: f32) -> Color {
        let palette = self.font.palettes().get(0);
        let record = palette.and_then(|palette| palette.colors().get(usize::from(palette_index)));
        let mut color = record
            .map_or(Color::WHITE, |c| Color::from_rgba8(c.red(), c.green(), c.blue(), c.alpha()));
        color.apply_opacity(alpha);
        color
    }

    fn create_shader(&self, brush: Brush<'_>) -> Option<Shader<'static>> {
        let to_point = |point: Point<f32>| tiny_skia::Point::from_xy(point.x, point.y);
        let to_stops = |stops: &[ColorStop]| -> Vec<_> {
            stops
                .iter()
                .map(|stop| {
                    GradientStop::new(stop.offset, self.get_color(stop.palette_index, stop.alpha))
                })
                .collect()
        };
        let to_mode = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        let transform = self.transform;
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.get_color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => LinearGradient::new(
                to_point(p0),
                to_point(p1),
                to_stops(color_stops),
                to_mode(extend),
                transform,
            ),
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (stops, mode) = (to_stops(color_stops), to_mode(extend));
                RadialGradient::new(
                    to_point(c0),
                    r0.max(0.0),
                    to_point(c1),
                    r1.max(0.0),
                    stops,
                    mode,
                    transform,
                )
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // The angles are clockwise with y up, and tiny-skia's are clockwise with y down.
                let (center, transform) =
                    (tiny_skia::Point::from_xy(c0.x, -c0.y), transform.pre_scale(1.0, -1.0));
                SweepGradient::new(
                    center,
                    start_angle,
                    end_angle,
                    to_stops(color_stops),
                    to_mode(extend),
                    transform,
                )
            }
        }
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.saved_transforms.push(self.transform);
        self.transform = self.transform.pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy));
    }

    fn pop_transform(&mut self) {
        self.transform = self.saved_transforms.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let mut sink = PathBuilderSink(PathBuilder::new());
        self.push_clip_path(
            draw_outline(self.font, glyph, &mut sink).and_then(|()| sink.0.finish()),
        );
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.push_clip_path(
            Rect::from_ltrb(x_min, y_min, x_max, y_max).map(PathBuilder::from_rect),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let rect =
            Rect::from_xywh(0.0, 0.0, self.pixmap.width() as f32, self.pixmap.height() as f32);
        if let Some((shader, rect)) = self.create_shader(brush).zip(rect) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.pixmap.fill_rect(rect, &paint, Transform::identity(), self.clips.last());
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.saved_layers.push(self.pixmap.clone());
        self.pixmap.fill(Color::TRANSPARENT);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let Some(backdrop) = self.saved_layers.pop() else { return };
        let layer = std::mem::replace(&mut self.pixmap, backdrop);
        let paint = PixmapPaint { blend_mode: to_blend_mode(mode), ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
    }
}

fn to_blend_mode(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    // In the order of the specification's `CompositeMode` values.
    #[rustfmt::skip]
    const MODES: [BlendMode; 28] = [
        Clear, Source, Destination, SourceOver, DestinationOver, SourceIn, DestinationIn, SourceOut,
        DestinationOut, SourceAtop, DestinationAtop, Xor, Plus, Screen, Overlay, Darken, Lighten,
        ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion, Multiply, Hue, Saturation,
        Color, Luminosity,
    ];
    MODES.get(mode as usize).copied().unwrap_or(SourceOver)
}

struct PathBuilderSink(PathBuilder);

impl PathSink for PathBuilderSink {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to(control_x, control_y, x, y);
    }

    fn curve_to(&mut self, a_x: f32, a_y: f32, b_x: f32, b_y: f32, x: f32, y: f32) {
        self.0.cubic_to(a_x, a_y, b_x, b_y, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
