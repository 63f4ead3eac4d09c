//! The layers, cels and palettes of an `.aseprite` file, still compressed.
//!
//! Chunks that a sheet does not use are skipped unparsed, so they cannot fail a load.

use std::collections::HashMap;
use std::rc::Rc;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_chunk;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};

use crate::formats::Cause;

/// The maximum nesting depth of layer groups.
const MAX_GROUP_DEPTH: u64 = 64;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;

mod chunk {
    pub const OLD_PALETTE: u16 = 0x0004;
    pub const SIX_BIT_PALETTE: u16 = 0x0011;
    pub const LAYER: u16 = 0x2004;
    pub const CEL: u16 = 0x2005;
    pub const TAGS: u16 = 0x2018;
    pub const PALETTE: u16 = 0x2019;
    pub const SLICE: u16 = 0x2022;
    pub const TILESET: u16 = 0x2023;
}

mod flag {
    pub const LAYERS_HAVE_OPACITY: u32 = 1;
    pub const ISOLATED_GROUPS: u32 = 2;

    pub const VISIBLE: u16 = 1;
    pub const BACKGROUND: u16 = 8;
    pub const REFERENCE: u16 = 64;
}

pub(in crate::formats) type Palette = [[u8; 4]; 256];

pub(in crate::formats) struct Document<'a> {
    pub size: [u32; 2],
    /// 4 for RGBA, 2 for grey and alpha, 1 for an index.
    pub bytes_per_pixel: usize,
    pub transparent_index: u8,
    pub layers: Vec<Layer<'a>>,
    pub tilesets: HashMap<u32, TilesetChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
}

pub(in crate::formats) struct Layer<'a> {
    pub name: &'a str,
    /// Whether the layer and all its ancestors are visible.
    pub is_visible: bool,
    pub is_background: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    pub tileset: Option<u32>,
    /// The indices of its isolated ancestor groups, outermost first. An isolated group is flattened
    /// before it is blended.
    pub groups: Vec<usize>,
}

pub(in crate::formats) struct Frame<'a> {
    pub milliseconds: u16,
    pub palette: Rc<Palette>,
    /// Z-index and cel by layer index, with links resolved.
    pub cels: HashMap<usize, (i16, Rc<CelChunk<'a>>)>,
}

impl<'a> Document<'a> {
    /// An error includes the byte offset of the invalid frame or chunk.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, (usize, Cause)> {
        let mut parser = Parser::new(bytes).map_err(|cause| (0, cause))?;
        let mut rest = &bytes[HEADER_BYTES..];
        for _ in 0..parser.header.frames {
            let start = bytes.len() - rest.len();
            let frame = split_block(&mut rest, FRAME_HEADER_BYTES).map_err(|e| (start, e))?;
            let (mut parsed_frame, count) = parser.start_frame(frame).map_err(|e| (start, e))?;
            let mut chunks = &frame[FRAME_HEADER_BYTES..];
            for _ in 0..count {
                let offset = start + frame.len() - chunks.len();
                split_block(&mut chunks, CHUNK_HEADER_BYTES)
                    .and_then(|chunk| parser.add_chunk(&mut parsed_frame, chunk))
                    .map_err(|cause| (offset, cause))?;
            }
            parser.document.frames.push(parsed_frame);
        }
        Ok(parser.document)
    }
}

