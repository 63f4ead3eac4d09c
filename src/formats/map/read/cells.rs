//! The cells of a tile layer, in every encoding.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::formats::Cause;
use crate::formats::map::Map;
use crate::formats::syntax::{Attribute, Element, ParseResult, quote_excerpt};
use crate::math::Vec2;
use crate::{Flip, Tile, TileLayer};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map, a rotation by 60 degrees.
const FLIP_DIAGONAL: u32 = 1 << 29;
const ROTATE_120: u32 = 1 << 28;

type Decompressor = for<'a> fn(&'a [u8]) -> io::Result<Box<dyn Read + 'a>>;

const COMPRESSIONS: [(&str, Decompressor); 4] = [
    ("none", |bytes| Ok(Box::new(bytes))),
    ("zlib", |bytes| Ok(Box::new(ZlibDecoder::new(bytes)))),
    ("gzip", |bytes| Ok(Box::new(GzDecoder::new(bytes)))),
    ("zstd", |bytes| Ok(Box::new(StreamingDecoder::new(bytes).map_err(io::Error::other)?))),
];

/// A rectangle of cells that is encoded as a unit: a chunk, or a whole layer.
struct CellBlock<'e, 'a> {
    element: &'e Element<'a>,
    origin: [i64; 2],
    size: [u32; 2],
}

/// Splits a global tile id into its index and its flip and rotation flags.
pub(super) fn decode_gid(gid: u32, is_hexagonal: bool) -> Tile {
    let has = |flag: u32| gid & flag != 0;
    let flip = Flip::X.when(has(FLIP_X)) | Flip::Y.when(has(FLIP_Y));
    let tile = match gid & (ROTATE_120 - 1) {
        0 => Tile::EMPTY,
        id => Tile::new(id - 1),
    };
    if is_hexagonal {
        tile.flipped(flip).turned(u32::from(has(FLIP_DIAGONAL)) + 2 * u32::from(has(ROTATE_120)))
    } else {
        tile.flipped(flip | Flip::DIAGONAL.when(has(FLIP_DIAGONAL)))
    }
}

/// Adds the declared cell counts of the layers in `parent` to `count` and checks the limit, before
/// any cells are allocated.
pub(super) fn check_cell_count(
    parent: &Element<'_>,
    map: &Map,
    count: &mut u64,
) -> ParseResult<()> {
    let step: i64 = if map.is_infinite { TileLayer::CHUNK_SIDE.into() } else { 1 };
    for layer in parent.children_named("layer") {
        for CellBlock { element, origin, size } in list_blocks(layer, map)? {
            let end = Vec2::from(origin).map(|start| start.rem_euclid(step))
                + Vec2::from(size).cast::<i64>();
            let padded =
                end.map(|side| side.cast_unsigned().next_multiple_of(step.cast_unsigned()));
            *count = count.saturating_add(padded.x.saturating_mul(padded.y));
            Cause::check_limit(*count, Map::MAX_CELLS, "cells")
                .map_err(|cause| element.error(cause))?;
        }
    }
    parent.children_named("group").try_for_each(|group| check_cell_count(group, map, count))
}

pub(super) fn read_tile_layer(element: &Element<'_>, map: &Map) -> ParseResult<TileLayer> {
    let mut layer = TileLayer::endless();
    for block in list_blocks(element, map)? {
        let data = element.find_child("data").filter(|data| !is_empty_data(data));
        let tiles = data.map(|data| block.decode(data, map.grid.is_hexagonal())).transpose()?;
        match tiles {
            Some(tiles) if map.is_infinite => {
                let rows = tiles.chunks(block.size[0].max(1) as usize).zip(block.origin[1]..);
                rows.for_each(|(tiles, row)| layer.write_row([block.origin[0], row], tiles));
            }
            Some(tiles) => {
                layer = TileLayer::from_tiles(block.size, tiles)
                    .map_err(|cause| element.error(cause))?
            }
            None => layer = TileLayer::new(block.size).map_err(|cause| element.error(cause))?,
        }
    }
    Ok(layer)
}

