//! Decompresses cels and blends them into a frame.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use flate2::bufread::ZlibDecoder;

use super::blend::blend;
use super::document::{Document, Frame, Layer, Palette};
use super::plan::{CompositePlan, Step, clip_to_canvas, find_tileset};
use crate::Region;
use crate::formats::image::multiply_unorm8;
use crate::formats::{Cause, Image};

pub(in crate::formats) struct Compositor<'d> {
    document: &'d Document<'d>,
    /// Decompressed pixels by tileset id, with the tiles stacked vertically.
    tilesets: HashMap<u32, Vec<u8>>,
    tileset_pixel_count: u64,
}

impl<'d> Compositor<'d> {
    pub fn new(document: &'d Document<'d>) -> Self {
        Self { document, tilesets: HashMap::new(), tileset_pixel_count: 0 }
    }

    /// Returns the pixels within `plan.bounds`, which must not be empty.
    pub fn composite(
        &mut self,
        frame: &Frame<'_>,
        plan: &CompositePlan<'d>,
    ) -> Result<Image, Cause> {
        let mut surface = Image::blank(plan.bounds.size())?;
        let mut parent_surfaces = Vec::new();
        for step in &plan.steps {
            match *step {
                Step::Cel { layer, cel, size } => {
                    let mut palette = *frame.palette;
                    if !layer.is_background {
                        palette[usize::from(self.document.transparent_index)] = [0; 4];
                    }
                    self.composite_cel((&mut surface, plan.bounds), layer, (cel, size), &palette)?;
                }
                Step::OpenGroup => {
                    parent_surfaces
                        .push(std::mem::replace(&mut surface, Image::blank(plan.bounds.size())?));
                }
                Step::CloseGroup(group) => {
                    let mut parent = parent_surfaces.pop().expect("group steps are balanced");
                    for (backdrop, &source) in
                        parent.pixels_mut().iter_mut().zip(&*surface.pixels_mut())
                    {
                        *backdrop = blend(*backdrop, source, group.opacity, group.mode);
                    }
                    surface = parent;
                }
            }
        }
        Ok(surface)
    }

    fn composite_cel(
        &mut self,
        (surface, bounds): (&mut Image, Region),
        layer: &Layer<'_>,
        (cel, size): (&CelChunk<'_>, [u32; 2]),
        palette: &Palette,
    ) -> Result<(), Cause> {
        let visible = clip_to_canvas(cel, size, self.document.size);
        if visible.area() == 0 {
            return Ok(());
        }
        let (stored, depth) = (self.decode_cel(layer, cel, size)?, self.document.bytes_per_pixel);
        let opacity = multiply_unorm8(cel.opacity, layer.opacity);
        let canvas_to_cel =
            |coordinate: u32, start: i16| (i64::from(coordinate) - i64::from(start)) as usize;
        for y in visible.y..visible.bottom() {
            let from = canvas_to_cel(y, cel.y) * size[0] as usize + canvas_to_cel(visible.x, cel.x);
            let to = ((y - bounds.y) * bounds.width + visible.x - bounds.x) as usize;
            let row = &mut surface.pixels_mut()[to..][..visible.width as usize];
            for (backdrop, source) in row.iter_mut().zip(stored[from * depth..].chunks_exact(depth))
            {
                let source = match *source {
                    [red, green, blue, alpha] => [red, green, blue, alpha],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    _ => palette[usize::from(source[0])],
                };
                *backdrop = blend(*backdrop, source, opacity, layer.mode);
            }
        }
        Ok(())
    }

    /// Returns a cel's pixels in the file's colour depth, in row-major order.
    fn decode_cel<'c>(
        &mut self,
        layer: &Layer<'_>,
        cel: &CelChunk<'c>,
        size: [u32; 2],
    ) -> Result<Cow<'c, [u8]>, Cause> {
        let length = Region::whole(size).area() as usize * self.document.bytes_per_pixel;
        match cel.content {
            CelContent::Image(ref image) if image.compressed => {
                inflate(image.data, length).map(Cow::Owned)
            }
            CelContent::Image(ref image) => {
                image.data.get(..length).map(Cow::Borrowed).ok_or_else(corrupt_data)
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
                ..
            } => {
                // `aseprite_loader` swaps the x and y flip masks.
                let masks =
                    [bitmask_tile_id, bitmask_y_flip, bitmask_x_flip, bitmask_diagonal_flip];
                let cells = inflate(data, usize::from(width) * usize::from(height) * 4)?;
                let tileset = find_tileset(self.document, layer)?;
                self.render_tilemap(tileset, cells.as_chunks().0, masks, size).map(Cow::Owned)
            }
            _ => unreachable!("planning rejects other cel types"),
        }
    }

    fn render_tilemap(
        &mut self,
        tileset: &TilesetChunk<'_>,
        cells: &[[u8; 4]],
        [id_mask, flips @ ..]: [u32; 4],
        size: [u32; 2],
    ) -> Result<Vec<u8>, Cause> {
        let depth = self.document.bytes_per_pixel;
        let transparent = [if depth == 1 { self.document.transparent_index } else { 0 }; 4];
        let tiles = self.decode_tileset(tileset)?;
        let [width, height] = [tileset.width, tileset.height].map(usize::from);
        let mut pixels = Vec::with_capacity(Region::whole(size).area() as usize * depth);
        for (row, y) in cells
            .chunks(size[0] as usize / width)
            .flat_map(|row| (0..height).map(move |y| (row, y)))
        {
            for cell in row.iter().map(|cell| u32::from_le_bytes(*cell)) {
                let [flip_x, flip_y, transpose] = flips.map(|mask| cell & mask != 0);
                let tile =
                    tiles.chunks_exact(width * height * depth).nth((cell & id_mask) as usize);
                let v = if flip_y { height - 1 - y } else { y };
                for u in (0..width).map(|x| if flip_x { width - 1 - x } else { x }) {
                    let (u, v) = if transpose { (v, u) } else { (u, v) };
                    let tile = tile.filter(|_| u < width && v < height);
                    pixels.extend(
                        &tile.map_or(&transparent[..], |tile| &tile[(v * width + u) * depth..])
                            [..depth],
                    );
                }
            }
        }
        Ok(pixels)
    }

    fn decode_tileset(&mut self, tileset: &TilesetChunk<'_>) -> Result<&[u8], Cause> {
        Ok(match self.tilesets.entry(tileset.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let tile = u64::from(tileset.width) * u64::from(tileset.height);
                let pixels = tile * u64::from(tileset.number_of_tiles);
                self.tileset_pixel_count = self.tileset_pixel_count.saturating_add(pixels);
                Cause::check_limit(
                    self.tileset_pixel_count,
                    Image::MAX_PIXELS,
                    "pixels in its tilesets",
                )?;
                let data = tileset.tiles.as_ref().map_or(&[][..], |tiles| tiles.data);
                entry.insert(inflate(data, pixels as usize * self.document.bytes_per_pixel)?)
            }
        })
    }
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    // Reading one extra byte makes the decoder verify its checksum.
    match ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes) {
        Ok(read) if read == length => Ok(bytes),
        _ => Err(corrupt_data()),
    }
}

fn corrupt_data() -> Cause {
    Cause::malformed("a cel's pixels are truncated or corrupt")
}
