//! Generates files of any size. `side` is the number of items per row of a square grid.

use std::io::Write;

use base64::Engine;
use fastrand::Rng;
use flate2::write::ZlibEncoder;
use image::{ImageFormat, RgbaImage};
use serde_json::json;

use crate::aseprite;

/// The image that every file refers to.
pub const IMAGE: &str = "image.png";
/// The side of a tile, a frame or a glyph.
pub const CELL: u32 = 16;

fn grid_cells(side: u32) -> impl Iterator<Item = [u32; 2]> {
    (0..side).flat_map(move |y| (0..side).map(move |x| [x, y]))
}

/// Short runs of a few colours and opacities, which compress like pixel art.
fn generate_pixels(side: u32) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let runs = std::iter::repeat_with(|| {
        let shade = rng.u8(..16) * 17;
        let color = [shade, 255 - shade, 90, [0, 128, 255, 255][rng.usize(..4)]];
        std::iter::repeat_n(color, rng.usize(1..12))
    });
    Vec::from_iter(runs.flatten().take((side * side) as usize)).into_flattened()
}

pub fn png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&generate_pixels(side)).unwrap();
    bytes
}

fn generate_ids(count: u32) -> impl Iterator<Item = u32> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(move |_| rng.u32(..=64))
}

fn generate_csv(count: u32) -> String {
    json!(Vec::from_iter(generate_ids(count))).to_string().replace(['[', ']'], "")
}

