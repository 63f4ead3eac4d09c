//! Paths, polygons and strokes.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::arguments::{
    Out, Unchecked, convert_enum, convert_into, filter_nonzero, read_array, require,
};
use super::context::od_context;
use super::error::{Result, od_result};
use super::handle::od_path;
use super::value::{od_color, od_rect, od_vec2};
use crate::{FillRule, LineCap, LineJoin, Path, Stroke};

/// Which points a fill covers, by their winding number.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_fill_rule {
    /// A hole must run against its outer contour.
    NonZero,
    /// Any contour within another is a hole.
    EvenOdd,
}

/// The shape of a stroke's ends, as in SVG.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_line_cap {
    Butt,
    Round,
    Square,
}

/// The shape of a stroke's corners, as in SVG.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_line_join {
    Miter,
    Round,
    Bevel,
}

convert_enum!(od_fill_rule => FillRule: NonZero, EvenOdd);
convert_enum!(od_line_cap => LineCap: Butt, Round, Square);
convert_enum!(od_line_join => LineJoin: Miter, Round, Bevel);

/// How a line is drawn along a path.
#[repr(C)]
pub struct od_stroke {
    /// It has no default.
    pub thickness: f32,
    pub cap: Unchecked<od_line_cap>,
    pub join: Unchecked<od_line_join>,
    /// Bevels a miter that is longer than this times the thickness. The default is 4.
    pub miter_limit: f32,
    /// How far into the dash pattern each contour starts.
    pub dash_offset: f32,
    /// The lengths of alternate dashes and gaps. By default the line is solid.
    pub dashes: *const f32,
    pub dash_count: usize,
}

impl od_stroke {
    pub fn read(&self) -> Result<Stroke<'_>> {
        // SAFETY: the contract makes `dashes` an array of `dash_count`.
        let dashes = unsafe { read_array(self.dashes, self.dash_count, "dashes") }?;
        let stroke = Stroke::new(self.thickness)
            .cap(self.cap.read("cap")?.into())
            .join(self.join.read("join")?.into())
            .dash(dashes)
            .dash_offset(self.dash_offset);
        Ok(filter_nonzero(self.miter_limit).map_or(stroke, |limit| stroke.miter_limit(limit)))
    }
}

/// A corner of a shaded polygon.
#[repr(C)]
pub struct od_shaded_point {
    pub position: od_vec2,
    pub color: od_color,
}

/// Fills a polygon, which may be concave and may intersect itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_polygon(
    context: od_context,
    points: *const od_vec2,
    count: usize,
    color: od_color,
) -> od_result {
    context.draw(|frame, _| {
        // SAFETY: the contract makes `points` an array of `count`.
        frame.polygon(unsafe { read_array(points, count, "points") }?, color);
        Ok(())
    })
}

/// Fills a convex polygon, and interpolates the colours of its corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_shaded_polygon(
    context: od_context,
    points: *const od_shaded_point,
    count: usize,
) -> od_result {
    context.draw(|frame, objects| {
        // SAFETY: the contract makes `points` an array of `count`.
        let points = unsafe { read_array(points, count, "points") }?;
        let convert = |point: &od_shaded_point| (point.position.into(), point.color.into());
        frame.shaded_polygon(convert_into(&mut objects.buffers.shaded_points, points, convert));
        Ok(())
    })
}

/// Draws lines from each point to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_polyline(
    context: od_context,
    points: *const od_vec2,
    count: usize,
    stroke: Option<&od_stroke>,
    color: od_color,
) -> od_result {
    context.draw(|frame, _| {
        // SAFETY: the contract makes `points` an array of `count`.
        let points = unsafe { read_array(points, count, "points") }?;
        frame.stroke_polyline(points, require(stroke, "stroke")?.read()?, color);
        Ok(())
    })
}

/// Draws a closed polyline, centred on the polygon's edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_polygon_outline(
    context: od_context,
    points: *const od_vec2,
    count: usize,
    stroke: Option<&od_stroke>,
    color: od_color,
) -> od_result {
    context.draw(|frame, _| {
        // SAFETY: the contract makes `points` an array of `count`.
        let points = unsafe { read_array(points, count, "points") }?;
        frame.stroke_polygon(points, require(stroke, "stroke")?.read()?, color);
        Ok(())
    })
}

