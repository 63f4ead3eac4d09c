use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use onedraw::engine::{Assets, Error};
use onedraw::formats::map::LoadedMap;
use onedraw::formats::{Image, Sheet, Source};
use onedraw::{Atlas, BitmapFont, Grid};
use tempfile::TempDir;

use crate::samples::encode_wav;

#[test]
fn each_file_is_read_once_per_normalized_path() {
    let directory = TempDir::new().unwrap();
    Image::blank([8, 4]).unwrap().save(directory.path().join("sheet.png")).unwrap();
    fs::write(directory.path().join("beep.wav"), encode_wav(8000, 1, 16, &[0.5; 8])).unwrap();
    let mut assets = Assets::new(Source::folder(directory.path()));
    let mut load = |prefix: &str| {
        let [sheet, beep] = ["sheet.png", "beep.wav"].map(|name| format!("{prefix}{name}"));
        let font = assets.sheet_font(&sheet, Grid::cells(2, 1), ['a', 'b']).unwrap();
        let grids = [2, 4].map(|columns| assets.sprites(&sheet, Grid::cells(columns, 1)).unwrap());
        assert_eq!([grids[0].len(), grids[1].len()], [2, 4]);
        let sounds = (assets.sound(&beep).unwrap(), assets.music(&beep).unwrap());
        (assets.sprite(&sheet).unwrap(), grids, Rc::as_ptr(&font), sounds)
    };
    let first = load("");
    directory.close().unwrap();
    assert_eq!(load("./art/../"), first);
}

#[test]
fn an_error_returned_from_main_reads_as_its_message() {
    let mut assets = Assets::new(Source::folder("nowhere"));
    let printed = format!("{:?}", Error::from(assets.sprite("hero.png").unwrap_err()));
    assert!(printed.ends_with("hero.png: no such file"), "{printed}");
}

#[test]
fn a_failure_names_the_file_and_is_not_cached() {
    let directory = TempDir::new().unwrap();
    let mut assets = Assets::new(Source::folder(directory.path()));
    let error = assets.sprite("late.png").unwrap_err().to_string();
    assert!(error.ends_with("late.png: no such file"), "{error}");
    Image::blank([3, 3]).unwrap().save(directory.path().join("late.png")).unwrap();
    assert_eq!(assets.sprite("late.png").unwrap().size(), [3.0; 2]);
    let error = assets.sprites("late.png", Grid::cells(2, 2)).unwrap_err().to_string();
    assert!(error.contains("late.png: "), "{error}");
}

const IMAGE: &str = "map-stray-tile/t.png";
const SHEET: &str = "sheet-frame-overhangs/ui.json";
const MAP: &str = "map-stray-tile/map.tmx";
const FONT: &str = "font-outline-lost/hud.fnt";

fn open_cases() -> Source {
    Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"))
}

/// The occupancy of each page.
fn measure_pages(atlas: &Atlas) -> Vec<f32> {
    atlas.pages().map(|page| page.fill()).collect()
}

#[test]
fn unloading_returns_the_atlas_to_its_initial_state_in_every_cycle() {
    let mut assets = Assets::new(open_cases());
    assets.set_warning_handler(|_| {});
    let empty = measure_pages(assets.atlas());
    for cycle in 0..20 {
        let sprite = assets.sprite(IMAGE).unwrap();
        assets.sprites(IMAGE, Grid::cells(4, 2)).unwrap();
        // The space and the repeated character have sprites that no glyph refers to.
        assets.sheet_font(IMAGE, Grid::cells(4, 2), " aab".chars()).unwrap();
        let sheet = assets.sheet(SHEET).unwrap();
        assets.map(MAP).unwrap();
        assets.bitmap_font(FONT).unwrap();

        assert!(assets.unload(IMAGE) && !assets.unload(IMAGE));
        assert!(!assets.atlas().contains(sprite));
        assert!(assets.atlas().contains(sheet.frames()[0].sprite));
        if cycle % 2 == 0 {
            assets.unload_all();
        } else {
            assert!([SHEET, MAP, FONT].iter().all(|name| assets.unload(name)));
        }
        assert_eq!(measure_pages(assets.atlas()), empty);
    }
}

#[test]
fn sheets_fonts_and_maps_unload_without_a_cache() {
    let (source, mut atlas) = (open_cases(), Atlas::default());
    let empty = measure_pages(&atlas);
    let sheet = Sheet::load(&mut atlas, source.asset(SHEET)).unwrap();
    let font = BitmapFont::load(&mut atlas, source.asset(FONT)).unwrap();
    let map = LoadedMap::load(&mut atlas, source.asset(MAP)).unwrap();
    sheet.unload(&mut atlas);
    font.unload(&mut atlas);
    assert_ne!(measure_pages(&atlas), empty);
    map.unload(&mut atlas);
    assert_eq!(measure_pages(&atlas), empty);
}

#[test]
fn warnings_reach_the_handler_once_per_load() {
    let font = b"common lineHeight=1\npage file=map-stray-tile/t.png
        char id=65 x=30 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=1";
    let mut assets = Assets::new(Source::embedded([("a.fnt", &font[..])]).over(open_cases()));
    let positions = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&positions);
    assets.set_warning_handler(move |w| sink.borrow_mut().push(w.position.clone().unwrap()));
    for _ in 0..2 {
        assets.sheet(SHEET).unwrap();
        assets.load(MAP, |file, atlas| LoadedMap::load(atlas, file)).unwrap();
        assets.bitmap_font("a.fnt").unwrap();
    }
    assert_eq!(*positions.borrow(), [r#"frame "no""#, r#"layer "ground", cell 1,1"#, "char 65"]);
}
