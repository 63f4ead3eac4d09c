//! A corrupt or oversized file gives a one-line error with the file, position and cause. It causes
//! no panic and leaves the atlas unchanged.

use onedraw::formats::{Image, Kind, Result, Sheet, Source};
use onedraw::{Atlas, AtlasLimits, BitmapFont};
use serde_json::json;

use crate::aseprite::writer::*;
use crate::common::{RED, create_zip, measure_occupancy, mutate};
use crate::{aseprite, bmfont, image, sheet};

type Loader = fn(&mut Atlas, &Source) -> Result<()>;

const SHEET: Loader = |atlas, source| Sheet::load(atlas, source.asset("a")).map(drop);
const FONT: Loader = |atlas, source| BitmapFont::load(atlas, source.asset("a")).map(drop);
const IMAGE_FILE: Loader = |_, source| Image::open(source.asset("a")).map(drop);

/// Loads files that may refer to the images of the samples.
struct LoadFixture(Source);

impl LoadFixture {
    fn new() -> Self {
        let [first, second] = bmfont::encode_pages();
        Self(create_zip(&[
            ("page.png", &sheet::encode_page()),
            ("page 0.png", &first),
            ("page 1.png", &second),
        ]))
    }

    fn load(
        &self,
        load: Loader,
        atlas: &mut Atlas,
        file: &[u8],
    ) -> std::result::Result<(), String> {
        let (source, before) =
            (create_zip(&[("a", file)]).over(self.0.clone()), measure_occupancy(atlas));
        drop(Kind::of(source.asset("a")));
        load(atlas, &source).map_err(|error| {
            assert_eq!(measure_occupancy(atlas), before, "{error}");
            assert!(error.path.ends_with("a") && error.to_string().lines().count() == 1, "{error}");
            error.to_string()
        })
    }

    /// Also asserts a bound on peak memory, regardless of the sizes that `file` declares.
    #[track_caller]
    fn assert_rejects(&self, load: Loader, file: &[u8], message: &str) {
        let mut result = Ok(());
        let memory =
            allocation_counter::measure(|| result = self.load(load, &mut Atlas::default(), file));
        assert!(result.as_ref().is_err_and(|error| error.contains(message)), "{result:?}");
        assert!(memory.bytes_max < 4 << 20, "{memory:?}");
    }
}

fn create_samples() -> [(Loader, Vec<u8>); 8] {
    let indexed = vec![
        encode_palette(0, &[RED; 4]),
        encode_default_layer(),
        encode_cel([0; 4], [2, 1], &[0, 3]),
    ];
    [
        (SHEET, sheet::create_sample().to_string().into_bytes()),
        (SHEET, aseprite::create_sample()),
        (SHEET, encode_file([2, 1], 8, &[indexed])),
        (FONT, bmfont::XML.into()),
        (FONT, bmfont::TEXT.into()),
        (FONT, bmfont::encode_binary()),
        (IMAGE_FILE, sheet::encode_page()),
        (IMAGE_FILE, image::encode_jpeg(1)),
    ]
}

#[test]
fn a_bad_sheet_names_the_position_and_the_cause() {
    let fixture = LoadFixture::new();
    for (pointer, value, message) in [
        (
            "/frames/2/frame/x",
            json!(8),
            "a: frame \"c\": region 3x2 at 8,1 is outside the 8x5 image",
        ),
        ("/frames/0/frame/w", json!(-3), "a: line 1, column"),
        ("/frames/0/sourceSize/w", json!(0), "a: frame \"b\": invalid size 0x4"),
        ("/frames", json!([]), "a: the sheet has no frames"),
        ("/meta/image", json!("gone.png"), "gone.png: no such file"),
        ("/meta/image", json!("../../up.png"), "outside the zip archive"),
        ("/meta/image", json!("a"), "not an image"),
        ("/meta/frameTags/0/from", json!(3), "a: tag \"run\": first frame 3 is after last frame 2"),
        ("/meta/frameTags/0", json!({"name": "", "from": 0, "to": 2, "repeat": 1 << 30}), "limit"),
        (
            "/frames/0",
            json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "triangles": []}),
            "polygon",
        ),
    ] {
        let mut json = sheet::create_sample();
        *json.pointer_mut(pointer).unwrap() = value;
        fixture.assert_rejects(SHEET, json.to_string().as_bytes(), message);
    }
    fixture.assert_rejects(SHEET, format!("{{\"x\": {}", "[".repeat(100_000)).as_bytes(), "line 1");
}