/// Draws a line along a circular arc. It runs anticlockwise if the angles descend.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_arc(
    context: od_context,
    center: od_vec2,
    radius: f32,
    start_angle: f32,
    end_angle: f32,
    stroke: Option<&od_stroke>,
    color: od_color,
) -> od_result {
    context.draw(|frame, _| {
        let stroke = require(stroke, "stroke")?.read()?;
        frame.arc(center, radius, start_angle..end_angle, stroke, color);
        Ok(())
    })
}

/// Creates an empty path.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_path(
    context: od_context,
    fill_rule: Unchecked<od_fill_rule>,
    out: Out<od_path>,
) -> od_result {
    context.output(out, |context| {
        let mut path = Path::new();
        path.set_fill_rule(fill_rule.read("fill_rule")?.into());
        context.objects.paths.insert(path)
    })
}

/// Frees a path.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_path(context: od_context, path: od_path) -> od_result {
    context.run(|context| context.objects.paths.destroy(path))
}

impl od_context {
    fn edit_path(self, path: od_path, edit: impl FnOnce(&mut Path) -> &mut Path) -> od_result {
        self.run(|context| context.objects.paths.get_mut(path).map(edit).map(drop))
    }
}

/// Removes all contours and keeps their memory, so that a path can be rebuilt in each frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_clear_path(context: od_context, path: od_path) -> od_result {
    context.edit_path(path, |path| path.clear())
}

/// Starts a contour.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_move_to(context: od_context, path: od_path, point: od_vec2) -> od_result {
    context.edit_path(path, |path| path.move_to(point))
}

/// Adds a straight line.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_line_to(context: od_context, path: od_path, point: od_vec2) -> od_result {
    context.edit_path(path, |path| path.line_to(point))
}

/// Adds a quadratic Bezier curve.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_quadratic_to(
    context: od_context,
    path: od_path,
    control: od_vec2,
    end: od_vec2,
) -> od_result {
    context.edit_path(path, |path| path.quadratic_to(control, end))
}

/// Adds a cubic Bezier curve.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_cubic_to(
    context: od_context,
    path: od_path,
    first_control: od_vec2,
    second_control: od_vec2,
    end: od_vec2,
) -> od_result {
    context.edit_path(path, |path| path.cubic_to(first_control, second_control, end))
}

/// Adds a circular arc, after a line to its start if a contour is open.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_add_arc(
    context: od_context,
    path: od_path,
    center: od_vec2,
    radius: f32,
    start_angle: f32,
    end_angle: f32,
) -> od_result {
    context.edit_path(path, |path| path.arc(center, radius, start_angle..end_angle))
}

/// Joins the end of the open contour to its start.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_close(context: od_context, path: od_path) -> od_result {
    context.edit_path(path, |path| path.close())
}

/// Adds a closed contour through `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_path_add_polygon(
    context: od_context,
    path: od_path,
    points: *const od_vec2,
    count: usize,
) -> od_result {
    context.run(|context| {
        // SAFETY: the contract makes `points` an array of `count`.
        let points = unsafe { read_array(points, count, "points") }?;
        context.objects.paths.get_mut(path)?.polygon(points.iter().copied());
        Ok(())
    })
}

/// Adds an ellipse or a circle as a closed, clockwise contour.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_add_ellipse(
    context: od_context,
    path: od_path,
    center: od_vec2,
    radii: od_vec2,
) -> od_result {
    context.edit_path(path, |path| path.ellipse(center, radii))
}

/// Adds a rectangle whose corners have `radius` as a closed, clockwise contour.
#[unsafe(no_mangle)]
pub extern "C" fn od_path_add_rounded_rect(
    context: od_context,
    path: od_path,
    rect: od_rect,
    radius: f32,
) -> od_result {
    context.edit_path(path, |path| path.rounded_rect(rect, radius))
}

/// Fills a path by its fill rule.
#[unsafe(no_mangle)]
pub extern "C" fn od_fill_path(context: od_context, path: od_path, color: od_color) -> od_result {
    context.draw(|frame, objects| objects.paths.get(path).map(|path| frame.fill_path(path, color)))
}

/// Draws a line along each contour of a path.
#[unsafe(no_mangle)]
pub extern "C" fn od_stroke_path(
    context: od_context,
    path: od_path,
    stroke: Option<&od_stroke>,
    color: od_color,
) -> od_result {
    context.draw(|frame, objects| {
        frame.stroke_path(objects.paths.get(path)?, require(stroke, "stroke")?.read()?, color);
        Ok(())
    })
}
