//! Saved files replace their assets under the same handles.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use onedraw::engine::{self, Api, App, Assets, Audio, Canvas, Input, Mode, Moment, Settings};
use onedraw::formats::{Image, Source};
use onedraw::{Batch, Color, Frame, Grid, Sprite, View};
use tempfile::TempDir;

use crate::samples::encode_wav;

const TIMEOUT: Duration = Duration::from_secs(20);
const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

struct Fixture {
    directory: TempDir,
    assets: Assets,
    canvas: Canvas,
    batch: Batch,
}

impl Fixture {
    fn new() -> Self {
        let directory = TempDir::new().unwrap();
        let assets = Assets::new(Source::folder(directory.path()));
        let canvas = Canvas::headless([2, 1], Api::Gl).unwrap();
        Self { directory, assets, canvas, batch: Batch::default() }
    }

    fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        // A new file, whose metadata differs even within the resolution of timestamps.
        fs::write(self.get_path("temporary"), bytes).unwrap();
        std::thread::sleep(Duration::from_millis(20));
        fs::rename(self.get_path("temporary"), self.get_path(name)).unwrap();
    }

    fn write_image(&self, name: &str, row: &[[u8; 4]]) {
        let image = Image::from_rgba([row.len() as u32, 1], row.concat()).unwrap();
        image.save(self.get_path("encoded")).unwrap();
        self.write(name, fs::read(self.get_path("encoded")).unwrap());
    }

    fn wait_for_reloads(&mut self, count: u64) {
        let (start, expected) = (Instant::now(), self.assets.get_reload_count() + count);
        while self.assets.get_reload_count() < expected {
            assert!(start.elapsed() < TIMEOUT, "no reload");
            self.assets.reload_saved(&mut self.canvas);
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Polls often enough to see a save, and asserts that it replaces nothing.
    fn assert_no_reload(&mut self) {
        for _ in 0..3 {
            std::thread::sleep(Duration::from_millis(110));
            assert_eq!(self.assets.reload_saved(&mut self.canvas), 0);
        }
    }

    fn render(&mut self, record: impl FnOnce(&mut Frame<'_>)) -> Vec<[u8; 4]> {
        let mut frame = self.batch.begin(self.assets.atlas_mut(), View::new([2, 1]));
        record(&mut frame);
        assert_eq!(frame.first_rejection(), None);
        self.canvas.clear(Color::TRANSPARENT);
        self.canvas.draw(&frame).unwrap();
        self.canvas.screenshot().unwrap().rgba().as_chunks().0.to_vec()
    }

    fn render_sprite(&mut self, sprite: Sprite) -> Vec<[u8; 4]> {
        self.render(|frame| frame.sprite(sprite, [0.0; 2]))
    }

    fn measure_occupancy(&self) -> f32 {
        self.assets.atlas().pages().map(|page| page.fill()).sum()
    }
}

#[test]
fn an_image_keeps_its_handles_through_saves_a_broken_save_and_a_resize() {
    let mut fixture = Fixture::new();
    let empty_occupancy = fixture.measure_occupancy();
    fixture.write_image("a.png", &[RED, RED]);
    let sprite = fixture.assets.sprite("a.png").unwrap();
    let cells = fixture.assets.sprites("a.png", Grid::cell_size(1, 1)).unwrap();
    let occupancy = fixture.measure_occupancy();
    assert_eq!(fixture.render_sprite(sprite), [RED, RED]);

    fixture.write_image("a.png", &[GREEN, BLUE]);
    fixture.wait_for_reloads(2);
    assert_eq!(fixture.render_sprite(sprite), [GREEN, BLUE]);
    assert_eq!(fixture.render_sprite(cells[1]), [BLUE, CLEAR]);
    assert_eq!(
        (fixture.assets.sprite("a.png").unwrap(), fixture.measure_occupancy()),
        (sprite, occupancy)
    );

    fixture.write("a.png", "broken");
    fixture.assert_no_reload();
    assert_eq!(fixture.render_sprite(sprite), [GREEN, BLUE]);

    for color in [RED, GREEN] {
        fixture.write_image("a.png", &[color]);
        fixture.wait_for_reloads(2);
        assert_eq!(fixture.render_sprite(sprite), [color, color]);
        assert_eq!(fixture.assets.sprite("a.png").unwrap().size(), [1.0; 2]);
    }
    fixture.assets.unload_all();
    assert_eq!(fixture.measure_occupancy(), empty_occupancy);
}

#[test]
fn a_sheet_follows_its_file_and_a_trimmed_frame_may_grow() {
    let mut fixture = Fixture::new();
    fixture.write_image("page.png", &[RED, GREEN]);
    fixture.write("a.atlas", "page.png\nrun\nbounds:0,0,1,1\noffsets:1,0,2,1\nindex:0");
    let sheet = fixture.assets.sheet("a.atlas").unwrap();
    let sprite = sheet.animation("run").unwrap().frame(Duration::ZERO);
    assert_eq!(fixture.render_sprite(sprite), [CLEAR, RED]);

    fixture.write("a.atlas", "page.png\nidle\nbounds:1,0,1,1\nrun\nbounds:0,0,2,1\nindex:0");
    fixture.wait_for_reloads(1);
    assert_eq!(fixture.render_sprite(sprite), [RED, GREEN]);
    assert_eq!(sheet.animation("run").unwrap().frame(Duration::ZERO), sprite);

    fixture.write_image("page.png", &[BLUE, BLUE]);
    fixture.wait_for_reloads(1);
    assert_eq!(fixture.render_sprite(sheet.frame("idle").unwrap().sprite), [BLUE, CLEAR]);
}

#[test]
fn a_map_and_its_edited_copies_follow_its_file_and_its_tileset() {
    let format_map = |cells: &str| {
        format!(
            r#"<map width="2" height="1" tilewidth="1" tileheight="1">
            <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.png"/></tileset>
            <layer><data encoding="csv">{cells}</data></layer></map>"#
        )
    };
    let mut fixture = Fixture::new();
    fixture.write_image("tiles.png", &[RED, GREEN]);
    fixture.write("a.tmx", format_map("1,2"));
    let map = fixture.assets.map("a.tmx").unwrap();
    let mut copy = fixture.assets.editable_map("a.tmx").unwrap();
    copy.placement_mut(0).unwrap().visible = false;
    assert_eq!(fixture.render(|frame| frame.map(&map, Duration::ZERO)), [RED, GREEN]);

    fixture.write("a.tmx", format_map("2,0"));
    fixture.wait_for_reloads(1);
    assert_eq!(fixture.render(|frame| frame.map(&map, Duration::ZERO)), [GREEN, CLEAR]);
    fixture.write_image("tiles.png", &[RED, BLUE]);
    fixture.wait_for_reloads(1);
    fixture.write("a.tmx", format_map("2"));
    fixture.assert_no_reload();
    for map in [&*map, &copy] {
        assert_eq!(fixture.render(|frame| frame.map(map, Duration::ZERO)), [BLUE, CLEAR]);
    }
}

#[test]
fn a_material_keeps_its_values_and_survives_code_that_does_not_compile() {
    let format_source = |uniforms: &str, color: &str| {
        format!(
            "{uniforms} uniform float level; vec4 material(Surface surface) {{ return vec4({color}, 1.0); }}"
        )
    };
    let mut fixture = Fixture::new();
    fixture.write_image("a.png", &[RED]);
    fixture.write("a.glsl", format_source("", "level, 0.0, 0.0"));
    let sprite = fixture.assets.sprite("a.png").unwrap();
    let mut material = fixture.assets.material("a.glsl").unwrap();
    material.set("level", 1.0);
    let render = |fixture: &mut Fixture, material: &_| {
        fixture
            .render(|frame| frame.with_material(material, |frame| frame.sprite(sprite, [0.0; 2])))
            [0]
    };
    assert_eq!(render(&mut fixture, &material), RED);

    fixture.write("a.glsl", format_source("uniform float blue;", "0.0, level, blue"));
    fixture.wait_for_reloads(1);
    fixture.write("a.glsl", format_source("", "undeclared"));
    fixture.assert_no_reload();
    assert_eq!(render(&mut fixture, &material), GREEN);
    material.set("blue", 1.0).set("level", 0.0);
    assert_eq!(render(&mut fixture, &material), BLUE);
}

#[test]
fn a_sound_plays_its_new_samples_and_keeps_its_identity() {
    let mut fixture = Fixture::new();
    fixture.write("a.wav", encode_wav(48_000, 1, 16, &[0.25; 4800]));
    let sound = fixture.assets.sound("a.wav").unwrap();
    fixture.write("a.wav", encode_wav(48_000, 1, 16, &[-0.25; 9600]));
    fixture.wait_for_reloads(1);
    assert_eq!(fixture.assets.sound("a.wav").unwrap(), sound);
    assert_eq!(sound.duration(), Duration::from_millis(200));
    let (mut audio, mut frames) = (Audio::default(), [[0.0; 2]; 2000]);
    audio.play(&sound);
    audio.mix(&mut frames);
    assert!(frames[1999][0] < -0.1, "{:?}", frames[1999]);
}

#[test]
fn hot_reload_can_be_disabled() {
    let mut fixture = Fixture::new();
    fixture.write_image("a.png", &[RED]);
    fixture.assets.sprite("a.png").unwrap();
    fixture.assets.set_hot_reload(false);
    fixture.write_image("a.png", &[GREEN, GREEN]);
    fixture.assert_no_reload();
}

#[test]
fn the_engine_reloads_the_assets_of_a_running_app() {
    struct Game(Assets, Batch, Instant);

    impl App for Game {
        fn update(&mut self, _: &Input) -> ControlFlow<()> {
            let is_done = self.0.get_reload_count() > 0 || self.2.elapsed() > TIMEOUT;
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }

        fn draw(&mut self, size: [u32; 2], _: Moment) -> Frame<'_> {
            self.1.begin(self.0.atlas_mut(), View::new(size))
        }

        fn get_assets(&mut self) -> Option<&mut Assets> {
            Some(&mut self.0)
        }
    }

    let mut fixture = Fixture::new();
    fixture.write_image("a.png", &[RED]);
    fixture.assets.sprite("a.png").unwrap();
    fixture.write_image("a.png", &[GREEN, GREEN]);
    drop(fixture.canvas);
    let mut game = Game(fixture.assets, fixture.batch, Instant::now());
    engine::run(&mut game, &Settings { size: [2, 1], mode: Mode::Headless, ..Settings::default() })
        .unwrap();
    assert_eq!(game.0.get_reload_count(), 1);
}
