//! `render` and `view` on sheets, fonts and maps.

use std::fs::{self, File};
use std::io::Write;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{TestDirectory, opaque_noise};

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="3"><image source="in.png"/>
  <tile id="0"><animation>
   <frame tileid="0" duration="100"/><frame tileid="2" duration="100"/>
  </animation></tile>
 </tileset>
 <layer name="low" width="3" height="1"><data encoding="csv">1,2,0</data></layer>
 <layer name="high" width="3" height="1" offsetx="-1"><data encoding="csv">3,0,0</data></layer>
</map>"#;

/// The A overhangs to the left and below, and the B to the right and above.
const FONT: &str = r#"info size=1
common lineHeight=1 base=1
page id=0 file="in.png"
char id=65 x=0 y=0 width=1 height=1 xoffset=-1 yoffset=1 xadvance=1
char id=66 x=1 y=0 width=2 height=1 xoffset=0 yoffset=-1 xadvance=1
"#;

fn create_sheet() -> Value {
    let rect = |x, y, w, h| json!({"x": x, "y": y, "w": w, "h": h});
    json!({
        "frames": {
            "dot": {"frame": rect(2, 0, 1, 1), "duration": 50},
            "rotated": {
                "frame": rect(0, 0, 1, 2), "rotated": true,
                "spriteSourceSize": rect(1, 0, 1, 2), "sourceSize": {"w": 2, "h": 3},
            },
        },
        "meta": {
            "image": "in.png",
            "frameTags": [{"name": "back", "from": 0, "to": 1, "direction": "reverse"}],
            "slices": [{"name": "tip", "keys": [{"frame": 1, "bounds": rect(1, 1, 1, 1)}]}],
        },
    })
}

/// Parses rows separated by slashes. `R`, `G` and `B` are colours, and `.` is transparent.
fn parse_image(rows: &str) -> RgbaImage {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let symbol = rows[y as usize][x as usize];
        let [red, green, blue] = b"RGB".map(|channel| 255 * u8::from(channel == symbol));
        Rgba([red, green, blue, 255 * u8::from(symbol != b'.')])
    })
}

fn create_samples() -> TestDirectory {
    let directory = TestDirectory::with_image(&parse_image("RGB"));
    for (name, text) in [("a.tmx", MAP), ("a.fnt", FONT), ("a.json", &create_sheet().to_string())] {
        fs::write(directory.0.path().join(name), text).unwrap();
    }
    directory
}

#[track_caller]
fn assert_renders(directory: &TestDirectory, cases: &[(&str, &str)]) {
    for (args, expected) in cases {
        let (_, actual) = directory.assert_success(&format!("render {args} -o out.png"));
        assert_eq!(actual, parse_image(expected), "{args}");
    }
}

#[test]
fn a_sheet_gives_a_frame_a_tag_a_slice_or_all_its_frames() {
    let cases = [
        ("a.json --frame rotated", ".G/.R/.."),
        ("a.json --frame 0 --scale 2", "BB/BB"),
        ("a.json --frame back --time 100", "B./../.."),
        ("a.json --frame tip", "R"),
        ("a.json --time 50", ".G/.R/.."),
        ("a.json", "B.G/..R/..."),
    ];
    assert_renders(&create_samples(), &cases);
}

#[test]
fn a_map_keeps_its_canvas_whatever_is_hidden() {
    let cases = [
        ("a.tmx", "BRG."),
        ("a.tmx --time 100 --hide-layer high", ".BG."),
        ("a.tmx --hide-layer high --hide-layer low", "...."),
        ("a.tmx --scale 2.2", "BBRRGGG./BBRRGGG."),
    ];
    assert_renders(&create_samples(), &cases);
}

