//! Chooses the size at which glyphs are rasterised, and aligns them with the target's pixels.

use rustc_hash::FxHashMap;

use crate::math::Vec2;
use crate::{Frame, Transform};

/// The largest on-screen font size, in pixels, that is rasterised exactly, in quarter-pixel steps.
const MAX_EXACT_SIZE: f32 = 128.0;
/// The largest rasterised font size, in pixels. Larger text is magnified.
const MAX_RASTER_SIZE: f32 = 1024.0;
/// A size that lasts this many frames has settled.
const SETTLE_FRAME_COUNT: u64 = 4;
/// Text is zooming once this many frames, none settled, have each brought a new size.
const ZOOM_FRAME_COUNT: u32 = 4;

/// How the glyphs of one layout are rasterised.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct RasterParams {
    /// Rasterised pixels per layout unit. It is 0 for a layout that has only sprites.
    pub density: f32,
    /// Whether those are the target's pixels.
    pub is_pixel_aligned: bool,
}

impl RasterParams {
    /// For a face of `size` in layout units: its rasterised size in pixels, and whether those are
    /// the target's pixels.
    #[inline]
    pub fn compute_pixel_size(self, size: f32) -> (f32, bool) {
        let pixel_size = size * self.density;
        (quantize_size(pixel_size), self.is_pixel_aligned && pixel_size <= MAX_EXACT_SIZE)
    }

    /// Rounds a length in layout units to whole pixels, if glyphs are pixel-aligned.
    #[inline]
    pub fn snap_length(self, length: f32) -> f32 {
        if self.is_pixel_aligned && length != 0.0 {
            round_to_integer(length * self.density) / self.density
        } else {
            length
        }
    }
}

#[inline]
fn quantize_size(pixel_size: f32) -> f32 {
    if pixel_size <= MAX_EXACT_SIZE {
        round_to_integer(pixel_size * 4.0).max(1.0) / 4.0
    } else {
        // Four sizes per octave. The offset keeps a quantised size as it is, despite rounding.
        ((pixel_size.log2() * 4.0 - 1e-3).ceil() / 4.0).exp2().min(MAX_RASTER_SIZE)
    }
}

/// `f32::round`, without the library call that it needs on baseline x86-64.
#[inline]
pub(super) fn round_to_integer(value: f32) -> f32 {
    (value + 0.5_f32.copysign(value)) as i64 as f32
}

/// The relation of one transform to the target's pixels.
#[derive(Clone, Copy)]
struct PixelGrid {
    to_canvas: Transform,
    /// `None` if the transform or the view does not keep glyphs aligned with pixels.
    from_canvas: Option<Transform>,
    pixels_per_unit: f32,
}

#[derive(Clone, Copy)]
struct SizeHistory {
    first_frame: u64,
    last_frame: u64,
    is_settled: bool,
}

/// Chooses [`RasterParams`]. While text zooms, it is drawn from one size per octave, because
/// rasterising every glyph again in each frame would take milliseconds.
#[derive(Default)]
pub(super) struct RasterChooser {
    frame_number: u64,
    /// The recent on-screen font sizes, by their rounded bits.
    sizes: FxHashMap<u32, SizeHistory>,
    last_new_size_frame: u64,
    new_size_frame_count: u32,
    /// These memoise the previous call in this frame.
    last_size: Option<(u32, bool)>,
    last_grid: Option<PixelGrid>,
}

impl RasterChooser {
    pub fn begin_frame(&mut self) {
        self.frame_number += 1;
        (self.last_size, self.last_grid) = (None, None);
        self.sizes.retain(|_, size| size.last_frame + 2 * SETTLE_FRAME_COUNT > self.frame_number);
    }

    /// Returns the parameters for a font of `native_size`, drawn at `scale`, and `origin` rounded to
    /// a pixel if glyphs are pixel-aligned.
    #[inline]
    pub fn choose_params(
        &mut self,
        frame: &Frame<'_>,
        native_size: f32,
        scale: f32,
        origin: Vec2<f64>,
    ) -> (RasterParams, Vec2<f64>) {
        let grid = self.get_pixel_grid(frame, origin);
        let density = grid.pixels_per_unit * scale;
        let pixel_size = native_size * density;
        let raster_size = match grid.from_canvas {
            _ if pixel_size > MAX_EXACT_SIZE => quantize_size(pixel_size),
            _ if !self.is_settled(pixel_size) => {
                (pixel_size.ceil() as u32).next_power_of_two() as f32
            }
            None => quantize_size(pixel_size),
            Some(from_canvas) => {
                let pixel = grid.to_canvas.apply_to_point(origin).cast().map(round_to_integer);
                let params = RasterParams { density, is_pixel_aligned: true };
                return (params, from_canvas.apply_to_point(pixel.cast()));
            }
        };
        (RasterParams { density: raster_size / native_size, is_pixel_aligned: false }, origin)
    }

    #[inline]
    fn get_pixel_grid(&mut self, frame: &Frame<'_>, origin: Vec2<f64>) -> PixelGrid {
        let (to_canvas, is_projected) = (frame.to_canvas(), frame.view().is_projected());
        match self.last_grid {
            Some(grid) if grid.to_canvas == to_canvas && !is_projected => grid,
            _ => {
                let is_aligned = !is_projected && to_canvas.keeps_rectangles_axis_aligned();
                let from_canvas = to_canvas.inverse().filter(|_| is_aligned);
                let pixels_per_unit = frame.pixels_per_unit(origin.cast::<f32>()) as f32;
                *self.last_grid.insert(PixelGrid { to_canvas, from_canvas, pixels_per_unit })
            }
        }
    }

    /// Records a use of `pixel_size`. Returns `false` if it is a step of a zoom.
    #[inline]
    fn is_settled(&mut self, pixel_size: f32) -> bool {
        // The low bits vary with rounding, for instance as text rotates.
        let key = pixel_size.to_bits().wrapping_add(1 << 6) >> 7;
        match self.last_size {
            Some((last_key, is_settled)) if last_key == key => is_settled,
            _ => {
                let is_settled = self.update_history(key);
                self.last_size.insert((key, is_settled)).1
            }
        }
    }

    fn update_history(&mut self, key: u32) -> bool {
        let frame_number = self.frame_number;
        let history = self.sizes.entry(key).or_insert_with(|| {
            self.new_size_frame_count = match frame_number - self.last_new_size_frame {
                0 => self.new_size_frame_count.max(1),
                1..=SETTLE_FRAME_COUNT => self.new_size_frame_count.saturating_add(1),
                _ => 1,
            };
            self.last_new_size_frame = frame_number;
            let is_settled = self.new_size_frame_count < ZOOM_FRAME_COUNT;
            SizeHistory { first_frame: frame_number, last_frame: frame_number, is_settled }
        });
        history.last_frame = frame_number;
        history.is_settled |= frame_number >= history.first_frame + SETTLE_FRAME_COUNT;
        history.is_settled
    }
}
