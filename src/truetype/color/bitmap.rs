//! Decodes and resamples embedded colour bitmaps.

use harfrust::{Font, GlyphId};
use read_fonts::model::glyph::bitmap::Pixels;
use tiny_skia::{FilterQuality, IntSize, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};

use super::{Canvas, MAX_SIDE, has_color_bitmaps};

pub(super) fn rasterize(font: &Font, glyph: GlyphId, scale: f32) -> Option<Canvas> {
    let strikes = has_color_bitmaps(font).then(|| font.bitmap_strikes())?;
    let bitmap = strikes.select_bitmap(glyph, Some(scale * f32::from(font.units_per_em())))?;
    let (mut image, extents) = (decode_pixels(bitmap.pixels())?, bitmap.extents());
    let mut canvas = Canvas::new(extents, scale)?;
    // Bilinear filtering aliases below half size, so this halves the image until it is near.
    while image.width() as f32 > 2.0 * extents.width * scale
        && image.width().min(image.height()) > 1
    {
        let mut half = Pixmap::new(image.width().div_ceil(2), image.height().div_ceil(2))?;
        let rect = Rect::from_xywh(0.0, 0.0, half.width() as f32, half.height() as f32)?;
        draw_stretched(&image, rect, &mut half);
        image = half;
    }
    let [left, top] = canvas.offset.map(|edge| edge as f32);
    let [x, y, width, height] =
        [extents.x_bearing, -extents.y_bearing, extents.width, extents.height]
            .map(|length| length * scale);
    draw_stretched(&image, Rect::from_xywh(x - left, y - top, width, height)?, &mut canvas.pixmap);
    Some(canvas)
}

fn decode_pixels(pixels: Pixels<'_>) -> Option<Pixmap> {
    match pixels {
        Pixels::Png(png) => {
            // The IHDR chunk's width and height, checked before the decoder allocates for them.
            let sides = png.get(16..24)?.as_chunks().0.iter().copied().map(u32::from_be_bytes);
            (sides.max()? <= MAX_SIDE).then(|| Pixmap::decode_png(png).ok())?
        }
        Pixels::Bgra(image) => {
            let pixels = image.data().as_chunks().0.iter();
            let rgba = pixels.flat_map(|&[b, g, r, a]: &[u8; 4]| [r.min(a), g.min(a), b.min(a), a]);
            Pixmap::from_vec(rgba.collect(), IntSize::from_wh(image.width(), image.height())?)
        }
        Pixels::Mask(_) => None,
    }
}

fn draw_stretched(image: &Pixmap, rect: Rect, target: &mut Pixmap) {
    let [scale_x, scale_y] =
        [rect.width() / image.width() as f32, rect.height() / image.height() as f32];
    let transform = Transform::from_row(scale_x, 0.0, 0.0, scale_y, rect.x(), rect.y());
    let shader =
        Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, transform);
    let path = tiny_skia::PathBuilder::from_rect(rect);
    let paint = Paint { shader, ..Paint::default() };
    target.fill_path(&path, &paint, tiny_skia::FillRule::Winding, Transform::identity(), None);
}
