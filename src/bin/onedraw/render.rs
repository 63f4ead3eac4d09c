//! `onedraw render`: draws a file to a PNG without a window.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use onedraw::engine::{self, Api, Canvas};
use onedraw::formats::{Cause, Image};
use onedraw::math::Vec2;
use onedraw::{Batch, Color, Transform, View};

use crate::document::{Content, Document, DocumentArgs, SheetLayout};
use crate::error::{Error, Result};

/// The maximum side of a render tile, in both output and content pixels. Every context supports it.
const MAX_TILE_SIDE: f64 = 1024.0;
/// How far from a pixel any filter reads, in output or content pixels, whichever are larger.
const FILTER_REACH: f64 = 4.0;

#[derive(Debug, Args)]
pub struct RenderArgs {
    #[command(flatten)]
    document: DocumentArgs,
    /// The output file
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Enlarge or shrink by this factor
    #[arg(long, value_name = "S", default_value_t = 1.0, value_parser = parse_scale)]
    scale: f64,
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    let is_valid = |scale: &f64| scale.is_normal() && *scale > 0.0;
    text.parse().ok().filter(is_valid).ok_or("expected a number above zero")
}

pub fn render(RenderArgs { document: args, output, scale }: &RenderArgs) -> Result<()> {
    let layout = if args.time.is_some() { SheetLayout::Animation } else { SheetLayout::Frames };
    let file = args.resolve_file()?;
    let mut document = Document::load(&file, args, layout)?;
    let (size, zoom) = compute_output_size(&document.content, *scale);
    let too_large = |cause| Cause::Malformed(format!("{cause}; use a smaller --scale"));
    let mut image = Image::blank(size.into()).map_err(|cause| file.error(too_large(cause)))?;
    render_tiled(&mut document, zoom, args.time.unwrap_or_default(), &mut image)
        .map_err(|cause| Error::Drawing { path: args.file.clone(), cause: cause.into() })?;
    drop(document);
    Ok(image.save(output)?)
}

/// Returns the output size, and the scale factors from content to output pixels.
fn compute_output_size(content: &Content, scale: f64) -> (Vec2<u32>, Vec2<f64>) {
    let content_size = Vec2::from(content.size()).cast::<f64>();
    let round_size =
        |round: fn(f64) -> f64| content_size.map(|side| round(side * scale).max(1.0) as u32);
    match content {
        // Rounds down, as `tmxrasterizer` does.
        Content::Map(_) => (round_size(f64::floor), Vec2::splat(scale)),
        Content::Font(_) => (round_size(f64::ceil), Vec2::splat(scale)),
        // Adjusts the factors to the rounded size, so that no edge pixel is left transparent.
        Content::Image(_) | Content::Sheet(_) => {
            let size = round_size(f64::round);
            (size, size.cast::<f64>() / content_size)
        }
    }
}

/// Renders tile by tile, because `image` may be larger than a framebuffer can be.
fn render_tiled(
    document: &mut Document,
    zoom: Vec2<f64>,
    now: Duration,
    image: &mut Image,
) -> engine::Result<()> {
    let size = Vec2::from(image.size());
    let tile_size = (zoom.min(Vec2::splat(1.0)) * MAX_TILE_SIDE).cast::<u32>();
    let tile_size = tile_size.max(Vec2::splat(1)).min(size);
    let (mut canvas, mut batch) =
        (Canvas::headless(tile_size.to_array(), Api::Gl)?, Batch::default());
    // Each map tile is drawn once, so baking would only add time.
    batch.set_composes_tiles(false);
    let filter_reach = zoom.map(|zoom| FILTER_REACH / zoom.min(1.0));
    let columns = (0..size.x).step_by(tile_size.x as usize);
    let rows = (0..size.y).step_by(tile_size.y as usize);

    for origin in rows.flat_map(|y| columns.clone().map(move |x| Vec2::new(x, y))) {
        let [min, max] = [origin, origin + tile_size].map(|corner| corner.cast::<f64>() / zoom);
        document.prepare([min - filter_reach, max + filter_reach])?;
        let translation = (-origin.cast::<f64>()).into();
        let to_tile = Transform::from_columns([[zoom.x, 0.0], [0.0, zoom.y], translation]);
        let mut frame = batch.begin(&mut document.atlas, View::new(tile_size.to_array()));
        frame.with_transform(to_tile, |frame| document.content.draw(frame, now));
        if let Some(rejection) = frame.first_rejection() {
            return Err(rejection.clone().into());
        }
        canvas.clear(Color::TRANSPARENT);
        canvas.draw(&frame)?;
        image.paste(&canvas.screenshot()?, origin);
    }
    Ok(())
}
