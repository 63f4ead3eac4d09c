//! The sprite sheets, sliced into animations.

use std::time::Duration;

use onedraw::engine::{Assets, Result};
use onedraw::formats::{Cause, Image};
use onedraw::rules::invaders::{Bunker, Kind};
use onedraw::{Animation, Color, Grid, Place, Sprite};

use crate::arcade::ui::ART_SCALE;

/// The alien sheet has one row per kind and remaining health.
const ALIEN_ROW_COUNT: usize = 7;

pub struct Art {
    pub ship: SizedAnimation,
    pub shot: SizedAnimation,
    pub bomb: SizedAnimation,
    pub saucer: SizedAnimation,
    pub explosion: SizedAnimation,
    pub bunker: Sprite,
    aliens: [SizedAnimation; ALIEN_ROW_COUNT],
}

/// An animation and its size in texels of the built-in art, so that an overriding sheet may have
/// any resolution.
pub struct SizedAnimation {
    pub animation: Animation,
    size: [f32; 2],
}

impl SizedAnimation {
    /// The sprite for `time`, and its draw parameters centered on `position`.
    pub fn sample(&self, time: Duration, position: [f32; 2], scale: f32) -> (Sprite, Place) {
        let size = self.size.map(|side| side * ART_SCALE * scale);
        (self.animation.frame(time), Place::centered(position).size(size))
    }
}

impl Art {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let looping = |frames| Animation::looping(frames).frame_time(Duration::from_millis(70));
        let ping_pong =
            |frames| Animation::ping_pong(frames).frame_time(Duration::from_millis(180));
        let once = |frames| Animation::once(frames).frame_time(Duration::from_millis(55));
        let [ship] = load_rows(assets, "invaders/ship.png", 3, [24.0, 22.0], looping)?;
        let [shot, bomb] = load_rows(assets, "invaders/shots.png", 3, [7.0, 12.0], looping)?;
        let [saucer] = load_rows(assets, "invaders/saucer.png", 3, [32.0, 16.0], looping)?;
        let [explosion] = load_rows(assets, "invaders/explosion.png", 8, [32.0, 32.0], once)?;
        let aliens = load_rows(assets, "invaders/aliens.png", 3, [20.0, 16.0], ping_pong)?;
        let bunker = assets.load("invaders/bunker.png", |file, atlas| {
            let image = Image::open(file)?;
            let [width, height] = image.size();
            let [columns, rows] = [Bunker::COLUMNS as u32, Bunker::ROWS as u32];
            if width % columns != 0 || height % rows != 0 {
                let message = format!("the bunker's size must be a multiple of {columns}x{rows}, but is {width}x{height}");
                return Err(file.error(Cause::Malformed(message)));
            }
            atlas.add(image.pixels()).map_err(|cause| file.error(cause))
        })?;
        Ok(Self { ship, shot, bomb, saucer, explosion, bunker: *bunker, aliens })
    }

    pub fn alien_animation(&self, kind: Kind, health: u8) -> &SizedAnimation {
        let rows_above: u8 = Kind::ALL[..kind as usize].iter().map(|kind| kind.health()).sum();
        &self.aliens[usize::from(rows_above + kind.health() - health)]
    }
}

pub fn get_debris_color(kind: Kind) -> Color {
    Color::hex(match kind {
        Kind::Beetle => 0x7ddc4f,
        Kind::Jelly => 0x4fc3f7,
        Kind::Moth => 0xffa23e,
        Kind::Watcher => 0xff5fb0,
    })
}

/// Loads a sheet with `N` rows of `frame_count` frames, as one animation per row.
pub fn load_rows<const N: usize>(
    assets: &mut Assets,
    sheet: &str,
    frame_count: usize,
    size: [f32; 2],
    create_animation: impl Fn(Vec<Sprite>) -> Animation,
) -> Result<[SizedAnimation; N]> {
    let cells = assets.sprites(sheet, Grid::cells(frame_count as u32, N as u32))?;
    let animation =
        |row: usize| create_animation(cells[row * frame_count..][..frame_count].to_vec());
    Ok(std::array::from_fn(|row| SizedAnimation { animation: animation(row), size }))
}
