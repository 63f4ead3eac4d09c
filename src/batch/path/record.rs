//! Runs the path pipeline, and records its tiles as quads or as a mask.

use std::ops::Range;

use super::contours::Contours;
use super::dash::dash_contours;
use super::flatten::Flattener;
use super::seams::SeamDetector;
use super::space::PathSpace;
use super::stroker::Stroker;
use super::tiler::Tiler;
use super::{FillRule, Segment, Stroke};
use crate::batch::sprites::to_source;
use crate::batch::{Blend, Frame, Paint, Transform};
use crate::encoding::{
    BlendMode, ClipFlags, CoverageFlags, PATH_TILE_SIZE, PathMask, PathTileInstance, QuadKind,
    ShaderFeatures, Style,
};
use crate::math::{Bounds, Vec2};
use crate::{Error, Result};

/// In pixels. Differences and products of smaller coordinates cannot overflow.
const MAX_COORDINATE: f64 = 1e150;

/// The memory of each stage, which is reused for every path.
#[derive(Default)]
pub(crate) struct PathBuffers {
    flattened: Contours,
    dashes: Contours,
    outline: Contours,
    /// The contours that are filled, in pixels.
    projected: Contours,
    tiler: Tiler,
    seams: SeamDetector,
}

#[derive(Clone, Copy)]
pub(crate) enum PathStyle<'a> {
    Fill(FillRule),
    Stroke(Stroke<'a>),
}

/// A path that is in the [`Tiler`], until the next one is binned.
pub(crate) struct BinnedPath {
    /// In the current coordinates.
    bounds: Bounds,
    /// The visible pixels that it may cover.
    pixel_bounds: Bounds,
    flags: CoverageFlags,
}

impl PathBuffers {
    pub fn begin_frame(&mut self) {
        for contours in
            [&mut self.flattened, &mut self.dashes, &mut self.outline, &mut self.projected]
        {
            contours.begin_frame();
        }
        self.tiler.begin_frame();
        self.seams.begin_frame();
    }

    /// Sets `projected`, and returns its bounds in the path's own coordinates.
    fn build_contours(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        style: PathStyle<'_>,
        space: &PathSpace,
        is_aliased: bool,
    ) -> Result<Bounds> {
        let filled = match style {
            PathStyle::Fill(_) => {
                Flattener::for_fill(space).flatten(segments, &mut self.flattened)?;
                &self.flattened
            }
            PathStyle::Stroke(stroke) => {
                self.expand_stroke(segments, &stroke, space, is_aliased)?;
                &self.outline
            }
        };
        space.project(filled, &mut self.projected);
        Ok(filled.compute_bounds())
    }

    fn expand_stroke(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        stroke: &Stroke<'_>,
        space: &PathSpace,
        is_aliased: bool,
    ) -> Result<()> {
        stroke.validate()?;
        let mut half_thickness = f64::from(stroke.thickness).max(0.0) / 2.0;
        let cull_bounds = space.visible.expand(half_thickness * stroke.max_extent());
        Flattener::for_stroke(space, cull_bounds, half_thickness, stroke.is_dashed())
            .flatten(segments, &mut self.flattened)?;
        if half_thickness == 0.0 {
            self.outline.clear();
            return Ok(());
        }
        if let Some(first) = self.flattened.points().first().filter(|_| is_aliased) {
            // A thinner line would miss pixel centres.
            half_thickness = half_thickness.max(space.compute_pixel_size(first.position) / 2.0);
        }
        let mut contours = &self.flattened;
        if stroke.is_dashed() {
            dash_contours(contours, stroke, cull_bounds, &mut self.dashes)?;
            contours = &self.dashes;
        }
        Stroker { space, stroke, half_thickness, output: &mut self.outline }.expand(contours)
    }
}