pub fn tmx(side: u32, attributes: &str, body: &str) -> String {
    let cell = format!(r#"tilewidth="{CELL}" tileheight="{CELL}""#);
    let tileset = format!(r#"<tileset firstgid="1" {cell}><image source="{IMAGE}"/></tileset>"#);
    format!(r#"<map width="{side}" height="{side}" {cell} {attributes}>{tileset}{body}</map>"#)
}

pub fn csv_layer(side: u32) -> String {
    format!(r#"<layer><data encoding="csv">{}</data></layer>"#, generate_csv(side * side))
}

pub fn zlib_layer(side: u32) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder
        .write_all(&Vec::from_iter(generate_ids(side * side).flat_map(u32::to_le_bytes)))
        .unwrap();
    let encoded = base64::prelude::BASE64_STANDARD.encode(encoder.finish().unwrap());
    format!(r#"<layer><data encoding="base64" compression="zlib">{encoded}</data></layer>"#)
}

pub fn chunked_layer(side: u32) -> String {
    let cells = generate_csv(256);
    let chunks = grid_cells(side.div_ceil(16)).map(|[x, y]| {
        format!(r#"<chunk x="{}" y="{}" width="16" height="16">{cells}</chunk>"#, x * 16, y * 16)
    });
    format!(r#"<layer><data encoding="csv">{}</data></layer>"#, String::from_iter(chunks))
}

pub fn objects(side: u32) -> String {
    let object = |[x, y]: [u32; 2]| format!(r#"<object gid="1" x="{}" y="{}"/>"#, x * 8, y * 8);
    format!("<objectgroup>{}</objectgroup>", String::from_iter(grid_cells(side).map(object)))
}

pub fn tmj(side: u32) -> String {
    let tileset = json!({"firstgid": 1, "image": IMAGE, "tilewidth": CELL, "tileheight": CELL});
    let layer = json!({"type": "tilelayer", "data": Vec::from_iter(generate_ids(side * side))});
    let map = json!({
        "width": side, "height": side, "tilewidth": CELL, "tileheight": CELL,
        "tilesets": [tileset], "layers": [layer],
    });
    map.to_string()
}

pub fn sheet(side: u32) -> String {
    let frames = grid_cells(side).map(|[x, y]| {
        json!({
            "filename": format!("{x} {y}"),
            "frame": {"x": x * CELL, "y": y * CELL, "w": CELL, "h": CELL},
            "rotated": x % 2 == 1,
            "spriteSourceSize": {"x": 3, "y": 5, "w": CELL, "h": CELL},
            "sourceSize": {"w": 2 * CELL, "h": 2 * CELL},
        })
    });
    json!({"frames": Vec::from_iter(frames), "meta": {"image": IMAGE}}).to_string()
}

/// Frames of 64x64 pixels, on three layers.
pub fn aseprite(count: u32) -> Vec<u8> {
    let cels = [0, 1, 2]
        .map(|layer| aseprite::encode_cel([layer, 0, 0, 0], [64; 2], &generate_pixels(64)));
    let mut frames = vec![cels.to_vec(); count as usize];
    frames[0].splice(..0, vec![aseprite::encode_default_layer(); 3]);
    aseprite::encode_file([64; 2], 32, &frames)
}

/// With a kerning pair for each glyph.
pub fn font(side: u32) -> String {
    let glyphs = grid_cells(side).zip(33..).map(|([x, y], id)| {
        let region = format!("x={} y={} width={CELL} height={CELL}", x * CELL, y * CELL);
        let kerning = format!("kerning first=65 second={id} amount=-1");
        format!("char id={id} {region} xoffset=0 yoffset=0 xadvance={CELL}\n{kerning}\n")
    });
    format!("common lineHeight={CELL}\npage id=0 file=\"{IMAGE}\"\n{}", String::from_iter(glyphs))
}

pub fn libgdx_atlas(side: u32) -> String {
    let regions = grid_cells(side).map(|[x, y]| {
        let bounds = format!("{},{},{CELL},{CELL}", x * CELL, y * CELL);
        format!("row {y}\nindex:{x}\nbounds:{bounds}\noffsets:3,5,32,32\nrotate:{}\n", x % 2 == 1)
    });
    format!("{IMAGE}\n{}", String::from_iter(regions))
}

pub fn starling_atlas(side: u32) -> String {
    let regions = grid_cells(side).map(|[x, y]| {
        let bounds = format!(r#"x="{}" y="{}" width="{CELL}" height="{CELL}""#, x * CELL, y * CELL);
        format!(r#"<SubTexture name="row {y}_{x}" {bounds} rotated="{}"/>"#, x % 2 == 1)
    });
    format!(r#"<TextureAtlas imagePath="{IMAGE}">{}</TextureAtlas>"#, String::from_iter(regions))
}

/// Frames of 64x64 pixels.
pub fn gif(count: u32) -> Vec<u8> {
    let (mut bytes, image) =
        (Vec::new(), RgbaImage::from_raw(64, 64, generate_pixels(64)).unwrap());
    let frames = (0..count).map(|_| image::Frame::new(image.clone()));
    image::codecs::gif::GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    bytes
}

pub fn encode_image(side: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_raw(side, side, generate_pixels(side))
        .unwrap()
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

/// One IntGrid layer with an auto-layer tile in each cell.
pub fn ldtk(side: u32) -> String {
    let tiles = grid_cells(side).zip(generate_ids(side * side)).map(|([x, y], id)| {
        json!({"px": [x * CELL, y * CELL], "src": [id % 8 * CELL, id / 8 % 8 * CELL], "f": id % 4, "t": id, "a": 1})
    });
    let layer = json!({
        "__identifier": "Ground", "__type": "IntGrid", "__cWid": side, "__cHei": side, "__gridSize": CELL,
        "__tilesetDefUid": 1, "layerDefUid": 2,
        "intGridCsv": Vec::from_iter(generate_ids(side * side)), "autoLayerTiles": Vec::from_iter(tiles),
    });
    let level = json!({"identifier": "A", "pxWid": side * CELL, "pxHei": side * CELL, "layerInstances": [layer]});
    let tileset =
        json!({"uid": 1, "relPath": IMAGE, "pxWid": 128, "pxHei": 128, "tileGridSize": CELL});
    json!({"jsonVersion": "1.5.3", "defs": {"tilesets": [tileset], "layers": [{"uid": 2}]}, "levels": [level]}).to_string()
}

pub fn world(side: u32) -> String {
    let maps = grid_cells(side).map(|[x, y]| {
        json!({"fileName": format!("{x}_{y}.tmx"), "x": x * 640, "y": y * 480, "width": 640, "height": 480})
    });
    json!({"maps": Vec::from_iter(maps)}).to_string()
}