struct Parser<'a> {
    header: Header,
    document: Document<'a>,
    /// The ancestors of the last layer, followed by that layer if it is a group.
    open_groups: Vec<usize>,
    has_new_palette: bool,
}

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, Cause> {
        let header = map_parse_error(parse_header(bytes), "header")?;
        let depth = header.color_depth;
        let unknown = || Cause::Unsupported(format!("a colour depth of {} bits", depth.bpp()));
        let document = Document {
            size: [header.width, header.height].map(u32::from),
            bytes_per_pixel: depth.pixel_size().ok_or_else(unknown)?,
            transparent_index: header.transparent_index,
            layers: Vec::new(),
            tilesets: HashMap::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        Ok(Self { header, document, open_groups: Vec::new(), has_new_palette: false })
    }

    /// Parses a frame header. Returns the frame without cels, and its chunk count.
    fn start_frame(&self, bytes: &[u8]) -> Result<(Frame<'a>, u32), Cause> {
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        if word(4) != 0xf1fa {
            return Err(Cause::malformed("invalid frame signature"));
        }
        // Older files have only the file-wide duration and the 16-bit chunk count.
        #[allow(deprecated)]
        let milliseconds = if word(8) == 0 { self.header.speed } else { word(8) };
        let count = match u32::from(word(12)) | u32::from(word(14)) << 16 {
            0 => word(6).into(),
            count => count,
        };
        let last = self.document.frames.last();
        let palette = last.map_or_else(|| Rc::new([[0; 4]; 256]), |last| last.palette.clone());
        Ok((Frame { milliseconds, palette, cels: HashMap::new() }, count))
    }

    fn add_chunk(&mut self, frame: &mut Frame<'a>, chunk: &'a [u8]) -> Result<(), Cause> {
        let (kind, data) = (u16::from_le_bytes([chunk[4], chunk[5]]), &chunk[CHUNK_HEADER_BYTES..]);
        let is_indexed = self.document.bytes_per_pixel == 1;
        match kind {
            chunk::LAYER => self.add_layer(&map_parse_error(parse_layer_chunk(data), "layer")?)?,
            chunk::CEL => self.add_cel(frame, map_parse_error(parse_cel_chunk(data), "cel")?)?,
            chunk::TAGS => {
                self.document.tags.extend(map_parse_error(parse_tags_chunk(data), "tag")?.tags)
            }
            chunk::SLICE => {
                self.document.slices.push(map_parse_error(parse_slice_chunk(data), "slice")?)
            }
            chunk::TILESET => {
                let tileset = map_parse_error(parse_tileset_chunk(data), "tileset")?;
                self.document.tilesets.insert(tileset.id, tileset);
            }
            chunk::PALETTE if is_indexed => {
                self.has_new_palette = true;
                apply_palette_chunk(Rc::make_mut(&mut frame.palette), data)?;
            }
            chunk::OLD_PALETTE | chunk::SIX_BIT_PALETTE if is_indexed && !self.has_new_palette => {
                let max_value = if kind == chunk::OLD_PALETTE { 255 } else { 63 };
                apply_old_palette_chunk(Rc::make_mut(&mut frame.palette), data, max_value)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_layer(&mut self, layer: &LayerChunk<'a>) -> Result<(), Cause> {
        let layers = &mut self.document.layers;
        Cause::check_limit(layers.len() as u64 + 1, 1 << 16, "layers")?;
        self.open_groups.truncate(layer.child_level.into());
        Cause::check_limit(self.open_groups.len() as u64, MAX_GROUP_DEPTH, "nested groups")?;
        let is_parent_visible =
            self.open_groups.last().is_none_or(|&group| layers[group].is_visible);
        let (has, file_has) =
            (|bit| layer.flags.bits() & bit != 0, |bit| self.header.flags & bit != 0);
        let is_background = has(flag::BACKGROUND);
        let has_opacity = file_has(flag::LAYERS_HAVE_OPACITY) && !is_background;
        layers.push(Layer {
            name: layer.name,
            is_visible: is_parent_visible && has(flag::VISIBLE) && !has(flag::REFERENCE),
            is_background,
            mode: if is_background { BlendMode::Normal } else { layer.blend_mode },
            opacity: if has_opacity { layer.opacity } else { 255 },
            tileset: layer.tileset_index,
            groups: if file_has(flag::ISOLATED_GROUPS) { self.open_groups.clone() } else { vec![] },
        });
        if matches!(layer.layer_type, LayerType::Group) {
            self.open_groups.push(layers.len() - 1);
        }
        Ok(())
    }

    fn add_cel(&self, frame: &mut Frame<'a>, cel: CelChunk<'a>) -> Result<(), Cause> {
        let (layer, z_index) = (usize::from(cel.layer_index), cel.z_index);
        if layer >= self.document.layers.len() {
            return Err(Cause::malformed(format!(
                "a cel is on layer {layer}, which does not exist"
            )));
        }
        let cel = if let CelContent::LinkedCel { frame_position } = cel.content {
            // `frames` contains only earlier frames, so links cannot form a cycle.
            let earlier = self.document.frames.get(usize::from(frame_position));
            let invalid_link = format!(
                "a cel links to frame {frame_position}, which has no earlier cel on its layer"
            );
            earlier
                .and_then(|frame| frame.cels.get(&layer))
                .ok_or(Cause::Malformed(invalid_link))?
                .1
                .clone()
        } else {
            Rc::new(cel)
        };
        frame.cels.insert(layer, (z_index, cel));
        Ok(())
    }
}

fn apply_palette_chunk(palette: &mut Palette, data: &[u8]) -> Result<(), Cause> {
    // `aseprite_loader` takes the entry count from the palette size field, and rejects indices
    // above 255. Patch both fields in a copy to cover only the changed entries up to 255.
    let mut data = data.to_vec();
    if let [size, first, last, ..] = data.as_chunks_mut::<4>().0 {
        let (from, to) = (u32::from_le_bytes(*first), u32::from_le_bytes(*last).min(255));
        (*size, *last) = ((to + 1).saturating_sub(from).to_le_bytes(), to.to_le_bytes());
    }
    let chunk = map_parse_error(parse_palette_chunk(&data), "palette")?;
    for (index, entry) in chunk.indices.zip(chunk.entries) {
        let color = entry.color;
        palette[usize::from(index)] = [color.red, color.green, color.blue, color.alpha];
    }
    Ok(())
}

fn apply_old_palette_chunk(
    palette: &mut Palette,
    data: &[u8],
    max_value: u16,
) -> Result<(), Cause> {
    let mut index = 0;
    for packet in map_parse_error(parse_old_palette_chunk(data), "palette")?.packets {
        index += usize::from(packet.entries_to_skip);
        for (entry, color) in palette.iter_mut().skip(index).zip(&packet.colors) {
            let [red, green, blue] = [color.red, color.green, color.blue]
                .map(|value| (u16::from(value) * 255 / max_value) as u8);
            *entry = [red, green, blue, 255];
        }
        index += packet.colors.len();
    }
    Ok(())
}

/// Splits a length-prefixed frame or chunk off the start of `rest`.
fn split_block<'a>(rest: &mut &'a [u8], header_bytes: usize) -> Result<&'a [u8], Cause> {
    let length = rest.first_chunk().map(|length| u32::from_le_bytes(*length) as usize);
    let block = length.and_then(|length| rest.split_off(..length));
    let block = block.filter(|block| block.len() >= header_bytes);
    block.ok_or_else(|| Cause::malformed("the file is truncated or corrupt"))
}

fn map_parse_error<T>(result: ParseResult<'_, T>, chunk_name: &str) -> Result<T, Cause> {
    let corrupt_data = |_| Cause::malformed(format!("a {chunk_name} is truncated or corrupt"));
    result.map(|(_, value)| value).map_err(corrupt_data)
}
