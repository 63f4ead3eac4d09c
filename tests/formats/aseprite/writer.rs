//! Writes `.aseprite` files, field by field as Aseprite's specification lists them.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub type Chunk = Vec<u8>;

pub const VISIBLE: i32 = 1;
pub const IMAGE: i32 = 0;
pub const GROUP: i32 = 1;
pub const TILEMAP: i32 = 2;
/// The transparent palette index of an indexed file.
pub const TRANSPARENT_INDEX: u8 = 2;

pub fn encode_words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub fn encode_dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn encode_string(text: &str) -> Vec<u8> {
    [&encode_words(&[text.len() as i32]), text.as_bytes()].concat()
}

fn compress_zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A file, frame or chunk: a length, a type word and the contents.
pub fn encode_block(kind: i32, parts: &[&[u8]]) -> Chunk {
    let body = parts.concat();
    [encode_dwords(&[body.len() as u32 + 6]), encode_words(&[kind]), body].concat()
}

/// Frame `n` lasts `10 * (n + 1)` milliseconds.
pub fn encode_file([width, height]: [i32; 2], bits: i32, frames: &[Vec<Chunk>]) -> Vec<u8> {
    let mut header =
        encode_words(&[frames.len() as i32, width, height, bits, 3, 0, 100, 0, 0, 0, 0]);
    header.push(TRANSPARENT_INDEX);
    header.resize(122, 0);
    let frames = frames.iter().zip(1..).flat_map(|(chunks, number)| {
        encode_block(
            0xf1fa,
            &[&encode_words(&[chunks.len() as i32, 10 * number, 0, 0, 0]), &chunks.concat()],
        )
    });
    encode_block(0xa5e0, &[&header, &frames.collect::<Vec<_>>()])
}

/// A tilemap layer has tileset 0.
pub fn encode_layer([flags, kind, level]: [i32; 3], mode: i32, opacity: i32) -> Chunk {
    let fields = encode_words(&[flags, kind, level, 0, 0, mode, opacity, 0]);
    encode_block(0x2004, &[&fields, &encode_string("ink"), &[0; 4]])
}

pub fn encode_default_layer() -> Chunk {
    encode_layer([VISIBLE, IMAGE, 0], 0, 255)
}

fn encode_cel_chunk([layer, x, y, z]: [i32; 4], kind: i32, fields: &[i32], data: &[u8]) -> Chunk {
    encode_block(
        0x2005,
        &[
            &encode_words(&[layer, x, y]),
            &[255],
            &encode_words(&[kind, z]),
            &[0; 5],
            &encode_words(fields),
            data,
        ],
    )
}

/// `at` is the layer, x, y and z-index.
pub fn encode_cel(at: [i32; 4], size: [i32; 2], pixels: &[u8]) -> Chunk {
    encode_cel_chunk(at, 2, &size, &compress_zlib(pixels))
}

pub fn encode_pixel_cel(layer: i32, x: i32, color: [u8; 4]) -> Chunk {
    encode_cel_chunk([layer, x, 0, 0], 0, &[1, 1], &color)
}

pub fn encode_link(layer: i32, frame: i32) -> Chunk {
    encode_cel_chunk([layer, 0, 0, 0], 1, &[frame], &[])
}

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

/// One row of tiles.
pub fn encode_tile_cel(layer: i32, cells: &[u32]) -> Chunk {
    let masks = encode_dwords(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
    let data = [masks, vec![0; 10], compress_zlib(&encode_dwords(cells))].concat();
    encode_cel_chunk([layer, 0, 0, 0], 3, &[cells.len() as i32, 1, 32], &data)
}

/// The empty tile, and one more of 2x2 pixels.
pub fn encode_tileset(tile: [[u8; 4]; 4]) -> Chunk {
    let data = compress_zlib(&[&[0; 16], tile.as_flattened()].concat());
    let length = encode_dwords(&[data.len() as u32]);
    encode_block(
        0x2023,
        &[
            &encode_dwords(&[0, 6, 2]),
            &encode_words(&[2, 2, 1]),
            &[0; 14],
            &encode_string(""),
            &length,
            &data,
        ],
    )
}

/// Changes some entries of a palette of 300.
pub fn encode_palette(first: u32, colors: &[[u8; 4]]) -> Chunk {
    let entries: Vec<_> = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect();
    encode_block(
        0x2019,
        &[&encode_dwords(&[300, first, first + colors.len() as u32 - 1, 0, 0]), &entries],
    )
}

pub fn encode_tag(name: &str, [from, to]: [i32; 2], direction: u8, repeat: i32) -> Chunk {
    let range = encode_words(&[1, 0, 0, 0, 0, from, to]);
    encode_block(
        0x2018,
        &[&range, &[direction], &encode_words(&[repeat]), &[0; 10], &encode_string(name)],
    )
}

/// One key, on frame 0: bounds, centre and pivot.
pub fn encode_slice(name: &str, key: [u32; 10]) -> Chunk {
    encode_block(
        0x2022,
        &[&encode_dwords(&[1, 3, 0]), &encode_string(name), &[0; 4], &encode_dwords(&key)],
    )
}
