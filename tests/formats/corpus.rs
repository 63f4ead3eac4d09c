//! Third-party images, sheets and fonts. Run with `--ignored corpus`.

use std::path::PathBuf;

use onedraw::formats::{Image, Kind, Sheet};
use onedraw::{Atlas, AtlasLimits, BitmapFont, Font, TextStyle};

use crate::common::{
    CLEAR, SpriteRenderer, list_corpus_files, read_corpus_index, read_premultiplied,
};
use crate::support::TestImage;

struct Row {
    path: PathBuf,
    features: String,
    references: String,
}

impl Row {
    /// The number in a feature such as `19 frames`.
    fn frame_count(&self) -> usize {
        self.features.split(" frames").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
    }
}

fn read_rows(is_selected: impl Fn(&str) -> bool) -> Vec<Row> {
    let (directory, index) = read_corpus_index();
    let rows = index.iter().filter(|fields| is_selected(&fields[1])).map(|fields| Row {
        path: directory.join(&fields[0]),
        features: fields[4].clone(),
        references: fields[5].clone(),
    });
    let rows: Vec<_> = rows.inspect(|row| assert!(row.path.exists())).collect();
    assert!(!rows.is_empty());
    rows
}

/// At the default page size, and at one that splits large frames.
fn create_renderers() -> [SpriteRenderer; 2] {
    let small = Atlas::new(AtlasLimits { page_size: [256; 2], max_pages: 256 }).unwrap();
    [SpriteRenderer::new(), SpriteRenderer { atlas: small, ..SpriteRenderer::new() }]
}

#[test]
#[ignore = "needs the third-party corpus"]
fn valid_pngs_decode_and_corrupt_pngs_are_rejected() {
    for Row { path, features, .. } in read_rows(|kind| kind.starts_with("png")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        // PngSuite's names start with an x for corrupt files, and have an i for interlaced ones.
        let image = Image::open(&path);
        assert_eq!(image.is_err(), name.starts_with('x'), "{name}: {image:?}");
        let Ok(image) = image else { continue };
        assert!(
            features.starts_with(&format!("{}x{}", image.size()[0], image.size()[1])),
            "{name}"
        );
        let non_interlaced = path.with_file_name(name.replace("basi", "basn"));
        assert!(
            !non_interlaced.exists() || image == Image::open(non_interlaced).unwrap(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn json_frames_are_unrotated_and_untrimmed() {
    let mut renderers = create_renderers();
    for row in read_rows(|kind| matches!(kind, "aseprite-json" | "texturepacker-json")) {
        assert_eq!(Kind::of(&row.path).unwrap(), Kind::Sheet);
        let json: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&row.path).unwrap()).unwrap();
        let page = read_premultiplied(&row.path.with_extension("png"));
        for renderer in &mut renderers {
            let sheet = Sheet::load(&mut renderer.atlas, &row.path).unwrap();
            assert_eq!((sheet.frames().len(), sheet.warnings()), (row.frame_count(), &[][..]));
            for (index, frame) in sheet.frames().iter().enumerate() {
                let entry = json["frames"].get(index).unwrap_or(&json["frames"][&frame.name]);
                renderer.render_sprite(frame.sprite).assert_close(
                    &unpack_frame(entry, &page),
                    1,
                    &frame.name,
                );
            }
        }
    }
}

/// Reconstructs the untrimmed frame from its packed pixels.
fn unpack_frame(entry: &serde_json::Value, page: &TestImage) -> TestImage {
    let pair =
        |object: &str, keys: [&str; 2]| keys.map(|key| entry[object][key].as_u64().unwrap() as u32);
    let ([left, top], [width, height]) = (pair("frame", ["x", "y"]), pair("frame", ["w", "h"]));
    let [from_x, from_y] = pair("spriteSourceSize", ["x", "y"]);
    TestImage::from_fn(pair("sourceSize", ["w", "h"]), |[x, y]| {
        match (x.wrapping_sub(from_x), y.wrapping_sub(from_y)) {
            (x, y) if x >= width || y >= height => CLEAR,
            (x, y) if entry["rotated"] == true => page[[left + height - 1 - y, top + x]],
            (x, y) => page[[left + x, top + y]],
        }
    })
}

#[test]
#[ignore = "needs the third-party corpus"]
fn every_aseprite_file_matches_aseprites_own_export() {
    let mut renderer = SpriteRenderer::new();
    for row in read_rows(|kind| kind == "aseprite-file") {
        let sheet = Sheet::load(&mut renderer.atlas, &row.path).unwrap();
        assert_eq!((sheet.frames().len(), sheet.warnings()), (row.frame_count(), &[][..]));
        let expected: Vec<_> = if row.references.contains(".json") {
            let export = Sheet::load(&mut renderer.atlas, row.path.with_extension("json")).unwrap();
            export.frames().iter().map(|frame| renderer.render_sprite(frame.sprite)).collect()
        } else {
            let names = row.references.split(" (").next().unwrap().split("; ");
            names.map(|name| read_premultiplied(&row.path.with_file_name(name))).collect()
        };
        for (frame, expected) in sheet.frames().iter().zip(expected) {
            renderer.render_sprite(frame.sprite).assert_close(&expected, 1, &frame.name);
        }
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn every_font_draws_its_glyphs() {
    let mut renderer = SpriteRenderer::new();
    for row in read_rows(|kind| kind.starts_with("bmfont")) {
        assert_eq!(Kind::of(&row.path).unwrap(), Kind::BitmapFont);
        let font = BitmapFont::load(&mut renderer.atlas, &row.path).unwrap();
        assert!("ABCD".chars().all(|character| font.glyph(character).is_some()));
        let size = TextStyle::default().measure(&font, "ABCD").map(|side| side as u32);
        let image = renderer.draw(size, |frame| frame.text(&font, "ABCD", [0.0; 2]));
        let transparent_fraction = image.count(CLEAR) as f32 / image.pixels.len() as f32;
        assert!(
            (0.2..0.95).contains(&transparent_fraction),
            "{transparent_fraction} of {} is transparent",
            row.path.display()
        );
    }
}

#[test]
#[ignore = "needs the third-party corpus"]
fn distance_field_fonts_have_sharp_edges_when_enlarged() {
    let mut renderer = SpriteRenderer::new();
    for (path, _) in list_corpus_files(&["sdf.fnt", "Roboto-Regular.fnt"]) {
        let font = BitmapFont::load(&mut renderer.atlas, &path).unwrap();
        let style = TextStyle::default().size(400.0);
        let size = style.measure(&font, "Wag").map(|side| side as u32);
        let image = renderer.draw(size, |frame| frame.text(&font, "Wag", style));
        let (clear_count, opaque_count) = (image.count(CLEAR), image.count([255; 4]));
        let edge_count = image.pixels.len() - clear_count - opaque_count;
        assert!(
            (10 * edge_count..clear_count).contains(&opaque_count) && edge_count > 0,
            "{}: {opaque_count} opaque, {edge_count} edge and {clear_count} clear pixels",
            path.display()
        );
    }
}