#[test]
fn atlases_and_animated_images_are_sheets() {
    let directory = create_samples();
    let write = |name, bytes: &[u8]| fs::write(directory.0.path().join(name), bytes).unwrap();
    write(
        "a.atlas",
        b"in.png\nrun\nbounds:1,0,1,2\nrotate:90\nindex:1\nrun\nbounds:0,0,1,1\nindex:0",
    );
    write("a.xml", br#"<TextureAtlas imagePath="in.png"><SubTexture name="a" x="1" y="0" width="2" height="1"/></TextureAtlas>"#);
    let (mut gif, frames) =
        (Vec::new(), ["RG", "BB"].map(|rows| image::Frame::new(parse_image(rows))));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    write("a.gif", &gif);
    let cases = [
        ("a.atlas --frame run --time 100", "G/B"),
        ("a.xml --frame a", "GB"),
        ("a.gif", "RG"),
        ("a.gif --time 100", "BB"),
        ("a.gif --frame 1", "BB"),
    ];
    assert_renders(&directory, &cases);
}

#[test]
fn a_world_gives_all_its_maps_or_one_level() {
    let directory = create_samples();
    let create_level = |name, source_x| {
        let layer = json!({"__identifier": "Ground", "__type": "Tiles", "__cWid": 2, "__cHei": 1, "__gridSize": 1,
            "__tilesetDefUid": 1, "layerDefUid": 2, "gridTiles": [{"px": [0, 0], "src": [source_x, 0]}]});
        json!({"identifier": name, "pxWid": 2, "pxHei": 1, "__bgColor": "#0000FF", "layerInstances": [layer]})
    };
    let tileset = json!({"uid": 1, "relPath": "in.png", "pxWid": 3, "pxHei": 1, "tileGridSize": 1});
    let project = json!({"jsonVersion": "1.5.3", "worldLayout": "LinearVertical",
        "defs": {"tilesets": [tileset], "layers": [{"uid": 2}]}, "levels": [create_level("A", 0), create_level("B", 1)]});
    let create_map = |name, y| json!({"fileName": name, "x": 5, "y": y, "width": 3, "height": 1});
    let world = json!({"maps": [create_map("a.tmx", -1), create_map("./a.tmx", 1)]});
    for (name, json) in [("a.ldtk", project), ("a.world", world)] {
        fs::write(directory.0.path().join(name), json.to_string()).unwrap();
    }
    let cases = [
        ("a.ldtk", "RB/GB"),
        ("a.ldtk --level B", "GB"),
        ("a.ldtk --level A --hide-layer Ground", "BB"),
        ("a.world", "RG./.../RG."),
        ("a.world --level a.tmx", "RG."),
    ];
    assert_renders(&directory, &cases);
}

#[test]
fn a_font_canvas_includes_overhangs_and_defaults_to_the_fonts_characters() {
    let cases = [("a.fnt --text A", "../R."), ("a.fnt", "..GB/..../R...")];
    assert_renders(&create_samples(), &cases);
}

#[test]
#[cfg(target_os = "linux")]
fn a_truetype_font_is_rasterized_at_each_scale() {
    let measure_coverage = |scale: u32| {
        let font = "/usr/share/fonts/opentype/urw-base35/P052-Italic.otf";
        let args = format!("render {font} --text fjÅf --scale {scale} -o out.png");
        let (_, image) = TestDirectory::new().assert_success(&args);
        let alphas = || image.pixels().map(|pixel| f64::from(pixel[3]) / 255.0);
        let blurred = alphas().filter(|alpha| alpha.fract() != 0.0).count() as f64;
        [alphas().sum(), blurred].map(|count: f64| count / f64::from(scale * scale))
    };
    let ([coverage, blur], [large_coverage, large_blur]) =
        (measure_coverage(1), measure_coverage(4));
    assert!((coverage / large_coverage - 1.0).abs() < 0.02, "{coverage} and {large_coverage}");
    assert!(large_blur < blur / 2.0, "{blur} and {large_blur}");
}

#[test]
fn a_file_in_a_zip_cannot_reference_files_outside_it() {
    let directory = create_samples();
    let mut zip = ZipWriter::new(File::create(directory.0.path().join("art.zip")).unwrap());
    for (name, bytes) in [
        ("top/in.png", fs::read(directory.0.path().join("in.png")).unwrap()),
        ("top/maps/b.tmx", MAP.replace("in.png", r"..\IN.PNG").into_bytes()),
        ("top/out.tmx", MAP.replace("in.png", "../../in.png").into_bytes()),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    directory.assert_failure(
        "render out.tmx --assets art.zip -o out.png",
        1,
        "outside the zip archive",
    );
    assert_renders(&directory, &[("maps/b.tmx --assets art.zip", "BRG.")]);
}

#[test]
fn an_option_that_matches_nothing_is_an_error() {
    let directory = create_samples();
    for (args, expected) in [
        ("a.json --frame 2", "a.json: there is no frame \"2\""),
        ("a.tmx --hide-layer sky", "a.tmx: there is no layer \"sky\""),
        ("a.tmx --frame 0", "a.tmx: --frame needs a sheet"),
        ("a.fnt --hide-layer low", "a.fnt: --hide-layer needs a map"),
        ("in.png --text hello", "in.png: --text needs a font"),
    ] {
        directory.assert_failure(&format!("render {args} -o out.png"), 1, expected);
    }
    directory.assert_failure(
        "view gone.tmx --headless --screenshot out.png",
        1,
        "gone.tmx: no such file",
    );
}

#[test]
fn an_image_larger_than_the_atlas_is_rendered_in_tiles() {
    // 2048 pages of 32x32 hold fewer pixels than it has.
    let image = opaque_noise(2100, 1030);
    assert!(super::render(&image, "--page-size 32") == image);
}

#[test]
fn view_shows_each_kind_in_one_draw_call_and_plays_animations() {
    let directory = create_samples();
    let count_pixels = |color: &str, args: &str| {
        let args = format!("view {args} --headless --stats --screenshot out.png");
        let (stats, screenshot) = directory.assert_success(&args);
        let stats: Value = serde_json::from_str(&stats).unwrap();
        assert_eq!(stats["draw_calls"].as_u64().unwrap(), stats["frames"]);
        let color = parse_image(color)[(0, 0)];
        screenshot.pixels().filter(|&&pixel| pixel == color).count()
    };
    for file in ["in.png", "a.json", "a.fnt", "a.tmx"] {
        assert!(count_pixels("R", &format!("{file} --frames 1")) > 1000, "{file}");
    }
    assert_eq!(count_pixels("R", "a.tmx --frames 8"), 0);
}