pub(super) fn decode_base64(element: &Element<'_>) -> ParseResult<Vec<u8>> {
    let encoded: String = element.text.split_ascii_whitespace().collect();
    let bytes = STANDARD_PAD_INDIFFERENT.decode(encoded);
    bytes.map_err(|error| element.malformed(format!("invalid base64: {error}")))
}

fn is_empty_data(data: &Element<'_>) -> bool {
    data.text.is_empty() && data.children.is_empty() && data.get_str("encoding").is_none()
}

fn list_blocks<'e, 'a>(layer: &'e Element<'a>, map: &Map) -> ParseResult<Vec<CellBlock<'e, 'a>>> {
    let data = layer.find_child("data").unwrap_or(layer);
    if map.is_infinite && data.text.trim().is_empty() {
        let block = |element: &'e Element<'a>| {
            let origin = element.require_pair::<i32>(["x", "y"])?.map(i64::from);
            Ok(CellBlock { element, origin, size: element.require_pair(["width", "height"])? })
        };
        data.children_named("chunk").map(block).collect()
    } else if let Some(chunk) = data.find_child("chunk") {
        Err(chunk.malformed("only an infinite map has chunks"))
    } else {
        let size = layer.get_pair_or(["width", "height"], map.size)?;
        Ok(vec![CellBlock { element: data, origin: [0; 2], size }])
    }
}

impl CellBlock<'_, '_> {
    /// Allocates in proportion to the decoded cells, up to the declared count.
    fn decode(&self, data: &Element<'_>, is_hexagonal: bool) -> ParseResult<Vec<Tile>> {
        let [width, height] = self.size.map(|side| side as usize);
        let count_error = |found: &dyn std::fmt::Display| {
            self.element.malformed(format!("{width}x{height} cells expected, but {found} found"))
        };
        let mut tiles = Vec::new();
        let mut add = |gid: Result<u32, Cause>| {
            if tiles.len() == width * height {
                return Err(count_error(&"more"));
            }
            let gid = gid.map_err(|cause| {
                let x = self.origin[0] + (tiles.len() % width) as i64;
                let y = self.origin[1] + (tiles.len() / width) as i64;
                self.element.malformed(format!("cell {x},{y}: {cause}"))
            })?;
            tiles.push(decode_gid(gid, is_hexagonal));
            Ok(())
        };
        if data.get_enum("encoding", &[("csv", false), ("base64", true)])? {
            self.decompress(data.get_enum("compression", &COMPRESSIONS)?, |gid| add(Ok(gid)))?;
        } else {
            // A `char` pattern would use `memchr`, which is slower on fields this short.
            for word in self.element.text.trim().split_terminator([',']).map(str::trim_ascii) {
                let describe_error =
                    || Cause::malformed(format!("{} is not a tile id", quote_excerpt(word)));
                add(word.parse().ok().or_else(|| u32::parse(word)).ok_or_else(describe_error))?;
            }
        }
        if tiles.len() < width * height {
            return Err(count_error(&tiles.len()));
        }
        tiles.shrink_to_fit();
        Ok(tiles)
    }

    fn decompress(
        &self,
        decompressor: Decompressor,
        mut add: impl FnMut(u32) -> ParseResult<()>,
    ) -> ParseResult<()> {
        const BUFFER_SIZE: u64 = 1 << 16;
        let corrupt_data =
            |error: io::Error| self.element.malformed(format!("corrupt cell data: {error}"));
        let compressed = decode_base64(self.element)?;
        let (mut stream, mut buffer) =
            (decompressor(&compressed).map_err(corrupt_data)?, Vec::new());
        while stream.by_ref().take(BUFFER_SIZE).read_to_end(&mut buffer).map_err(corrupt_data)? > 0
        {
            let (ids, []) = buffer.as_chunks() else {
                return Err(self.element.malformed("the cell data is not a multiple of 4 bytes"));
            };
            ids.iter().try_for_each(|&id| add(u32::from_le_bytes(id)))?;
            buffer.clear();
        }
        Ok(())
    }
}
