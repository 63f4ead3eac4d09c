//! Computes the blending order and cost of each frame.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;

use super::document::{Document, Frame, Layer};
use crate::Region;
use crate::formats::{Cause, Image};
use crate::math::Vec2;

/// The maximum number of pixels to decompress and blend for one file.
const MAX_BLENDED_PIXELS: u64 = 1 << 30;

pub(in crate::formats) struct CompositePlan<'d> {
    pub steps: Vec<Step<'d>>,
    /// The bounding box of the visible cels, clipped to the canvas.
    pub bounds: Region,
    /// The number of pixels to decompress and blend.
    pub blended_pixel_count: u64,
}

pub(in crate::formats) enum Step<'d> {
    Cel {
        layer: &'d Layer<'d>,
        cel: &'d CelChunk<'d>,
        size: [u32; 2],
    },
    /// Pushes a transparent surface for the following steps.
    OpenGroup,
    /// Pops a surface and blends it onto its parent.
    CloseGroup(&'d Layer<'d>),
}

/// Plans `frames` and checks their total cost before any pixels are allocated, because a small file
/// can describe any number of pixels. An error includes the frame's index.
pub(in crate::formats) fn plan_frames<'d>(
    document: &'d Document<'d>,
    frames: &'d [Frame<'d>],
) -> Result<Vec<CompositePlan<'d>>, (usize, Cause)> {
    let (mut output_pixel_count, mut blended_pixel_count) = (0, 0);
    let mut plan_frame = |frame| {
        let plan = CompositePlan::new(document, frame)?;
        output_pixel_count += plan.bounds.area();
        blended_pixel_count += plan.blended_pixel_count;
        Cause::check_limit(output_pixel_count, Image::MAX_PIXELS, "pixels in its frames")?;
        Cause::check_limit(blended_pixel_count, MAX_BLENDED_PIXELS, "pixels in its layers")?;
        Ok(plan)
    };
    let frames = frames.iter().enumerate();
    frames.map(|(index, frame)| plan_frame(frame).map_err(|cause| (index, cause))).collect()
}

impl<'d> CompositePlan<'d> {
    fn new(document: &'d Document<'d>, frame: &'d Frame<'d>) -> Result<Self, Cause> {
        let mut cels: Vec<_> = frame.cels.iter().collect();
        cels.retain(|&(&layer, _)| document.layers[layer].is_visible);
        cels.sort_by_key(|&(&layer, &(z_index, _))| (layer as i32 + i32::from(z_index), z_index));

        let mut plan =
            Self { steps: Vec::new(), bounds: Region::default(), blended_pixel_count: 0 };
        let mut open: &[usize] = &[];
        for (&layer, (_, cel)) in cels {
            let layer = &document.layers[layer];
            plan.change_groups(document, open, &layer.groups)?;
            open = &layer.groups;
            check_blend_mode(layer)?;
            let size = cel_size(document, layer, cel)?;
            let pixels = Region::whole(size).area();
            Cause::check_limit(pixels, Image::MAX_PIXELS, "pixels in a cel")?;
            plan.blended_pixel_count += pixels;
            plan.bounds = union(plan.bounds, clip_to_canvas(cel, size, document.size));
            plan.steps.push(Step::Cel { layer, cel, size });
        }
        plan.change_groups(document, open, &[])?;
        let groups = plan.steps.iter().filter(|step| matches!(step, Step::OpenGroup)).count();
        plan.blended_pixel_count += groups as u64 * plan.bounds.area();
        Ok(plan)
    }

    fn change_groups(
        &mut self,
        document: &'d Document<'d>,
        from: &[usize],
        to: &[usize],
    ) -> Result<(), Cause> {
        let common_depth = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        for &group in from[common_depth..].iter().rev() {
            check_blend_mode(&document.layers[group])?;
            self.steps.push(Step::CloseGroup(&document.layers[group]));
        }
        self.steps.extend(to[common_depth..].iter().map(|_| Step::OpenGroup));
        Ok(())
    }
}

pub(super) fn find_tileset<'d>(
    document: &'d Document<'d>,
    layer: &Layer<'_>,
) -> Result<&'d TilesetChunk<'d>, Cause> {
    let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
    tileset.ok_or_else(|| Cause::malformed(format!("layer {:?} has no tileset", layer.name)))
}

/// The cel's bounds clipped to `canvas`. The result may be empty.
pub(super) fn clip_to_canvas(cel: &CelChunk<'_>, size: [u32; 2], canvas: [u32; 2]) -> Region {
    let start = Vec2::new(cel.x, cel.y).map(i32::from);
    let [min, max] = [[0; 2], size].map(|corner| {
        Vec2::from(corner).zip_with(start, u32::saturating_add_signed).min(canvas.into())
    });
    Region::new(min.x, min.y, max.x - min.x, max.y - min.y)
}

fn check_blend_mode(layer: &Layer<'_>) -> Result<(), Cause> {
    match layer.mode {
        BlendMode::Unknown(mode) => Err(unsupported_error(layer, &format!("blend mode {mode}"))),
        _ => Ok(()),
    }
}

fn cel_size(
    document: &Document<'_>,
    layer: &Layer<'_>,
    cel: &CelChunk<'_>,
) -> Result<[u32; 2], Cause> {
    match cel.content {
        CelContent::Image(ref image) => Ok([image.width, image.height].map(u32::from)),
        CelContent::CompressedTilemap { width, height, bits_per_tile: 32, .. } => {
            let tileset = find_tileset(document, layer)?;
            if tileset.tiles.is_none() {
                return Err(unsupported_error(layer, "a tileset in another file"));
            }
            let sides = [(width, tileset.width), (height, tileset.height)];
            Ok(sides.map(|(tiles, side)| u32::from(tiles) * u32::from(side)))
        }
        _ => Err(unsupported_error(layer, "the cel type")),
    }
}

fn unsupported_error(layer: &Layer<'_>, feature: &str) -> Cause {
    Cause::Unsupported(format!("{feature}, on layer {:?},", layer.name))
}

/// The bounding box of `a` and `b`, ignoring empty regions.
fn union(a: Region, b: Region) -> Region {
    match (a.area(), b.area()) {
        (_, 0) => a,
        (0, _) => b,
        _ => a.union(b),
    }
}