impl Frame<'_> {
    /// Draws a path that `to_local` maps to the current coordinates.
    pub(in crate::batch) fn record_path(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        style: PathStyle<'_>,
        to_local: Transform,
        paint: Paint,
    ) {
        let Some(path) = self.bin_visible_path(segments, style, to_local) else { return };
        let is_fill = matches!(style, PathStyle::Fill(_)) && paint.blend == Blend::Normal;
        self.record_detecting_seams(is_fill.then_some(paint.color.a), |frame| {
            if !frame.view().is_projected() {
                return frame.push_tiles(&path, paint);
            }
            // Tiles are aligned to the window, so in a host's world they mask a quad of its plane.
            frame.with_path_mask(&path, |frame| {
                let bounds = frame.expand_by_pixels(path.bounds);
                let origin = frame.scope.origin.cast::<f64>();
                frame.push_solid_quad(bounds.translate(-origin).corners(), paint);
            })
        });
    }

    /// As [`bin_path`](Self::bin_path), but it counts a path that is rejected or culled.
    pub(super) fn bin_visible_path(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        style: PathStyle<'_>,
        to_local: Transform,
    ) -> Option<BinnedPath> {
        let result = self.bin_path(segments, style, to_local);
        self.batch.culled_count += usize::from(matches!(result, Ok(None)));
        result.unwrap_or_else(|reason| {
            self.reject(reason);
            None
        })
    }

    /// Returns `None` if the path covers nothing that is visible.
    pub(in crate::batch) fn bin_path(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        style: PathStyle<'_>,
        to_local: Transform,
    ) -> Result<Option<BinnedPath>> {
        let space = PathSpace::new(self.batch, to_local);
        if space.visible.is_empty() {
            return Ok(None);
        }
        let (is_aliased, buffers) = (self.batch.is_aliased, &mut self.batch.path_buffers);
        let bounds = buffers.build_contours(segments, style, &space, is_aliased)?;
        let is_in_range = |value: f64| value.abs() < MAX_COORDINATE;
        if !buffers.projected.points().iter().all(|point| point.position.all(is_in_range)) {
            return Err(Error::NotFinite { parameter: "path's position in the window" });
        }
        let Bounds { min, max } =
            buffers.projected.compute_bounds().intersection(space.pixel_bounds);
        if !min.all_lt(max) {
            return Ok(None);
        }
        let pixel_bounds = Bounds { min: min.floor(), max: max.ceil() };
        buffers.tiler.bin(&buffers.projected, pixel_bounds)?;
        let mut flags = CoverageFlags::empty();
        flags.set(CoverageFlags::ALIASED, is_aliased);
        flags.set(CoverageFlags::EVEN_ODD, matches!(style, PathStyle::Fill(FillRule::EvenOdd)));
        Ok(Some(BinnedPath { bounds: to_local.apply_to_bounds(bounds), pixel_bounds, flags }))
    }

    /// Runs `record`, which draws the binned path and returns the range of its tiles. With an
    /// `alpha`, the path is a source-over fill that may abut others.
    pub(super) fn record_detecting_seams(
        &mut self,
        alpha: Option<u8>,
        record: impl FnOnce(&mut Self) -> Range<u32>,
    ) {
        let instance_count = self.batch.instances.len();
        let tiles = record(self);
        let batch = &mut *self.batch;
        // The aux data of a scope without instances is discarded.
        if let Some(alpha) = alpha
            && batch.instances.len() > instance_count
            && batch.state.blend == BlendMode::NORMAL
            && !batch.is_aliased
        {
            let PathBuffers { seams, projected, .. } = &mut batch.path_buffers;
            seams.add_fill(projected, tiles, alpha, &mut batch.aux_data);
        }
    }

    /// Runs `draw` under `path` as a mask, and returns the range of its tiles.
    pub(super) fn with_path_mask(
        &mut self,
        path: &BinnedPath,
        draw: impl FnOnce(&mut Self),
    ) -> Range<u32> {
        let mut tiles = 0..0;
        self.with_state(|frame| tiles = frame.push_path_mask(path, false), draw);
        tiles
    }

    /// Adds `path` to the current state's masks, and returns the range of its tiles.
    pub(in crate::batch) fn push_path_mask(
        &mut self,
        path: &BinnedPath,
        is_inverted: bool,
    ) -> Range<u32> {
        let tiles = self.encode_tiles(path);
        let batch = &mut *self.batch;
        let tiler = &batch.path_buffers.tiler;
        let size = tiler.visible_size();
        let table = batch.aux_data.texels().len() as u32;
        let entries = batch.aux_data.push_zeroed((size.x * size.y).div_ceil(4)).as_flattened_mut();
        for (entry, tile) in entries.iter_mut().zip(tiler.iter_rows().flatten()) {
            *entry = tile;
        }
        let to_grid = (batch.view.canvas_to_pixels(batch.state.z))
            .post_transform(Transform::from_translation(-tiler.origin()));
        let mask = PathMask {
            size: size.cast().into(),
            table,
            padding: 0,
            w_coefficients: to_grid.w_coefficients().map(|value| value as f32),
            trailing_padding: 0,
        };
        self.push_mask_node(to_grid.numerator(), ClipFlags::PATH, mask, path.bounds, is_inverted);
        tiles
    }

    /// Records a quad for each tile with lines, and for each run of covered tiles in a row.
    fn push_tiles(&mut self, path: &BinnedPath, paint: Paint) -> Range<u32> {
        let tiles = self.encode_tiles(path);
        let source = to_source(self.atlas.white_sprite());
        let source = source.with_kind(QuadKind::PATH_TILE).with_unsmoothed(true);
        let style = Style::DEFAULT.with_blend(paint.blend.to_mode());
        let tiler = std::mem::take(&mut self.batch.path_buffers.tiler);
        for (row_index, row) in tiler.iter_rows().enumerate() {
            let mut row = row.enumerate().peekable();
            while let Some((first_column, tile)) = row.next() {
                let mut end_column = first_column + 1;
                while row.next_if(|&(_, next)| next == tile).is_some() {
                    end_column += 1;
                }
                if tile == 0 {
                    continue;
                }
                let [min, max] =
                    [[first_column, row_index], [end_column, row_index + 1]].map(|cell| {
                        tiler.origin() + Vec2::from(cell).cast::<f64>() * f64::from(PATH_TILE_SIZE)
                    });
                let bounds = Bounds { min, max }.intersection(path.pixel_bounds);
                let (position, size) = (bounds.min.cast().into(), bounds.size().cast().into());
                let tint = paint.color.to_rgba8();
                let quad = PathTileInstance { position, size, tile, tint, source, style };
                self.batch.push(&self.scope, bytemuck::cast(quad));
            }
        }
        self.batch.path_buffers.tiler = tiler;
        tiles
    }

    fn encode_tiles(&mut self, path: &BinnedPath) -> Range<u32> {
        let batch = &mut *self.batch;
        batch.features |= ShaderFeatures::PATHS;
        batch.path_buffers.tiler.encode(path.flags, &mut batch.aux_data)
    }
}