#[test]
fn a_bad_aseprite_file_names_the_position_and_the_cause() {
    let (fixture, huge_cel) =
        (LoadFixture::new(), |layer| encode_cel([layer, 0, 0, 0], [16384; 2], &[]));
    let nested = (0..70).map(|level| encode_layer([VISIBLE, GROUP, level], 0, 255)).collect();
    let stacked = (0..5).flat_map(|index| [encode_default_layer(), huge_cel(index)]).collect();
    for (frames, message) in [
        (
            vec![vec![encode_default_layer(), encode_link(0, 0)]],
            "a: byte 175: a cel links to frame 0",
        ),
        (vec![vec![encode_pixel_cel(0, 0, RED)]], "a: byte 144: a cel is on layer 0"),
        (
            vec![vec![encode_layer([VISIBLE, IMAGE, 0], 99, 255), encode_pixel_cel(0, 0, RED)]],
            "blend mode 99",
        ),
        (
            vec![vec![encode_default_layer(), encode_cel([0; 4], [2, 2], &RED)]],
            "a: frame 0: a cel's pixels",
        ),
        (
            vec![vec![encode_default_layer(), huge_cel(0)], vec![encode_link(0, 0)]],
            "268435456 pixels in its frames",
        ),
        (vec![stacked], "1073741824 pixels in its layers"),
        (vec![nested], "64 nested groups"),
    ] {
        fixture.assert_rejects(SHEET, &encode_file([16384; 2], 32, &frames), message);
    }
}

#[test]
fn a_bad_font_names_the_position_and_the_cause() {
    let fixture = LoadFixture::new();
    for (from, to, message) in [
        ("id=-1 x=1", "id=-1 x=2", "a: char -1: region 1x1 at 2,0 is outside"),
        ("yoffset=1", "yoffset=NaN", "a: line 6: yoffset=NaN is not a valid number"),
        ("page=1", "page=7", "a: char 233: there is no page \"7\""),
        ("page 1.png", "gone.png", "gone.png: no such file"),
        ("count=4", "count=4000000000", "found 4 of 4000000000 declared chars"),
        ("kernings", "distanceField", "fieldType is missing"),
    ] {
        fixture.assert_rejects(FONT, bmfont::TEXT.replace(from, to).as_bytes(), message);
    }
    fixture.assert_rejects(
        FONT,
        "<font>".repeat(10_000).as_bytes(),
        "line 1: the file is truncated",
    );
}

#[test]
fn a_load_that_does_not_fit_leaves_the_atlas_unchanged() {
    let mut atlas = Atlas::new(AtlasLimits { page_size: [4; 2], max_pages: 1 }).unwrap();
    let error = LoadFixture::new().load(SHEET, &mut atlas, &create_samples()[0].1).unwrap_err();
    assert!(error.contains("atlas"), "{error}");
}

#[test]
fn a_self_delimiting_file_is_rejected_at_every_truncation() {
    let (fixture, mut atlas) = (LoadFixture::new(), Atlas::default());
    for (load, original) in &create_samples()[..4] {
        for length in 0..original.len() {
            assert!(fixture.load(*load, &mut atlas, &original[..length]).is_err(), "at {length}");
        }
    }
}

#[test]
fn no_mutation_panics_or_leaks_sprites() {
    let fixture = LoadFixture::new();
    for (load, original) in create_samples() {
        let loads = |file: &Vec<u8>| fixture.load(load, &mut Atlas::default(), file).is_ok();
        assert!(loads(&original));
        let loaded = mutate(&original, original.len(), 1000).filter(loads).count();
        assert!((1..1000).contains(&loaded), "{loaded} loaded");
    }
}
